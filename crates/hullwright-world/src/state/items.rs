//! The primitives by which items move. Totals change only in `note_made` and `note_unmade`.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Value};
use smallvec::SmallVec;

use super::entity::Container;
use super::{Attached, HANDS, Item, SlotId, WorldState};
use crate::rules::{KindId, Spill};
use crate::{Event, Loss, Switch};

impl WorldState {
    /// Makes `count` items at a place: as stacks or single entities, or in a container as a number.
    pub fn stock(&mut self, kind: KindId, count: Count, place: Place) {
        if let Some(item) = self.make(kind, count) {
            self.put(item, place);
        }
    }

    /// Moves up to `count` of the items in a slot.
    pub fn move_items(&mut self, slot: SlotId, count: Count, to: Place) {
        let entity = self.slots.item(slot).and_then(|item| item.entity);
        if entity.is_some_and(|entity| self.is_within(to, entity)) {
            return;
        }
        if let Some(item) = self.take(slot, count) {
            self.put(item, to);
        }
    }

    /// Moves an entity. It cannot go inside itself, and if hands are full it drops beside them.
    pub fn move_entity(&mut self, entity: EntityId, to: Place) {
        if let Some(slot) = self.entities.get(entity).map(|entity| entity.slot) {
            self.move_items(slot, Count::MAX, to);
        }
    }

    /// Moves all that is in a container.
    pub fn move_contents(&mut self, entity: EntityId, container: Name, to: Place) {
        for slot in self.filled_slots(entity, container) {
            if self.slots.holder(slot) == Some(entity) {
                self.move_items(slot, Count::MAX, to);
            }
        }
    }

    /// Drops all that is in a container where the entity is.
    pub fn empty_container(&mut self, entity: EntityId, container: Name) {
        if let Some(at) = self.entity(entity).map(|entity| entity.position()) {
            self.move_contents(entity, container, Place::Floor(at));
        }
    }

    /// Removes up to `count` of the items in a slot from the world.
    pub fn remove_items(&mut self, slot: SlotId, count: Count, cause: Loss) {
        if let Some(item) = self.take(slot, count) {
            self.unmake(item, cause);
        }
    }

    /// Sets the count of a stack, within its limit. At 0 it is deleted.
    pub fn set_count(&mut self, entity: EntityId, count: Count) {
        let Some(found) = self.entity(entity).filter(|e| e.def().stack.is_some()) else { return };
        let (kind, slot, old) = (found.state.kind, found.state.slot, found.count());
        let new = count.min(found.def().max_count());
        if new == Count::ZERO {
            return self.delete(entity, Loss::Deleted);
        }
        self.note_made(kind, new - old);
        self.note_unmade(kind, old - new, Loss::Deleted);
        self.write(slot, |item| item.iter_mut().for_each(|item| item.count = new));
    }

    /// Sets or removes an entry of the data attached to the items in a slot.
    pub fn attach(&mut self, slot: SlotId, key: Name, value: Option<Value>) {
        if self.slots.item(slot).is_some() {
            self.write(slot, |item| item.iter_mut().for_each(|i| i.data = i.data.with(key, value)));
        }
    }

    pub(crate) fn filled_slots(&self, entity: EntityId, container: Name) -> SmallVec<[SlotId; 8]> {
        let contents = self.entity(entity).into_iter().flat_map(|e| e.contents(container));
        contents.map(|item| item.slot()).collect()
    }

    /// Whether `place` is inside `entity`, however deep.
    pub(crate) fn is_within(&self, place: Place, entity: EntityId) -> bool {
        let Place::Inside(holder, _) = place else { return false };
        std::iter::successors(self.entity(holder), |e| e.holder()).any(|e| e.id() == entity)
    }

    pub(super) fn note_made(&mut self, kind: KindId, count: Count) {
        if count > Count::ZERO {
            self.emit(Event::Made { good: self.rules[kind].good(), count });
        }
    }

    pub(super) fn note_unmade(&mut self, kind: KindId, count: Count, cause: Loss) {
        if count > Count::ZERO {
            self.emit(Event::Unmade { good: self.rules[kind].good(), count, cause });
        }
    }

    /// New items that are not anywhere yet; none if they are more than the chain may still make.
    pub(crate) fn make(&mut self, kind: KindId, count: Count) -> Option<Item> {
        let entities = count.0.div_ceil(self.rules[kind].max_count().0);
        (count > Count::ZERO && self.spend(kind, entities)).then(|| {
            self.note_made(kind, count);
            Item { kind, count, data: Attached::default(), entity: None }
        })
    }

    /// Takes all that is in a slot, entity and all, or else splits off `count`.
    pub(crate) fn take(&mut self, slot: SlotId, count: Count) -> Option<Item> {
        if count >= self.slots.item(slot)?.count {
            self.detach(slot)
        } else {
            self.split(slot, count)
        }
    }

