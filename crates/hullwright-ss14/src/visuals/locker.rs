//! `EntityStorageVisuals`: the body and the door of a locker or a crate.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, StorageVisuals};
use hullwright_core::{Name, appearance_keys};
use hullwright_sprite::Sprite;
use hullwright_sprite::visualizer::Visualizer;

appearance_keys! {
    enum StorageVisualLayers { Base, Door }
}

/// The states when it is shut, and when it is open.
#[derive(Debug)]
pub(super) struct Locker {
    body: [Option<Name>; 2],
    door: [Option<Name>; 2],
}

pub(super) fn read(node: &Node, _: Prototype<'_>) -> Result<Locker, ValueError> {
    let shut = node.optional("stateBaseClosed")?;
    Ok(Locker {
        body: [shut, node.optional("stateBaseOpen")?.or(shut)],
        door: [node.optional("stateDoorClosed")?, node.optional("stateDoorOpen")?],
    })
}

impl Visualizer for Locker {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let side = usize::from(data.is(StorageVisuals::Open));
        self.body[side].into_iter().for_each(|it| sprite.set_state(StorageVisualLayers::Base, it));
        if data.get(StorageVisuals::Open).is_some() {
            self.door[side]
                .into_iter()
                .for_each(|it| sprite.set_state(StorageVisualLayers::Door, it));
            sprite.set_visible(StorageVisualLayers::Door, self.door[side].is_some());
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        vec![Appearance::default().with(StorageVisuals::Open, true)]
    }
}
