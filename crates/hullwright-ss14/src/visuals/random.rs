//! `RandomSprite`. All entities of a prototype share a visualizer, so each has the first of its choices.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::Name;
use hullwright_core::appearance::Appearance;
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Colour, Patch, Sprite};

/// What each layer is given, by its key or its number.
#[derive(Debug)]
pub(super) struct Choice(Vec<(Name, Patch)>);

pub(super) fn read(node: &Node, entity: Prototype<'_>) -> Result<Choice, ValueError> {
    let mut groups: Vec<Node> = node.field("available")?;
    if !node.field::<bool>("getAllGroups")? {
        groups.truncate(1);
    }
    let first_of = |palette: Name| {
        let colours = entity.content().get("palette", palette)?.fields().get("colors")?;
        colours.entries().first()?.value.read::<Colour>().ok()
    };
    let mut colour = None;
    let layers = groups.iter().flat_map(Node::entries).filter_map(|layer| {
        let first = layer.value.entries().first()?;
        if first.value.text().is_none_or(|palette| palette != "Inherit") {
            colour = first.value.text().and_then(first_of);
        }
        Some((layer.key, Patch { state: Some(first.key), colour, ..Patch::default() }))
    });
    Ok(Choice(layers.collect()))
}

impl Visualizer for Choice {
    fn update(&self, sprite: &mut Sprite, _: &Appearance, before: Option<&Appearance>) {
        for (key, patch) in self.0.iter().filter(|_| before.is_none()) {
            let index = sprite.index_of(*key).or_else(|| key.parse().ok());
            index.into_iter().for_each(|index| sprite.patch_at(index, patch));
        }
    }
}
