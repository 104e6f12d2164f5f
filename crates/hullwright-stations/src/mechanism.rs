//! How a station takes clicks and orders, and what it shows.

use std::sync::Arc;

use hullwright_content::{Argument, Message};
use hullwright_core::appearance::{Appearance, StationVisuals};
use hullwright_core::{Count, EntityId, Name};
use hullwright_kernel::behaviour::{Click, Flow, Mechanism, Occasion, Offer};
use hullwright_kernel::rules::CraftRecipe;
use hullwright_kernel::{EntityRef, SlotId, WorldState};
use hullwright_mechanisms::DECONSTRUCTED;
use hullwright_protocol::{Refusal, Ware};

use crate::by_hand::begin_making;
use crate::intake::leaves_room;
use crate::queries::{StationEntity, alarm};
use crate::queue::{StationWorld, finish_order, refund_orders, resume_station};
use crate::stores::StoresEntity;

/// Every station has this.
#[derive(Debug)]
pub(crate) struct Works;

/// The recipe that stokes a station with the item of a click alone.
fn stoking(station: EntityRef<'_>, click: Click) -> Option<Name> {
    station.check_station().ok().filter(|station| station.stokes_on_click)?;
    let fuel = click.loose_item(station)?.item();
    let fits = |recipe: &&Arc<CraftRecipe>| {
        matches!(&recipe.takes[..], [only] if only.filter.matches(fuel) && fuel.can_give(only.amount))
            && recipe.is_stoking()
            && station.check_stores(recipe).is_ok()
    };
    station.crafts_here().iter().find(fits).map(|recipe| recipe.id)
}

fn take_order(
    world: &mut WorldState,
    user: EntityId,
    id: EntityId,
    order: Name,
) -> Result<(), Refusal> {
    let station = world.find(id)?;
    let known = || station.crafts_here().iter().map(|recipe| recipe.id);
    let recipe = station
        .craft_here(order)
        .ok_or_else(|| Refusal::unknown_id("recipe here", order, known()))?;
    if station.check_station()?.needs_hands(recipe) {
        return begin_making(world, user, Some(id), order);
    }
    let recipe = Arc::clone(recipe);
    world.load_station(user, id, &recipe)?;
    world.queue_order(id, &recipe, Count::ONE, Some(user))
}

impl Mechanism for Works {
    fn outranks_construction(&self) -> bool {
        true
    }

    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        stoking(target, click).map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some(recipe) = world.entity(click.target).and_then(|station| stoking(station, click))
        {
            let outcome = begin_making(world, click.user, Some(click.target), recipe);
            world.report_refusal(Some(click.user), outcome);
        }
    }

    fn obey(
        &self,
        world: &mut WorldState,
        user: EntityId,
        entity: EntityId,
        order: Name,
    ) -> Option<Result<(), Refusal>> {
        Some(take_order(world, user, entity, order))
    }

    fn allows_cargo(&self, station: EntityRef<'_>, slot: SlotId, ware: &Ware, flow: Flow) -> bool {
        flow == Flow::Out
            || station.world().item_in(slot).is_some()
            || leaves_room(station, slot, ware.prototype).unwrap_or(true)
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        match occasion {
            Occasion::Alarm(name) if name == alarm() => finish_order(world, id),
            Occasion::Signal(signal) if signal == DECONSTRUCTED => refund_orders(world, id),
            Occasion::Destroyed => refund_orders(world, id),
            Occasion::Switched { .. } | Occasion::Restocked => resume_station(world, id),
            _ => None,
        };
    }

    fn show(&self, station: EntityRef<'_>, appearance: &mut Appearance) {
        let making = station.making();
        appearance.set(StationVisuals::Working, making.is_some());
        appearance
            .set(StationVisuals::Stoked, station.is_working() || !station.stores().is_empty());
        let result = making.and_then(|recipe| recipe.gives.first());
        let result = result.map(|&(kind, _)| station.world().rules()[kind].id.into());
        appearance.put(StationVisuals::Making, result);
    }

    fn describe(&self, station: EntityRef<'_>) -> Vec<Message> {
        let rules = station.world().rules();
        let making = station.making().and_then(|recipe| recipe.gives.first()).map(|&(kind, _)| {
            Message::new("station-examine-making")
                .with("item", Argument::EntityName(rules[kind].id))
        });
        let stores = station.stores().into_iter().map(|(store, amount)| {
            Message::new("station-examine-store").with("store", store).with("amount", amount)
        });
        making.into_iter().chain(stores).collect()
    }
}
