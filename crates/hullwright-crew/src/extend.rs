//! How a game adds goals, leaves and kinds of work.

use std::fmt::Display;

use hullwright_core::{Count, Name};
use hullwright_kernel::{EntityRef, Registry};
use hullwright_plan::tree::{Leaf, Tree};
use hullwright_protocol::{Custom, Goal, Payload, Refusal, Stall, WorkType};

use crate::agent::{Leaves, Step, Worker};
use crate::duties::{WorkPermit, WorkRules};
use crate::goals::{GoalKind, GoalKinds};

/// A goal of a game's own. [Register](CrewRegistry::goal) its type, and post one with [`Goal::custom`].
///
/// It prints as what is to be done, such as `eat a meal`. One that is posted on a crew member is theirs alone.
#[doc(alias = "JobDriver", alias = "Task")]
pub trait CustomGoal: Custom + Display + 'static {
    /// The name of its kind of work: a standard one, or a new one.
    const WORK: &'static str;

    /// Whether it may be posted on an entity.
    ///
    /// # Errors
    /// Why not.
    fn check(&self, _entity: EntityRef<'_>) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether there is nothing to do. A standing job needs this, and is asked again when its entity changes.
    fn is_met(&self, _entity: EntityRef<'_>) -> bool {
        false
    }

    /// The items that it takes, by the ids of entities or stacks. Crew fetch or make them first.
    fn needs(&self, _entity: EntityRef<'_>) -> Vec<(Name, Count)> {
        Vec::new()
    }

    /// What they run once they have those. By default, it is one leaf that calls [`CustomGoal::perform`].
    fn tree(&self) -> Tree {
        Leaf::call(Self::NAME).into()
    }

    /// Does the work. It is called from the start in each of the crew member's turns, until it succeeds or
    /// fails, so make its changes after the last step that can pause.
    ///
    /// # Errors
    /// The [`Pause`](crate::Pause) of a step that is not over, or why it has failed.
    fn perform(&self, _worker: &mut Worker<'_, '_>) -> Step {
        Ok(())
    }
}

fn read<G: Custom>(payload: &Payload) -> Option<G> {
    payload.read()?.ok()
}

/// Adds to what crew can do.
#[easy_ext::ext(CrewRegistry)]
pub impl Registry {
    /// Adds a type of goal, and its kind of work if that is new.
    fn goal<G: CustomGoal>(&mut self) -> &mut Self {
        let kind = GoalKind {
            work: G::WORK.into(),
            check: |sent, entity| {
                sent.read::<G>().ok_or(Refusal::NoSystem(sent.name()))??.check(entity)
            },
            is_met: |sent, entity| Some(read::<G>(sent)?.is_met(entity)),
            needs: |sent, entity| Some(read::<G>(sent)?.needs(entity)),
            tree: |sent| Some(read::<G>(sent)?.tree()),
            describe: |sent| Some(read::<G>(sent)?.to_string()),
        };
        self.table::<GoalKinds>().0.insert(G::NAME.into(), kind);
        self.work_type(G::WORK).leaf(G::NAME, |worker| {
            let goal = match &worker.job()?.request().goal {
                Goal::Custom(sent) => read::<G>(sent),
                _ => None,
            };
            goal.ok_or_else(|| Stall::UnknownLeaf(G::NAME.into()))?.perform(worker)
        })
    }

    /// Adds a leaf that any behaviour tree can call by its name. It is run as [`CustomGoal::perform`] is.
    fn leaf(&mut self, name: &str, run: fn(&mut Worker<'_, '_>) -> Step) -> &mut Self {
        self.table::<Leaves>().0.insert(name.into(), run);
        self
    }

    /// Adds a kind of work that [`Duties`](hullwright_protocol::Duties) can name.
    fn work_type(&mut self, name: &str) -> &mut Self {
        let (work, kinds) = (WorkType::from(name), &mut self.table::<WorkRules>().kinds);
        if !kinds.contains(&work) && !WorkType::standard().contains(&work) {
            kinds.push(work);
        }
        self
    }

    /// Adds a test of who may do what, such as for a skill or a rank. It is not asked about a crew member's own
    /// jobs. Call [`CrewWorld::reconsider_jobs`](crate::prelude::CrewWorld::reconsider_jobs) when it may have
    /// come to allow more.
    fn work_permit(&mut self, allows: WorkPermit) -> &mut Self {
        self.table::<WorkRules>().permits.push(allows);
        self
    }
}
