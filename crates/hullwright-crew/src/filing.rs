//! Putting jobs on the board, putting them to sleep on their cause, and waking them.

use hullwright_construction::prelude::*;
use hullwright_core::view::Place;
use hullwright_core::{EntityId, Name, Quantity, Seconds, Ticks, Tile, name};
use hullwright_kernel::WorldState;
use hullwright_mechanisms::prelude::*;
use hullwright_protocol::{Event, Goal, JobId, Priority, Stall};

use crate::board::{Filed, JobRef, board_mut, find_job, job_board, jobs_on};
use crate::closing::site_of;
use crate::goals::kind_of;
use crate::items::{count_at, reagent_named};
use crate::sleep::{call_dispatcher, wake_if_idle};
use crate::state::{Alertness, GroupId, Likeness, Posting, Postings, Shortage, Wait, postings_on};
use crate::stockpile::call_haulers;

/// How long changes to the stock add up before the jobs that watch it are looked at.
const STOCK_DELAY: Seconds = Seconds::from_millis(500);

/// The alarm at which an entity's jobs have rested.
pub(crate) fn rest_alarm() -> Name {
    name!("hullwright.crew.rest")
}

pub(crate) fn posting_mut(world: &mut WorldState, id: JobId) -> Option<&mut Posting> {
    let entity = job_board(world).filed.get(&id)?.entity;
    world.state_mut::<Postings>(entity)?.jobs.iter_mut().find(|posting| posting.id == id)
}

