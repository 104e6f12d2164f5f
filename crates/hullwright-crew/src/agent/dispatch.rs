//! Giving the jobs that have come open to crew who sleep. The nearest look first, and one who finds nothing
//! spares all who are like them, so a job that nobody can do costs one look.

use hullwright_core::{EntityId, Ticks};
use hullwright_kernel::WorldState;
use hullwright_navigation::prelude::*;
use hullwright_navigation::{Effort, distance};
use hullwright_protocol::{JobId, Stall, Traits};

use super::interrupt::interrupt_for_urgent_jobs;
use super::think;
use crate::board::{board_mut, job_board};
use crate::choose::Class;
use crate::filing::{park, tell};
use crate::sleep::{dispatch_alarm, wake_if_idle};
use crate::state::{Alertness, Wait, can_work, crew_mut, crew_of};

fn wake_due_groups(world: &mut WorldState) {
    for group in job_board(world).groups.due.clone() {
        let board = board_mut(world);
        board.groups.set_alertness(group, Alertness::Awake);
        // A crew member's own job is in a group by itself.
        let first =
            board.groups.all.get(&group).and_then(|group| board.filed.get(group.jobs.first()?));
        if let Some(entity) = first.map(|filed| filed.entity) {
            wake_if_idle(world, entity);
        }
    }
}

/// The sleeper who is nearest to the most urgent work, and has not looked for a job in this round.
fn next_sleeper(world: &WorldState) -> Option<EntityId> {
    let board = job_board(world);
    let newest = board.groups.all.get(board.groups.ready.first()?)?.open.last()?;
    let mut near =
        board.sleepers.nearest(board.filed.get(newest)?.tile?, u32::MAX).map(|(_, _, id)| id);
    near.find(|&id| {
        world
            .entity(id)
            .and_then(crew_of)
            .and_then(|crew| crew.sleep)
            .is_some_and(|own| own.round != board.round)
    })
}

/// Spares the sleepers who could do no more than one who has just found nothing.
fn spare_those_like(world: &mut WorldState, id: EntityId) -> Option<()> {
    let (map, board) = (world.map(), job_board(world));
    let class_of = |id| {
        let entity = world.entity(id)?;
        let crew = crew_of(entity).filter(|crew| crew.sleep.is_some() && can_work(entity))?;
        Some((Class::of(entity, crew.traits, &map), crew.traits.range))
    };
    let (class, _) = class_of(id).filter(|&(_, range)| range == Traits::NO_LIMIT)?;
    let alike = board
        .roster
        .iter()
        .copied()
        .filter(|&mate| class_of(mate).is_some_and(|own| own.0 == class));
    let (alike, round, now, looks) =
        (Vec::from_iter(alike), board.round, world.now(), board.roster.len());
    drop(map);
    board_mut(world).spend(now, Effort(looks as u64));
    for mate in alike {
        crew_mut(world, mate)
            .into_iter()
            .flat_map(|crew| &mut crew.sleep)
            .for_each(|sleep| sleep.round = round);
    }
    Some(())
}

/// Tells the host of the jobs that no crew member is in range of, and so none has looked at.
fn report_unseen(world: &mut WorldState) {
    let board = job_board(world);
    let able =
        board.roster.iter().filter_map(|&id| world.entity(id).filter(|&crew| can_work(crew)));
    let mut sights = Vec::new();
    for (tile, range) in
        able.filter_map(|crew| Some((crew.position().tile(), crew_of(crew)?.traits.range)))
    {
        if range == Traits::NO_LIMIT {
            return;
        }
        sights.push((tile, range));
    }
    let is_unseen = |job: &JobId| {
        let tile = board.filed.get(job).and_then(|filed| filed.tile);
        tile.is_some_and(|tile| sights.iter().all(|&(from, range)| distance(from, tile) > range))
    };
    let groups = board.groups.ready.iter().filter_map(|id| board.groups.all.get(id));
    let jobs = groups.flat_map(|group| if sights.is_empty() { &group.open } else { &group.untold });
    for job in Vec::from_iter(jobs.copied().filter(is_unseen)) {
        // Crew who are only too far away may come nearer.
        if sights.is_empty() {
            park(world, job, Wait::Change, &Stall::NoCrew)
        } else {
            tell(world, job, &Stall::NoCrew)
        }
    }
}

/// Runs at the dispatcher's alarm. What does not fit in this tick goes on in the next.
pub(crate) fn dispatch(world: &mut WorldState) {
    wake_due_groups(world);
    while let Some(id) = next_sleeper(world) {
        let now = world.now();
        if job_board(world).effort_left(now) == Effort(0) {
            return world.set_world_alarm(dispatch_alarm(), Ticks(1));
        }
        think(world, id);
        board_mut(world).spend(now, Effort(50));
        spare_those_like(world, id);
        world.settle();
    }
    interrupt_for_urgent_jobs(world);
    if !job_board(world).groups.ready.is_empty() {
        report_unseen(world);
    }
}
