//! A crew member's turn: take a job, or carry on with the one in hand.
//!
//! Every part of a job is written as "see to it that": it succeeds if that holds, and otherwise begins
//! the next act and pauses. So after any pause, or a load, it is simply called again.

mod carry;
mod tasks;
mod walk;
mod work;

use std::sync::Arc;

use hullwright_construction::STEP_WORK;
use hullwright_core::{Count, EntityId, Seconds, Tick, Ticks};
use hullwright_kernel::{EntityRef, Rules, WorldState};
use hullwright_plan::tree::{Leaf, Run, Status};
use hullwright_protocol::{Act, Command, Event, Goal, JobId, Outcome, Refusal, Stall, Switch};

use crate::board::{JobRef, find_job, job_board};
use crate::choose::{Approach, Chooser, jobs_near};
use crate::jobs::{end_job, give_up, give_up_piece, posting_mut, release};
use crate::map::is_site;
use crate::state::{
    ActiveJob, COMPANY, Crew, Postings, Progress, Reservation, can_work, crew_of, sight_of,
};
use crate::survey::Survey;
use crate::wake::{
    board_mut, catch_up, fall_asleep, index_jobs, index_sleep, notice_entity, think_in,
};

/// The leaves and jobs that one turn gets through at most.
const STEPS_IN_A_TURN: usize = 64;

/// The times in a row that a job is planned afresh at once, before it is left for a while.
const QUICK_RETRIES: u8 = 2;

/// The longest that it is left, in seconds.
const MAX_BACKOFF: i64 = 32;

/// Why a part of a job has not succeeded yet.
enum Pause {
    Wait(Ticks),
    Sleep,
    Fail(Stall),
}

type Step<T = ()> = Result<T, Pause>;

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

/// What looking for a job came to.
#[derive(Default)]
struct JobSearch {
    job: Option<(JobId, Approach)>,
    met: Vec<JobId>,
    has_jobs: bool,
    /// When a job that is being left alone may be tried again.
    retry: Option<Tick>,
    company: Vec<EntityId>,
}

