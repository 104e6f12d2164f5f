//! Giving the jobs that have come open to crew who sleep. The nearest look first, and one who finds nothing
//! spares all who are like them, so a job that nobody can do costs one look.

use foldhash::HashMap;
use hullwright_core::{EntityId, Ticks};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_navigation::prelude::*;
use hullwright_navigation::{Area, Effort, distance};
use hullwright_protocol::{JobId, Stall, Traits};

use super::interrupt::interrupt_for_urgent_jobs;
use super::think;
use crate::board::{Group, JobBoard, Lot, board_mut, job_board};
use crate::choose::Class;
use crate::duties::has_permits;
use crate::filing::{park, tell};
use crate::items::spare_goods;
use crate::reach::area_of;
use crate::sleep::{dispatch_alarm, wake_if_idle};
use crate::state::{Alertness, Round, Wait, can_work, crew_mut, crew_of};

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
    let newest = board.groups.ready.first().and_then(|id| board.groups.all.get(id)?.open.last());
    let site = newest.map(|job| board.filed.get(job).and_then(|own| own.tile).unwrap_or_default());
    let mut near =
        board.sleepers.nearest(site.or(board.stockpiles.call)?, u32::MAX).map(|(_, _, id)| id);
    near.find(|&id| {
        world
            .entity(id)
            .and_then(crew_of)
            .and_then(|crew| crew.sleep)
            .is_some_and(|own| own.round != board.round)
    })
}

/// The groups that have open jobs and are not asleep.
fn ready_groups(board: &JobBoard) -> impl Iterator<Item = &Group> {
    board.groups.ready.iter().filter_map(|id| board.groups.all.get(id))
}

/// After a crew member has found nothing, spares the sleepers who could do no more, and those with no work near
/// their area. Gives the round, if nobody is left to look in it.
fn spare_others(world: &mut WorldState, id: EntityId) -> Option<Round> {
    let (map, board) = (world.map(), job_board(world));
    let entity = world.entity(id)?;
    let traits = crew_of(entity).filter(|crew| crew.sleep.is_some() && can_work(entity))?.traits;
    let stands_for_class = traits.range == Traits::NO_LIMIT && !has_permits(world.rules());
    let class = stands_for_class.then(|| Class::of(entity, traits, &map))?;
    let has_work = |area: Area<'_>| {
        board.stockpiles.call.is_some()
            || ready_groups(board).any(|group| {
                !group.anywhere.is_empty() || group.places.regions().any(|own| area.is_near(own.0))
            })
    };
    let (mut known, mut spared, mut looks, mut is_over) = (HashMap::default(), Vec::new(), 0, true);
    for mate in board.sleepers.regions().flat_map(|own| own.1).filter_map(|own| world.entity(own.1))
    {
        let Some(crew) =
            crew_of(mate).filter(|own| own.sleep.is_some_and(|it| it.round != board.round))
        else {
            continue;
        };
        looks += 1;
        // One who has something to put away may have a trip where the others have none.
        let is_laden = board.stockpiles.call.is_some() && has_spare_load(mate);
        let is_spared = !is_laden && class == Class::of(mate, crew.traits, &map)
            || area_of(&map, mate)
                .is_some_and(|area| !*known.entry(area).or_insert_with(|| has_work(area)));
        spared.extend(is_spared.then_some(mate.id()));
        is_over &= is_spared;
    }
    let (round, now) = (board.round, world.now());
    drop(known);
    drop(map);
    board_mut(world).spend(now, Effort(looks));
    for mate in spared {
        crew_mut(world, mate)
            .into_iter()
            .flat_map(|crew| &mut crew.sleep)
            .for_each(|sleep| sleep.round = round);
    }
    is_over.then_some(round)
}

/// Whether a crew member carries anything that a stockpile wants.
fn has_spare_load(crew: EntityRef<'_>) -> bool {
    let (world, cargo) = (crew.world(), crew_of(crew).map_or(&[][..], |own| &own.cargo));
    let index = job_board(world).stockpiles.index.as_ref();
    spare_goods(crew, cargo).any(|(good, _)| {
        index.is_some_and(|own| own.is_wanted(Lot { good, level: None }, world.rules()))
    })
}

/// Puts the jobs to sleep that are near no area with crew, and that none of them will therefore look at.
fn report_uninhabited(world: &mut WorldState) {
    let (map, board) = (world.map(), job_board(world));
    let able =
        board.roster.iter().filter_map(|&id| world.entity(id).filter(|&crew| can_work(crew)));
    let (mut others, mut areas) =
        (able.filter_map(|crew| area_of(&map, crew)), Vec::<Area<'_>>::new());
    let mut is_inhabited = |region| {
        areas.iter().any(|area| area.is_near(region))
            || others.any(|area| {
                let is_new = !areas.contains(&area);
                areas.extend(is_new.then_some(area));
                is_new && area.is_near(region)
            })
    };
    let regions = ready_groups(board).flat_map(|group| group.places.regions());
    let mut jobs = Vec::from_iter(
        regions.filter(|own| !is_inhabited(own.0)).flat_map(|own| own.1).map(|own| own.1),
    );
    drop(others);
    drop(map);
    jobs.sort_unstable();
    jobs.into_iter().for_each(|job| park(world, job, Wait::Change, &Stall::NoCrew));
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
    let jobs = ready_groups(board)
        .flat_map(|group| if sights.is_empty() { &group.open } else { &group.untold });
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
        let finished = spare_others(world, id);
        world.settle();
        if finished == Some(job_board(world).round) {
            break;
        }
    }
    board_mut(world).stockpiles.call = None;
    interrupt_for_urgent_jobs(world);
    if !job_board(world).groups.ready.is_empty() {
        report_unseen(world);
        report_uninhabited(world);
    }
}
