mod effect;

use std::fmt::Debug;

pub use effect::{Effect, Handover, Snap};
use hullwright_core::EntityId;

use crate::state::WorldState;

/// Whom an action is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    /// The thing being built.
    pub entity: EntityId,
    /// Who is working on it. There is nobody when it spawns, cooks or breaks.
    pub user: Option<EntityId>,
}

/// Something that happens when a node is reached, or a step or an edge is completed.
///
/// Give [`Action::effects`] if they can say what the action does, or else [`Action::run`].
pub trait Action: Debug + Send + Sync {
    /// What the action takes and gives, as data; `None` if it is opaque.
    fn effects(&self) -> Option<&[Effect]> {
        None
    }

    /// Does it. By default, this carries out the effects.
    fn run(&self, world: &mut WorldState, subject: Subject) {
        for effect in self.effects().unwrap_or_default() {
            world.carry_out(effect, subject);
        }
    }
}

impl Action for Effect {
    fn effects(&self) -> Option<&[Effect]> {
        Some(std::slice::from_ref(self))
    }
}

impl Action for Vec<Effect> {
    fn effects(&self) -> Option<&[Effect]> {
        Some(self)
    }
}

/// The systems' handlers for the effects that the kernel does not carry out.
#[derive(Clone, Default)]
pub(crate) struct EffectHandlers(pub(crate) Vec<fn(&mut WorldState, &Effect, Subject)>);
