//! The kitchen and the laboratory: reactions in vessels, and the appliances and knives that go with them.
//!
//! A [`Reaction`] runs by itself wherever its reactants meet. An [`Appliance`] dispenses, separates, grinds,
//! mixes or heats, and a tool cuts up what is [`Refinable`]. [`prepare`] says what can be made that way, and
//! in which order to pour.
//!
//! [`register`] adds the system to a [`Registry`], and the [`prelude`] has the methods that it adds to
//! the kernel's types.

mod appliance;
mod chemistry;
mod contents;
pub mod limits;
mod mixture;
pub mod prepare;
mod reaction;
mod refine;
mod schema;
mod system;

use hullwright_kernel::Registry;

pub use appliance::{Appliance, Extractable, Manner, Program, Treatment, orders};
pub use chemistry::{Chemistry, Ran};
pub use mixture::Mixture;
pub use reaction::{Reactant, Reaction, Spawn};
pub use refine::{Refinable, Refined};

/// The extension traits of this crate.
pub mod prelude {
    pub use crate::appliance::ApplianceEntity;
    pub use crate::chemistry::KitchenRules;
    pub use crate::contents::{KitchenItem, KitchenWorld};
}

/// Adds `reaction`s, the components of appliances and of what they work on, and the system that runs them.
///
/// Call it after [`hullwright_stations::register`], as an appliance that stands in one place is a station.
pub fn register(registry: &mut Registry) {
    registry.describe(schema::describe);
    registry.system::<system::Kitchen>();
    registry.locale(include_str!("defaults.ftl"));
    appliance::register(registry);
    refine::register(registry);
}
