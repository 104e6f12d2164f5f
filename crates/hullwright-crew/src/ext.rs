//! What crew add to the kernel's types.

use hullwright_core::{Count, EntityId, GridId, Name, Tile};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_plan::tree::Run;
use hullwright_protocol::{Duties, JobId, StockLimits, Traits, WorkType, Zone, ZoneId};

use crate::board::{JobRef, colony_stock, find_job, job_board, jobs_on};
use crate::duties::work_types;
use crate::filing::wake_all_jobs;
use crate::notice::touch_entity;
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

    /// The kinds of work that this crew member takes, and their speeds.
    fn duties(self) -> Duties {
        self.state().cloned().unwrap_or_default()
    }

    /// When this automatic station stops, if it has been told.
    fn stock_limits(self) -> Option<&'w StockLimits> {
        self.state()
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

    /// Whether any loaded job is left.
    fn has_jobs(&self) -> bool {
        !job_board(self).filed.is_empty()
    }

    /// Every zone, oldest first.
    fn zones(&self) -> impl Iterator<Item = (ZoneId, &Zone)> {
        job_board(self).stockpiles.zones.iter().map(|(&id, own)| (id, &own.0))
    }

    /// The zone with this id.
    fn zone(&self, id: ZoneId) -> Option<&Zone> {
        Some(&job_board(self).stockpiles.zones.get(&id)?.0)
    }

    /// The zone that has a tile.
    fn zone_at(&self, tile: Tile) -> Option<ZoneId> {
        job_board(self).stockpiles.zone_on(tile)
    }

    /// How many of an item the colony has on a grid, as bills count them: on the floor, in containers and on crew,
    /// in the regions that are loaded. It is a look-up while there is any bill or limit, and otherwise a count.
    fn colony_stock(&self, grid: GridId, item: impl Into<Name>) -> Count {
        self.rules()
            .good(item.into())
            .map_or(Count::ZERO, |def| colony_stock(self, grid, def.usual))
    }

    /// Every kind of work: the standard ones, and then the game's own.
    fn work_types(&self) -> Vec<WorkType> {
        work_types(self.rules()).collect()
    }

    /// Has the jobs on an entity looked at again, after a change that only the game knows of.
    fn reconsider_jobs_on(&mut self, entity: EntityId) {
        touch_entity(self, entity);
    }

    /// Has crew look again at all jobs that they could not do.
    fn reconsider_jobs(&mut self) {
        wake_all_jobs(self);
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
