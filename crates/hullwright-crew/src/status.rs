//! What crew are doing and why jobs wait. It is worked out when asked for, so it is never out of date.

use std::cmp::Reverse;
use std::fmt;

use hullwright_core::{EntityId, Tile};
use hullwright_kernel::EntityRef;
use hullwright_navigation::distance;
use hullwright_navigation::prelude::*;
use hullwright_plan::tree::Leaf;
use hullwright_protocol::Stall;

use crate::board::{JobRef, find_job, job_board};
use crate::choose::{Chooser, representatives};
use crate::duties::{is_allowed, rank_of};
use crate::state::{Wait, can_work, crew_of};
use crate::supply::Survey;

/// How a job stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JobStatus {
    /// This crew member has it in hand, or will do it later on the trip that they are on.
    Taken(EntityId),
    /// Its goal holds.
    Met,
    /// It could be done, when someone is free.
    Open,
    /// No crew member could do it. This is why the nearest could not.
    Stalled(Stall),
}

/// What a crew member is doing, or why nothing. Prints as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// The same, and they are walled off from the rest of their grid.
    ShutIn(Vec<(JobRef<'w>, Stall)>),
    /// They cannot act, or are shut inside something.
    Unable,
}

/// Why a job waits, if that was found out on the spot and so cannot be worked out from afar.
fn known_stall(job: JobRef<'_>) -> Option<Stall> {
    match job.posting.wait? {
        Wait::Rest => job.posting.stall.clone().map(|(stall, _)| stall),
        Wait::Job(_) | Wait::Actor(_) => job.posting.told.clone(),
        Wait::Met | Wait::Change => None,
    }
}

impl JobRef<'_> {
    /// How it stands. For one that is open, this takes a look at each crew member, and a plan.
    pub fn status(self) -> JobStatus {
        if let Some(crew) = self.taken_by() {
            return JobStatus::Taken(crew);
        } else if self.is_met() {
            return JobStatus::Met;
        } else if let Some(stall) = known_stall(self) {
            return JobStatus::Stalled(stall);
        }
        let (entity, world) = (self.entity(), self.entity().world());
        let far = |crew: &EntityRef<'_>| distance(crew.position().tile(), entity.position().tile());
        let is_for = |crew: &EntityRef<'_>| match self.is_own() {
            true => crew.id() == entity.id(),
            false if self.is_for_anywhere() => true,
            false => crew_of(*crew).is_some_and(|own| far(crew) <= own.traits.range),
        };
        let roster = job_board(world).roster.iter().filter_map(|&id| world.entity(id));
        let mut crew: Vec<_> = roster.filter(is_for).collect();
        crew.sort_by_key(far);
        let work = self.work_type();
        let may = |it: &EntityRef<'_>| {
            self.is_own() || rank_of(*it, work).is_some() && is_allowed(*it, work, entity)
        };
        if crew.iter().any(may) {
            crew.retain(may);
        }
        let (map, mut first) = (world.map(), None);
        for (_, crew, traits) in representatives(crew.into_iter(), &map) {
            match Chooser::new(Survey::new(crew, traits, &map)).stall(self) {
                None => return JobStatus::Open,
                Some(Stall::NoWay) if !self.is_own() => {}
                Some(stall) => _ = first.get_or_insert(stall),
            }
        }
        JobStatus::Stalled(first.unwrap_or(Stall::NoCrew))
    }
}

/// The jobs that a crew member could look into, the one to try first at the front.
fn jobs_for(crew: EntityRef<'_>, range: u32) -> Vec<JobRef<'_>> {
    let (world, here) = (crew.world(), crew.position().tile());
    let jobs = job_board(world).filed.iter().filter_map(|(&id, filed)| {
        let (job, is_own) = (find_job(world, id)?, filed.entity == crew.id());
        let far = if is_own || filed.is_shared && filed.tile.is_none() {
            0
        } else {
            distance(here, filed.tile.filter(|_| !job.entity().is_actor())?)
        };
        let is_near =
            far <= range && far < u32::MAX && (is_own || rank_of(crew, filed.work).is_some());
        let order = (Reverse(job.request().priority), !is_own, far, id);
        (is_near && job.taken_by().is_none() && !job.is_met()).then_some((order, job))
    });
    let mut jobs: Vec<_> = jobs.collect();
    jobs.sort_unstable_by_key(|&(order, _)| order);
    jobs.into_iter().map(|(_, job)| job).collect()
}

/// What this crew member is doing. For an idle one, this takes a look at each job in range.
pub(crate) fn status_of(entity: EntityRef<'_>) -> Option<Status<'_>> {
    let (world, crew) = (entity.world(), crew_of(entity)?);
    if !can_work(entity) {
        return Some(Status::Unable);
    } else if let Some(active_job) = &crew.active_job {
        let bound_for = crew.bound_for.filter(|_| !crew.walker.route.is_empty());
        let at = find_job(world, active_job.job).zip(active_job.run.current());
        return Some(at.map_or(Status::Ready, |(job, leaf)| Status::Busy { job, leaf, bound_for }));
    } else if !crew.claims.is_empty() {
        return Some(Status::Ready);
    }
    let map = world.map();
    let mut chooser = Chooser::new(Survey::new(entity, crew.traits, &map));
    let stalls = jobs_for(entity, crew.traits.range)
        .into_iter()
        .map(|job| Some((job, known_stall(job).or_else(|| chooser.stall(job))?)));
    let idle = if crew.is_shut_in { Status::ShutIn } else { Status::Idle };
    Some(stalls.collect::<Option<_>>().map_or(Status::Ready, idle))
}

fn write_stalls(stalls: &[(JobRef<'_>, Stall)], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match stalls {
        [] => f.write_str("idle: there is no job in range"),
        [(job, stall)] => write!(f, "idle: cannot {job}, as {stall}"),
        [(job, stall), rest @ ..] => {
            write!(f, "idle: cannot {job}, as {stall}; nor {} more", rest.len())
        }
    }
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
            Self::Idle(stalls) => write_stalls(stalls, f),
            Self::ShutIn(stalls) => {
                f.write_str("shut in, and ")?;
                write_stalls(stalls, f)
            }
        }
    }
}
