//! Posting jobs, and following them as their entities change.

use std::sync::Arc;

use hullwright_construction::prelude::*;
use hullwright_construction::recipe::ObjectType;
use hullwright_core::view::Place;
use hullwright_core::{Direction, EntityId, Name, Position};
use hullwright_kernel::behaviour::Requirement;
use hullwright_kernel::system::Removal;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_mechanisms::Board;
use hullwright_plan::tree::Tree;
use hullwright_protocol::{Event, Goal, JobId, Limit, Loss, Refusal, Request};
use hullwright_stations::prelude::*;

use crate::board::{find_job, job_board};
use crate::limits::JOBS;
use crate::planning::{CrewRules, Way};
use crate::state::{ActiveJob, Posting, Postings, Reservation, crew_of, postings_on};
use crate::wake::{
    board_mut, catch_up, index_jobs, notice_entity, offer_jobs, update_listening, wake_soon,
};

/// Checks that a goal makes sense on this entity, and gives the node at which it ends.
fn aim_of(entity: EntityRef<'_>, request: &Request) -> Result<Option<Name>, Refusal> {
    let rules = entity.world().rules();
    let node = match request.goal {
        Goal::Follow(ref tree) if tree.is_too_deep() => {
            return Err(Refusal::over_limit(Limit::TreeLevels, Tree::DEPTH));
        }
        Goal::Follow(_) | Goal::Go(_) | Goal::Have { .. }
            if entity.is_actor() && crew_of(entity).is_none() =>
        {
            return Err(Refusal::NotCrew);
        }
        Goal::Follow(_) | Goal::Go(_) if crew_of(entity).is_none() => return Err(Refusal::NotCrew),
        Goal::Have { item, .. } => match rules.good(item)? {
            def if def.is_item && def.station().is_none() => None,
            def => return Err(Refusal::NotAnItem(def.id)),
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
            let node = planned.or(named).or(entity.target()).or(as_it_is);
            Some(node.ok_or(result.map_or(Refusal::NothingToBuild, Refusal::CannotBecome))?)
        }
        Goal::Dismantle => Some(entity.teardown_target().ok_or(Refusal::NoWayBack)?),
        Goal::Repair => {
            let remedy = entity.remedy(&Requirement::Intact, false);
            remedy.ok_or_else(|| Refusal::Lacks("Repairable".into()))?;
            None
        }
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

/// The boards that `result` means: itself, or those that build it.
pub(crate) fn boards_meant(world: &WorldState, result: Name) -> Vec<Name> {
    let rules = world.rules();
    match rules.entity(result).and_then(|def| def.mechanism::<Board>()) {
        Some(_) => vec![result],
        None => rules.recipe_book().boards_for(result).to_vec(),
    }
}

pub(crate) fn assign(
    world: &mut WorldState,
    to: EntityId,
    request: Request,
) -> Result<JobId, Refusal> {
    if let Goal::BuildAt { structure, at, facing } = request.goal {
        let (ghost, result) = plan_structure(world, to, structure, at, facing)?;
        return assign(world, ghost, Request { goal: Goal::Build { result }, ..request });
    }
    let entity = world.find(to)?;
    let aim = aim_of(entity, &request)?;
    if postings_on(entity).len() >= JOBS {
        return Err(Refusal::over_limit(Limit::Jobs, JOBS));
    }
    Ok(post(world, to, request, aim))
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
        (Err(_), Some(def)) => {
            let book = rules.recipe_book();
            let is_structure =
                |id| rules.recipe(id).is_ok_and(|r| r.object_type == ObjectType::Structure);
            let mut ways =
                book.book().makers(book.item_of(def)).iter().map(|&id| &book.entry(id).way);
            let recipe = ways.find_map(|way| match *way {
                Way::Build { recipe, .. } if is_structure(recipe) => Some(recipe),
                _ => None,
            });
            (recipe.ok_or(Refusal::NoRecipeFor(structure))?, Some(structure))
        }
    };
    Ok((world.place_ghost(user, recipe, at, facing, false)?, result))
}

/// Changes the jobs of an entity, which keeps the state only while there is something in it.
fn edit_postings(world: &mut WorldState, id: EntityId, edit: impl FnOnce(&mut Postings)) {
    catch_up(world);
    if world.entity(id).is_some() {
        let mut postings = world.take_state::<Postings>(id).unwrap_or_default();
        edit(&mut postings);
        if !(postings.jobs.is_empty() && postings.kept.is_empty()) {
            world.set_state(id, postings);
        }
    }
}

pub(crate) fn post(
    world: &mut WorldState,
    to: EntityId,
    request: Request,
    aim: Option<Name>,
) -> JobId {
    let id = JobId(world.next_serial());
    let kept = match request.goal {
        Goal::Have { item, count } => world.rules().good(item).ok().map(|def| (def.usual, count)),
        _ => None,
    };
    if world.entity(to).is_some() {
        edit_postings(world, to, |postings| {
            postings.jobs.push(Posting { id, request, aim, failures: 0, stall: None });
            postings.kept.extend(kept);
        });
        board_mut(world).located.insert(id, to);
        update_listening(world);
        offer_jobs(world, to);
    }
    id
}

pub(crate) fn cancel_job(world: &mut WorldState, id: JobId) -> Result<(), Refusal> {
    let job = find_job(world, id).ok_or(Refusal::NoJob)?;
    if let Goal::Have { item, .. } = job.request().goal
        && let Ok(good) = world.rules().good(item).map(|def| def.usual)
    {
        let entity = job.entity().id();
        edit_postings(world, entity, |postings| _ = postings.kept.remove(&good));
    }
    end_job(world, id, false);
    Ok(())
}

pub(crate) fn posting_mut(world: &mut WorldState, id: JobId) -> Option<&mut Posting> {
    let entity = *job_board(world).located.get(&id)?;
    world.state_mut::<Postings>(entity)?.jobs.iter_mut().find(|posting| posting.id == id)
}

pub(crate) fn end_job(world: &mut WorldState, job: JobId, is_done: bool) {
    let Some(id) = board_mut(world).located.remove(&job) else { return };
    update_listening(world);
    edit_postings(world, id, |postings| postings.jobs.retain(|posting| posting.id != job));
    index_jobs(world, id);
    world.emit(Event::JobEnded { job, is_done });
    if let Some(&crew) = job_board(world).taken.get(&job).filter(|_| !is_done) {
        wake_soon(world, crew);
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
    catch_up(world);
    let Postings { jobs, kept } = world.take_state(old).unwrap_or_default();
    board_mut(world).located.extend(jobs.iter().map(|job| (job.id, new)));
    edit_postings(world, new, |postings| {
        postings.jobs.extend(jobs);
        postings.kept.extend(kept);
    });
    index_jobs(world, old);
    index_jobs(world, new);
}

/// Ends the jobs of an entity that is deleted. Those of one that is unloaded only leave the board.
pub(crate) fn remove_jobs(world: &mut WorldState, removal: Removal, postings: Postings) {
    for posting in postings.jobs {
        if removal.is_unloaded {
            board_mut(world).located.remove(&posting.id);
        } else {
            end_job(world, posting.id, posting.request.goal == Goal::Dismantle);
        }
    }
    if let Place::Floor(at) = removal.place {
        board_mut(world).open.set(at.tile(), removal.entity, false);
    }
    update_listening(world);
}

/// Frees reservations, and lets sleepers near them know.
pub(crate) fn release(world: &mut WorldState, reservations: &[Reservation]) {
    for &reservation in reservations {
        board_mut(world).unreserve(reservation);
        notice_entity(world, reservation.pile.entity);
    }
}

/// Frees the reservations and jobs that a crew member held.
pub(crate) fn give_up(world: &mut WorldState, crew: EntityId, active_job: &ActiveJob) {
    release(world, &active_job.reservations);
    active_job.leaf.piece.into_iter().for_each(|piece| give_up_piece(world, crew, piece));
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
        if let Some(&id) = job_board(world).located.get(&job) {
            offer_jobs(world, id);
        }
    }
}
