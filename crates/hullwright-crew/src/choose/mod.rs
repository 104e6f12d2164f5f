//! Whether a crew member can do a job, and the tree for it. Nothing here changes the world.

mod bill;
mod classes;
mod haul;
mod search;
mod trip;

pub(crate) use classes::{Class, representatives};
use foldhash::HashMap;
pub(crate) use haul::HaulTrip;
use hullwright_construction::Site;
use hullwright_construction::prelude::*;
use hullwright_core::{Count, Name, name};
use hullwright_kernel::EntityRef;
use hullwright_mechanisms::prelude::*;
use hullwright_navigation::distance;
use hullwright_plan::tree::{Leaf, Tree};
use hullwright_protocol::{Goal, JobId, Priority, Stall};
use hullwright_stations::Harvestable;
pub(crate) use search::{Search, Verdict};
pub(crate) use trip::Claims;

use crate::board::{JobRef, find_job, job_board, jobs_on};
use crate::closing::{Closing, wall_awaited};
use crate::demand::{Demand, NoDemand, demands, times};
use crate::duties::{is_allowed, rank_of, speed_of};
use crate::floors::check_take_up;
use crate::goals::kind_of;
use crate::reach::{is_mounted, spot_in, spots_beside};
use crate::state::{GroupId, Wait};
use crate::supply::{Fetch, Supplies, Survey};

/// The `SUB`s that end the tree of a job.
pub(crate) const BUILD: &str = "_build";
pub(crate) const DISMANTLE: &str = "_dismantle";
pub(crate) const REPAIR: &str = "_repair";
pub(crate) const DELIVER: &str = "_deliver";
pub(crate) const WALK: &str = "_walk";
pub(crate) const HAUL: &str = "_haul";
pub(crate) const HARVEST: &str = "_harvest";
pub(crate) const MOVE: &str = "_move";
pub(crate) const HAND_IN: &str = "_hand_in";

/// How to do a job.
pub(crate) struct Approach {
    pub(crate) tree: Tree,
    /// A tree that was given has none.
    pub(crate) supplies: Option<Supplies>,
    pub(crate) board: Option<Name>,
    /// The other jobs that the supplies are for.
    pub(crate) claims: Vec<JobId>,
    /// The goods that it makes.
    pub(crate) yields: Vec<Name>,
    /// How many it makes for a bill.
    pub(crate) batch: Count,
}

impl Approach {
    /// A tree that fetches for itself.
    pub(crate) fn of(tree: Tree) -> Self {
        let (supplies, board, claims, yields, batch) = Default::default();
        Self { tree, supplies, board, claims, yields, batch }
    }
}

/// What keeps a crew member from a job.
#[derive(Clone)]
pub(crate) enum Hindrance {
    /// It would keep anybody.
    General(Stall, Wait),
    /// These jobs must be done first, the last of them before the others.
    Behind(Vec<JobId>),
    /// Another crew member might do better, from where they are or by who they are.
    Personal(Stall),
    /// There is no plan for this, nor for any other way to supply it.
    Supplies(Fetch),
    /// It takes one of these boards.
    Board(Stall, Vec<Name>),
}

/// Weighs jobs for one crew member.
pub(crate) struct Chooser<'w> {
    pub(crate) survey: Survey<'w>,
    /// The fetches for which there is no plan, with why once that has been asked.
    hopeless: HashMap<Fetch, Option<Stall>>,
    /// The groups that wait for a tool or a station, and for which nothing has been set aside yet.
    unserved: Vec<GroupId>,
    /// Whether the crew member stands for their class, of which the game may allow others what it denies them.
    is_stand_in: bool,
}

/// Whether two jobs on one entity would get in each other's way, and `other` is the one to go first.
fn goes_before(other: JobRef<'_>, job: JobRef<'_>) -> bool {
    match (&other.request().goal, &job.request().goal) {
        _ if other.id() == job.id() => false,
        (Goal::Dismantle, Goal::Build { .. } | Goal::Repair) => true,
        (Goal::Build { .. } | Goal::Dismantle, Goal::Build { .. } | Goal::Dismantle) => {
            job_board(job.entity().world()).taken.contains_key(&other.id())
        }
        _ => false,
    }
}

impl<'w> Chooser<'w> {
    pub(crate) fn new(survey: Survey<'w>) -> Self {
        let groups = &job_board(survey.world()).groups;
        let in_use =
            groups.shortages.iter().filter(|(_, own)| matches!(own.stall, Stall::InUse(_)));
        Self {
            unserved: in_use.map(|(&id, _)| id).collect(),
            survey,
            hopeless: HashMap::default(),
            is_stand_in: false,
        }
    }

    /// Whether a job is the crew member's own, or of a kind that they take and are allowed.
    fn may_do(&self, job: JobRef<'_>) -> bool {
        let (crew, work) = (self.survey.crew, job.work_type());
        job.is_own()
            || rank_of(crew, work).is_some()
                && (self.is_stand_in || is_allowed(crew, work, job.entity()))
    }

