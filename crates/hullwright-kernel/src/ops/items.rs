//! The primitives by which items move. Totals change only in `note_made` and `note_unmade`.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Value, name};
use hullwright_protocol::{Attached, Event, Loss, Switch};
use smallvec::SmallVec;

use crate::hooks::Leaving;
use crate::rules::{KindId, Spill};
use crate::state::{EntityRef, WorldState};
use crate::storage::slots::{Items, SlotId};

impl WorldState {
    /// Makes `count` items at a place: as stacks or single entities, or in a container as a number.
    pub fn stock(&mut self, kind: KindId, count: Count, place: Place) {
        if let Some(item) = self.make_items(kind, count) {
            self.put_items(item, place);
        }
    }

    /// Moves up to `count` of the items in a slot.
    pub fn move_items(&mut self, slot: SlotId, count: Count, to: Place) {
        let entity = self.item_in(slot).and_then(|item| item.entity()).map(EntityRef::id);
        if entity.is_some_and(|entity| self.is_within(to, entity)) {
            return;
        }
        if let Some(item) = self.take_items(slot, count) {
            self.put_items(item, to);
        }
    }

    /// Moves an entity. It cannot go inside itself, and if hands are full it drops beside them.
    pub fn move_entity(&mut self, entity: EntityId, to: Place) {
        if let Some(slot) = self.slot_of(entity) {
            self.move_items(slot, Count::MAX, to);
        }
    }

