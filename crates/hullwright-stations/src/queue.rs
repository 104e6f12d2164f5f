//! Work that a station does alone.

use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Seconds};
use hullwright_kernel::rules::CraftRecipe;
use hullwright_kernel::{EntityRef, SlotId, WorldState};
use hullwright_logistics::prelude::CargoFilters;
use hullwright_protocol::{Limit, Refusal, Ware};

use crate::gather::{Maker, gather, transform};
use crate::limits::ORDERS;
use crate::queries::{StationEntity, alarm};
use crate::records::{Order, Orders};
use crate::station::StationDef;
use crate::stores::{StoresEntity, add_to_stores, draw_from_stores};

/// The order under which a station runs and makes nothing. Its count is the seconds to run for.
pub const TIMED_RUN: &str = "hullwright.stations.run";

const SECOND: Seconds = Seconds::whole(1);

/// The containers that some items would be loaded into.
fn room_for_all(entity: EntityRef<'_>, loads: &[(SlotId, Count)]) -> Result<Vec<Name>, Refusal> {
    let inputs = &entity.check_station()?.inputs;
    let mut free: Vec<_> = inputs.iter().map(|&name| entity.free_slots(name)).collect();
    let place = |&(slot, count): &(SlotId, Count)| {
        let item = entity.world().item_in(slot).ok_or(Refusal::NoSuchPart)?;
        let fits = inputs.iter().zip(&mut free).find_map(|(&name, free)| {
            let alike = entity.contents(name).filter(|other| other.ware() == item.ware());
            let slack: Count = alike.map(|other| other.def().max_count() - other.count()).sum();
            let slots = (count - slack).0.div_ceil(item.def().max_count().0);
            entity.lets_in(name, item.def()).then_some(())?;
            *free = free.checked_sub(slots)?;
            Some(name)
        });
        fits.ok_or(Refusal::NoRoomFor(item.def().usual))
    };
    loads.iter().map(place).collect()
}

/// A [table](hullwright_kernel::Registry::table) of tests, each of which can keep an automatic station from
/// starting a recipe. A station asks again when it is told [`Restocked`](hullwright_kernel::behaviour::Occasion::Restocked).
#[derive(Clone, Debug, Default)]
pub struct AutomaticVetoes(pub Vec<fn(EntityRef<'_>, &CraftRecipe) -> bool>);

/// What an automatic station would do next: a recipe, or the stoking that it needs.
fn next_automatic<'w>(entity: EntityRef<'w>) -> Option<&'w Arc<CraftRecipe>> {
    let station = entity.check_station().ok().filter(|station| station.is_automatic)?;
    let inputs: Vec<_> = entity.inputs().collect();
    let rules = entity.world().rules();
    let is_loaded = |recipe: &CraftRecipe| {
        let has_room = |mut data: Option<_>| {
            recipe.gives.iter().all(|&(kind, count)| {
                let data = data.take().unwrap_or_default();
                let ware = Ware { prototype: rules[kind].usual, data };
                station.output.is_none_or(|output| entity.room_for(output, &ware) >= count)
            })
        };
        recipe.tools.is_empty()
            && !(recipe.takes.is_empty() && recipe.reagents.is_empty())
            && gather(recipe, &inputs).is_ok_and(|picks| has_room(Some(picks.data)))
            && !rules
                .part()
                .is_some_and(|AutomaticVetoes(all)| all.iter().any(|veto| veto(entity, recipe)))
    };
    let all = || entity.crafts_here().iter().filter(|recipe| is_loaded(recipe));
    all().filter(|recipe| !recipe.is_stoking()).find_map(|recipe| {
        match entity.check_stores(recipe) {
            Err(Refusal::NotEnoughStored { store, .. }) => all().find(|fuel| {
                fuel.stores.iter().any(|&(own, _)| own == store)
                    && entity.check_stores(fuel).is_ok()
            }),
            outcome => outcome.ok().map(|()| recipe),
        }
    })
}

/// Gives stations work to do alone.
#[easy_ext::ext(StationWorld)]
pub impl WorldState {
    /// Moves what a recipe takes, and a station's inputs lack, there from an actor's supplies.
    ///
    /// # Errors
    /// If the station is out of order, busy or full, or something is lacking. Nothing has moved then.
    fn load_station(
        &mut self,
        user: EntityId,
        id: EntityId,
        recipe: &CraftRecipe,
    ) -> Result<(), Refusal> {
        let station = self.find(id)?;
        station.check_station()?;
        station.check_stores(recipe)?;
        if recipe.takes.is_empty() && recipe.reagents.is_empty() {
            return Ok(());
        } else if !station.orders().is_empty() {
            return Err(Refusal::StationBusy);
        }
        let sources: Vec<_> = station.inputs().chain(self.find(user)?.supplies()).collect();
        let picks = gather(recipe, &sources)?;
        let vessels = picks.vessels.iter().map(|&(slot, _)| (slot, Count::ONE));
        let is_taken = |slot| picks.items.iter().any(|own| own.0 == slot);
        let is_entity = |slot| self.item_in(slot).is_some_and(|item| item.entity().is_some());
        let vessels = vessels.filter(|&(slot, _)| !(is_taken(slot) && is_entity(slot)));
        let mut loads: Vec<_> = picks.items.iter().copied().chain(vessels).collect();
        loads.retain(|&(slot, _)| station.inputs().all(|item| item.slot() != slot));
        for (container, (slot, count)) in room_for_all(station, &loads)?.into_iter().zip(loads) {
            self.move_items(slot, count, Place::Inside(id, container));
        }
        Ok(())
    }

