use hullwright_core::Count;

use crate::{Host, SlotId};

/// The simplest [`Host`]: a list of slots with one limit, and no filters or vetoes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shelves<I> {
    slots: Vec<Option<(I, Count)>>,
    limit: Count,
}

impl<I: Clone> Shelves<I> {
    /// No slots yet. Each will hold up to `limit` of any item.
    pub fn new(limit: Count) -> Self {
        Self { slots: Vec::new(), limit }
    }

    /// Adds some empty slots.
    pub fn add(&mut self, count: usize) -> Vec<SlotId> {
        let first = self.slots.len();
        self.slots.resize(first + count, None);
        (first..first + count).map(|index| SlotId(index as u32)).collect()
    }

    /// What is in a slot.
    pub fn get(&self, slot: SlotId) -> Option<(I, Count)> {
        self.slots.get(slot.0 as usize)?.clone()
    }

    /// Writes a slot. If it is in a network, [tell](crate::Network::slot_changed) that afterwards.
    /// A slot that is not one of these is empty and takes nothing.
    pub fn set(&mut self, slot: SlotId, stack: Option<(I, Count)>) {
        if let Some(own) = self.slots.get_mut(slot.0 as usize) {
            *own = stack.filter(|(_, count)| *count > Count::ZERO);
        }
    }
}

impl<I: Clone + PartialEq> Host for Shelves<I> {
    type Item = I;

    fn stack(&self, slot: SlotId) -> Option<(I, Count)> {
        self.get(slot)
    }

    fn prefetch(&self, slot: SlotId) {
        prefetch_index::prefetch_index(&self.slots, slot.0 as usize);
    }

    fn limit(&self, slot: SlotId, _: &I) -> Count {
        if (slot.0 as usize) < self.slots.len() { self.limit } else { Count::ZERO }
    }

    fn remove(&mut self, slot: SlotId, count: Count) {
        self.slots[slot.0 as usize].take_if(|(_, held)| {
            *held -= count;
            *held == Count::ZERO
        });
    }

    fn insert(&mut self, slot: SlotId, item: &I, count: Count) {
        self.slots[slot.0 as usize].get_or_insert_with(|| (item.clone(), Count::ZERO)).1 += count;
    }
}
