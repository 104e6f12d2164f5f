//! Timed actions: an actor takes a while over something, and it comes to nothing if they move, are hurt,
//! or lose the target or the tool.
//!
//! A system [registers](crate::system::Setup::work) a kind of work, and starts it with
//! [`WorldState::begin_work`] or [`WorldState::schedule_work`].

use hullwright_core::{EntityId, Name, Quantity, Ticks};

use crate::behaviour::Click;
#[cfg(doc)]
use crate::state::WorldState;
pub use crate::state::dispatch::WorkKind;
pub use crate::storage::entity::Work;

/// The kind of the work that a [mechanism](crate::behaviour::Offer::Work) offers.
pub const MECHANISM: &str = "hullwright.mechanism";

/// Work that is to be started.
#[derive(Clone, Copy, Debug)]
pub struct WorkStart {
    /// The name that its [`WorkKind`] is registered under.
    pub kind: Name,
    /// Tells it from other work of its kind.
    pub name: Name,
    /// How long it takes.
    pub ticks: Ticks,
    /// The click that it follows from, whose target must stay in reach and whose item in hand.
    pub click: Option<Click>,
    /// What the click's item pays, if it is used as a tool.
    pub fuel: Option<Quantity>,
    /// Where the progress bar is shown, if there is no click.
    pub shown_on: Option<EntityId>,
}

/// What became of work that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// It takes no time, so the caller completes it now.
    None,
    /// It is under way.
    Started,
    /// The same work was under way, and has been cancelled instead.
    CalledOff,
}

impl Work {
    /// The click that it follows from, given its actor.
    pub fn click(&self, user: EntityId) -> Option<Click> {
        Some(Click { user, item: self.item, target: self.bound_target()? })
    }
}
