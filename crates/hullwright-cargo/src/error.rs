use hullwright_core::{Face, Name, Region, Tile};
use serde::{Deserialize, Serialize};

use crate::{MachineKind, SlotId};

/// Why a change to a network was not made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum CargoError {
    #[error("there is already a duct or a block at {0}")]
    Occupied(Tile),
    #[error("there is no cargo block at {0}")]
    NoBlock(Tile),
    #[error("{0} is not loaded")]
    Unloaded(Region),
    #[error("{0} is loaded already")]
    Loaded(Region),
    #[error("the saved piece at {0} does not fit there")]
    Damaged(Tile),
    #[error("the block has two groups named `{0}`")]
    RepeatedGroup(Name),
    #[error("there is no group `{0}` that will do")]
    NoGroup(Name),
    #[error("slot {} belongs to another block", .0.0)]
    SharedSlot(SlotId),
    #[error("a {kind} needs {needed} slots")]
    WrongSlots { kind: MachineKind, needed: usize },
    #[error("a {0} cannot face {1}")]
    CannotFace(MachineKind, Face),
    #[error("it has no such setting")]
    NoSuchSetting,
    #[error("it takes at most {0} samples")]
    TooManySamples(usize),
    #[error("that setting must be {}", match *max { u64::MAX => format!("at least {min}"), _ => format!("from {min} to {max}") })]
    OutOfRange { min: u64, max: u64 },
    #[error("slot {} is above the limit of {}", .0.0, SlotId::MAX.0)]
    SlotTooHigh(SlotId),
    #[error("the block has slot {} twice", .0.0)]
    RepeatedSlot(SlotId),
    #[error("{0} is over the limit of {limit} tiles from the middle", limit = Tile::LIMIT)]
    TooFar(Tile),
}
