//! Finds a recipe's ingredients among some items, and turns them into its results.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Quantity};
use serde::{Deserialize, Serialize};

use crate::behaviour::Want;
use crate::mechanisms::Refillable;
use crate::rules::CraftRecipe;
use crate::state::Item;
use crate::{Attached, EntityData, Event, ItemRef, Loss, Refusal, SlotId, WorldState};

/// The crafts that a tool has been used for.
#[derive(Default, Serialize, Deserialize)]
struct Worn(Count);

impl EntityData for Worn {
    const KEY: &'static str = "Wear";
}

impl ItemRef<'_> {
    /// The crafts that each has left in it, if it is a tool that wears out.
    pub fn uses_left(self) -> Option<Count> {
        let uses = self.def().uses?;
        let Worn(worn) = self.entity().and_then(|tool| tool.data()).unwrap_or_default();
        Some((uses - worn).max(Count::ONE))
    }
}

/// What one craft will take. It holds only until something moves.
#[derive(Debug, Default)]
pub(super) struct Picks {
    pub(super) items: Vec<(SlotId, Count)>,
    tools: Vec<SlotId>,
    /// Vessels, each with what is drawn from it. A slot of several is here once for each.
    pub(super) vessels: Vec<(SlotId, Vec<(Name, Quantity)>)>,
    /// What is attached to the result.
    pub(super) data: Attached,
}

fn lacking(count: impl std::fmt::Display, want: &Want) -> Refusal {
    Refusal::NoMaterials { wanted: format!("{count} {want}") }
}

/// Picks from the first sources that will do.
pub(super) fn gather(recipe: &CraftRecipe, sources: &[ItemRef<'_>]) -> Result<Picks, Refusal> {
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
            return Err(lacking(part.amount, &Want::Item(part.filter.clone())));
        }
    }
    left.retain(|&(_, left)| left > Count::ZERO);
    for tool in &recipe.tools {
        // The most worn is used up first.
        let fitting = left.iter().filter(|(item, _)| tool.worth(*item) > Count::ZERO);
        let best = fitting.min_by_key(|(item, _)| item.uses_left());
        picks.tools.push(best.ok_or_else(|| lacking("a", tool))?.0.slot());
    }
    let mut wanted = recipe.reagents.clone();
    for (item, Count(count)) in left.into_iter().filter(|_| !recipe.reagents.is_empty()) {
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
        return Err(lacking(recipe.reagents[short].1, &Want::Reagent(wanted[short].0)));
    }
    picks.data = recipe.attaches.iter().fold(picks.data, |data, &(k, v)| data.with(k, Some(v)));
    Ok(picks)
}

/// Who makes something, and where.
#[derive(Clone, Copy)]
pub(super) struct Maker {
    pub(super) user: Option<EntityId>,
    pub(super) station: Option<EntityId>,
    /// Where the results go.
    pub(super) into: Place,
}

impl WorldState {
    /// Does one craft whose draws are paid, and gives the vessels that it drew on.
    pub(super) fn transform(
        &mut self,
        recipe: &CraftRecipe,
        picks: Picks,
        by: Maker,
    ) -> Vec<EntityId> {
        let tools = picks
            .tools
            .iter()
            .filter(|&&slot| self.item_in(slot).is_some_and(|t| t.def().uses.is_some()));
        let tools: Vec<_> = tools.copied().collect();
        // Ingredients go last, as a slot that one leaves may be used again at once.
        let tools: Vec<_> = tools.into_iter().filter_map(|slot| self.single_out(slot)).collect();
        let mut vessels = Vec::new();
        for (slot, drawn) in picks.vessels {
            let tank = self.item_in(slot).and_then(ItemRef::tank).map(|tank| tank.name);
            let Some((vessel, tank)) = self.single_out(slot).zip(tank) else { continue };
            drawn
                .iter()
                .for_each(|&(id, q)| self.add_reagent(vessel, tank, id, Quantity::ZERO - q));
            vessels.push(vessel);
        }
        for (slot, count) in picks.items {
            let is_whole =
                self.item_in(slot).is_some_and(|i| i.def().stack.is_none() && i.entity().is_some());
            if let Some(item) = self.take_ingredient(slot, (!is_whole).then_some(count)) {
                self.unmake(item, Loss::Consumed);
            }
        }
        tools.into_iter().for_each(|tool| self.wear(tool));

        let mut data = Some(picks.data);
        for &(kind, count) in &recipe.gives {
            let Some(item) = self.make(kind, count) else { continue };
            let item = Item { data: data.take().unwrap_or_default(), ..item };
            match by.into {
                Place::Inside(user, _) if Some(user) == by.user && self.rules[kind].is_item => {
                    self.give_items(user, item);
                }
                Place::Inside(holder, _) if !self.rules[kind].is_item => {
                    let at = self.entity(holder).map(|holder| holder.position());
                    self.put(item, at.unwrap_or_default().into());
                }
                place => self.put(item, place),
            }
        }
        if let Some(station) = by.station {
            self.add_to_stores(station, &recipe.stores, Count::ONE);
            self.pour_out(station, &recipe.pours);
        }
        self.note_craft(by.user);
        self.emit(Event::Crafted { recipe: recipe.id, user: by.user, station: by.station });
        vessels
    }

    fn wear(&mut self, id: EntityId) {
        let Some(tool) = self.entity(id) else { return };
        let (slot, Worn(worn)) = (tool.item().slot(), tool.data().unwrap_or_default());
        if tool.item().uses_left() == Some(Count::ONE) {
            self.remove_data::<Worn>(id);
            self.remove_items(slot, Count::ONE, Loss::WornOut);
        } else {
            self.set_data(id, &Worn(worn + Count::ONE));
        }
    }

    fn pour_out(&mut self, station: EntityId, reagents: &[(Name, Quantity)]) -> Option<()> {
        let station = self.entity(station).filter(|_| !reagents.is_empty())?;
        let vessel = station.contents(station.def().station.as_ref()?.vessel?).next()?;
        let (&Refillable(solution), slot) = (vessel.def().mechanism()?, vessel.slot());
        let vessel = self.single_out(slot)?;
        reagents
            .iter()
            .for_each(|&(id, quantity)| self.add_reagent(vessel, solution, id, quantity));
        Some(())
    }
}
