//! What a station keeps that is no item: heat, raw materials, and the recipes that it has learnt.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::{Count, EntityId, Name};
use serde::{Deserialize, Serialize};

use crate::rules::CraftRecipe;
use crate::{EntityData, EntityRef, Event, Refusal, WorldState};

#[derive(Default, Serialize, Deserialize)]
struct Stores(BTreeMap<Name, Count>);

impl EntityData for Stores {
    const KEY: &'static str = "hullwright.stores";
}

/// The locked recipes that a station may make. The host [sets](crate::Command::set_data) it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unlocked(pub BTreeSet<Name>);

impl EntityData for Unlocked {
    const KEY: &'static str = "hullwright.unlocked";
}

impl EntityRef<'_> {
    /// What is in its stores.
    pub fn stores(self) -> BTreeMap<Name, Count> {
        self.data::<Stores>().unwrap_or_default().0
    }

    /// How much is in one of its stores.
    pub fn stored(self, store: impl Into<Name>) -> Count {
        self.stores().get(&store.into()).copied().unwrap_or_default()
    }

    /// Whether its stores can pay for a recipe, and have room for what that adds.
    ///
    /// # Errors
    /// What is lacking, that they are full, or that the recipe is locked.
    pub(crate) fn check_stores(self, recipe: &CraftRecipe) -> Result<(), Refusal> {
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
        let capacity = self.def().station.as_ref().map_or(Count::MAX, |station| station.capacity);
        match recipe.stores.first() {
            Some(&(store, _)) if after > capacity => Err(Refusal::StoreFull(store)),
            _ => Ok(()),
        }
    }
}

impl WorldState {
    /// Changes one of an entity's stores.
    pub fn change_store(&mut self, id: EntityId, store: Name, change: impl FnOnce(Count) -> Count) {
        let Some(mut stores) = self.entity(id).map(EntityRef::stores) else { return };
        let before = stores.remove(&store).unwrap_or_default();
        let after = change(before);
        if after != before {
            stores.extend((after > Count::ZERO).then_some((store, after)));
            self.set_data(id, &Stores(stores));
            self.emit(Event::StoreChanged { entity: id, store, before, after });
        }
    }

    pub(super) fn add_to_stores(&mut self, id: EntityId, amounts: &[(Name, Count)], times: Count) {
        amounts
            .iter()
            .for_each(|&(store, n)| self.change_store(id, store, |held| held + n * times));
    }

    pub(super) fn draw_from_stores(
        &mut self,
        id: EntityId,
        amounts: &[(Name, Count)],
        times: Count,
    ) {
        amounts
            .iter()
            .for_each(|&(store, n)| self.change_store(id, store, |held| held - n * times));
    }
}
