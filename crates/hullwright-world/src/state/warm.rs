//! Fetches the memory that a batch of clicks will need. The clicks themselves would wait for one cache
//! miss at a time, and short loops over a batch wait for many at once.

use std::hint::black_box;

use hullwright_core::{EntityId, name};

use super::{EntityRef, WorldState};

/// How many are fetched together: so few that all stay in the cache.
pub(crate) const BATCH: usize = 32;

fn read(entity: EntityRef<'_>) {
    let state = entity.state;
    black_box((state.kind, state.place, state.building, state.containers.len()));
    black_box((state.watchers.len(), state.details.is_some(), state.actor.is_some()));
}

impl WorldState {
    /// Fetches entities, and of actors their work, its target and what they hold.
    pub(crate) fn warm(&self, ids: impl Iterator<Item = EntityId> + Clone) {
        let all = ids.filter_map(|id| self.entity(id));
        all.clone().for_each(read);
        all.clone().for_each(|user| _ = black_box(user.work().first().map(|work| work.end)));
        let hands = all.clone().filter_map(|user| {
            self.slots.item(*user.slots(name!("hands")).get(usize::from(user.active_hand()))?)
        });
        hands.clone().for_each(|item| _ = black_box(item.entity));
        all.filter_map(|user| self.entity(user.work().first()?.target?)).for_each(read);
        hands.filter_map(|item| self.entity(item.entity?)).for_each(read);
    }

    /// Fetches entities that may be replaced, with their slots and the tiles round them.
    pub(crate) fn warm_sites(&self, ids: impl Iterator<Item = EntityId> + Clone) {
        let all = ids.filter_map(|id| self.entity(id));
        all.clone().for_each(read);
        all.clone().for_each(|site| _ = black_box(site.item().count()));
        for tile in all.map(|site| site.position().tile()) {
            for rise in -1..=1 {
                black_box(self.space.ids_on(tile.offset(0, rise)).len());
            }
        }
    }
}
