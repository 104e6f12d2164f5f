//! Jobs on floors. A floor is built and taken apart as a structure is, but opens and shuts its tile the other way round.

use hullwright_construction::prelude::*;
use hullwright_core::{EntityId, Tile};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Command, Goal, Refusal};

use crate::board::JobRef;

/// Whether it is a floor with only empty space beneath it.
fn is_last_floor(entity: EntityRef<'_>) -> bool {
    entity.def().flooring().is_some() && entity.floor_beneath().is_none()
}

/// Whether a job will leave its tile as empty space.
pub(crate) fn leaves_hole(job: JobRef<'_>) -> bool {
    job.request().goal == Goal::Dismantle && is_last_floor(job.entity())
}

/// Whether a job is to build where there is no floor yet.
pub(crate) fn is_in_space(job: JobRef<'_>) -> bool {
    let entity = job.entity();
    entity.ghost().is_some() && !entity.world().has_floor(entity.position().tile())
}

fn check_bare(world: &WorldState, tile: Tile) -> Result<(), Refusal> {
    let fixed = world.anchored_on(tile).find(|entity| entity.def().flooring().is_none());
    fixed.map_or(Ok(()), |entity| Err(Refusal::Obstructed(entity.prototype())))
}

/// Refuses to have a floor taken apart if that would set adrift what is fixed to it.
pub(crate) fn check_take_up(entity: EntityRef<'_>) -> Result<(), Refusal> {
    if is_last_floor(entity) {
        check_bare(entity.world(), entity.position().tile())
    } else {
        Ok(())
    }
}

/// The entity of a tile's floor. A floor that was never built is given one.
pub(crate) fn floor_entity(world: &mut WorldState, tile: Tile) -> Result<EntityId, Refusal> {
    if let Some(built) = world.entities_on(tile).find(|entity| entity.def().flooring().is_some()) {
        return Ok(built.id());
    }
    let floor = world.floor(tile).ok_or(Refusal::NothingHappens)?.id;
    let (_, def) = world.rules().floor_recipe(floor)?;
    if def.flooring().is_some_and(|own| own.over.is_none()) {
        check_bare(world, tile)?;
    }
    world.run_command(Command::spawn(def.id, tile))?.entity().ok_or(Refusal::NothingHappens)
}
