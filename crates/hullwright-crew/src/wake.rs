//! Putting crew to sleep, and waking them when a job comes open or something near them changes.
//!
//! Changes become [`Notice`]s, and those wake sleepers once the world has settled. Most changes
//! arrive late, through the journal, and must be weighed against the board as it stood when they
//! happened. So whatever changes the board or an entity's jobs calls [`catch_up`] first, as
//! [`board_mut`] does.

use std::sync::LazyLock;

use hullwright_core::view::Place;
use hullwright_core::{EntityId, Name, Region, Seconds, Tick, Ticks, Tile};
use hullwright_kernel::WorldState;
use hullwright_kernel::system::{Change, Changes};

use crate::board::{JobBoard, Notice, job_board};
use crate::map::span;
use crate::state::{Crew, Sleep, crew_mut, crew_of, postings_on, sight_of};

/// The alarm at which a crew member takes their turn.
pub(crate) const THINK: &str = "hullwright.crew.think";

/// How long a sleeper lets changes add up before looking at them.
const WAKE_DELAY: Seconds = Seconds::from_millis(500);

/// The changes that might let a job be done.
pub(crate) fn changes_of_interest() -> Changes {
    Changes::THING_ENTERED
        | Changes::SWITCHED
        | Changes::CONTENTS
        | Changes::DATA
        | Changes::REAGENTS
        | Changes::FLOORS
}

/// Has the journal note only what can matter. Call it when jobs or light sleepers come or go.
pub(crate) fn update_listening(world: &mut WorldState) {
    let board = job_board(world);
    let changes = if board.has_light_sleepers() {
        changes_of_interest()
    } else if board.located.is_empty() {
        Changes::empty()
    } else {
        // An entity with a job is listed again wherever it is put down.
        Changes::THING_ENTERED
    };
    world.set_listening::<JobBoard>(changes);
}

/// The board, brought up to date so that it can be changed.
pub(crate) fn board_mut(world: &mut WorldState) -> &mut JobBoard {
    catch_up(world);
    world.system_mut()
}

/// Turns what is in the journal into notices.
pub(crate) fn catch_up(world: &mut WorldState) {
    if world.has_changes::<JobBoard>() {
        read_journal(world, None);
    }
}

/// `new_actor` has just been given hands, and so came onto its tile as any other entity does.
pub(crate) fn read_journal(world: &mut WorldState, new_actor: Option<EntityId>) {
    let changes = world.take_changes::<JobBoard>();
    for change in &changes {
        match *change {
            Change::Entered { entity, tile } if Some(entity) == new_actor => {
                notice_change(world, tile)
            }
            Change::Entered { entity, tile } => notice_entering(world, entity, tile),
            _ => change.tile().into_iter().for_each(|tile| notice_change(world, tile)),
        }
    }
    world.recycle_changes::<JobBoard>(changes);
}

fn add_notice(world: &mut WorldState, notice: Notice) {
    world.system_mut::<JobBoard>().notices.push(notice);
    world.request_settle::<JobBoard>();
}

/// Notes a change that might let a job be done. Of several in a row in one region, the first will do.
pub(crate) fn notice_change(world: &mut WorldState, tile: Tile) {
    let board = job_board(world);
    if board.has_light_sleepers()
        && board.notices.last().is_none_or(|last| last.tile.region() != tile.region())
    {
        add_notice(world, Notice { tile, is_job: false });
    }
}

/// Notes a change to an entity that the journal does not tell of, such as its being free again.
pub(crate) fn notice_entity(world: &mut WorldState, id: EntityId) {
    if job_board(world).has_light_sleepers()
        && let Some(tile) = world.entity(id).map(|entity| entity.position().tile())
    {
        catch_up(world);
        notice_change(world, tile);
    }
}

/// Notes that an entity has come onto a tile. An actor's arrival makes no job possible.
pub(crate) fn notice_entering(world: &mut WorldState, id: EntityId, tile: Tile) {
    let Some(entity) = world.entity(id).filter(|entity| !entity.is_actor()) else { return };
    if !postings_on(entity).is_empty() {
        offer_jobs(world, id);
    }
    notice_change(world, tile);
}

/// Notes that an entity is about to leave a tile.
pub(crate) fn notice_leaving(world: &mut WorldState, id: EntityId, tile: Tile) {
    if job_board(world).is_empty() {
        return;
    }
    catch_up(world);
    let Some(entity) = world.entity(id) else { return };
    if !entity.is_actor() {
        if !postings_on(entity).is_empty() {
            board_mut(world).open.set(tile, id, false);
        }
        notice_change(world, tile);
    } else if crew_of(entity).is_some_and(|crew| crew.sleep.is_some()) {
        wake_soon(world, id);
    } else if job_board(world).has_light_sleepers()
        && world.entities_on(tile).any(|other| other.ghost().is_some())
    {
        // All that an actor's walking changes is whether they are in the way of a site.
        notice_change(world, tile);
    }
}

