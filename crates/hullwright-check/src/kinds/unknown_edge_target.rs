use rayon::prelude::*;

use crate::graphs::{lost_edges, written_nodes};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unknown-edge-target",
    level: "error",
    summary: "The `to` of an edge names no node of its graph.",
    explanation: "The game fails when a player completes such an edge.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let each = checker.graphs().flat_map_iter(|(owner, graph)| {
        let lost = written_nodes(owner)
            .flat_map(move |(from, node)| lost_edges(graph, node).map(move |to| (from, to)));
        lost.map(move |(from, to)| {
            let text = format!("an edge from `{from}` leads to `{to}`, which is no node");
            Fault::error(owner, to.span(), text).suggesting(&to.to_string(), graph.node_names())
        })
    });
    each.collect()
}
