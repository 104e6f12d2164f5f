//! Dispensers, which pour from the jugs that they store, and separators, which sort out mixtures.

use std::collections::BTreeMap;

use hullwright_content::Message;
use hullwright_core::{EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::Mechanism;
use hullwright_kernel::{EntityRef, Registry, WorldState};
use hullwright_mechanisms::prelude::*;
use hullwright_protocol::{EntityData, Refusal, Shortage};
use serde::{Deserialize, Serialize};

use super::{Appliance, Manner, Treatment, docked};
use crate::contents::KitchenWorld;
use crate::mixture::Mixture;

/// What a separator has taken out of vessels. Nothing reacts in it.
#[derive(Default, Serialize, Deserialize)]
struct Kept(BTreeMap<Name, Quantity>);

impl EntityData for Kept {
    const KEY: &'static str = "hullwright.kitchen.kept";
}

#[derive(Debug)]
struct Separator;

impl Mechanism for Separator {
    fn describe(&self, entity: EntityRef<'_>) -> Vec<Message> {
        let line = |(reagent, amount): (Name, Quantity)| {
            let amount = hullwright_core::Decimal::from(amount);
            Message::new("kitchen-examine-kept").with("reagent", reagent).with("amount", amount)
        };
        kept_in(entity).into_iter().map(line).collect()
    }
}

pub(super) fn kept_in(entity: EntityRef<'_>) -> BTreeMap<Name, Quantity> {
    entity.data::<Kept>().unwrap_or_default().0
}

fn keep(world: &mut WorldState, id: EntityId, reagent: Name, change: Quantity) {
    let mut kept = world.entity(id).map(kept_in).unwrap_or_default();
    *kept.entry(reagent).or_default() += change;
    kept.retain(|_, held| *held > Quantity::ZERO);
    if kept.is_empty() { world.remove_data::<Kept>(id) } else { world.set_data(id, &Kept(kept)) }
}

fn lacks(reagent: Name, amount: Quantity) -> Refusal {
    Refusal::no_materials(Shortage::Reagent(reagent, amount))
}

pub(crate) fn dispense(
    world: &mut WorldState,
    user: EntityId,
    id: EntityId,
    (reagent, amount): (Name, Quantity),
) -> Result<(), Refusal> {
    let machine = world.find(id)?;
    world.find(user)?.reach(machine)?;
    let is_separator = machine.def().mechanism::<Separator>().is_some();
    if !is_separator && Appliance::of(machine.def(), Treatment::Dispense).is_none() {
        return Err(Refusal::Lacks(name!("ReagentDispenser")));
    }
    let kept = kept_in(machine).get(&reagent).copied().unwrap_or_default();
    let jugs = machine.contents(name!("storagebase")).filter_map(|jug| {
        let tank = jug.tank().filter(|tank| tank.quantity(reagent) > Quantity::ZERO)?;
        Some((tank.reagents.len(), jug.slot(), tank.name))
    });
    let mut jugs = Vec::from_iter(jugs);
    // A jug with something else in it is used only if there is no other.
    let fewest = jugs.iter().map(|own| own.0).min();
    jugs.retain(|own| Some(own.0) == fewest);
    if jugs.is_empty() && kept == Quantity::ZERO {
        return Err(lacks(reagent, amount));
    }
    let into = docked(world, id)?;
    let mut left = amount.min(world.find(into.0)?.mouth()?.room());
    if left <= Quantity::ZERO {
        return Err(Refusal::NothingToPour);
    }
    let own = left.min(kept);
    if own > Quantity::ZERO {
        keep(world, id, reagent, Quantity::ZERO - own);
        world.add_mixture(into, &Mixture::from_iter([(reagent, own)]));
        left -= own;
    }
    for (_, slot, tank) in jugs {
        if left > Quantity::ZERO
            && let Some(jug) = world.entity_for_slot(slot)
        {
            left -= world.pour_between((jug, tank), into, Some(left));
        }
    }
    Ok(())
}

pub(crate) fn extract(
    world: &mut WorldState,
    user: EntityId,
    id: EntityId,
    (reagent, amount): (Name, Quantity),
) -> Result<(), Refusal> {
    let machine = world.find(id)?;
    world.find(user)?.reach(machine)?;
    machine.def().mechanism::<Separator>().ok_or(Refusal::Lacks(name!("ChemMaster")))?;
    let (vessel, solution) = docked(world, id)?;
    let taken = amount.min(world.find(vessel)?.mouth()?.quantity(reagent));
    if taken <= Quantity::ZERO {
        return Err(lacks(reagent, amount));
    }
    world.add_reagent(vessel, solution, reagent, Quantity::ZERO - taken);
    keep(world, id, reagent, taken);
    Ok(())
}

pub(super) fn register(registry: &mut Registry) {
    let with_slot =
        |treatment| Appliance::new([treatment], Manner::Slot(name!("beakerSlot")), Seconds::ZERO);
    registry
        .component("ReagentDispenser", move |node, def, reader| {
            with_slot(Treatment::Dispense).install(node.get("beakerSlot"), def, reader)
        })
        .component("ChemMaster", move |_, def, reader| {
            def.add_mechanism(Separator);
            with_slot(Treatment::Separate).install(None, def, reader)
        });
}
