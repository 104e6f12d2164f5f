//! Posting jobs, and following them as their entities change.

use std::sync::Arc;

use hullwright_construction::prelude::*;
use hullwright_core::{Count, Decimal, Direction, EntityId, Name, Position, Ticks};
use hullwright_kernel::behaviour::Requirement;
use hullwright_kernel::system::Removal;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_mechanisms::prelude::*;
use hullwright_mechanisms::{Board, Refillable};
use hullwright_plan::tree::Tree;
use hullwright_protocol::{
    Command, Event, Goal, JobId, Limit, Loss, Refusal, Repeat, Request, Stall,
};
use hullwright_stations::Harvestable;
use hullwright_stations::prelude::*;

use crate::board::{
    JobBoard, board_mut, find_job, job_board, jobs_on, settle_if_stale, start_counting,
};
use crate::capacity::could_hold;
use crate::filing::{end_rests, list, notice_item, offer, rouse_groups, wake_behind};
use crate::floors::{check_take_up, floor_entity};
use crate::goals::kind_of;
use crate::items::{carried_by, reagent_named};
use crate::limits::JOBS;
use crate::planning::CrewRules;
use crate::sleep::{update_listening, wake_soon};
use crate::state::{ActiveJob, Delivery, Posting, Postings, Reservation, crew_of, postings_on};
use crate::supply::items_with;

/// Checks that a goal makes sense on this entity, and gives the node at which it ends.
fn aim_of(entity: EntityRef<'_>, request: &Request) -> Result<Option<Name>, Refusal> {
    let rules = entity.world().rules();
    let node = match request.goal {
        Goal::Follow(ref tree) if tree.is_too_deep() => {
            return Err(Refusal::over_limit(Limit::TreeLevels, Tree::DEPTH));
        }
        Goal::Go(_) if entity.is_actor() => None,
        Goal::Follow(_) | Goal::Have { .. } if entity.is_actor() && crew_of(entity).is_none() => {
            return Err(Refusal::NotCrew);
        }
        Goal::Follow(_) | Goal::Go(_) if crew_of(entity).is_none() => return Err(Refusal::NotCrew),
        Goal::Have { item, .. } if reagent_named(rules, item).is_some() => {
            let can_hold = entity.is_actor() || entity.def().mechanism::<Refillable>().is_some();
            can_hold.then_some(None).ok_or_else(|| Refusal::Lacks("RefillableSolution".into()))?
        }
        Goal::Have { item, .. } => match rules.good(item)? {
            def if !def.is_item || def.station().is_some() => {
                return Err(Refusal::NotAnItem(def.id));
            }
            def if entity.is_actor() || could_hold(entity, def) => None,
            def => return Err(Refusal::NoRoomFor(def.usual)),
        },
        Goal::Build { result } => {
            if let Some(result) = result {
                check_result(entity, rules.find_entity(result)?.id)?;
            }
            let planned = entity.plan().and_then(|(recipe, _)| recipe.target);
            let as_it_is = entity.node_id().filter(|_| request.is_standing);
            let named = result.and_then(|id| rules.entity(id)).and_then(|def| {
                let built =
                    def.mechanism::<Board>().and_then(|board| rules.entity(board.prototype?));
                let node = built.unwrap_or(def).buildable()?.node;
                rules.path(entity.node_id()?, node).map(|_| node)
            });
            let finished = || {
                rules
                    .recipe_book()
                    .finishing_node(entity.def(), result.and_then(|id| rules.entity(id)))
            };
            let node = planned.or(named).or(entity.target()).or(as_it_is).or_else(finished);
            Some(node.ok_or(result.map_or(Refusal::NothingToBuild, Refusal::CannotBecome))?)
        }
        Goal::Dismantle => {
            check_take_up(entity)?;
            Some(entity.teardown_target().ok_or(Refusal::NoWayBack)?)
        }
        Goal::Repair => {
            let remedy = entity.remedy(&Requirement::Intact, false);
            remedy.ok_or_else(|| Refusal::Lacks("Repairable".into()))?;
            None
        }
        Goal::Bill { item, .. } => match rules.good(item)? {
            def if !def.is_item || def.station().is_some() => {
                return Err(Refusal::NotAnItem(def.id));
            }
            def if rules
                .recipe_book()
                .book()
                .makers(rules.recipe_book().item_of(def))
                .is_empty() =>
            {
                return Err(Refusal::NoRecipeFor(def.id));
            }
            _ => None,
        },
        Goal::Harvest if entity.def().mechanism::<Harvestable>().is_none() => {
            return Err(Refusal::Lacks("Harvestable".into()));
        }
        Goal::Move { to, .. } => {
            entity.world().check_tile(to)?;
            entity.check_liftable().map(|()| None)?
        }
        Goal::Haul => return Err(Refusal::NothingHappens),
        Goal::Custom(ref goal) => (kind_of(rules, goal)?.check)(goal, entity).map(|()| None)?,
        _ => None,
    };
    Ok(node.map(|node| rules[node].name))
}

