//! What construction saves. These types are frozen: a change needs a new version of its state.

use hullwright_core::{Angle, EntityId, Name, Position};
use hullwright_kernel::system::State;
use hullwright_protocol::Trigger;
use serde::{Deserialize, Serialize};

/// The triggers that wait for the next tick.
#[derive(Serialize, Deserialize)]
pub(crate) struct QueueRecord {
    pub(crate) queue: Vec<(EntityId, Trigger)>,
}

/// An entity's place on its graph.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct NodeRecord {
    pub(crate) graph: Name,
    pub(crate) node: Name,
    /// The node that the edge leads to, and its ordinal among the edges that do.
    pub(crate) edge: Option<(Name, u32)>,
    pub(crate) step: u32,
    pub(crate) target: Option<Name>,
}

impl State for NodeRecord {
    const NAME: &'static str = "hullwright.construction.node";
}

/// The recipes whose first edge an actor is working on.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StartsRecord(pub(crate) Vec<StartRecord>);

impl State for StartsRecord {
    const NAME: &'static str = "hullwright.construction.recipes";
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StartRecord {
    pub(crate) recipe: Name,
    pub(crate) site: Option<(EntityId, Position, Angle)>,
    pub(crate) escrow: Name,
}
