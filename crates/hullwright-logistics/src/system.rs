//! Where logistics hooks into a world.

use hullwright_cargo::Network;
use hullwright_core::EntityId;
use hullwright_kernel::WorldState;
use hullwright_kernel::system::hooks::{Loaded, Replaced, Unloaded};
use hullwright_kernel::system::{Phase, Setup, System};
use hullwright_protocol::{Act, Command, Outcome, Refusal};

use crate::def::LogisticsDef;
use crate::host::with_network;
use crate::members::{pass_on_settings, update_members};
use crate::pace::{compile_pace, network_settings};
use crate::records::{Filters, KeptSettings, Pieces};
use crate::refit::{RefitWorld, configure};
use crate::saved::{check_pieces, finish_loading, load_pieces, save_pieces, unload_pieces};
use crate::state::{Logistics, cargo_slot, pending, relevant_changes};

impl System for Logistics {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.before_entities(compile_pace);
        setup.entity_state::<KeptSettings>();
        setup.entity_state::<Filters>();
        setup.region_state::<Pieces>(save_pieces, check_pieces, load_pieces);
        setup.on_start(start);
        setup.on_tick(Phase::Update, tick);
        setup.listen(relevant_changes(), |def| def.cargo().is_some());
        setup.on_settle(settle);
        setup.on_command(command);
        setup.on_act(act);
        setup.on::<Replaced>(|world, replaced| {
            _ = pass_on_settings(world, replaced.old, replaced.new)
        });
        setup.on::<Unloaded>(unload_pieces);
        setup.on::<Loaded>(finish_loading);
    }
}

fn start(world: &mut WorldState) {
    let network = Network::new(network_settings(world));
    world.system_mut::<Logistics>().network = Some(Box::new(network));
}

fn tick(world: &mut WorldState) {
    let network = world.system_mut::<Logistics>().network.as_mut();
    if !network.is_some_and(|network| network.tick_if_idle()) {
        with_network(world, |network, host| network.tick(host));
    }
}

/// Brings the network up to date, and tells mechanisms of the links that were made and broken.
fn settle(world: &mut WorldState) {
    update_members(world);
    let slots = std::mem::take(&mut pending(world).dirty_slots);
    if !slots.is_empty() {
        with_network(world, |network, host| {
            slots.into_iter().for_each(|slot| network.slot_changed(host, cargo_slot(slot)));
        });
    }
    let occasions = std::mem::take(&mut pending(world).occasions);
    // Each round counts once, so that only handlers that set each other off reach the limit.
    let first = occasions.iter().find_map(|&(id, _)| Some(world.entity(id)?.kind()));
    if first.is_some_and(|kind| world.charge_chain(kind, 1)) {
        occasions.into_iter().for_each(|(entity, occasion)| world.notify(entity, occasion));
    }
}

fn command(world: &mut WorldState, command: &Command) -> Option<Result<Outcome, Refusal>> {
    let Command::Refit { entity, refit } = command else { return None };
    Some(world.refit(*entity, refit.clone()).map(|()| Outcome::Done))
}

fn act(world: &mut WorldState, user: EntityId, act: &Act) -> Option<Result<Outcome, Refusal>> {
    let Act::Configure { target, setting } = act else { return None };
    Some(configure(world, user, *target, setting.clone()).map(|()| Outcome::Done))
}
