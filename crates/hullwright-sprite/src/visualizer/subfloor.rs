//! `SubFloorHide`: pipes and cables, which are written as invisible and show where no floor covers them.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, SubFloorVisuals};
use hullwright_core::{Name, Value};

use super::{Visualizer, sample};
use crate::Sprite;

/// The keys of the layers that stick out of a floor, such as the grille of a vent.
#[derive(Debug)]
pub(super) struct SubFloor(Vec<Name>);

pub(super) fn read(node: &Node, _: Prototype<'_>) -> Result<SubFloor, ValueError> {
    node.field("visibleLayers").map(SubFloor)
}

impl Visualizer for SubFloor {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, before: Option<&Appearance>) {
        let Some(Value::Bool(is_covered)) = data.get(SubFloorVisuals::Covered) else { return };
        let proud: Vec<_> = self.0.iter().filter_map(|&key| sprite.index_of(key)).collect();
        sprite.is_visible = !(is_covered && proud.is_empty());
        let was_covered = before.is_some_and(|before| before.is(SubFloorVisuals::Covered));
        if is_covered != was_covered && !proud.is_empty() {
            let sunken = sprite.layers.iter_mut().enumerate().filter(|(n, _)| !proud.contains(n));
            sunken.for_each(|(_, layer)| layer.is_visible = !is_covered);
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        vec![sample(SubFloorVisuals::Covered, true)]
    }
}
