use hullwright_core::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// Something that may move an entity along its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
#[non_exhaustive]
pub enum Trigger {
    /// `user` clicked with `item`, or with an empty hand.
    Click { user: EntityId, item: Option<EntityId> },
    /// Its temperature changed.
    Temperature,
    /// A part was added to its assembly.
    PartAdded,
    /// The host sent a [signal](crate::Command::Signal).
    Signal { signal: Name, user: Option<EntityId> },
}

impl Trigger {
    /// Who is behind it.
    pub fn user(self) -> Option<EntityId> {
        match self {
            Self::Click { user, .. } => Some(user),
            Self::Signal { user, .. } => user,
            Self::Temperature | Self::PartAdded => None,
        }
    }

    /// The item that was clicked with.
    pub fn item(self) -> Option<EntityId> {
        match self {
            Self::Click { item, .. } => item,
            _ => None,
        }
    }
}
