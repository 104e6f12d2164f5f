//! The hooks that construction raises, for other systems to take.

use hullwright_core::{EntityId, Name, Position};
use hullwright_protocol::Refusal;

/// An edge to `node` has been completed. Its actions have not run, and may yet delete or replace the entity.
#[derive(Clone, Copy, Debug)]
pub struct NodeReached {
    /// The entity.
    pub entity: EntityId,
    /// The name of the node.
    pub node: Name,
}

/// An actor clicked a ghost that another placed. That is refused unless a handler allows it.
#[derive(Clone, Copy, Debug)]
pub struct ForeignGhostClicked {
    /// The ghost.
    pub ghost: EntityId,
    /// Who clicked.
    pub user: EntityId,
    /// Set this to let them build it, as crew do for a ghost that is posted as a job.
    pub is_allowed: bool,
}

/// The wait for a ghost's first edge is over, and its structure is about to appear.
#[derive(Clone, Debug)]
pub struct Erecting {
    /// The builder.
    pub user: EntityId,
    /// Where it is to stand.
    pub at: Position,
    /// Set this to call it off. The ghost stays, and the ingredients drop.
    pub refusal: Option<Refusal>,
}
