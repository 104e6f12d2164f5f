//! A crew member's turn: take a job, or carry on with the one in hand.
//!
//! Every part of a job is written as "see to it that": it succeeds if that holds, and otherwise begins
//! the next act and pauses. So after any pause, or a load, it is simply called again.

mod carry;
mod clear;
mod cook;
mod deliver;
mod dispatch;
mod harvest;
mod haul;
mod interrupt;
mod seek;
mod shift;
mod tasks;
mod walk;
mod work;
mod worker;
mod workpiece;

use std::sync::Arc;

pub(crate) use clear::check_erecting;
pub(crate) use dispatch::dispatch;
use hullwright_construction::STEP_WORK;
use hullwright_core::{Count, EntityId, Seconds, Ticks};
use hullwright_kernel::{EntityRef, Rules, WorldState};
use hullwright_navigation::Effort;
use hullwright_navigation::prelude::*;
use hullwright_plan::tree::{Leaf, Status};
use hullwright_protocol::{Act, Command, Event, Goal, JobId, Outcome, Refusal, Stall, Switch};
pub use worker::Worker;
pub(crate) use worker::{LABOUR, LABOUR_KIND, Leaves};

use crate::board::{JobRef, board_mut, find_job, job_board, settle_if_stale};
use crate::choose::HAND_IN;
use crate::filing::{park, posting_mut, rest, rouse_groups};
use crate::items::kept_by;
use crate::jobs::{end_job, give_up, give_up_piece, notice_items, set_claims};
use crate::members::remove_member;
use crate::notice::notice_layout;
use crate::sleep::{fall_asleep, think_alarm, unlist_sleeper};
use crate::state::{ActiveJob, Crew, Progress, Wait, can_work};
use crate::supply::Survey;

/// The leaves and jobs that one turn gets through at most.
const STEPS_IN_A_TURN: usize = 64;

/// The times in a row that a job is planned afresh at once, before it is left for a while.
const QUICK_RETRIES: u8 = 2;

/// The longest that it is left, in seconds.
const MAX_BACKOFF: i64 = 32;

/// Why a step of a job has not succeeded yet. A [`Stall`] or a [`Refusal`] turns into one with `?`.
#[derive(Debug)]
#[non_exhaustive]
pub enum Pause {
    /// It is under way, and is to be tried again after this long.
    Wait(Ticks),
    /// It has failed. The job is planned afresh, and rests if that keeps happening.
    Fail(Stall),
    /// There is nothing to do.
    #[doc(hidden)]
    #[non_exhaustive]
    Sleep,
    /// The job is sound, but has to wait.
    #[doc(hidden)]
    #[non_exhaustive]
    Defer(Stall, Wait),
}

/// What a step of a job comes to.
pub type Step<T = ()> = Result<T, Pause>;

const NEXT_TICK: Pause = Pause::Wait(Ticks(1));

impl From<Stall> for Pause {
    fn from(stall: Stall) -> Self {
        Self::Fail(stall)
    }
}

impl From<Refusal> for Pause {
    fn from(refusal: Refusal) -> Self {
        Self::Fail(refusal.into())
    }
}

/// A crew member while it is their turn, with their state taken off their entity.
struct Agent<'w> {
    world: &'w mut WorldState,
    rules: Arc<Rules>,
    id: EntityId,
    crew: Box<Crew>,
    stacks_put_down: u32,
}

