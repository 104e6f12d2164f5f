//! What crew are doing and why jobs wait. It is worked out when asked for, so it is never out of date.

use std::fmt;

use hullwright_core::{Count, EntityId, Name, Quantity, Tile};
use hullwright_plan::tree::{Leaf, Run};
use serde::{Deserialize, Serialize};

use super::choose::Chooser;
use super::offers::count_at;
use super::survey::Survey;
use super::{Goal, JobId, Posting, Request, Traits};
use crate::rules::NodeId;
use crate::{EntityRef, Refusal, Switch, WorldState};

/// Why a job cannot be done now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Stall {
    #[error("it lacks {}", list(.0.iter().map(|(item, count)| format!("{count} {item}"))))]
    Lacks(Vec<(Name, Count)>),
    #[error("it waits for {}, which others have in use or in hand", list(.0.iter()))]
    InUse(Vec<Name>),
    #[error("it waits for the sites behind it, which it would wall in")]
    Behind,
    #[error("there is no way there")]
    NoWay,
    #[error("no crew member can get to it")]
    NoCrew,
    #[error("it takes more at once than can be carried")]
    TooMuch,
    #[error("there is no room to build a `{0}`")]
    NoSite(Name),
    #[error("the planner found no plan within its budget")]
    Undecided,
    #[error("the work was interrupted")]
    Interrupted,
    #[error("the work changes nothing")]
    NoProgress,
    #[error("the tree asks for `{0}`, which crew do not know")]
    UnknownLeaf(String),
    #[error("{0}")]
    Cannot(String),
    #[error("{0}")]
    Refused(#[from] Refusal),
}

fn list(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// One job, for reading. Prints as what it is to bring about.
#[derive(Clone, Copy, Debug)]
pub struct JobRef<'w> {
    entity: EntityRef<'w>,
    pub(super) posting: &'w Posting,
}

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

impl<'w> JobRef<'w> {
    /// Its id.
    pub fn id(self) -> JobId {
        self.posting.id
    }

    /// The entity that it is on.
    pub fn entity(self) -> EntityRef<'w> {
        self.entity
    }

    /// What was asked for.
    pub fn request(self) -> &'w Request {
        &self.posting.request
    }

    /// The crew member who has it in hand.
    pub fn taken_by(self) -> Option<EntityId> {
        self.entity.world().roster.taken.get(&self.id()).copied()
    }

    pub(super) fn aim(self) -> Option<NodeId> {
        self.entity.world().rules().sibling(self.entity.node_id()?, self.posting.aim?)
    }

    /// Whether its goal holds.
    pub fn is_met(self) -> bool {
        let entity = self.entity;
        match self.request().goal {
            Goal::Have { item, count } => {
                let good = entity.world().rules().good(item);
                good.is_ok_and(|def| count_at(entity, def.usual) >= count)
            }
            Goal::Build { .. } | Goal::Dismantle => {
                entity.node().is_some_and(|n| Some(n.name) == self.posting.aim)
            }
            Goal::Repair => entity.damage() == Quantity::ZERO,
            Goal::Go(tile) => entity.position() == tile.centre(),
            Goal::Follow(_) | Goal::BuildAt { .. } => false,
        }
    }

    /// How it stands. For one that is open, this takes a search for crew and a plan.
    pub fn status(self) -> JobStatus {
        if let Some(crew) = self.taken_by() {
            return JobStatus::Taken(crew);
        } else if self.is_met() {
            return JobStatus::Met;
        }
        let look = Traits { range: crate::limits::CREW_RANGE, ..Traits::default() };
        let nearest = Some(self.entity).filter(|entity| entity.is_crew()).or_else(|| {
            Survey::new(self.entity, look).search(u32::MAX, |survey| Some(survey.mates.first()?.0))
        });
        let Some((crew, traits)) = nearest.and_then(|crew| Some((crew, crew.traits()?))) else {
            return JobStatus::Stalled(Stall::NoCrew);
        };
        let approach = Chooser::new(Survey::new(crew, traits), true).approach(self);
        approach.map_or_else(JobStatus::Stalled, |_| JobStatus::Open)
    }
}

impl WorldState {
    /// The job with this id, unless it has ended or is not loaded.
    pub fn job(&self, id: JobId) -> Option<JobRef<'_>> {
        self.entity(*self.roster.located.get(&id)?)?.jobs().find(|job| job.id() == id)
    }

    /// Every loaded job, oldest first.
    pub fn jobs(&self) -> impl Iterator<Item = JobRef<'_>> {
        let mut ids: Vec<_> = self.roster.located.keys().copied().collect();
        ids.sort_unstable();
        ids.into_iter().filter_map(|id| self.job(id))
    }
}

impl<'w> EntityRef<'w> {
    /// The jobs that are posted on it.
    pub fn jobs(self) -> impl Iterator<Item = JobRef<'w>> {
        self.state.postings().iter().map(move |posting| JobRef { entity: self, posting })
    }

    /// The tree that this crew member is running.
    pub fn behaviour(self) -> Option<&'w Run> {
        Some(&self.crew()?.duty.as_ref()?.run)
    }

    /// How many of this item, or whether this station, crew have reserved.
    pub fn reserved(self) -> Count {
        self.world().roster.claimed(self.id().into())
    }

    /// Whether this crew member has a job in hand, or is about to look for one.
    pub fn is_awake(self) -> bool {
        self.crew().is_some_and(|crew| crew.sleep.is_none())
    }

    pub(super) fn can_work(self) -> bool {
        !self.is(Switch::Incapacitated) && self.holder().is_none()
    }

    /// What this crew member is doing. For an idle one, this takes a plan for each job in range.
    pub fn status(self) -> Option<Status<'w>> {
        let (world, crew) = (self.world(), self.crew()?);
        if !self.can_work() {
            return Some(Status::Unable);
        } else if let Some(duty) = &crew.duty {
            let bound_for = crew.bound_for.filter(|_| !crew.route.is_empty());
            let at = world.job(duty.job).zip(duty.run.current());
            return Some(at.map_or(Status::Ready, |(job, leaf)| Status::Busy {
                job,
                leaf,
                bound_for,
            }));
        }
        let mut chooser = Chooser::new(Survey::new(self, crew.traits), true);
        let jobs =
            world.jobs_near(self, crew.traits.sight()).into_iter().filter_map(|id| world.job(id));
        let stalls =
            jobs.filter(|job| !job.is_met()).map(|job| Some((job, chooser.approach(job).err()?)));
        Some(stalls.collect::<Option<_>>().map_or(Status::Ready, Status::Idle))
    }
}

impl fmt::Display for JobRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.entity.ghost().map_or(self.entity.prototype(), |ghost| ghost.recipe);
        match self.request().goal {
            Goal::Have { item, count } if self.entity.is_actor() => {
                write!(f, "have {count} {item}")
            }
            Goal::Have { item, count } => write!(f, "stock the {name} with {count} {item}"),
            Goal::Build { result: None } if self.entity.ghost().is_none() => {
                write!(f, "finish the {name}")
            }
            Goal::Build { result } => write!(f, "build the {}", result.unwrap_or(name)),
            Goal::BuildAt { structure, .. } => write!(f, "build the {structure}"),
            Goal::Dismantle => write!(f, "take the {name} apart"),
            Goal::Repair => write!(f, "repair the {name}"),
            Goal::Follow(_) => f.write_str("follow a tree"),
            Goal::Go(tile) => write!(f, "go to {tile}"),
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
