//! Copies entities from another world on the same rules.

use hullwright_core::EntityId;
use hullwright_core::view::Place;

use crate::state::{ItemRef, WorldState};
use crate::storage::entity::{Details, Flags};
use crate::storage::slots::Items;

impl WorldState {
    /// Copies items with all that is in them. Timers and hands are left behind.
    pub(crate) fn copy_in(&mut self, from: ItemRef<'_>, place: Place) -> Option<EntityId> {
        let items = Items::new(from.def().kind, from.count(), from.attached().clone());
        let Some(original) = from.entity() else {
            self.put_items(items, place);
            return None;
        };
        let id = self.create_entity(items, place, original.rotation());
        let copy = self.edit(id)?;
        copy.switches = original.switches();
        copy.flags |= original.data.flags & (Flags::GHOST | Flags::SEALED);
        copy.columns |= original.data.columns;
        copy.details = original.details().map(|details| {
            let (alarms, ghosts, more_workers) = Default::default();
            Box::new(Details { alarms, ghosts, more_workers, ..details.clone() })
        });
        if original.ghost().is_some() && original.footprint().is_large() {
            copy.flags |= Flags::LARGE;
            self.cover(id, true);
        }
        for (number, state) in self.dispatch.entity_states.values().enumerate() {
            let source = (&**original.world().columns.at(number), original.id().index());
            state.copy(source, (&mut **self.columns.at_mut(number), id.index()));
        }
        for container in original.containers() {
            let contents = original.contents(container);
            contents.for_each(|item| _ = self.copy_in(item, Place::Inside(id, container)));
        }
        Some(id)
    }
}
