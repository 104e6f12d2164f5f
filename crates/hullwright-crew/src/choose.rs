//! Which job a crew member takes, and the tree for it.

use foldhash::HashMap;
use hullwright_construction::Site;
use hullwright_construction::prelude::*;
use hullwright_construction::rehearsal::{MoveMade, rehearse_rest};
use hullwright_core::{Count, Name, Seconds, Tile, name};
use hullwright_kernel::behaviour::{Move, Requirement};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_plan::tree::{Leaf, Tree};
use hullwright_protocol::{Goal, JobId, Priority, Refusal, Stall, Want};

use crate::board::{JobRef, job_board, jobs_on};
use crate::items::{carried_by, count_at, kept_by};
use crate::jobs::boards_meant;
use crate::map::{RING, depth_among_sites, find_route, span};
use crate::offers::{Fetch, Supplies};
use crate::planning::Inputs;
use crate::state::{cannot, postings_on, sight_of};
use crate::survey::Survey;

/// The `SUB`s that end the tree of a job.
pub(crate) const BUILD: &str = "_build";
pub(crate) const DISMANTLE: &str = "_dismantle";
pub(crate) const REPAIR: &str = "_repair";
pub(crate) const DELIVER: &str = "_deliver";
pub(crate) const WALK: &str = "_walk";

/// How long a repair is taken to last, for its fuel.
pub(crate) const REPAIR_TIME: Seconds = Seconds::whole(3);

/// How to do a job.
pub(crate) struct Approach {
    pub(crate) tree: Tree,
    /// A tree that was given has none.
    pub(crate) supplies: Option<Supplies>,
    pub(crate) board: Option<Name>,
}

/// Weighs jobs against one survey.
pub(crate) struct Chooser<'w> {
    pub(crate) survey: Survey<'w>,
    /// Whether to find out just what is lacking, which takes more searches.
    explains: bool,
    hopeless: HashMap<Fetch, Stall>,
    /// The fetches of the jobs that could not be taken, for which nothing has been set aside yet.
    unserved: Vec<(Priority, Fetch)>,
    /// The sites that wait for deeper ones.
    waiting: Vec<Tile>,
}

impl<'w> Chooser<'w> {
    pub(crate) fn new(survey: Survey<'w>, explains: bool) -> Self {
        Self {
            survey,
            explains,
            hopeless: HashMap::default(),
            unserved: Vec::new(),
            waiting: Vec::new(),
        }
    }

