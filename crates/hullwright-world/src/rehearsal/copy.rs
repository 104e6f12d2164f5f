//! Rehearses the rest of a piece of work on a copy of it.

use std::sync::Arc;

use hullwright_core::Name;

use super::{Builder, Failure, Made, Set, Unobserved};
use crate::rules::{EdgeId, NodeId};
use crate::solver::Stuck;
use crate::{Command, EntityRef, Refusal, World};

/// The moves that would bring an entity to a node, or to its end if that comes first and is `welcome`.
pub(crate) fn rehearse_rest(
    entity: EntityRef<'_>,
    (target, is_end_welcome): (NodeId, bool),
    preferred: &[Name],
    closed: &[(EdgeId, Stuck)],
) -> Result<Vec<Made>, Failure> {
    let (world, at) = (entity.world(), entity.position());
    let node = entity.node().ok_or(Refusal::Lacks("Construction".into()))?.name;
    let mut stage = World::new(Arc::clone(world.rules()));
    let (grid, pose, floor) = (at.grid, Default::default(), world.floor(at.tile()).map(|f| f.id));
    stage.apply(Command::SetGrid { grid, pose })?;
    stage.apply(Command::SetFloor { from: at.tile(), to: at.tile(), floor })?;
    for other in world.anchored_on(at.tile()).filter(|other| other.id() != entity.id()) {
        stage.copy_in(other);
    }
    let copy = stage.copy_in(entity).ok_or(Refusal::NoEntity(entity.id()))?;
    let actor = stage.create(Command::spawn_actor(at))?;

    let mut observer = Unobserved;
    let mut set = Set::new(stage, &mut observer);
    let mut builder = Builder::new(&mut set, actor, preferred);
    builder.blocked = closed.to_vec();
    match builder.go_to(copy, node, target) {
        Err(Failure::Deleted(_)) if is_end_welcome => Ok(builder.moves),
        outcome => outcome.map(|()| builder.moves),
    }
}
