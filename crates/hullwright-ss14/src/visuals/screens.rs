//! `PdaVisuals` and `VendingMachine`, whose prototypes all share one sprite and name their own states.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, PowerDeviceVisuals};
use hullwright_core::{Name, Value, appearance_keys};
use hullwright_sprite::Sprite;
use hullwright_sprite::visualizer::Visualizer;

appearance_keys! {
    enum PdaVisuals { PdaType }
    enum PdaVisualLayers { Base }
    enum VendingMachineVisualLayers { Base, BaseUnshaded, Screen }
}

#[derive(Debug)]
pub(super) struct Pda;

pub(super) fn pda(_: &Node, _: Prototype<'_>) -> Result<Pda, ValueError> {
    Ok(Pda)
}

impl Visualizer for Pda {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        if let Some(Value::Text(state)) = data.get(PdaVisuals::PdaType) {
            sprite.set_state(PdaVisualLayers::Base, state);
        }
    }
}

#[derive(Debug)]
pub(super) struct Vending {
    body: Option<Name>,
    lights: [(VendingMachineVisualLayers, Option<Name>); 2],
}

pub(super) fn vending(node: &Node, _: Prototype<'_>) -> Result<Vending, ValueError> {
    let lights = [
        (VendingMachineVisualLayers::BaseUnshaded, node.optional("normalState")?),
        (VendingMachineVisualLayers::Screen, node.optional("screenState")?),
    ];
    Ok(Vending { body: node.optional("offState")?, lights })
}

impl Visualizer for Vending {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let is_on = data.get(PowerDeviceVisuals::Powered) != Some(Value::Bool(false));
        self.body.into_iter().for_each(|it| sprite.set_state(VendingMachineVisualLayers::Base, it));
        for (layer, state) in self.lights {
            state.into_iter().for_each(|it| sprite.set_state(layer, it));
            if state.is_some() || !is_on {
                sprite.set_visible(layer, is_on);
            }
        }
    }
}
