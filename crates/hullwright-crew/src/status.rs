//! What crew are doing and why jobs wait. It is worked out when asked for, so it is never out of date.

use std::fmt;

use hullwright_core::{EntityId, Tile};
use hullwright_kernel::EntityRef;
use hullwright_plan::tree::Leaf;
use hullwright_protocol::{Stall, Traits};

use crate::board::{JobRef, find_job};
use crate::choose::{Chooser, jobs_near};
use crate::limits::CREW_RANGE;
use crate::state::{can_work, crew_of, sight_of};
use crate::survey::Survey;

/// How a job stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JobStatus {
    /// This crew member has it in hand.
    Taken(EntityId),
    /// Its goal holds.
    Met,
    /// It could be done, when someone is free.
    Open,
    /// The nearest crew member could not do it.
    Stalled(Stall),
}

/// What a crew member is doing, or why nothing. Prints as a sentence.
#[derive(Clone, Debug)]
pub enum Status<'w> {
    /// They have a job in hand.
    Busy {
        /// The job.
        job: JobRef<'w>,
        /// The part of its tree that they are at.
        leaf: &'w Leaf,
        /// Where they are walking to, if they are.
        bound_for: Option<Tile>,
    },
    /// They are about to take up a job.
    Ready,
    /// They can do none of these jobs, of which the most urgent is first. There may be none.
    Idle(Vec<(JobRef<'w>, Stall)>),
    /// They cannot act, or are shut inside something.
    Unable,
}

impl JobRef<'_> {
    /// How it stands. For one that is open, this takes a search for crew and a plan.
    pub fn status(self) -> JobStatus {
        if let Some(crew) = self.taken_by() {
            return JobStatus::Taken(crew);
        } else if self.is_met() {
            return JobStatus::Met;
        }
        let look = Traits { range: CREW_RANGE, ..Traits::default() };
        let nearest =
            Some(self.entity()).filter(|&entity| crew_of(entity).is_some()).or_else(|| {
                Survey::new(self.entity(), look)
                    .search(u32::MAX, |survey| Some(survey.mates.first()?.0))
            });
        let Some((crew, traits)) = nearest.and_then(|crew| Some((crew, crew_of(crew)?.traits)))
        else {
            return JobStatus::Stalled(Stall::NoCrew);
        };
        let approach = Chooser::new(Survey::new(crew, traits), true).approach(self);
        approach.map_or_else(JobStatus::Stalled, |_| JobStatus::Open)
    }
}

/// What this crew member is doing. For an idle one, this takes a plan for each job in range.
pub(crate) fn status_of(entity: EntityRef<'_>) -> Option<Status<'_>> {
    let (world, crew) = (entity.world(), crew_of(entity)?);
    if !can_work(entity) {
        return Some(Status::Unable);
    } else if let Some(active_job) = &crew.active_job {
        let bound_for = crew.bound_for.filter(|_| !crew.route.is_empty());
        let at = find_job(world, active_job.job).zip(active_job.run.current());
        return Some(at.map_or(Status::Ready, |(job, leaf)| Status::Busy { job, leaf, bound_for }));
    }
    let mut chooser = Chooser::new(Survey::new(entity, crew.traits), true);
    let jobs = jobs_near(world, entity, sight_of(crew.traits))
        .into_iter()
        .filter_map(|id| find_job(world, id));
    let stalls =
        jobs.filter(|job| !job.is_met()).map(|job| Some((job, chooser.approach(job).err()?)));
    Some(stalls.collect::<Option<_>>().map_or(Status::Ready, Status::Idle))
}

impl fmt::Display for Status<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Busy { job, leaf, bound_for: None } => write!(f, "to {job}: {leaf}"),
            Self::Busy { job, leaf, bound_for: Some(tile) } => {
                write!(f, "to {job}: {leaf}, walking to {tile}")
            }
            Self::Ready => f.write_str("about to take a job"),
            Self::Unable => f.write_str("unable to act"),
            Self::Idle(stalls) => match &stalls[..] {
                [] => f.write_str("idle: there is no job in range"),
                [(job, stall)] => write!(f, "idle: cannot {job}, as {stall}"),
                [(job, stall), rest @ ..] => {
                    write!(f, "idle: cannot {job}, as {stall}; nor {} more", rest.len())
                }
            },
        }
    }
}
