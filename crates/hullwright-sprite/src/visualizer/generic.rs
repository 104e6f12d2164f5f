//! `GenericVisualizer`: a table from appearance key, layer key and value to a patch.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Name, Value};

use super::{Visualizer, sample};
use crate::layer::or_default;
use crate::{Patch, Sprite};

#[derive(Debug)]
pub(super) struct Generic {
    branches: Vec<Branch>,
    faults: Vec<ValueError>,
}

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
    let (mut branches, mut faults) = (Vec::new(), Vec::new());
    let mut report = |fault| faults.push(fault);
    for (key, layers) in node.pairs::<Node>("visuals")? {
        for layer in layers.entries() {
            for (value, patch) in or_default(layers.pairs(&layer.key), &mut report) {
                let patch = Patch::read(&patch, &mut report);
                branches.push(Branch { key, layer: layer.key, value, patch });
            }
        }
    }
    Ok(Generic { branches, faults })
}

impl Visualizer for Generic {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        for branch in
            self.branches.iter().filter(|branch| is_spelt(data.get(branch.key), branch.value))
        {
            sprite.patch(branch.layer, &branch.patch);
        }
    }

    fn faults(&self) -> &[ValueError] {
        &self.faults
    }

    fn samples(&self) -> Vec<Appearance> {
        self.branches.iter().map(|branch| sample(branch.key, Value::spelt(&branch.value))).collect()
    }
}
