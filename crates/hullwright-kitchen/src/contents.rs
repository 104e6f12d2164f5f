//! The mixtures in the vessels of a world: their temperatures, and their reactions.

use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright_core::{Count, Decimal, EntityId, Kelvin, Name, Quantity};
use hullwright_kernel::{EntityRef, ItemRef, WorldState};
use hullwright_mechanisms::prelude::*;
use hullwright_mechanisms::{Inert, Pouring};
use hullwright_protocol::{EntityData, Event};
use serde::{Deserialize, Serialize};

use crate::chemistry::{KitchenRules, Ran};
use crate::mixture::Mixture;
use crate::refine::is_lucky;

/// The solutions of a vessel that are not at room temperature. They do not cool.
#[derive(Default, Serialize, Deserialize)]
struct Temperatures(BTreeMap<Name, Kelvin>);

impl EntityData for Temperatures {
    const KEY: &'static str = "hullwright.kitchen.temperatures";
}

/// Items as what holds a mixture.
#[easy_ext::ext(KitchenItem)]
pub impl ItemRef<'_> {
    /// What is in a solution of each of them.
    fn mixture(self, solution: Name) -> Option<Mixture> {
        let mixture = Mixture::from_iter(self.solution(solution)?.reagents.iter().copied());
        let Temperatures(all) = self.entity().and_then(EntityRef::data).unwrap_or_default();
        Some(mixture.at(all.get(&solution).copied().unwrap_or(Kelvin::ROOM)))
    }
}

pub(crate) fn mixture_in(world: &WorldState, (id, solution): (EntityId, Name)) -> Option<Mixture> {
    world.entity(id)?.item().mixture(solution)
}

fn note_temperature(world: &mut WorldState, (id, solution): (EntityId, Name), temperature: Kelvin) {
    let Temperatures(mut all) = world.entity(id).and_then(EntityRef::data).unwrap_or_default();
    if all.remove(&solution).unwrap_or(Kelvin::ROOM) == temperature {
        return;
    }
    all.extend((temperature != Kelvin::ROOM).then_some((solution, temperature)));
    match all.is_empty() {
        true => world.remove_data::<Temperatures>(id),
        false => world.set_data(id, &Temperatures(all)),
    }
}

/// Gives a solution the temperature that it will have once a mixture is added to it.
fn even_out(world: &mut WorldState, into: (EntityId, Name), added: &Mixture) {
    if let Some(mut mixture) = mixture_in(world, into) {
        world.rules().chemistry().blend(&mut mixture, added);
        note_temperature(world, into, mixture.temperature);
    }
}

pub(crate) fn carry_heat(world: &mut WorldState, pouring: &mut Pouring) {
    if let Some(Mixture { temperature, .. }) = mixture_in(world, pouring.from) {
        let added = Mixture::from_iter(pouring.reagents.iter().copied()).at(temperature);
        even_out(world, pouring.into, &added);
    }
}

/// Changes to the mixtures in vessels. A vessel is an entity with the name of one of its solutions.
#[easy_ext::ext(KitchenWorld)]
pub impl WorldState {
    /// Adds a mixture, as far as it fits. It reacts when the command is over.
    fn add_mixture(&mut self, (id, solution): (EntityId, Name), added: &Mixture) {
        even_out(self, (id, solution), added);
        added
            .reagents()
            .iter()
            .for_each(|&(reagent, q)| self.add_reagent(id, solution, reagent, q));
    }

    /// Sets the temperature of a solution, and runs all that then reacts.
    fn heat_solution(&mut self, vessel: (EntityId, Name), temperature: Kelvin) {
        note_temperature(self, vessel, temperature);
        self.react(vessel, &[]);
    }

    /// Adds some joules to each solution of an entity, up to a temperature. Says whether any got warmer.
    fn heat_contents(&mut self, id: EntityId, joules: Decimal, most: Kelvin) -> bool {
        let solutions = self.entity(id).into_iter().flat_map(|it| it.solutions());
        let mut is_any = false;
        for vessel in Vec::from_iter(solutions.map(|own| (id, own.name))) {
            let Some(mixture) = mixture_in(self, vessel) else { continue };
            let warmed = self.rules().chemistry().warmed(&mixture, joules).min(most);
            if warmed > mixture.temperature {
                self.heat_solution(vessel, warmed);
                is_any = true;
            }
        }
        is_any
    }

    /// Runs all that can react in a solution, under a mixer that mixes in these ways or none. Products
    /// that do not fit are spilt.
    fn react(&mut self, (id, solution): (EntityId, Name), mixer: &[Name]) {
        let (Some(vessel), Some(before)) = (self.entity(id), mixture_in(self, (id, solution)))
        else {
            return;
        };
        let (rules, at, mut after) = (Arc::clone(self.rules()), vessel.position(), before.clone());
        let is_inert = vessel.def().mechanisms_of().any(|&Inert(name)| name == solution);
        let all = if is_inert { Vec::new() } else { rules.chemistry().react(&mut after, mixer) };
        // What is used up goes first, to make room.
        for &(reagent, held) in before.reagents() {
            self.add_reagent(
                id,
                solution,
                reagent,
                (after.quantity(reagent) - held).min(Quantity::ZERO),
            );
        }
        for &(reagent, held) in after.reagents() {
            self.add_reagent(
                id,
                solution,
                reagent,
                (held - before.quantity(reagent)).max(Quantity::ZERO),
            );
        }
        let is_empty = after.reagents().is_empty();
        note_temperature(
            self,
            (id, solution),
            if is_empty { Kelvin::ROOM } else { after.temperature },
        );
        for Ran(reaction, runs) in all {
            self.emit(Event::Reacted { entity: id, reaction: reaction.id, runs });
            for spawn in &reaction.spawns {
                let count = spawn.count * runs.whole_down();
                if count > Count::ZERO && is_lucky(self, spawn.chance) {
                    self.stock(spawn.kind, count, at.into());
                }
            }
        }
    }
}