    /// Whether the crew member can get to where a job is done.
    fn can_get_to(&self, job: JobRef<'_>) -> bool {
        let (entity, survey) = (job.entity(), &self.survey);
        match job.request().goal {
            Goal::Go(tile) => survey.area.is_some_and(|area| area.contains(tile)),
            _ if entity.id() == survey.crew.id() => true,
            _ if job.is_for_anywhere() => entity.position().grid == survey.here().grid,
            _ => {
                distance(survey.here(), entity.position().tile()) <= survey.traits.range
                    && spot_in(survey.area, entity).is_some()
            }
        }
    }

    /// Whether a job could be done, given its supplies.
    pub(crate) fn check(&mut self, job: JobRef<'w>) -> Result<(), Hindrance> {
        let (entity, crew) = (job.entity(), self.survey.crew);
        self.survey.spend(5);
        let first = jobs_on(entity).find(|&other| goes_before(other, job)).map(JobRef::id);
        if let Some(other) = first.or_else(|| wall_awaited(job)) {
            return Err(Hindrance::General(Stall::After(other), Wait::Job(other)));
        } else if !self.can_get_to(job) {
            return Err(Hindrance::Personal(Stall::NoWay));
        } else if !self.may_do(job) {
            return Err(Hindrance::Personal(Stall::NobodyAllowed(job.work_type())));
        } else if let Goal::Move { to, facing } = job.request().goal {
            let is_fit = entity.check_liftable().and_then(|()| entity.check_room_at(to, facing));
            is_fit.map_err(|refusal| Hindrance::General(refusal.into(), Wait::Change))?;
            let mut spots = spots_beside(
                entity.world(),
                self.survey.area,
                entity.footprint().placed(to, facing),
            );
            spots.next().ok_or(Hindrance::Personal(Stall::NoWay))?;
        } else if let (Goal::Bill { repeat, .. }, Some(good)) = (&job.request().goal, job.billed())
        {
            self.still_wanted(job, good, *repeat)?;
        } else if let Some((recipe, site)) = entity.plan().filter(|_| !is_mounted(entity)) {
            let checked = entity.world().check_site(recipe, Site { user: crew.id(), ..site });
            checked.map_err(|refusal| Hindrance::Personal(refusal.into()))?;
        } else if job.request().goal == Goal::Dismantle {
            check_take_up(entity)
                .map_err(|refusal| Hindrance::General(refusal.into(), Wait::Change))?;
        }
        let Some(closing) = Closing::of(job, crew, self.survey.map) else { return Ok(()) };
        self.survey.spend(closing.effort().0);
        Self::check_closing(&closing, &closing.people(crew.id()))
    }

