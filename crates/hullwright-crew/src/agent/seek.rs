//! Taking a job, and planning it again.

use hullwright_core::Ticks;
use hullwright_navigation::prelude::*;
use hullwright_plan::tree::Run;
use hullwright_protocol::{Event, Goal, JobId, Priority};

use super::{Agent, NEXT_TICK, Pause, Step};
use crate::board::{JobRef, board_mut, find_job, job_board};
use crate::choose::{Approach, Chooser, Claims, Search, Verdict};
use crate::duties::speed_of;
use crate::filing::{
    lone_likeness, offer, park, posting_mut, set_shortage, tell, wake_behind_actor,
};
use crate::jobs::{end_job, release, relist, set_claims};
use crate::members::{list_load, makes_equipment};
use crate::sleep::fall_asleep;
use crate::state::{ActiveJob, Progress, crew_mut};
use crate::supply::Survey;

impl Agent<'_> {
    pub(super) fn seek(&mut self) -> Step {
        if let Some(tile) = self.crew.way_out {
            if let Err(pause @ Pause::Wait(_)) = self.go_to(tile) {
                return Err(pause);
            }
            self.crew.way_out = None;
        }
        self.await_time_to_think()?;
        // One who cannot free their hands may still find something to do, but it will not be hauling.
        let can_haul = self.tidy().is_ok();
        self.world.settle();
        let (map, budget) = (self.world.map(), job_board(self.world).effort_left(self.world.now()));
        let search = Search::run(
            Survey::new(self.me()?, self.crew.traits, &map),
            (&self.crew.claims, &self.crew.cargo),
            Priority(i8::MIN),
            budget,
        );
        drop(map);
        self.spend(search.effort);
        search.verdicts.into_iter().for_each(|verdict| self.carry_out(verdict));
        if let Some((job, approach)) = search.found {
            return self.take_up(job, approach);
        } else if let Some(trip) = search.haul.filter(|_| can_haul) {
            return self.set_out_hauling(trip);
        } else if search.is_unfinished {
            return Err(NEXT_TICK);
        }
        self.drop_claims();
        if let Some((mate, count)) = search.overloaded
            && let Some(mut claims) =
                crew_mut(self.world, mate).map(|crew| std::mem::take(&mut crew.claims))
        {
            let kept = claims[..claims.len().saturating_sub(count)].to_vec();
            set_claims(self.world, mate, &mut claims, kept);
            crew_mut(self.world, mate)
                .into_iter()
                .for_each(|crew| crew.claims = std::mem::take(&mut claims));
            return Ok(());
        }
        if let Err(pause @ Pause::Wait(_)) = self.step_aside() {
            return Err(pause);
        }
        self.crew.walker.shut_door(self.world, self.id);
        list_load(self.world, self.id);
        fall_asleep(self.world, self.id, &mut self.crew);
        wake_behind_actor(self.world, self.id);
        Err(Pause::Sleep)
    }

    pub(super) fn carry_out(&mut self, verdict: Verdict) {
        let world = &mut *self.world;
        match verdict {
            Verdict::Met(job)
                if find_job(world, job).is_some_and(|job| job.request().is_standing) =>
            {
                offer(world, job, Ticks(1));
            }
            Verdict::Met(job) => end_job(world, job, true),
            Verdict::Park(job, wait, stall) => {
                park(world, job, wait, &stall);
                let rest = Vec::from_iter(self.crew.claims.iter().copied().filter(|&it| it != job));
                match rest.is_empty() {
                    true => self.drop_claims(),
                    false => set_claims(world, self.id, &mut self.crew.claims, rest),
                }
            }
            Verdict::Short(group, shortage) => set_shortage(world, group, shortage),
            Verdict::ShortAlone(job, shortage) => {
                let Some(posting) = posting_mut(world, job) else { return };
                posting.likeness = Some(lone_likeness(job));
                let group = posting.group();
                relist(world, job);
                set_shortage(world, group, shortage);
            }
            Verdict::Tell(job, stall) => tell(world, job, &stall),
        }
    }

    pub(super) fn take_up(
        &mut self,
        job: JobId,
        Approach { tree, supplies, board, claims, yields, batch }: Approach,
    ) -> Step {
        let is_order = |job: &JobRef<'_>| {
            matches!(job.request().goal, Goal::Go(_) | Goal::Follow(_) | Goal::Have { .. })
                && job.is_own()
        };
        let work = find_job(self.world, job).filter(|job| !is_order(job)).map(JobRef::work_type);
        let speed = speed_of(self.me()?, work);
        self.world.set_work_speed(self.id, speed);
        self.crew.active_job = Some(Box::new(ActiveJob {
            job,
            run: Run::new(tree),
            reservations: Vec::new(),
            uses: supplies.as_ref().map(|supplies| supplies.uses.clone()),
            board,
            owed: Vec::new(),
            trouble: None,
            is_plan_stale: false,
            makes_equipment: false,
            leaf: Progress::default(),
            work,
            yields,
            batch,
            deliveries: Vec::new(),
        }));
        if board_mut(self.world).taken.insert(job, self.id).is_none() {
            self.world.break_seal(self.id);
            self.world.emit(Event::JobTaken { job, crew: self.id });
            posting_mut(self.world, job)
                .into_iter()
                .for_each(|own| (own.wait, own.told) = (None, None));
            relist(self.world, job);
        }
        set_claims(self.world, self.id, &mut self.crew.claims, claims);
        supplies.into_iter().for_each(|supplies| self.reserve_all(supplies.reservations));
        self.note_toolmaking()
    }

    /// Lets others know if they are going to make a tool or a station, so that nobody makes a second.
    pub(super) fn note_toolmaking(&mut self) -> Step {
        if self.crew.active_job.as_ref().is_some_and(|active| makes_equipment(self.world, active)) {
            self.active_job()?.makes_equipment = true;
            board_mut(self.world).toolmakers.insert(self.id);
        }
        Ok(())
    }

    /// After making something, the world and the stock have both moved on.
    pub(super) fn replan(&mut self) -> Step {
        self.await_time_to_think()?;
        let active = self.active_job()?;
        let (job, reservations) = (active.job, std::mem::take(&mut active.reservations));
        release(self.world, &reservations);
        board_mut(self.world).toolmakers.remove(&self.id);
        posting_mut(self.world, job).into_iter().for_each(|posting| posting.failures = 0);
        self.world.settle();
        let Some(found) = find_job(self.world, job).filter(|job| !job.is_met()) else {
            self.finish(job);
            return Ok(());
        };
        let map = self.world.map();
        let mut chooser = Chooser::new(Survey::new(self.me()?, self.crew.traits, &map));
        let approach = chooser.approach(found, Claims::Unsupplied(&self.crew.claims)).ok();
        let effort = chooser.survey.effort();
        drop(chooser);
        drop(map);
        self.spend(effort);
        match approach {
            Some(approach) => self.take_up(job, approach)?,
            None => self.drop_job(),
        }
        Ok(())
    }
}
