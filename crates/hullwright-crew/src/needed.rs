//! Which of the things that a structure would shut off are needed for other jobs.

use hullwright_core::{Count, Name};
use hullwright_kernel::EntityRef;
use hullwright_navigation::Effort;
use hullwright_plan::ItemId;
use hullwright_protocol::JobId;
use hullwright_stations::prelude::*;

use crate::board::{JobRef, find_job, job_board};
use crate::closing::Closing;
use crate::demand::{demands, times};
use crate::planning::RecipeBook;
use crate::supply::{Fetch, Scope, Stock, Survey, piles_on};

/// What a structure would shut off.
#[derive(Default)]
pub(crate) struct AtRisk<'w> {
    pub(crate) piles: Vec<Stock<'w>>,
    pub(crate) stations: Vec<EntityRef<'w>>,
}

impl<'w> AtRisk<'w> {
    pub(crate) fn by(closing: &Closing<'w>, builder: EntityRef<'w>) -> Self {
        let (world, mut all) = (builder.world(), Self::default());
        for tile in
            closing.tiles_at_risk().into_iter().filter(|&tile| job_board(world).stock.lists(tile))
        {
            let mut last = None;
            let mut is_lost = |holder: EntityRef<'_>| {
                let key = (holder.kind(), holder.position());
                let known = last.filter(|&(other, _)| other == key);
                last.insert(known.unwrap_or_else(|| (key, closing.shuts_off(holder)))).1
            };
            // What a standing job keeps there would be brought straight back.
            let piles = piles_on(world, tile, |_| true).into_iter();
            all.piles.extend(piles.filter(|pile| is_lost(pile.holder) && !pile.is_kept_stocked()));
            let stations = world.entities_on(tile).filter(|entity| entity.check_station().is_ok());
            all.stations.extend(stations.filter(|&station| is_lost(station)));
        }
        all
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.piles.is_empty() && self.stations.is_empty()
    }
}

/// What the jobs that have yet to be supplied take.
pub(crate) struct Backlog {
    /// The rest of the builder's own job.
    own: Fetch,
    /// One job of each group, what it takes, and how many are like it.
    others: Vec<(JobId, Fetch, u64)>,
}

/// What the rest of a job most likely takes.
pub(crate) fn fetch_of(survey: &mut Survey<'_>, job: JobRef<'_>) -> Option<Fetch> {
    Some(demands(survey, job).ok()?.into_iter().next()?.fetch)
}

/// One fetch for all of these. One tool does for all.
fn sum(fetches: impl IntoIterator<Item = Fetch>, book: &RecipeBook) -> Fetch {
    let mut goal = Vec::<(ItemId, Count)>::new();
    for (item, count) in fetches.into_iter().flat_map(|fetch| fetch.goal) {
        match goal.iter_mut().find(|own| own.0 == item) {
            Some(_) if book.is_equipment(item) => {}
            Some((_, sum)) => *sum += count,
            None => goal.push((item, count)),
        }
    }
    Fetch { goal, ..Fetch::default() }
}

impl Backlog {
    /// The jobs of other crew are left out, as they have their supplies.
    pub(crate) fn of(survey: &mut Survey<'_>, own: JobRef<'_>) -> Self {
        let (world, me) = (survey.world(), survey.crew.id());
        let is_left = |job: &JobRef<'_>| {
            job.taken_by().is_none_or(|crew| crew == me)
                && job.id() != own.id()
                && job.billed().is_none()
                && !job.is_met()
        };
        let others = job_board(world).groups.all.values().filter_map(|group| {
            survey.spend(group.jobs.len() as u64);
            let jobs = group.jobs.iter().filter_map(|&job| find_job(world, job));
            let mut jobs = jobs.filter(is_left);
            let first = jobs.next()?;
            Some((first.id(), fetch_of(survey, first)?, 1 + jobs.count() as u64))
        });
        Self { others: others.collect(), own: fetch_of(survey, own).unwrap_or_default() }
    }

    fn total(&self, book: &RecipeBook) -> Fetch {
        let others = self.others.iter().map(|(_, fetch, jobs)| times(fetch, *jobs, book));
        sum(others.chain([self.own.clone()]), book)
    }

    /// The piles that have to be carried out first. There are none if the rest of the stock will do.
    pub(crate) fn piles_needed<'w>(
        &self,
        survey: &Survey<'_>,
        closing: &Closing<'_>,
        piles: &[Stock<'w>],
    ) -> (Vec<Stock<'w>>, Effort) {
        let (total, is_lost) =
            (self.total(survey.book), |entity: EntityRef<'_>| closing.shuts_off(entity));
        let mut outside = Survey::new(survey.crew, survey.traits, survey.map);
        outside.scope = Scope::Without(&is_lost);
        let mut short = outside.items_short_for(&total);
        let is_short = !short.is_empty();
        // The last tool of its kind is worth more than what a new one would take.
        let tools = total.goal.iter().map(|own| own.0).filter(|&it| survey.book.is_equipment(it));
        short
            .extend(tools.filter(|&tool| outside.sources(tool, Count::ONE, u32::MAX).0.is_empty()));
        let piles_of = |items: &[ItemId]| {
            let is_one = |pile: &&Stock<'_>| {
                survey.book.aspects(pile.item).iter().any(|own| items.contains(&own.0))
            };
            Vec::from_iter(
                piles.iter().filter(|pile| pile.free > Count::ZERO).filter(is_one).copied(),
            )
        };
        let mut needed = piles_of(&short);
        // What is short may only be the makings of something that lies here ready.
        if needed.is_empty() && is_short {
            needed = piles_of(&outside.items_behind(&total));
        }
        (needed, outside.effort())
    }

    /// A job that could be done, but not without some stations, with those of them that it could use.
    pub(crate) fn job_needing(
        &self,
        survey: &mut Survey<'_>,
        stations: &[EntityRef<'_>],
    ) -> Option<(JobId, Vec<Name>)> {
        let book = survey.book;
        let is_lost =
            |entity: EntityRef<'_>| stations.iter().any(|station| station.id() == entity.id());
        let mut outside = Survey::new(survey.crew, survey.traits, survey.map);
        outside.scope = Scope::Without(&is_lost);
        let found = self.others.iter().find_map(|(job, fetch, jobs)| {
            let items = survey.items_behind(fetch);
            let useful =
                stations.iter().filter(|station| items.contains(&book.item_of(station.def())));
            let names: Vec<_> = useful.map(|station| station.prototype()).collect();
            let with_own = |jobs| sum([times(fetch, jobs, book), self.own.clone()], book);
            (!names.is_empty() && !outside.is_within_means(&with_own(*jobs))).then_some(())?;
            // The stations are needed if they would let one more job be done than can be without.
            let counts = Vec::from_iter(1..*jobs);
            let without = counts.partition_point(|&n| outside.is_within_means(&with_own(n)));
            survey.is_within_means(&with_own(without as u64 + 1)).then_some((*job, names))
        });
        survey.spend(outside.effort().0);
        found
    }
}
