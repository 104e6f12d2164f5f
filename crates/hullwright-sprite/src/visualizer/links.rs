//! `CargoLinkVisuals`: an arm towards each neighbour that a duct or a cargo block is linked to.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::Name;
use hullwright_core::appearance::{Appearance, CargoVisuals};

use super::{Visualizer, sample};
use crate::layer::text;
use crate::{Facing, Sprite};

#[derive(Debug)]
pub(super) struct Links {
    rsi: Option<Name>,
    /// The key of each face, its state, and the direction of that to show.
    arms: Vec<(CargoVisuals, Name, Facing)>,
}

pub(super) fn read(node: &Node, _: Prototype<'_>) -> Result<Links, ValueError> {
    let level = Some(node.required("state")?);
    let arms = [
        (CargoVisuals::East, level, Facing::East),
        (CargoVisuals::West, level, Facing::West),
        (CargoVisuals::South, level, Facing::South),
        (CargoVisuals::North, level, Facing::North),
        (CargoVisuals::Down, text(node, "down")?, Facing::South),
        (CargoVisuals::Up, text(node, "up")?, Facing::South),
    ];
    let arms = arms.into_iter().filter_map(|(key, state, facing)| Some((key, state?, facing)));
    Ok(Links { rsi: text(node, "sprite")?, arms: arms.collect() })
}

impl Visualizer for Links {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        for &(key, state, facing) in &self.arms {
            let index = sprite.reserve(key);
            let layer = &mut sprite.layers[index];
            (layer.rsi, layer.state, layer.corner) = (self.rsi, Some(state), Some(facing));
            layer.is_visible = data.is(key);
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        self.arms.iter().map(|&(key, ..)| sample(key, true)).collect()
    }
}
