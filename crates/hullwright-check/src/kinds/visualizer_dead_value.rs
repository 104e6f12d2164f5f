use hullwright_core::Name;
use hullwright_core::appearance::ConstructionVisuals;
use hullwright_world::prelude::*;
use rayon::prelude::*;

use super::unknown_field::is_slip;
use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "visualizer-dead-value",
    level: "warning",
    summary: "A visualizer waits for a value that is never set.",
    explanation: "Values are compared as text, and the game writes `True` and `False` with a capital. Under \
        `enum.ConstructionVisuals.Key`, a value is reported if it is nearly the name of a node.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let each = checker.concrete("entity").flat_map_iter(|entity| {
        let rules = checker.rules;
        let keys = entity
            .component("GenericVisualizer")
            .and_then(|fields| fields.get("visuals"))
            .map_or(&[][..], |all| all.entries());
        let values = keys.iter().flat_map(|key| {
            key.value
                .entries()
                .iter()
                .flat_map(|layer| layer.value.entries())
                .map(|value| (key.key, value))
        });
        values.filter_map(move |(key, value)| {
            let meant = match ["True", "False"]
                .into_iter()
                .find(|truth| truth.eq_ignore_ascii_case(&value.key))
            {
                Some(truth) => Name::new(truth),
                None if key == Name::from(ConstructionVisuals::Key) => {
                    let graph = &rules[rules[rules.entity(entity.id())?.buildable()?.node].graph];
                    // A parent's value may be for another heir's graph, and an action may set one of its own.
                    (graph.node(value.key).is_none() && entity.writes(value.key_span))
                        .then_some(())?;
                    let is_set = checker
                        .content
                        .get("constructionGraph", graph.id)?
                        .written()
                        .to_string()
                        .contains(&format!("data: {}", value.key));
                    graph.node_names().find(|meant| !is_set && is_slip(&value.key, meant))?
                }
                None => return None,
            };
            let fault = || {
                Fault::warning(entity, value.key_span, format!("`{key}` is never `{}`", value.key))
                    .meaning(&value.key, &meant)
            };
            (meant != value.key).then(fault)
        })
    });
    each.collect()
}
