//! Why a rehearsal did not get to its end.

use hullwright_core::Name;
use hullwright_kernel::behaviour::Unknown;
use hullwright_protocol::{Interruption, Refusal};

use crate::limits::REHEARSAL_TICKS;
use crate::solver::Stuck;

/// Why something could not be built or taken apart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Stuck(#[from] Stuck),
    #[error("it depends on {0}")]
    Unknown(Unknown),
    #[error("no site could be made ready: {0}")]
    NoSite(Refusal),
    #[error("the work was interrupted: {0}")]
    Interrupted(Interruption),
    #[error("it is deleted on reaching `{0}`")]
    Deleted(Name),
    #[error("it is deleted partway along an edge from `{0}`, so the rest of that edge never runs")]
    DeletedEarly(Name),
    #[error(
        "its first entity `{0}` declares the target node, so the edges after the first are skipped"
    )]
    CutOff(Name),
    #[error(
        "on reaching `{node}` it turns into `{entity}`, which has no `Construction` on the same graph"
    )]
    LeftGraph { node: Name, entity: Name },
    #[error("spawning `{prototype}`{} sets off actions without end", graph.map(|g| format!(" of graph `{g}`")).unwrap_or_default())]
    Runaway { prototype: Name, graph: Option<Name> },
    #[error("it takes {0}, which is for the host to bring about")]
    ForHost(String),
    #[error("it goes round in circles")]
    Circles,
    #[error("it takes more than {REHEARSAL_TICKS} ticks, the limit")]
    TooLong,
}
