//! Shares out one network's power for one tick. It reads the world and changes nothing.

use std::cmp::Reverse;

use hullwright_core::EntityId;
use hullwright_kernel::{EntityRef, WorldState};

use crate::def::{PowerDef, Role};
use crate::device::{Battery, Device, Generator};
use crate::messages::Status;
use crate::units::Watts;

/// Sorts in the order in which sources are drawn on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    FreeGenerator,
    FuelGenerator,
    Battery,
    Consumer,
}

/// One device's part in a network.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub(crate) entity: EntityId,
    pub(crate) class: Class,
    priority: i32,
    /// Its state at the present tick, with the flow that it had so far.
    pub(crate) device: Device,
    pub(crate) can_give: Watts,
    /// What a generator could give on top of that if it had fuel.
    lacks_fuel_for: Watts,
    /// A consumer's draw, or the most that a battery takes.
    pub(crate) wants: Watts,
    pub(crate) gives: Watts,
    pub(crate) takes: Watts,
    pub(crate) status: Status,
}

impl Share {
    /// A device that has been given nothing yet.
    pub(crate) fn new(entity: EntityRef<'_>) -> Option<Self> {
        let def = entity.def().power_device()?;
        let device = Device::now(entity, def);
        let mut share = Self {
            entity: entity.id(),
            class: Class::Consumer,
            priority: device.priority(def),
            device,
            can_give: 0,
            lacks_fuel_for: 0,
            wants: 0,
            gives: 0,
            takes: 0,
            status: Status::SwitchedOff,
        };
        match &def.role {
            Role::Generator(def) => {
                share.class =
                    if def.needs_fuel() { Class::FuelGenerator } else { Class::FreeGenerator };
                share.can_give = Generator { entity, def }.can_give(device);
                share.lacks_fuel_for = def.output - share.can_give;
            }
            Role::Battery(_) => {
                let battery = Battery::of(def, entity.world().rate())?;
                share.class = Class::Battery;
                share.can_give = battery.can_give(device);
                share.wants = battery.can_take(device);
            }
            &Role::Consumer { draw } => share.wants = draw,
        }
        if !device.is_on {
            (share.can_give, share.lacks_fuel_for, share.wants) = (0, 0, 0);
        }
        Some(share)
    }

    fn status_as_source(&self) -> Status {
        match self.class {
            _ if self.gives > 0 => Status::Running,
            _ if self.takes > 0 => Status::Charging,
            Class::Battery if self.device.is_flat => Status::Flat,
            Class::FuelGenerator if self.can_give == 0 => Status::OutOfFuel,
            _ => Status::Idle,
        }
    }
}

/// The shares of a network's devices: generators, batteries and then consumers, each by rank.
pub(crate) fn share_out(world: &WorldState, devices: impl Iterator<Item = EntityId>) -> Vec<Share> {
    let mut shares: Vec<_> = devices.filter_map(|id| Share::new(world.entity(id)?)).collect();
    shares.sort_unstable_by_key(|share| (share.class, Reverse(share.priority), share.entity));
    let first_consumer = shares.partition_point(|share| share.class < Class::Consumer);
    let (sources, consumers) = shares.split_at_mut(first_consumer);
    let mut load = serve(consumers, sources);

    // Batteries are charged only with what generators have to spare, so never from each other.
    let first_battery = sources.partition_point(|share| share.class < Class::Battery);
    let (generators, batteries) = sources.split_at_mut(first_battery);
    let generated: Watts = generators.iter().map(|generator| generator.can_give).sum();
    for battery in batteries {
        battery.takes = battery.wants.min(generated.saturating_sub(load));
        load += battery.takes;
    }
    for source in sources.iter_mut().filter(|source| source.device.is_on) {
        source.gives = source.can_give.min(load);
        load -= source.gives;
        source.status = source.status_as_source();
    }
    shares
}

/// Decides which consumers run, and gives their total draw.
fn serve(consumers: &mut [Share], sources: &[Share]) -> Watts {
    let supply: Watts = sources.iter().map(|source| source.can_give).sum();
    let unfuelled: Watts = sources.iter().map(|source| source.lacks_fuel_for).sum();
    let mut load = 0;
    let mut is_short = false;
    for consumer in consumers.iter_mut().filter(|consumer| consumer.device.is_on) {
        // One that draws nothing still needs a live network.
        let needs = consumer.wants.max(1);
        consumer.status = if needs <= supply {
            is_short |= load + consumer.wants > supply;
            if is_short { Status::Outranked } else { Status::Running }
        } else if needs <= supply + unfuelled {
            Status::OutOfFuel
        } else if supply == 0 {
            Status::NoSupply
        } else {
            Status::SupplyTooWeak
        };
        if consumer.status == Status::Running {
            consumer.takes = consumer.wants;
            load += consumer.takes;
        }
    }
    load
}
