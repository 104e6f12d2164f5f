use hullwright_core::{EntityId, Name, Quantity};
use hullwright_protocol::Event;

use crate::state::WorldState;
use crate::storage::journal::{Change, Changes};

impl WorldState {
    /// Adds as much of a reagent as fits, or with a negative quantity removes as much as there is.
    pub fn add_reagent(&mut self, id: EntityId, solution: Name, reagent: Name, quantity: Quantity) {
        let Some(entity) = self.entity(id) else { return };
        let mut solutions = entity.solutions().to_vec();
        let Some(found) = solutions.iter_mut().find(|found| found.name == solution) else { return };
        let held = found.quantity(reagent);
        let change = quantity.max(Quantity::ZERO - held).min(found.room());
        if change == Quantity::ZERO {
            return;
        }
        found.reagents.retain(|&(other, _)| other != reagent);
        found.reagents.extend(Some((reagent, held + change)).filter(|(_, q)| *q > Quantity::ZERO));
        found.reagents.sort_unstable();
        if let Some(entity) = self.edit(id) {
            entity.details_mut().solutions = Some(solutions);
        }
        self.emit(Event::ReagentChanged { entity: id, reagent, change });
        self.note(Changes::REAGENTS, id, |e| Change::Reagents {
            entity: id,
            tile: e.position().tile(),
        });
        if let Some((holder, slot)) =
            self.entity(id).and_then(|e| Some((e.holder()?.id(), e.slot())))
        {
            self.note_contents(holder, slot);
        }
    }
}
