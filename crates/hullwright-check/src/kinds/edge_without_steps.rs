use crate::graphs::{edge_name, written_nodes};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "edge-without-steps",
    level: "error",
    summary: "An edge has no steps.",
    explanation: "Only a step moves an entity along, so the edge can never be taken.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker.each_edge(|owner, _, edge| {
        let fault = edge.steps.is_empty().then(|| {
            Fault::error(
                owner,
                edge.span,
                format!("{} has no steps", edge_name(edge, checker.rules)),
            )
        })?;
        let has_strays = written_nodes(owner)
            .any(|(_, node)| node.span().contains(edge.span) && node.get("steps").is_some());
        Some(if has_strays {
            fault.help("its node has `steps`; indent them into the edge")
        } else {
            fault
        })
    })
}
