//! The only code that writes to slots. Each write wakes whatever waits on that slot.

use hullwright_core::{Count, EntityId, Name};
use hullwright_protocol::Attached;

use crate::state::WorldState;
use crate::storage::entity::{Container, Flags};
use crate::storage::journal::{Change, Changes};
use crate::storage::slots::{Items, NO_INDEX, SlotId};

impl WorldState {
    /// Puts items in an empty slot.
    #[inline]
    pub(crate) fn fill_slot(&mut self, id: SlotId, items: Items) {
        let Some(slot) = self.slots.get_mut(id) else { return };
        (slot.kind, slot.count, slot.data) = (items.kind, items.count, items.data);
        slot.entity = items.entity.map_or(NO_INDEX, |entity| entity.index() as u32);
        slot.is_filled = true;
        self.note_write(id);
    }

    /// Takes what is in a slot, and tells nobody.
    #[inline(always)]
    pub(crate) fn drain_slot(&mut self, id: SlotId) -> Option<Items> {
        let slot = self.slots.get_mut(id).filter(|slot| slot.is_filled)?;
        slot.is_filled = false;
        let entity = self.entities.at(std::mem::replace(&mut slot.entity, NO_INDEX)).map(|e| e.id);
        let data = std::mem::take(&mut slot.data);
        Some(Items { kind: slot.kind, count: slot.count, data, entity })
    }

    /// Changes the count or the data of what is in a slot.
    #[inline]
    pub(crate) fn change_slot(
        &mut self,
        id: SlotId,
        change: impl FnOnce(&mut Count, &mut Attached),
    ) {
        if let Some(slot) = self.slots.get_mut(id).filter(|slot| slot.is_filled) {
            change(&mut slot.count, &mut slot.data);
            let on_floor = (slot.holder == NO_INDEX).then_some(slot.entity);
            self.note_write(id);
            if let Some(entity) = on_floor.and_then(|index| Some(self.entities.at(index)?.id)) {
                let change = |tile| Change::Restacked { entity, tile };
                self.note(Changes::STACKS, entity, |own| change(own.position().tile()));
            }
        }
    }

    #[inline]
    pub(crate) fn note_write(&mut self, slot: SlotId) {
        let Some((entity, holder)) = self.slots.get(slot).map(|own| (own.entity, own.holder))
        else {
            return;
        };
        if let Some(entity) = self.entities.at_mut(entity) {
            // An actor's walking about is not counted as work.
            if !entity.is_actor() {
                entity.flags.remove(Flags::SEALED);
            }
            let id = entity.id;
            self.mark_changed(id);
        }
        if let Some(holder) = self.entities.at(holder).map(|holder| holder.id) {
            self.note_contents(holder, slot);
        }
    }

    /// Wakes whatever waits on the contents of an entity.
    #[inline]
    pub(crate) fn note_contents(&mut self, entity: EntityId, slot: SlotId) {
        self.break_seal(entity);
        self.check_work_of(entity);
        let change = |tile| Change::Contents { entity, tile, slot };
        self.note(Changes::CONTENTS, entity, |holder| change(holder.position().tile()));
    }

    /// Adds a slot to a container, which is made if need be.
    pub(crate) fn add_slot(&mut self, holder: EntityId, name: Name, is_fixed: bool) -> SlotId {
        let declared = self.entity(holder).and_then(|entity| entity.def().container(name));
        let slot = self.slots.add(Some(holder), declared.map_or(1, |container| container.stacks));
        if let Some(entity) = self.entities.get_mut(holder) {
            let containers = entity.containers.get_or_insert_default();
            match containers.iter_mut().find(|container| container.name == name) {
                Some(container) => container.slots.push(slot),
                None => containers.push(Container { name, slots: [slot][..].into(), is_fixed }),
            }
        }
        slot
    }

    /// Removes a container that was made on demand, if it has no slots left.
    pub fn remove_empty_container(&mut self, entity: EntityId, name: Name) {
        if let Some(containers) = self.edit(entity).and_then(|entity| entity.containers.as_mut()) {
            containers.retain(|found| found.name != name || !found.slots.is_empty());
        }
    }
}
