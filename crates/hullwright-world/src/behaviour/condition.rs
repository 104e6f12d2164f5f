use std::fmt::{self, Debug};

use hullwright_content::Message;
use hullwright_core::{Name, Quantity};

use super::Named;
use crate::construction::GuideLine;
use crate::{EntityRef, Switch};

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
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Requirement {
    /// A switch is on, or off.
    Switch { switch: Switch, on: bool },
    /// Every wire is cut, or none is.
    Wires { cut: bool },
    /// A container holds something, or nothing.
    Container { container: Name, filled: bool },
    /// A machine frame has a board and all that the board asks for.
    FrameComplete,
    /// A solution holds at least this much of a reagent.
    Reagent { solution: Name, reagent: Name, quantity: Quantity },
    /// A solution holds nothing.
    Drained { solution: Name },
    /// The entity has a tag.
    Tag(Name),
    /// Something on the entity's tile has a component, or nothing does.
    OnTile { component: Name, present: bool },
    /// The entity has no damage.
    Intact,
    /// All of these hold.
    All(Vec<Named<dyn Condition>>),
    /// One of these holds.
    Any(Vec<Named<dyn Condition>>),
}

/// Says what is required: `it must be anchored`.
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join = |members: &[Named<dyn Condition>], word| {
            members.iter().map(Named::to_string).collect::<Vec<_>>().join(word)
        };
        match self {
            Self::Switch { switch, on } => write!(f, "it must be {}", switch.describe(*on)),
            Self::Wires { cut: true } => f.write_str("all its wires must be cut"),
            Self::Wires { cut: false } => f.write_str("all its wires must be whole"),
            Self::Container { container, filled } => {
                write!(f, "its `{container}` must {}be empty", if *filled { "not " } else { "" })
            }
            Self::FrameComplete => f.write_str("it must have a board and all the board's parts"),
            Self::Reagent { reagent, quantity, .. } => {
                write!(f, "it must hold {quantity} of `{reagent}`")
            }
            Self::Drained { solution } => write!(f, "its solution `{solution}` must be empty"),
            Self::Tag(tag) => write!(f, "it must have the tag `{tag}`"),
            Self::OnTile { component, present } => {
                write!(f, "its tile must have {} `{component}`", if *present { "a" } else { "no" })
            }
            Self::Intact => f.write_str("it must be undamaged"),
            Self::All(members) => f.write_str(&join(members, " and ")),
            Self::Any(members) => f.write_str(&join(members, " or ")),
        }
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
