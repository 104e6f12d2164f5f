//! Taking crew off their jobs for one that is urgent.

use hullwright_core::EntityId;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_navigation::Effort;
use hullwright_navigation::distance;
use hullwright_navigation::prelude::*;
use hullwright_protocol::{JobId, Priority};

use super::{Agent, with_agent};
use crate::board::{find_job, job_board};
use crate::choose::Search;
use crate::duties::{is_allowed, rank_of};
use crate::sleep::wake_soon;
use crate::state::{Alertness, crew_of};
use crate::supply::Survey;

/// The crew who are asked about one job, the nearest first. The others see it when they are next free.
const ASKED: usize = 8;

impl Agent<'_> {
    /// Looks for an urgent job, and lets go of the one in hand only if there is one that they can do.
    fn switch_to_urgent_job(&mut self) -> Option<()> {
        let map = self.world.map();
        let survey = Survey::new(self.me().ok()?, self.crew.traits, &map);
        let search = Search::run(survey, (&[], &[]), Priority::URGENT, Effort(u64::MAX));
        drop(map);
        self.spend(search.effort);
        search.verdicts.into_iter().for_each(|verdict| self.carry_out(verdict));
        let (job, approach) = search.found?;
        self.drop_job();
        self.drop_claims();
        self.take_up(job, approach).ok()
    }
}

fn can_be_interrupted(crew: EntityRef<'_>) -> bool {
    let active = crew_of(crew).and_then(|own| find_job(crew.world(), own.active_job.as_ref()?.job));
    active.is_some_and(|job| job.request().priority < Priority::URGENT)
}

/// Those to ask about a job, unless it has been taken or put to sleep.
fn crew_for(world: &WorldState, id: JobId) -> Vec<EntityId> {
    let board = job_board(world);
    let Some(job) = find_job(world, id).filter(|job| {
        job.taken_by().is_none()
            && job.posting.wait.is_none()
            && board.groups.alertness(job.posting.group()) != Alertness::Asleep
    }) else {
        return Vec::new();
    };
    let (entity, own) = (job.entity(), [job.entity().id()]);
    let all = if job.is_own() { &own[..] } else { &board.roster };
    let busy = all.iter().filter_map(|&id| world.entity(id)).filter(|&it| can_be_interrupted(it));
    let work = job.work_type();
    let busy = busy
        .filter(|&it| job.is_own() || rank_of(it, work).is_some() && is_allowed(it, work, entity));
    let far = |crew: EntityRef<'_>| distance(crew.position().tile(), entity.position().tile());
    let mut busy = Vec::from_iter(busy.map(|crew| (far(crew), crew.id())));
    busy.sort_unstable();
    busy.into_iter().take(ASKED).map(|(_, id)| id).collect()
}

/// Gives the urgent jobs that no idle crew member has taken to those who are at other work.
pub(super) fn interrupt_for_urgent_jobs(world: &mut WorldState) {
    let groups = job_board(world).groups.all.iter();
    let urgent = groups.take_while(|(id, _)| id.priority() == Priority::URGENT);
    for job in Vec::from_iter(urgent.flat_map(|(_, group)| group.jobs.iter().copied())) {
        for id in crew_for(world, job) {
            if with_agent(world, id, |agent| agent.switch_to_urgent_job()).flatten().is_some() {
                wake_soon(world, id);
                world.settle();
            }
            if !job_board(world).is_open(job) {
                break;
            }
        }
    }
}
