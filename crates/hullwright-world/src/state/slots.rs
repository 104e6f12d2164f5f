//! The one item model: everything that exists sits in a slot, and one function writes to slots.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use hullwright_core::{Count, EntityId, Name, Value};
use serde::{Deserialize, Serialize};

use super::{EntityRef, WorldState};
use crate::rules::{EntityDef, KindId};

/// Names a slot until the item in it next moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlotId(u32);

impl SlotId {
    /// The slot of an entity that is on its way from one to another.
    pub(super) const NONE: Self = Self(u32::MAX);
}

impl From<SlotId> for hullwright_cargo::SlotId {
    fn from(slot: SlotId) -> Self {
        Self(slot.0)
    }
}

impl From<hullwright_cargo::SlotId> for SlotId {
    fn from(slot: hullwright_cargo::SlotId) -> Self {
        Self(slot.0)
    }
}

/// Data that rides along with items, such as a poison. Items stack only if theirs is equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attached(Option<Arc<BTreeMap<Name, Value>>>);

impl Attached {
    /// The value under `key`.
    pub fn get(&self, key: impl Into<Name>) -> Option<Value> {
        self.0.as_ref()?.get(&key.into()).copied()
    }

    /// All entries, sorted by key.
    pub fn iter(&self) -> impl Iterator<Item = (Name, Value)> {
        self.0.iter().flat_map(|entries| entries.iter()).map(|(&key, &value)| (key, value))
    }

    /// A copy with one entry set or removed.
    #[must_use]
    pub fn with(&self, key: Name, value: Option<Value>) -> Self {
        let others = self.iter().filter(|&(other, _)| other != key);
        let entries: BTreeMap<_, _> = others.chain(value.map(|value| (key, value))).collect();
        Self((!entries.is_empty()).then(|| Arc::new(entries)))
    }
}

/// Some items of one kind. They are an entity only where identity matters: on the floor, in a hand,
/// or once they have state of their own.
#[derive(Clone, Debug)]
#[must_use = "items that are dropped are lost from the books"]
pub(crate) struct Item {
    pub(crate) kind: KindId,
    pub(crate) count: Count,
    pub(crate) data: Attached,
    pub(crate) entity: Option<EntityId>,
}

#[derive(Clone, Debug)]
struct Slot {
    item: Option<Item>,
    /// The entity that has this slot in a container. A slot on the floor has none.
    holder: Option<EntityId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    all: Vec<Slot>,
    free: Vec<SlotId>,
}

impl Slots {
    pub(super) fn add(&mut self, holder: Option<EntityId>) -> SlotId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.all.push(Slot { item: None, holder });
            SlotId(self.all.len() as u32 - 1)
        });
        self.all[slot.0 as usize].holder = holder;
        slot
    }

    /// Frees a slot, and gives what was in it.
    pub(super) fn remove(&mut self, slot: SlotId) -> Option<Item> {
        self.free.push(slot);
        self.all[slot.0 as usize].item.take()
    }

    pub(super) fn prefetch(&self, slot: SlotId) {
        prefetch_index::prefetch_index(&self.all, slot.0 as usize);
    }

    pub(super) fn holder(&self, slot: SlotId) -> Option<EntityId> {
        self.all.get(slot.0 as usize)?.holder
    }

    pub(super) fn item(&self, slot: SlotId) -> Option<&Item> {
        self.all.get(slot.0 as usize)?.item.as_ref()
    }
}

impl WorldState {
    /// What is in a slot.
    pub fn item_in(&self, slot: SlotId) -> Option<ItemRef<'_>> {
        Some(ItemRef { world: self, slot, item: self.slots.item(slot)? })
    }

    /// The one way to change a slot. It wakes whatever waits on that slot.
    pub(super) fn write<T>(
        &mut self,
        slot: SlotId,
        change: impl FnOnce(&mut Option<Item>) -> T,
    ) -> T {
        let Slot { item, holder } = &mut self.slots.all[slot.0 as usize];
        let result = change(item);
        let (entity, holder) = (item.as_ref().and_then(|item| item.entity), *holder);
        if let Some(entity) = entity {
            self.touch(entity);
            // An actor's walking about is not counted as work.
            if self.entities.get(entity).is_some_and(|e| e.details.is_some() && e.actor.is_none()) {
                self.break_seal(entity);
            }
        }
        if let Some(holder) = holder {
            self.touch(holder);
            self.note_change_in(holder);
            self.ducts.note_write(slot);
        }
        result
    }
}

/// The items in one slot, for reading.
#[derive(Clone, Copy)]
pub struct ItemRef<'w> {
    world: &'w WorldState,
    slot: SlotId,
    item: &'w Item,
}

impl<'w> ItemRef<'w> {
    /// The slot.
    pub fn slot(self) -> SlotId {
        self.slot
    }

    /// What they are.
    pub fn def(self) -> &'w EntityDef {
        &self.world.rules[self.item.kind]
    }

    /// How many there are.
    pub fn count(self) -> Count {
        self.item.count
    }

    /// The data that rides along with them.
    pub fn attached(self) -> &'w Attached {
        &self.item.data
    }

    /// That part of it which is not hidden. Crew go by this alone.
    pub fn visible_data(self) -> impl Iterator<Item = (Name, Value)> + 'w {
        let catalog = self.world.rules.catalog();
        self.attached().iter().filter(|&(key, _)| !catalog.attachment(key).is_hidden)
    }

    /// Whether crew can see something on them that makes them leave them alone.
    pub fn is_shunned(self) -> bool {
        let catalog = self.world.rules.catalog();
        let mut marks = self.visible_data().filter(|&(_, value)| value != Value::Bool(false));
        marks.any(|(key, _)| catalog.attachment(key).is_shunned)
    }

    /// The entity, unless they are only a number in a container.
    pub fn entity(self) -> Option<EntityRef<'w>> {
        self.world.entity(self.item.entity?)
    }

    /// Whether they have a tag.
    pub fn has_tag(self, tag: Name) -> bool {
        self.entity().map_or_else(|| self.def().tags.contains(&tag), |entity| entity.has_tag(tag))
    }

    /// Whether `amount` of them can be given up as an ingredient.
    pub fn can_give(self, amount: Count) -> bool {
        self.count() >= amount && !self.def().is_unremovable
    }
}

impl fmt::Debug for ItemRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.count(), self.def().id)
    }
}
