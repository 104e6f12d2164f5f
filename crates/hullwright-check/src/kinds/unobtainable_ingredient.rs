use std::collections::BTreeSet;

use hullwright_content::{Message, Node, Prototype};
use hullwright_world::behaviour::{ItemFilter, Need};
use hullwright_world::mechanisms::Board;
use rayon::prelude::*;

use crate::graphs::{edge_name, stops};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unobtainable-ingredient",
    level: "error if a recipe needs it, else warning",
    summary: "No entity will do for a step, or for a part that a board lists.",
    explanation: "Only concrete entities count. The `tags` of a child replace those of its parent, so a \
        tag that only a parent has is often lost.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    let mut faults = checker.each_edge(|owner, id, edge| {
        let steps = edge.steps.iter().filter_map(|step| match step.kind.need()? {
            Need::Item { filter, .. } if is_unobtainable(checker, filter) => {
                Some((filter, &step.kind))
            }
            _ => None,
        });
        let faults = steps.map(|(filter, step)| {
            let recipes = checker.recipes_needing(id);
            let text = format!(
                "{} takes {step}, which no entity is{}",
                edge_name(edge, rules),
                stops(&recipes)
            );
            with_cause(
                checker,
                filter,
                Fault::error(owner, step.written.span(), text).error_if(!recipes.is_empty()),
            )
        });
        faults.collect::<Vec<_>>()
    });
    faults.par_extend(checker.concrete("entity").flat_map_iter(|entity| {
        let parts = rules
            .entity(entity.id())
            .and_then(|def| def.mechanism::<Board>())
            .into_iter()
            .flat_map(|board| &board.parts);
        parts.filter(|part| is_unobtainable(checker, &part.filter)).filter_map(move |part| {
            // The loader makes a tag of each kind of rated part, which the author knows nothing of.
            let board = entity.component("MachineBoard")?;
            let mut rated = board.get("requirements").into_iter().flat_map(Node::entries);
            if let Some(kind) = rated.find(|kind| part.name == Message::new(kind.key).into()) {
                let text =
                    format!("the board asks for the part `{}`, which no entity is", kind.key);
                let known = checker.content.of_kind("machinePart").map(Prototype::id);
                let known = known.filter(|&id| id != kind.key);
                return Some(
                    Fault::warning(entity, kind.key_span, text).suggesting(&kind.key, known),
                );
            }
            let text = format!("the board asks for {}, which no entity is", part.filter);
            Some(with_cause(checker, &part.filter, Fault::warning(entity, board.span(), text)))
        })
    }));
    faults
}

/// An id that is not defined has a finding of its own.
fn is_unobtainable(checker: &Checker<'_>, filter: &ItemFilter) -> bool {
    let is_defined = match filter {
        ItemFilter::Stack(id) => checker.rules.catalog().stack(*id).is_some(),
        ItemFilter::Prototype(_) => false,
        _ => true,
    };
    is_defined && checker.rules.matching(filter).is_empty()
}

fn with_cause<'c>(checker: &Checker<'c>, filter: &ItemFilter, fault: Fault<'c>) -> Fault<'c> {
    match filter {
        ItemFilter::Tags { all, any } => {
            let tags = |entity: &Prototype<'_>| {
                entity
                    .component("Tag")
                    .and_then(|tag| tag.field::<Vec<_>>("tags").ok())
                    .unwrap_or_default()
            };
            let known: BTreeSet<_> =
                checker.rules.entities().iter().flat_map(|def| def.tags.iter().copied()).collect();
            let unknown = all.iter().chain(any).find(|tag| !known.contains(tag));
            let fault = unknown.into_iter().fold(fault, |fault, tag| fault.suggesting(tag, &known));
            let parent = checker.content.of_kind("entity").find(|entity| {
                entity.is_abstract()
                    && tags(entity).iter().any(|tag| all.contains(tag) || any.contains(tag))
            });
            parent.into_iter().fold(fault, |fault, parent| {
                fault.help(format!(
                    "the abstract `{}` has the tag, but an heir's own `tags` replace its parent's",
                    parent.id()
                ))
            })
        }
        ItemFilter::Component(name) => {
            let known: BTreeSet<_> = checker
                .rules
                .entities()
                .iter()
                .flat_map(|def| def.components.iter().copied())
                .collect();
            fault.suggesting(name, known)
        }
        _ => fault,
    }
}
