//! Finds a recipe's ingredients among some items, and turns them into its results.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Quantity};
use hullwright_kernel::rules::CraftRecipe;
use hullwright_kernel::system::hooks::Crafted;
use hullwright_kernel::{ItemRef, SlotId, WorldState};
use hullwright_mechanisms::Refillable;
use hullwright_mechanisms::prelude::VesselItem;
use hullwright_protocol::{Attached, Event, Loss, Refusal, Shortage, Want};

use crate::station::StationDef;
use crate::stores::add_to_stores;
use crate::wear::{WearDef, WearItem, wear};
use crate::worth::WantWorth;

/// What one craft will take. It holds only until something moves.
#[derive(Debug, Default)]
pub(crate) struct Picks {
    pub(crate) items: Vec<(SlotId, Count)>,
    tools: Vec<SlotId>,
    /// Vessels, each with what is drawn from it. A slot of several is here once for each.
    pub(crate) vessels: Vec<(SlotId, Vec<(Name, Quantity)>)>,
    /// What is attached to the result.
    pub(crate) data: Attached,
}

/// Picks from the first sources that will do.
pub(crate) fn gather(recipe: &CraftRecipe, sources: &[ItemRef<'_>]) -> Result<Picks, Refusal> {
    let mut picks = Picks::default();
    let mut left: Vec<_> = sources.iter().map(|&item| (item, item.count())).collect();
    for part in &recipe.takes {
        let mut wanted = part.amount;
        for (item, left) in &mut left {
            let taken = wanted.min(*left);
            if taken > Count::ZERO && part.filter.matches(*item) && item.can_give(taken) {
                (wanted, *left) = (wanted - taken, *left - taken);
                picks.items.push((item.slot(), taken));
                for (key, value) in item.attached().iter().filter(|_| part.passes_on) {
                    picks.data = picks.data.with(key, Some(value));
                }
            }
        }
        if wanted > Count::ZERO {
            return Err(Refusal::no_materials(Shortage::Items(
                Want::Item(part.filter.clone()),
                part.amount,
            )));
        }
    }
    // The water for a soup may be in its bowl.
    let is_bowl = |own: &&(ItemRef<'_>, Count)| {
        own.1 == Count::ZERO && own.0.entity().is_some() && own.0.tank().is_some()
    };
    let bowls = Vec::from_iter(left.iter().filter(is_bowl).map(|&(item, _)| (item, Count::ONE)));
    left.retain(|&(_, left)| left > Count::ZERO);
    for tool in &recipe.tools {
        // The most worn is used up first.
        let fitting = left.iter().filter(|(item, _)| tool.worth(*item) > Count::ZERO);
        let best = fitting.min_by_key(|(item, _)| item.uses_left());
        picks.tools.push(
            best.ok_or_else(|| Refusal::no_materials(Shortage::Tool(tool.clone())))?.0.slot(),
        );
    }
    let mut wanted = recipe.reagents.clone();
    for (item, Count(count)) in
        bowls.into_iter().chain(left).filter(|_| !recipe.reagents.is_empty())
    {
        let mut draw = || {
            let tank = item.tank()?;
            let drawn = wanted.iter_mut().filter_map(|(id, wanted)| {
                let drawn =
                    Some(tank.quantity(*id).min(*wanted)).filter(|&q| q > Quantity::ZERO)?;
                *wanted -= drawn;
                Some((*id, drawn))
            });
            Some((item.slot(), drawn.collect::<Vec<_>>())).filter(|(_, drawn)| !drawn.is_empty())
        };
        picks.vessels.extend((0..count).map_while(|_| draw()));
    }
    if let Some(short) = wanted.iter().position(|&(_, left)| left > Quantity::ZERO) {
        let (reagent, quantity) = recipe.reagents[short];
        return Err(Refusal::no_materials(Shortage::Reagent(reagent, quantity)));
    }
    picks.data = recipe.attaches.iter().fold(picks.data, |data, &(k, v)| data.with(k, Some(v)));
    Ok(picks)
}

/// Who makes something, and where.
#[derive(Clone, Copy)]
pub(crate) struct Maker {
    pub(crate) user: Option<EntityId>,
    pub(crate) station: Option<EntityId>,
    /// Where the results go.
    pub(crate) into: Place,
}

/// Does one craft whose draws are paid, and gives the vessels that it drew on.
pub(crate) fn transform(
    world: &mut WorldState,
    recipe: &CraftRecipe,
    picks: Picks,
    by: Maker,
) -> Vec<EntityId> {
    let tools = picks
        .tools
        .iter()
        .filter(|&&slot| world.item_in(slot).is_some_and(|t| t.def().uses().is_some()));
    let tools: Vec<_> = tools.copied().collect();
    // Ingredients go last, as a slot that one leaves may be used again at once.
    let tools: Vec<_> = tools.into_iter().filter_map(|slot| world.entity_for_slot(slot)).collect();
    let mut vessels = Vec::new();
    for (slot, drawn) in picks.vessels {
        let tank = world.item_in(slot).and_then(ItemRef::tank).map(|tank| tank.name);
        let Some((vessel, tank)) = world.entity_for_slot(slot).zip(tank) else { continue };
        drawn.iter().for_each(|&(id, q)| world.add_reagent(vessel, tank, id, Quantity::ZERO - q));
        vessels.push(vessel);
    }
    for (slot, count) in picks.items {
        let is_whole =
            world.item_in(slot).is_some_and(|i| i.def().stack.is_none() && i.entity().is_some());
        if let Some(item) = world.take_ingredient(slot, (!is_whole).then_some(count)) {
            world.destroy_items(item, Loss::Consumed);
        }
    }
    tools.into_iter().for_each(|tool| wear(world, tool));

    let mut data = Some(picks.data);
    for &(kind, count) in &recipe.gives {
        let Some(mut item) = world.make_items(kind, count) else { continue };
        item.data = data.take().unwrap_or_default();
        match by.into {
            Place::Inside(user, _) if Some(user) == by.user && world.rules()[kind].is_item => {
                world.give_items(user, item);
            }
            Place::Inside(holder, _) if !world.rules()[kind].is_item => {
                let at = world.entity(holder).map(|holder| holder.position());
                world.put_items(item, at.unwrap_or_default().into());
            }
            place => world.put_items(item, place),
        }
    }
    if let Some(station) = by.station {
        add_to_stores(world, station, &recipe.stores, Count::ONE);
        pour_out(world, station, &recipe.pours);
    }
    if let Some(user) = by.user {
        world.raise(Crafted { user });
    }
    world.emit(Event::Crafted { recipe: recipe.id, user: by.user, station: by.station });
    vessels
}

fn pour_out(
    world: &mut WorldState,
    station: EntityId,
    reagents: &[(Name, Quantity)],
) -> Option<()> {
    let station = world.entity(station).filter(|_| !reagents.is_empty())?;
    let vessel = station.contents(station.def().station()?.vessel?).next()?;
    let (&Refillable(solution), slot) = (vessel.def().mechanism()?, vessel.slot());
    let vessel = world.entity_for_slot(slot)?;
    reagents.iter().for_each(|&(id, quantity)| world.add_reagent(vessel, solution, id, quantity));
    Some(())
}
