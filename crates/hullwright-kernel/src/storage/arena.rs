use std::num::NonZeroU32;

use hullwright_core::EntityId;
use hullwright_protocol::RestoreError;

use super::entity::{Actor, Entity};
use super::index_set::IndexSet;
use crate::limits;

/// Entities by id.
///
/// A new entity takes the lowest free index. That follows from which entities exist, so a restored
/// world hands out the same ids as one that never stopped, with no free list in the snapshot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arena {
    entries: Vec<Option<Entity>>,
    free: IndexSet,
    pub(crate) last_serial: u32,
    actors: Vec<Actor>,
    free_actors: Vec<u32>,
}

impl Arena {
    /// An arena in which the indices of `taken` are reserved for entities yet to be inserted.
    pub(crate) fn reserving(taken: &[EntityId], last_serial: u32) -> Result<Self, RestoreError> {
        let size = taken.iter().map(|id| id.index() + 1).max().unwrap_or(0);
        // Each index costs memory. One is below its serial, unless serials have wrapped round, and
        // then hardly far above all others.
        let is_stray =
            |id: &EntityId| id.index() >= (id.serial() as usize).max(2 * taken.len() + (1 << 20));
        if size > limits::ENTITIES || taken.iter().any(is_stray) {
            return Err(RestoreError::Damaged);
        }
        let mut entries = Vec::new();
        entries.try_reserve_exact(size + size / 16).map_err(|_| RestoreError::OutOfMemory)?;
        entries.resize(size, None);
        let mut is_taken = vec![false; size];
        if taken.iter().any(|id| std::mem::replace(&mut is_taken[id.index()], true)) {
            return Err(RestoreError::Damaged);
        }
        let mut free = IndexSet::default();
        (0..size).filter(|&index| !is_taken[index]).for_each(|index| free.insert(index));
        Ok(Self { entries, free, last_serial, ..Self::default() })
    }

    #[inline(always)]
    pub(crate) fn next_id(&mut self) -> EntityId {
        let serial = NonZeroU32::new(self.last_serial.wrapping_add(1)).unwrap_or(NonZeroU32::MIN);
        self.last_serial = serial.get();
        let index = self.free.pop_lowest().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() - 1
        });
        EntityId::new(serial, index as u32)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    /// Puts in an entity whose index is reserved.
    #[inline(always)]
    pub(crate) fn insert(&mut self, entity: Entity) {
        let index = entity.id.index();
        self.entries[index] = Some(entity);
    }

    /// Takes an entity out, and keeps its index reserved.
    #[inline(always)]
    pub(crate) fn withdraw(&mut self, id: EntityId) -> Option<Entity> {
        let entity = self.entries.get_mut(id.index())?.take_if(|entity| entity.is(id))?;
        self.free_actors.extend(entity.is_actor().then_some(entity.actor));
        Some(entity)
    }

    /// Frees the index of an entity that has been withdrawn.
    pub(crate) fn release(&mut self, id: EntityId) {
        self.free.insert(id.index());
    }

    #[inline]
    pub(crate) fn at(&self, index: u32) -> Option<&Entity> {
        self.entries.get(index as usize)?.as_ref()
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, index: u32) -> Option<&mut Entity> {
        self.entries.get_mut(index as usize)?.as_mut()
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: EntityId) -> Option<&Entity> {
        self.entries.get(id.index())?.as_ref().filter(|entity| entity.is(id))
    }

    /// For bookkeeping that is neither seen nor saved; all else goes through `WorldState::edit`.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.entries.get_mut(id.index())?.as_mut().filter(|entity| entity.is(id))
    }

    #[inline]
    pub(crate) fn prefetch(&self, index: u32) {
        prefetch_index::prefetch_index(&self.entries, index as usize);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Entity> {
        self.entries.iter().flatten()
    }

    /// Adds to the table of actors, and gives the place.
    pub(crate) fn add_actor(&mut self, actor: Actor) -> u32 {
        let Some(place) = self.free_actors.pop() else {
            self.actors.push(actor);
            return self.actors.len() as u32 - 1;
        };
        self.actors[place as usize] = actor;
        place
    }

    #[inline]
    pub(crate) fn actor(&self, entity: &Entity) -> Option<&Actor> {
        self.actors.get(entity.actor as usize)
    }

    #[inline]
    pub(crate) fn actor_mut(&mut self, id: EntityId) -> Option<&mut Actor> {
        let place = self.get(id)?.actor;
        self.actors.get_mut(place as usize)
    }
}