    /// Whether a site can be closed, once crew have got out of the way and the stock is out.
    pub(crate) fn check_closing(
        closing: &Closing<'_>,
        people: &[EntityRef<'_>],
    ) -> Result<(), Hindrance> {
        let behind = closing.jobs_behind();
        if !behind.is_empty() {
            Err(Hindrance::Behind(behind))
        } else if let Some(actor) = closing.immovable(people) {
            Err(Hindrance::General(Stall::InTheWay(actor), Wait::Actor(actor)))
        } else if closing.safe_spots().next().is_none() {
            Err(Hindrance::Personal(Stall::WouldShutIn))
        } else {
            Ok(())
        }
    }

    /// Sets aside the stock for the more urgent jobs that only wait for a tool or a station.
    fn earmark_above(&mut self, priority: Priority) {
        let world = self.survey.world();
        for id in Vec::from_iter(self.unserved.extract_if(.., |id| id.priority() > priority)) {
            let Some(group) = job_board(world).groups.all.get(&id) else { continue };
            let first = group.open.first().and_then(|&job| find_job(world, job));
            let all = first.and_then(|job| demands(&mut self.survey, job).ok()).unwrap_or_default();
            let Some(demand) = all.first() else { continue };
            self.earmark_for(&demand.fetch, group.open.len() as u64);
        }
    }

    /// Sets aside the stock for some jobs that are alike, and says for how many there is too little.
    fn earmark_for(&mut self, fetch: &Fetch, mut left: u64) -> u64 {
        let mut jobs = left;
        while jobs > 0 {
            let is_there = self.survey.earmark(&times(fetch, jobs, self.survey.book));
            left -= if is_there { jobs } else { 0 };
            jobs = left.min(jobs / 2);
        }
        left
    }

    /// A plan for one job.
    pub(crate) fn supply(&mut self, job: JobRef<'w>) -> Result<(Demand, Supplies), Hindrance> {
        let all = demands(&mut self.survey, job).map_err(|lack| match lack {
            NoDemand::Stall(stall) => Hindrance::General(stall, Wait::Change),
            NoDemand::Board(stall, boards) => Hindrance::Board(stall, boards),
        })?;
        self.earmark_above(job.request().priority);
        if job.billed().is_some() {
            self.spare_claimed();
        }
        let speed = speed_of(self.survey.crew, Some(job.work_type()));
        let (mut likeliest, rules) = (None, self.survey.world().rules());
        for mut demand in all {
            let supplies = self.provide(&demand.fetch).and_then(|supplies| {
                match demand.allow_for((&supplies.tools, speed), self.survey.book, rules) {
                    true => self.provide(&demand.fetch),
                    false => Some(supplies),
                }
            });
            match supplies {
                Some(supplies) => return Ok((demand, supplies)),
                None => _ = likeliest.get_or_insert(demand.fetch),
            }
        }
        Err(Hindrance::Supplies(likeliest.unwrap_or_default()))
    }

    fn provide(&mut self, fetch: &Fetch) -> Option<Supplies> {
        (!self.hopeless.contains_key(fetch)).then_some(())?;
        let outcome = self.survey.provide(fetch).map_err(|stall| {
            self.hopeless
                .insert(fetch.clone(), Some(stall).filter(|stall| *stall == Stall::Undecided));
        });
        outcome.ok()
    }

    /// A hindrance, as the host is told of it.
    pub(crate) fn explain(&mut self, hindrance: Hindrance) -> Stall {
        match hindrance {
            Hindrance::Behind(_) => Stall::Behind,
            Hindrance::General(stall, _)
            | Hindrance::Personal(stall)
            | Hindrance::Board(stall, _) => stall,
            Hindrance::Supplies(fetch) => {
                let known = self.hopeless.get(&fetch).cloned().flatten();
                let stall = known.unwrap_or_else(|| self.survey.explain(&fetch));
                self.hopeless.insert(fetch, Some(stall.clone()));
                stall
            }
        }
    }

    /// Why the crew member could not start a job now, if they could not.
    pub(crate) fn stall(&mut self, job: JobRef<'w>) -> Option<Stall> {
        let hindrance = self.check(job).and_then(|()| self.supply(job)).err()?;
        Some(self.explain(hindrance))
    }

    /// How to do a job that has passed its [check](Chooser::check), and others on the same trip.
    pub(crate) fn approach(
        &mut self,
        job: JobRef<'w>,
        claims: Claims<'_>,
    ) -> Result<Approach, Hindrance> {
        let (rules, book) = (self.survey.world().rules(), self.survey.book.book());
        let (call, mut yields) = (|btf| Some(Tree::from(Leaf::call(btf))), Vec::new());
        let last = match job.request().goal {
            Goal::Follow(ref tree) => return Ok(Approach::of(tree.clone())),
            Goal::Go(_) => return Ok(Approach::of(Leaf::call(WALK).into())),
            Goal::Haul => return Ok(Approach::of(Leaf::call(HAUL).into())),
            Goal::Bill { repeat, .. } => {
                let good = job.billed().unwrap_or_default();
                let (wanted, (demand, single)) =
                    (self.still_wanted(job, good, repeat)?, self.supply(job)?);
                let (batch, supplies) = self.batch(&demand.fetch, single, wanted);
                let children =
                    book.step_trees(&supplies.plan.steps).into_iter().chain(call(HAND_IN));
                let tree = Tree::Sequence(name!("Do the job"), children.collect());
                return Ok(Approach {
                    supplies: Some(supplies),
                    yields: vec![good],
                    batch,
                    ..Approach::of(tree)
                });
            }
            Goal::Have { .. } => call(DELIVER).filter(|_| !job.entity().is_actor()),
            Goal::Repair => call(REPAIR),
            Goal::Dismantle => call(DISMANTLE),
            Goal::Move { .. } => call(MOVE),
            Goal::Harvest => {
                let gives = job
                    .entity()
                    .def()
                    .mechanism::<Harvestable>()
                    .into_iter()
                    .flat_map(|own| &own.gives);
                yields.extend(gives.filter_map(|&(id, _)| Some(rules.good(id).ok()?.usual)));
                call(HARVEST)
            }
            Goal::Custom(ref goal) => kind_of(rules, goal).ok().and_then(|own| (own.tree)(goal)),
            _ => call(BUILD),
        };
        let (demand, supplies) = self.supply(job)?;
        let trip = self.share_trip(job, &demand, supplies, claims);
        let (steps, gets) =
            (book.step_trees(&trip.supplies.plan.steps), book.gets(trip.fetch.goal));
        let tree = Tree::Sequence(
            name!("Do the job"),
            steps.into_iter().chain(gets).chain(last).collect(),
        );
        self.survey.spend(60);
        Ok(Approach {
            supplies: Some(trip.supplies),
            board: demand.board,
            claims: trip.claims,
            yields,
            ..Approach::of(tree)
        })
    }
}
