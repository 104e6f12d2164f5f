//! What crew are asked to do, and why they cannot.

use hullwright_core::{Count, Decimal, Direction, EntityId, Name, Position, Tile};
use hullwright_plan::tree::Tree;
use serde::{Deserialize, Serialize};

use crate::colony::{Repeat, WorkType};
use crate::custom::{Custom, Payload};
use crate::priority::Priority;
use crate::refusal::Refusal;

/// What a crew member can do. The component `Crew` gives them to a prototype.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Traits {
    /// Tiles walked in a second.
    pub speed: Decimal,
    /// The stacks and single items that they carry at most.
    pub carry: u32,
    /// How many tiles away a job, an item or a station may be. By default there is [no limit](Traits::NO_LIMIT).
    pub range: u32,
}

impl Traits {
    /// The range of those who go anywhere that they can walk to.
    pub const NO_LIMIT: u32 = u32::MAX;
}

impl Default for Traits {
    fn default() -> Self {
        Self { speed: Decimal::whole(4), carry: 10, range: Self::NO_LIMIT }
    }
}

/// What a job is to bring about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Goal {
    /// The entity has `count` of an item: a crew member carries them, a table has them on it, and
    /// anything else has them in it. `item` is the id of an entity or a stack.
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
    /// The actor, who need not be crew, stands on this tile.
    Go(Tile),
    /// Posted on an actor, this becomes a job to take up the floor of a tile, which some recipe must lay.
    TakeUpFloor(Tile),
    /// Crew make an item: at this entity if it is a station that can, and otherwise wherever they can.
    Bill { item: Name, repeat: Repeat },
    /// The tree, vein or plant has no harvest left in it.
    Harvest,
    /// The structure, which must be loose, stands on this tile.
    Move { to: Tile, facing: Direction },
    /// The crew member has brought a load to stockpiles. They post this on themselves, and nobody else can.
    Haul,
    /// A goal of a game's own. [`Goal::custom`] makes one.
    Custom(Payload),
}

impl Goal {
    /// [`Goal::Have`].
    pub fn have(item: impl Into<Name>, count: impl Into<Count>) -> Self {
        Self::Have { item: item.into(), count: count.into() }
    }

    /// A [`Goal::Bill`] that keeps the colony's stock of an item at `count`.
    pub fn keep_in_stock(item: impl Into<Name>, count: impl Into<Count>) -> Self {
        Self::Bill { item: item.into(), repeat: Repeat::Until(count.into()) }
    }

    /// A goal of a game's own, whose type has been registered with the crew system.
    pub fn custom<T: Custom>(goal: &T) -> Self {
        Self::Custom(Payload::new(goal))
    }
}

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
pub struct JobId(pub u64);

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
    #[error("it needs {}, which is out of reach", list(.0.iter()))]
    OutOfReach(Vec<Name>),
    #[error("someone is in the way, or would be shut in")]
    InTheWay(EntityId),
    #[error("it would shut off {}, which other jobs need", list(.0.iter()))]
    WouldShutOff(Vec<Name>),
    #[error("whoever built it would be shut in")]
    WouldShutIn,
    #[error("it waits for another job on the same thing")]
    After(JobId),
    #[error("nobody is allowed to do this `{0}` work")]
    NobodyAllowed(WorkType),
}

fn list(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
