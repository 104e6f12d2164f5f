//! Which job a crew member takes, and the tree for it.

use foldhash::HashMap;
use hullwright_core::{Count, Name, Seconds, Tile, name};
use hullwright_plan::tree::{Leaf, Tree};

use super::jobs::boards_meant;
use super::map::RING;
use super::offers::{Errand, Provision, count_at, kept_by};
use super::survey::Survey;
use super::{Goal, JobRef, Priority, Stall};
use crate::behaviour::{Requirement, Site, Want};
use crate::planning::Bill;
use crate::rehearsal::{Failure, Made, rehearse_rest};
use crate::{Refusal, WorldState};

/// The `SUB`s that end the tree of a job.
pub(super) const BUILD: &str = "_build";
pub(super) const DISMANTLE: &str = "_dismantle";
pub(super) const REPAIR: &str = "_repair";
pub(super) const DELIVER: &str = "_deliver";
pub(super) const WALK: &str = "_walk";

/// How long a repair is taken to last, for its fuel.
pub(super) const REPAIR_TIME: Seconds = Seconds::whole(3);

/// How to do a job.
pub(super) struct Approach {
    pub(super) tree: Tree,
    /// A tree that was given has none.
    pub(super) provision: Option<Provision>,
    pub(super) board: Option<Name>,
}

/// Weighs jobs against one survey.
pub(super) struct Chooser<'w> {
    pub(super) survey: Survey<'w>,
    /// Whether to find out just what is lacking, which takes more searches.
    explains: bool,
    hopeless: HashMap<Errand, Stall>,
    /// The errands of the jobs that could not be taken, for which nothing has been set aside yet.
    unserved: Vec<(Priority, Errand)>,
    /// The sites that wait for deeper ones.
    waiting: Vec<Tile>,
}

impl From<Failure> for Stall {
    fn from(failure: Failure) -> Self {
        Self::Cannot(failure.to_string())
    }
}

