//! `GenericVisualizer`: a table from appearance key, layer key and value to a patch.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Name, Value};

use super::{Visualizer, sample};
use crate::{Patch, Sprite};

#[derive(Debug)]
pub(super) struct Generic(Vec<Branch>);

#[derive(Debug)]
struct Branch {
    key: Name,
    layer: Name,
    value: Name,
    patch: Patch,
}

/// Whether a value is spelt exactly so. Nothing matches empty text.
pub(super) fn is_spelt(value: Option<Value>, text: Name) -> bool {
    match value {
        Some(Value::Text(own)) => own == text && !text.is_empty(),
        typed => typed.is_some() && typed == Some(Value::spelt(&text)),
    }
}

pub(super) fn read(node: &Node, _: Prototype<'_>) -> Result<Generic, ValueError> {
    let mut branches = Vec::new();
    for (key, layers) in node.pairs::<Node>("visuals")? {
        for layer in layers.entries() {
            for (value, patch) in layers.pairs(&layer.key)? {
                branches.push(Branch { key, layer: layer.key, value, patch });
            }
        }
    }
    Ok(Generic(branches))
}

impl Visualizer for Generic {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        for branch in self.0.iter().filter(|branch| is_spelt(data.get(branch.key), branch.value)) {
            sprite.patch(branch.layer, &branch.patch);
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        self.0.iter().map(|branch| sample(branch.key, Value::spelt(&branch.value))).collect()
    }
}