    /// Takes `count` from a slot as fresh items of the stack's usual prototype. A stack that is
    /// left with none is deleted.
    pub(crate) fn split(&mut self, slot: SlotId, count: Count) -> Option<Item> {
        let Item { kind, count: held, ref data, entity } = *self.slots.item(slot)?;
        let (count, def) = (count.min(held), &self.rules[kind]);
        let usual =
            entity.filter(|_| def.usual != def.id).and_then(|_| self.rules.entity(def.usual));
        let kind = usual.map_or(kind, |usual| usual.kind);
        let part = Item { kind, count, data: data.clone(), entity: None };
        if count == Count::ZERO {
            return None;
        } else if entity.is_some() && def.stack.is_some_and(|stack| stack.unlimited) {
            self.note_made(kind, count);
        } else if count < held {
            self.write(slot, |item| item.iter_mut().for_each(|item| item.count -= count));
        } else if let Some(shell) = self.detach(slot) {
            self.unmake(Item { count: Count::ZERO, ..shell }, Loss::Consumed);
        }
        Some(part)
    }

    /// Takes what a step asks for. What is stored in a whole entity falls out first.
    pub(crate) fn take_ingredient(&mut self, slot: SlotId, split: Option<Count>) -> Option<Item> {
        match (split, self.slots.item(slot)?.entity) {
            (Some(amount), _) => self.split(slot, amount),
            (None, None) => self.split(slot, Count::ONE),
            (None, Some(entity)) => {
                self.spill(entity, Spill::WhenBroken);
                self.detach(self.entities.get(entity)?.slot)
            }
        }
    }

    /// Empties the containers that spill at least as readily as `when`.
    pub(super) fn spill(&mut self, entity: EntityId, when: Spill) {
        let Some(found) = self.entity(entity) else { return };
        let containers = found.def().containers.iter().filter(|container| container.spill >= when);
        for name in containers.map(|container| container.name).collect::<Vec<_>>() {
            self.empty_container(entity, name);
        }
    }

    /// Takes the item out of a slot. Its entity keeps its old place until it is lodged again.
    pub(super) fn detach(&mut self, slot: SlotId) -> Option<Item> {
        if let Some(entity) = self.slots.item(slot)?.entity {
            self.touch(entity);
            self.disturb(entity);
            self.leave_tile(entity);
        }
        let item = self.write(slot, Option::take);
        let holder = self.slots.holder(slot).and_then(|holder| self.entities.get_mut(holder));
        let mut containers = holder.into_iter().flat_map(|holder| &mut holder.containers);
        match containers.find_map(|c| Some((c.slots.iter().position(|&s| s == slot)?, c))) {
            Some((_, container)) if container.is_fixed => return item,
            Some((index, container)) => _ = container.slots.remove(index),
            None => {}
        }
        _ = self.slots.remove(slot);
        item
    }

    /// Puts items down, making entities of them where the place calls for that.
    pub(crate) fn put(&mut self, mut item: Item, place: Place) {
        if let Place::Inside(holder, container) = place
            && self.entity(holder).is_some_and(|holder| holder.is_shelved(container))
        {
            return self.shelve(item, holder, container);
        }
        let needs_entity = !matches!(self.room_at(place), Place::Inside(_, name) if name != HANDS);
        if item.entity.is_some() || !needs_entity {
            return self.lodge(item, self.room_at(place));
        }
        while item.count > Count::ZERO {
            let count = item.count.min(self.rules[item.kind].max_count());
            item.count -= count;
            self.materialise(Item { count, ..item.clone() }, place);
        }
    }

    /// The place itself, or the floor beside it if it has no free slot.
    pub(super) fn room_at(&self, place: Place) -> Place {
        let Place::Inside(holder, name) = place else { return place };
        let Some(holder) = self.entity(holder) else { return Place::Floor(Default::default()) };
        match holder.state.container(name) {
            Some(container) if container.is_fixed && holder.free_slot(name).is_none() => {
                Place::Floor(holder.position())
            }
            _ => place,
        }
    }

    /// Puts items in a slot at a place that has room.
    pub(super) fn lodge(&mut self, item: Item, place: Place) {
        let slot = match place {
            Place::Floor(_) => self.slots.add(None),
            Place::Inside(holder, name) => {
                let free = self.entity(holder).and_then(|holder| holder.free_slot(name));
                free.unwrap_or_else(|| self.add_slot(holder, name, false))
            }
        };
        self.lodge_in(slot, item, place);
    }

    /// Puts items in an empty slot, which is at `place`.
    pub(super) fn lodge_in(&mut self, slot: SlotId, item: Item, place: Place) {
        let id = item.entity;
        if let Some(entity) = id.and_then(|id| self.entities.get_mut(id)) {
            (entity.slot, entity.place) = (slot, place);
        }
        self.write(slot, |empty| *empty = Some(item));
        if let Some(id) = id {
            self.enter_tile(id);
            if self.entity(id).is_some_and(|e| e.is(Switch::Anchored) && !e.can_be_anchored()) {
                self.set_switch(id, Switch::Anchored, false);
            }
        }
    }

    /// Adds a slot to a container, which is made if need be.
    pub(super) fn add_slot(&mut self, holder: EntityId, name: Name, is_fixed: bool) -> SlotId {
        let slot = self.slots.add(Some(holder));
        if let Some(entity) = self.entities.get_mut(holder) {
            match entity.containers.iter_mut().find(|container| container.name == name) {
                Some(container) => container.slots.push(slot),
                None => {
                    entity.containers.push(Container { name, slots: [slot][..].into(), is_fixed })
                }
            }
        }
        slot
    }
}
