//! A crew member's turn: take a job, or carry on with the one in hand.
//!
//! Every part of a job is written as "see to it that": it succeeds if that holds, and otherwise begins
//! the next act and pauses. So after any pause, or a load, it is simply called again.

use std::sync::Arc;

use hullwright_core::{Count, EntityId, Seconds, Tick, Ticks};
use hullwright_plan::tree::{Leaf, Run, Status};

use super::choose::{Approach, Chooser};
use super::survey::Survey;
use super::{Claim, Crew, Duty, Goal, JobId, Progress, Sleep, Stall, Traits};
use crate::state::{Job, TimerId};
use crate::{Act, Command, EntityRef, Event, Outcome, Refusal, Rules, Switch, WorldState};

/// The leaves and jobs that one turn gets through at most.
const STEPS_IN_A_TURN: usize = 64;

/// The times in a row that a job is planned afresh at once, before it is left for a while.
const PATIENCE: u8 = 2;

/// The longest that it is left, in seconds.
const LONGEST_REST: i64 = 32;

/// Why a part of a job has not succeeded yet.
pub(super) enum Pause {
    Wait(Ticks),
    Sleep,
    Fail(Stall),
}

pub(super) type Step<T = ()> = Result<T, Pause>;

pub(super) const NEXT_TICK: Pause = Pause::Wait(Ticks(1));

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

pub(super) struct Mind<'w> {
    pub(super) world: &'w mut WorldState,
    pub(super) rules: Arc<Rules>,
    pub(super) id: EntityId,
    pub(super) crew: Box<Crew>,
}

/// What looking for a job came to.
#[derive(Default)]
struct Finding {
    job: Option<(JobId, Approach)>,
    met: Vec<JobId>,
    has_jobs: bool,
    /// When a job that is being left alone may be tried again.
    retry: Option<Tick>,
    company: Vec<EntityId>,
}

impl WorldState {
    /// Gives a crew member the turn that a timer is for, and says whether it is for one.
    pub(crate) fn think(&mut self, id: EntityId, timer: TimerId) -> bool {
        let wake = Some((timer, self.now()));
        let actor = self.entities.get_mut(id).and_then(|entity| entity.actor.as_mut());
        let Some(crew) = actor.and_then(|actor| actor.crew.take_if(|crew| crew.wake == wake))
        else {
            return false;
        };
        let mut mind = Mind { rules: Arc::clone(&self.rules), world: self, id, crew };
        mind.take_turn();
        let crew = mind.crew;
        match self.edit(id).and_then(|entity| entity.actor.as_mut()) {
            Some(actor) => actor.crew = Some(crew),
            None => crew.duty.iter().for_each(|duty| self.give_up(id, duty)),
        }
        true
    }

    fn lull(&mut self, id: EntityId, crew: &mut Crew, is_light: bool, until: Option<Tick>) {
        let Some(at) = self.entity(id).map(|entity| entity.position().tile()) else { return };
        crew.sleep.into_iter().for_each(|sleep| self.roster.note_sleep(id, sleep, false));
        self.roster.note_sleep(id, *crew.sleep.insert(Sleep { at, is_light }), true);
        crew.wake = until.map(|due| (self.timers.start(due, id), due));
    }
}