/// A ghost must be of a recipe that can end as `result`, or take it as its board.
fn check_result(entity: EntityRef<'_>, result: Name) -> Result<(), Refusal> {
    let (rules, Some(ghost)) = (entity.world().rules(), entity.ghost()) else { return Ok(()) };
    let book = rules.recipe_book();
    let boards = book.boards_for(result).iter().copied().chain([result]).map(Some);
    let fits = boards.chain([None]).any(|board| match book.bill(ghost.recipe, board) {
        Some(Ok(bill)) => board.is_some() || bill.result == Some(result),
        _ => false,
    });
    fits.then_some(()).ok_or(Refusal::CannotBecome(result))
}

pub(crate) fn assign(
    world: &mut WorldState,
    to: EntityId,
    mut request: Request,
) -> Result<JobId, Refusal> {
    if let Goal::Bill { repeat, .. } = request.goal {
        request.is_standing = !matches!(repeat, Repeat::Times(_));
    }
    if let Goal::BuildAt { structure, at, facing } = request.goal {
        let (ghost, result) = plan_structure(world, to, structure, at, facing)?;
        return assign(world, ghost, Request { goal: Goal::Build { result }, ..request });
    } else if let Goal::TakeUpFloor(tile) = request.goal {
        world.find(to)?.check_can_act()?;
        let floor = floor_entity(world, tile)?;
        return assign(world, floor, Request { goal: Goal::Dismantle, ..request });
    }
    let entity = world.find(to)?;
    let aim = aim_of(entity, &request)?;
    if postings_on(entity).len() >= JOBS {
        return Err(Refusal::over_limit(Limit::Jobs, JOBS));
    }
    // An actor who is no crew member does not think, and is simply sent there.
    if let (&Goal::Go(tile), None) = (&request.goal, crew_of(entity)) {
        world.run_command(Command::walk(to, tile))?;
    }
    let job = post(world, to, request, aim);
    offer(world, job, Ticks(1));
    Ok(job)
}

/// Places the ghost for an entity or a recipe, and gives what it is to become.
fn plan_structure(
    world: &mut WorldState,
    user: EntityId,
    structure: Name,
    at: Position,
    facing: Direction,
) -> Result<(EntityId, Option<Name>), Refusal> {
    let rules = Arc::clone(world.rules());
    world.find(user)?.check_can_act()?;
    let (recipe, result) = match (rules.recipe(structure), rules.entity(structure)) {
        (Ok(recipe), _) => (recipe.id, None),
        (Err(refusal), None) => return Err(refusal),
        (Err(_), Some(_)) => {
            rules.structure_recipe(structure).map(|(recipe, result)| (recipe.id, result))?
        }
    };
    Ok((world.place_ghost(user, recipe, at, facing, false)?, result))
}

/// Changes the jobs of an entity, which keeps the state only while there is something in it.
fn edit_postings(world: &mut WorldState, id: EntityId, edit: impl FnOnce(&mut Postings)) {
    if world.entity(id).is_some() {
        let mut postings = world.take_state::<Postings>(id).unwrap_or_default();
        edit(&mut postings);
        // An item with a job is not hauled, and neither is what is kept.
        board_mut(world).mark_stale(id);
        settle_if_stale(world);
        if !(postings.jobs.is_empty() && postings.kept.is_empty()) {
            world.set_state(id, postings);
        }
    }
}

