//! NPCs who take jobs, work out how to do them, and do them by the acts that a player has.
//!
//! A job is [posted](crate::Command::Assign) on the entity that it is about. A crew member takes the
//! most urgent one in range that can be done, reserves all that the plan for it uses, and runs the
//! plan's behaviour tree. One with nothing to do sleeps until something near changes.

mod carry;
mod choose;
mod jobs;
mod map;
mod mind;
mod offers;
mod roster;
mod status;
mod survey;
mod tasks;
mod walk;
mod work;

use hullwright_core::{Count, Decimal, Direction, EntityId, Name, Position, Tick, Tile};
use hullwright_plan::tree::{Run, Tree};
pub(crate) use jobs::Posting;
pub(crate) use roster::Roster;
use serde::{Deserialize, Serialize};
pub use status::{JobRef, JobStatus, Stall, Status};

use crate::state::TimerId;
use crate::{Registry, limits};

/// What a crew member can do. The component `Crew` gives them to a prototype.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits {
    /// Tiles walked in a second.
    pub speed: Decimal,
    /// The stacks and single items that they carry at most.
    pub carry: u32,
    /// The steps within which they are sure to find a job, an item or a station.
    pub range: u32,
}

impl Default for Traits {
    fn default() -> Self {
        Self { speed: Decimal::whole(4), carry: 10, range: 50 }
    }
}

impl Traits {
    /// Idle crew within this many steps of one who finds nothing to do are spared looking.
    const COMPANY: u32 = 12;

    /// How far they look: past their range, so as to cover that of their company.
    fn sight(self) -> u32 {
        self.range + Self::COMPANY
    }

    fn within_limits(self) -> Self {
        Self {
            speed: self.speed.clamp(Decimal::from_millionths(10_000), Decimal::whole(1000)),
            carry: self.carry.max(1),
            range: self.range.min(limits::CREW_RANGE),
        }
    }
}

/// What a job is to bring about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Goal {
    /// The entity has `count` of an item: a crew member carries them, and anything else has them in
    /// it or on its tile. `item` is the id of an entity or a stack.
    Have { item: Name, count: Count },
    /// The ghost or half-built thing is finished. `result` names what a frame is to become, or its
    /// board; with none, any board at hand is used.
    Build { result: Option<Name> },
    /// Posted on an actor, this places their ghost for the entity or recipe `structure`, and becomes
    /// a job to build that.
    BuildAt { structure: Name, at: Position, facing: Direction },
    /// The entity is taken apart.
    Dismantle,
    /// The entity has no damage.
    Repair,
    /// The crew member has run this tree to its end.
    Follow(Tree),
    /// The crew member stands on this tile.
    Go(Tile),
}

impl Goal {
    /// [`Goal::Have`].
    pub fn have(item: impl Into<Name>, count: impl Into<Count>) -> Self {
        Self::Have { item: item.into(), count: count.into() }
    }
}

/// How urgent a job is. Higher ones are taken first; the default is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Priority(pub i8);

/// A job to be posted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// What it is to bring about.
    pub goal: Goal,
    /// How urgent it is.
    pub priority: Priority,
    /// Whether it stays, to be done again whenever its goal no longer holds.
    pub is_standing: bool,
}

impl From<Goal> for Request {
    fn from(goal: Goal) -> Self {
        Self { goal, priority: Priority::default(), is_standing: false }
    }
}

/// Names a job, also when the entity that it is on turns into another. Ids sort by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JobId(u64);

/// What makes an actor a crew member.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crew {
    traits: Traits,
    /// When they next think.
    wake: Option<(TimerId, Tick)>,
    sleep: Option<Sleep>,
    duty: Option<Box<Duty>>,
    /// The tiles still to walk to, the next one last.
    route: Vec<Tile>,
    /// The tile that the route is to bring them to or beside.
    bound_for: Option<Tile>,
    /// A door that they have opened, and will shut behind them.
    door: Option<EntityId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Sleep {
    at: Tile,
    /// Whether there are jobs that any change could make possible. Otherwise only a new one matters.
    is_light: bool,
}

/// A job in hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Duty {
    job: JobId,
    run: Run,
    /// What is theirs and not yet carried, in the order in which to fetch it.
    claims: Vec<Claim>,
    /// The goods that the plan has a use for. Others may have the rest of what they carry. A tree
    /// that was given has no list.
    uses: Option<Vec<Name>>,
    /// The board that the plan is for.
    board: Option<Name>,
    /// Stokings that had to wait for room in a store.
    owed: Vec<(Name, Count)>,
    /// Why the last leaf failed.
    trouble: Option<Stall>,
    leaf: Progress,
}

/// How far the current leaf has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    /// The crafts made or the items delivered.
    done: Count,
    /// The actor's count of crafts when the one that is under way was begun.
    crafts_before: Option<u32>,
    /// The job on the thing that is being built for this leaf.
    piece: Option<JobId>,
    moves: u32,
    /// The fingerprint of the thing worked on, and the moves that have left it so.
    unchanged: (u64, u8),
}

/// Items or a station that one crew member alone may use.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Claim {
    pile: Pile,
    count: Count,
}

/// An entity, or the items of one prototype that are only a number in one of its containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Pile {
    entity: EntityId,
    inside: Option<(Name, Name)>,
}

impl From<EntityId> for Pile {
    fn from(entity: EntityId) -> Self {
        Self { entity, inside: None }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Crew", |node, def, _| {
        let usual = Traits::default();
        def.crew = Some(Traits {
            speed: node.field_or("speed", usual.speed)?,
            carry: node.field_or("carry", usual.carry)?,
            range: node.field_or("range", usual.range)?,
        });
        Ok(())
    });
}
