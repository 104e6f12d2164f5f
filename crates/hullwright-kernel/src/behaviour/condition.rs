use std::fmt::{self, Debug};

use hullwright_content::Message;
use hullwright_protocol::Unmet;

use super::Named;
use super::guide_line::GuideLine;
use crate::state::EntityRef;

/// A test that an entity must pass for a step of an edge to be taken.
pub trait Condition: Debug + Send + Sync {
    /// Whether the entity passes.
    fn holds(&self, entity: EntityRef<'_>) -> bool;

    /// What would make it pass, as data; `None` if it is opaque.
    fn requirement(&self) -> Option<&Requirement> {
        None
    }

    /// What to tell someone who examines an entity that does not pass.
    fn hints(&self, _entity: EntityRef<'_>) -> Vec<Message> {
        Vec::new()
    }

    /// Its lines in a recipe's guide.
    fn guide(&self) -> Vec<GuideLine> {
        Vec::new()
    }
}

/// What makes a [`Condition`] true.
pub type Requirement = hullwright_protocol::Requirement<Named<dyn Condition>>;

impl Named<dyn Condition> {
    /// What it asks for, as plain data for a refusal.
    pub fn unmet(&self) -> Unmet {
        let requirement = self.requirement().map(|requirement| requirement.map(Self::unmet));
        Unmet { condition: self.name, requirement }
    }
}

impl EntityRef<'_> {
    /// The hints of those conditions that do not hold.
    pub fn hints(self, conditions: &[Named<dyn Condition>]) -> Vec<Message> {
        let unmet = conditions.iter().filter(|condition| !condition.holds(self));
        unmet.flat_map(|condition| condition.hints(self)).collect()
    }
}

impl fmt::Display for Named<dyn Condition> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.requirement() {
            Some(requirement) => fmt::Display::fmt(requirement, f),
            None => write!(f, "the condition `{}` must hold", self.name),
        }
    }
}
