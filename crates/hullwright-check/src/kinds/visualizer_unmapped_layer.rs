use hullwright_core::Name;
use hullwright_core::appearance::ConstructionVisuals;
use rayon::prelude::*;

use crate::pictures::{branches, keys, layer_with, layers, text};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "visualizer-unmapped-layer",
    level: "warning",
    summary: "For a construction stage, a visualizer only toggles or tints a key that no layer maps.",
    explanation: "It then changes a blank layer, and nothing shows. Under other keys than \
        `enum.ConstructionVisuals.Key`, code may map the layer, so they are not reported.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let each = checker.concrete("entity").flat_map_iter(|entity| {
        let all = branches(entity);
        let is_drawn = |key| {
            all.iter().any(|other| {
                other.layer.key == key
                    && text(other.patch, "state").or(text(other.patch, "texture")).is_some()
            })
        };
        let staged = all
            .iter()
            .filter(|branch| branch.key == Name::from(ConstructionVisuals::Key))
            .map(|branch| branch.layer);
        let faults = staged
            .filter(|layer| layer_with(entity, layer.key).is_none() && !is_drawn(layer.key))
            .map(|layer| {
                let known = entity
                    .component("Sprite")
                    .map_or(&[][..], layers)
                    .iter()
                    .flat_map(keys)
                    .filter_map(|key| key.text());
                Fault::warning(
                    entity,
                    layer.key_span,
                    format!(
                        "its visualizer changes the layer `{}`, which no layer maps",
                        layer.key
                    ),
                )
                .suggesting(&layer.key, known)
            });
        faults.collect::<Vec<_>>()
    });
    each.collect()
}
