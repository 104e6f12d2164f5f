//! What one bool shows or hides: a weld, an open panel, a lamp's light.

use hullwright_core::appearance::{
    Appearance, PowerDeviceVisuals, ToggleableVisuals, WeldableVisuals, WiresVisuals,
};
use hullwright_core::{Name, Value, appearance_keys};

use super::door::DoorVisualLayers;
use super::{Visualizer, Visualizers, sample};
use crate::Sprite;

appearance_keys! {
    enum WeldableLayers { BaseWelded }
    pub(super) enum WiresVisualLayers { MaintenancePanel }
}

#[derive(Debug)]
struct Overlay {
    key: Name,
    layers: Vec<Name>,
    /// Whether a layer is added for a key that names none.
    reserves: bool,
}

impl Visualizer for Overlay {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        for &layer in &self.layers {
            if self.reserves {
                sprite.reserve(layer);
            }
            sprite.set_visible(layer, data.is(self.key));
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        vec![sample(self.key, true)]
    }
}

/// A lamp follows its entity's own switch if there is one, and goes out without power.
#[derive(Debug)]
struct LampSwitch {
    starts_on: bool,
}

impl Visualizer for LampSwitch {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let is =
            |key: Name, default| data.get(key).map_or(default, |value| value == Value::Bool(true));
        let is_on = is(ToggleableVisuals::Enabled.into(), self.starts_on)
            && is(PowerDeviceVisuals::Powered.into(), true);
        sprite.lamp.iter_mut().for_each(|lamp| lamp.is_on = is_on);
    }
}

pub(super) fn register(all: &mut Visualizers) {
    all.add("Weldable", |_, _| {
        // The second is the key that doors had before welding was a component of its own.
        let layers = vec![WeldableLayers::BaseWelded.into(), DoorVisualLayers::BaseWelded.into()];
        Ok(Overlay { key: WeldableVisuals::IsWelded.into(), layers, reserves: false })
    })
    .add("WiresVisuals", |_, _| {
        let layers = vec![WiresVisualLayers::MaintenancePanel.into()];
        Ok(Overlay { key: WiresVisuals::MaintenancePanelState.into(), layers, reserves: true })
    })
    .add("PointLight", |node, _| Ok(LampSwitch { starts_on: node.field_or("enabled", true)? }));
}
