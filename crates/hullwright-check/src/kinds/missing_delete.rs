use hullwright_world::behaviour::Effect;
use hullwright_world::rules::Edge;

use crate::graphs::{actions, edge_name, effects, product};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "missing-delete",
    level: "error",
    summary: "An edge refunds and returns to the start, and nothing deletes the entity.",
    explanation: "The start node has no entity, so the old one stays there, and the player keeps both it \
        and the refund. End the actions with `DeleteEntity`.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker.each_edge(|owner, _, edge| {
        let text = || {
            format!(
                "{} pays a refund, and nothing deletes the entity",
                edge_name(edge, checker.rules)
            )
        };
        is_kept(checker, edge).then(|| {
            Fault::error(owner, edge.span, text())
                .help("end its `completed` with `- !type:DeleteEntity`")
        })
    })
}

pub(crate) fn is_kept(checker: &Checker<'_>, edge: &Edge) -> bool {
    let all = effects(actions(edge).chain(&checker.rules[edge.to].actions)).unwrap_or_default();
    let is_removed = all.iter().any(|effect| {
        matches!(
            effect,
            Effect::Delete
                | Effect::Destroy
                | Effect::Become { .. }
                | Effect::BuildFromBoard { .. }
                | Effect::ChangeNode { .. }
        )
    });
    edge.from != edge.to
        && !is_removed
        && all.into_iter().any(|effect| product(effect).is_some())
        && checker.is_bare_start(edge.to)
}
