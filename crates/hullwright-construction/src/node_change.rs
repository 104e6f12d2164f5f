//! Arriving at a node, and turning into the entity that it names.

use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name};
use hullwright_kernel::behaviour::{Effect, Subject};
use hullwright_kernel::rules::KindId;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_mechanisms::Board;
use hullwright_protocol::{Event, Loss, Refusal, Switch};
use smallvec::SmallVec;

use crate::graph::{GraphNode, GraphRules, Graphs, NodeEntity, NodeId};
use crate::node_state::{GraphEntity, GraphPlace, NodeState};
use crate::queue::move_queued;

/// What the first thing in a container builds, if that is a board.
fn board_product(entity: EntityRef<'_>, container: Name) -> Option<KindId> {
    let board = entity.contents(container).next()?.def().mechanism::<Board>()?;
    entity.world().rules().kind(board.prototype?)
}

/// What an entity would turn into at a node; `None` if it would stay as it is.
pub(crate) fn replacement_at(entity: EntityRef<'_>, node: &GraphNode) -> Option<KindId> {
    let kind = match node.entity {
        NodeEntity::Keep => return None,
        NodeEntity::Fixed(kind) => kind,
        NodeEntity::Board(container) => board_product(entity, container)?,
    };
    let rules = entity.world().rules();
    let is_heir = || node.keeps_heirs && rules.inherits(entity.prototype(), rules[kind].id);
    (kind != entity.kind() && !is_heir()).then_some(kind)
}

pub(crate) fn aim_at_teardown(
    world: &mut WorldState,
    user: EntityId,
    id: EntityId,
) -> Result<(), Refusal> {
    let entity = world.find(id)?;
    world.find(user)?.reach(entity)?;
    let target = entity.teardown_target().ok_or(Refusal::NoWayBack)?;
    if !entity.can_deconstruct() {
        return Err(Refusal::NothingHappens);
    }
    aim(world, id, Some(target));
    Ok(())
}

/// Sets the node that hints lead to.
pub(crate) fn aim(world: &mut WorldState, entity: EntityId, target: Option<NodeId>) -> Option<()> {
    let here = GraphPlace::get(world, entity)?.node;
    let graphs = Graphs::of(world.rules());
    let target =
        target.filter(|&target| target != here && graphs[target].graph == graphs[here].graph);
    GraphPlace::edit(world, entity)?.target = target;
    Some(())
}

/// As [`enter_node`], for a caller that does not have the graphs at hand.
pub(crate) fn change_node(
    world: &mut WorldState,
    entity: EntityId,
    node: NodeId,
    user: Option<EntityId>,
) {
    let rules = Arc::clone(world.rules());
    enter_node(world, Graphs::of(&rules), entity, node, user);
}

/// Moves an entity to a node of its graph. It is replaced, or else the node's actions run.
pub(crate) fn enter_node(
    world: &mut WorldState,
    graphs: &Graphs,
    entity: EntityId,
    id: NodeId,
    user: Option<EntityId>,
) {
    let node = &graphs[id];
    world.nested(entity, |world| {
        let place = GraphPlace::edit(world, entity)?;
        let target = place.target.filter(|&target| target != id);
        *place = GraphPlace { node: id, edge: None, step: 0, target, ..*place };
        world.break_seal(entity);
        world.emit(Event::NodeChanged { entity, node: node.name });
        match replacement_at(world.entity(entity)?, node) {
            Some(kind) => _ = replace(world, entity, kind, Some(graphs)),
            None => world.run_actions(&node.actions, Subject { entity, user }),
        }
        Some(())
    });
}

/// Carries out [`Command::SetNode`](hullwright_protocol::Command::SetNode).
pub(crate) fn set_node(
    world: &mut WorldState,
    entity: EntityId,
    node: Name,
) -> Result<(), Refusal> {
    let here = world.find(entity)?.node().ok_or_else(|| Refusal::Lacks("Construction".into()))?;
    let graph = &world.rules()[here.graph];
    let found =
        graph.node(node).ok_or_else(|| Refusal::unknown_id("node", node, graph.node_names()))?;
    change_node(world, entity, found, None);
    Ok(())
}

/// Runs the actions of the node at which a new entity starts.
pub(crate) fn run_start_actions(world: &mut WorldState, entity: EntityId) {
    let Some(&GraphPlace { node, .. }) = GraphPlace::get(world, entity) else { return };
    if !world.rules()[node].actions.is_empty() {
        let rules = Arc::clone(world.rules());
        world.run_actions(&rules[node].actions, Subject { entity, user: None });
    }
}

/// Carries out the effects that depend on an entity's graph.
pub(crate) fn carry_out(world: &mut WorldState, effect: &Effect, entity: EntityId) -> Option<()> {
    match *effect {
        Effect::Appearance { key, value: None } => {
            let place = GraphPlace::get(world, entity)?;
            let graphs = Graphs::of(world.rules());
            let next = place.edge.map_or(place.node, |edge| graphs[edge].to);
            world.set_appearance(entity, key, Some(graphs[next].name.into()));
        }
        Effect::ChangeNode { node } => {
            let node = world.rules().sibling(GraphPlace::get(world, entity)?.node, node)?;
            change_node(world, entity, node, None);
        }
        Effect::BuildFromBoard { container, ref keep } => {
            let product = board_product(world.entity(entity)?, container)?;
            keep.iter().for_each(|&name| world.own_container(entity, name));
            replace(world, entity, product, None)?;
            world.delete(entity, Loss::Replaced);
        }
        _ => {}
    }
    Some(())
}

/// Puts an entity of another prototype in place of `old`, which is deleted shortly.
///
/// With `keep_node_on`, the new entity takes over the old one's node if both are on the same graph.
fn replace(
    world: &mut WorldState,
    old: EntityId,
    kind: KindId,
    keep_node_on: Option<&Graphs>,
) -> Option<EntityId> {
    let found = world.entity(old)?;
    let (was, def) = (found.def(), &world.rules()[kind]);
    // The game would leave an item that a structure turned into stuck to the floor.
    let comes_loose = def.is_item && !was.is_item && !def.switches.has(Switch::Anchored);
    let anchored = found.is(Switch::Anchored) && !comes_loose;
    let owned: SmallVec<[Name; 4]> = found.owned_containers().collect();
    let (at, rotation) = (found.position(), found.rotation());

    let new = world.spawn_unstarted(kind, Place::Floor(at), None, rotation)?;
    world.emit(Event::Replaced { old, new });
    let before = world.take_state::<NodeState>(old).and_then(|state| state.place().copied());
    world.delete_later(old, Loss::Replaced);
    if let Some(before) = before {
        move_queued(world, before.last_queued, old, new);
    }
    world.hand_on(old, new);
    let is_anchored = anchored && world.has_floor(at.tile());
    world.init_switch(new, Switch::Anchored, is_anchored);
    if let Some((before, own)) = before.zip(GraphPlace::edit(world, new)) {
        own.last_queued = before.last_queued;
        if keep_node_on.is_some_and(|graphs| graphs[own.node].graph == graphs[before.node].graph) {
            let target = before.target.or(own.target).filter(|&target| target != before.node);
            *own = GraphPlace { target, ..before };
        }
    }
    for container in owned {
        world.own_container(new, container);
        for slot in world.filled_slots(old, container).into_iter().rev() {
            world.move_items(slot, Count::MAX, Place::Inside(new, container));
        }
    }
    world.drop_leftovers(old);
    world.start(new, true);
    Some(new)
}
