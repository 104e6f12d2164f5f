//! Posting jobs, and following them as their entities change.

use std::sync::Arc;

use hullwright_core::{Direction, EntityId, Name, Position, Tick};
use serde::{Deserialize, Serialize};

use super::{Goal, JobId, Request, Stall};
use crate::mechanisms::Board;
use crate::planning::Way;
use crate::rules::ObjectType;
use crate::state::Entity;
use crate::{EntityRef, Event, Refusal, WorldState, limits};

/// A job, as its entity keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Posting {
    pub(super) id: JobId,
    pub(super) request: Request,
    /// The node at which building or taking apart ends.
    pub(super) aim: Option<Name>,
    /// The times in a row that it has been given up.
    pub(super) setbacks: u8,
    /// Why it last was, and when to try again.
    pub(super) stall: Option<(Stall, Tick)>,
}

impl Posting {
    /// The item or the structure that it names.
    pub(crate) fn subject(&self) -> Option<Name> {
        match self.request.goal {
            Goal::Have { item, .. } => Some(item),
            Goal::Build { result } => result,
            _ => None,
        }
    }
}

impl Entity {
    pub(super) fn postings(&self) -> &[Posting] {
        self.details.as_ref().map_or(&[], |details| &details.jobs)
    }
}

impl EntityRef<'_> {
    /// Checks that a goal makes sense on this entity, and gives the node at which it ends.
    fn aim_of(self, request: &Request) -> Result<Option<Name>, Refusal> {
        let rules = self.world().rules();
        let node = match request.goal {
            Goal::Follow(ref tree) if tree.is_too_deep() => {
                return Err(Refusal::over_limit("levels", hullwright_plan::tree::Tree::DEPTH));
            }
            Goal::Follow(_) | Goal::Go(_) | Goal::Have { .. }
                if self.is_actor() && !self.is_crew() =>
            {
                return Err(Refusal::NotCrew);
            }
            Goal::Follow(_) | Goal::Go(_) if !self.is_crew() => return Err(Refusal::NotCrew),
            Goal::Have { item, .. } => match rules.good(item)? {
                def if def.is_item && def.station.is_none() => None,
                def => return Err(Refusal::NotAnItem(def.id)),
            },
            Goal::Build { result } => {
                if let Some(result) = result {
                    self.check_result(rules.find_entity(result)?.id)?;
                }
                let planned = self.plan().and_then(|(recipe, _)| recipe.target);
                let as_it_is = self.node_id().filter(|_| request.is_standing);
                let named = result.and_then(|id| rules.entity(id)).and_then(|def| {
                    let built =
                        def.mechanism::<Board>().and_then(|board| rules.entity(board.prototype?));
                    let node = built.unwrap_or(def).buildable?.node;
                    rules.path(self.node_id()?, node).map(|_| node)
                });
                let node = planned.or(named).or(self.target()).or(as_it_is);
                Some(node.ok_or(result.map_or(Refusal::NothingToBuild, Refusal::CannotBecome))?)
            }
            Goal::Dismantle => Some(self.teardown_target().ok_or(Refusal::NoWayBack)?),
            Goal::Repair => {
                let remedy = self.remedy(&crate::behaviour::Requirement::Intact, false);
                remedy.ok_or_else(|| Refusal::Lacks("Repairable".into()))?;
                None
            }
            Goal::Follow(_) | Goal::Go(_) | Goal::BuildAt { .. } => None,
        };
        Ok(node.map(|node| rules[node].name))
    }

    /// A ghost must be of a recipe that can end as `result`, or take it as its board.
    fn check_result(self, result: Name) -> Result<(), Refusal> {
        let (rules, Some(ghost)) = (self.world().rules(), self.ghost()) else { return Ok(()) };
        let book = rules.recipe_book();
        let boards = book.boards_for(result).iter().copied().chain([result]).map(Some);
        let fits = boards.chain([None]).any(|board| match book.bill(ghost.recipe, board) {
            Some(Ok(bill)) => board.is_some() || bill.result == Some(result),
            _ => false,
        });
        fits.then_some(()).ok_or(Refusal::CannotBecome(result))
    }
}

/// The boards that `result` means: itself, or those that build it.
pub(super) fn boards_meant(world: &WorldState, result: Name) -> Vec<Name> {
    let rules = world.rules();
    match rules.entity(result).and_then(|def| def.mechanism::<Board>()) {
        Some(_) => vec![result],
        None => rules.recipe_book().boards_for(result).to_vec(),
    }
}

