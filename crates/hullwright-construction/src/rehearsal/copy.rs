//! Rehearses the rest of a piece of work on a copy of it.

use hullwright_core::Name;
use hullwright_kernel::{EntityRef, World};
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