    /// Moves all that is in a container.
    pub fn move_contents(&mut self, entity: EntityId, container: Name, to: Place) {
        for slot in self.filled_slots(entity, container) {
            if self.slot_holder(slot).is_some_and(|holder| holder.id() == entity) {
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
        if let Some(item) = self.take_items(slot, count) {
            self.destroy_items(item, cause);
        }
    }

    /// Sets the count of a stack, within its limit. At 0 it is deleted.
    pub fn set_count(&mut self, entity: EntityId, count: Count) {
        let Some(found) = self.entity(entity).filter(|e| e.def().stack.is_some()) else { return };
        let (kind, slot, old) = (found.kind(), found.slot(), found.count());
        let new = count.min(found.def().max_count());
        if new == Count::ZERO {
            return self.delete(entity, Loss::Deleted);
        }
        self.note_made(kind, new - old);
        self.note_unmade(kind, old - new, Loss::Deleted);
        self.change_slot(slot, |count, _| *count = new);
    }

    /// Sets or removes an entry of the data attached to the items in a slot.
    pub fn attach(&mut self, slot: SlotId, key: Name, value: Option<Value>) {
        self.change_slot(slot, |_, data| *data = data.with(key, value));
    }

    /// The slots of a container that have something in them.
    pub fn filled_slots(&self, entity: EntityId, container: Name) -> SmallVec<[SlotId; 8]> {
        let contents = self.entity(entity).into_iter().flat_map(|e| e.contents(container));
        contents.map(|item| item.slot()).collect()
    }

    #[inline]
    pub(crate) fn note_made(&mut self, kind: KindId, count: Count) {
        if count > Count::ZERO {
            self.emit(Event::Made { good: self.rules[kind].good(), count });
        }
    }

    #[inline]
    pub(crate) fn note_unmade(&mut self, kind: KindId, count: Count, cause: Loss) {
        if count > Count::ZERO {
            self.emit(Event::Unmade { good: self.rules[kind].good(), count, cause });
        }
    }

    /// Takes all that is in a slot, entity and all, or else splits off `count`.
    #[inline(always)]
    pub fn take_items(&mut self, slot: SlotId, count: Count) -> Option<Items> {
        if count >= self.slots.filled(slot)?.count {
            self.detach(slot)
        } else {
            self.split(slot, count)
        }
    }

    /// Takes `split` off a stack as fresh items, or with none a whole entity, whose stored contents fall out
    /// first.
    pub fn take_ingredient(&mut self, slot: SlotId, split: Option<Count>) -> Option<Items> {
        match (split, self.item_in(slot)?.entity().map(EntityRef::id)) {
            (Some(amount), _) => self.split(slot, amount),
            (None, None) => self.split(slot, Count::ONE),
            (None, Some(entity)) => {
                self.spill(entity, Spill::WhenBroken);
                self.detach(self.entities.get(entity)?.slot)
            }
        }
    }

    /// Empties the containers that spill at least as readily as `when`.
    pub(crate) fn spill(&mut self, entity: EntityId, when: Spill) {
        let Some(found) = self.entity(entity) else { return };
        let containers = found.def().containers.iter().filter(|container| container.spill >= when);
        for name in containers.map(|container| container.name).collect::<Vec<_>>() {
            self.empty_container(entity, name);
        }
    }

    /// Puts items down, making entities of them where the place calls for that.
    pub fn put_items(&mut self, mut item: Items, place: Place) {
        if let Place::Inside(holder, container) = place
            && self.entity(holder).is_some_and(|holder| holder.is_shelved(container))
        {
            return self.shelve(item, holder, container);
        }
        let needs_entity =
            !matches!(self.room_at(place), Place::Inside(_, name) if name != name!("hands"));
        if item.entity.is_some() || !needs_entity {
            return self.place_items(item, self.room_at(place));
        }
        while item.count > Count::ZERO {
            let count = item.count.min(self.rules[item.kind].max_count());
            self.spawn_from_items(item.split_off(count), place);
        }
    }

    /// The place itself, or the floor beside it if it has no free slot.
    #[inline]
    pub(crate) fn room_at(&self, place: Place) -> Place {
        let Place::Inside(holder, name) = place else { return place };
        let Some(holder) = self.entity(holder) else { return Place::Floor(Default::default()) };
        match holder.data.container(name) {
            Some(container) if container.is_fixed && holder.free_slot(name).is_none() => {
                Place::Floor(holder.position())
            }
            _ => place,
        }
    }

    /// Puts items in a slot at a place that has room.
    pub(crate) fn place_items(&mut self, item: Items, place: Place) {
        let slot = match place {
            Place::Floor(_) => self.slots.add(None, 1),
            Place::Inside(holder, name) => {
                let free = self.entity(holder).and_then(|holder| holder.free_slot(name));
                free.unwrap_or_else(|| self.add_slot(holder, name, false))
            }
        };
        self.place_in_slot(slot, item, place);
    }

    /// The slot of an entity, unless it is on its way from one to another.
    #[inline]
    pub(crate) fn slot_of(&self, entity: EntityId) -> Option<SlotId> {
        let slot = self.entities.get(entity)?.slot;
        (self.slots.get(slot)?.entity as usize == entity.index()).then_some(slot)
    }

    /// New items that are not anywhere yet; none if they are past a [limit](crate::limits).
    #[inline(always)]
    pub fn make_items(&mut self, kind: KindId, count: Count) -> Option<Items> {
        (count > Count::ZERO).then_some(())?;
        let max = self.rules[kind].max_count();
        let entities = if count <= max { 1 } else { count.0.div_ceil(max.0) };
        if self.check_capacity().is_err() {
            self.stop_chain(kind);
        }
        self.charge_chain(kind, entities).then(|| {
            self.note_made(kind, count);
            Items::new(kind, count, Attached::default())
        })
    }

    /// Takes `count` from a slot as fresh items of the stack's usual prototype. A stack that is
    /// left with none is deleted.
    pub(crate) fn split(&mut self, slot: SlotId, count: Count) -> Option<Items> {
        let held = self.item_in(slot).filter(|_| count > Count::ZERO)?;
        let (def, is_entity, all) = (held.def(), held.entity().is_some(), held.count());
        let usual = (is_entity && def.usual != def.id).then(|| self.rules.kind(def.usual));
        let (kind, count) = (usual.flatten().unwrap_or(def.kind), count.min(all));
        let part = Items::new(kind, count, held.attached().clone());
        if is_entity && def.stack.is_some_and(|stack| stack.unlimited) {
            self.note_made(kind, count);
        } else if count < all {
            self.change_slot(slot, |held, _| *held -= count);
        } else {
            let shell = self.detach(slot)?;
            self.destroy_items(Items { count: Count::ZERO, ..shell }, Loss::Consumed);
        }
        Some(part)
    }

    /// Takes the items out of a slot. Their entity keeps its old place until it is put down again.
    pub(crate) fn detach(&mut self, slot: SlotId) -> Option<Items> {
        let inner = self.item_in(slot)?.entity().map(|entity| (entity.id(), entity.place()));
        if let Some((entity, place)) = inner {
            if let Place::Floor(at) = place {
                self.raise(Leaving { entity, tile: at.tile() });
                (self.slot_of(entity) == Some(slot)).then_some(())?;
            }
            self.mark_changed(entity);
            self.check_work_within(entity);
            self.leave_tile(entity);
        }
        let items = self.drain_slot(slot);
        self.note_write(slot);
        let holder = self.slots.get(slot).and_then(|slot| self.entities.at_mut(slot.holder));
        let mut containers = holder.into_iter().flat_map(|holder| holder.containers_mut());
        match containers.find_map(|c| Some((c.slots.iter().position(|&s| s == slot)?, c))) {
            Some((_, container)) if container.is_fixed => return items,
            Some((index, container)) => _ = container.slots.remove(index),
            None => {}
        }
        self.slots.remove(slot);
        items
    }

    /// Puts items in an empty slot, which is at `place`.
    pub(crate) fn place_in_slot(&mut self, slot: SlotId, items: Items, place: Place) {
        let id = items.entity;
        if let Some(entity) = id.and_then(|id| self.entities.get_mut(id)) {
            (entity.slot, entity.place) = (slot, place);
        }
        self.fill_slot(slot, items);
        if let Some(id) = id {
            self.enter_tile(id);
            if self.entity(id).is_some_and(|e| e.is(Switch::Anchored) && !e.can_be_anchored()) {
                self.set_switch(id, Switch::Anchored, false);
            }
        }
    }
}