/// Adds a job to an entity and to the board, and tells nobody.
pub(crate) fn post(
    world: &mut WorldState,
    to: EntityId,
    request: Request,
    aim: Option<Name>,
) -> JobId {
    let id = JobId(world.next_serial());
    let kept = match request.goal {
        Goal::Have { item, count } => world.rules().good(item).ok().map(|def| {
            // A smaller job must not release what a standing one keeps.
            let standing = world
                .entity(to)
                .into_iter()
                .flat_map(postings_on)
                .filter(|own| own.request.is_standing);
            let others = standing.filter_map(|own| match own.request.goal {
                Goal::Have { item, count } if world.rules().good(item).ok()?.usual == def.usual => {
                    Some(count)
                }
                _ => None,
            });
            (def.usual, others.fold(count, Count::max))
        }),
        _ => None,
    };
    edit_postings(world, to, |postings| {
        let (failures, stall, likeness, wait, told, made) = Default::default();
        postings.jobs.push(Posting {
            id,
            request,
            aim,
            failures,
            stall,
            likeness,
            wait,
            told,
            made,
        });
        postings.kept.extend(kept);
    });
    list(world, to, id);
    start_counting(world);
    update_listening(world);
    id
}

pub(crate) fn cancel_job(world: &mut WorldState, id: JobId) -> Result<(), Refusal> {
    let job = find_job(world, id).ok_or(Refusal::NoJob)?;
    let (entity, goal) = (job.entity().id(), job.request().goal.clone());
    let is_walking = job.taken_by() == Some(entity) && crew_of(job.entity()).is_none();
    end_job(world, id, false);
    match goal {
        Goal::Have { item, .. } if let Ok(good) = world.rules().good(item).map(|def| def.usual) => {
            edit_postings(world, entity, |postings| _ = postings.kept.remove(&good));
        }
        Goal::Go(_) if is_walking => {
            world.run_command(Command::Walk { entity, to: None, speed: Default::default() })?;
        }
        _ => {}
    }
    // What was kept or set aside for it is free now.
    rouse_groups(world, |_| true);
    Ok(())
}

pub(crate) fn end_job(world: &mut WorldState, job: JobId, is_done: bool) {
    let Some(filed) = board_mut(world).unfile(job) else { return };
    update_listening(world);
    edit_postings(world, filed.entity, |postings| {
        postings.jobs.retain(|posting| posting.id != job)
    });
    world.emit(Event::JobEnded { job, is_done });
    if filed.billed.is_some() {
        // An automatic station may have been held back by it.
        board_mut(world).bills.freed.push(filed.entity);
        world.request_settle::<JobBoard>();
        rouse_groups(world, |stall| matches!(stall, Stall::InUse(_)));
    }
    wake_behind(world, job);
    if let Some(&crew) = job_board(world).taken.get(&job).filter(|_| !is_done) {
        wake_soon(world, crew);
    }
}

/// Ends the jobs for which an actor who is no crew member was walking.
pub(crate) fn end_walks(world: &mut WorldState, actor: EntityId) {
    let jobs = world.entity(actor).into_iter().flat_map(jobs_on);
    let walks = jobs.filter(|job| matches!(job.request().goal, Goal::Go(_)));
    for (job, is_done) in Vec::from_iter(walks.map(|job| (job.id(), job.is_met()))) {
        end_job(world, job, is_done);
    }
}

/// Ends the jobs that were to bring an entity to `node`. The edge's actions may yet replace it.
pub(crate) fn end_jobs_aimed_at(world: &mut WorldState, id: EntityId, node: Name) {
    let is_over = |job: &&Posting| job.aim == Some(node) && !job.request.is_standing;
    while let Some(job) =
        world.state::<Postings>(id).and_then(|own| Some(own.jobs.iter().find(is_over)?.id))
    {
        end_job(world, job, true);
    }
}

/// Has jobs follow an entity or a ghost that turns into another.
pub(crate) fn pass_on_jobs(world: &mut WorldState, old: EntityId, new: EntityId) {
    if world.state::<Postings>(old).is_none() || world.entity(new).is_none() {
        return;
    }
    let Postings { jobs, kept } = world.take_state(old).unwrap_or_default();
    let ids: Vec<_> = jobs.iter().map(|job| job.id).collect();
    edit_postings(world, new, |postings| {
        postings.jobs.extend(jobs);
        postings.kept.extend(kept);
    });
    ids.into_iter().for_each(|job| _ = list(world, new, job));
    end_rests(world, new);
}

