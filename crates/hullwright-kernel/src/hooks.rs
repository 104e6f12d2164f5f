//! The hooks that the kernel raises.

#![expect(missing_docs, reason = "each hook's doc covers its fields")]

use hullwright_core::{EntityId, Name, Region, Tile};
use hullwright_protocol::{Refusal, Trigger};

use crate::rules::KindId;

/// A command has spawned an actor, and given it its hands.
#[derive(Clone, Copy, Debug)]
pub struct ActorSpawned {
    pub entity: EntityId,
}

/// An actor is about to be deleted, with all that they still carry after this.
#[derive(Clone, Copy, Debug)]
pub struct ActorDeleting {
    pub entity: EntityId,
}

/// The owner of a ghost is being deleted, or was while the ghost was unloaded. The ghost goes too, unless
/// `is_kept` is set. It is then its own owner, and anybody may remove it.
#[derive(Clone, Copy, Debug)]
pub struct GhostOrphaned {
    pub ghost: EntityId,
    pub owner: EntityId,
    pub is_kept: bool,
}

/// A new entity is in its place. Its containers are filled and its mechanisms started next.
#[derive(Clone, Copy, Debug)]
pub struct Starting {
    pub entity: EntityId,
}

/// An entity is about to be taken off its tile: moved, picked up or deleted.
#[derive(Clone, Copy, Debug)]
pub struct Leaving {
    pub entity: EntityId,
    pub tile: Tile,
}

/// An entity or a ghost is turning into another. Both exist, so state can be passed on.
#[derive(Clone, Copy, Debug)]
pub struct Replaced {
    pub old: EntityId,
    pub new: EntityId,
}

/// An entity was heated, sent a signal, or given a part.
#[derive(Clone, Copy, Debug)]
pub struct Triggered {
    pub entity: EntityId,
    pub trigger: Trigger,
}

/// An actor has asked to stop all that they are doing. Their timed actions are stopped next.
#[derive(Clone, Copy, Debug)]
pub struct Cancelling {
    pub user: EntityId,
}

/// An actor has made something, or had it made. The systems that make things raise this.
#[derive(Clone, Copy, Debug)]
pub struct Crafted {
    pub user: EntityId,
}

/// An entity's region is about to be unloaded. What is changed now is in the region's snapshot.
#[derive(Clone, Copy, Debug)]
pub struct Unloading {
    pub entity: EntityId,
}

/// A region's snapshot has been taken, and its entities are about to go.
#[derive(Clone, Copy, Debug)]
pub struct Unloaded {
    pub region: Region,
}

/// Regions have been put back, or a whole world restored. The journal has no entries for their entities,
/// so this is the time to rebuild indices.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub regions: Vec<Region>,
    /// All their entities.
    pub entities: Vec<EntityId>,
    /// Whether it is a whole world, which must go on as if it had never stopped.
    pub is_restore: bool,
    /// Set this if what was saved does not fit together. A restore then fails as damaged. A `Load` is
    /// refused with it, but its region stays in the world.
    pub refusal: Option<Refusal>,
}

/// The world has been reloaded onto other rules.
#[derive(Clone, Copy, Debug)]
pub struct RulesChanged;

/// What an entity of a definition set off has been stopped. A system may name the `graph` that is to blame.
#[derive(Clone, Copy, Debug)]
pub struct Runaway {
    pub kind: KindId,
    pub graph: Option<Name>,
}
