//! Construction: how entities move along their graphs, and the text that explains it to players.
//!
//! Add it to a registry with [`register`], and import the [`prelude`] for the methods that it adds to
//! the kernel's types.
//!
//! | To | See |
//! |---|---|
//! | read the compiled content | [`graph`], [`recipe`] |
//! | show guides, hints and a menu | [`guide`](prelude::ConstructionRules::guide), [`examine`](prelude::ConstructionEntity::examine), [`Menu`] |
//! | add steps and placement conditions | [`StepKind`], [`Placement`] |
//! | ask what to do next | [`solver`] |
//! | find out whether a recipe works, and what it takes | [`rehearsal`], [`Bill`] |

mod advance;
mod bill;
mod builtin;
mod click;
mod examine;
mod extensions;
mod first_edge;
mod flooring;
mod ghost;
pub mod graph;
mod guide;
mod hooks;
pub mod limits;
mod menu;
mod node_change;
mod node_state;
mod placement;
mod queue;
pub mod recipe;
mod records;
mod registry;
pub mod rehearsal;
mod room;
mod schema;
pub mod solver;
mod step;
mod system;

pub use advance::STEP_WORK;
pub use bill::{Bill, BillEntry};
pub use click::Route;
pub use first_edge::RECIPE_WORK;
pub use flooring::Flooring;
pub use ghost::Foreseen;
pub use graph::ingredients;
pub use hooks::{Erecting, ForeignGhostClicked, NodeReached};
pub use menu::{Menu, MenuEntry};
pub use placement::{Placement, Site};
pub use queue::Construction;
pub use step::StepKind;
pub use system::register;

/// The traits that add construction's methods to the kernel's types.
pub mod prelude {
    pub use crate::extensions::{ConstructionEntity, ConstructionWorld};
    pub use crate::flooring::{FlooringDef, FlooringEntity, FlooringRules};
    pub use crate::graph::{ConstructionDef, GraphRules};
    pub use crate::guide::ConstructionRules;
    pub use crate::node_state::GraphEntity;
    pub use crate::placement::ConstructionSiteRule;
    pub use crate::recipe::RecipeRules;
    pub use crate::registry::{ConstructionReader, ConstructionRegistry};
    pub use crate::solver::{SolverEntity, SolverMove};
    pub use crate::step::ConstructionNeed;
}
