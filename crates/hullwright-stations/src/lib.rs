//! Crafting by [`CraftRecipe`](hullwright_kernel::rules::CraftRecipe): by hand with [`Act::Craft`](hullwright_protocol::Act::Craft),
//! and at a station with [`Act::Order`](hullwright_protocol::Act::Order).
//!
//! An actor works at a recipe that has tools, that only adds fuel, or whose station is attended. Any other is
//! loaded into its station, which then works alone. Either way the ingredients stay where they are
//! until the end, so work that is cut short loses nothing.
//!
//! [`register`] adds the system to a [`Registry`], and the [`prelude`] has the methods that it adds to
//! the kernel's types.

mod by_hand;
mod components;
mod gather;
mod harvest;
mod intake;
pub mod limits;
mod mechanism;
mod queries;
mod queue;
mod recipes;
mod records;
mod schema;
mod station;
mod stores;
mod system;
mod wear;
mod worth;

use hullwright_kernel::Registry;

pub use harvest::Harvestable;
pub use queries::CRAFT_WORK;
pub use queue::{AutomaticVetoes, TIMED_RUN};
pub use records::Unlocked;
pub use station::Station;

/// The extension traits of this crate.
pub mod prelude {
    pub use crate::components::MakeStation;
    pub use crate::harvest::HarvestEntity;
    pub use crate::queries::StationEntity;
    pub use crate::queue::StationWorld;
    pub use crate::recipes::StationRules;
    pub use crate::station::StationDef;
    pub use crate::stores::{StoresEntity, StoresWorld};
    pub use crate::wear::{WearDef, WearItem};
    pub use crate::worth::WantWorth;
}

/// Adds `craftRecipe`s, the components of stations, and the system that runs them.
///
/// Call it after [`hullwright_logistics::register`], as a station's slots are its logistic groups.
pub fn register(registry: &mut Registry) {
    registry.describe(schema::describe);
    registry.system::<system::Stations>();
    registry.locale(include_str!("defaults.ftl"));
    components::register(registry);
}