    /// Has a station make a recipe `times` in one go, from its inputs and stores, after the orders
    /// that it has already.
    ///
    /// # Errors
    /// If it is out of order, or its stores or its queue do not allow it.
    fn queue_order(
        &mut self,
        id: EntityId,
        recipe: &CraftRecipe,
        times: Count,
        user: Option<EntityId>,
    ) -> Result<(), Refusal> {
        let station = self.find(id)?;
        station.check_station()?;
        let mut all = recipe.clone();
        all.draws.iter_mut().chain(&mut all.stores).for_each(|(_, count)| *count = *count * times);
        station.check_stores(&all)?;
        let mut orders: Orders = station.data().unwrap_or_default();
        if orders.0.len() >= ORDERS {
            return Err(Refusal::over_limit(Limit::Orders, ORDERS));
        }
        orders.0.push_back(Order { recipe: recipe.id, times, user, paid: recipe.draws.clone() });
        self.set_data(id, &orders);
        draw_from_stores(self, id, &recipe.draws, times);
        resume_station(self, id);
        Ok(())
    }

    /// Has a station run for some seconds and make nothing, as a [`TIMED_RUN`] among its orders.
    ///
    /// # Errors
    /// If it is out of order, or its queue is full.
    fn queue_run(&mut self, id: EntityId, seconds: Count, user: EntityId) -> Result<(), Refusal> {
        self.queue_order(id, &CraftRecipe::new(TIMED_RUN.into(), SECOND), seconds, Some(user))
    }
}

/// Starts the first order, or stops it to start afresh later, as the station's state calls for.
pub(crate) fn resume_station(world: &mut WorldState, id: EntityId) -> Option<()> {
    let found = world.entity(id)?;
    let station = match found.check_station() {
        Ok(station) if !found.is_working() => station,
        Err(_) if found.is_working() => {
            world.clear_alarm(id, alarm());
            return None;
        }
        _ => return None,
    };
    let Some(order) = found.data().and_then(|Orders(mut orders)| orders.pop_front()) else {
        let recipe = Arc::clone(next_automatic(found)?);
        return world.queue_order(id, &recipe, Count::ONE, None).ok();
    };
    let otherwise = if order.recipe == TIMED_RUN { SECOND } else { Seconds::ZERO };
    let time = found.craft_here(order.recipe).map_or(otherwise, |recipe| recipe.time);
    let mut ticks = world.rate().ticks_at_speed(time, station.speed);
    ticks.0 = ticks.0.saturating_mul(order.times.0);
    world.set_alarm(id, alarm(), ticks);
    Some(())
}

pub(crate) fn finish_order(world: &mut WorldState, id: EntityId) -> Option<()> {
    let rules = Arc::clone(world.rules());
    let found = world.entity(id)?;
    let (station, at) = (rules[found.def().kind].station()?, found.position());
    let mut orders: Orders = found.data()?;
    let Order { recipe, mut times, user, paid } = orders.0.pop_front()?;
    let recipe = found.craft_here(recipe).cloned();
    let into = station.output.map_or(at.into(), |output| Place::Inside(id, output));
    world.set_data(id, &orders);
    let mut vessels = Vec::new();
    while let Some(recipe) = recipe.as_deref().filter(|_| times > Count::ZERO)
        && let Ok(picks) = gather(recipe, &world.entity(id)?.inputs().collect::<Vec<_>>())
    {
        vessels.extend(transform(world, recipe, picks, Maker { user, station: Some(id), into }));
        times -= Count::ONE;
    }
    add_to_stores(world, id, &paid, times);
    vessels.into_iter().for_each(|vessel| world.move_entity(vessel, into));
    for &input in station.inputs.iter().filter(|_| station.ejects) {
        world.empty_container(id, input);
    }
    resume_station(world, id)
}

/// Calls off all orders, and pays back their draws.
pub(crate) fn refund_orders(world: &mut WorldState, id: EntityId) -> Option<()> {
    let Orders(orders) = world.entity(id)?.data()?;
    world.remove_data::<Orders>(id);
    world.clear_alarm(id, alarm());
    orders.iter().for_each(|order| add_to_stores(world, id, &order.paid, order.times));
    Some(())
}
