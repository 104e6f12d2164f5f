//! How something looks while it is built.

use std::fmt;

use hullwright_core::Name;
use hullwright_core::view::EntityView;
use hullwright_kernel::EntityRef;

use crate::node_state::GraphEntity;

/// How something looks at one point of being built or taken apart. Prints as where that is.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The node that it is at.
    pub node: Name,
    /// The node that it is on its way to, with the steps done and the steps in all.
    pub progress: Option<(Name, usize, usize)>,
    /// What a client would be told.
    pub view: EntityView,
}

impl Stage {
    pub(crate) fn of(entity: EntityRef<'_>) -> Option<Self> {
        let rules = entity.world().rules();
        let progress = entity
            .progress()
            .map(|(edge, done)| (rules[rules[edge].to].name, done, rules[edge].steps.len()));
        Some(Self { node: entity.node()?.name, progress, view: entity.view() })
    }

    pub(super) fn repeats(&self, other: &Self) -> bool {
        (self.node, self.view.prototype, &self.view.appearance)
            == (other.node, other.view.prototype, &other.view.appearance)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.progress {
            Some((to, done, all)) => write!(f, "{} to {to}, {done}/{all}", self.node),
            None => f.write_str(&self.node),
        }
    }
}
