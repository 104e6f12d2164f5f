//! The components that graphs rely on: anchoring, panels, doors, welding, damage, frames, storage.

mod anchor;
mod assembly;
mod closure;
mod control;
mod damage;
mod destructible;
mod door;
mod indicator;
mod machine;
mod storage;
mod vessel;
mod welder;
mod wires;

pub use assembly::PartAssembly;
pub use control::{Control, Means};
pub(crate) use damage::damage_group;
pub use destructible::{DamageTrigger, Destructible, Threshold};
pub(crate) use indicator::StackIndicator;
pub use indicator::{ContentsIndicator, Indicator};
pub use machine::{Board, MACHINE_BOARD, MACHINE_PARTS, Machine, MachineFrame, Part};
pub(crate) use storage::loose_item;
pub use storage::{DECONSTRUCTED, Ejector};
pub use vessel::{Drainable, Refillable};
pub use welder::Welder;
pub use wires::{WireGuard, Wires};

use crate::Registry;

/// The order is that in which mechanisms are offered a click.
pub(crate) fn register(registry: &mut Registry) {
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
}
