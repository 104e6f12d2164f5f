//! Putting crew to sleep and waking them, and calling the dispatcher.

use hullwright_core::{EntityId, Name, Ticks, name};
use hullwright_kernel::WorldState;
use hullwright_kernel::system::Changes;
use hullwright_navigation::prelude::*;
use hullwright_protocol::Event;

use crate::board::{JobBoard, board_mut, job_board};
use crate::reach::area_of;
use crate::state::{Crew, Round, Sleep, can_work, crew_mut, crew_of};

/// The alarm at which a crew member takes their turn.
pub(crate) fn think_alarm() -> Name {
    name!("hullwright.crew.think")
}

/// The world's alarm at which sleepers are given the jobs that have come open.
pub(crate) fn dispatch_alarm() -> Name {
    name!("hullwright.crew.dispatch")
}

/// The changes that bear on jobs or on the stock.
pub(crate) fn changes_of_interest() -> Changes {
    Changes::ENTERED
        | Changes::LEFT
        | Changes::TURNED
        | Changes::SWITCHED
        | Changes::CONTENTS
        | Changes::DATA
        | Changes::REAGENTS
        | Changes::FLOORS
        | Changes::REGIONS
        | Changes::STACKS
}

/// Has the journal note only what can matter. Call it when jobs, crew or those who are unable come or go.
pub(crate) fn update_listening(world: &mut WorldState) {
    let board = board_mut(world);
    if board.bills.is_empty() {
        board.bills.tally = None;
    }
    let changes = if board.roster.is_empty() && board.filed.is_empty() && board.bills.is_empty() {
        Changes::empty()
    } else if board.unable.is_empty() {
        changes_of_interest() - Changes::ACTOR_ENTERED
    } else {
        changes_of_interest()
    };
    world.set_listening::<JobBoard>(changes);
}

/// Begins a new round, in which every sleeper may look for a job once more.
pub(crate) fn call_dispatcher(world: &mut WorldState, delay: Ticks) {
    let round = &mut board_mut(world).round;
    *round = Round(round.0.wrapping_add(1));
    if world.world_alarm_due(dispatch_alarm()).is_none_or(|due| due > world.now() + delay) {
        world.set_world_alarm(dispatch_alarm(), delay);
    }
}

/// Adds a crew member to the sleepers on the board.
pub(crate) fn list_sleeper(world: &mut WorldState, id: EntityId, Sleep { at, .. }: Sleep) {
    if world.entity(id).is_some_and(can_work) {
        board_mut(world).sleepers.insert(at, id);
    } else {
        board_mut(world).unable.insert(id);
        update_listening(world);
    }
}

pub(crate) fn unlist_sleeper(world: &mut WorldState, id: EntityId, sleep: Option<Sleep>) {
    let Some(Sleep { at, .. }) = sleep else { return };
    let board = board_mut(world);
    board.sleepers.remove(at, id);
    if board.unable.remove(&id) {
        update_listening(world);
    }
}

/// Puts to sleep a crew member whose state has been taken off their entity.
pub(crate) fn fall_asleep(world: &mut WorldState, id: EntityId, crew: &mut Crew) {
    let Some(entity) = world.entity(id) else { return };
    let sleep = Sleep { at: entity.position().tile(), round: job_board(world).round };
    let is_shut_in = area_of(&world.map(), entity).is_some_and(|area| area.is_shut_off());
    if std::mem::replace(&mut crew.is_shut_in, is_shut_in) != is_shut_in {
        world.emit(Event::ShutIn { crew: id, is_shut_in });
    }
    unlist_sleeper(world, id, crew.sleep.replace(sleep));
    list_sleeper(world, id, sleep);
    world.clear_alarm(id, think_alarm());
}

/// Tells the host of the crew who have been shut in, or let out.
pub(crate) fn check_shut_in(world: &mut WorldState) {
    let (map, mut last) = (world.map(), None);
    let changed = job_board(world).roster.iter().filter_map(|&id| {
        let entity = world.entity(id)?;
        let area = area_of(&map, entity);
        let known = last.filter(|&(other, _)| other == area);
        let (_, is_shut_in) = *last
            .insert(known.unwrap_or_else(|| (area, area.is_some_and(|own| own.is_shut_off()))));
        (crew_of(entity)?.is_shut_in != is_shut_in).then_some((id, is_shut_in))
    });
    let changed: Vec<_> = changed.collect();
    drop(map);
    for (crew, is_shut_in) in changed {
        crew_mut(world, crew).into_iter().for_each(|own| own.is_shut_in = is_shut_in);
        world.emit(Event::ShutIn { crew, is_shut_in });
    }
}

/// Gives a crew member their turn in the next tick.
pub(crate) fn wake_soon(world: &mut WorldState, id: EntityId) {
    let Some(crew) = crew_mut(world, id) else { return };
    let sleep = crew.sleep.take();
    unlist_sleeper(world, id, sleep);
    let next_turn = world.entity(id).and_then(|crew| crew.alarm_due(think_alarm()));
    if next_turn.is_none_or(|due| due > world.now() + Ticks(1)) {
        world.set_alarm(id, think_alarm(), Ticks(1));
    }
}

/// Wakes an entity if it is a crew member who sleeps.
pub(crate) fn wake_if_idle(world: &mut WorldState, id: EntityId) {
    if world.entity(id).and_then(crew_of).is_some_and(|crew| crew.sleep.is_some()) {
        wake_soon(world, id);
    }
}
