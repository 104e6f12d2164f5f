//! Containers with a set number of slots, in which equal stacks merge.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name};

use super::{EntityRef, Item, SlotId, WorldState};
use crate::Loss;
use crate::cargo::{Role, Ware};
use crate::rules::EntityDef;

impl EntityRef<'_> {
    /// Whether a container has a set number of slots by its definition.
    pub(super) fn is_shelved(self, container: Name) -> bool {
        self.def().container(container).is_some_and(|container| container.slots > 0)
    }

    pub(super) fn container_of(self, slot: SlotId) -> Option<Name> {
        self.state.containers.iter().find(|c| c.slots.contains(&slot)).map(|c| c.name)
    }

    /// The empty slots of a container; any number, if it has no set number.
    pub(crate) fn free_slots(self, container: Name) -> u64 {
        let empty =
            self.slots(container).iter().filter(|&&slot| self.world().item_in(slot).is_none());
        if self.is_shelved(container) { empty.count() as u64 } else { u64::MAX }
    }

    /// Whether a container is in no logistic group, or in one that takes items of a prototype.
    pub(crate) fn lets_in(self, container: Name, def: &EntityDef) -> bool {
        let groups = self.def().cargo_block().into_iter().flat_map(|block| &block.groups);
        let mut own = groups.filter(|group| group.containers.contains(&container)).peekable();
        own.peek().is_none() || own.any(|g| g.role != Role::Output && self.admits(g.name, def))
    }

    /// How many more of a ware fit in the slots that a container has.
    pub fn room_for(self, container: Name, ware: &Ware) -> Count {
        self.slots(container).iter().map(|&slot| self.world().room_in(slot, ware)).sum()
    }
}

impl WorldState {
    pub(super) fn slot_holder(&self, slot: SlotId) -> Option<EntityRef<'_>> {
        self.entity(self.slots.holder(slot)?)
    }

    /// Gives an entity the slots that its definition asks for and that it lacks.
    pub(super) fn add_shelves(&mut self, id: EntityId) {
        let Some(entity) = self.entity(id) else { return };
        let shelved = entity.def().containers.iter().filter(|container| container.slots > 0);
        let wanted: Vec<_> =
            shelved.map(|c| (c.name, entity.slots(c.name).len()..c.slots as usize)).collect();
        for (name, lacking) in wanted {
            lacking.for_each(|_| _ = self.add_slot(id, name, true));
            let containers = self.entities.get_mut(id).into_iter().flat_map(|e| &mut e.containers);
            containers.filter(|c| c.name == name).for_each(|container| container.is_fixed = true);
        }
    }

    /// The most of a ware that a slot holds. What does not stack may have a state of its own, and so
    /// has a slot to itself.
    pub(super) fn limit_of(&self, slot: SlotId, ware: &Ware) -> Count {
        let Some(def) = self.rules.entity(ware.prototype) else { return Count::ZERO };
        let holder = self.slot_holder(slot).filter(|holder| {
            def.stack.is_some() && holder.def().containers.iter().any(|c| c.stacks > 1)
        });
        let silo = holder.and_then(|holder| holder.def().container(holder.container_of(slot)?));
        Count(def.max_count().0.saturating_mul(silo.map_or(1, |silo| silo.stacks.into())))
    }

    fn room_in(&self, slot: SlotId, ware: &Ware) -> Count {
        match self.item_in(slot) {
            Some(held) if held.ware() == *ware => self.limit_of(slot, ware) - held.count(),
            Some(_) => Count::ZERO,
            None => self.limit_of(slot, ware),
        }
    }

    /// Puts items on the stacks of their kind, then in empty slots. What does not fit drops.
    pub(super) fn shelve(&mut self, mut item: Item, holder: EntityId, container: Name) {
        let ware = Ware { prototype: self.rules[item.kind].usual, data: item.data.clone() };
        let found = self.entity(holder);
        let floor = found.map(EntityRef::position).unwrap_or_default();
        let mut slots = found.map(|holder| holder.slots(container).to_vec()).unwrap_or_default();
        slots.sort_by_key(|&slot| self.item_in(slot).is_none());
        for slot in slots {
            let room = self.room_in(slot, &ware);
            if room >= item.count {
                return self.add_to(slot, item);
            } else if room > Count::ZERO {
                item.count -= room;
                self.add_to(slot, Item { count: room, entity: None, ..item.clone() });
            }
        }
        self.put(item, floor.into());
    }

    /// Adds items to a slot that has room for them.
    pub(super) fn add_to(&mut self, slot: SlotId, mut item: Item) {
        let Some(holder) = self.slot_holder(slot) else {
            return self.put(item, Place::Floor(Default::default()));
        };
        let container = item.entity.and_then(|_| holder.container_of(slot)).unwrap_or_default();
        if self.item_in(slot).is_none() {
            return self.lodge_in(slot, item, Place::Inside(holder.id(), container));
        }
        let count = std::mem::take(&mut item.count);
        self.write(slot, |held| held.iter_mut().for_each(|held| held.count += count));
        self.unmake(item, Loss::Consumed);
        // What is more than one entity can be a stack of becomes only a number.
        if let Some(held) = self.item_in(slot).filter(|held| held.count() > held.def().max_count())
            && let Some(kind) =
                held.entity().and(self.rules.entity(held.def().usual)).map(|def| def.kind)
            && let Some(shell) = self.detach(slot)
        {
            let number = Item { kind, entity: None, ..shell.clone() };
            self.write(slot, |empty| *empty = Some(number));
            self.unmake(Item { count: Count::ZERO, ..shell }, Loss::Consumed);
        }
    }
}
