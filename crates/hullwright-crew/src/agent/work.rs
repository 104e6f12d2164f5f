//! Building, taking apart and repairing: the solver's moves, with what each takes fetched first.

use std::sync::Arc;

use hullwright_construction::limits::MOVES;
use hullwright_construction::prelude::*;
use hullwright_construction::recipe::Recipe;
use hullwright_construction::solver::{Advice, ClickError, Equipment, Stuck};
use hullwright_construction::{Route, ingredients};
use hullwright_core::{Count, Decimal, EntityId, Name, Quantity, Seconds};
use hullwright_kernel::ItemRef;
use hullwright_kernel::behaviour::{Move, Offer, Requirement};
use hullwright_mechanisms::{Drainable, Welder};
use hullwright_navigation::opens_by_hand;
use hullwright_protocol::{Act, Command, ItemFilter, JobId, Refusal, Stall, Switch, Want};
use hullwright_stations::prelude::*;

use super::{Agent, NEXT_TICK, Step};
use crate::board::find_job;
use crate::demand::repair_time;
use crate::duties::speed_of;
use crate::items::carried_by;
use crate::planning::CrewRules;
use crate::state::cannot;

/// The moves in a row that may leave it as it was.
const MAX_IDLE_MOVES: u8 = 2;

/// The fuel in a tool; no end of it, if it is no welder.
fn fuel_in(tool: ItemRef<'_>) -> Count {
    tool.def()
        .mechanism::<Welder>()
        .map_or(Count::MAX, |welder| Want::Reagent(welder.reagent).worth(tool))
}

/// How long some work takes at a speed.
fn slowed(Seconds(time): Seconds, speed: Decimal) -> Seconds {
    let time = i128::from(time.millionths()) * 1_000_000 / i128::from(speed.millionths().max(1));
    Seconds(Decimal::from_millionths(i64::try_from(time).unwrap_or(i64::MAX)))
}

/// The fuel that a tool must hold for some work, which takes longer if it is slow.
fn fuel_needed(tool: ItemRef<'_>, fuel: Quantity, time: Seconds) -> Count {
    let time = slowed(time, tool.def().tool.speed);
    tool.def().mechanism::<Welder>().map(|welder| welder.needed(fuel, time)).unwrap_or_default()
}

