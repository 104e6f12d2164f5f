//! Crew joining and leaving a world: enlisted, struck down, loaded, unloaded or deleted.

use hullwright_core::{Count, EntityId, Ticks, name};
use hullwright_kernel::system::hooks::Loaded;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_navigation::prelude::*;
use hullwright_protocol::{
    Command, Duties, Goal, Interruption, JobId, Refusal, StockLimits, Switch, Traits,
};

use crate::board::{
    Depot, StockIndex, board_mut, find_job, job_board, settle_if_stale, start_counting,
};
use crate::duties::{check_duties, speed_of};
use crate::filing::{end_rests, list, offer, wake_all_jobs, wake_behind_actor};
use crate::items::{carried_by, count_at, kept_by};
use crate::jobs::{give_up, set_claims};
use crate::limiter::list_limited;
use crate::planning::CrewRules;
use crate::sleep::{list_sleeper, think_alarm, unlist_sleeper, update_listening, wake_soon};
use crate::state::{
    ActiveJob, CraftCount, Crew, Postings, Wait, can_work, crew_mut, crew_of, postings_on,
    within_limits,
};
use crate::stockpile::{list_shelf, refresh, switch_index};
use crate::supply::{items_with, station_planned};

/// Lists all that some entities on the floor are or hold.
fn list_stock(world: &mut WorldState, entities: &[EntityId]) {
    for &id in entities {
        let Some(entity) = world.entity(id).filter(|it| it.holder().is_none() && !it.is_actor())
        else {
            continue;
        };
        let (tile, items) = (entity.position().tile(), items_with(entity));
        items.into_iter().for_each(|item| board_mut(world).stock.add(tile, item));
        list_shelf(world, id);
    }
}

/// Lists what a crew member carries, and nothing else of theirs.
pub(crate) fn list_load(world: &mut WorldState, id: EntityId) {
    let book = world.rules().recipe_book();
    let carried =
        world.entity(id).into_iter().flat_map(carried_by).flat_map(|item| book.aspects(item));
    let items: Vec<_> = carried.map(|(item, _)| item).collect();
    let stock = &mut board_mut(world).stock;
    stock.forget_carrier(id);
    items.into_iter().for_each(|item| stock.add_carried(id, item));
}

fn join_roster(world: &mut WorldState, id: EntityId) {
    let roster = &mut board_mut(world).roster;
    let Err(place) = roster.binary_search(&id) else { return };
    roster.insert(place, id);
    if roster.len() == 1 {
        list_stock(world, &Vec::from_iter(world.entities().map(EntityRef::id)));
        update_listening(world);
        // Made now, it holds up no tick.
        world.map();
    }
    list_load(world, id);
    list_duties(world, id);
}

/// Notes what work a crew member takes, and has the tally count what they carry or no longer.
fn list_duties(world: &mut WorldState, id: EntityId) {
    let work = world.state::<Duties>(id).and_then(|own| own.work.clone());
    let board = board_mut(world);
    let work = work.filter(|_| board.is_crew(id));
    board.takers.set(id, work);
    board.bills.stale.extend(board.bills.tally.is_some().then_some(Depot::Crew(id)));
    settle_if_stale(world);
}

pub(crate) fn set_duties(
    world: &mut WorldState,
    id: EntityId,
    duties: Duties,
) -> Result<(), Refusal> {
    let crew = world.find(id)?;
    job_board(world).is_crew(id).then_some(()).ok_or(Refusal::NotCrew)?;
    check_duties(world.rules(), &duties)?;
    let active = crew_of(crew).and_then(|own| own.active_job.as_ref());
    let (work, job) =
        (active.and_then(|own| own.work), active.and_then(|own| find_job(world, own.job)));
    let is_order = job.is_some_and(|job| job.is_own() && job.request().goal != Goal::Haul);
    let goes_on = is_order || work.is_some_and(|work| duties.rank(work).is_some());
    let speed = work.map(|work| duties.speed(work));
    if duties == Duties::default() {
        world.take_state::<Duties>(id);
    } else {
        world.set_state(id, duties);
    }
    list_duties(world, id);
    match speed {
        Some(speed) if goes_on => world.set_work_speed(id, speed),
        _ if goes_on => {}
        _ => abandon_job(world, id),
    }
    wake_all_jobs(world);
    Ok(())
}

