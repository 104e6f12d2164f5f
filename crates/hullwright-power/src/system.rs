//! How the power system plugs into the kernel.

use hullwright_core::EntityId;
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::system::hooks::{Loaded, Replaced, Unloaded, Unloading};
use hullwright_kernel::system::{Change, Changes, Setup, State, System};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::Switch;

use crate::balance::{ALARM, balance_dirty, freeze, mark_dirty, networks_mut, refuel};
use crate::components;
use crate::configure::{configure, pass_on};
use crate::def::{PowerDef, Role};
use crate::device::Device;
use crate::messages::{ConfigurePower, Status};
use crate::networks::Power;
use crate::records::DeviceRecord;
use crate::sockets::Sockets;

impl State for Power {
    const NAME: &'static str = "hullwright.power";
}

impl System for Power {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.registry().locale(include_str!("power.ftl"));
        setup.component("GridConductor", components::CONDUCTOR_FIELDS, components::conductor);
        setup.component("GridGenerator", components::GENERATOR_FIELDS, components::generator);
        setup.component("GridBattery", components::BATTERY_FIELDS, components::battery);
        setup.component("GridConsumer", components::CONSUMER_FIELDS, components::consumer);
        setup.entity_state_as::<Device, DeviceRecord>(
            |&device, _| device.into(),
            |record, _| record.into(),
        );

        setup.command::<ConfigurePower>(|world, command| configure(world, None, command));
        setup.act::<ConfigurePower>(|world, user, act| configure(world, Some(user), act));
        setup.on_alarm(ALARM, mark_dirty);

        let moves = Changes::SPAWNED | Changes::DELETED | Changes::ENTERED | Changes::LEFT;
        setup.listen(moves | Changes::TURNED | Changes::SWITCHED | Changes::CONTENTS, takes_part);
        setup.on_settle(settle);

        setup.on::<Replaced>(|world, hook| _ = pass_on(world, hook.old, hook.new));
        setup.on::<Loaded>(|world, hook| hook.entities.iter().for_each(|&id| _ = load(world, id)));
        setup.on::<Unloading>(|world, hook| _ = unload(world, hook.entity));
        setup.on::<Unloaded>(|world, _| world.system_mut::<Self>().unloading = None);
    }
}

fn takes_part(def: &EntityDef) -> bool {
    def.conductor().is_some() || def.power_device().is_some()
}

fn settle(world: &mut WorldState) {
    for change in world.take_changes::<Power>() {
        match change {
            Change::Contents { entity, .. } => _ = refuel(world, entity),
            Change::Switched { entity, switch: Switch::Powered, .. } => {
                if world.entity(entity).is_some_and(is_overridden) {
                    mark_dirty(world, entity);
                }
            }
            other => other.entity().into_iter().for_each(|entity| locate(world, entity)),
        }
    }
    balance_dirty(world);
    for entity in std::mem::take(&mut networks_mut(world).relinked) {
        world.mark_changed(entity);
    }
}

/// Whether something else has set a consumer's `Powered`, which is for its network to decide.
fn is_overridden(entity: EntityRef<'_>) -> bool {
    entity.def().power_device().is_some_and(|def| {
        let is_running = Device::of(entity, def).status == Some(Status::Running);
        matches!(def.role, Role::Consumer { .. }) && is_running != entity.is(Switch::Powered)
    })
}

/// Tells the networks where an entity is now, if anywhere.
fn locate(world: &mut WorldState, id: EntityId) {
    let unloading = world.system::<Power>().unloading;
    let entity = world.entity(id);
    let is_new = entity.is_some_and(|entity| {
        entity.def().power_device().is_some() && entity.state::<Device>().is_none()
    });
    let site = entity
        .filter(|entity| entity.is(Switch::Anchored) && entity.holder().is_none())
        .filter(|entity| Some(entity.position().tile().region()) != unloading);
    let conductor = site.and_then(|it| Some((it.position().tile(), it.def().conductor()?)));
    let device = site.and_then(|it| Some(Sockets::of(it, it.def().power_device()?)));
    let networks = networks_mut(world);
    networks.place_conductor(id, conductor);
    networks.place_device(id, device);
    if is_new {
        networks.dirty.insert(id);
    }
}

fn load(world: &mut WorldState, id: EntityId) -> Option<()> {
    let entity = world.entity(id)?;
    let def = entity.def();
    let is_stand_in = entity.item().stands_for().is_some();
    let takes_part = takes_part(def);
    if def.power_device().is_none() && entity.state::<Device>().is_some() && !is_stand_in {
        // It is no device under the present content, so no network will power it again.
        let is_powered = def.switches.has(Switch::Powered);
        world.take_state::<Device>(id);
        world.set_switch(id, Switch::Powered, is_powered);
    }
    if takes_part {
        locate(world, id);
        world.request_settle::<Power>();
    }
    Some(())
}

fn unload(world: &mut WorldState, id: EntityId) -> Option<()> {
    let entity = world.entity(id).filter(|entity| takes_part(entity.def()))?;
    world.system_mut::<Power>().unloading = Some(entity.position().tile().region());
    locate(world, id);
    world.request_settle::<Power>();
    freeze(world, id)
}
