//! What crew add to the kernel's types.

use hullwright_core::Count;
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_plan::tree::Run;
use hullwright_protocol::{JobId, Traits};

use crate::board::{JobRef, find_job, job_board, jobs_on};
use crate::sleep::dispatch_alarm;
use crate::state::{can_work, crew_of};
use crate::status::{Status, status_of};

/// Crew and jobs, as seen from an entity.
#[easy_ext::ext(CrewEntity)]
#[allow(clippy::wrong_self_convention, reason = "an `EntityRef` is `Copy`")]
pub impl<'w> EntityRef<'w> {
    /// Whether it is a crew member.
    fn is_crew(self) -> bool {
        crew_of(self).is_some()
    }

    /// What this crew member can do.
    fn traits(self) -> Option<Traits> {
        Some(crew_of(self)?.traits)
    }

    /// The jobs that are posted on it.
    fn jobs(self) -> impl Iterator<Item = JobRef<'w>> {
        jobs_on(self)
    }

    /// The tree that this crew member is running.
    fn behaviour(self) -> Option<&'w Run> {
        Some(&crew_of(self)?.active_job.as_ref()?.run)
    }

    /// How many of this item, or whether this station, crew have reserved.
    fn reserved(self) -> Count {
        job_board(self.world()).reserved(self.id().into())
    }

    /// Whether this crew member has a job in hand, or may be about to get one.
    fn is_awake(self) -> bool {
        let is_called =
            || can_work(self) && self.world().world_alarm_due(dispatch_alarm()).is_some();
        crew_of(self).is_some_and(|crew| crew.sleep.is_none() || is_called())
    }

    /// What this crew member is doing. For an idle one, this takes a look at each job in range.
    fn status(self) -> Option<Status<'w>> {
        status_of(self)
    }
}

/// The jobs of a world.
#[easy_ext::ext(CrewWorld)]
pub impl WorldState {
    /// The job with this id, unless it has ended or is not loaded.
    fn job(&self, id: JobId) -> Option<JobRef<'_>> {
        find_job(self, id)
    }

    /// Every loaded job, oldest first.
    fn jobs(&self) -> impl Iterator<Item = JobRef<'_>> {
        let mut ids: Vec<_> = job_board(self).filed.keys().copied().collect();
        ids.sort_unstable();
        ids.into_iter().filter_map(|id| find_job(self, id))
    }
}

/// What the `Crew` component gives a prototype.
#[easy_ext::ext(CrewDef)]
pub impl EntityDef {
    /// Present if it becomes a crew member when it is spawned as an actor.
    fn crew(&self) -> Option<Traits> {
        self.part().copied()
    }
}
