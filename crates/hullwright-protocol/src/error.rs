//! The errors that refusals are made of.

use std::fmt;

use hullwright_core::Name;
use serde::{Deserialize, Serialize};

/// Why a stored value cannot be read as the type that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("the data `{key}` cannot be read: {reason}")]
pub struct DataError {
    /// The name that the value is kept under.
    pub key: Name,
    /// What does not fit.
    pub reason: String,
}

/// Why a snapshot cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The snapshot contradicts itself.
    #[error("the snapshot is damaged: its entities do not fit together")]
    Damaged,
    /// The snapshot may be sound, but its world does not fit in memory.
    #[error("there is not enough memory to restore the snapshot")]
    OutOfMemory,
    /// A system's state is of a version or a shape that the system cannot read.
    #[error("{0}")]
    Unreadable(Box<DataError>),
}

impl From<DataError> for RestoreError {
    fn from(error: DataError) -> Self {
        Self::Unreadable(Box::new(error))
    }
}

/// Why a recipe cannot be started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it means")]
#[non_exhaustive]
pub enum RecipeFault {
    #[error("{0}")]
    Unreadable(String),
    #[error("there is no graph `{0}`")]
    NoGraph(Name),
    #[error("its graph lacks its start node or its target node")]
    NoNode,
    #[error("no edges lead from `{0}` to `{1}`")]
    NoPath(Name, Name),
    #[error("its first edge has no steps")]
    NoSteps,
    #[error("its first edge can only take items, but asks for {0}")]
    NotAnIngredient(String),
    #[error("its first node `{0}` names no entity that can be spawned")]
    NoEntity(Name),
    #[error("its first entity `{0}` has no `Construction` component")]
    NotBuildable(Name),
}

/// Something of which there may be only so many. Prints as a plural noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Limit {
    /// The entities of a world.
    Entities,
    /// The slots of a world or of a container.
    Slots,
    /// The regions of a world.
    Regions,
    /// The labels of a world.
    Labels,
    /// The stacks that one command makes.
    StacksAtOnce,
    /// The tiles that one command lays.
    TilesAtOnce,
    /// One actor's timed actions.
    TimedActions,
    /// The orders in a station's queue.
    Orders,
    /// The jobs on one entity.
    Jobs,
    /// The depth of a behaviour tree.
    TreeLevels,
    /// The cargo blocks of a world.
    CargoBlocks,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Entities => "entities",
            Self::Slots => "slots",
            Self::Regions => "regions",
            Self::Labels => "labels",
            Self::StacksAtOnce => "stacks at once",
            Self::TilesAtOnce => "tiles at once",
            Self::TimedActions => "timed actions at once",
            Self::Orders => "orders",
            Self::Jobs => "jobs on one entity",
            Self::TreeLevels => "levels",
            Self::CargoBlocks => "cargo blocks",
        })
    }
}
