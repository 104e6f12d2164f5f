use hullwright_content::{Node, Prototype};
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::{Fault, listed};
use crate::pictures::text;

pub(super) const KIND: Kind = Kind {
    name: "blank-sprite",
    level: "warning",
    summary: "A sprite has an RSI and no state, so its entity is invisible.",
    explanation: "Give it a `state` or `layers`. An entity is passed over if code may give it layers: if it has \
        an `Appearance` or smooths, or another of its components names a state of that RSI.",
    reach: Reach::Prototype,
    find,
};

/// Components that make layers with no state written anywhere.
const PAINTERS: [&str; 4] = ["Appearance", "IconSmooth", "HumanoidAppearance", "RandomSprite"];

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker.concrete("entity").filter_map(|entity| fault(checker, entity)).collect()
}

fn fault<'c>(checker: &Checker<'c>, entity: Prototype<'c>) -> Option<Fault<'c>> {
    let sprite = entity.component("Sprite")?;
    let has_layers = sprite.get("layers").is_some_and(|layers| !layers.items().is_empty());
    let has_picture =
        has_layers || ["state", "texture"].iter().any(|key| text(sprite, key).is_some());
    // A misspelt `state` has a finding of its own.
    let is_misspelt =
        |key: &str| ["state", "layers"].iter().any(|it| super::unknown_field::is_slip(key, it));
    (!has_picture && sprite.field_or("visible", true).ok()?).then_some(())?;
    sprite
        .entries()
        .iter()
        .all(|it| it.key == "layers" || it.key == "state" || !is_misspelt(&it.key))
        .then_some(())?;
    PAINTERS.iter().all(|name| entity.component(name).is_none()).then_some(())?;
    let (path, _) = text(sprite, "sprite")?;
    let rsi = checker.rsi(path)?;
    let others = entity
        .components()
        .filter(|(name, _)| !["Icon", "Item", "Clothing"].contains(&name.as_str()));
    let mut words = others.flat_map(|(_, fields)| fields.descendants()).filter_map(Node::text);
    words.all(|word| rsi.state(word).is_none()).then_some(())?;
    let text = "its `Sprite` has an RSI and no state, so it is invisible";
    let own = entity.written().get("id")?.span();
    Some(
        Fault::warning(entity, own, text)
            .help(format!("`{path}` has {}", listed(rsi.state_names()))),
    )
}
