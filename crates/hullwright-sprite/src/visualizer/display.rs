//! Displays on a machine: `ItemDisplay` shows a small picture of an entity, and `Readout` a number.

use std::sync::Arc;

use glam::DVec2;
use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, CargoVisuals};
use hullwright_core::{Length, Name, Value};

use super::{Visualizer, sample};
use crate::layer::{text, vector};
use crate::{Colour, Layer, Sprite};

/// The most figures that a readout has.
const FIGURES: u32 = 18;

/// Puts layers in the places `stem.0`, `stem.1` and so on, and blanks the places after them.
fn fill(sprite: &mut Sprite, stem: &str, layers: impl IntoIterator<Item = Layer>) {
    let mut layers = layers.into_iter();
    for key in (0..).map(|n| Name::new(&format!("{stem}.{n}"))) {
        let layer = layers.next();
        if layer.is_none() && sprite.index_of(key).is_none() {
            break;
        }
        let index = sprite.reserve(key);
        sprite.layers[index] = layer.unwrap_or_default();
    }
}

#[derive(Debug)]
pub(super) struct ItemDisplay {
    key: Name,
    scale: DVec2,
    offset: DVec2,
}

pub(super) fn item(node: &Node, _: Prototype<'_>) -> Result<ItemDisplay, ValueError> {
    Ok(ItemDisplay {
        key: node.field_or("key", CargoVisuals::Item.into())?,
        scale: vector(node, "scale")?.unwrap_or(DVec2::ONE),
        offset: vector(node, "offset")?.unwrap_or_default(),
    })
}

impl Visualizer for ItemDisplay {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, before: Option<&Appearance>) {
        let id = data.get(self.key);
        if before.is_some_and(|before| before.get(self.key) == id) {
            return;
        }
        let mut shown = Sprite::blank(Arc::clone(&sprite.textures));
        if let Some(Value::Text(id)) = id
            && let Some(node) =
                sprite.textures.content().get("entity", id).and_then(|e| e.component("Sprite"))
        {
            // Its faults are reported where it is drawn for itself.
            shown.read(node, &mut drop);
        }
        let layers = shown.layers.iter().map(|layer| Layer {
            rsi: layer.rsi.or(shown.rsi),
            colour: layer.colour * shown.colour,
            scale: layer.scale * self.scale,
            offset: layer.offset * self.scale + self.offset,
            ..layer.clone()
        });
        fill(sprite, "ItemDisplay", layers);
    }
}

#[derive(Debug)]
pub(super) struct Readout {
    key: Name,
    figures: usize,
    decimals: u32,
    /// The states are this and then a figure or `point`.
    base: Name,
    spacing: f64,
    first: Layer,
}

pub(super) fn readout(node: &Node, _: Prototype<'_>) -> Result<Readout, ValueError> {
    Ok(Readout {
        key: node.field_or("key", CargoVisuals::Count.into())?,
        figures: node.field_or("figures", 3_u32)?.clamp(1, FIGURES) as usize,
        decimals: node.field::<u32>("decimals")?.min(FIGURES),
        base: node.field_or("base", "digit_".into())?,
        spacing: node.field_or("spacing", Length(125))?.tiles().to_f64(),
        first: Layer {
            rsi: text(node, "sprite")?,
            colour: node.field_or("color", Colour::WHITE)?,
            offset: vector(node, "offset")?.unwrap_or_default(),
            is_lit: false,
            ..Layer::default()
        },
    })
}

impl Readout {
    /// Decimals give way to whole figures, and a number that is still too long is all nines.
    fn spell(&self, number: i64) -> String {
        let (number, unit) = (number.max(0), 10_i64.pow(self.decimals));
        let whole = (number / unit).to_string();
        let Some(room) = self.figures.checked_sub(whole.len()) else {
            return "9".repeat(self.figures);
        };
        let fraction = format!("{:01$}", number % unit, self.decimals as usize);
        match room.min(self.decimals as usize) {
            0 => whole,
            shown => format!("{whole}.{}", &fraction[..shown]),
        }
    }
}

impl Visualizer for Readout {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let text = data.number(self.key).map(|number| self.spell(number)).unwrap_or_default();
        let width = |sign: char| if sign == '.' { self.spacing / 2.0 } else { self.spacing };
        let mut left = -text.chars().map(width).sum::<f64>() / 2.0;
        let layers = text.chars().map(|sign| {
            let state = if sign == '.' {
                format!("{}point", self.base)
            } else {
                format!("{}{sign}", self.base)
            };
            left += width(sign);
            let offset = self.first.offset + DVec2::X * (left - width(sign) / 2.0);
            Layer { state: Some(Name::new(&state)), offset, ..self.first.clone() }
        });
        fill(sprite, "Readout", layers);
    }

    fn samples(&self) -> Vec<Appearance> {
        vec![sample(self.key, 128)]
    }
}
