//! The standard components, actions and conditions that construction graphs rely on: anchoring, panels,
//! doors, welding, damage, machine frames and storage.
//!
//! [`register`] adds them to a [`Registry`]. Most components are read as one or more
//! [`Mechanism`](hullwright_kernel::behaviour::Mechanism)s, which an entity's definition gives back by
//! type: `def.mechanism::<Welder>()`. The [`prelude`] has the methods that this crate adds to the
//! kernel's types.

mod actions;
mod anchor;
mod assembly;
mod closure;
mod components;
mod conditions;
mod control;
mod damage;
mod damage_types;
mod destructible;
mod door;
mod footprint;
mod indicator;
mod lifting;
mod machine;
mod records;
mod schema;
mod storage;
mod system;
mod vessel;
mod welder;
mod wires;

use hullwright_kernel::Registry;

pub use assembly::PartAssembly;
pub use closure::Locker;
pub use components::read_solution;
pub use control::{Control, Means};
pub use damage::Repairable;
pub use damage_types::read_damage;
pub use destructible::{DamageTrigger, Destructible, Threshold};
pub use footprint::Overhang;
pub use indicator::{ContentsIndicator, Indicator};
pub use machine::{
    Board, BoardInserted, MACHINE_BOARD, MACHINE_PARTS, Machine, MachineFrame, Part,
};
pub use storage::{DECONSTRUCTED, Ejector, Receptacle, Surface};
pub use vessel::{Drainable, Inert, Pouring, Refillable, Spiker};
pub use welder::Welder;
pub use wires::{WireGuard, Wires};

/// The extension traits of this crate.
pub mod prelude {
    pub use crate::damage::{DamageEntity, DamageWorld};
    pub use crate::footprint::FootprintWorld;
    pub use crate::lifting::{LiftingEntity, LiftingWorld};
    pub use crate::vessel::{VesselEntity, VesselItem, VesselWorld};
}

/// Adds the standard components, actions and conditions.
pub fn register(registry: &mut Registry) {
    registry.describe(schema::describe);
    registry.system::<system::Mechanisms>();
    registry.locale(include_str!("defaults.ftl"));
    // Components are read, and their mechanisms offered a click, in this order.
    actions::register(registry);
    components::register(registry);
    conditions::register(registry);
    damage::register(registry);
    destructible::register(registry);
    machine::register(registry);
    assembly::register(registry);
    anchor::register(registry);
    wires::register(registry);
    door::register(registry);
    closure::register(registry);
    welder::register(registry);
    vessel::register(registry);
    storage::register(registry);
    // It stretches the solid parts that the others have added.
    registry.system::<footprint::Footprints>();
}
