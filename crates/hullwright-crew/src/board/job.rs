//! One job, as a game reads it.

use std::fmt;

use hullwright_construction::graph::NodeId;
use hullwright_construction::prelude::*;
use hullwright_core::{EntityId, Quantity};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_mechanisms::prelude::*;
use hullwright_navigation::prelude::*;
use hullwright_protocol::{Goal, JobId, Request};

use super::job_board;
use crate::items::count_at;
use crate::state::{Posting, postings_on};

/// One job, for reading. Prints as what it is to bring about.
#[derive(Clone, Copy, Debug)]
pub struct JobRef<'w> {
    entity: EntityRef<'w>,
    pub(crate) posting: &'w Posting,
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

    /// The crew member who has it in hand, or has claimed it for the trip that they are on.
    pub fn taken_by(self) -> Option<EntityId> {
        let board = job_board(self.entity.world());
        let is_walking =
            || self.entity.destination().is_some_and(|to| self.request().goal == Goal::Go(to));
        let holder = board.taken.get(&self.id()).or(board.claimed.get(&self.id())).copied();
        holder.or_else(|| is_walking().then_some(self.entity.id()))
    }

    pub(crate) fn aim(self) -> Option<NodeId> {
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
            _ => false,
        }
    }
}

pub(crate) fn find_job(world: &WorldState, id: JobId) -> Option<JobRef<'_>> {
    jobs_on(world.entity(job_board(world).filed.get(&id)?.entity)?).find(|job| job.id() == id)
}

pub(crate) fn jobs_on(entity: EntityRef<'_>) -> impl Iterator<Item = JobRef<'_>> {
    postings_on(entity).iter().map(move |posting| JobRef { entity, posting })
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
            ref other => write!(f, "{other:?}"),
        }
    }
}
