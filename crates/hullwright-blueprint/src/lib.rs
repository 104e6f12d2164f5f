//! Plans of many things: a [`Blueprint`] is copied from a world or read from text, turned and mirrored, and
//! [pasted](Paste) as ghosts that belong to the colony.
//!
//! [`register`] adds the system to a registry, and the [`prelude`] has the methods that it adds to the
//! kernel's types.

mod blueprint;
mod copy;
pub mod limits;
mod paste;
mod plans;
mod read;
mod settings;
mod standard;
mod system;
mod write;

pub use blueprint::{Blueprint, Piece};
pub use paste::{CancelPlan, Paste, Pasted};
pub use plans::PlanId;
pub use settings::{SettingCopier, Settings};
pub use system::register;

/// The traits that add this crate's methods to the kernel's types.
pub mod prelude {
    pub use crate::paste::{BlueprintWorld, PasteWorld};
    pub use crate::plans::PlannedEntity;
    pub use crate::read::BlueprintRules;
    pub use crate::settings::BlueprintRegistry;
}