/// Lists an entity's jobs if any is open, and gives its tile then.
pub(crate) fn index_jobs(world: &mut WorldState, id: EntityId) -> Option<Tile> {
    let entity = world.entity(id).filter(|entity| !entity.is_actor())?;
    let Place::Floor(at) = entity.place() else { return None };
    let is_open = postings_on(entity).iter().any(|job| job_board(world).is_open(job));
    board_mut(world).open.set(at.tile(), id, is_open);
    is_open.then_some(at.tile())
}

/// Tells whoever could take an entity's jobs.
pub(crate) fn offer_jobs(world: &mut WorldState, id: EntityId) {
    if let Some(tile) = index_jobs(world, id) {
        add_notice(world, Notice { tile, is_job: true });
    }
    if world.entity(id).and_then(crew_of).is_some_and(|crew| crew.active_job.is_none()) {
        wake_soon(world, id);
    }
}

/// Adds a crew member to the sleepers on the board, or takes them off it.
pub(crate) fn index_sleep(
    world: &mut WorldState,
    id: EntityId,
    sleep: Option<Sleep>,
    is_asleep: bool,
) {
    let Some(Sleep { at, is_light }) = sleep else { return };
    let board = board_mut(world);
    if is_light {
        board.light_sleepers.set(at, id, is_asleep);
        update_listening(world);
    } else {
        board.deep_sleepers.set(at, id, is_asleep);
    }
}

/// Puts to sleep a crew member whose state has been taken off their entity, at most `until` a tick.
pub(crate) fn fall_asleep(
    world: &mut WorldState,
    id: EntityId,
    crew: &mut Crew,
    is_light: bool,
    until: Option<Tick>,
) {
    let Some(at) = world.entity(id).map(|entity| entity.position().tile()) else { return };
    index_sleep(world, id, crew.sleep.replace(Sleep { at, is_light }), false);
    index_sleep(world, id, crew.sleep, true);
    match until {
        Some(due) => think_in(world, id, due - world.now()),
        None => cancel_thinking(world, id),
    }
}

fn think_alarm() -> Name {
    static NAME: LazyLock<Name> = LazyLock::new(|| Name::new(THINK));
    *NAME
}

/// Sets when a crew member's next turn is.
pub(crate) fn think_in(world: &mut WorldState, id: EntityId, delay: Ticks) {
    world.set_alarm(id, think_alarm(), delay);
}

pub(crate) fn cancel_thinking(world: &mut WorldState, id: EntityId) {
    world.clear_alarm(id, think_alarm());
}

pub(crate) fn wake_soon(world: &mut WorldState, id: EntityId) {
    wake_in(world, id, Ticks(1));
}

/// A turn that is due sooner anyway is left as it is.
fn wake_in(world: &mut WorldState, id: EntityId, delay: Ticks) {
    let Some(crew) = crew_mut(world, id) else { return };
    let sleep = crew.sleep.take();
    index_sleep(world, id, sleep, false);
    let next_turn = world.entity(id).and_then(|crew| crew.alarm_due(think_alarm()));
    if next_turn.is_none_or(|due| due > world.now() + delay) {
        think_in(world, id, delay);
    }
}

/// Wakes the sleepers who could see what has been noticed, the nearest to a new job first.
pub(crate) fn wake_noticing(world: &mut WorldState) {
    catch_up(world);
    if job_board(world).notices.is_empty() {
        return;
    }
    let mut notices = std::mem::take(&mut board_mut(world).notices);
    notices.sort_unstable_by_key(|&Notice { tile, is_job }| (!is_job, tile.region(), tile));
    notices.dedup_by_key(|notice| (notice.is_job, notice.tile.region()));
    let side = Region::SIDE.unsigned_abs();
    for Notice { tile, is_job } in notices {
        let board = job_board(world);
        let sleepers =
            is_job.then_some(&board.deep_sleepers).into_iter().chain([&board.light_sleepers]);
        let near = sleepers.flat_map(|all| all.near(tile, board.longest_sight + side));
        let near = near.filter_map(|id| {
            let crew = crew_of(world.entity(id)?)?;
            let distance = span(crew.sleep?.at, tile);
            (distance <= sight_of(crew.traits) + side).then_some((distance, id))
        });
        let mut woken: Vec<_> = near.collect();
        woken.sort_unstable();
        let delay = if is_job { Ticks(1) } else { world.rate().ticks(WAKE_DELAY) };
        woken.into_iter().for_each(|(_, id)| wake_in(world, id, delay));
    }
}

/// Wakes every sleeper, since new rules may make any job possible.
pub(crate) fn wake_all(world: &mut WorldState) {
    let board = job_board(world);
    let sleepers: Vec<_> = board.deep_sleepers.all().chain(board.light_sleepers.all()).collect();
    sleepers.into_iter().for_each(|id| wake_soon(world, id));
}
