//! Looking through the board for a crew member's next job. What they find that nobody can do is put to sleep
//! on its cause, so that it costs nothing until that changes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashSet;
use hullwright_core::{EntityId, Name};
use hullwright_navigation::{Effort, distance};
use hullwright_protocol::{JobId, Priority, Stall, Traits};

use super::classes::{Class, representatives};
use super::haul::{HaulTrip, plan_haul};
use super::trip::Claims;
use super::{Approach, Chooser, Hindrance};
use crate::board::{JobRef, find_job, job_board, jobs_on};
use crate::duties::{is_allowed, rank_of, rank_of_tidying};
use crate::reach::{area_of, spot_in};
use crate::state::{Alertness, GroupId, Shortage, Wait, can_work};
use crate::supply::Survey;

/// How many times in a row a job is passed over for one that has to be done before it.
const REDIRECTIONS: usize = 8;

/// After so many jobs that only other crew can get to, no more that are out of reach are looked into. Only
/// those near the crew member's own area come up at all.
const LEFT_TO_OTHERS: usize = 32;

/// What is to be done about a job that was not taken.
pub(crate) enum Verdict {
    /// Its goal holds.
    Met(JobId),
    /// It sleeps alone.
    Park(JobId, Wait, Stall),
    /// Its group lacks something.
    Short(GroupId, Shortage),
    /// It lacks something where it is, though the rest of its group may not.
    ShortAlone(JobId, Shortage),
    /// It stays open, but the host is told why it waits.
    Tell(JobId, Stall),
}

/// What looking for a job came to.
#[derive(Default)]
pub(crate) struct Search {
    pub(crate) verdicts: Vec<Verdict>,
    pub(crate) found: Option<(JobId, Approach)>,
    /// A trip to the stockpiles, if that comes before any job.
    pub(crate) haul: Option<HaulTrip>,
    /// With no job found: a crew member who should give up their last so many claims.
    pub(crate) overloaded: Option<(EntityId, usize)>,
    /// Whether it ran out of time, and is to go on in the next tick.
    pub(crate) is_unfinished: bool,
    pub(crate) effort: Effort,
}

struct Searcher<'w, 'c> {
    chooser: Chooser<'w>,
    claims: &'c [JobId],
    cargo: &'c [Name],
    budget: Effort,
    search: Search,
    /// One for each other class of crew, with no limit to their range. It is made when first needed.
    others: Option<Vec<Chooser<'w>>>,
    tried: HashSet<JobId>,
    /// The groups for which this crew member cannot get the supplies.
    hopeless: Vec<GroupId>,
}

impl Search {
    /// Looks for the job to do next: by priority, then the crew member's own, then those of their trip,
    /// then by their order of work, then by distance. Those below the `least` priority are passed over.
    pub(crate) fn run(
        survey: Survey<'_>,
        (claims, cargo): (&[JobId], &[Name]),
        least: Priority,
        budget: Effort,
    ) -> Self {
        let mut searcher = Searcher {
            chooser: Chooser::new(survey),
            claims,
            cargo,
            budget,
            search: Self::default(),
            others: None,
            tried: HashSet::default(),
            hopeless: Vec::new(),
        };
        if searcher.look(least).is_some() {
            searcher.search.overloaded = searcher.chooser.share_of_another();
        }
        Self { effort: searcher.effort(), ..searcher.search }
    }
}

