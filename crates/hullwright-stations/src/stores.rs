//! What a station keeps that is no item: heat, raw materials, and the recipes that it has learnt.

use std::collections::BTreeMap;

use hullwright_core::{Count, EntityId, Name};
use hullwright_kernel::rules::CraftRecipe;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Event, Refusal};

use crate::records::{Stores, Unlocked};
use crate::station::StationDef;

/// An entity's stores.
#[easy_ext::ext(StoresEntity)]
pub impl EntityRef<'_> {
    /// What is in its stores.
    fn stores(self) -> BTreeMap<Name, Count> {
        self.data::<Stores>().unwrap_or_default().0
    }

    /// How much is in one of its stores.
    fn stored(self, store: impl Into<Name>) -> Count {
        self.stores().get(&store.into()).copied().unwrap_or_default()
    }

    /// Whether its stores can pay for a recipe, and have room for what that adds.
    ///
    /// # Errors
    /// What is lacking, that they are full, or that the recipe is locked.
    fn check_stores(self, recipe: &CraftRecipe) -> Result<(), Refusal> {
        if recipe.is_locked && !self.data().is_some_and(|Unlocked(ids)| ids.contains(&recipe.id)) {
            return Err(Refusal::RecipeLocked(recipe.id));
        }
        let stores = self.stores();
        for &(store, needed) in &recipe.draws {
            let held = stores.get(&store).copied().unwrap_or_default();
            if held < needed {
                return Err(Refusal::NotEnoughStored { store, needed, held });
            }
        }
        let total = |amounts: &[(Name, Count)]| amounts.iter().map(|&(_, n)| n).sum::<Count>();
        let after =
            stores.into_values().sum::<Count>() - total(&recipe.draws) + total(&recipe.stores);
        let capacity = self.def().station().map_or(Count::MAX, |station| station.capacity);
        match recipe.stores.first() {
            Some(&(store, _)) if after > capacity => Err(Refusal::StoreFull(store)),
            _ => Ok(()),
        }
    }
}

/// Changes to stores.
#[easy_ext::ext(StoresWorld)]
pub impl WorldState {
    /// Changes one of an entity's stores.
    fn change_store(&mut self, id: EntityId, store: Name, change: impl FnOnce(Count) -> Count) {
        let Some(mut stores) = self.entity(id).map(EntityRef::stores) else { return };
        let before = stores.remove(&store).unwrap_or_default();
        let after = change(before);
        if after != before {
            stores.extend((after > Count::ZERO).then_some((store, after)));
            self.set_data(id, &Stores(stores));
            self.emit(Event::StoreChanged { entity: id, store, before, after });
        }
    }
}

pub(crate) fn add_to_stores(
    world: &mut WorldState,
    id: EntityId,
    amounts: &[(Name, Count)],
    times: Count,
) {
    amounts.iter().for_each(|&(store, n)| world.change_store(id, store, |held| held + n * times));
}

pub(crate) fn draw_from_stores(
    world: &mut WorldState,
    id: EntityId,
    amounts: &[(Name, Count)],
    times: Count,
) {
    amounts.iter().for_each(|&(store, n)| world.change_store(id, store, |held| held - n * times));
}
