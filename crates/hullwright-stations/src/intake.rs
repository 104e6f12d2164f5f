//! An automatic station keeps room for each ingredient, so that a glut of one cannot shut out another.

use hullwright_core::{Count, Name};
use hullwright_kernel::rules::{CraftRecipe, EntityDef};
use hullwright_kernel::{EntityRef, SlotId};
use hullwright_logistics::prelude::CargoFilters;
use hullwright_protocol::ItemFilter;

use crate::queries::StationEntity;
use crate::station::StationDef;

/// An item that is offered to the empty slots of one input container.
struct Arrival<'w> {
    station: EntityRef<'w>,
    container: Name,
    item: &'w EntityDef,
    /// How many slots it would fill.
    slots: u64,
}

impl Arrival<'_> {
    /// The slots of this container that an ingredient still needs once the item is in.
    fn slots_for(&self, filter: &ItemFilter, amount: Count) -> u64 {
        let (station, rules) = (self.station, self.station.world().rules());
        let held: Count =
            station.inputs().filter(|&item| filter.matches(item)).map(|item| item.count()).sum();
        let Some(def) = rules.ingredients(filter).first().copied() else { return 0 };
        let inputs = station.def().station().into_iter().flat_map(|own| &own.inputs);
        let mut homes = inputs.filter(|&&name| station.lets_in(name, def));
        if homes.next() != Some(&self.container) || homes.next().is_some() {
            return 0;
        }
        let slots = |count: Count| count.0.div_ceil(def.max_count().0);
        let coming = if filter.matches_def(self.item) { self.slots } else { 0 };
        slots(amount).saturating_sub(slots(held) + coming)
    }

    /// The recipes that fill the stores which another draws on.
    fn fuels<'r>(&'r self, recipe: &'r CraftRecipe) -> impl Iterator<Item = &'r CraftRecipe> {
        let all =
            self.station.crafts_here().iter().map(|fuel| &**fuel).filter(|fuel| fuel.is_stoking());
        all.filter(|fuel| {
            fuel.stores.iter().any(|own| recipe.draws.iter().any(|draw| draw.0 == own.0))
        })
    }

    fn slots_for_recipe(&self, recipe: &CraftRecipe) -> u64 {
        let all = |recipe: &CraftRecipe| {
            recipe.takes.iter().map(|part| self.slots_for(&part.filter, part.amount)).sum()
        };
        self.fuels(recipe).map(all).min().unwrap_or(0u64) + all(recipe)
    }

    fn is_used_by(&self, recipe: &CraftRecipe) -> bool {
        let mut parts = self.fuels(recipe).chain([recipe]).flat_map(|own| &own.takes);
        parts.any(|part| part.filter.matches_def(self.item))
    }
}

/// Whether cargo may put an item in a slot. An empty one is refused if no recipe that uses the item would
/// have room for the rest of its ingredients.
pub(crate) fn leaves_room(station: EntityRef<'_>, slot: SlotId, item: Name) -> Option<bool> {
    let (world, own) = (station.world(), station.def().station().filter(|own| own.is_automatic)?);
    let container = station.container_of(slot).filter(|name| own.inputs.contains(name))?;
    let empty = station.slots(container).iter().filter(|&&other| world.item_in(other).is_none());
    // Cargo fills slots in order, so the empty ones before this are as good as taken.
    let before = empty.clone().position(|&other| other == slot)? as u64;
    let arrival =
        Arrival { station, container, item: world.rules().entity(item)?, slots: before + 1 };
    let left = empty.count() as u64 - arrival.slots;
    let recipes = station
        .crafts_here()
        .iter()
        .filter(|recipe| recipe.tools.is_empty() && !recipe.is_stoking());
    let is_used = recipes.clone().any(|recipe| arrival.is_used_by(recipe));
    let fitting = recipes.filter(|recipe| !is_used || arrival.is_used_by(recipe));
    Some(fitting.map(|recipe| arrival.slots_for_recipe(recipe)).min()? <= left)
}
