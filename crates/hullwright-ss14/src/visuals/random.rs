//! `RandomSprite`. The choice follows a number in the appearance data, and with none it is the first.

use hullwright_content::{Entry, Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Name, appearance_keys};
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Colour, Patch, Sprite};

appearance_keys! {
    enum RandomSpriteVisuals { Seed }
}

#[derive(Debug)]
pub(super) struct Choices {
    /// Each has, for some layers by their key or their number, states with their palettes.
    groups: Vec<Node>,
    takes_all: bool,
}

pub(super) fn read(node: &Node, _: Prototype<'_>) -> Result<Choices, ValueError> {
    Ok(Choices { groups: node.field("available")?, takes_all: node.field("getAllGroups")? })
}

/// Uses up as much of a seed as the choice takes.
fn pick<'a, T>(all: &'a [T], seed: &mut usize) -> Option<&'a T> {
    let index = seed.checked_rem(all.len())?;
    *seed /= all.len();
    all.get(index)
}

impl Visualizer for Choices {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, before: Option<&Appearance>) {
        let seed = data.number(RandomSpriteVisuals::Seed);
        if before.is_some_and(|it| it.number(RandomSpriteVisuals::Seed) == seed) {
            return;
        }
        let (mut seed, mut colour, content) =
            (seed.unwrap_or_default() as u32 as usize, None, sprite.content());
        let groups = match self.takes_all {
            true => &self.groups[..],
            false => pick(&self.groups, &mut seed).map(std::slice::from_ref).unwrap_or_default(),
        };
        for layer in groups.iter().flat_map(Node::entries) {
            let Some(Entry { key: state, value, .. }) = pick(layer.value.entries(), &mut seed)
            else {
                continue;
            };
            let mut from = |palette: Name| {
                let colours = content.get("palette", palette)?.fields().get("colors")?;
                pick(colours.entries(), &mut seed)?.value.read::<Colour>().ok()
            };
            if value.text().is_none_or(|palette| palette != "Inherit") {
                colour = value.text().and_then(&mut from);
            }
            if let Some(index) = sprite.index_of(layer.key).or_else(|| layer.key.parse().ok()) {
                sprite.patch_at(index, &Patch { state: Some(*state), colour, ..Patch::default() });
            }
        }
    }
}
