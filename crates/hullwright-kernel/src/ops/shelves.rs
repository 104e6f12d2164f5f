//! Containers with a set number of slots, in which equal stacks merge.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name};
use hullwright_protocol::{Attached, Good, Loss, Ware};

use crate::rules::{EntityDef, KindId};
use crate::state::{EntityRef, WorldState};
use crate::storage::slots::{Items, NO_INDEX, SlotId};

impl EntityRef<'_> {
    /// Whether a container has a set number of slots by its definition.
    pub fn is_shelved(self, container: Name) -> bool {
        self.def().container(container).is_some_and(|container| container.slots > 0)
    }

    /// The name of its container that has a slot.
    pub fn container_of(self, slot: SlotId) -> Option<Name> {
        self.data.containers().iter().find(|c| c.slots.contains(&slot)).map(|c| c.name)
    }

    /// The empty slots of a container; any number, if it has no set number.
    pub fn free_slots(self, container: Name) -> u64 {
        let empty =
            self.slots(container).iter().filter(|&&slot| self.world().item_in(slot).is_none());
        if self.is_shelved(container) { empty.count() as u64 } else { u64::MAX }
    }

    /// How many more of a ware fit in the slots that a container has.
    pub fn room_for(self, container: Name, ware: &Ware) -> Count {
        self.slots(container).iter().map(|&slot| self.world().room_in(slot, ware)).sum()
    }
}

impl WorldState {
    /// Gives an entity the slots that its definition asks for and that it lacks.
    pub(crate) fn add_shelves(&mut self, id: EntityId) {
        let Some(entity) = self.entity(id) else { return };
        let shelved = entity.def().containers.iter().filter(|container| container.slots > 0);
        let wanted: Vec<_> =
            shelved.map(|c| (c.name, entity.slots(c.name).len()..c.slots as usize)).collect();
        for (name, lacking) in wanted {
            lacking.for_each(|_| _ = self.add_slot(id, name, true));
            let containers = self.entities.get_mut(id).into_iter().flat_map(|e| e.containers_mut());
            containers.filter(|c| c.name == name).for_each(|container| container.is_fixed = true);
        }
    }

    /// The most items of a definition that a slot holds. What does not stack may have a state of its own,
    /// and so has a slot to itself.
    #[inline]
    pub fn slot_capacity(&self, slot: SlotId, def: &EntityDef) -> Count {
        let stacks = self.slots.get(slot).map_or(1, |slot| slot.stacks);
        def.stack.map_or(Count::ONE, |stack| Count(stack.max.0.saturating_mul(stacks.into())))
    }

    /// As [`WorldState::slot_capacity`], for a ware.
    pub fn limit_of(&self, slot: SlotId, ware: &Ware) -> Count {
        self.rules.entity(ware.prototype).map_or(Count::ZERO, |def| self.slot_capacity(slot, def))
    }

    /// Makes items in a slot that has room for them.
    pub fn create_in_slot(&mut self, slot: SlotId, kind: KindId, count: Count, data: Attached) {
        self.note_made(kind, count);
        self.add_to_slot(slot, Items::new(kind, count, data));
    }

    /// Moves `count` from one slot to another that has room for them, and says what they were.
    #[inline]
    pub fn transfer(&mut self, from: SlotId, to: SlotId, count: Count) -> Option<Good> {
        let source = self.slots.filled(from)?;
        let onto_number = self.slots.filled(to).is_some_and(|target| target.entity == NO_INDEX);
        if onto_number && source.entity == NO_INDEX && count < source.count {
            let good = self.rules[source.kind].good();
            self.change_slot(from, |held, _| *held -= count);
            self.change_slot(to, |held, _| *held += count);
            return Some(good);
        }
        let items = self.take_items(from, count)?;
        let good = self.rules[items.kind].good();
        self.add_to_slot(to, items);
        Some(good)
    }

    fn room_in(&self, slot: SlotId, ware: &Ware) -> Count {
        match self.item_in(slot) {
            Some(held) if held.ware() == *ware => self.limit_of(slot, ware) - held.count(),
            Some(_) => Count::ZERO,
            None => self.limit_of(slot, ware),
        }
    }

    /// Puts items on the stacks of their kind, then in empty slots. What does not fit drops.
    pub(crate) fn shelve(&mut self, mut item: Items, holder: EntityId, container: Name) {
        let ware = Ware { prototype: self.rules[item.kind].usual, data: item.data.clone() };
        let found = self.entity(holder);
        let floor = found.map(EntityRef::position).unwrap_or_default();
        let mut slots = found.map(|holder| holder.slots(container).to_vec()).unwrap_or_default();
        slots.sort_by_key(|&slot| self.item_in(slot).is_none());
        for slot in slots {
            let room = self.room_in(slot, &ware);
            if room >= item.count {
                return self.add_to_slot(slot, item);
            } else if room > Count::ZERO {
                self.add_to_slot(slot, item.split_off(room));
            }
        }
        self.put_items(item, floor.into());
    }

    /// Adds items to a slot that has room for them.
    pub fn add_to_slot(&mut self, slot: SlotId, mut item: Items) {
        let Some(holder) = self.slot_holder(slot) else {
            return self.put_items(item, Place::Floor(Default::default()));
        };
        let container = item.entity.and_then(|_| holder.container_of(slot)).unwrap_or_default();
        if self.item_in(slot).is_none() {
            return self.place_in_slot(slot, item, Place::Inside(holder.id(), container));
        }
        let count = std::mem::take(&mut item.count);
        self.change_slot(slot, |held, _| *held += count);
        self.destroy_items(item, Loss::Consumed);
        // What is more than one entity can be a stack of becomes only a number.
        if let Some(held) = self.item_in(slot).filter(|held| held.count() > held.def().max_count())
            && let Some(kind) =
                held.entity().and(self.rules.entity(held.def().usual)).map(|def| def.kind)
            && let Some(shell) = self.detach(slot)
        {
            self.fill_slot(slot, Items::new(kind, shell.count, shell.data.clone()));
            self.destroy_items(Items { count: Count::ZERO, ..shell }, Loss::Consumed);
        }
    }
}
