//! What a host can ask about a device or a network.

use hullwright_core::{EntityId, Faces};
use hullwright_kernel::EntityRef;
use serde::{Deserialize, Serialize};

use crate::def::{PowerDef, Role};
use crate::device::{Battery, Device, Generator};
use crate::messages::Status;
use crate::networks::Power;
use crate::share::{Class, Share};
use crate::units::{Energy, Watts};

/// A generator, a battery or a consumer at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeviceReport {
    /// What it is doing, or why nothing.
    pub status: Status,
    /// Whether it is switched on.
    pub is_on: bool,
    /// Its priority. Higher goes first.
    pub priority: i32,
    /// What it gives to its network.
    pub gives: Watts,
    /// What it takes from its network.
    pub takes: Watts,
    /// A battery's charge, or the energy in all of a generator's fuel.
    pub energy: Energy,
}

/// A network at one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NetworkReport {
    /// The most that its generators and batteries could give now.
    pub supply: Watts,
    /// The draw of all consumers that are switched on.
    pub demand: Watts,
    /// The draw of those that run.
    pub consumed: Watts,
    /// What its generators give. The difference from `consumed` goes into its batteries, or comes
    /// out of them.
    pub generated: Watts,
    /// What its batteries hold.
    pub stored: Energy,
    /// What they would hold if they were full.
    pub capacity: Energy,
    /// How many tiles have one of its conductors.
    pub tiles: usize,
    /// Its devices, oldest first.
    pub devices: Vec<EntityId>,
}

/// An entity's part in a power network.
#[easy_ext::ext(PowerEntity)]
pub impl<'w> EntityRef<'w> {
    /// What it is doing, if it is a generator, a battery or a consumer.
    fn power(self) -> Option<DeviceReport> {
        let def = self.def().power_device()?;
        let device = Device::now(self, def);
        let energy = match &def.role {
            Role::Generator(def) => Generator { entity: self, def }.reserve(device),
            _ => device.energy,
        };
        Some(DeviceReport {
            status: device.status.unwrap_or(Status::NoConductor),
            is_on: device.is_on,
            priority: device.priority(def),
            gives: device.giving(),
            takes: device.taking(),
            energy: Energy(energy),
        })
    }

    /// The network that this device or conductor is part of. It takes time for each device on it.
    fn power_network(self) -> Option<NetworkReport> {
        let world = self.world();
        let networks = &world.try_system::<Power>()?.networks;
        let network = networks.of_device(self.id()).or_else(|| networks.of_conductor(self.id()))?;
        let devices: Vec<_> = network.devices.iter().copied().collect();
        let mut report = NetworkReport { tiles: network.size, ..NetworkReport::default() };
        for entity in devices.iter().filter_map(|&id| world.entity(id)) {
            let (share, def) = (Share::new(entity)?, entity.def().power_device()?);
            report.supply += share.can_give;
            if let Some(battery) = Battery::of(def, world.rate()) {
                report.stored.0 = report.stored.0.saturating_add(share.device.energy);
                report.capacity.0 = report.capacity.0.saturating_add(battery.capacity);
            } else if share.class == Class::Consumer {
                report.demand += share.wants;
                report.consumed += share.device.taking();
            } else {
                report.generated += share.device.giving();
            }
        }
        Some(NetworkReport { devices, ..report })
    }

    /// The faces across which this conductor joins another, or feeds a device.
    fn power_links(self) -> Faces {
        let power = self.world().try_system::<Power>();
        power.map(|power| power.networks.links(self.id())).unwrap_or_default()
    }
}
