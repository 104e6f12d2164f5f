//! What stands at each node of a graph, found by taking an entity there.

use std::collections::HashSet;
use std::sync::Arc;

use hullwright::appearance::Appearance;
use hullwright::world::prelude::*;
use hullwright::world::rehearsal::{Sandbox, Supply, Unobserved};
use hullwright::world::rules::{EdgeId, Graph, NodeEntity, NodeId};
use hullwright::world::{Command, Rules, World};
use hullwright::{Name, Tile};

/// A node that is more edges than this from one with an entity of its own gets no picture.
const LONGEST_WAY: usize = 32;

pub(super) struct Visit {
    pub(super) node: NodeId,
    /// The prototype there, and its data.
    pub(super) look: Option<(Name, Appearance)>,
}

/// A prototype to spawn, the node to put it at, and the edges to take from there.
type Way = (Name, NodeId, Vec<EdgeId>);

/// The nodes by their distance from the start, and then those that it does not lead to.
pub(super) fn visit(rules: &Arc<Rules>, graph: &Graph) -> Vec<Visit> {
    let own = |node: NodeId| match rules[node].entity {
        NodeEntity::Fixed(kind) => Some((rules[kind].id, node, Vec::new())),
        _ => None,
    };
    // A graph that is only for taking apart has entities that declare its nodes, and may name none.
    let declared = |node: NodeId| {
        let id = rules.standing_at(node).filter(|def| !def.is_abstract).map(|def| def.id).min()?;
        Some((id, node, Vec::new()))
    };
    let (mut ways, mut seen) = (Vec::<(NodeId, Option<Way>)>::new(), HashSet::new());
    for root in graph.start.into_iter().chain(graph.nodes.iter().map(|&(_, node)| node)) {
        let mut next = ways.len();
        ways.extend(seen.insert(root).then(|| (root, own(root).or_else(|| declared(root)))));
        while let Some((from, way)) = ways.get(next).cloned() {
            for &edge in rules[from].edges.iter().filter(|&&edge| seen.insert(rules[edge].to)) {
                let to = rules[edge].to;
                let kept = way.clone().filter(|way| {
                    way.2.len() < LONGEST_WAY && matches!(rules[to].entity, NodeEntity::Keep)
                });
                let kept = kept.map(|(id, first, edges)| (id, first, [edges, vec![edge]].concat()));
                ways.push((to, own(to).or(kept)));
            }
            next += 1;
        }
    }
    ways.into_iter()
        .map(|(node, way)| Visit { node, look: way.and_then(|way| follow(rules, way)) })
        .collect()
}

fn follow(rules: &Arc<Rules>, (prototype, first, edges): Way) -> Option<(Name, Appearance)> {
    let (mut observer, site) = (Unobserved, Tile::new(0, 0));
    let mut sandbox = Sandbox::new(World::new(Arc::clone(rules)), &mut observer);
    sandbox.apply(Command::lay_floor(Rules::FLOOR, site, site)).ok()?;
    let entity = sandbox.create(Command::spawn(prototype, site)).ok()?;
    let put = |sandbox: &mut Sandbox<'_>, node: NodeId| {
        if sandbox.entity(entity).is_ok_and(|found| found.node_id() != Some(node)) {
            _ = sandbox
                .apply(Command::SetNode { entity: sandbox.latest(entity), node: rules[node].name });
        }
    };
    put(&mut sandbox, first);
    for &edge in &edges {
        // Where the edge cannot be played, the node's own actions still say much of its look.
        _ = sandbox.advance(entity, edge, Supply::default());
        put(&mut sandbox, rules[edge].to);
    }
    match sandbox.entity(entity) {
        Ok(found) => Some((found.prototype(), found.appearance())),
        Err(_) => edges.is_empty().then(|| (prototype, Appearance::default())),
    }
}
