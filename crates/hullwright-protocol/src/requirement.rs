//! What conditions ask of an entity or of a building site.

use std::fmt;

use hullwright_core::{Name, Quantity};
use serde::{Deserialize, Serialize};

use crate::filter::Whitelist;
use crate::switch::Switch;

/// What makes a condition true. `C` is the type of the conditions that it may be made of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Requirement<C> {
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
    All(Vec<C>),
    /// One of these holds.
    Any(Vec<C>),
}

impl<C> Requirement<C> {
    /// The same requirement, with each of the conditions that it is made of converted.
    pub fn map<D>(&self, convert: impl FnMut(&C) -> D) -> Requirement<D> {
        match *self {
            Self::Switch { switch, on } => Requirement::Switch { switch, on },
            Self::Wires { cut } => Requirement::Wires { cut },
            Self::Container { container, filled } => Requirement::Container { container, filled },
            Self::FrameComplete => Requirement::FrameComplete,
            Self::Reagent { solution, reagent, quantity } => {
                Requirement::Reagent { solution, reagent, quantity }
            }
            Self::Drained { solution } => Requirement::Drained { solution },
            Self::Tag(tag) => Requirement::Tag(tag),
            Self::OnTile { component, present } => Requirement::OnTile { component, present },
            Self::Intact => Requirement::Intact,
            Self::All(ref members) => Requirement::All(members.iter().map(convert).collect()),
            Self::Any(ref members) => Requirement::Any(members.iter().map(convert).collect()),
        }
    }
}

/// Says what is required: `it must be anchored`.
impl<C: fmt::Display> fmt::Display for Requirement<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join =
            |members: &[C], word| members.iter().map(C::to_string).collect::<Vec<_>>().join(word);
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

/// A condition, as a refusal tells it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unmet {
    /// The name of its type.
    pub condition: Name,
    /// What would make it true; `None` if it does not describe itself.
    pub requirement: Option<Requirement<Unmet>>,
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&describe(self.condition, self.requirement.as_ref()))
    }
}

/// What a condition asks for, or else its name.
pub(crate) fn describe(condition: Name, wanted: Option<&impl fmt::Display>) -> String {
    wanted.map_or_else(|| format!("the condition `{condition}` must hold"), ToString::to_string)
}

/// What a placement condition asks of a site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum SiteRule {
    /// A floor with nothing solid on it. `mobs` counts all that stops a walker as solid.
    Clear { mobs: bool, allow_space: bool, allow_flimsy: bool },
    /// No anchored entity on the tile has this tag.
    Without(Name),
    /// An entity on the tile has this component.
    With(Name),
    /// The floor is one of these.
    Floor(Vec<Name>),
    /// On the face of a wall that the builder can see.
    OnWall,
    /// The builder passes this list.
    User(Whitelist),
    /// All of these hold.
    All(Vec<SiteRule>),
    /// One of these holds.
    Any(Vec<SiteRule>),
    /// The tile is empty space.
    NoFloor,
}

impl fmt::Display for SiteRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn join(items: &[impl ToString], word: &str) -> String {
            items.iter().map(ToString::to_string).collect::<Vec<_>>().join(word)
        }
        match self {
            Self::Clear { .. } => f.write_str("it needs a firm floor with nothing solid on it"),
            Self::Without(tag) => write!(f, "nothing tagged `{tag}` may stand on the tile"),
            Self::With(component) => write!(f, "it must stand on something with `{component}`"),
            Self::Floor(floors) => write!(f, "the floor must be {}", join(floors, " or ")),
            Self::NoFloor => f.write_str("it goes where there is no floor"),
            Self::OnWall => f.write_str("it must go on a wall, facing the builder's side"),
            Self::User(_) => f.write_str("it needs another kind of builder"),
            Self::All(rules) => f.write_str(&join(rules, ", and ")),
            Self::Any(rules) => f.write_str(&join(rules, ", or ")),
        }
    }
}
