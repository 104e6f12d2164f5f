//! `MagazineVisuals`: the rounds in a magazine, or the charge of a gun.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Name, appearance_keys};
use hullwright_sprite::Sprite;
use hullwright_sprite::visualizer::Visualizer;

appearance_keys! {
    enum GunVisualLayers { Mag, MagUnshaded }
}

/// The states of its two layers, if they show. Nothing is fired here, so it stays as full as it spawns.
#[derive(Debug)]
pub(super) struct Magazine(Option<[Name; 2]>);

pub(super) fn read(node: &Node, entity: Prototype<'_>) -> Result<Magazine, ValueError> {
    let lacks = |fields: &Node, key| fields.get(key).is_none_or(Node::is_null);
    let slot = entity.component("ItemSlots").and_then(|it| it.get("slots")?.get("gun_magazine"));
    let is_out = slot.is_some_and(|slot| lacks(slot, "startingItem"));
    let is_empty = entity.component("BallisticAmmoProvider").is_some_and(|it| lacks(it, "proto"));
    let step = if is_empty { 0 } else { node.field::<u32>("steps")?.saturating_sub(1) };
    let is_shown = !is_out && (step > 0 || node.field("zeroVisible")?);
    let state = node.optional::<Name>("magState")?.filter(|_| is_shown);
    Ok(Magazine(
        state.map(|it| ["", "-unshaded"].map(|part| Name::new(&format!("{it}{part}-{step}")))),
    ))
}

impl Visualizer for Magazine {
    fn update(&self, sprite: &mut Sprite, _: &Appearance, _: Option<&Appearance>) {
        for (n, layer) in
            [GunVisualLayers::Mag, GunVisualLayers::MagUnshaded].into_iter().enumerate()
        {
            self.0.into_iter().for_each(|states| sprite.set_state(layer, states[n]));
            sprite.set_visible(layer, self.0.is_some());
        }
    }
}
