//! The game's computers have a `GenericVisualizer` that shows their wires the wrong way round, and its `WiresVisuals` has the last word.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, WiresVisuals};
use hullwright_sprite::Sprite;
use hullwright_sprite::visualizer::Visualizer;

/// Whether its entity has `WiresVisuals`.
#[derive(Debug)]
pub(super) struct Panel(bool);

pub(super) fn read(_: &Node, entity: Prototype<'_>) -> Result<Panel, ValueError> {
    Ok(Panel(entity.component("WiresVisuals").is_some()))
}

impl Visualizer for Panel {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        if self.0 {
            let is_open = data.is(WiresVisuals::MaintenancePanelState);
            sprite.set_visible("enum.WiresVisualLayers.MaintenancePanel", is_open);
        }
    }
}
