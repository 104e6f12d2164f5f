use hullwright_world::rules::Edge;

use crate::graphs::{edge_name, payouts, removes};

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
    edge.from != edge.to
        && !removes(checker.rules, edge)
        && !payouts(checker.rules, edge).is_empty()
        && checker.is_bare_start(edge.to)
}
