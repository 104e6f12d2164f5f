//! The traits by which a game adds actions, conditions, steps and components.
//!
//! Implement one and put it in the [`Registry`](crate::Registry). The built-in behaviours come in
//! by the same door.
//!
//! A behaviour describes itself: an action by its [`Effect`]s, a condition by its [`Requirement`], a
//! step by its [`Need`], a placement by its [`SiteRule`]. The [solver](crate::solver) reasons from
//! those. A behaviour that declares nothing still runs, but is opaque to it.

mod action;
mod condition;
mod effect;
mod filter;
mod mechanism;
mod placement;
mod step;
mod want;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

pub use action::{Action, Subject};
pub use condition::{Condition, Requirement};
pub use effect::{Effect, Handover, Snap};
pub use filter::{ItemFilter, Whitelist};
use hullwright_content::{Node, Span};
use hullwright_core::Name;
pub use mechanism::{Click, Mechanism, Occasion, Offer, ToolUse};
pub use placement::{Placement, Site, SiteRule};
pub use step::{Need, StepKind, Trigger};
pub use want::Want;

use crate::{EntityRef, Event, WorldState};

/// A behaviour with the name and the fields that it was written with.
#[derive(Debug)]
pub struct Named<T: ?Sized> {
    /// Its `!type:` name, or for a step the key that tells its kind.
    pub name: Name,
    /// Its mapping in the content.
    pub written: Node,
    behaviour: Arc<T>,
}

impl<T: ?Sized> Named<T> {
    pub(crate) fn new(name: Name, written: &Node, behaviour: Arc<T>) -> Self {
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

/// The sorts of behaviour that a graph, a recipe or a damage threshold can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// An [`Action`].
    Action,
    /// A [`Condition`].
    Condition,
    /// A [`Placement`].
    Placement,
    /// A [`StepKind`].
    Step,
    /// A [`DamageTrigger`](crate::mechanisms::DamageTrigger).
    Trigger,
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Action => "action",
            Self::Condition => "condition",
            Self::Placement => "placement condition",
            Self::Step => "step",
            Self::Trigger => "trigger",
        })
    }
}

/// A behaviour that content names, and that is not registered or could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// What sort it is.
    pub family: Family,
    /// Its name.
    pub name: Name,
    /// Where it is written.
    pub span: Span,
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} `{}`, which is unknown or unreadable", self.family, self.name)
    }
}

/// Stands in for an [`Unknown`]: it does nothing, never holds and accepts nothing.
#[derive(Debug)]
pub(crate) struct Opaque(pub(crate) Name);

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

impl Placement for Opaque {
    fn allows(&self, _: &WorldState, _: Site) -> bool {
        false
    }
}

impl StepKind for Opaque {}