fn digest(text: &str) -> Likeness {
    Likeness(xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

/// The likeness of a job that is like no other.
pub(crate) fn lone_likeness(JobId(id): JobId) -> Likeness {
    digest(&id.to_string())
}

/// What a job takes, as its entity is now.
pub(crate) fn likeness_of(job: JobRef<'_>) -> Likeness {
    let (entity, request) = (job.entity(), job.request());
    let text = match (&request.goal, entity.ghost()) {
        _ if entity.is_actor() => return lone_likeness(job.id()),
        (Goal::Bill { .. } | Goal::Move { .. }, _) => return lone_likeness(job.id()),
        (Goal::Custom(goal), _) => {
            let needs = kind_of(entity.world().rules(), goal)
                .ok()
                .and_then(|own| (own.needs)(goal, entity));
            format!("{} {needs:?}", goal.name())
        }
        (&Goal::Have { item, .. }, _) if reagent_named(entity.world().rules(), item).is_some() => {
            return lone_likeness(job.id());
        }
        (&Goal::Have { item, count }, _) => {
            let good = entity.world().rules().good(item).map_or(item, |def| def.usual);
            format!("have {good} {} {}", count - count_at(entity, good), request.is_standing)
        }
        (Goal::Build { result }, Some(ghost)) => {
            format!("build {} {}", ghost.recipe, result.unwrap_or_default())
        }
        _ if entity.progress().is_some() || entity.all_contents().next().is_some() => {
            return lone_likeness(job.id());
        }
        (goal, _) => {
            let (node, aim) = (entity.node().map(|node| node.name), job.posting.aim);
            let is_damaged = entity.damage() > Quantity::ZERO;
            format!(
                "{goal:?} {} {node:?} {aim:?} {:?} {is_damaged}",
                entity.prototype(),
                entity.switches()
            )
        }
    };
    digest(&text)
}

/// Lists a job of an entity as it stands now, and says whether it is open.
pub(crate) fn list(world: &mut WorldState, entity: EntityId, job: JobId) -> Option<bool> {
    let found = world.entity(entity)?;
    let own = jobs_on(found).find(|own| own.id() == job)?;
    let posting = own.posting;
    let (tile, site) = match (&posting.request.goal, found.place()) {
        (&Goal::Go(tile), _) => Some((tile, tile.into())),
        (_, Place::Floor(at)) if !found.is_actor() && !own.is_for_anywhere() => {
            Some((at.tile(), site_of(own)))
        }
        _ => None,
    }
    .unzip();
    let is_shared = !own.is_own() && (tile.is_some() || found.is_actor() || own.is_for_anywhere());
    let (group, work, billed) = (posting.group(), own.work_type(), own.billed());
    let filed = Filed { entity, tile, site, group, work, wait: posting.wait, billed, is_shared };
    let shortage = job_board(world).groups.shortages.get(&filed.group);
    let is_told = shortage.is_some_and(|shortage| posting.told.as_ref() == Some(&shortage.stall));
    Some(board_mut(world).file(job, filed, is_told))
}

/// Lists a job afresh, and tells whoever could take it after `delay`.
pub(crate) fn offer(world: &mut WorldState, job: JobId, delay: Ticks) -> Option<()> {
    let found = find_job(world, job)?;
    let (entity, likeness) = (found.entity().id(), Some(likeness_of(found)));
    let is_met = found.request().is_standing && found.is_met();
    let posting = posting_mut(world, job)?;
    posting.likeness = likeness;
    posting.wait = posting.wait.or(is_met.then_some(Wait::Met));
    let (group, is_waiting) = (posting.group(), posting.wait.is_some());
    let is_open = list(world, entity, job)?;
    let shortage = job_board(world).groups.shortages.get(&group);
    match shortage.filter(|shortage| shortage.state == Alertness::Asleep) {
        _ if is_waiting => {}
        Some(shortage) if is_open => tell(world, job, &shortage.stall.clone()),
        None if is_open => call_dispatcher(world, delay),
        _ => wake_if_idle(world, entity),
    }
    if group.priority() == Priority::URGENT && !is_waiting {
        call_dispatcher(world, delay);
    }
    Some(())
}

/// Tells the host why a job waits, unless it knows.
pub(crate) fn tell(world: &mut WorldState, job: JobId, stall: &Stall) {
    let Some(found) = find_job(world, job) else { return };
    let entity = found.entity().id();
    if found.posting.told.as_ref() != Some(stall) {
        posting_mut(world, job).into_iter().for_each(|posting| posting.told = Some(stall.clone()));
        world.emit(Event::JobWaiting { job, stall: Box::new(stall.clone()) });
    }
    list(world, entity, job);
}

/// Takes a job off the board until what it waits for has happened.
pub(crate) fn park(world: &mut WorldState, job: JobId, wait: Wait, stall: &Stall) {
    posting_mut(world, job).into_iter().for_each(|posting| posting.wait = Some(wait));
    tell(world, job, stall);
    // A door does not wait for a job that is stuck.
    if wait == Wait::Change {
        wake_behind(world, job);
    }
}

/// Leaves a job alone for a while.
pub(crate) fn rest(world: &mut WorldState, job: JobId, stall: Stall, ticks: Ticks) {
    let until = world.now() + ticks;
    if let Some(posting) = posting_mut(world, job) {
        (posting.stall, posting.wait) = (Some((stall, until)), Some(Wait::Rest));
    }
    if let Some(entity) = job_board(world).filed.get(&job).map(|filed| filed.entity) {
        list(world, entity, job);
        end_rests(world, entity);
    }
}

/// Wakes the jobs of an entity that have rested, and sets the alarm for the others.
pub(crate) fn end_rests(world: &mut WorldState, entity: EntityId) {
    let jobs = world.entity(entity).map_or(&[][..], postings_on);
    let resting = jobs.iter().filter(|job| job.wait == Some(Wait::Rest));
    let ends =
        resting.map(|job| (job.stall.as_ref().map_or(world.now(), |&(_, until)| until), job.id));
    let (over, ahead): (Vec<_>, Vec<_>) = ends.partition(|&(until, _)| until <= world.now());
    over.into_iter().for_each(|(_, job)| wake_job(world, job));
    if let Some((until, _)) = ahead.into_iter().min() {
        world.set_alarm(entity, rest_alarm(), until - world.now());
    }
}

pub(crate) fn wake_job(world: &mut WorldState, job: JobId) {
    posting_mut(world, job).into_iter().for_each(|posting| posting.wait = None);
    // Whoever has just done the job before it gets the first look.
    offer(world, job, Ticks(2));
}

/// Wakes the jobs that wait on another.
pub(crate) fn wake_behind(world: &mut WorldState, job: JobId) {
    let waiting = job_board(world).behind_job.get(&job).cloned().unwrap_or_default();
    waiting.into_iter().for_each(|other| wake_job(world, other));
}

/// Wakes the jobs that wait on an actor.
pub(crate) fn wake_behind_actor(world: &mut WorldState, actor: EntityId) {
    let waiting = job_board(world).behind_actor.get(&actor).cloned().unwrap_or_default();
    waiting.into_iter().for_each(|job| wake_job(world, job));
}

/// Records what a group lacks. One that falls asleep tells the host of each of its jobs.
pub(crate) fn set_shortage(world: &mut WorldState, id: GroupId, shortage: Shortage) {
    let board = job_board(world);
    let Some(group) = board.groups.all.get(&id) else { return };
    let (stall, is_asleep) = (shortage.stall.clone(), shortage.state == Alertness::Asleep);
    let is_new = board.groups.shortages.get(&id).is_none_or(|old| old.stall != stall);
    let jobs = Vec::from_iter(if is_new { &group.open } else { &group.untold }.iter().copied());
    let blockers = board.behind_job.keys().copied().filter(|job| group.jobs.contains(job));
    let blockers: Vec<_> = if is_new && is_asleep { blockers.collect() } else { Vec::new() };
    board_mut(world).groups.set_shortage(id, Some(shortage));
    for job in jobs {
        match job_board(world).filed.get(&job) {
            Some(_) if is_asleep => tell(world, job, &stall),
            Some(filed) if is_new => _ = list(world, filed.entity, job),
            _ => {}
        }
    }
    blockers.into_iter().for_each(|job| wake_behind(world, job));
}

/// Has the dispatcher look at a group again.
fn rouse(world: &mut WorldState, group: GroupId, delay: Ticks) {
    board_mut(world).groups.set_alertness(group, Alertness::Due);
    call_dispatcher(world, delay);
}

/// Notes that there is more of an item, or that some is free again.
pub(crate) fn notice_item(world: &mut WorldState, item: Name) {
    for group in Vec::from_iter(job_board(world).groups.watching(item)) {
        let stall = job_board(world).groups.shortages.get(&group).map(|shortage| &shortage.stall);
        let is_awaited = matches!(stall, Some(Stall::InUse(items)) if items.contains(&item));
        rouse(world, group, if is_awaited { Ticks(2) } else { world.rate().ticks(STOCK_DELAY) });
    }
}

/// Has the groups looked at again whose shortage `may_end`.
pub(crate) fn rouse_groups(world: &mut WorldState, may_end: impl Fn(&Stall) -> bool) {
    let shortages = job_board(world).groups.shortages.iter();
    let stuck = shortages.filter(|(_, own)| own.state != Alertness::Due && may_end(&own.stall));
    let (groups, delay) =
        (Vec::from_iter(stuck.map(|(&id, _)| id)), world.rate().ticks(STOCK_DELAY));
    groups.into_iter().for_each(|group| rouse(world, group, delay));
}

/// Wakes all that could have become possible: a way has opened, or the crew or the rules have changed.
pub(crate) fn wake_all_jobs(world: &mut WorldState) {
    Vec::from_iter(job_board(world).blocked.iter().copied())
        .into_iter()
        .for_each(|job| wake_job(world, job));
    rouse_groups(world, |_| true);
    if !job_board(world).groups.ready.is_empty() {
        call_dispatcher(world, Ticks(1));
    }
    call_haulers(world, Tile::default());
}