impl Agent<'_> {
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
        let job = find_job(self.world, job).ok_or(Stall::Interrupted)?;
        let (entity, target) = (job.entity(), job.entity().id());
        if job.is_met() {
            return Ok(());
        } else if let Some(ghost) = entity.ghost() {
            let job = job.id();
            let (filter, _) = self.bring_opening(rules.recipe(ghost.recipe)?)?;
            self.take_position(job, target)?;
            self.hold(Count::MAX, |item| filter.matches(item).then(|| item.count()))?;
            return self.commit(target, Command::Act { user: self.id, act: Act::Use { target } });
        }
        let aim = job.aim().ok_or(Refusal::NothingToBuild)?;
        let mut closed = rules.recipe_book().closed_to(aim).to_vec();
        let mut advice = entity.advise_avoiding(aim, &mut closed).map_err(cannot)?;
        if let Move::Insert { filter, .. } = &mut advice.next
            && let Some(board) =
                board.and_then(|id| rules.entity(id)).filter(|def| filter.matches_def(def))
        {
            *filter = ItemFilter::like(board);
        }
        let time = entity.time_of(&advice);
        self.make_move((job.id(), target), &advice, time)
    }

    pub(super) fn repair(&mut self, job: JobId) -> Step {
        let job = find_job(self.world, job).ok_or(Stall::Interrupted)?;
        let (target, advice) =
            (job.entity().id(), job.entity().remedy(&Requirement::Intact, false));
        match advice.filter(|_| !job.is_met()) {
            Some(advice) => self.make_move((job.id(), target), &advice, repair_time(job.entity())),
            None => Ok(()),
        }
    }

    fn make_move(&mut self, work: (JobId, EntityId), advice: &Advice, time: Seconds) -> Step {
        let (job, target) = work;
        let held = match advice.next.equipment() {
            Equipment::Tool { quality, fuel } => {
                let tool = self.wield((Some(job), target), quality, fuel, time)?;
                // Wires are worked by an act of their own, so there is no click to check.
                matches!(advice.next, Move::Tool { .. }).then_some(tool)
            }
            Equipment::Items { filter, amount, .. } => {
                // A frame takes more than one stack holds in several goes.
                let most = match filter {
                    ItemFilter::Stack(id) => {
                        self.rules.catalog().stack(id).map_or(amount, |s| s.max)
                    }
                    _ => amount,
                };
                self.bring(&[(Want::Item(filter.clone()), amount.min(most))])?;
                self.take_position(job, target)?;
                let is_other =
                    |item: ItemRef<'_>| item.entity().is_none_or(|entity| entity.id() != target);
                Some(self.hold(amount, |item| {
                    (filter.matches(item) && is_other(item)).then(|| item.count())
                })?)
            }
            Equipment::Vessel { reagent, .. } => {
                self.bring(&[(Want::Reagent(reagent), Count::ONE)])?;
                self.take_position(job, target)?;
                self.hold_vessel(reagent).map(|()| None)?
            }
            Equipment::Host if matches!(advice.next, Move::Heat(_)) => return self.grill(target),
            _ => {
                self.tidy()?;
                self.take_position(job, target).map(|()| None)?
            }
        };
        let entity = self.world.find(target)?;
        match held.map_or(Ok(()), |item| entity.check_aim(self.id, item, advice.step_of)) {
            Ok(()) => {}
            Err(ClickError::Refused(refusal)) => return Err(refusal.into()),
            Err(ClickError::Shadowed(to)) => return Err(cannot(Stuck::Shadowed(to)).into()),
            Err(ClickError::Astray) => return Err(Stall::NoProgress.into()),
        }
        match advice.next.command(self.id, entity) {
            command @ Command::Act { .. } => self.commit(target, command),
            _ => Err(Stall::Cannot("the next step is for the host to bring about".into()).into()),
        }
    }

    /// Makes a move, unless the last few have come to nothing.
    fn commit(&mut self, target: EntityId, command: Command) -> Step {
        let digest = self.world.find(target)?.digest();
        let leaf = &mut self.active_job()?.leaf;
        leaf.idle_moves = if leaf.digest == digest { leaf.idle_moves + 1 } else { 0 };
        (leaf.digest, leaf.waits) = (digest, 0);
        leaf.moves += 1;
        if leaf.idle_moves > MAX_IDLE_MOVES || leaf.moves > MOVES {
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
        if carried_by(self.me()?).all(|item| rank(item).is_none()) {
            return Err(Stall::Lacks(vec![(Name::new(&want.to_string()), Count::ONE)]).into());
        }
        let target = self.hold(Count::ONE, rank)?;
        if opens_by_hand(self.world.find(target)?) {
            self.act(Act::Set { target, switch: Switch::Open, on: true })?;
        }
        Ok(())
    }

    /// Sees to it that they stand at the target with a tool in hand that is ready for some work.
    pub(super) fn wield(
        &mut self,
        (job, target): (Option<JobId>, EntityId),
        quality: Name,
        fuel: Quantity,
        time: Seconds,
    ) -> Step<EntityId> {
        let (tool, work) = (Want::Tool(quality), self.active_job()?.work);
        let speed = speed_of(self.me()?, work);
        let time = slowed(time, speed);
        let rank = |item: ItemRef<'_>| {
            let is_enough = fuel_in(item) >= fuel_needed(item, fuel, time);
            (tool.worth(item) > Count::ZERO)
                .then(|| (is_enough, fuel_in(item), item.def().tool.speed))
        };
        let mut wants = vec![(tool.clone(), Count::ONE)];
        self.bring(&wants)?;
        let best =
            carried_by(self.me()?).max_by_key(|&item| rank(item)).ok_or(Stall::Interrupted)?;
        let welder = best.def().mechanism::<Welder>().copied();
        let needed = fuel_needed(best, fuel, time);
        if let Some(Welder { reagent, .. }) = welder.filter(|_| fuel_in(best) < needed) {
            wants.push((Want::Reagent(reagent), needed));
            self.bring(&wants)?;
            if carried_by(self.me()?).filter_map(rank).all(|(is_enough, ..)| !is_enough) {
                let target = self.hold(Count::ONE, rank)?;
                self.hold_vessel(reagent)?;
                self.act(Act::Pour { target })?;
                return Err(NEXT_TICK);
            }
        }
        match job {
            Some(job) => self.take_position(job, target)?,
            None => self.approach(target)?,
        }
        let held = self.hold(Count::ONE, rank)?;
        for _ in 0..self.world.find(held)?.def().tool.modes.len() {
            if !self.world.find(held)?.has_quality(quality) {
                self.act(Act::CycleTool)?;
            }
        }
        if let Some(&Welder { reagent, .. }) = self.world.find(held)?.def().mechanism() {
            // How long a mechanism takes is known only now.
            if let Route::Mechanism(_, Offer::Work(_, work)) =
                self.world.find(target)?.route(self.id, Some(held))
            {
                let welder = self.world.find(held)?.item();
                let short =
                    fuel_needed(welder, work.fuel, slowed(work.time, speed)) - fuel_in(welder);
                let lack =
                    || Stall::Lacks(vec![(Name::new(&Want::Reagent(reagent).to_string()), short)]);
                (short == Count::ZERO).then_some(()).ok_or_else(lack)?;
            }
            self.act(Act::Set { target: held, switch: Switch::Lit, on: true })?;
        }
        Ok(held)
    }
}
