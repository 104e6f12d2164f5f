//! Making things in a vessel. A batch is worked out from what is really in the vessels at hand, and then
//! carried out one operation at a time.

mod appliances;
mod choice;
mod wells;

use std::sync::Arc;

use hullwright_core::{Count, EntityId, Name, Quantity};
use hullwright_kernel::ItemRef;
use hullwright_kitchen::prepare::Preparation;
use hullwright_mechanisms::prelude::*;
use hullwright_navigation::opens_by_hand;
use hullwright_plan::ItemId;
use hullwright_protocol::{Act, Stall, Switch, Want};

use self::choice::Aim;
use self::wells::{Tap, Well};
use super::carry::lacks;
use super::{Agent, Pause, Step};
use crate::items::{burden, reagent_at};
use crate::planning::{CrewRules, Thing};
use crate::state::{Batch, Operation, Reservation};

fn is_entity(item: ItemRef<'_>, id: EntityId) -> bool {
    item.entity().is_some_and(|entity| entity.id() == id)
}

impl Agent<'_> {
    pub(super) fn batch(&mut self) -> Step<&mut Batch> {
        self.active_job()?.leaf.batch.as_deref_mut().ok_or(Stall::Interrupted.into())
    }

    /// Sees one batch of a preparation through, and gives how many times over it was made.
    pub(super) fn prepare(&mut self, own: &Preparation, most: Count) -> Step<Count> {
        let kit = self.rules.recipe_book().item_for(&Thing::Kit(own.kit.clone()));
        let batch = self.cook(Aim::Prepare(own), kit, most)?;
        let spawns =
            Vec::from_iter(own.spawns.iter().map(|&(kind, count)| (kind, count * batch.runs)));
        self.keep_results(batch.at, &spawns)?;
        Ok(batch.runs)
    }

    /// Sees to it that an amount of a reagent is carried, or is theirs in vessels that can be.
    pub(super) fn get_reagent(
        &mut self,
        want: &Want,
        reagent: Name,
        count: Count,
        radius: u32,
    ) -> Step {
        let wants = [(want.clone(), count)];
        loop {
            let lacking = self.lacking(&wants)?.map(|own| own.1).unwrap_or_default();
            let wells = self.wells(reagent, |item| item.pure().is_some())?;
            let on_tap = |tap: fn(Tap) -> bool| {
                let all = wells.iter().filter(|well| well.tap.is_some_and(tap));
                all.map(|well| well.quantity.whole_down()).sum::<Count>()
            };
            let (in_jugs, in_all) =
                (on_tap(|tap| matches!(tap, Tap::Dispenser(_))), on_tap(|_| true));
            let portable = self.reserved_to_carry(want);
            let short = (lacking - (portable - in_jugs)).min(in_all);
            let is_under_way = self.active_job()?.leaf.batch.is_some();
            if short == Count::ZERO && !is_under_way {
                break;
            }
            let kit = self.rules.recipe_book().plain_kit();
            match self.cook(Aim::Draw(reagent), kit, short) {
                Ok(_) => {}
                // With no vessel, a jug can still be taken out of its dispenser.
                Err(Pause::Fail(_)) if !is_under_way && portable >= lacking => {
                    self.active_job()?.leaf.batch = None;
                    break;
                }
                Err(pause) => return Err(pause),
            }
        }
        self.get(want.clone(), count, radius)
    }

    /// Sees to it that a vessel which is no actor holds an amount of a reagent.
    pub(super) fn fill_up(&mut self, target: EntityId, reagent: Name, count: Count) -> Step {
        let want = Want::Pure(reagent);
        loop {
            let found = self.world.find(target)?;
            let room = found.mouth().map_or(Count::MAX, |own| own.room().whole_down());
            let lacking = (count - reagent_at(found, reagent)).min(room);
            if lacking == Count::ZERO {
                return Ok(());
            }
            self.get_reagent(&want, reagent, lacking, u32::MAX)?;
            self.bring(&[(want.clone(), Count::ONE)])?;
            self.approach(target)?;
            self.open(target)?;
            let held = self.hold(Count::ONE, |item| item.pure().filter(|own| own.0 == reagent))?;
            self.open(held)?;
            self.act(Act::PourSome { target, amount: Quantity::from(lacking) })?;
        }
    }

    fn cook(&mut self, aim: Aim<'_>, kit: Option<ItemId>, most: Count) -> Step<Batch> {
        if self.active_job()?.leaf.batch.is_none() {
            let batch = self.begin_batch(aim, kit, most)?;
            self.active_job()?.leaf.batch = Some(Box::new(batch));
        }
        let vessel = self.batch()?.subject;
        while let Some(next) = self.batch()?.operations.first().cloned() {
            match next {
                Operation::Pour(reagent, amount) => self.pour(vessel, reagent, amount)?,
                Operation::Separate(reagent, amount) => self.separate(vessel, reagent, amount)?,
                Operation::Feed(item, program) => self.feed(vessel, item, program)?,
                Operation::Heat(reaction, goal) => self.heat(vessel, reaction, goal)?,
                Operation::Mix(ways) => self.mix(vessel, &ways)?,
                Operation::Decant(source) => {
                    self.regain(source)?;
                    self.regain(vessel)?;
                    self.hold_entity(source)?;
                    [source, vessel].into_iter().try_for_each(|id| self.open(id))?;
                    self.act(Act::Pour { target: vessel })?;
                }
            }
            let at = self.world.find(vessel)?.position().tile();
            let batch = self.batch()?;
            batch.operations.remove(0);
            (batch.is_begun, batch.at) = (false, at);
        }
        self.regain(vessel)?;
        self.tidy()?;
        let batch = *self.active_job()?.leaf.batch.take().ok_or(Stall::Interrupted)?;
        let found = self.world.find(vessel)?.item().tank().map(|own| &own.reagents);
        let is_right = batch.expected.is_none() || batch.expected.as_ref() == found;
        if is_right { Ok(batch) } else { Err(Stall::Interrupted.into()) }
    }

    /// Sees to it that a vessel is carried.
    pub(super) fn regain(&mut self, id: EntityId) -> Step {
        match self.world.find(id)?.holder().filter(|holder| holder.is_actor()) {
            Some(holder) if holder.id() == self.id => return Ok(()),
            Some(_) => return Err(Stall::Interrupted.into()),
            None => self.approach(id)?,
        }
        if burden(self.me()?) >= self.crew.traits.carry.into() {
            _ = self.make_room(&[]);
        }
        self.act(Act::Stow { from: id, slot: None, count: Count::ONE })?;
        self.let_go(id)
    }

    /// Keeps others off something that they have put down.
    pub(super) fn stand_by(&mut self, id: EntityId) {
        self.reserve(Reservation { pile: id.into(), count: Count::ONE });
    }

    pub(super) fn let_go(&mut self, id: EntityId) -> Step {
        while let Some(index) =
            self.active_job()?.reservations.iter().position(|own| own.pile == id.into())
        {
            self.unreserve(index, Count::MAX)?;
        }
        Ok(())
    }

    pub(super) fn hold_entity(&mut self, id: EntityId) -> Step {
        self.hold(Count::MAX, |item| is_entity(item, id).then_some(())).map(drop)
    }

    fn open(&mut self, target: EntityId) -> Step {
        if opens_by_hand(self.world.find(target)?) {
            self.act(Act::Set { target, switch: Switch::Open, on: true })?;
        }
        Ok(())
    }

    /// The smallest well that has enough, which is carried unless it is `is_used_in_place`.
    fn well_for(
        &mut self,
        vessel: EntityId,
        (reagent, amount): (Name, Quantity),
        suits: fn(ItemRef<'_>) -> bool,
        is_used_in_place: impl Fn(&Self, Tap) -> bool,
    ) -> Step<Well> {
        loop {
            self.regain(vessel)?;
            self.tidy()?;
            let wells = self.wells(reagent, |item| suits(item) && !is_entity(item, vessel))?;
            let best = wells
                .into_iter()
                .filter(|own| own.quantity >= amount)
                .min_by_key(|own| (own.quantity, own.reservation));
            let well = best.ok_or_else(|| lacks(&Want::Pure(reagent), amount.whole_up()))?;
            match well.reservation {
                Some(index) if !well.tap.is_some_and(|tap| is_used_in_place(self, tap)) => {
                    self.fetch_reserved(index)?;
                    self.make_room(&[])?;
                }
                _ => return Ok(well),
            }
        }
    }

    fn pour(&mut self, vessel: EntityId, reagent: Name, amount: Quantity) -> Step {
        let rules = Arc::clone(&self.rules);
        let def = &rules[self.world.find(vessel)?.kind()];
        let well = self.well_for(
            vessel,
            (reagent, amount),
            |item| item.pure().is_some(),
            |agent, tap| tap.serves(agent.world, def),
        )?;
        self.open(vessel)?;
        match well.tap {
            Some(Tap::Dispenser(target)) => {
                self.dock(target, vessel)?;
                let outcome = self.act(Act::Dispense { target, reagent, amount });
                self.regain(vessel)?;
                outcome?;
            }
            Some(Tap::Tank(target)) => {
                self.approach(target)?;
                self.hold_entity(vessel)?;
                self.act(Act::Fill { target, amount })?;
            }
            None => {
                let held =
                    self.hold(Count::ONE, |item| (item.slot() == well.slot).then_some(()))?;
                self.open(held)?;
                self.act(Act::PourSome { target: vessel, amount })?;
            }
        }
        self.stow_hands()
    }
}
