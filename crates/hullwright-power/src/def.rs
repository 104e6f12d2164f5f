//! What a prototype says about power.

use hullwright_core::{Face, Name};
use hullwright_kernel::rules::{EntityDef, Port};

use crate::units::Watts;

/// The component `GridConductor`: a cable, or anything else that carries power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConductorDef {
    /// Its kind of network. Different kinds never join.
    pub network: Option<Name>,
    /// Whether it reaches to the deck above.
    pub up: bool,
    /// Whether it reaches to the deck below.
    pub down: bool,
}

impl ConductorDef {
    /// Whether it can join a conductor across this face.
    pub fn reaches(self, face: Face) -> bool {
        match face {
            Face::Up => self.up,
            Face::Down => self.down,
            _ => true,
        }
    }
}

/// What generators, batteries and consumers have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceDef {
    /// The kind of network that it joins.
    pub network: Option<Name>,
    /// Its priority until another is set. Higher goes first.
    pub priority: i32,
    /// Whether it is switched on when it spawns.
    pub starts_on: bool,
    /// Whether actors may switch it and set its priority. The host always may.
    pub is_adjustable: bool,
    /// The edges at which it takes a conductor. With none, any edge will do.
    pub ports: Vec<Port>,
    /// What it does with power.
    pub role: Role,
}

/// What a device does with power.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The component `GridGenerator`.
    Generator(GeneratorDef),
    /// The component `GridBattery`.
    Battery(BatteryDef),
    /// The component `GridConsumer`.
    Consumer {
        /// What it takes for as long as it runs.
        draw: Watts,
    },
}

/// A device that makes power.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneratorDef {
    /// The most that it gives.
    pub output: Watts,
    /// The joules in one item of each stack or entity that it burns. With none, it needs no fuel.
    pub fuels: Vec<(Name, u64)>,
    /// The container that it takes fuel from.
    pub container: Name,
}

impl GeneratorDef {
    /// Whether it runs on fuel.
    pub fn needs_fuel(&self) -> bool {
        !self.fuels.is_empty()
    }

    /// The joules that it gets from one such item, if that is a fuel.
    pub fn joules_in(&self, item: &EntityDef) -> Option<u64> {
        let ids = [item.good().id(), item.usual, item.id];
        self.fuels.iter().find(|(id, _)| ids.contains(id)).map(|&(_, joules)| joules)
    }
}

/// A device that stores energy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatteryDef {
    /// The joules that it holds when full.
    pub capacity: u64,
    /// The joules that it spawns with.
    pub charge: u64,
    /// The most that it takes.
    pub charge_rate: Watts,
    /// The most that it gives.
    pub discharge_rate: Watts,
    /// The joules that it must regain, once flat, before it gives again.
    pub restart: u64,
    /// The level that it shows when full.
    pub levels: u64,
}

/// The power components of a prototype.
#[easy_ext::ext(PowerDef)]
pub impl EntityDef {
    /// Present if it carries power.
    fn conductor(&self) -> Option<ConductorDef> {
        self.part().copied()
    }

    /// Present if it is a generator, a battery or a consumer.
    fn power_device(&self) -> Option<&DeviceDef> {
        self.part()
    }
}
