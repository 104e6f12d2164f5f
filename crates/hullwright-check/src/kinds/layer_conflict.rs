use rayon::prelude::*;

use crate::pictures::{keys, text};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "layer-conflict",
    level: "warning",
    summary: "Two layers have one key, or a layer has both a state and a texture.",
    explanation: "A key names only the first layer that has it, and a texture is not drawn where there is \
        a state.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let each = checker.concrete("entity").flat_map_iter(|entity| {
        let layers = entity
            .component("Sprite")
            .and_then(|sprite| sprite.get("layers"))
            .map_or(&[][..], |layers| layers.items());
        let (mut faults, mut earlier) = (Vec::new(), Vec::new());
        for layer in layers {
            let twice =
                keys(layer).filter(|key| key.text().is_some() && earlier.contains(&key.text()));
            faults.extend(twice.map(|key| {
                Fault::warning(entity, key.span(), format!("two layers have the key `{key}`"))
            }));
            earlier.extend(keys(layer).map(|key| key.text()));
            let both = text(layer, "state").zip(text(layer, "texture"));
            faults.extend(both.map(|((state, _), (_, texture))| {
                Fault::warning(
                    entity,
                    texture.span(),
                    format!("the texture is not drawn, as its layer has the state `{state}`"),
                )
            }));
        }
        faults
    });
    each.collect()
}
