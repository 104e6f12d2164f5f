//! Sharing one trip between nearby jobs that are alike, and sharing those jobs out among the crew.

use hullwright_core::{Count, EntityId, Seconds, Ticks};
use hullwright_navigation::distance;
use hullwright_plan::Plan;
use hullwright_protocol::{ItemFilter, JobId, Want};

use super::Chooser;
use crate::board::{JobRef, find_job, job_board};
use crate::demand::{Demand, times};
use crate::duties::rank_of;
use crate::floors::is_in_space;
use crate::planning::Thing;
use crate::reach::area_of;
use crate::state::{GroupId, can_work, crew_of};
use crate::supply::{Fetch, Supplies};

/// The most jobs on one trip.
const MOST_JOBS: u64 = 100;

/// A site that is at most this many tiles away is near, whatever the length of the trip.
const NEAR: u32 = 16;

/// How long one trip's supplies may take to make. It holds up a station for that long.
pub(super) const MOST_CRAFTING: Seconds = Seconds::whole(45);

/// The crew who are looked at to estimate how many could share some jobs.
const SAMPLE: usize = 32;

/// The jobs that a trip is for, besides the one in hand.
#[derive(Clone, Copy)]
pub(crate) enum Claims<'c> {
    /// A fair share of those that are near, and at least this many, as they have to be done one by one.
    Fresh(usize),
    /// These, for which they have set out already.
    Kept(&'c [JobId]),
    /// These, for which they are still getting the supplies.
    Unsupplied(&'c [JobId]),
}

pub(super) struct Trip {
    pub(super) claims: Vec<JobId>,
    pub(super) fetch: Fetch,
    pub(super) supplies: Supplies,
}

impl<'w> Chooser<'w> {
    /// About how many crew, this one included, are free for a group's jobs or at work on them.
    fn workers_for(&mut self, group: GroupId) -> u64 {
        let (world, survey) = (self.survey.world(), &self.survey);
        let board = job_board(world);
        let others = board.roster.iter().filter(|&&id| id != survey.crew.id());
        let sample = others.step_by(board.roster.len().div_ceil(SAMPLE).max(1));
        let helps = |&id: &EntityId| {
            let mate = world
                .entity(id)
                .filter(|&mate| can_work(mate) && area_of(survey.map, mate) == survey.area)
                .filter(|&mate| {
                    board.groups.all.get(&group).is_none_or(|own| rank_of(mate, own.work).is_some())
                })?;
            let job =
                crew_of(mate)?.active_job.as_ref().and_then(|active| board.filed.get(&active.job));
            job.is_none_or(|filed| filed.group == group).then_some(())
        };
        let (seen, helping) =
            sample.fold((0, 0), |(seen, n), id| (seen + 1, n + u64::from(helps(id).is_some())));
        self.survey.spend(2 * seen);
        1 + (board.roster.len() as u64).saturating_sub(1) * helping / seen.max(1)
    }

    /// The most jobs whose supplies can be carried at once, in `slots`.
    pub(super) fn most_to_carry(&self, fetch: &Fetch, slots: u64) -> u64 {
        let (book, rules) = (self.survey.book, self.survey.world().rules());
        let load = |jobs: u64| -> u64 {
            let stacks = fetch.goal.iter().map(|&(item, Count(count))| match book.thing(item) {
                _ if book.is_equipment(item) => 1,
                Thing::Carried(Want::Item(ItemFilter::Stack(id))) => count
                    .saturating_mul(jobs)
                    .div_ceil(rules.catalog().stack(*id).map_or(1, |stack| stack.max.0)),
                Thing::Carried(Want::Item(_)) => count.saturating_mul(jobs),
                _ => 1,
            });
            stacks.fold(0, u64::saturating_add)
        };
        greatest(1, MOST_JOBS, |jobs| (load(jobs) <= slots).then_some(()))
            .map_or(1, |(jobs, ())| jobs)
    }

    pub(super) fn crafting_time(&self, plan: &Plan) -> Ticks {
        let rate = self.survey.world().rate();
        let times = plan.steps.iter().map(|step| {
            rate.ticks(self.survey.book.entry(step.recipe).time).0.saturating_mul(step.times.0)
        });
        Ticks(times.fold(0, u64::saturating_add))
    }

    /// Up to `count` open jobs of the same group, each the nearest to the one before.
    fn chain_from(&mut self, job: JobRef<'w>, count: u64) -> Vec<JobId> {
        let (world, mut chain) = (self.survey.world(), Vec::new());
        let Some(group) = job_board(world).groups.all.get(&job.posting.group()) else {
            return chain;
        };
        let mut last = job.entity().position().tile();
        let hop = distance(self.survey.here(), last).max(NEAR);
        let mut passed = vec![job.id()];
        while (chain.len() as u64) < count {
            let mut near =
                group.places.nearest(last, hop).filter(|(_, _, id)| !passed.contains(id));
            let Some((_, tile, id)) = near.next().filter(|_| (passed.len() as u64) < 2 * MOST_JOBS)
            else {
                break;
            };
            drop(near);
            self.survey.spend(25);
            passed.push(id);
            if find_job(world, id).is_some_and(|other| self.can_get_to(other) && self.may_do(other))
            {
                chain.push(id);
                last = tile;
            }
        }
        chain
    }

    /// The claims for a fresh trip, and the number of jobs to bring supplies for.
    fn fair_share(
        &mut self,
        job: JobRef<'w>,
        fetch: &Fetch,
        single: &Supplies,
        least: usize,
    ) -> (Vec<JobId>, u64) {
        let (board, group) = (job_board(self.survey.world()), job.posting.group());
        let alike = board.groups.all.get(&group).map_or(1, |group| group.jobs.len() as u64);
        // Work that only takes a scarce tool has no trip to share, and goes to whoever has the tool.
        let takes_only_tools =
            fetch.goal.iter().all(|&(item, _)| self.survey.book.is_equipment(item));
        if alike == 1
            || takes_only_tools && (single.bottleneck.is_some() || single.reservations.is_empty())
        {
            return (Vec::new(), 1);
        }
        let workers = self.workers_for(group).min(single.bottleneck.unwrap_or(u64::MAX));
        let (Ticks(crafting), carry) =
            (self.crafting_time(&single.plan), u64::from(self.survey.traits.carry));
        // Making things takes room for their ingredients too.
        let slots = if crafting > 0 { carry.saturating_sub(2) } else { carry };
        let by_time = self.survey.world().rate().ticks(MOST_CRAFTING).0.checked_div(crafting);
        let most = self.most_to_carry(fetch, slots).min(by_time.unwrap_or(u64::MAX)).max(1);
        let share = alike.div_ceil(workers).max(least as u64 + 1).min(most);
        let claims = self.chain_from(job, share - 1);
        // Those that wait for this one cannot be claimed, and will be next.
        let waiting = board.behind_job.get(&job.id()).into_iter().flatten();
        let waiting =
            waiting.filter(|other| board.filed.get(other).is_some_and(|own| own.group == group));
        let jobs = (claims.len() + 1 + waiting.count()) as u64;
        // Floor that is further out cannot be claimed yet either, but soon can.
        (claims, if is_in_space(job) { jobs.max(share) } else { jobs }.min(most))
    }

    /// The trip for a job for which there is a plan.
    pub(super) fn share_trip(
        &mut self,
        job: JobRef<'w>,
        demand: &Demand,
        single: Supplies,
        claims: Claims<'_>,
    ) -> Trip {
        let (fetch, book) = (&demand.fetch, self.survey.book);
        let carried = self.survey.times_carried(fetch);
        let (mut claimed, jobs) = match claims {
            Claims::Fresh(least) => self.fair_share(job, fetch, &single, least),
            Claims::Kept(kept) if carried > 0 => (kept.to_vec(), 1),
            Claims::Kept(kept) | Claims::Unsupplied(kept) => (kept.to_vec(), kept.len() as u64 + 1),
        };
        let walk = distance(self.survey.here(), job.entity().position().tile());
        let may_set_out = carried > 0 && !matches!(claims, Claims::Unsupplied(_));
        let most_crafting =
            self.crafting_time(&single.plan).max(self.survey.world().rate().ticks(MOST_CRAFTING));
        let equipment = |plan: &Plan| {
            plan.steps.iter().filter_map(|step| book.equipment_from(step.recipe)).count()
        };
        let batch = (jobs > carried.max(1) && !(may_set_out && walk <= NEAR)).then(|| {
            greatest(carried.max(1) + 1, jobs, |jobs| {
                self.survey.provide(&times(fetch, jobs, book)).ok().filter(
                    |Supplies { plan, .. }| {
                        self.crafting_time(plan) <= most_crafting
                            && equipment(plan) <= equipment(&single.plan)
                            && !(may_set_out && plan.cost.0 > self.survey.trip(walk).0)
                    },
                )
            })
        });
        let (jobs, fetch, supplies) = match batch.flatten() {
            Some((jobs, supplies)) => (jobs, times(fetch, jobs, book), supplies),
            None => (carried.max(1), fetch.clone(), single),
        };
        claimed.truncate(usize::try_from(jobs - 1).unwrap_or(usize::MAX));
        Trip { claims: claimed, fetch, supplies }
    }

    /// The crew member with the longest trip, and how many of their last jobs this one would get to sooner.
    pub(super) fn share_of_another(&mut self) -> Option<(EntityId, usize)> {
        let world = self.survey.world();
        let longest =
            job_board(world).trips.iter().rev().take(SAMPLE).filter(|&&(claims, _)| claims >= 2);
        let (mate, claims, last) =
            longest.filter(|&&(_, id)| id != self.survey.crew.id()).find_map(|&(claims, id)| {
                let last = find_job(world, *crew_of(world.entity(id)?)?.claims.last()?)?;
                (self.can_get_to(last) && self.may_do(last)).then_some((id, claims, last))
            })?;
        let (demand, supplies) = self.supply(last).ok()?;
        let walk =
            self.survey.trip(distance(self.survey.here(), last.entity().position().tile())).0 / 2;
        let each = world.rate().ticks(demand.time).0.max(1);
        let late = (supplies.plan.cost.0 + walk).div_ceil(each);
        let share = (claims as u64 + 1).saturating_sub(late) / 2;
        (share > 0).then_some((mate, share as usize))
    }
}

/// The greatest number from `low` to `high` that gives something, if smaller ones do too. `high` is tried first.
pub(super) fn greatest<T>(
    mut low: u64,
    mut high: u64,
    mut attempt: impl FnMut(u64) -> Option<T>,
) -> Option<(u64, T)> {
    let (mut best, mut next) = (None, high);
    while low <= high {
        match attempt(next) {
            Some(found) => (best, low) = (Some((next, found)), next + 1),
            None => high = next - 1,
        }
        next = low.midpoint(high).max(1);
    }
    best
}
