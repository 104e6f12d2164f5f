use std::fmt;

use hullwright_core::{Count, Decimal, EntityId, Face, Name, Position, Quantity, Tick};
use serde::{Deserialize, Serialize};

use crate::custom::{Custom, Payload};
use crate::error::DataError;
use crate::item::Good;
use crate::job::{JobId, Stall};
use crate::refusal::Refusal;
use crate::switch::Switch;

/// Something that happened in a world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Event {
    /// The world's total of `good` rose. With [`Event::Unmade`], this accounts for every item.
    Made { good: Good, count: Count },
    /// The world's total of `good` fell.
    Unmade { good: Good, count: Count, cause: Loss },
    /// A reagent was added to a vessel, or taken from it. A vessel's first filling comes with it.
    ReagentChanged { entity: EntityId, reagent: Name, change: Quantity },
    /// A machine's store of heat, a raw material or the like rose or fell.
    StoreChanged { entity: EntityId, store: Name, before: Count, after: Count },
    /// An entity came into being.
    Spawned { entity: EntityId, prototype: Name },
    /// An entity ceased to be.
    Deleted { entity: EntityId },
    /// An entity turned into another. `old` is deleted right after.
    Replaced { old: EntityId, new: EntityId },
    /// The first edge of a recipe was completed, and gave `entity`.
    Built { user: EntityId, recipe: Name, entity: EntityId, ghost: Option<EntityId> },
    /// The step numbered `step`, from 0, of the edge to the node `to` was completed.
    StepCompleted { entity: EntityId, user: Option<EntityId>, to: Name, step: u32 },
    /// The last step of an edge was completed. The edge's actions run next.
    EdgeCompleted { entity: EntityId, user: Option<EntityId>, from: Name, to: Name },
    /// An entity is now at `node`.
    NodeChanged { entity: EntityId, node: Name },
    /// A craft recipe was made once. An automatic station has no `user`.
    Crafted { recipe: Name, user: Option<EntityId>, station: Option<EntityId> },
    /// A crew member took up a job.
    JobTaken { job: JobId, crew: EntityId },
    /// A crew member had to give a job up. It is open again.
    JobStalled { job: JobId, crew: EntityId, stall: Box<Stall> },
    /// A job is over: done, or else cancelled or gone with its entity. A standing one is never done.
    JobEnded { job: JobId, is_done: bool },
    /// A timed action began.
    WorkStarted { user: EntityId, target: Option<EntityId>, until: Tick },
    /// A timed action ran to its end.
    WorkFinished { user: EntityId, target: Option<EntityId> },
    /// A timed action was cut short.
    WorkCancelled { user: EntityId, target: Option<EntityId>, cause: Interruption },
    /// An act that had been accepted came to nothing when it was judged again.
    Refused { user: EntityId, refusal: Box<Refusal> },
    /// A switch changed.
    Switched { entity: EntityId, switch: Switch, on: bool },
    /// An entity was hurt or mended, and now has `total` damage.
    Damaged { entity: EntityId, total: Quantity },
    /// An entity was destroyed, and is deleted once the actions under way are done.
    Destroyed { entity: EntityId },
    /// `user` touched a live wire on `entity`.
    Shocked { entity: EntityId, user: EntityId },
    /// Cargo moved items from one block to another.
    Carried { from: EntityId, to: EntityId, good: Good, count: Count },
    /// A duct or cargo block was linked to the one across its `face`.
    Linked { entity: EntityId, face: Face, other: EntityId },
    /// A link was broken. There is no `other` if that one is not loaded.
    Unlinked { entity: EntityId, face: Face, other: Option<EntityId> },
    /// A sound is to be played, with its pitch varied at random by `variation`.
    Sound { at: Position, sound: Sound, variation: Decimal },
    /// A message is to be shown. `text` is a Fluent id, or else the text itself.
    Popup { at: Position, text: Name, audience: Audience },
    /// A line for the administrators' log.
    Log { entity: EntityId, user: Option<EntityId>, message: Name },
    /// Content raised a named event.
    Signal { entity: EntityId, signal: Name },
    /// A snapshot names content that the rules lack. What refers to it is kept, and does nothing.
    Missing { kind: Name, id: Name },
    /// An action of a type that is not registered was passed over.
    UnknownAction { entity: EntityId, action: Name },
    /// Spawns and actions that began with `prototype` went past a limit and were
    /// stopped.
    Runaway { prototype: Name, graph: Option<Name> },
    /// A value on an entity cannot be read as the type that is kept under its key. It is left as it is.
    Unreadable { entity: EntityId, error: Box<DataError> },
    /// An event of a game's own. [`Event::custom`] makes one, and [`Event::read`] reads it.
    Custom(Payload),
    /// Nobody can start a job, for this reason. It comes again only for another reason.
    JobWaiting { job: JobId, stall: Box<Stall> },
    /// A crew member has been shut in, or let out again.
    ShutIn { crew: EntityId, is_shut_in: bool },
    /// An actor who was [sent](crate::Command::Walk) somewhere has arrived, or has had to stop.
    WalkEnded { entity: EntityId, has_arrived: bool },
    /// An actor has taken one harvest from a tree, a vein or a plant, which may be gone next.
    Harvested { entity: EntityId, user: EntityId },
    /// A reaction has run in a vessel, `runs` times over. Its effects, but for spawning, are left to the host.
    Reacted { entity: EntityId, reaction: Name, runs: Quantity },
}

// A busy tick emits many thousands. `Carried` and `Sound` set the size, so box anything larger.
const _: () = assert!(size_of::<Event>() <= 48);

impl Event {
    /// An event of a game's own.
    pub fn custom<T: Custom>(event: &T) -> Self {
        Self::Custom(Payload::new(event))
    }

    /// The game's own event, if this is a `T`.
    pub fn read<T: Custom>(&self) -> Option<T> {
        match self {
            Self::Custom(payload) => payload.read()?.ok(),
            _ => None,
        }
    }
}

/// Why items ceased to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Loss {
    /// Used up as an ingredient.
    Consumed,
    /// Turned into another entity.
    Replaced,
    /// Deleted by an action or by the host.
    Deleted,
    /// They were inside something that ceased to be.
    WithContainer,
    /// It was a tool, and had its last use.
    WornOut,
    /// They were sent to a voider.
    Voided,
}

/// Why a timed action was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Interruption {
    /// The actor asked for it, or clicked again.
    Requested,
    /// The actor or the target moved.
    Moved,
    /// The target is gone, or out of reach.
    TargetLost,
    /// The item left the active hand.
    ItemLost,
    /// The actor was hurt.
    Hurt,
    /// The actor can no longer act.
    Incapacitated,
    /// The welder went out or ran low.
    NoFuel,
}

impl fmt::Display for Interruption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Requested => "it was called off",
            Self::Moved => "the actor or the target moved",
            Self::TargetLost => "the target is gone or out of reach",
            Self::ItemLost => "the item left the active hand",
            Self::Hurt => "the actor was hurt",
            Self::Incapacitated => "the actor can no longer act",
            Self::NoFuel => "the welder went out or ran low",
        })
    }
}

/// Names a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sound {
    /// The path of a file.
    File(Name),
    /// The id of a `soundCollection`, of which any file will do.
    Collection(Name),
}

/// Who is shown a popup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    /// All who can see the place.
    Everyone,
    /// One actor, at the place.
    User(EntityId),
    /// One actor, at their cursor.
    Cursor(EntityId),
}
