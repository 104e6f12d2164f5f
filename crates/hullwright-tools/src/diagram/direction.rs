//! Which edges of a graph build something up, and which undo that.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::world::Rules;
use hullwright::world::behaviour::{Effect, Need};
use hullwright::world::rules::{Edge, EdgeId, Graph, NodeId};

fn takes_items(edge: &Edge) -> bool {
    edge.steps
        .iter()
        .any(|step| matches!(step.kind.need(), Some(Need::Item { .. } | Need::Assembly(_))))
}

fn gives_items(edge: &Edge) -> bool {
    let actions = edge.steps.iter().flat_map(|step| &step.completed).chain(&edge.completed);
    let mut effects = actions.filter_map(|action| action.effects()).flatten();
    effects.any(|effect| {
        matches!(
            effect,
            Effect::Spawn { .. } | Effect::Give { .. } | Effect::Empty { .. } | Effect::If { .. }
        )
    })
}

/// The edges that undo work, of some nodes that are in the order of their distance from the start.
///
/// An edge that takes items leads on, and one that gives them up leads back. One that only takes a tool goes
/// against an edge of those sorts in the other direction, or failing that, by the distance from the start.
pub(super) fn back_edges(rules: &Rules, graph: &Graph, nodes: &[NodeId]) -> BTreeSet<EdgeId> {
    let places = BTreeMap::from_iter(nodes.iter().copied().zip(0..));
    let by_items = |edge: &Edge| match (takes_items(edge), gives_items(edge)) {
        _ if Some(edge.to) == graph.start && edge.from != edge.to => Some(true),
        _ if Some(edge.from) == graph.start => Some(false),
        (true, _) => Some(false),
        (false, true) => Some(true),
        (false, false) => None,
    };
    let is_back = |edge: &Edge| {
        let mut returns =
            rules[edge.to].edges.iter().map(|&id| &rules[id]).filter(|other| other.to == edge.from);
        let opposite = returns.find_map(by_items).map(|is_back| !is_back);
        by_items(edge).or(opposite).unwrap_or(places.get(&edge.to) < places.get(&edge.from))
    };
    nodes
        .iter()
        .flat_map(|&node| &rules[node].edges)
        .copied()
        .filter(|&id| is_back(&rules[id]))
        .collect()
}

/// How far along each node is: past all that lead on to it, as far as circles allow.
pub(super) fn stages(
    rules: &Rules,
    nodes: impl Iterator<Item = NodeId>,
    back: &BTreeSet<EdgeId>,
) -> BTreeMap<NodeId, usize> {
    let mut waiting = Vec::from_iter(nodes);
    let onward = |node: NodeId| {
        rules[node]
            .edges
            .iter()
            .filter(|id| !back.contains(id))
            .map(|&id| rules[id].to)
            .filter(move |&to| to != node)
    };
    let mut before = BTreeMap::<_, usize>::new();
    waiting
        .iter()
        .flat_map(|&node| onward(node))
        .for_each(|to| *before.entry(to).or_default() += 1);
    let mut stages = BTreeMap::new();
    while !waiting.is_empty() {
        let free = waiting.iter().position(|node| before.get(node).is_none_or(|&count| count == 0));
        let node = waiting.remove(free.unwrap_or(0));
        onward(node).for_each(|to| *before.entry(to).or_insert(1) -= 1);
        stages.insert(node, stages.len());
    }
    stages
}
