//! Building, taking apart and repairing: the solver's moves, with what each takes fetched first.

use std::sync::Arc;

use hullwright_core::{Count, EntityId, Name, Quantity, Seconds};

use super::choose::REPAIR_TIME;
use super::mind::{Mind, NEXT_TICK, Step};
use super::{JobId, Stall};
use crate::behaviour::{ItemFilter, Requirement, Want};
use crate::construction::ingredients;
use crate::mechanisms::{Drainable, Welder, Wires};
use crate::rules::Recipe;
use crate::solver::{Advice, Misfire, Move, Stuck};
use crate::{Act, Command, ItemRef, Refusal, Switch};

/// The most moves on one thing. More means going round in circles.
const MOVES: u32 = 1000;

/// The moves in a row that may leave it as it was.
const FRUITLESS: u8 = 2;

impl From<Stuck> for Stall {
    fn from(stuck: Stuck) -> Self {
        Self::Cannot(stuck.to_string())
    }
}

/// The fuel in a tool; no end of it, if it is no welder.
fn fuel_in(tool: ItemRef<'_>) -> Count {
    tool.def()
        .mechanism::<Welder>()
        .map_or(Count::MAX, |welder| Want::Reagent(welder.reagent).worth(tool))
}

impl Mind<'_> {
    /// Sees to it that the ingredients of a first edge are carried, and gives the first of them.
    pub(super) fn bring_opening(&mut self, recipe: &Recipe) -> Step<(ItemFilter, Count)> {
        let rules = Arc::clone(&self.rules);
        let parts = || {
            ingredients(&rules[recipe.path[0]]).map(|(filter, amount, _)| (filter.clone(), amount))
        };
        recipe.opening()?;
        self.bring(&Vec::from_iter(parts().map(|(filter, amount)| (Want::Item(filter), amount))))?;
        Ok(parts().next().ok_or(Refusal::NothingHappens)?)
    }

    /// Sees to it that the entity of a job gets to its aim.
    pub(super) fn work_on(&mut self, job: JobId, board: Option<Name>) -> Step {
        let rules = Arc::clone(&self.rules);
        let job = self.world.job(job).ok_or(Stall::Interrupted)?;
        let (entity, target) = (job.entity(), job.entity().id());
        if job.is_met() {
            return Ok(());
        } else if let Some(ghost) = entity.ghost() {
            let (filter, _) = self.bring_opening(rules.recipe(ghost.recipe)?)?;
            self.approach(target)?;
            self.hold(Count::MAX, |item| filter.matches(item).then(|| item.count()))?;
            return self.commit(target, Command::Act { user: self.id, act: Act::Use { target } });
        }
        let aim = job.aim().ok_or(Refusal::NothingToBuild)?;
        let mut closed = rules.recipe_book().closed_to(aim).to_vec();
        let mut advice = entity.advise_avoiding(aim, &mut closed).map_err(Stall::from)?;
        if let Move::Insert { filter, .. } = &mut advice.next
            && let Some(board) =
                board.and_then(|id| rules.entity(id)).filter(|def| filter.matches_def(def))
        {
            *filter = ItemFilter::like(board);
        }
        let time = entity.time_of(&advice);
        self.make_move(target, &advice, time)
    }

    pub(super) fn repair(&mut self, job: JobId) -> Step {
        let job = self.world.job(job).ok_or(Stall::Interrupted)?;
        let (target, advice) =
            (job.entity().id(), job.entity().remedy(&Requirement::Intact, false));
        match advice.filter(|_| !job.is_met()) {
            Some(advice) => self.make_move(target, &advice, REPAIR_TIME),
            None => Ok(()),
        }
    }

    fn make_move(&mut self, target: EntityId, advice: &Advice, time: Seconds) -> Step {
        let held = match advice.next {
            Move::Tool { quality, fuel } => Some(self.wield(target, quality, fuel, time)?),
            Move::Wire { .. } => {
                self.wield(target, Wires::TOOL.into(), Quantity::ZERO, time).map(|_| None)?
            }
            Move::Insert { ref filter, amount, .. } => {
                // A frame takes more than one stack holds in several goes.
                let most = match *filter {
                    ItemFilter::Stack(id) => {
                        self.rules.catalog().stack(id).map_or(amount, |s| s.max)
                    }
                    _ => amount,
                };
                self.bring(&[(Want::Item(filter.clone()), amount.min(most))])?;
                self.approach(target)?;
                let is_other =
                    |item: ItemRef<'_>| item.entity().is_none_or(|entity| entity.id() != target);
                Some(self.hold(amount, |item| {
                    (filter.matches(item) && is_other(item)).then(|| item.count())
                })?)
            }
            Move::Pour { reagent, .. } => {
                self.bring(&[(Want::Reagent(reagent), Count::ONE)])?;
                self.approach(target)?;
                self.hold_vessel(reagent).map(|()| None)?
            }
            _ => {
                self.tidy()?;
                self.approach(target).map(|()| None)?
            }
        };
        let entity = self.world.find(target)?;
        match held.map_or(Ok(()), |item| entity.check_aim(self.id, item, advice.step_of)) {
            Ok(()) => {}
            Err(Misfire::Refused(refusal)) => return Err(refusal.into()),
            Err(Misfire::Shadowed(to)) => return Err(Stall::from(Stuck::Shadowed(to)).into()),
            Err(Misfire::Astray) => return Err(Stall::NoProgress.into()),
        }
        match advice.next.command(self.id, entity) {
            command @ Command::Act { .. } => self.commit(target, command),
            _ => Err(Stall::Cannot("the next step is for the host to bring about".into()).into()),
        }
    }

    /// Makes a move, unless the last few have come to nothing.
    fn commit(&mut self, target: EntityId, command: Command) -> Step {
        let fingerprint = self.world.find(target)?.fingerprint();
        let leaf = &mut self.duty()?.leaf;
        let (last, repeats) = leaf.unchanged;
        leaf.unchanged = (fingerprint, if last == fingerprint { repeats + 1 } else { 0 });
        leaf.moves += 1;
        if leaf.unchanged.1 > FRUITLESS || leaf.moves > MOVES {
            return Err(Stall::NoProgress.into());
        }
        self.send(command)?;
        self.await_work()?;
        Err(NEXT_TICK)
    }

    fn hold_vessel(&mut self, reagent: Name) -> Step {
        let want = Want::Reagent(reagent);
        let pours = |item: ItemRef<'_>| item.def().mechanism::<Drainable>().is_some();
        let rank =
            |item: ItemRef<'_>| Some(want.worth(item)).filter(|&n| n > Count::ZERO && pours(item));
        if self.me()?.load().all(|item| rank(item).is_none()) {
            return Err(Stall::Lacks(vec![(Name::new(&want.to_string()), Count::ONE)]).into());
        }
        let target = self.hold(Count::ONE, rank)?;
        if self.world.find(target)?.opens_by_hand() {
            self.act(Act::Set { target, switch: Switch::Open, on: true })?;
        }
        Ok(())
    }

    /// Sees to it that they stand at the target with a tool in hand that is ready for some work.
    fn wield(
        &mut self,
        target: EntityId,
        quality: Name,
        fuel: Quantity,
        time: Seconds,
    ) -> Step<EntityId> {
        let tool = Want::Tool(quality);
        let rank = |item: ItemRef<'_>| {
            (tool.worth(item) > Count::ZERO).then(|| (fuel_in(item), item.def().tool.speed))
        };
        let mut wants = vec![(tool.clone(), Count::ONE)];
        self.bring(&wants)?;
        let best = self.me()?.load().max_by_key(|&item| rank(item)).ok_or(Stall::Interrupted)?;
        let welder = best.def().mechanism::<Welder>().copied();
        let needed = welder.map(|welder| welder.needed(fuel, time)).unwrap_or_default();
        if let Some(Welder { reagent, .. }) = welder.filter(|_| fuel_in(best) < needed) {
            wants.push((Want::Reagent(reagent), needed));
            self.bring(&wants)?;
            if self.me()?.load().filter_map(rank).all(|(fuel, _)| fuel < needed) {
                let target = self.hold(Count::ONE, rank)?;
                self.hold_vessel(reagent)?;
                self.act(Act::Pour { target })?;
                return Err(NEXT_TICK);
            }
        }
        self.approach(target)?;
        let held = self.hold(Count::ONE, rank)?;
        for _ in 0..self.world.find(held)?.def().tool.modes.len() {
            if !self.world.find(held)?.has_quality(quality) {
                self.act(Act::CycleTool)?;
            }
        }
        if self.world.find(held)?.def().mechanism::<Welder>().is_some() {
            self.act(Act::Set { target: held, switch: Switch::Lit, on: true })?;
        }
        Ok(held)
    }
}
