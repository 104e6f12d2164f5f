//! Rehearses the rest of a piece of work, on a copy of it or on a new one.

use std::sync::Arc;

use hullwright_core::{Count, Name, Tile};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, Rules, World};
use hullwright_protocol::{Command, Refusal};

use super::builder::{Builder, MoveMade};
use super::failure::Failure;
use super::observer::Unobserved;
use super::sandbox::Sandbox;
use crate::graph::{EdgeId, NodeId};
use crate::node_state::GraphEntity;
use crate::solver::Stuck;

/// The moves that would bring an entity to a node, or to its end if that comes first and `is_end_welcome`.
///
/// The edges in `closed` are not tried.
///
/// # Errors
/// Why the copy did not get there.
pub fn rehearse_rest(
    entity: EntityRef<'_>,
    (target, is_end_welcome): (NodeId, bool),
    preferred: &[Name],
    closed: &[(EdgeId, Stuck)],
) -> Result<Vec<MoveMade>, Failure> {
    let node = entity.node().ok_or(Refusal::Lacks("Construction".into()))?.name;
    let (mut world, copy) = World::excerpt(entity)?;
    if world.rules().has_footprints() {
        // What it turns into may be larger.
        let (tile, facing) = (entity.position().tile(), entity.rotation().direction());
        let room = world.rules().largest_footprint().placed(tile, facing);
        let floor = world.floor(tile).map(|floor| floor.id);
        world.apply(Command::SetFloor { from: room.low(), to: room.high(), floor })?;
    }
    let actor = world.create(Command::spawn_actor(entity.position()))?;

    let mut observer = Unobserved;
    let mut sandbox = Sandbox::new(world, &mut observer);
    let mut builder = Builder::new(&mut sandbox, actor, preferred);
    builder.blocked = closed.to_vec();
    match builder.go_to(copy, node, target) {
        Err(Failure::Deleted(_)) if is_end_welcome => Ok(builder.moves),
        outcome => outcome.map(|()| builder.moves),
    }
}

/// The moves that would bring a new entity of a prototype to a node, with the prototype that it then is
/// and its count. This is for what no recipe begins, such as dough or a mech's harness.
///
/// # Errors
/// Why it did not get there, or that nothing is left of it.
pub fn rehearse_from(
    rules: &Arc<Rules>,
    def: &EntityDef,
    target: NodeId,
) -> Result<(Vec<MoveMade>, Name, Count), Failure> {
    let (mut world, tile) = (World::new(Arc::clone(rules)), Tile::default());
    let room = rules.largest_footprint().placed(tile, Default::default());
    world.apply(Command::lay_floor(Rules::FLOOR, room.low(), room.high()))?;
    let (place, count) = (tile.centre().into(), def.stack.map(|_| Count::ONE));
    let piece = world.create(Command::Spawn {
        prototype: def.id,
        place,
        rotation: Default::default(),
        count,
    })?;
    let node = world.find(piece)?.node().ok_or(Refusal::Lacks("Construction".into()))?.name;
    let actor = world.create(Command::spawn_actor(tile.centre()))?;

    let mut observer = Unobserved;
    let mut sandbox = Sandbox::new(world, &mut observer);
    let mut builder = Builder::new(&mut sandbox, actor, &[]);
    builder.go_to(piece, node, target)?;
    let result = builder.sandbox.entity(piece).map_err(|_| Failure::Deleted(rules[target].name))?;
    let (prototype, count) = (result.prototype(), result.count());
    Ok((builder.moves, prototype, count))
}