/// Ends the jobs of an entity that is deleted. Those of one that is unloaded only leave the board.
pub(crate) fn remove_jobs(world: &mut WorldState, removal: Removal, postings: Postings) {
    for posting in postings.jobs {
        if removal.is_unloaded {
            board_mut(world).unfile(posting.id);
            wake_behind(world, posting.id);
        } else {
            end_job(
                world,
                posting.id,
                matches!(posting.request.goal, Goal::Dismantle | Goal::Harvest),
            );
        }
    }
    update_listening(world);
}

/// Tells the jobs that watch for what an entity is or holds.
pub(crate) fn notice_items(world: &mut WorldState, id: EntityId) {
    let Some(entity) = world.entity(id).filter(|_| !job_board(world).groups.shortages.is_empty())
    else {
        return;
    };
    let book = world.rules().recipe_book();
    let items = match entity.is_actor() {
        true => {
            carried_by(entity).flat_map(|item| book.aspects(item)).map(|(item, _)| item).collect()
        }
        false => items_with(entity),
    };
    for name in Vec::from_iter(items.into_iter().map(|item| book.book().name(item))) {
        notice_item(world, name);
    }
}

/// Frees reservations, and tells the jobs that wait for them.
pub(crate) fn release(world: &mut WorldState, reservations: &[Reservation]) {
    for &reservation in reservations {
        board_mut(world).unreserve(reservation);
        notice_items(world, reservation.pile.entity);
    }
    settle_if_stale(world);
}

/// Frees the room that was kept for some deliveries.
pub(crate) fn release_room(world: &mut WorldState, deliveries: &[Delivery]) {
    deliveries.iter().for_each(|&own| board_mut(world).stockpiles.set_expected(own, false));
    settle_if_stale(world);
}

/// Frees the reservations and the job that a crew member had in hand.
pub(crate) fn give_up(world: &mut WorldState, crew: EntityId, active_job: &ActiveJob) {
    release(world, &active_job.reservations);
    release_room(world, &active_job.deliveries);
    world.set_work_speed(crew, Decimal::ONE);
    if find_job(world, active_job.job)
        .is_none_or(|job| matches!(job.request().goal, Goal::Move { .. }))
    {
        world.drop_lifted(crew);
    }
    active_job.leaf.piece.into_iter().for_each(|piece| give_up_piece(world, crew, piece));
    // Others may have been waiting for what they were to make.
    if board_mut(world).toolmakers.remove(&crew) {
        rouse_groups(world, |_| true);
    }
    reopen(world, crew, active_job.job);
}

/// A structure that has been begun for a plan is left for anybody to finish.
pub(crate) fn give_up_piece(world: &mut WorldState, crew: EntityId, piece: JobId) {
    match find_job(world, piece).map(|job| job.entity()) {
        Some(ghost) if ghost.ghost().is_some() => world.delete(ghost.id(), Loss::Deleted),
        Some(item) if item.def().is_item => end_job(world, piece, false),
        _ => {}
    }
    reopen(world, crew, piece);
}

pub(crate) fn reopen(world: &mut WorldState, crew: EntityId, job: JobId) {
    if job_board(world).taken.get(&job) == Some(&crew) {
        board_mut(world).taken.remove(&job);
        if find_job(world, job).is_some_and(|own| own.request().goal == Goal::Haul) {
            // Such a job is only one crew member's trip.
            return end_job(world, job, false);
        }
        offer(world, job, Ticks(2));
        wake_behind(world, job);
    }
}

/// Lists a job afresh, after it has been taken or claimed.
pub(crate) fn relist(world: &mut WorldState, job: JobId) {
    if let Some(entity) = job_board(world).filed.get(&job).map(|filed| filed.entity) {
        list(world, entity, job);
    }
}

/// Changes the jobs that a crew member has claimed. Those that they no longer have are open again.
pub(crate) fn set_claims(
    world: &mut WorldState,
    crew: EntityId,
    claims: &mut Vec<JobId>,
    new: Vec<JobId>,
) {
    let old = std::mem::replace(claims, new);
    let board = board_mut(world);
    board.trips.remove(&(old.len(), crew));
    board.trips.extend((!claims.is_empty()).then_some((claims.len(), crew)));
    for &job in claims.iter() {
        if board_mut(world).claimed.insert(job, crew).is_none() {
            relist(world, job);
        }
    }
    for job in old.into_iter().filter(|job| !claims.contains(job)) {
        let board = board_mut(world);
        board.claimed.remove(&job);
        if !board.taken.contains_key(&job) {
            offer(world, job, Ticks(1));
        }
    }
}
