//! Crew joining and leaving a world: enlisted, loaded, unloaded or deleted.

use hullwright_core::view::Place;
use hullwright_core::{EntityId, Region};
use hullwright_kernel::WorldState;
use hullwright_protocol::{Interruption, Refusal, Traits};

use crate::board::job_board;
use crate::jobs::give_up;
use crate::state::{CraftCount, Crew, Postings, crew_mut, sight_of, within_limits};
use crate::wake::{
    board_mut, cancel_thinking, index_jobs, index_sleep, notice_change, notice_entering,
    update_listening, wake_soon,
};

/// Makes an actor a crew member, or with no traits a plain actor again.
pub(crate) fn enlist(
    world: &mut WorldState,
    id: EntityId,
    traits: Option<Traits>,
) -> Result<(), Refusal> {
    world.find(id)?.is_actor().then_some(()).ok_or(Refusal::NoHands(id))?;
    abandon_job(world, id);
    cancel_thinking(world, id);
    let Some(traits) = traits.map(within_limits) else {
        world.take_state::<Box<Crew>>(id);
        world.take_state::<CraftCount>(id);
        return Ok(());
    };
    extend_sight(world, traits);
    world.set_state(id, Box::new(Crew { traits, ..Crew::default() }));
    wake_soon(world, id);
    Ok(())
}

fn extend_sight(world: &mut WorldState, traits: Traits) {
    let board = board_mut(world);
    board.longest_sight = board.longest_sight.max(sight_of(traits));
}

/// Has a crew member let go of the job that they are doing, and think afresh.
pub(crate) fn abandon_job(world: &mut WorldState, id: EntityId) {
    wake_soon(world, id);
    if let Some(active) = crew_mut(world, id).and_then(|crew| crew.active_job.take()) {
        world.cancel_work(id, Interruption::Requested);
        give_up(world, id, &active);
    }
}

/// Takes a crew member who is gone off the board. One who is unloaded has abandoned their job already.
pub(crate) fn remove_member(world: &mut WorldState, id: EntityId, crew: &Crew) {
    index_sleep(world, id, crew.sleep, false);
    crew.active_job.iter().for_each(|active| give_up(world, id, active));
}

/// Adds to the [`CraftCount`] of an actor, if they are crew.
pub(crate) fn record_craft(world: &mut WorldState, user: EntityId) {
    if world.state::<Box<Crew>>(user).is_some() || job_board(world).thinking == Some(user) {
        let before = world.take_state::<CraftCount>(user).map_or(0, |count| count.0);
        world.set_state(user, CraftCount(before.checked_add(1).unwrap_or(1)));
    }
}

/// Tells the sleepers around a region that it is back, with all that is in it.
pub(crate) fn notice_loaded(world: &mut WorldState, regions: &[Region], ids: &[EntityId]) {
    for region in regions {
        if let Some(tile) = region.tiles().find(|&tile| world.has_floor(tile)) {
            notice_change(world, tile);
        }
    }
    for &id in ids {
        let Some(entity) = world.entity(id) else { continue };
        let tile = entity.position().tile();
        match entity.place() {
            Place::Floor(_) => notice_entering(world, id, tile),
            Place::Inside(..) => notice_change(world, tile),
        }
    }
}

/// Puts the crew and jobs among some loaded entities on the board.
pub(crate) fn index_loaded(world: &mut WorldState, ids: &[EntityId]) {
    let mut with_jobs = Vec::new();
    for &id in ids {
        if let Some(postings) = world.state::<Postings>(id) {
            let jobs: Vec<_> = postings.jobs.iter().map(|job| (job.id, id)).collect();
            board_mut(world).located.extend(jobs);
            with_jobs.push(id);
        }
        let Some(crew) = world.state::<Box<Crew>>(id) else { continue };
        let Crew { traits, sleep, .. } = **crew;
        if let Some(active) = &crew.active_job {
            let jobs = [active.job].into_iter().chain(active.leaf.piece);
            let reservations = active.reservations.clone();
            let board = board_mut(world);
            board.taken.extend(jobs.map(|job| (job, id)));
            reservations.into_iter().for_each(|reservation| board.reserve(reservation));
        }
        extend_sight(world, traits);
        index_sleep(world, id, sleep, true);
    }
    // Which jobs are open is known only once all crew are in.
    with_jobs.into_iter().for_each(|id| _ = index_jobs(world, id));
    update_listening(world);
}
