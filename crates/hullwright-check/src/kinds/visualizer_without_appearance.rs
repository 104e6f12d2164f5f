use rayon::prelude::*;

use crate::pictures::branches;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "visualizer-without-appearance",
    level: "warning",
    summary: "An entity has a visualizer, and no `Appearance`.",
    explanation: "It keeps no appearance data, so the visualizer never runs.",
    reach: Reach::Prototype,
    find,
};

const OTHERS: [&str; 4] = ["CargoLinkVisuals", "ItemDisplay", "Readout", "AnimationVisualizer"];

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let bare = checker.concrete("entity").filter(|entity| entity.component("Appearance").is_none());
    let faults = bare.filter_map(|entity| {
        let is_visualizer = |name: &str| {
            OTHERS.contains(&name) || name == "GenericVisualizer" && !branches(entity).is_empty()
        };
        let (name, fields) = entity.components().find(|(name, _)| is_visualizer(name))?;
        Some(
            Fault::warning(
                entity,
                fields.span(),
                format!("its `{name}` never runs, as it has no `Appearance`"),
            )
            .help("add `- type: Appearance`"),
        )
    });
    faults.collect()
}
