use hullwright_world::Rules;
use hullwright_world::prelude::*;
use hullwright_world::rules::{Edge, KindId, NodeEntity, NodeId};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::graphs::{payouts, removes};

pub(super) const KIND: Kind = Kind {
    name: "stays-finished",
    level: "warning",
    summary: "A half-built stage has no entity, so the finished thing stays standing when it is taken back to there.",
    explanation: "A node with no `entity` keeps whichever one arrives. The finished thing then works on, though \
        the player has had its materials back. Name the unfinished entity at that node.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    checker.each_edge(|owner, _, edge| {
        let (finished, frame) = entities(rules, edge)?;
        let (node, finished, frame) = (&rules[edge.to], rules[finished].id, rules[frame].id);
        let text = format!(
            "the node `{}` has no entity, so a `{finished}` that is taken back to it stays one",
            node.name
        );
        Some(Fault::warning(owner, node.span, text).help(format!("give it `entity: {frame}`")))
    })
}

/// For an edge that steps back to a node with no entity: the one that is kept, and the one that is there on the way up.
fn entities(rules: &Rules, edge: &Edge) -> Option<(KindId, KindId)> {
    let NodeEntity::Fixed(finished) = rules[edge.from].entity else { return None };
    (rules[edge.to].entity == NodeEntity::Keep && !removes(rules, edge)).then_some(())?;
    let graph = &rules[rules[edge.to].graph];
    let way_up = rules.path(graph.start?, edge.from)?;
    let reached = way_up.iter().position(|&own| rules[own].to == edge.to)?;
    let fixed = |node: NodeId| match rules[node].entity {
        NodeEntity::Fixed(kind) => Some(kind),
        _ => None,
    };
    let frame = way_up[..reached].iter().rev().find_map(|&own| fixed(rules[own].to))?;
    (frame != finished && !payouts(rules, edge).is_empty()).then_some((finished, frame))
}
