use std::fmt::{self, Debug};

use hullwright_core::{Direction, EntityId, Name, Position};

use super::{Named, Whitelist};
use crate::WorldState;
use crate::construction::GuideLine;

/// Where and by whom a recipe is about to be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The builder.
    pub user: EntityId,
    /// The ghost's position; for an item, the builder's.
    pub at: Position,
    /// The way that the ghost faces.
    pub facing: Direction,
}

/// A test that a site must pass for a recipe to be started there.
pub trait Placement: Debug + Send + Sync {
    /// Whether the site passes.
    fn allows(&self, world: &WorldState, site: Site) -> bool;

    /// What sort of site passes, as data; `None` if it is opaque.
    fn rule(&self) -> Option<&SiteRule> {
        None
    }

    /// Its line in a recipe's guide.
    fn guide(&self) -> Option<GuideLine> {
        None
    }
}

/// What a [`Placement`] asks of a site.
#[derive(Clone, Debug, PartialEq, Eq)]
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
            Self::OnWall => f.write_str("it must go on a wall, facing the builder's side"),
            Self::User(_) => f.write_str("it needs another kind of builder"),
            Self::All(rules) => f.write_str(&join(rules, ", and ")),
            Self::Any(rules) => f.write_str(&join(rules, ", or ")),
        }
    }
}

impl fmt::Display for Named<dyn Placement> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule() {
            Some(rule) => fmt::Display::fmt(rule, f),
            None => write!(f, "the condition `{}` must hold", self.name),
        }
    }
}
