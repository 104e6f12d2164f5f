//! `BarSign` and `LightBulb`.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, PowerDeviceVisuals};
use hullwright_core::{Name, Value};
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Colour, Patch, Sprite};

use super::patch_of;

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
