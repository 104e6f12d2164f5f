//! Breadth-first search over a graph.

use foldhash::HashMap;

use super::{EdgeId, NodeId, Rules};

impl Rules {
    /// The edges of the shortest way between two nodes; of equals, the one written first.
    ///
    /// It is empty from a node to itself, and `None` if there is no way.
    pub fn path(&self, from: NodeId, to: NodeId) -> Option<Vec<EdgeId>> {
        self.path_where(from, to, |_| true)
    }

    /// As [`Rules::path`], over only the edges that are `usable`.
    pub fn path_where(
        &self,
        from: NodeId,
        to: NodeId,
        usable: impl Fn(EdgeId) -> bool,
    ) -> Option<Vec<EdgeId>> {
        let mut reached_by = HashMap::<NodeId, EdgeId>::default();
        let mut frontier = vec![from];
        let mut next = 0;
        while *frontier.get(next)? != to {
            for &id in &self[frontier[next]].edges {
                let edge = &self[id];
                if edge.to != from && !reached_by.contains_key(&edge.to) && usable(id) {
                    reached_by.insert(edge.to, id);
                    frontier.push(edge.to);
                }
            }
            next += 1;
        }
        let last = reached_by.get(&to).copied();
        let before = |&edge: &EdgeId| reached_by.get(&self[edge].from).copied();
        let mut path: Vec<_> = std::iter::successors(last, before).collect();
        path.reverse();
        Some(path)
    }

    /// Whether no other sequence of edges is as short as [`Rules::path`].
    pub fn is_path_unique(&self, from: NodeId, to: NodeId) -> bool {
        let Some(path) = self.path(from, to) else { return false };
        // Any other shortest way leaves out one of this one's edges.
        path.iter().all(|&avoided| {
            let other = self.path_where(from, to, |edge| edge != avoided);
            other.is_none_or(|other| other.len() > path.len())
        })
    }
}
