//! The state of one device, and what it can give or take at a given tick.
//!
//! Energy is in watt-ticks here, so a flow of `n` watts moves `n` of it in each tick.

use hullwright_core::{Tick, TickRate};
use hullwright_kernel::{EntityRef, ItemRef};

use crate::def::{BatteryDef, DeviceDef, GeneratorDef, Role};
use crate::messages::Status;
use crate::units::{Energy, Watts};

/// Kept on each generator, battery and consumer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Device {
    pub(crate) is_on: bool,
    /// Present if it was set, and so no longer follows the prototype.
    pub(crate) priority: Option<i32>,
    /// `None` until the end of the command that spawned it.
    pub(crate) status: Option<Status>,
    /// At the tick `since`: a battery's charge, or what is left of the fuel that a generator has lit.
    pub(crate) energy: u64,
    pub(crate) since: Tick,
    /// Positive while it takes power, and negative while it gives.
    pub(crate) flow: i64,
    /// Whether it is a battery that has run out and not yet recovered.
    pub(crate) is_flat: bool,
}

impl Device {
    /// The state that an entity has, or else that which it starts with.
    pub(crate) fn of(entity: EntityRef<'_>, def: &DeviceDef) -> Self {
        entity.state().copied().unwrap_or_else(|| {
            let battery = Battery::of(def, entity.world().rate());
            let energy = battery.map_or(0, |battery| battery.initial);
            Self {
                is_on: def.starts_on,
                priority: None,
                status: None,
                energy,
                since: Tick(0),
                flow: 0,
                is_flat: battery.is_some() && energy == 0,
            }
        })
    }

    pub(crate) fn priority(self, def: &DeviceDef) -> i32 {
        self.priority.unwrap_or(def.priority)
    }

    /// The same state, with `energy` and `is_flat` as they are at the world's present tick.
    pub(crate) fn now(entity: EntityRef<'_>, def: &DeviceDef) -> Self {
        let (world, old) = (entity.world(), Self::of(entity, def));
        let now = world.now();
        let moved = old.flow.unsigned_abs().saturating_mul((now - old.since).0);
        let energy = match old.flow {
            ..0 => old.energy.saturating_sub(moved),
            _ => old.energy.saturating_add(moved),
        };
        let (energy, is_flat) = match (&def.role, Battery::of(def, world.rate())) {
            (_, Some(battery)) => {
                let has_run_out = old.is_flat || energy < old.giving();
                let energy = energy.min(battery.capacity);
                (energy, has_run_out && energy < battery.restart)
            }
            (Role::Generator(generator), _) if generator.needs_fuel() => (energy, false),
            _ => (0, false),
        };
        Self { energy, since: now, is_flat, ..old }
    }

    pub(crate) fn giving(self) -> Watts {
        self.flow.min(0).unsigned_abs()
    }

    pub(crate) fn taking(self) -> Watts {
        self.flow.max(0).unsigned_abs()
    }

    /// The ticks for which it can go on giving and still hold `floor`, plus one.
    fn ticks_to_fall_below(self, held: u64, floor: u64) -> u64 {
        (held.saturating_sub(floor) / self.giving()).saturating_add(1)
    }
}

/// A generator with its fuel.
#[derive(Clone, Copy)]
pub(crate) struct Generator<'w> {
    pub(crate) entity: EntityRef<'w>,
    pub(crate) def: &'w GeneratorDef,
}

impl<'w> Generator<'w> {
    /// The fuel in its container, with the energy of one item of each.
    pub(crate) fn fuel(self) -> impl Iterator<Item = (ItemRef<'w>, u64)> {
        let rate = self.entity.world().rate();
        self.entity.contents(self.def.container).filter_map(move |item| {
            Some((item, Energy::from_joules(self.def.joules_in(item.def())?, rate).0))
        })
    }

    /// The energy of all its fuel, lit or not.
    pub(crate) fn reserve(self, device: Device) -> u64 {
        let unlit = self.fuel().map(|(item, energy)| energy.saturating_mul(item.count().0));
        unlit.fold(device.energy, u64::saturating_add)
    }

    pub(crate) fn can_give(self, device: Device) -> Watts {
        if self.def.needs_fuel() {
            self.def.output.min(self.reserve(device))
        } else {
            self.def.output
        }
    }

    /// The ticks until it must light another item, or until what it can give changes.
    pub(crate) fn steady_for(self, device: Device) -> Option<u64> {
        (self.def.needs_fuel() && device.giving() > 0).then(|| {
            let weakens = device.ticks_to_fall_below(self.reserve(device), self.def.output);
            weakens.min(device.energy / device.giving())
        })
    }
}

/// A [`BatteryDef`] with its energies in watt-ticks.
#[derive(Clone, Copy)]
pub(crate) struct Battery {
    pub(crate) capacity: u64,
    initial: u64,
    restart: u64,
    def: BatteryDef,
}

impl Battery {
    pub(crate) fn of(def: &DeviceDef, rate: TickRate) -> Option<Self> {
        let Role::Battery(def) = def.role else { return None };
        let [capacity, initial, restart] = [def.capacity, def.charge, def.restart]
            .map(|joules| Energy::from_joules(joules, rate).0);
        Some(Self { capacity, initial, restart: restart.max(1), def })
    }

    pub(crate) fn can_give(self, device: Device) -> Watts {
        if device.is_flat { 0 } else { self.def.discharge_rate.min(device.energy) }
    }

    pub(crate) fn can_take(self, device: Device) -> Watts {
        self.def.charge_rate.min(self.capacity - device.energy)
    }

    /// The level that is nearest to its charge.
    pub(crate) fn level(self, device: Device) -> u64 {
        let [charge, levels, capacity] =
            [device.energy, self.def.levels, self.capacity].map(u128::from);
        ((2 * charge * levels + capacity) / (2 * capacity)) as u64
    }

    /// The least charge that shows as `level`.
    fn start_of(self, level: u64) -> u64 {
        let halves = u128::from((2 * level).saturating_sub(1)) * u128::from(self.capacity);
        halves.div_ceil(u128::from(2 * self.def.levels)) as u64
    }

    /// The ticks until what it can give or take changes, or its level does.
    pub(crate) fn steady_for(self, device: Device) -> Option<u64> {
        let (charge, level) = (device.energy, self.level(device));
        if device.giving() > 0 {
            let floor = self.start_of(level).max(self.def.discharge_rate);
            return Some(device.ticks_to_fall_below(charge, floor));
        }
        let until_full = (self.capacity - charge).checked_div(device.taking())?;
        let until = |target: u64| (target - charge).div_ceil(device.taking());
        let until_stronger = if device.is_flat {
            until(self.restart)
        } else if charge < self.def.discharge_rate {
            1
        } else {
            u64::MAX
        };
        Some(until_full.min(until_stronger).min(until(self.start_of(level + 1))))
    }
}
