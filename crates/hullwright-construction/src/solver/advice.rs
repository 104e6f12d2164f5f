//! The solver's answers.

use hullwright_core::Name;
use hullwright_kernel::behaviour::{Move, Unknown};
use hullwright_protocol::Refusal;

use crate::graph::EdgeId;

/// The next move, and what it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// What to do.
    pub next: Move,
    /// The edge whose step this move is. A move that only meets a condition has none.
    pub step_of: Option<EdgeId>,
}

/// Why there is no next move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Stuck {
    #[error("no edges lead from where it is to `{0}`")]
    NoPath(Name),
    #[error("the edge to `{0}` has no steps, so it can never be taken")]
    NoSteps(Name),
    #[error("the edge to `{to}` depends on {unknown}")]
    Unknown { to: Name, unknown: Unknown },
    #[error("the edge to `{to}` depends on `{name}`, which does not say what it needs")]
    Opaque { to: Name, name: Name },
    #[error("for the edge to `{to}` {wanted}, and no move brings that about")]
    Unmeetable { to: Name, wanted: String },
    #[error("no entity that can be held will do as {0}")]
    NoSupply(String),
    #[error("an earlier edge takes every click that the edge to `{0}` would")]
    Shadowed(Name),
}

/// Why a click would not be the move that it is meant as.
#[derive(Clone, Debug)]
pub enum ClickError {
    /// The mechanism that would get it refuses.
    Refused(Refusal),
    /// Another edge would take it before the one to this node.
    Shadowed(Name),
    /// It would go to something else, or to nothing.
    Astray,
}
