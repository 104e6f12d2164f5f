//! Brings devices into line with their shares: flows, fuel, switches, events and alarms.
//!
//! Balancing a network that is already balanced writes nothing. That is why a restored world, which
//! balances every network, goes on exactly like one that never stopped.

use hullwright_core::{Count, EntityId, Name, Ticks, name};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Event, Loss, Switch};

use crate::def::{PowerDef, Role};
use crate::device::{Battery, Device, Generator};
use crate::messages::{Status, StatusChanged};
use crate::networks::{Networks, Power};
use crate::share::{Class, Share, share_out};

/// Each device's alarm, set for the next tick at which its share may change.
pub(crate) const ALARM: &str = "hullwright.power";

fn alarm() -> Name {
    name!(ALARM)
}

pub(crate) fn networks_mut(world: &mut WorldState) -> &mut Networks {
    &mut world.system_mut::<Power>().networks
}

/// Has a device's network balanced before the present command or timer is over.
pub(crate) fn mark_dirty(world: &mut WorldState, device: EntityId) {
    networks_mut(world).dirty.insert(device);
    world.request_settle::<Power>();
}

/// Balances the network of each dirty device.
pub(crate) fn balance_dirty(world: &mut WorldState) {
    let mut dirty = std::mem::take(&mut networks_mut(world).dirty);
    while let Some(id) = dirty.pop_first() {
        let power = world.system::<Power>();
        let shares = match power.networks.of_device(id) {
            Some(network) => share_out(world, network.devices.iter().copied()),
            None => {
                let is_staying = |entity: &EntityRef<'_>| {
                    power.unloading != Some(entity.position().tile().region())
                };
                world.entity(id).filter(is_staying).and_then(unconnected).into_iter().collect()
            }
        };
        for &share in &shares {
            dirty.remove(&share.entity);
            apply(world, share);
        }
        // Switches come last, because a mechanism that reacts to one may change any device.
        for share in shares.iter().filter(|share| share.class == Class::Consumer) {
            world.set_switch(share.entity, Switch::Powered, share.status == Status::Running);
        }
    }
}

fn unconnected(entity: EntityRef<'_>) -> Option<Share> {
    let mut share = Share::new(entity)?;
    if share.device.is_on {
        let is_anchored = entity.is(Switch::Anchored);
        share.status = if is_anchored { Status::NoConductor } else { Status::NotAnchored };
    }
    Some(share)
}

fn apply(world: &mut WorldState, share: Share) -> Option<()> {
    let (id, status) = (share.entity, share.status);
    let entity = world.entity(id)?;
    let stored = entity.state::<Device>().copied();
    // Content keeps watts within 32 bits.
    let flow = share.takes as i64 - share.gives as i64;
    let mut device = Device { flow, status: Some(status), ..share.device };
    if share.class == Class::FuelGenerator {
        device.energy += light_fuel(world, id, share.gives.saturating_sub(device.energy));
    }
    let is_steady = device.energy == share.device.energy
        && stored.is_some_and(|old| (old.flow, old.is_flat) == (flow, device.is_flat));
    let is_news = stored.and_then(|old| old.status) != Some(status);
    if is_news || !is_steady {
        world.set_state(id, device);
    }
    if is_news {
        world.emit(Event::custom(&StatusChanged { entity: id, status }));
    }
    if share.class != Class::Consumer {
        networks_mut(world).note_offer(id, share.can_give);
    }
    schedule(world, id)
}

/// Uses up the fewest items that hold `needed`, in the order of the slots, and gives their energy.
fn light_fuel(world: &mut WorldState, id: EntityId, needed: u64) -> u64 {
    let mut lit = 0;
    while lit < needed
        && let Some((item, energy)) = generator(world, id).and_then(|it| it.fuel().next())
    {
        let count = item.count().min(Count((needed - lit).div_ceil(energy)));
        lit += count.0 * energy;
        world.remove_items(item.slot(), count, Loss::Consumed);
    }
    lit
}

fn generator(world: &WorldState, id: EntityId) -> Option<Generator<'_>> {
    let entity = world.entity(id)?;
    match &entity.def().power_device()?.role {
        Role::Generator(def) => Some(Generator { entity, def }),
        _ => None,
    }
}

/// Moves a device's alarm, unless it is right as it is.
fn schedule(world: &mut WorldState, id: EntityId) -> Option<()> {
    let entity = world.entity(id)?;
    let def = entity.def().power_device()?;
    let device = Device::now(entity, def);
    let steady_for = match &def.role {
        Role::Generator(def) => Generator { entity, def }.steady_for(device),
        Role::Battery(_) => Battery::of(def, world.rate())?.steady_for(device),
        Role::Consumer { .. } => None,
    };
    let delay = steady_for.map(Ticks);
    if entity.alarm_due(alarm()) != delay.map(|delay| world.now() + delay) {
        match delay {
            Some(delay) => world.set_alarm(id, alarm(), delay),
            None => world.clear_alarm(id, alarm()),
        }
    }
    Some(())
}

/// Follows a change in what a generator holds. Topping it up does not cost a look at its network.
pub(crate) fn refuel(world: &mut WorldState, id: EntityId) -> Option<()> {
    let entity = generator(world, id)?.entity;
    let offer = world.system::<Power>().networks.last_offer(id)?;
    let is_due = entity.alarm_due(alarm()).is_some_and(|due| due <= world.now());
    if is_due || Share::new(entity)?.can_give != offer {
        mark_dirty(world, id);
        return Some(());
    }
    schedule(world, id)
}

/// Stops a device's flow and its alarm, but leaves its status and its switch as they are.
pub(crate) fn freeze(world: &mut WorldState, id: EntityId) -> Option<()> {
    let entity = world.entity(id)?;
    let device = Device::now(entity, entity.def().power_device()?);
    world.set_state(id, Device { flow: 0, ..device });
    world.clear_alarm(id, alarm());
    Some(())
}