    fn world(&self) -> &'w WorldState {
        self.survey.crew.world()
    }

    pub(crate) fn provide(&mut self, fetch: Fetch) -> Result<Supplies, Stall> {
        if let Some(stall) = self.hopeless.get(&fetch) {
            return Err(stall.clone());
        }
        self.survey.provide(&fetch).map_err(|stall| {
            let is_vague = self.explains && matches!(stall, Stall::Lacks(_));
            let stall = if is_vague { self.survey.explain(&fetch) } else { stall };
            self.hopeless.insert(fetch, stall.clone());
            stall
        })
    }

    /// How to do a job whose goal does not hold yet.
    pub(crate) fn approach(&mut self, job: JobRef<'w>) -> Result<Approach, Stall> {
        let (entity, book) = (job.entity(), self.survey.book());
        let (tile, is_own) = (entity.position().tile(), entity.id() == self.survey.crew.id());
        if let Some((stall, _)) =
            job.posting.stall.as_ref().filter(|(_, until)| *until > self.world().now())
        {
            return Err(stall.clone());
        } else if !is_own {
            self.survey.distance_to(tile).ok_or(Stall::NoWay)?;
        }
        let plain = |tree| Ok(Approach { tree, supplies: None, board: None });
        let (fetches, last) = match job.request().goal {
            Goal::Follow(ref tree) => return plain(tree.clone()),
            Goal::Go(tile) => {
                let (here, sight) = (entity.position().tile(), sight_of(self.survey.traits));
                find_route(self.world(), here, (tile, 0), 2 * sight, |_| true)
                    .ok_or(Stall::NoWay)?;
                return plain(Leaf::call(WALK).into());
            }
            Goal::Have { item, count } => {
                let def = self.world().rules().good(item)?;
                let there = if is_own { Count::ZERO } else { count_at(entity, def.usual) };
                // What a carrier was told to have is still theirs afterwards.
                let own = if is_own { Count::ZERO } else { kept_by(self.survey.crew, def.usual) };
                let goal = vec![(book.item_of(def), count - there + own)];
                let delivery = (!is_own).then_some((def.usual, tile));
                (vec![(Fetch { goal, delivery }, None)], (!is_own).then_some(DELIVER))
            }
            Goal::Repair => (vec![(fetch_for(&self.repair_bill(job)?), None)], Some(REPAIR)),
            Goal::Dismantle => (vec![(fetch_for(&self.bill(job, None)?), None)], Some(DISMANTLE)),
            Goal::Build { result } => (self.build_fetches(job, result)?, Some(BUILD)),
            _ => return Err(Refusal::NothingToBuild.into()),
        };

        let priority = job.request().priority;
        for (_, urgent) in self.unserved.extract_if(.., |(other, _)| *other > priority) {
            self.survey.earmark(&urgent);
        }
        let (mut first, likeliest) = (None, fetches.first().map(|(fetch, _)| fetch.clone()));
        for (fetch, board) in fetches {
            let gets = book.book().gets(fetch.goal.iter().copied());
            match self.provide(fetch) {
                Ok(supplies) => {
                    let steps = book.book().step_trees(&supplies.plan.steps);
                    let last = last.map(|btf| Leaf::call(btf).into());
                    let children = steps.into_iter().chain(gets).chain(last).collect();
                    let tree = Tree::Sequence(name!("Do the job"), children);
                    return Ok(Approach { tree, supplies: Some(supplies), board });
                }
                Err(stall) => _ = first.get_or_insert(stall),
            }
        }
        self.unserved.extend(likeliest.map(|fetch| (priority, fetch)));
        Err(first.unwrap_or(Stall::Undecided))
    }

    fn repair_bill(&self, job: JobRef<'_>) -> Result<Inputs, Stall> {
        let rules = self.world().rules();
        let advice = job.entity().remedy(&Requirement::Intact, false);
        let what = advice.ok_or_else(|| Refusal::Lacks("Repairable".into()))?.next;
        let with = match what {
            Move::Tool { quality, .. } => rules.tools(quality).first().map(|def| def.id),
            _ => None,
        };
        self.survey
            .book()
            .inputs_of(&[MoveMade { what, with, time: REPAIR_TIME }], rules)
            .map_err(cannot)
    }

    /// What the rest of the work takes.
    fn bill(&self, job: JobRef<'_>, board: Option<Name>) -> Result<Inputs, Stall> {
        let (entity, book) = (job.entity(), self.survey.book());
        if let Some(ghost) = entity.ghost() {
            let bill = book.bill(ghost.recipe, board).cloned();
            return bill
                .ok_or(Refusal::CannotBecome(board.unwrap_or(ghost.recipe)))?
                .map_err(cannot);
        }
        let aim = job.aim().ok_or(Refusal::NothingToBuild)?;
        let is_end_welcome = job.request().goal == Goal::Dismantle;
        let moves =
            rehearse_rest(entity, (aim, is_end_welcome), board.as_slice(), book.closed_to(aim))
                .map_err(cannot)?;
        book.inputs_of(&moves, self.world().rules()).map_err(cannot)
    }

    /// A fetch for each board that would do.
    fn build_fetches(
        &mut self,
        job: JobRef<'w>,
        result: Option<Name>,
    ) -> Result<Vec<(Fetch, Option<Name>)>, Stall> {
        let (world, entity) = (self.world(), job.entity());
        self.check_order(entity.position().tile())?;
        if let Some((recipe, site)) = entity.plan() {
            world.check_site(recipe, Site { user: self.survey.crew.id(), ..site })?;
        }
        let plain = self.bill(job, None)?;
        let Some(filter) = &plain.board else { return Ok(vec![(fetch_for(&plain), None)]) };
        let mut boards = result.map(|result| boards_meant(world, result)).unwrap_or_default();
        if result.is_none() {
            self.survey.look_to(u32::MAX);
            let near = self.survey.stocks.iter().map(|stock| stock.item);
            for item in
                carried_by(self.survey.crew).chain(near).filter(|&item| filter.matches(item))
            {
                boards.extend(Some(item.def().id).filter(|id| !boards.contains(id)));
            }
        }
        boards.retain(|&id| world.rules().entity(id).is_some_and(|def| filter.matches_def(def)));
        let bills = boards
            .into_iter()
            .map(|board| Ok((fetch_for(&self.bill(job, Some(board))?), Some(board))));
        let fetches: Vec<_> = bills.filter_map(Result::<_, Stall>::ok).collect();
        match result {
            _ if !fetches.is_empty() => Ok(fetches),
            Some(result) => Err(Refusal::CannotBecome(result).into()),
            None => Err(Stall::Lacks(vec![(
                Name::new(&Want::Item(filter.clone()).to_string()),
                Count::ONE,
            )])),
        }
    }

    /// A site waits while one beside it that lies deeper is being built, or is waiting in turn.
    fn check_order(&mut self, site: Tile) -> Result<(), Stall> {
        let world = self.world();
        let is_under_way = |&tile: &Tile| {
            let mut jobs = world.entities_on(tile).flat_map(jobs_on);
            self.waiting.contains(&tile)
                || jobs.any(|job| {
                    job.taken_by().is_some() && matches!(job.request().goal, Goal::Build { .. })
                })
        };
        let mut busy = RING.into_iter().map(|(x, y)| site.offset(x, y)).filter(is_under_way);
        if busy.any(|other| depth_among_sites(world, other) > depth_among_sites(world, site)) {
            self.waiting.push(site);
            return Err(Stall::Behind);
        }
        Ok(())
    }
}

fn fetch_for(bill: &Inputs) -> Fetch {
    Fetch { goal: bill.goal(), delivery: None }
}

/// The jobs that a crew member could look into, the one to try first at the front.
pub(crate) fn jobs_near(world: &WorldState, crew: EntityRef<'_>, sight: u32) -> Vec<JobId> {
    let here = crew.position().tile();
    let board = job_board(world);
    let others = board.open.near(here, sight).filter_map(|id| world.entity(id));
    let mut jobs = Vec::new();
    for entity in others.chain([crew]) {
        let (tile, is_own) = (entity.position().tile(), entity.id() == crew.id());
        for job in postings_on(entity).iter().filter(|job| board.is_open(job)) {
            let is_build = matches!(job.request.goal, Goal::Build { .. });
            if span(here, tile) <= sight {
                let depth = if is_build { depth_among_sites(world, tile) } else { 0 };
                let Priority(priority) = job.request.priority;
                let distance = here.x.abs_diff(tile.x) + here.y.abs_diff(tile.y);
                jobs.push(((-i16::from(priority), !is_own, u32::MAX - depth, distance), job.id));
            }
        }
    }
    jobs.sort_unstable();
    jobs.into_iter().map(|(_, job)| job).collect()
}
