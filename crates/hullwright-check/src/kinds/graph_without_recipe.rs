use foldhash::HashSet;
use hullwright_content::Node;
use hullwright_world::prelude::*;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::graphs::span_of;

pub(super) const KIND: Kind = Kind {
    name: "graph-without-recipe",
    level: "warning",
    summary: "A graph has steps from a start with no entity, and no recipe begins there.",
    explanation: "Only a `construction` starts something from nothing, so nobody can take those steps. A graph \
        that is only for taking apart needs no edges from its start.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let recipes = checker.content.of_kind("construction");
    let named = recipes.filter_map(|recipe| recipe.fields().get("graph").and_then(Node::text));
    let named: HashSet<_> = named.collect();
    // A recipe whose graph is misspelt has a finding of its own.
    let lost = Vec::from_iter(named.iter().filter(|&&id| checker.rules.graph(id).is_none()));
    let faults = checker.graphs().filter_map(|(owner, graph)| {
        let start = graph.start.filter(|&start| checker.is_bare_start(start))?;
        let mut edges = checker.rules[start].edges.iter().map(|&edge| &checker.rules[edge]);
        let is_named = named.contains(&graph.id)
            || lost.iter().any(|id| super::unknown_field::is_slip(id, &graph.id));
        (!is_named && edges.any(|edge| edge.to != start && !edge.steps.is_empty())).then(|| {
            Fault::warning(owner, span_of(owner, "id"), "no recipe starts it")
                .help(format!("add a `construction` with `graph: {}`", graph.id))
        })
    });
    faults.collect()
}
