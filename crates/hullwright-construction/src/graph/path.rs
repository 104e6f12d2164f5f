//! Breadth-first search over a graph.

use foldhash::HashMap;

use super::{EdgeId, Graphs, NodeId};

pub(super) fn shortest(
    graphs: &Graphs,
    from: NodeId,
    to: NodeId,
    usable: impl Fn(EdgeId) -> bool,
) -> Option<Vec<EdgeId>> {
    let mut reached_by = HashMap::<NodeId, EdgeId>::default();
    let mut frontier = vec![from];
    let mut next = 0;
    while *frontier.get(next)? != to {
        for &id in &graphs[frontier[next]].edges {
            let edge = &graphs[id];
            if edge.to != from && !reached_by.contains_key(&edge.to) && usable(id) {
                reached_by.insert(edge.to, id);
                frontier.push(edge.to);
            }
        }
        next += 1;
    }
    let last = reached_by.get(&to).copied();
    let before = |&edge: &EdgeId| reached_by.get(&graphs[edge].from).copied();
    let mut path: Vec<_> = std::iter::successors(last, before).collect();
    path.reverse();
    Some(path)
}
