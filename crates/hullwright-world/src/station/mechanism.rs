//! How a station takes clicks and orders, and what it shows.

use std::sync::Arc;

use hullwright_content::{Argument, Message};
use hullwright_core::appearance::{Appearance, StationVisuals};
use hullwright_core::{Count, EntityId, Name};

use super::queue::alarm;
use crate::behaviour::{Click, Mechanism, Occasion, Offer};
use crate::mechanisms::{DECONSTRUCTED, loose_item};
use crate::rules::{CraftRecipe, unknown_id};
use crate::state::Job;
use crate::{EntityRef, Refusal, WorldState};

/// Every station has this.
#[derive(Debug)]
pub(super) struct Works;

impl<'w> EntityRef<'w> {
    /// What this station is making, alone or under an actor's hands.
    pub fn making(self) -> Option<&'w Arc<CraftRecipe>> {
        let workers = self.state.watchers.iter().filter_map(|&user| self.world().entity(user));
        let attended = workers.flat_map(EntityRef::work).filter_map(|work| match work.job {
            Job::Make(recipe) if work.target == Some(self.id()) => Some((work.timer, recipe)),
            _ => None,
        });
        let own = self.is_working().then(|| self.orders().first().copied()).flatten();
        self.craft_here(own.or(attended.min().map(|(_, recipe)| recipe))?)
    }
}

/// The recipe that stokes a station with the item of a click alone.
fn stoking(station: EntityRef<'_>, click: Click) -> Option<Name> {
    station.check_station().ok().filter(|station| station.stokes_on_click)?;
    let fuel = loose_item(station, click)?.item();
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
    let recipe =
        station.craft_here(order).ok_or_else(|| unknown_id("recipe here", order, known()))?;
    if station.check_station()?.needs_hands(recipe) {
        return world.begin_making(user, Some(id), order);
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
            let outcome = world.begin_making(click.user, Some(click.target), recipe);
            world.report(Some(click.user), outcome);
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

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        match occasion {
            Occasion::Alarm(name) if name == alarm() => world.finish_order(id),
            Occasion::Signal(signal) if signal == DECONSTRUCTED => world.refund_orders(id),
            Occasion::Destroyed => world.refund_orders(id),
            Occasion::Switched { .. } | Occasion::Restocked => world.resume_station(id),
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
