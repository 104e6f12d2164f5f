use hullwright_core::{EntityId, Name, Quantity};
use serde::{Deserialize, Serialize};

use super::WorldState;
use crate::Event;

/// Reagents in one compartment of a vessel. They do not react.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    /// The name of the compartment.
    pub name: Name,
    /// The most that it holds.
    pub capacity: Quantity,
    /// Each reagent with its quantity.
    pub reagents: Vec<(Name, Quantity)>,
}

impl Solution {
    /// How much it holds in all.
    pub fn volume(&self) -> Quantity {
        self.reagents.iter().map(|&(_, quantity)| quantity).sum()
    }

    /// How much more fits.
    pub fn room(&self) -> Quantity {
        (self.capacity - self.volume()).max(Quantity::ZERO)
    }

    /// How much it holds of one reagent.
    pub fn quantity(&self, reagent: impl Into<Name>) -> Quantity {
        let reagent = reagent.into();
        self.reagents.iter().filter(|&&(id, _)| id == reagent).map(|&(_, quantity)| quantity).sum()
    }
}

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
        self.disturb_holder(id);
        self.stir_crew(id);
        if let Some(holder) = self.entity(id).and_then(|vessel| Some(vessel.holder()?.id())) {
            self.note_change_in(holder);
        }
    }
}