fn leave_roster(world: &mut WorldState, id: EntityId) {
    let board = board_mut(world);
    board.roster.retain(|&other| other != id);
    board.stock.forget_carrier(id);
    if board.roster.is_empty() {
        board.stock = StockIndex::default();
        board.stockpiles.shelves.clear();
    }
    list_duties(world, id);
    switch_index(world);
    update_listening(world);
    wake_all_jobs(world);
}

/// Makes an actor a crew member, or with no traits a plain actor again.
pub(crate) fn enlist(
    world: &mut WorldState,
    id: EntityId,
    traits: Option<Traits>,
) -> Result<(), Refusal> {
    world.find(id)?.is_actor().then_some(()).ok_or(Refusal::NoHands(id))?;
    abandon_job(world, id);
    world.clear_alarm(id, think_alarm());
    let Some(traits) = traits.map(within_limits) else {
        if world.take_state::<Box<Crew>>(id).is_some() {
            leave_roster(world, id);
        }
        world.take_state::<CraftCount>(id);
        reoffer_jobs_on(world, id);
        return Ok(());
    };
    if world.find(id)?.destination().is_some() {
        world.run_command(Command::Walk { entity: id, to: None, speed: traits.speed })?;
    }
    let is_shut_in = crew_of(world.find(id)?).is_some_and(|crew| crew.is_shut_in);
    world.set_state(id, Box::new(Crew { traits, is_shut_in, ..Crew::default() }));
    join_roster(world, id);
    switch_index(world);
    refresh(world, false);
    reoffer_jobs_on(world, id);
    wake_soon(world, id);
    wake_all_jobs(world);
    Ok(())
}

/// Some jobs on an actor are anybody's unless the actor is crew.
fn reoffer_jobs_on(world: &mut WorldState, id: EntityId) {
    let jobs = world.entity(id).map_or(&[][..], postings_on).iter();
    let shared = jobs.filter(|job| matches!(job.request.goal, Goal::Bill { .. } | Goal::Custom(_)));
    Vec::from_iter(shared.map(|job| job.id))
        .into_iter()
        .for_each(|job| _ = offer(world, job, Ticks(1)));
}

/// Has a crew member let go of the jobs that they have, and think afresh.
pub(crate) fn abandon_job(world: &mut WorldState, id: EntityId) {
    wake_soon(world, id);
    let Some(at) = world.entity(id).filter(|&it| crew_of(it).is_some()).map(EntityRef::position)
    else {
        return;
    };
    let Some(crew) = crew_mut(world, id) else { return };
    crew.walker.halt(at);
    let (active, mut claims) = (crew.active_job.take(), std::mem::take(&mut crew.claims));
    if let Some(active) = active {
        world.cancel_work(id, Interruption::Requested);
        give_up(world, id, &active);
    }
    set_claims(world, id, &mut claims, Vec::new());
    if !world.lift_cordon(id).is_empty() {
        wake_all_jobs(world);
    }
}

/// Drops what a crew member carries where they are, but for what they were told to have if they `keep` that.
fn drop_load(world: &mut WorldState, id: EntityId, keep: bool) {
    for container in [name!("hands"), name!("inventory")] {
        for slot in world.filled_slots(id, container) {
            let Some((crew, item)) = world.entity(id).zip(world.item_in(slot)) else { continue };
            let good = item.def().usual;
            let spare = count_at(crew, good) - kept_by(crew, good);
            let count = if keep && !item.is_shunned() { spare } else { Count::MAX };
            if count > Count::ZERO && !item.def().is_unremovable {
                world.move_items(slot, count, crew.position().into());
            }
        }
    }
}

/// A crew member has been struck down or has come round, or been let out of something.
pub(crate) fn on_able_changed(world: &mut WorldState, id: EntityId) {
    wake_behind_actor(world, id);
    let Some(crew) = world.entity(id).filter(|&entity| crew_of(entity).is_some()) else { return };
    let (is_down, is_able) = (crew.is(Switch::Incapacitated), can_work(crew));
    if is_able {
        wake_soon(world, id);
    } else {
        abandon_job(world, id);
    }
    if is_down {
        drop_load(world, id, true);
    }
    wake_all_jobs(world);
}

