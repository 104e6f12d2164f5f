//! The traits by which a game adds actions, conditions and components.
//!
//! Implement one and put it in the [`Registry`](crate::Registry). The built-in behaviours come in
//! by the same door.
//!
//! A behaviour describes itself: an action by its [`Effect`]s, a condition by its [`Requirement`], a
//! mechanism by its [`Move`]s and recipes. Solvers and planners reason from those. A behaviour that
//! declares nothing still runs, but is opaque to them.

mod action;
mod condition;
mod guide_line;
mod mechanism;
mod moves;

use std::ops::Deref;
use std::sync::Arc;

pub(crate) use action::EffectHandlers;
pub use action::{Action, Effect, Handover, Snap, Subject};
pub use condition::{Condition, Requirement};
pub use guide_line::GuideLine;
use hullwright_content::Node;
use hullwright_core::Name;
use hullwright_protocol::Event;
pub use mechanism::{Click, Flow, Mechanism, Occasion, Offer, ToolUse};
pub use moves::Move;

pub use crate::rules::unknown::{Family, Unknown};
use crate::state::{EntityRef, WorldState};

/// A behaviour with the name and the fields that it was written with.
#[derive(Debug)]
pub struct Named<T: ?Sized> {
    /// Its `!type:` name, or for a step the key that tells its kind.
    pub name: Name,
    /// Its mapping in the content.
    pub written: Node,
    behaviour: Arc<T>,
}

/// Makes a [`Named`] printable, for a sort of behaviour that another crate defines.
pub trait Describe {
    /// Says what the behaviour asks for. `name` is the one that it was written with.
    ///
    /// # Errors
    /// If the formatter fails.
    fn describe(&self, name: Name, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result;
}

impl<T: Describe + ?Sized> std::fmt::Display for Named<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.behaviour.describe(self.name, f)
    }
}

impl<T: ?Sized> Named<T> {
    /// A behaviour that was read from `written`.
    pub fn new(name: Name, written: &Node, behaviour: Arc<T>) -> Self {
        Self { name, written: written.clone(), behaviour }
    }
}

impl<T: ?Sized> Clone for Named<T> {
    fn clone(&self) -> Self {
        Self::new(self.name, &self.written, Arc::clone(&self.behaviour))
    }
}

impl<T: ?Sized> Deref for Named<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.behaviour
    }
}

/// Stands in for an [`Unknown`]: it does nothing, never holds and accepts nothing.
#[derive(Debug)]
pub struct Opaque(pub Name);

impl Action for Opaque {
    fn run(&self, world: &mut WorldState, subject: Subject) {
        world.emit(Event::UnknownAction { entity: subject.entity, action: self.0 });
    }
}

impl Condition for Opaque {
    fn holds(&self, _: EntityRef<'_>) -> bool {
        false
    }
}
