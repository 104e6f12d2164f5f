//! Work that a station does alone.

use std::collections::VecDeque;
use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Seconds, Tick, name};
use serde::{Deserialize, Serialize};

use super::gather::{Maker, gather};
use crate::cargo::Ware;
use crate::rules::CraftRecipe;
use crate::{EntityData, EntityRef, ItemRef, Refusal, SlotId, WorldState, limits};

/// Crafts whose draws are paid.
#[derive(Clone, Serialize, Deserialize)]
struct Order {
    recipe: Name,
    times: Count,
    user: Option<EntityId>,
    /// What was paid for each, which edited content must not change the refund of.
    paid: Vec<(Name, Count)>,
}

/// The first is under way, unless the station is out of order.
#[derive(Default, Serialize, Deserialize)]
struct Orders(VecDeque<Order>);

impl EntityData for Orders {
    const KEY: &'static str = "hullwright.orders";
}

pub(super) fn alarm() -> Name {
    name!("hullwright.station")
}

impl<'w> EntityRef<'w> {
    /// What is in the input containers of this station.
    pub fn inputs(self) -> impl Iterator<Item = ItemRef<'w>> {
        let containers = self.def().station.iter().flat_map(|station| &station.inputs);
        containers.flat_map(move |&container| self.contents(container))
    }

    /// The recipes that this station has yet to make alone. The first is under way.
    pub fn orders(self) -> Vec<Name> {
        self.data().iter().flat_map(|Orders(orders)| orders).map(|order| order.recipe).collect()
    }

    /// Whether this station is working alone.
    pub fn is_working(self) -> bool {
        self.ready_at().is_some()
    }

    /// When this station will have done the order that is under way.
    pub fn ready_at(self) -> Option<Tick> {
        self.alarm_due(alarm())
    }

    /// Whether this station's inputs hold the items and reagents for some crafts of a recipe.
    pub fn has_inputs_for(self, recipe: &CraftRecipe, times: Count) -> bool {
        let mut all = recipe.clone();
        all.takes.iter_mut().for_each(|part| part.amount = part.amount * times);
        let factor = i64::try_from(times.0).unwrap_or(i64::MAX);
        all.reagents.iter_mut().for_each(|(_, quantity)| *quantity = quantity.share(factor, 1));
        gather(&all, &self.inputs().collect::<Vec<_>>()).is_ok()
    }

    /// The containers that some items would be loaded into.
    fn room_for_all(self, loads: &[(SlotId, Count)]) -> Result<Vec<Name>, Refusal> {
        let inputs = &self.check_station()?.inputs;
        let mut free: Vec<_> = inputs.iter().map(|&name| self.free_slots(name)).collect();
        let place = |&(slot, count): &(SlotId, Count)| {
            let item = self.world().item_in(slot).ok_or(Refusal::NoSuchPart)?;
            let fits = inputs.iter().zip(&mut free).find_map(|(&name, free)| {
                let alike = self.contents(name).filter(|other| other.ware() == item.ware());
                let slack: Count = alike.map(|other| other.def().max_count() - other.count()).sum();
                let slots = (count - slack).0.div_ceil(item.def().max_count().0);
                self.lets_in(name, item.def()).then_some(())?;
                *free = free.checked_sub(slots)?;
                Some(name)
            });
            fits.ok_or(Refusal::NoRoomFor(item.def().usual))
        };
        loads.iter().map(place).collect()
    }

    /// What an automatic station would do next: a recipe, or the stoking that it needs.
    fn next_automatic(self) -> Option<&'w Arc<CraftRecipe>> {
        let station = self.check_station().ok().filter(|station| station.is_automatic)?;
        let inputs: Vec<_> = self.inputs().collect();
        let rules = self.world().rules();
        let is_loaded = |recipe: &CraftRecipe| {
            let has_room = |mut data: Option<_>| {
                recipe.gives.iter().all(|&(kind, count)| {
                    let data = data.take().unwrap_or_default();
                    let ware = Ware { prototype: rules[kind].usual, data };
                    station.output.is_none_or(|output| self.room_for(output, &ware) >= count)
                })
            };
            recipe.tools.is_empty()
                && !(recipe.takes.is_empty() && recipe.reagents.is_empty())
                && gather(recipe, &inputs).is_ok_and(|picks| has_room(Some(picks.data)))
        };
        let all = || self.crafts_here().iter().filter(|recipe| is_loaded(recipe));
        all().filter(|recipe| !recipe.is_stoking()).find_map(|recipe| {
            match self.check_stores(recipe) {
                Err(Refusal::NotEnoughStored { store, .. }) => all().find(|fuel| {
                    fuel.stores.iter().any(|&(own, _)| own == store)
                        && self.check_stores(fuel).is_ok()
                }),
                outcome => outcome.ok().map(|()| recipe),
            }
        })
    }
}