/// Gives a crew member their turn.
pub(crate) fn think(world: &mut WorldState, id: EntityId) {
    let Some(crew) = world.take_state::<Box<Crew>>(id) else { return };
    board_mut(world).thinking = Some(id);
    let mut agent = Agent { rules: Arc::clone(world.rules()), world, id, crew, stacks_put_down: 0 };
    agent.take_turn();
    let crew = agent.crew;
    board_mut(world).thinking = None;
    match world.entity(id) {
        Some(_) => world.set_state(id, crew),
        None => crew.active_job.iter().for_each(|active_job| give_up(world, id, active_job)),
    }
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

    fn survey(&self) -> Step<Survey<'_>> {
        Ok(Survey::new(self.me()?, self.crew.traits))
    }

    fn take_turn(&mut self) {
        index_sleep(self.world, self.id, self.crew.sleep.take(), false);
        let pause = (0..STEPS_IN_A_TURN).find_map(|_| match self.step() {
            Ok(()) => None,
            Err(Pause::Fail(stall)) if self.crew.active_job.is_some() => self.fail_job(stall),
            Err(pause) => Some(pause),
        });
        let delay = match pause.unwrap_or(NEXT_TICK) {
            Pause::Sleep => return,
            Pause::Wait(delay) => delay.max(Ticks(1)),
            Pause::Fail(_) => self.world.rate().ticks(Seconds::whole(1)),
        };
        think_in(self.world, self.id, delay);
    }

    fn step(&mut self) -> Step {
        if !can_work(self.me()?) {
            self.drop_job();
            fall_asleep(self.world, self.id, &mut self.crew, true, None);
            return Err(Pause::Sleep);
        } else if self
            .crew
            .active_job
            .as_ref()
            .is_some_and(|active_job| find_job(self.world, active_job.job).is_none())
        {
            // A moment's pause lets the host post whatever follows from the job.
            self.drop_job();
            return Err(NEXT_TICK);
        }
        self.await_work()?;
        self.finish_stride()?;
        if let Some(target) =
            self.me()?.held().filter(|tool| tool.is(Switch::Lit)).map(EntityRef::id)
        {
            _ = self.act(Act::Set { target, switch: Switch::Lit, on: false });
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
        let active_job = self.active_job()?;
        active_job.run.report(outcome.is_ok());
        active_job.trouble = outcome.err().or(active_job.trouble.take());
        if !is_given && self.is_product(&leaf) { self.replan() } else { Ok(()) }
    }

    /// Pauses until the actor's timed work is done, and the step that it is for has been run.
    fn await_work(&self) -> Step {
        let ends =
            self.me()?.work().iter().map(|work| work.end + Ticks((work.kind == STEP_WORK).into()));
        ends.max().map_or(Ok(()), |end| Err(Pause::Wait(end - self.world.now())))
    }

    /// After making something, the world and the stock have both moved on.
    fn replan(&mut self) -> Step {
        let (job, reservations) =
            (self.active_job()?.job, std::mem::take(&mut self.active_job()?.reservations));
        release(self.world, &reservations);
        posting_mut(self.world, job).into_iter().for_each(|posting| posting.failures = 0);
        let found = find_job(self.world, job).filter(|job| !job.is_met());
        let Some(found) = found else {
            self.finish(job);
            return Ok(());
        };
        let approach = Chooser::new(self.survey()?, false).approach(found);
        match approach {
            Ok(approach) => self.take_up(job, approach),
            Err(_) => self.drop_job(),
        }
        Ok(())
    }

    fn conclude(&mut self) -> Step {
        let active_job = self.active_job()?;
        if active_job.run.status() == Status::Failure {
            return Err(active_job.trouble.take().unwrap_or(Stall::NoProgress).into());
        }
        let job = active_job.job;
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
        let next = self.world.now() + Ticks(1);
        match posting_mut(self.world, job) {
            // A standing tree with nothing to do would otherwise run on within one tick.
            Some(posting) if posting.request.is_standing => {
                (posting.failures, posting.stall) = (0, Some((Stall::NoProgress, next)));
            }
            _ => end_job(self.world, job, true),
        }
        self.drop_job();
    }

    fn fail_job(&mut self, stall: Stall) -> Option<Pause> {
        let (job, now, rate) =
            (self.crew.active_job.as_ref()?.job, self.world.now(), self.world.rate());
        if let Some(posting) = posting_mut(self.world, job) {
            posting.failures = posting.failures.saturating_add(1);
            let doublings = posting.failures.checked_sub(QUICK_RETRIES + 1);
            let rest = doublings.map_or(0, |n| MAX_BACKOFF.min(1 << n.min(8)));
            posting.stall = Some((stall.clone(), now + rate.ticks(Seconds::whole(rest))));
        }
        self.world.emit(Event::JobStalled { job, crew: self.id, stall: Box::new(stall) });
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
        let Some(active_job) = self.crew.active_job.take() else { return };
        if self.me().is_ok_and(|me| !me.work().is_empty()) {
            _ = self.act(Act::Cancel);
        }
        self.halt();
        give_up(self.world, self.id, &active_job);
        notice_entity(self.world, self.id);
    }

    fn take_up(&mut self, job: JobId, Approach { tree, supplies, board }: Approach) {
        let uses = supplies.as_ref().map(|supplies| supplies.uses.clone());
        self.crew.active_job = Some(Box::new(ActiveJob {
            job,
            run: Run::new(tree),
            reservations: Vec::new(),
            uses,
            board,
            owed: Vec::new(),
            trouble: None,
            leaf: Progress::default(),
        }));
        if board_mut(self.world).taken.insert(job, self.id).is_none() {
            self.world.break_seal(self.id);
            self.world.emit(Event::JobTaken { job, crew: self.id });
            if let Some(&id) = job_board(self.world).located.get(&job) {
                index_jobs(self.world, id);
            }
        }
        supplies.into_iter().for_each(|supplies| self.reserve_all(supplies.reservations));
    }

    fn reserve_all(&mut self, reservations: Vec<(Reservation, Option<EntityId>)>) {
        for (reservation, carrier) in reservations {
            match carrier {
                Some(mate) => _ = self.ask_for(mate, reservation),
                None => self.reserve(reservation),
            }
        }
    }

    fn look_for_job(&self) -> Step<JobSearch> {
        let (me, traits) = (self.me()?, self.crew.traits);
        let mut chooser = Chooser::new(self.survey()?, false);
        let mut search = JobSearch::default();
        for job in jobs_near(self.world, me, sight_of(traits))
            .into_iter()
            .filter_map(|id| find_job(self.world, id))
        {
            if job.is_met() && !job.request().is_standing {
                search.met.push(job.id());
                continue;
            }
            search.has_jobs = true;
            if job.is_met() {
                continue;
            } else if let Ok(approach) = chooser.approach(job) {
                search.job = Some((job.id(), approach));
                return Ok(search);
            }
            let until = job.posting.stall.as_ref().map(|&(_, until)| until);
            let until = until.filter(|&until| until > self.world.now());
            search.retry = search.retry.into_iter().chain(until).min();
        }
        // What this one could not do with all that is here, neither could another like them.
        let is_alike = |&&(mate, distance): &&(EntityRef<'_>, u32)| {
            distance < COMPANY
                && crew_of(mate).is_some_and(|crew| {
                    crew.traits == traits
                        && crew.active_job.is_none()
                        && crew.route.is_empty()
                        && crew.sleep.is_none()
                })
                && mate.prototype() == me.prototype()
                && mate.state::<Postings>().is_none()
                && !mate.has_own_tags()
                && !is_site(self.world, mate.position().tile())
                && chooser.survey.floor.contains(&mate.position().tile())
        };
        search.company =
            chooser.survey.mates.iter().filter(is_alike).map(|(mate, _)| mate.id()).collect();
        Ok(search)
    }

    fn seek(&mut self) -> Step {
        // One who cannot free their hands or get off a site may still find something to do.
        for outcome in [self.tidy(), self.step_aside()] {
            if let Err(pause @ Pause::Wait(_)) = outcome {
                return Err(pause);
            }
        }
        catch_up(self.world);
        let JobSearch { job, met, has_jobs, retry, company } = self.look_for_job()?;
        met.into_iter().for_each(|job| end_job(self.world, job, true));
        if let Some((job, approach)) = job {
            self.take_up(job, approach);
            return Ok(());
        }
        self.shut_door();
        // All that has been noticed so far has just been looked at.
        self.world.settle();
        fall_asleep(self.world, self.id, &mut self.crew, has_jobs, retry);
        for mate in company {
            if let Some(mut crew) = self.world.take_state::<Box<Crew>>(mate) {
                fall_asleep(self.world, mate, &mut crew, true, retry);
                self.world.set_state(mate, crew);
            }
        }
        Err(Pause::Sleep)
    }

    fn count_craft(&mut self) -> Step {
        let leaf = &mut self.active_job()?.leaf;
        *leaf = Progress { done: leaf.done + Count::ONE, ..Progress::default() };
        Ok(())
    }
}