impl<'w> Searcher<'w, '_> {
    fn effort(&self) -> Effort {
        let others = self.others.iter().flatten().map(|other| other.survey.effort());
        others.fold(self.chooser.survey.effort(), |all, effort| all + effort)
    }

    /// Gives `None` as soon as the search is over, as all that it calls does.
    fn look(&mut self, least: Priority) -> Option<()> {
        let (world, crew, here) =
            (self.chooser.survey.world(), self.chooser.survey.crew, self.chooser.survey.here());
        let groups = &job_board(world).groups;
        let is_awake = |job: &JobRef<'_>| {
            job.posting.wait != Some(Wait::Rest)
                && groups.alertness(job.posting.group()) != Alertness::Asleep
        };
        let mut mine: Vec<_> = jobs_on(crew).filter(is_awake).map(|job| (0, job)).collect();
        let claimed = self.claims.iter().filter_map(|&job| find_job(world, job));
        mine.extend(
            claimed
                .map(|job| (distance(here, job.entity().position().tile()).saturating_add(1), job)),
        );
        self.chooser.survey.spend((mine.len() + groups.ready.len()) as u64);
        mine.sort_by_key(|&(distance, job)| (Reverse(job.request().priority), distance));
        let mut priorities: Vec<Priority> =
            mine.iter().map(|(_, job)| job.request().priority).collect();
        priorities.extend(groups.ready.iter().map(|group| group.priority()));
        let may_haul = job_board(world).stockpiles.index.is_some() && self.claims.is_empty();
        let tidying = rank_of_tidying(crew).filter(|_| may_haul);
        priorities.extend(tidying.map(|_| Priority::default()));
        priorities.sort_unstable_by_key(|&priority| Reverse(priority));
        priorities.dedup();
        for priority in priorities.into_iter().take_while(|&priority| priority >= least) {
            let mut own = mine.iter().filter(|(_, job)| job.request().priority == priority);
            own.try_for_each(|&(_, job)| self.try_job(job, 0, 0))?;
            let ready = groups.ready.iter().copied().filter(|group| group.priority() == priority);
            let ranked = Vec::from_iter(ready.filter_map(|id| Some((self.rank(id)?, id))));
            let tidying = tidying.filter(|_| priority == Priority::default());
            for rank in BTreeSet::from_iter(ranked.iter().map(|own| own.0).chain(tidying)) {
                for alertness in [Alertness::Awake, Alertness::Due] {
                    let equals = ranked.iter().filter(|own| own.0 == rank).map(|own| own.1);
                    self.look_through(
                        equals.filter(|&group| groups.alertness(group) == alertness),
                    )?;
                }
                if tidying == Some(rank) {
                    self.search.haul = plan_haul(&mut self.chooser.survey, self.cargo);
                    self.search.haul.is_none().then_some(())?;
                }
            }
        }
        Some(())
    }

    /// The place of a group's kind of work in the crew member's order. A group that nobody takes is put to sleep.
    fn rank(&mut self, id: GroupId) -> Option<usize> {
        let board = job_board(self.chooser.survey.world());
        let work = board.groups.all.get(&id)?.work;
        if !board.takers.any(work, board.roster.len()) {
            let (stall, state) = (Stall::NobodyAllowed(work), Alertness::Asleep);
            self.search
                .verdicts
                .push(Verdict::Short(id, Shortage { stall, watch: Vec::new(), state }));
        }
        rank_of(self.chooser.survey.crew, work)
    }

    /// Tries the open jobs of some groups, the nearest first.
    fn look_through(&mut self, groups: impl Iterator<Item = GroupId>) -> Option<()> {
        let (world, here) = (self.chooser.survey.world(), self.chooser.survey.here());
        let (all, range) = (&job_board(world).groups.all, self.chooser.survey.traits.range);
        let is_near = self.chooser.survey.near_regions();
        let lists = groups.filter_map(|id| {
            let group = all.get(&id)?;
            let anywhere = group.anywhere.iter().map(|&job| (0, here, job));
            Some((id, anywhere.chain(group.places.nearest_in(here, range, is_near)).peekable()))
        });
        let (mut lists, mut left_to_others) = (Vec::from_iter(lists), 0);
        self.chooser.survey.spend(20 * lists.len() as u64);
        loop {
            lists.retain_mut(|(id, list)| list.peek().is_some() && !self.hopeless.contains(id));
            let heads = lists.iter_mut().filter_map(|(_, list)| Some((*list.peek()?, list)));
            let Some(((_, _, job), list)) = heads.min_by_key(|&(head, _)| head) else {
                return Some(());
            };
            list.next();
            let Some(job) = find_job(world, job) else { continue };
            let (is_elsewhere, verdicts) =
                (!self.chooser.can_get_to(job), self.search.verdicts.len());
            if !is_elsewhere || left_to_others < LEFT_TO_OTHERS {
                self.try_job(job, 0, 0)?;
                left_to_others +=
                    usize::from(is_elsewhere && self.search.verdicts.len() == verdicts);
            }
        }
    }

    /// `waiting` jobs have been found to wait for this one, through `depth` others.
    fn try_job(&mut self, job: JobRef<'w>, waiting: usize, depth: usize) -> Option<()> {
        if !self.tried.insert(job.id()) || self.hopeless.contains(&job.posting.group()) {
            return Some(());
        } else if job.is_met() {
            self.search
                .verdicts
                .extend((job.posting.wait != Some(Wait::Met)).then_some(Verdict::Met(job.id())));
            return Some(());
        }
        let rest = Vec::from_iter(self.claims.iter().copied().filter(|&other| other != job.id()));
        let claims = if rest.len() < self.claims.len() && !rest.is_empty() {
            Claims::Kept(&rest)
        } else {
            Claims::Fresh(waiting)
        };
        let hindrance =
            match self.chooser.check(job).and_then(|()| self.chooser.approach(job, claims)) {
                Ok(approach) => {
                    self.search.found = Some((job.id(), approach));
                    return None;
                }
                Err(hindrance) => hindrance,
            };
        if let Hindrance::Behind(behind) = &hindrance {
            let (world, board) = (job.entity().world(), job_board(job.entity().world()));
            let is_free = |&other: &JobId| board.is_open(other) || self.claims.contains(&other);
            let first = behind.iter().rev().copied().find(is_free).filter(|_| depth < REDIRECTIONS);
            if let Some(first) = first.and_then(|other| find_job(world, other)) {
                // With one way in, each waits for the next. In a room, they do not.
                let is_in_line = self.chooser.check(first).is_ok() && behind.len() > 1 && {
                    let next = behind.first().and_then(|&other| find_job(world, other));
                    next.is_some_and(|next| {
                        matches!(self.chooser.check(next), Err(Hindrance::Behind(_)))
                    })
                };
                self.try_job(first, if is_in_line { behind.len() } else { waiting }, depth + 1)?;
            }
        }
        let verdict = self.judge(job, hindrance);
        let is_progress = verdict.as_ref().is_some_and(|verdict| match verdict {
            Verdict::Short(_, shortage) => shortage.state == Alertness::Asleep,
            Verdict::Tell(..) => false,
            _ => !job.is_own(),
        });
        self.search.verdicts.extend(verdict);
        self.search.is_unfinished = is_progress && self.effort() > self.budget;
        (!self.search.is_unfinished).then_some(())
    }

    fn others(&mut self) -> &mut Vec<Chooser<'w>> {
        let survey = &mut self.chooser.survey;
        self.others.get_or_insert_with(|| {
            let (world, map) = (survey.world(), survey.map);
            let (roster, own) =
                (&job_board(world).roster, Class::of(survey.crew, survey.traits, map));
            survey.spend(roster.len() as u64);
            let all =
                representatives(roster.iter().filter_map(|&id| world.entity(id)), map).into_iter();
            let others =
                all.filter(|&(class, ..)| class != own).map(|(_, crew, traits)| (crew, traits));
            let far_sighted =
                (survey.traits.range != Traits::NO_LIMIT).then_some((survey.crew, survey.traits));
            let chooser = |(crew, traits)| {
                let survey = Survey::new(crew, Traits { range: Traits::NO_LIMIT, ..traits }, map);
                Chooser { is_stand_in: true, ..Chooser::new(survey) }
            };
            far_sighted.into_iter().chain(others).map(chooser).collect()
        })
    }

    /// What to do about a job that this crew member cannot do. There is nothing if another could.
    fn judge(&mut self, job: JobRef<'w>, hindrance: Hindrance) -> Option<Verdict> {
        let (id, is_own) = (job.id(), job.is_own());
        match hindrance {
            Hindrance::General(stall, wait) => Some(Verdict::Park(id, wait, stall)),
            Hindrance::Behind(jobs) => {
                Some(Verdict::Park(id, Wait::Job(*jobs.last()?), Stall::Behind))
            }
            Hindrance::Personal(stall) if is_own => Some(Verdict::Park(id, Wait::Change, stall)),
            Hindrance::Personal(stall @ Stall::NobodyAllowed(work)) => {
                let (survey, entity) = (&mut self.chooser.survey, job.entity());
                let mut mates = job_board(survey.world())
                    .roster
                    .iter()
                    .filter_map(|&id| entity.world().entity(id));
                let is_able = mates.any(|mate| {
                    survey.spend(2);
                    can_work(mate)
                        && rank_of(mate, work).is_some()
                        && is_allowed(mate, work, entity)
                        && (job.is_for_anywhere()
                            || spot_in(area_of(survey.map, mate), entity).is_some())
                });
                (!is_able).then_some(Verdict::Park(id, Wait::Change, stall))
            }
            Hindrance::Personal(mut stall) => {
                for other in self.others() {
                    match (stall == Stall::NoWay, other.can_get_to(job)) {
                        (_, false) => other.survey.spend(2),
                        (true, true) => match other.check(job) {
                            Err(Hindrance::Personal(theirs)) => stall = theirs,
                            Err(general) => return self.judge(job, general),
                            Ok(()) => return None,
                        },
                        (false, true) => other.check(job).err().map(drop)?,
                    }
                }
                let stall = if stall == Stall::NoWay { Stall::NoCrew } else { stall };
                Some(Verdict::Park(id, Wait::Change, stall))
            }
            Hindrance::Supplies(_) | Hindrance::Board(..) => self.judge_supplies(job, hindrance),
        }
    }

    fn judge_supplies(&mut self, job: JobRef<'w>, hindrance: Hindrance) -> Option<Verdict> {
        let (group, me) = (job.posting.group(), self.chooser.survey.crew.id());
        let (mut is_supplied, mut doers, mut watch) = (false, Vec::new(), Vec::new());
        let others = if job.is_own() { &mut Vec::new() } else { self.others() };
        for other in others {
            match other.supply(job) {
                Ok(_) if other.check(job).is_ok() => doers.push(other.survey.crew.id()),
                Ok(_) => is_supplied = true,
                Err(theirs) => watch.extend(shortage_of(other, theirs).watch),
            }
        }
        let own = shortage_of(&mut self.chooser, hindrance);
        watch.extend(own.watch);
        watch.sort_unstable();
        watch.dedup();
        if doers == [me] {
            self.search.verdicts.push(Verdict::Tell(job.id(), own.stall.clone()));
        }
        let state = if doers.is_empty() { Alertness::Asleep } else { Alertness::Awake };
        let shortage = Shortage { stall: own.stall, watch, state };
        if doers.is_empty() && is_supplied {
            return Some(Verdict::ShortAlone(job.id(), shortage));
        }
        self.hopeless.push(group);
        if matches!(shortage.stall, Stall::InUse(_)) && !self.chooser.unserved.contains(&group) {
            self.chooser.unserved.push(group);
        }
        Some(Verdict::Short(group, shortage))
    }
}

fn shortage_of(chooser: &mut Chooser<'_>, hindrance: Hindrance) -> Shortage {
    let stall = chooser.explain(hindrance.clone());
    let watch: Vec<Name> = match hindrance {
        Hindrance::Supplies(fetch) => chooser.survey.items_to_watch(&fetch, &stall),
        Hindrance::Board(_, boards) => boards,
        _ => Vec::new(),
    };
    Shortage { stall, watch, state: Alertness::Asleep }
}
