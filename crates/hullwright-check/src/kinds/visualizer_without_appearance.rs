use rayon::prelude::*;

use crate::pictures::branches;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "visualizer-without-appearance",
    level: "warning",
    summary: "An entity has a `GenericVisualizer` of its own, and no `Appearance`.",
    explanation: "It keeps no appearance data, so the visualizer never runs.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let bare = checker
        .concrete("entity")
        .filter(|entity| entity.component("Appearance").is_none() && !branches(*entity).is_empty());
    let faults = bare.filter_map(|entity| {
        let span = entity.component("GenericVisualizer")?.span();
        Some(
            Fault::warning(
                entity,
                span,
                "its `GenericVisualizer` never runs, as it has no `Appearance`",
            )
            .help("add `- type: Appearance`"),
        )
    });
    faults.collect()
}