impl<'w> Chooser<'w> {
    pub(super) fn new(survey: Survey<'w>, explains: bool) -> Self {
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

    pub(super) fn provide(&mut self, errand: Errand) -> Result<Provision, Stall> {
        if let Some(stall) = self.hopeless.get(&errand) {
            return Err(stall.clone());
        }
        self.survey.provide(&errand).map_err(|stall| {
            let is_vague = self.explains && matches!(stall, Stall::Lacks(_));
            let stall = if is_vague { self.survey.explain(&errand) } else { stall };
            self.hopeless.insert(errand, stall.clone());
            stall
        })
    }

    /// How to do a job whose goal does not hold yet.
    pub(super) fn approach(&mut self, job: JobRef<'w>) -> Result<Approach, Stall> {
        let (entity, book) = (job.entity(), self.survey.book());
        let (tile, is_own) = (entity.position().tile(), entity.id() == self.survey.crew.id());
        if let Some((stall, _)) =
            job.posting.stall.as_ref().filter(|(_, until)| *until > self.world().now())
        {
            return Err(stall.clone());
        } else if !is_own {
            self.survey.distance_to(tile).ok_or(Stall::NoWay)?;
        }
        let plain = |tree| Ok(Approach { tree, provision: None, board: None });
        let (errands, last) = match job.request().goal {
            Goal::Follow(ref tree) => return plain(tree.clone()),
            Goal::Go(tile) => {
                let (here, sight) = (entity.position().tile(), self.survey.traits.sight());
                self.world().route(here, (tile, 0), 2 * sight, |_| true).ok_or(Stall::NoWay)?;
                return plain(Leaf::call(WALK).into());
            }
            Goal::Have { item, count } => {
                let def = self.world().rules().good(item)?;
                let there = if is_own { Count::ZERO } else { count_at(entity, def.usual) };
                // What a carrier was told to have is still theirs afterwards.
                let own = if is_own { Count::ZERO } else { kept_by(self.survey.crew, def.usual) };
                let goal = vec![(book.item_of(def), count - there + own)];
                let delivery = (!is_own).then_some((def.usual, tile));
                (vec![(Errand { goal, delivery }, None)], (!is_own).then_some(DELIVER))
            }
            Goal::Repair => (vec![(errand(&self.repair_bill(job)?), None)], Some(REPAIR)),
            Goal::Dismantle => (vec![(errand(&self.bill(job, None)?), None)], Some(DISMANTLE)),
            Goal::Build { result } => (self.build_errands(job, result)?, Some(BUILD)),
            Goal::BuildAt { .. } => return Err(Refusal::NothingToBuild.into()),
        };

        let priority = job.request().priority;
        for (_, urgent) in self.unserved.extract_if(.., |(other, _)| *other > priority) {
            self.survey.earmark(&urgent);
        }
        let (mut first, likeliest) = (None, errands.first().map(|(errand, _)| errand.clone()));
        for (errand, board) in errands {
            let gets = book.book().gets(errand.goal.iter().copied());
            match self.provide(errand) {
                Ok(provision) => {
                    let steps = book.book().step_trees(&provision.plan.steps);
                    let last = last.map(|btf| Leaf::call(btf).into());
                    let children = steps.into_iter().chain(gets).chain(last).collect();
                    let tree = Tree::Sequence(name!("Do the job"), children);
                    return Ok(Approach { tree, provision: Some(provision), board });
                }
                Err(stall) => _ = first.get_or_insert(stall),
            }
        }
        self.unserved.extend(likeliest.map(|errand| (priority, errand)));
        Err(first.unwrap_or(Stall::Undecided))
    }

    fn repair_bill(&self, job: JobRef<'_>) -> Result<Bill, Stall> {
        let rules = self.world().rules();
        let advice = job.entity().remedy(&Requirement::Intact, false);
        let what = advice.ok_or_else(|| Refusal::Lacks("Repairable".into()))?.next;
        let with = match what {
            crate::solver::Move::Tool { quality, .. } => {
                rules.tools(quality).first().map(|def| def.id)
            }
            _ => None,
        };
        Ok(self.survey.book().bill_of(&[Made { what, with, time: REPAIR_TIME }], rules)?)
    }

    /// What the rest of the work takes.
    fn bill(&self, job: JobRef<'_>, board: Option<Name>) -> Result<Bill, Stall> {
        let (entity, book) = (job.entity(), self.survey.book());
        if let Some(ghost) = entity.ghost() {
            let bill = book.bill(ghost.recipe, board).cloned();
            return Ok(bill.ok_or(Refusal::CannotBecome(board.unwrap_or(ghost.recipe)))??);
        }
        let aim = job.aim().ok_or(Refusal::NothingToBuild)?;
        let is_end_welcome = job.request().goal == Goal::Dismantle;
        let moves =
            rehearse_rest(entity, (aim, is_end_welcome), board.as_slice(), book.closed_to(aim))?;
        Ok(book.bill_of(&moves, self.world().rules())?)
    }

    /// An errand for each board that would do.
    fn build_errands(
        &mut self,
        job: JobRef<'w>,
        result: Option<Name>,
    ) -> Result<Vec<(Errand, Option<Name>)>, Stall> {
        let (world, entity) = (self.world(), job.entity());
        self.check_order(entity.position().tile())?;
        if let Some((recipe, site)) = entity.plan() {
            world.check_site(recipe, Site { user: self.survey.crew.id(), ..site })?;
        }
        let plain = self.bill(job, None)?;
        let Some(filter) = &plain.board else { return Ok(vec![(errand(&plain), None)]) };
        let mut boards = result.map(|result| boards_meant(world, result)).unwrap_or_default();
        if result.is_none() {
            self.survey.look_to(u32::MAX);
            let near = self.survey.stocks.iter().map(|stock| stock.item);
            for item in self.survey.crew.load().chain(near).filter(|&item| filter.matches(item)) {
                boards.extend(Some(item.def().id).filter(|id| !boards.contains(id)));
            }
        }
        boards.retain(|&id| world.rules().entity(id).is_some_and(|def| filter.matches_def(def)));
        let bills = boards
            .into_iter()
            .map(|board| Ok((errand(&self.bill(job, Some(board))?), Some(board))));
        let errands: Vec<_> = bills.filter_map(Result::<_, Stall>::ok).collect();
        match result {
            _ if !errands.is_empty() => Ok(errands),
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
            let mut jobs = world.entities_on(tile).flat_map(|entity| entity.jobs());
            self.waiting.contains(&tile)
                || jobs.any(|job| {
                    job.taken_by().is_some() && matches!(job.request().goal, Goal::Build { .. })
                })
        };
        let mut busy = RING.into_iter().map(|(x, y)| site.offset(x, y)).filter(is_under_way);
        if busy.any(|other| world.depth_among_sites(other) > world.depth_among_sites(site)) {
            self.waiting.push(site);
            return Err(Stall::Behind);
        }
        Ok(())
    }
}

fn errand(bill: &Bill) -> Errand {
    Errand { goal: bill.goal(), delivery: None }
}