impl Mind<'_> {
    pub(super) fn me(&self) -> Step<EntityRef<'_>> {
        Ok(self.world.find(self.id)?)
    }

    pub(super) fn duty(&mut self) -> Step<&mut Duty> {
        self.crew.duty.as_deref_mut().ok_or(Stall::Interrupted.into())
    }

    pub(super) fn send(&mut self, command: Command) -> Step<Outcome> {
        let outcome = self.world.execute(command);
        self.world.settle();
        Ok(outcome?)
    }

    pub(super) fn act(&mut self, act: Act) -> Step<Outcome> {
        self.send(Command::Act { user: self.id, act })
    }

    pub(super) fn survey(&self) -> Step<Survey<'_>> {
        Ok(Survey::new(self.me()?, self.crew.traits))
    }

    fn take_turn(&mut self) {
        if let Some(sleep) = self.crew.sleep.take() {
            self.world.roster.note_sleep(self.id, sleep, false);
        }
        let pause = (0..STEPS_IN_A_TURN).find_map(|_| match self.step() {
            Ok(()) => None,
            Err(Pause::Fail(stall)) if self.crew.duty.is_some() => self.set_back(stall),
            Err(pause) => Some(pause),
        });
        let delay = match pause.unwrap_or(NEXT_TICK) {
            Pause::Sleep => return,
            Pause::Wait(delay) => delay.max(Ticks(1)),
            Pause::Fail(_) => self.world.rate().ticks(Seconds::whole(1)),
        };
        let due = self.world.now() + delay;
        self.crew.wake = Some((self.world.timers.start(due, self.id), due));
    }

    fn step(&mut self) -> Step {
        if !self.me()?.can_work() {
            self.drop_duty();
            self.world.lull(self.id, &mut self.crew, true, None);
            return Err(Pause::Sleep);
        } else if self.crew.duty.as_ref().is_some_and(|duty| self.world.job(duty.job).is_none()) {
            // A moment's pause lets the host post whatever follows from the job.
            self.drop_duty();
            return Err(NEXT_TICK);
        }
        self.await_work()?;
        self.finish_stride()?;
        if let Some(target) =
            self.me()?.held().filter(|tool| tool.is(Switch::Lit)).map(EntityRef::id)
        {
            _ = self.act(Act::Set { target, switch: Switch::Lit, on: false });
        }
        let Some(duty) = &self.crew.duty else { return self.seek() };
        let Some(leaf) = duty.run.current().cloned() else { return self.conclude() };
        let is_given = duty.uses.is_none();
        let outcome = match self.do_leaf(&leaf) {
            Err(Pause::Fail(stall)) if is_given => Err(stall),
            // The leaf has been replaced by the tree of a plan.
            Ok(()) if matches!(leaf, Leaf::Plan { .. }) => return Ok(()),
            outcome => Ok(outcome?),
        };
        self.drop_piece();
        let duty = self.duty()?;
        duty.run.report(outcome.is_ok());
        duty.trouble = outcome.err().or(duty.trouble.take());
        if !is_given && self.is_product(&leaf) { self.replan() } else { Ok(()) }
    }

    /// Pauses until the actor's timed work is done, and the step that it is for has been run.
    pub(super) fn await_work(&self) -> Step {
        let ends =
            self.me()?.work().iter().map(|work| work.end + Ticks((work.job == Job::Step).into()));
        ends.max().map_or(Ok(()), |end| Err(Pause::Wait(end - self.world.now())))
    }

    /// After making something, the world and the stock have both moved on.
    fn replan(&mut self) -> Step {
        let (job, claims) = (self.duty()?.job, std::mem::take(&mut self.duty()?.claims));
        self.world.release(&claims);
        self.world.posting_mut(job).into_iter().for_each(|posting| posting.setbacks = 0);
        let found = self.world.job(job).filter(|job| !job.is_met());
        let Some(found) = found else {
            self.finish(job);
            return Ok(());
        };
        let approach = Chooser::new(self.survey()?, false).approach(found);
        match approach {
            Ok(approach) => self.take_up(job, approach),
            Err(_) => self.drop_duty(),
        }
        Ok(())
    }

    fn conclude(&mut self) -> Step {
        let duty = self.duty()?;
        if duty.run.status() == Status::Failure {
            return Err(duty.trouble.take().unwrap_or(Stall::NoProgress).into());
        }
        let job = duty.job;
        let is_unmet = |found: super::JobRef<'_>| found.request().is_standing && !found.is_met();
        if self.world.job(job).is_some_and(|found| {
            is_unmet(found) && !matches!(found.request().goal, Goal::Follow(_))
        }) {
            return Err(Stall::NoProgress.into());
        }
        self.finish(job);
        Err(NEXT_TICK)
    }

    fn finish(&mut self, job: JobId) {
        let next = self.world.now() + Ticks(1);
        match self.world.posting_mut(job) {
            // A standing tree with nothing to do would otherwise run on within one tick.
            Some(posting) if posting.request.is_standing => {
                (posting.setbacks, posting.stall) = (0, Some((Stall::NoProgress, next)));
            }
            _ => self.world.end_job(job, true),
        }
        self.drop_duty();
    }

    fn set_back(&mut self, stall: Stall) -> Option<Pause> {
        let (job, now, rate) = (self.crew.duty.as_ref()?.job, self.world.now(), self.world.rate());
        if let Some(posting) = self.world.posting_mut(job) {
            posting.setbacks = posting.setbacks.saturating_add(1);
            let doublings = posting.setbacks.checked_sub(PATIENCE + 1);
            let rest = doublings.map_or(0, |n| LONGEST_REST.min(1 << n.min(8)));
            posting.stall = Some((stall.clone(), now + rate.ticks(Seconds::whole(rest))));
        }
        self.world.emit(Event::JobStalled { job, crew: self.id, stall: Box::new(stall) });
        self.drop_duty();
        None
    }

    /// Forgets the current leaf, and lets go of what was being built for it.
    pub(super) fn drop_piece(&mut self) {
        let piece = self.crew.duty.as_mut().and_then(|duty| std::mem::take(&mut duty.leaf).piece);
        piece.into_iter().for_each(|piece| self.world.give_up_piece(self.id, piece));
    }

    fn drop_duty(&mut self) {
        let Some(duty) = self.crew.duty.take() else { return };
        if self.me().is_ok_and(|me| !me.work().is_empty()) {
            _ = self.act(Act::Cancel);
        }
        self.halt();
        self.world.give_up(self.id, &duty);
        self.world.stir_crew(self.id);
    }

    fn take_up(&mut self, job: JobId, Approach { tree, provision, board }: Approach) {
        let (claims, owed, trouble, leaf) = (Vec::new(), Vec::new(), None, Progress::default());
        let uses = provision.as_ref().map(|provision| provision.uses.clone());
        self.crew.duty = Some(Box::new(Duty {
            job,
            run: Run::new(tree),
            claims,
            uses,
            board,
            owed,
            trouble,
            leaf,
        }));
        if self.world.roster.taken.insert(job, self.id).is_none() {
            self.world.break_seal(self.id);
            self.world.emit(Event::JobTaken { job, crew: self.id });
            self.world.roster.located.get(&job).copied().and_then(|id| self.world.index_jobs(id));
        }
        provision.into_iter().for_each(|provision| self.reserve(provision.claims));
    }

    pub(super) fn reserve(&mut self, claims: Vec<(Claim, Option<EntityId>)>) {
        for (claim, carrier) in claims {
            match carrier {
                Some(mate) => _ = self.ask_for(mate, claim),
                None => self.claim(claim),
            }
        }
    }

    fn look_for_job(&self) -> Step<Finding> {
        let (me, traits) = (self.me()?, self.crew.traits);
        let mut chooser = Chooser::new(self.survey()?, false);
        let mut finding = Finding::default();
        for job in
            self.world.jobs_near(me, traits.sight()).into_iter().filter_map(|id| self.world.job(id))
        {
            if job.is_met() && !job.request().is_standing {
                finding.met.push(job.id());
                continue;
            }
            finding.has_jobs = true;
            if job.is_met() {
                continue;
            } else if let Ok(approach) = chooser.approach(job) {
                finding.job = Some((job.id(), approach));
                return Ok(finding);
            }
            let until = job.posting.stall.as_ref().map(|&(_, until)| until);
            let until = until.filter(|&until| until > self.world.now());
            finding.retry = finding.retry.into_iter().chain(until).min();
        }
        // What this one could not do with all that is here, neither could another like them.
        let is_alike = |&&(mate, distance): &&(EntityRef<'_>, u32)| {
            distance < Traits::COMPANY
                && mate.crew().is_some_and(|crew| {
                    crew.traits == traits
                        && crew.duty.is_none()
                        && crew.route.is_empty()
                        && crew.sleep.is_none()
                })
                && mate.prototype() == me.prototype()
                && mate.details().is_none_or(|own| {
                    own.jobs.is_empty() && own.kept.is_empty() && own.tags.is_empty()
                })
                && !self.world.is_site(mate.position().tile())
                && chooser.survey.floor.contains(&mate.position().tile())
        };
        finding.company =
            chooser.survey.mates.iter().filter(is_alike).map(|(mate, _)| mate.id()).collect();
        Ok(finding)
    }

    fn seek(&mut self) -> Step {
        // One who cannot free their hands or get off a site may still find something to do.
        for outcome in [self.tidy(), self.step_aside()] {
            if let Err(pause @ Pause::Wait(_)) = outcome {
                return Err(pause);
            }
        }
        let Finding { job, met, has_jobs, retry, company } = self.look_for_job()?;
        met.into_iter().for_each(|job| self.world.end_job(job, true));
        if let Some((job, approach)) = job {
            self.take_up(job, approach);
            return Ok(());
        }
        self.shut_door();
        // All that has been stirred so far has just been looked at.
        self.world.settle();
        self.world.lull(self.id, &mut self.crew, has_jobs, retry);
        for mate in company {
            if let Some(mut crew) = self.world.crew_mut(mate).map(std::mem::take) {
                self.world.lull(mate, &mut crew, true, retry);
                self.world.crew_mut(mate).into_iter().for_each(|own| *own = crew.clone());
            }
        }
        Err(Pause::Sleep)
    }

    pub(super) fn count_craft(&mut self) -> Step {
        let leaf = &mut self.duty()?.leaf;
        *leaf = Progress { done: leaf.done + Count::ONE, ..Progress::default() };
        Ok(())
    }
}