impl WorldState {
    /// Moves what a recipe takes, and a station's inputs lack, there from an actor's supplies.
    ///
    /// # Errors
    /// If the station is out of order, busy or full, or something is lacking. Nothing has moved then.
    pub fn load_station(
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
        let mut loads: Vec<_> = picks.items.iter().copied().chain(vessels).collect();
        loads.retain(|&(slot, _)| station.inputs().all(|item| item.slot() != slot));
        for (container, (slot, count)) in station.room_for_all(&loads)?.into_iter().zip(loads) {
            self.move_items(slot, count, Place::Inside(id, container));
        }
        Ok(())
    }

    /// Has a station make a recipe `times` in one go, from its inputs and stores, after the orders
    /// that it has already.
    ///
    /// # Errors
    /// If it is out of order, or its stores or its queue do not allow it.
    pub fn queue_order(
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
        if orders.0.len() >= limits::ORDERS {
            return Err(Refusal::over_limit("orders", limits::ORDERS));
        }
        orders.0.push_back(Order { recipe: recipe.id, times, user, paid: recipe.draws.clone() });
        self.set_data(id, &orders);
        self.draw_from_stores(id, &recipe.draws, times);
        self.resume_station(id);
        Ok(())
    }

    /// Starts the first order, or stops it to start afresh later, as the station's state calls for.
    pub(super) fn resume_station(&mut self, id: EntityId) -> Option<()> {
        let found = self.entity(id)?;
        let station = match found.check_station() {
            Ok(station) if !found.is_working() => station,
            Err(_) if found.is_working() => {
                self.clear_alarm(id, alarm());
                return None;
            }
            _ => return None,
        };
        let Some(order) = found.data().and_then(|Orders(mut orders)| orders.pop_front()) else {
            let recipe = Arc::clone(found.next_automatic()?);
            return self.queue_order(id, &recipe, Count::ONE, None).ok();
        };
        let time = found.craft_here(order.recipe).map_or(Seconds::ZERO, |recipe| recipe.time);
        let mut ticks = self.rate().ticks_at_speed(time, station.speed);
        ticks.0 = ticks.0.saturating_mul(order.times.0);
        self.set_alarm(id, alarm(), ticks);
        Some(())
    }

    pub(super) fn finish_order(&mut self, id: EntityId) -> Option<()> {
        let rules = Arc::clone(&self.rules);
        let found = self.entity(id)?;
        let (station, at) = (rules[found.def().kind].station.as_deref()?, found.position());
        let mut orders: Orders = found.data()?;
        let Order { recipe, mut times, user, paid } = orders.0.pop_front()?;
        let recipe = found.craft_here(recipe).cloned();
        let into = station.output.map_or(at.into(), |output| Place::Inside(id, output));
        self.set_data(id, &orders);
        let mut vessels = Vec::new();
        while let Some(recipe) = recipe.as_deref().filter(|_| times > Count::ZERO)
            && let Ok(picks) = gather(recipe, &self.entity(id)?.inputs().collect::<Vec<_>>())
        {
            vessels.extend(self.transform(recipe, picks, Maker { user, station: Some(id), into }));
            times -= Count::ONE;
        }
        self.add_to_stores(id, &paid, times);
        vessels.into_iter().for_each(|vessel| self.move_entity(vessel, into));
        for &input in station.inputs.iter().filter(|_| station.ejects) {
            self.empty_container(id, input);
        }
        self.resume_station(id)
    }

    /// Calls off all orders, and pays back their draws.
    pub(super) fn refund_orders(&mut self, id: EntityId) -> Option<()> {
        let Orders(orders) = self.entity(id)?.data()?;
        self.remove_data::<Orders>(id);
        self.clear_alarm(id, alarm());
        orders.iter().for_each(|order| self.add_to_stores(id, &order.paid, order.times));
        Some(())
    }
}
