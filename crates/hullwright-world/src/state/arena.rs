use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::NonZeroU32;

use hullwright_core::EntityId;

use super::Entity;

/// Entities by id.
///
/// A new entity takes the lowest free index. That follows from which entities exist, so a restored
/// world hands out the same ids as one that never stopped, with no free list in the snapshot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arena {
    entries: Vec<Option<Entity>>,
    free: BinaryHeap<Reverse<u32>>,
    pub(super) last_serial: u32,
}

impl Arena {
    /// An arena in which the indices of `taken` are reserved for entities yet to be inserted.
    pub(super) fn reserving(taken: &[EntityId], last_serial: u32) -> Option<Self> {
        let size = taken.iter().map(|id| id.index() + 1).max().unwrap_or(0);
        // Each index costs memory. One is below its serial, unless serials have wrapped round, and then hardly far above all others.
        let is_stray =
            |id: &EntityId| id.index() >= (id.serial() as usize).max(2 * taken.len() + (1 << 20));
        if size > crate::limits::ENTITIES || taken.iter().any(is_stray) {
            return None;
        }
        // A damaged index must not end the process for want of memory.
        let mut entries = Vec::new();
        entries.try_reserve_exact(size + size / 16).ok()?;
        entries.shrink_to(size);
        entries.resize(size, None);
        let mut is_taken = vec![false; size];
        if taken.iter().any(|id| std::mem::replace(&mut is_taken[id.index()], true)) {
            return None;
        }
        let free = (0..).zip(is_taken).filter(|&(_, taken)| !taken).map(|(n, _)| Reverse(n));
        Some(Self { entries, free: free.collect(), last_serial })
    }

    pub(super) fn next_id(&mut self) -> EntityId {
        let serial = NonZeroU32::new(self.last_serial.wrapping_add(1)).unwrap_or(NonZeroU32::MIN);
        self.last_serial = serial.get();
        let index = self.free.pop().map_or_else(
            || {
                self.entries.push(None);
                self.entries.len() as u32 - 1
            },
            |Reverse(index)| index,
        );
        EntityId::new(serial, index)
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.len() >= crate::limits::ENTITIES
    }

    /// Puts in an entity whose index is reserved.
    pub(super) fn insert(&mut self, entity: Entity) {
        let index = entity.id.index();
        self.entries[index] = Some(entity);
    }

    /// Takes an entity out, and keeps its index reserved.
    pub(super) fn withdraw(&mut self, id: EntityId) -> Option<Entity> {
        self.entries.get_mut(id.index())?.take_if(|entity| entity.id == id)
    }

    pub(super) fn remove(&mut self, id: EntityId) -> Option<Entity> {
        let entity = self.withdraw(id)?;
        self.free.push(Reverse(id.index() as u32));
        Some(entity)
    }

    pub(crate) fn get(&self, id: EntityId) -> Option<&Entity> {
        self.entries.get(id.index())?.as_ref().filter(|entity| entity.id == id)
    }

    /// For bookkeeping that is neither seen nor saved; all else goes through `WorldState::edit`.
    pub(crate) fn get_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.entries.get_mut(id.index())?.as_mut().filter(|entity| entity.id == id)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Entity> {
        self.entries.iter().flatten()
    }
}
