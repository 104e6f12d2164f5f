//! One job, as a game reads it.

use std::fmt;

use hullwright_construction::graph::NodeId;
use hullwright_construction::prelude::*;
use hullwright_core::{Count, EntityId, Name, Quantity};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_mechanisms::prelude::*;
use hullwright_navigation::prelude::*;
use hullwright_protocol::{Goal, JobId, Repeat, Request, WorkType};
use hullwright_stations::prelude::*;

use super::{colony_stock, job_board};
use crate::goals::kind_of;
use crate::items::{count_at, reagent_at, reagent_named};
use crate::planning::CrewRules;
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

    /// Its kind of work.
    pub fn work_type(self) -> WorkType {
        let rules = self.entity.world().rules();
        match self.request().goal {
            Goal::Build { .. } | Goal::Dismantle => WorkType::build(),
            Goal::Repair => WorkType::repair(),
            Goal::Harvest => WorkType::harvest(),
            Goal::Bill { .. } => {
                let good = self.billed().and_then(|good| rules.entity(good));
                let is_wild = good.is_some_and(|def| rules.recipe_book().is_only_harvested(def));
                if is_wild { WorkType::harvest() } else { WorkType::craft() }
            }
            Goal::Custom(ref goal) => {
                kind_of(rules, goal).map_or(WorkType(goal.name()), |own| own.work)
            }
            _ => WorkType::haul(),
        }
    }

    /// Whether it is for the actor that it is on, and for nobody else.
    pub(crate) fn is_own(self) -> bool {
        self.entity.is_actor()
            && (!matches!(self.request().goal, Goal::Bill { .. } | Goal::Custom(_))
                || job_board(self.entity.world()).is_crew(self.entity.id()))
    }

    /// The good that it is a bill for, by its usual prototype.
    pub(crate) fn billed(self) -> Option<Name> {
        let Goal::Bill { item, .. } = self.request().goal else { return None };
        Some(self.entity.world().rules().good(item).map_or(item, |def| def.usual))
    }

    /// Whether it is a bill that is not tied to its entity, as that is no station that makes the item.
    pub(crate) fn is_for_anywhere(self) -> bool {
        let rules = self.entity.world().rules();
        self.billed().is_some_and(|good| {
            let mut results = self.entity.crafts_here().iter().flat_map(|recipe| &recipe.gives);
            !results.any(|&(kind, _)| rules[kind].usual == good)
        })
    }

    /// How many have been made for it, if it is a bill.
    pub fn made(self) -> Count {
        self.posting.made
    }

    /// Whether its goal holds.
    pub fn is_met(self) -> bool {
        let entity = self.entity;
        match self.request().goal {
            Goal::Have { item, count }
                if let Some(id) = reagent_named(entity.world().rules(), item) =>
            {
                reagent_at(entity, id) >= count
            }
            Goal::Have { item, count } => {
                let good = entity.world().rules().good(item);
                good.is_ok_and(|def| count_at(entity, def.usual) >= count)
            }
            Goal::Build { .. } | Goal::Dismantle => {
                entity.node().is_some_and(|n| Some(n.name) == self.posting.aim)
            }
            Goal::Repair => entity.damage() == Quantity::ZERO,
            Goal::Go(tile) => entity.position() == tile.centre(),
            Goal::Bill { repeat: Repeat::Times(count), .. } => self.posting.made >= count,
            Goal::Bill { repeat: Repeat::Until(count), .. } => {
                let stock = |good| colony_stock(entity.world(), entity.position().grid, good);
                self.billed().is_some_and(|good| stock(good) >= count)
            }
            Goal::Harvest => entity.harvests_left() == Count::ZERO,
            Goal::Move { to, facing } => {
                entity.holder().is_none()
                    && (entity.position().tile(), entity.rotation().direction()) == (to, facing)
            }
            Goal::Custom(ref goal) => kind_of(entity.world().rules(), goal)
                .is_ok_and(|own| (own.is_met)(goal, entity) == Some(true)),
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
            Goal::Bill { item, repeat: Repeat::Times(count) } => write!(f, "make {count} {item}"),
            Goal::Bill { item, repeat: Repeat::Until(count) } => {
                write!(f, "keep {count} {item} in stock")
            }
            Goal::Bill { item, repeat: Repeat::Forever } => write!(f, "keep making {item}"),
            Goal::Harvest => write!(f, "harvest the {name}"),
            Goal::Move { to, .. } => write!(f, "move the {name} to {to}"),
            Goal::Haul => f.write_str("fill the stockpiles"),
            Goal::Custom(ref goal) => {
                let kind = kind_of(self.entity.world().rules(), goal).ok();
                f.write_str(
                    &kind.and_then(|own| (own.describe)(goal)).unwrap_or(goal.name().to_string()),
                )
            }
            ref other => write!(f, "{other:?}"),
        }
    }
}
