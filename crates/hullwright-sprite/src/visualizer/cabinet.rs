//! An item cabinet, as a visualizer in code. `GenericVisualizer` can do the same from content.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, ItemCabinetVisuals};
use hullwright_core::{Name, appearance_keys};

use super::{Visualizer, sample};
use crate::Sprite;

appearance_keys! {
    enum ItemCabinetVisualLayers { Door, ContainsItem }
}

#[derive(Debug)]
pub(super) struct Cabinet {
    open: Name,
    closed: Name,
}

pub(super) fn read(node: &Node, _: Prototype<'_>) -> Result<Cabinet, ValueError> {
    Ok(Cabinet {
        open: node.field_or("openState", "open".into())?,
        closed: node.field_or("closedState", "closed".into())?,
    })
}

impl Visualizer for Cabinet {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        if data
            .get(ItemCabinetVisuals::IsOpen)
            .and(data.get(ItemCabinetVisuals::ContainsItem))
            .is_some()
        {
            let door = if data.is(ItemCabinetVisuals::IsOpen) { self.open } else { self.closed };
            sprite.set_state(ItemCabinetVisualLayers::Door, door);
            sprite.set_visible(
                ItemCabinetVisualLayers::ContainsItem,
                data.is(ItemCabinetVisuals::ContainsItem),
            );
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        let keys = [ItemCabinetVisuals::IsOpen, ItemCabinetVisuals::ContainsItem];
        keys.into_iter().flat_map(|key| [true, false].map(|value| sample(key, value))).collect()
    }
}