impl WorldState {
    pub(crate) fn assign(&mut self, to: EntityId, request: Request) -> Result<JobId, Refusal> {
        if let Goal::BuildAt { structure, at, facing } = request.goal {
            let (ghost, result) = self.plan_structure(to, structure, at, facing)?;
            return self.assign(ghost, Request { goal: Goal::Build { result }, ..request });
        }
        let entity = self.find(to)?;
        let aim = entity.aim_of(&request)?;
        if entity.state.postings().len() >= limits::JOBS {
            return Err(Refusal::over_limit("jobs on one entity", limits::JOBS));
        }
        Ok(self.post(to, request, aim))
    }

    pub(super) fn post(&mut self, to: EntityId, request: Request, aim: Option<Name>) -> JobId {
        let id = JobId(self.timers.next_serial());
        let kept = match request.goal {
            Goal::Have { item, count } => self.rules.good(item).ok().map(|def| (def.usual, count)),
            _ => None,
        };
        if let Some(details) = self.edit(to).map(Entity::details_mut) {
            details.jobs.push(Posting { id, request, aim, setbacks: 0, stall: None });
            details.kept.extend(kept);
            self.roster.located.insert(id, to);
            self.offer_jobs(to);
        }
        id
    }

    /// Places the ghost for an entity or a recipe, and gives what it is to become.
    fn plan_structure(
        &mut self,
        user: EntityId,
        structure: Name,
        at: Position,
        facing: Direction,
    ) -> Result<(EntityId, Option<Name>), Refusal> {
        let rules = Arc::clone(&self.rules);
        self.find(user)?.check_can_act()?;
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
        Ok((self.place_ghost(user, recipe, at, facing, false)?, result))
    }

    pub(crate) fn cancel_job(&mut self, id: JobId) -> Result<(), Refusal> {
        let job = self.job(id).ok_or(Refusal::NoJob)?;
        if let Goal::Have { item, .. } = job.request().goal
            && let Ok(good) = self.rules.good(item).map(|def| def.usual)
            && let Some(entity) = self.edit(job.entity().id())
        {
            entity.details_mut().kept.remove(&good);
        }
        self.end_job(id, false);
        Ok(())
    }

    pub(super) fn posting_mut(&mut self, id: JobId) -> Option<&mut Posting> {
        let entity = self.edit(*self.roster.located.get(&id)?)?;
        entity.details_mut().jobs.iter_mut().find(|posting| posting.id == id)
    }

    pub(super) fn end_job(&mut self, job: JobId, is_done: bool) {
        let Some(id) = self.roster.located.remove(&job) else { return };
        if let Some(entity) = self.edit(id) {
            entity.details_mut().jobs.retain(|posting| posting.id != job);
        }
        self.index_jobs(id);
        self.emit(Event::JobEnded { job, is_done });
        if let Some(&crew) = self.roster.taken.get(&job).filter(|_| !is_done) {
            self.wake_soon(crew);
        }
    }

    /// An edge to `node` has been completed, though its actions may yet delete or replace the entity.
    #[inline]
    pub(crate) fn note_arrival(&mut self, id: EntityId, node: Name) {
        let is_over = |job: &&Posting| job.aim == Some(node) && !job.request.is_standing;
        while let Some(job) = self.entities.get(id).and_then(|e| e.postings().iter().find(is_over))
        {
            self.end_job(job.id, true);
        }
    }

    pub(crate) fn pass_on_jobs(&mut self, old: EntityId, new: EntityId) -> Option<()> {
        self.entity(old)?.details().filter(|d| !(d.jobs.is_empty() && d.kept.is_empty()))?;
        self.entity(new)?;
        let details = self.edit(old)?.details_mut();
        let (jobs, kept) = (std::mem::take(&mut details.jobs), std::mem::take(&mut details.kept));
        self.roster.located.extend(jobs.iter().map(|job| (job.id, new)));
        let details = self.edit(new)?.details_mut();
        details.jobs.extend(jobs);
        details.kept.extend(kept);
        [old, new].into_iter().for_each(|id| _ = self.index_jobs(id));
        Some(())
    }

    /// Ends the jobs of an entity that is gone, and gives up what it had in hand.
    #[inline]
    pub(crate) fn strike_off(&mut self, entity: &Entity) {
        for posting in entity.postings() {
            self.end_job(posting.id, posting.request.goal == Goal::Dismantle);
        }
        if let Some(crew) = entity.actor.as_ref().and_then(|actor| actor.crew.as_deref()) {
            self.roster.forget(entity);
            crew.duty.iter().for_each(|duty| self.give_up(entity.id, duty));
        }
    }
}