/// An actor is about to be deleted. A crew member leaves their job and their load to the others.
pub(crate) fn on_deleting(world: &mut WorldState, id: EntityId) {
    wake_behind_actor(world, id);
    if job_board(world).is_crew(id) {
        abandon_job(world, id);
        drop_load(world, id, false);
    }
}

/// Takes a crew member who is gone off the board.
pub(crate) fn remove_member(world: &mut WorldState, id: EntityId, mut crew: Crew) {
    unlist_sleeper(world, id, crew.sleep);
    crew.active_job.iter().for_each(|active| give_up(world, id, active));
    set_claims(world, id, &mut crew.claims, Vec::new());
    leave_roster(world, id);
}

/// Adds to the [`CraftCount`] of an actor, if they are crew.
pub(crate) fn record_craft(world: &mut WorldState, user: EntityId) {
    if job_board(world).is_crew(user) {
        let before = world.take_state::<CraftCount>(user).map_or(0, |count| count.0);
        world.set_state(user, CraftCount(before.checked_add(1).unwrap_or(1)));
    }
}

/// Whether a job in hand is for a station, or its tree makes a tool or a station at some point.
pub(crate) fn makes_equipment(world: &WorldState, active: &ActiveJob) -> bool {
    let book = world.rules().recipe_book();
    let mut recipes = active.run.tree().leaves().filter_map(|leaf| book.book().recipe_of(leaf));
    recipes.any(|recipe| book.equipment_from(recipe).is_some())
        || find_job(world, active.job).and_then(station_planned).is_some()
}

fn list_member(world: &mut WorldState, id: EntityId) -> Option<()> {
    let crew = crew_of(world.entity(id)?)?.clone();
    join_roster(world, id);
    let speed = speed_of(world.entity(id)?, crew.active_job.as_ref().and_then(|own| own.work));
    world.set_work_speed(id, speed);
    let board = board_mut(world);
    if let Some(active) = &crew.active_job {
        board.taken.extend([active.job].into_iter().chain(active.leaf.piece).map(|job| (job, id)));
        active.reservations.iter().for_each(|&reservation| board.reserve(reservation));
        active.deliveries.iter().for_each(|&own| board.stockpiles.set_expected(own, true));
        board.toolmakers.extend(active.makes_equipment.then_some(id));
    }
    board.claimed.extend(crew.claims.iter().map(|&job| (job, id)));
    board.trips.extend((!crew.claims.is_empty()).then_some((crew.claims.len(), id)));
    list_sleeper(world, id, crew.sleep?);
    Some(())
}

/// Puts the crew, the jobs and the stock among some loaded entities on the board.
pub(crate) fn on_loaded(world: &mut WorldState, Loaded { entities, is_restore, .. }: &mut Loaded) {
    if !job_board(world).roster.is_empty() {
        list_stock(world, entities);
    }
    entities.iter().for_each(|&id| _ = list_member(world, id));
    // Which jobs are open is known only once all crew are in.
    for &id in entities.iter() {
        let jobs = world.entity(id).map_or(&[][..], postings_on).iter();
        for (job, is_of_format_1) in
            Vec::from_iter(jobs.map(|job| (job.id, job.likeness.is_none())))
        {
            list(world, id, job);
            start_counting(world);
            if is_of_format_1 {
                upgrade_rest(world, id, job);
            }
            if is_of_format_1 || !*is_restore {
                offer(world, job, Ticks(1));
            }
        }
        if world.state::<StockLimits>(id).is_some() {
            list_limited(world, id);
        }
    }
    switch_index(world);
    refresh(world, !*is_restore);
    update_listening(world);
}

/// In format 1, it was a crew member's alarm that ended the rest of a job.
fn upgrade_rest(world: &mut WorldState, entity: EntityId, job: JobId) {
    let now = world.now();
    let mut jobs = world.state_mut::<Postings>(entity).into_iter().flat_map(|own| &mut own.jobs);
    if let Some(posting) =
        jobs.find(|own| own.id == job && own.stall.as_ref().is_some_and(|s| s.1 > now))
    {
        posting.wait = Some(Wait::Rest);
        end_rests(world, entity);
    }
}
