//! Systems: the parts of a game that have state, commands and events of their own.
//!
//! Construction, crew, cargo and power are systems, and use only what is here. Implement [`System`], say
//! in [`System::setup`] what it has and hears of, and add it with [`Registry::system`].
//!
//! | To | Call on [`Setup`] | And on the world |
//! |---|---|---|
//! | read a component | [`component`](Setup::component) | [`EntityDef::part`](crate::rules::EntityDef::part) |
//! | keep state for the world | nothing: it is the system's own value | [`WorldState::system`] |
//! | keep state for entities | [`entity_state`](Setup::entity_state) | [`WorldState::set_state`] |
//! | take commands | [`command`](Setup::command), [`act`](Setup::act) | |
//! | tell the host | | [`WorldState::emit`] |
//! | wait | [`on_alarm`](Setup::on_alarm), [`on_tick`](Setup::on_tick) | [`WorldState::set_alarm`] |
//! | hear of changes | [`listen`](Setup::listen), [`on_change`](Setup::on_change), [`on_event`](Setup::on_event) | |
//!
//! A system must be deterministic: take time from [`WorldState::now`] and chance from
//! [`WorldState::random`], and never go through a hash map in its own order.

mod access;
mod saved;
mod setup;

use std::fmt::Debug;

pub use saved::State;
pub use setup::Setup;

pub use crate::registry::Compiler;
use crate::registry::Registry;
#[cfg(doc)]
use crate::state::WorldState;
pub use crate::state::dispatch::{EntityState, Loading, Phase, Removal};
pub use crate::storage::journal::{Change, Changes};

/// The hooks that the kernel raises.
///
/// A hook is a value that is passed to the systems which [asked](Setup::on) for its type, at once and in
/// the middle of what raised it. Use one where it matters that nothing happens in between, and the
/// [journal](Change) otherwise. A system can define and [raise](crate::WorldState::raise) its own.
pub mod hooks {
    pub use crate::hooks::*;
}

/// A part of a game. Each world has one value of it, which starts as the default, and is hashed and saved
/// with the world. Mark indices that can be rebuilt `#[serde(skip)]`.
pub trait System: State + Clone + Debug + Default + Send + Sync {
    /// Registers its components, state, commands and handlers.
    fn setup(setup: &mut Setup<'_, Self>);
}

impl Registry {
    /// Adds a system, unless it has been added. Systems tick and settle in the order of their adding.
    ///
    /// # Panics
    /// If another has its name, or there are more than [`limits::SYSTEMS`](crate::limits::SYSTEMS).
    pub fn system<S: System>(&mut self) -> &mut Self {
        if let Some(mut setup) = Setup::<S>::begin(self) {
            S::setup(&mut setup);
        }
        self
    }
}
