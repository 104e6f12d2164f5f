//! How many to make for a bill in one go, and what a bill must leave alone.

use hullwright_core::{Count, Name};
use hullwright_protocol::{Goal, JobId, Repeat, Stall, WorkType};

use super::trip::{MOST_CRAFTING, greatest};
use super::{Chooser, Hindrance};
use crate::board::{JobRef, colony_stock, find_job, job_board};
use crate::demand::{demands, times};
use crate::state::{Wait, crew_of};
use crate::supply::{Fetch, Supplies};

impl<'w> Chooser<'w> {
    /// Sets aside, for the bills of this survey, what planned buildings take and what other bills keep in stock.
    pub(super) fn spare_claimed(&mut self) {
        if self.survey.claimed.is_some() {
            return;
        }
        let (world, book) = (self.survey.world(), self.survey.book);
        let (board, others) = (job_board(world), std::mem::take(&mut self.survey.earmarks));
        for group in board.groups.all.values().filter(|group| group.work == WorkType::build()) {
            self.survey.spend(group.jobs.len() as u64 / 2);
            let is_waiting =
                |job: &&JobId| !board.taken.contains_key(job) && !board.claimed.contains_key(job);
            let first = group.jobs.iter().find(is_waiting).and_then(|&job| find_job(world, job));
            let first = first
                .filter(|job| matches!(job.request().goal, Goal::Build { .. }) && !job.is_met());
            let all = first.and_then(|job| demands(&mut self.survey, job).ok()).unwrap_or_default();
            let Some(demand) = all.first() else { continue };
            let jobs = group.jobs.iter().filter(is_waiting).count() as u64;
            // Those that cannot be supplied in full still have a claim to what there is.
            let unmet = self.earmark_for(&demand.fetch, jobs);
            let parts = times(&demand.fetch, unmet, book).goal.into_iter();
            self.survey.earmarks.extend(parts.filter(|&(item, _)| !book.is_equipment(item)));
        }
        let mut claimed = std::mem::replace(&mut self.survey.earmarks, others);
        let mut goods = Vec::from_iter(board.bills.by_good.keys().copied());
        goods.sort_unstable();
        for good in goods.into_iter().filter_map(|good| world.rules().entity(good)) {
            let bills = board.bills.for_good(good.id).filter_map(|job| find_job(world, job));
            let kept = bills.filter_map(|job| match job.request().goal {
                Goal::Bill { repeat: Repeat::Until(count), .. } => Some(count),
                _ => None,
            });
            claimed.extend(kept.max().map(|count| (book.item_of(good), count)));
        }
        self.survey.claimed = Some(claimed);
    }

    /// How many a bill still asks for, besides those that other crew are making.
    pub(super) fn still_wanted(
        &self,
        job: JobRef<'w>,
        good: Name,
        repeat: Repeat,
    ) -> Result<Count, Hindrance> {
        let (world, grid) = (self.survey.world(), job.entity().position().grid);
        let mut lacking = match repeat {
            Repeat::Times(count) => return Ok(count - job.posting.made),
            Repeat::Forever => return Ok(Count::MAX),
            Repeat::Until(count) => count - colony_stock(world, grid, good),
        };
        for other in job_board(world).bills.for_good(good).filter(|&other| other != job.id()) {
            let maker =
                job_board(world).taken.get(&other).and_then(|&id| crew_of(world.entity(id)?));
            let batch = maker
                .and_then(|crew| crew.active_job.as_ref())
                .map_or(Count::ZERO, |own| own.batch);
            lacking -= batch;
            if lacking == Count::ZERO && batch > Count::ZERO {
                return Err(Hindrance::General(Stall::After(other), Wait::Job(other)));
            }
        }
        Ok(lacking)
    }

    /// The supplies for as many as are wanted, as far as materials, arms and time go.
    pub(super) fn batch(
        &mut self,
        fetch: &Fetch,
        single: Supplies,
        wanted: Count,
    ) -> (Count, Supplies) {
        let book = self.survey.book;
        let most_crafting =
            self.crafting_time(&single.plan).max(self.survey.world().rate().ticks(MOST_CRAFTING));
        let equipment = |own: &Supplies| {
            own.plan.steps.iter().filter_map(|step| book.equipment_from(step.recipe)).count()
        };
        let (tools, slots) =
            (equipment(&single), u64::from(self.survey.traits.carry).saturating_sub(2));
        let most = self.most_to_carry(fetch, slots).min(wanted.0);
        let found = greatest(2, most, |count| {
            let goal = fetch.goal.iter().map(|&(item, _)| (item, Count(count))).collect();
            let supplies = self.survey.provide(&Fetch { goal, ..*fetch }).ok();
            supplies.filter(|own| {
                self.crafting_time(&own.plan) <= most_crafting && equipment(own) <= tools
            })
        });
        found.map_or((Count::ONE, single), |(count, supplies)| (Count(count), supplies))
    }
}
