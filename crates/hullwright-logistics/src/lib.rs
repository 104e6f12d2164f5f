//! Ducts and cargo blocks as a system of a world. The routing itself is [`hullwright_cargo`]'s.
//!
//! An entity with one of the components `CargoDuct`, `CargoMachine` or `Logistics` takes part while it
//! is anchored, unless another on its tile already does.
//!
//! [`register`] adds the system to a [`Registry`], and the [`prelude`] has the methods that it adds to
//! the kernel's types.

mod components;
mod def;
mod filters;
mod host;
pub mod limits;
mod mechanism;
mod members;
mod pace;
mod queries;
mod records;
mod refit;
mod saved;
mod schema;
mod settings;
mod state;
mod system;
mod wings;

use hullwright_kernel::Registry;

pub use def::{BlockDef, CargoDef, GroupDef};
pub use hullwright_cargo::{
    Block, CargoError, Display, DisplayChanges, Hand, Machine, MachineKind, Role, Side, Stats,
    Status, Width,
};
pub use hullwright_kernel::behaviour::Flow;
pub use hullwright_protocol::{Filter, Refit, Setting, Ware};
pub use settings::{SETTING_KEYS, read_face, read_settings};

/// The extension traits of this crate.
pub mod prelude {
    pub use crate::def::LogisticsDef;
    pub use crate::filters::CargoFilters;
    pub use crate::queries::{DuctDisplays, LogisticsEntity, LogisticsWorld};
    pub use crate::refit::RefitWorld;
}

/// Adds the cargo components, and the system that runs them.
pub fn register(registry: &mut Registry) {
    registry.describe(schema::describe);
    registry.system::<state::Logistics>();
    registry.locale(include_str!("defaults.ftl"));
    components::register(registry);
}
