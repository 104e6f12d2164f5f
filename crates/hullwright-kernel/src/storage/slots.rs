//! The one item model: everything that exists sits in a slot.

use hullwright_core::{Count, EntityId};
use hullwright_protocol::Attached;

use crate::rules::KindId;

/// The index of nothing. No table is that long, so looking it up finds nothing.
pub(crate) const NO_INDEX: u32 = u32::MAX;

/// Names a slot until the item in it next moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlotId(u32);

impl SlotId {
    /// The slot of an entity that is on its way from one to another.
    pub(crate) const NONE: Self = Self(NO_INDEX);

    /// A small number that no other slot has, for keeping data in arrays.
    #[inline]
    pub fn index(self) -> u32 {
        self.0
    }

    /// The slot with this [index](SlotId::index).
    #[inline]
    pub fn from_index(index: u32) -> Self {
        Self(index)
    }
}

/// Some items of one kind that are in no slot. Put them somewhere or destroy them before returning to
/// the kernel.
///
/// They are an entity only where identity matters: on the floor, in a hand, or once they have state of
/// their own.
#[derive(Debug)]
#[must_use = "items that are dropped are lost from the books"]
pub struct Items {
    /// What they are.
    pub kind: KindId,
    /// How many there are.
    pub count: Count,
    /// The data that rides along with them.
    pub data: Attached,
    pub(crate) entity: Option<EntityId>,
}

impl Items {
    pub(crate) fn new(kind: KindId, count: Count, data: Attached) -> Self {
        Self { kind, count, data, entity: None }
    }

    /// Takes some off, as a number.
    pub(crate) fn split_off(&mut self, count: Count) -> Self {
        self.count -= count;
        Self::new(self.kind, count, self.data.clone())
    }
}

#[derive(Clone, Debug)]
#[repr(align(32))]
pub(crate) struct Slot {
    pub(crate) count: Count,
    pub(crate) data: Attached,
    pub(crate) kind: KindId,
    /// The index of the entity that the items are.
    pub(crate) entity: u32,
    /// The index of the entity that has this slot in a container. A slot on the floor has none.
    pub(crate) holder: u32,
    /// The full stacks that it holds.
    pub(crate) stacks: u16,
    pub(crate) is_filled: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    all: Vec<Slot>,
    free: Vec<SlotId>,
}

impl Slots {
    pub(crate) fn len(&self) -> usize {
        self.all.len() - self.free.len()
    }

    #[inline]
    pub(crate) fn add(&mut self, holder: Option<EntityId>, stacks: u32) -> SlotId {
        let slot = Slot {
            count: Count::ZERO,
            data: Attached::default(),
            kind: KindId::MISSING,
            entity: NO_INDEX,
            holder: holder.map_or(NO_INDEX, |holder| holder.index() as u32),
            stacks: u16::try_from(stacks).unwrap_or(u16::MAX).max(1),
            is_filled: false,
        };
        let Some(id) = self.free.pop() else {
            self.all.push(slot);
            return SlotId(self.all.len() as u32 - 1);
        };
        self.all[id.0 as usize] = slot;
        id
    }

    /// Frees a slot, and forgets what is in it.
    #[inline]
    pub(crate) fn remove(&mut self, id: SlotId) {
        if let Some(slot) = self.get_mut(id) {
            (slot.is_filled, slot.entity, slot.holder) = (false, NO_INDEX, NO_INDEX);
            slot.data = Attached::default();
            self.free.push(id);
        }
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: SlotId) {
        prefetch_index::prefetch_index(&self.all, id.0 as usize);
    }

    #[inline]
    pub(crate) fn get(&self, id: SlotId) -> Option<&Slot> {
        self.all.get(id.0 as usize)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: SlotId) -> Option<&mut Slot> {
        self.all.get_mut(id.0 as usize)
    }

    /// The slot, if anything is in it.
    #[inline]
    pub(crate) fn filled(&self, id: SlotId) -> Option<&Slot> {
        self.get(id).filter(|slot| slot.is_filled)
    }
}
