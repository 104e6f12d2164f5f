//! Fetches the memory that a batch of clicks or timers will need. Those would wait for one cache miss at a
//! time, and short loops over a batch wait for many at once.

use hullwright_core::{EntityId, name};
use smallvec::SmallVec;

use crate::state::{EntityRef, WorldState};
use crate::storage::column;
use crate::storage::slots::SlotId;

type Batch<'w> = SmallVec<[EntityRef<'w>; WorldState::BATCH]>;

impl WorldState {
    /// How many entities to prefetch together: so few that all stay in the cache.
    pub const BATCH: usize = 32;

    /// Has the processor fetch a slot that will be read shortly.
    #[inline]
    pub fn prefetch_slot(&self, slot: SlotId) {
        self.slots.prefetch(slot);
    }

    /// Has it fetch the holder of a slot, some time after the slot itself.
    #[inline]
    pub fn prefetch_holder(&self, slot: SlotId) {
        if let Some(slot) = self.slots.get(slot) {
            self.entities.prefetch(slot.holder);
        }
    }

    fn fetch_batch(&self, ids: impl Iterator<Item = EntityId> + Clone) -> Batch<'_> {
        ids.clone().for_each(|id| self.entities.prefetch(id.index() as u32));
        ids.filter_map(|id| self.entity(id)).collect()
    }

    /// Fetches entities, and of actors their work, its target and what they hold.
    pub fn prefetch_actors(&self, ids: impl Iterator<Item = EntityId> + Clone) {
        let (users, hands) = (self.fetch_batch(ids), name!("hands"));
        let mut held = SmallVec::<[SlotId; Self::BATCH]>::new();
        for user in users {
            // An entity with no work is here for an alarm, whose handler will want its state.
            if user.work().is_empty()
                && let Some(details) = user.details()
            {
                prefetch_index::prefetch_index(std::slice::from_ref(&details.alarms), 0);
                self.prefetch_states(user);
            }
            let slot = user.slots(hands).get(usize::from(user.active_hand()));
            held.extend(slot.copied().inspect(|&slot| self.slots.prefetch(slot)));
            let target = user.work().first().and_then(|work| work.target);
            target.into_iter().for_each(|id| self.entities.prefetch(id.index() as u32));
        }
        held.iter()
            .filter_map(|&slot| self.slots.get(slot))
            .for_each(|s| self.entities.prefetch(s.entity));
    }

    fn prefetch_states(&self, entity: EntityRef<'_>) {
        for number in column::numbers(entity.data.columns, self.columns.len()) {
            self.columns.at(number).prefetch(entity.id().index());
        }
    }

    /// Fetches entities that may be replaced, with their slots, their state and their tiles.
    pub fn prefetch_entities(&self, ids: impl Iterator<Item = EntityId> + Clone) {
        for entity in self.fetch_batch(ids) {
            self.slots.prefetch(entity.slot());
            self.prefetch_states(entity);
            self.space.prefetch_around(entity.position().tile());
        }
    }
}
