//! `BarSign`, `LightBulb` and `PoweredLightVisuals`.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, PowerDeviceVisuals};
use hullwright_core::{Decimal, Name, Value};
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Colour, Patch, Sprite};

use super::patch_of;
use crate::lamp::PoweredLightVisuals;

/// The picture of the sign that it names, or else of the first that could be picked for it.
#[derive(Debug)]
pub(super) struct BarSign(Patch);

pub(super) fn bar_sign(node: &Node, entity: Prototype<'_>) -> Result<BarSign, ValueError> {
    let content = entity.content();
    let sign = match node.optional::<Name>("current")? {
        Some(id) => content.get("barSign", id),
        None => content.of_kind("barSign").find(|it| it.fields().field("hidden") == Ok(false)),
    };
    let image = sign.and_then(|it| it.fields().optional("icon").ok()?);
    Ok(BarSign(Patch { shader: Some("unshaded".into()), ..patch_of(image) }))
}

impl Visualizer for BarSign {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let dark = Patch {
            state: Some("empty".into()),
            shader: Some("shaded".into()),
            ..Patch::default()
        };
        let is_off = data.get(PowerDeviceVisuals::Powered) == Some(Value::Bool(false));
        sprite.patch_at(0, if is_off { &dark } else { &self.0 });
    }
}

#[derive(Debug)]
pub(super) struct Bulb(Colour);

pub(super) fn bulb(node: &Node, _: Prototype<'_>) -> Result<Bulb, ValueError> {
    node.field_or("color", Colour::WHITE).map(Bulb)
}

impl Visualizer for Bulb {
    fn update(&self, sprite: &mut Sprite, _: &Appearance, _: Option<&Appearance>) {
        sprite.colour = self.0;
    }
}

/// A fitting shows its bulb, and shines as that does.
#[derive(Debug)]
pub(super) struct Fitting {
    /// The state of its body for each state of a bulb.
    states: Vec<(Name, Name)>,
    is_on: bool,
}

pub(super) fn fitting(node: &Node, entity: Prototype<'_>) -> Result<Fitting, ValueError> {
    let is_on = entity.component("PoweredLight").map_or(Ok(true), |it| it.field_or("on", true))?;
    Ok(Fitting { states: node.pairs("spriteStateMap")?, is_on })
}

impl Visualizer for Fitting {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let Some(Value::Text(id)) = data.get(PoweredLightVisuals::Bulb) else { return };
        let content = sprite.content();
        let bulb = content.get("entity", id).and_then(|it| it.component("LightBulb"));
        let state = match bulb.map(|it| it.get("startingState").and_then(Node::text)) {
            None => "empty",
            Some(Some(own)) if own != "Normal" => own.as_str(),
            Some(_)
                if self.is_on && data.get(PowerDeviceVisuals::Powered) != Some(false.into()) =>
            {
                "on"
            }
            Some(_) => "off",
        };
        let body = self.states.iter().find(|own| own.0.eq_ignore_ascii_case(state));
        body.into_iter().for_each(|own| sprite.set_state("enum.PoweredLightLayers.Base", own.1));
        let colour = bulb.and_then(|it| it.optional("color").ok()?).unwrap_or(Colour::WHITE);
        if let Some(glow) = sprite.layer("enum.PoweredLightLayers.Glow") {
            (glow.is_visible, glow.colour) = (state == "on", colour);
        }
        if let Some(lamp) = &mut sprite.lamp {
            let number = |key| bulb?.get(key)?.read::<Decimal>().ok().map(Decimal::to_f64);
            (lamp.is_on, lamp.colour) = (state == "on", colour);
            lamp.radius = number("lightRadius").unwrap_or(10.0);
            lamp.energy = number("lightEnergy").unwrap_or(0.8) as f32;
        }
    }
}
