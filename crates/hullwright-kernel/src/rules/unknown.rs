use std::fmt;

use hullwright_content::Span;
use hullwright_core::Name;

/// The sorts of behaviour that a graph, a recipe or a damage threshold can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// An [`Action`](crate::behaviour::Action).
    Action,
    /// A [`Condition`](crate::behaviour::Condition).
    Condition,
    /// A condition on where a recipe is built.
    Placement,
    /// A kind of step.
    Step,
    /// A test of damage.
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
