//! The job board: indices of the jobs, reservations and sleepers that are saved with their entities.

use std::collections::BTreeSet;
use std::fmt;

use foldhash::HashMap;
use hullwright_construction::graph::NodeId;
use hullwright_construction::prelude::*;
use hullwright_core::{Count, EntityId, Quantity, Region, Tile};
use hullwright_kernel::system::State;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_mechanisms::prelude::*;
use hullwright_protocol::{Goal, JobId, Request};
use serde::{Deserialize, Serialize};

use crate::items::count_at;
use crate::state::{Pile, Posting, Reservation, postings_on};

/// Entities by the region that they are in.
#[derive(Clone, Debug, Default)]
pub(crate) struct RegionIndex(BTreeSet<(Region, Option<EntityId>)>);

impl RegionIndex {
    pub(crate) fn set(&mut self, tile: Tile, id: EntityId, is_in: bool) {
        match is_in {
            true => self.0.insert((tile.region(), Some(id))),
            false => self.0.remove(&(tile.region(), Some(id))),
        };
    }

    /// Those in the regions that come within `range` of a tile.
    pub(crate) fn near(&self, tile: Tile, range: u32) -> impl Iterator<Item = EntityId> {
        let range = range.cast_signed();
        let (low, high) =
            (tile.offset(-range, -range).region(), tile.offset(range, range).region());
        let column =
            move |x| (Region { x, ..low }, None)..(Region { x, y: high.y + 1, ..low }, None);
        (low.x..=high.x).flat_map(move |x| self.0.range(column(x))).filter_map(|&(_, id)| id)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = EntityId> {
        self.0.iter().filter_map(|&(_, id)| id)
    }
}

/// The world state of the crew system. None of it is saved: it is built again as entities load.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct JobBoard {
    /// The entity of each job.
    #[serde(skip)]
    pub(crate) located: HashMap<JobId, EntityId>,
    /// The crew member who is doing each job.
    #[serde(skip)]
    pub(crate) taken: HashMap<JobId, EntityId>,
    #[serde(skip)]
    reserved: HashMap<Pile, Count>,
    /// The entities that have a job for anybody.
    #[serde(skip)]
    pub(crate) open: RegionIndex,
    /// The crew who wake only for a new job.
    #[serde(skip)]
    pub(crate) deep_sleepers: RegionIndex,
    /// The crew who wake for any change near them.
    #[serde(skip)]
    pub(crate) light_sleepers: RegionIndex,
    /// No crew member sees further.
    #[serde(skip)]
    pub(crate) longest_sight: u32,
    /// What may wake sleepers when the world settles. It is empty between commands.
    #[serde(skip)]
    pub(crate) notices: Vec<Notice>,
    /// The crew member whose turn it is, and whose [`Crew`] is therefore not on their entity.
    #[serde(skip)]
    pub(crate) thinking: Option<EntityId>,
}

/// Something that sleepers near a tile may want to look at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Notice {
    pub(crate) tile: Tile,
    /// Whether a job has come open there. Otherwise something has changed.
    pub(crate) is_job: bool,
}

impl State for JobBoard {
    const NAME: &'static str = "hullwright.crew";
}

impl JobBoard {
    pub(crate) fn has_light_sleepers(&self) -> bool {
        !self.light_sleepers.is_empty()
    }

    /// Whether there is no job to keep track of and nobody to wake.
    pub(crate) fn is_empty(&self) -> bool {
        self.located.is_empty() && self.deep_sleepers.is_empty() && self.light_sleepers.is_empty()
    }

    pub(crate) fn is_open(&self, job: &Posting) -> bool {
        !self.taken.contains_key(&job.id)
    }

    pub(crate) fn reserved(&self, pile: Pile) -> Count {
        self.reserved.get(&pile).copied().unwrap_or_default()
    }

    pub(crate) fn reserve(&mut self, Reservation { pile, count }: Reservation) {
        *self.reserved.entry(pile).or_default() += count;
    }

    pub(crate) fn unreserve(&mut self, Reservation { pile, count }: Reservation) {
        match self.reserved(pile) - count {
            Count::ZERO => self.reserved.remove(&pile),
            left => self.reserved.insert(pile, left),
        };
    }
}

pub(crate) fn job_board(world: &WorldState) -> &JobBoard {
    world.system()
}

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

    /// The crew member who has it in hand.
    pub fn taken_by(self) -> Option<EntityId> {
        job_board(self.entity.world()).taken.get(&self.id()).copied()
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
    jobs_on(world.entity(*job_board(world).located.get(&id)?)?).find(|job| job.id() == id)
}

pub(crate) fn jobs_on(entity: EntityRef<'_>) -> impl Iterator<Item = JobRef<'_>> {
    postings_on(entity).iter().map(move |posting| JobRef { entity, posting })
}

/// How many of an item, or whether a station, crew have reserved.
pub(crate) fn reserved_of(entity: EntityRef<'_>) -> Count {
    job_board(entity.world()).reserved(entity.id().into())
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