/// Takes a crew member's state off their entity for as long as they `act`.
fn with_agent<T>(
    world: &mut WorldState,
    id: EntityId,
    act: impl FnOnce(&mut Agent<'_>) -> T,
) -> Option<T> {
    let crew = world.take_state::<Box<Crew>>(id)?;
    board_mut(world).thinking = Some(id);
    let mut agent = Agent { rules: Arc::clone(world.rules()), world, id, crew, stacks_put_down: 0 };
    let (outcome, crew) = (act(&mut agent), agent.crew);
    board_mut(world).thinking = None;
    match world.entity(id) {
        Some(_) => world.set_state(id, crew),
        None => remove_member(world, id, *crew),
    }
    settle_if_stale(world);
    Some(outcome)
}

/// Gives a crew member their turn.
pub(crate) fn think(world: &mut WorldState, id: EntityId) {
    with_agent(world, id, |agent| agent.take_turn());
}

impl Agent<'_> {
    fn me(&self) -> Step<EntityRef<'_>> {
        Ok(self.world.find(self.id)?)
    }

    fn active_job(&mut self) -> Step<&mut ActiveJob> {
        self.crew.active_job.as_deref_mut().ok_or(Stall::Interrupted.into())
    }

    fn send(&mut self, command: Command) -> Step<Outcome> {
        Ok(self.world.run_command(command)?)
    }

    fn act(&mut self, act: Act) -> Step<Outcome> {
        self.send(Command::Act { user: self.id, act })
    }

    /// Pauses if this tick has had its share of thinking.
    fn await_time_to_think(&self) -> Step {
        let is_spent = job_board(self.world).effort_left(self.world.now()) == Effort(0);
        if is_spent { Err(NEXT_TICK) } else { Ok(()) }
    }

    fn spend(&mut self, effort: Effort) {
        let now = self.world.now();
        board_mut(self.world).spend(now, effort);
    }

    /// Looks at what there is to be had.
    fn survey<T>(&mut self, look: impl FnOnce(&mut Survey<'_>) -> T) -> Step<T> {
        self.await_time_to_think()?;
        let map = self.world.map();
        let mut survey = Survey::new(self.me()?, self.crew.traits, &map);
        let (found, effort) = (look(&mut survey), survey.effort());
        self.spend(effort);
        Ok(found)
    }

    fn take_turn(&mut self) {
        unlist_sleeper(self.world, self.id, self.crew.sleep.take());
        let pause = (0..STEPS_IN_A_TURN).find_map(|_| match self.step() {
            Ok(()) => None,
            Err(Pause::Fail(stall)) if self.crew.active_job.is_some() => self.fail_job(stall),
            Err(Pause::Defer(stall, wait)) => self.defer_job(&stall, wait),
            Err(pause) => Some(pause),
        });
        let delay = match pause.unwrap_or(NEXT_TICK) {
            Pause::Sleep => return,
            Pause::Wait(delay) => delay.max(Ticks(1)),
            _ => self.world.rate().ticks(Seconds::whole(1)),
        };
        self.world.set_alarm(self.id, think_alarm(), delay);
    }

    fn step(&mut self) -> Step {
        let is_gone = |active: &ActiveJob| !job_board(self.world).filed.contains_key(&active.job);
        if !can_work(self.me()?) {
            self.drop_job();
            self.drop_claims();
            fall_asleep(self.world, self.id, &mut self.crew);
            return Err(Pause::Sleep);
        } else if self.crew.active_job.as_deref().is_some_and(is_gone) {
            // A moment's pause lets the host post whatever follows from the job.
            self.drop_job();
            return Err(NEXT_TICK);
        }
        self.walk_on()?;
        self.await_work()?;
        self.lift_cordon();
        if let Some(target) =
            self.me()?.held().filter(|tool| tool.is(Switch::Lit)).map(EntityRef::id)
        {
            _ = self.act(Act::Set { target, switch: Switch::Lit, on: false });
        }
        if self.crew.active_job.as_ref().is_some_and(|active| active.is_plan_stale) {
            return self.replan();
        }
        let Some(active_job) = &self.crew.active_job else { return self.seek() };
        let Some(leaf) = active_job.run.current().cloned() else { return self.conclude() };
        let is_given = active_job.uses.is_none();
        let outcome = match self.do_leaf(&leaf) {
            Err(Pause::Fail(stall)) if is_given => Err(stall),
            // The leaf has been replaced by the tree of a plan.
            Ok(()) if matches!(leaf, Leaf::Plan { .. }) => return Ok(()),
            outcome => Ok(outcome?),
        };
        self.drop_piece();
        let is_plan_stale = !is_given && self.is_product(&leaf);
        let active_job = self.active_job()?;
        active_job.run.report(outcome.is_ok());
        active_job.trouble = outcome.err().or(active_job.trouble.take());
        // What a bill is for needs no further plan.
        let is_over =
            matches!(active_job.run.current(), Some(Leaf::Call { btf, .. }) if *btf == HAND_IN);
        active_job.is_plan_stale = is_plan_stale && !is_over;
        Ok(())
    }

    /// Pauses until the actor's timed work is done, and the step that it is for has been run.
    fn await_work(&self) -> Step {
        let ends =
            self.me()?.work().iter().map(|work| work.end + Ticks((work.kind == STEP_WORK).into()));
        ends.max().map_or(Ok(()), |end| Err(Pause::Wait(end - self.world.now())))
    }

    fn lift_cordon(&mut self) {
        for tile in self.world.lift_cordon(self.id) {
            if self.world.map().is_walkable(tile) {
                notice_layout(self.world, tile);
            }
        }
    }

    fn conclude(&mut self) -> Step {
        let active_job = self.active_job()?;
        if active_job.run.status() == Status::Failure {
            return Err(active_job.trouble.take().unwrap_or(Stall::NoProgress).into());
        }
        let job = active_job.job;
        if let Some(bill) = find_job(self.world, job).filter(|job| job.billed().is_some()) {
            // It goes back on the board after each batch, so that more urgent work has its turn.
            if bill.is_met() && !bill.request().is_standing {
                end_job(self.world, job, true);
            }
            posting_mut(self.world, job).into_iter().for_each(|posting| posting.failures = 0);
            self.drop_job();
            return Err(NEXT_TICK);
        }
        let is_unmet = |found: JobRef<'_>| found.request().is_standing && !found.is_met();
        if find_job(self.world, job).is_some_and(|found| {
            is_unmet(found) && !matches!(found.request().goal, Goal::Follow(_))
        }) {
            return Err(Stall::NoProgress.into());
        }
        self.finish(job);
        Err(NEXT_TICK)
    }

    fn finish(&mut self, job: JobId) {
        let found = find_job(self.world, job).filter(|found| found.request().is_standing);
        match found.map(JobRef::is_met) {
            // A standing tree with nothing to do would otherwise run on within one tick.
            Some(false) => rest(self.world, job, Stall::NoProgress, Ticks(1)),
            Some(true) => {}
            None => end_job(self.world, job, true),
        }
        posting_mut(self.world, job).into_iter().for_each(|posting| posting.failures = 0);
        self.drop_job();
    }

    fn fail_job(&mut self, stall: Stall) -> Option<Pause> {
        let job = self.crew.active_job.as_ref()?.job;
        let failures = posting_mut(self.world, job).map(|posting| {
            posting.failures = posting.failures.saturating_add(1);
            posting.failures
        });
        if let Some(doublings) =
            failures.and_then(|failures| failures.checked_sub(QUICK_RETRIES + 1))
        {
            let time = Seconds::whole(MAX_BACKOFF.min(1 << doublings.min(8)));
            rest(self.world, job, stall.clone(), self.world.rate().ticks(time));
        }
        self.world.emit(Event::JobStalled { job, crew: self.id, stall: Box::new(stall) });
        self.drop_job();
        None
    }

    fn defer_job(&mut self, stall: &Stall, wait: Wait) -> Option<Pause> {
        let job = self.crew.active_job.as_ref()?.job;
        // What is being built for a job cannot wait for that job, which would wake at once.
        if wait == Wait::Job(job) {
            return self.fail_job(stall.clone());
        }
        park(self.world, job, wait, stall);
        self.drop_job();
        None
    }

    /// Forgets the current leaf, and lets go of what was being built for it.
    fn drop_piece(&mut self) {
        let piece = self
            .crew
            .active_job
            .as_mut()
            .and_then(|active_job| std::mem::take(&mut active_job.leaf).piece);
        piece.into_iter().for_each(|piece| give_up_piece(self.world, self.id, piece));
    }

    fn drop_job(&mut self) {
        if self.crew.active_job.is_some() && self.me().is_ok_and(|me| !me.work().is_empty()) {
            _ = self.act(Act::Cancel);
        }
        self.switch_off_grills();
        _ = self.hand_in();
        let Some(active_job) = self.crew.active_job.take() else { return };
        self.halt();
        self.lift_cordon();
        give_up(self.world, self.id, &active_job);
        if self.crew.claims.is_empty() {
            self.end_trip();
        }
    }

    /// Puts down what the job has made, for haulers to find.
    fn hand_in(&mut self) -> Step {
        for good in self.active_job()?.yields.clone() {
            self.stow_hands()?;
            self.unload(good, kept_by(self.me()?, good))?;
        }
        Ok(())
    }

    /// What was in use for the trip is now spare, or used up.
    fn end_trip(&mut self) {
        notice_items(self.world, self.id);
        rouse_groups(self.world, |stall| matches!(stall, Stall::InUse(_)));
    }

    fn drop_claims(&mut self) {
        if !self.crew.claims.is_empty() {
            set_claims(self.world, self.id, &mut self.crew.claims, Vec::new());
            self.end_trip();
        }
    }

    fn count_craft(&mut self) -> Step {
        let leaf = &mut self.active_job()?.leaf;
        *leaf = Progress { done: leaf.done + Count::ONE, ..Progress::default() };
        Ok(())
    }
}
