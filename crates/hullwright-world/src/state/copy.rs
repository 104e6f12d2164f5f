//! Copies entities from another world on the same rules, for rehearsals.

use hullwright_core::EntityId;
use hullwright_core::view::Place;

use super::entity::Details;
use super::{Item, ItemRef, WorldState};

impl WorldState {
    /// Copies items with all that is in them. Timers, jobs and hands are left behind.
    pub(crate) fn copy_in(&mut self, from: ItemRef<'_>, place: Place) -> Option<EntityId> {
        let (kind, data) = (from.def().kind, from.attached().clone());
        let item = Item { kind, count: from.count(), data, entity: None };
        let Some(original) = from.entity() else {
            self.put(item, place);
            return None;
        };
        let id = self.embody(item, place, original.rotation());
        let copy = self.edit(id)?;
        (copy.switches, copy.building) = (original.switches(), original.state.building);
        copy.details = original.details().map(|details| {
            Box::new(Details { alarms: Vec::new(), jobs: Vec::new(), ..details.clone() })
        });
        for container in original.containers() {
            let contents = original.contents(container);
            contents.for_each(|item| _ = self.copy_in(item, Place::Inside(id, container)));
        }
        Some(id)
    }
}
