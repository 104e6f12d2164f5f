//! What the rest of a job takes.

use hullwright_construction::prelude::*;
use hullwright_construction::rehearsal::{MoveMade, rehearse_rest};
use hullwright_core::{Count, Decimal, Name, Quantity, Seconds};
use hullwright_kernel::behaviour::{Move, Requirement};
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_kernel::{EntityRef, Rules};
use hullwright_mechanisms::{Board, Refillable, Repairable, Welder};
use hullwright_protocol::{Goal, ItemFilter, Refusal, Stall, Want};
use hullwright_stations::Harvestable;

use crate::board::JobRef;
use crate::capacity::room_for;
use crate::goals::kind_of;
use crate::items::{carried_by, count_at, kept_by, reagent_at, reagent_named};
use crate::planning::{CrewRules, Inputs, RecipeBook, Thing};
use crate::state::cannot;
use crate::supply::{Fetch, Survey};

/// The effort of trying something out on a copy.
const REHEARSAL: u64 = 300;

/// One way to supply a job.
#[derive(Clone, Default)]
pub(crate) struct Demand {
    pub(crate) fetch: Fetch,
    /// The board that it is for.
    pub(crate) board: Option<Name>,
    /// How long the work itself takes.
    pub(crate) time: Seconds,
    tool_times: Vec<(Name, Seconds)>,
}

/// Why it cannot be said what a job takes.
pub(crate) enum NoDemand {
    Stall(Stall),
    /// It takes any one of these boards, and none is at hand.
    Board(Stall, Vec<Name>),
}

impl<S: Into<Stall>> From<S> for NoDemand {
    fn from(stall: S) -> Self {
        Self::Stall(stall.into())
    }
}

impl Demand {
    fn of(inputs: &Inputs, job: JobRef<'_>, board: Option<Name>) -> Self {
        let fetch = Fetch {
            goal: inputs.goal(),
            is_standing: job.request().is_standing,
            ..Fetch::default()
        };
        Self { fetch, board, time: inputs.time, tool_times: inputs.tool_times.clone() }
    }

    /// Adds the fuel that these tools burn, at a worker's speed, by being slower than usual. Says whether there is any.
    pub(crate) fn allow_for(
        &mut self,
        (tools, speed): (&[KindId], Decimal),
        book: &RecipeBook,
        rules: &Rules,
    ) -> bool {
        let mut is_more = false;
        for (item, count) in &mut self.fetch.goal {
            let Thing::Burn(quality) = *book.thing(*item) else { continue };
            let fits = |def: &&EntityDef| def.tool.modes.iter().any(|mode| mode.contains(&quality));
            let slowest = tools
                .iter()
                .map(|&kind| &rules[kind])
                .filter(fits)
                .min_by_key(|def| def.tool.speed);
            let Some((tool, welder)) =
                slowest.and_then(|def| Some((def, def.mechanism::<Welder>()?)))
            else {
                continue;
            };
            let usual = rules.tools(quality).first().map_or(tool.tool.speed, |def| def.tool.speed);
            for &(_, time) in self.tool_times.iter().filter(|own| own.0 == quality) {
                let burnt = welder.per_second.scaled(time.0);
                let more = burnt
                    .share(usual.millionths(), tool.tool.speed.millionths().max(1))
                    .share(Decimal::ONE.millionths(), speed.millionths())
                    - burnt;
                is_more |= more > Quantity::ZERO;
                *count += more.max(Quantity::ZERO).whole_up();
            }
        }
        is_more
    }
}

/// The boards that `result` means: itself, or those that build it.
fn boards_meant(entity: EntityRef<'_>, result: Name) -> Vec<Name> {
    let rules = entity.world().rules();
    match rules.entity(result).and_then(|def| def.mechanism::<Board>()) {
        Some(_) => vec![result],
        None => rules.recipe_book().boards_for(result).to_vec(),
    }
}

/// How long one repair takes with a tool of speed 1.
pub(crate) fn repair_time(entity: EntityRef<'_>) -> Seconds {
    entity.def().mechanism::<Repairable>().map_or(Seconds::whole(3), |own| own.tool.time)
}

fn repair_inputs(survey: &Survey<'_>, entity: EntityRef<'_>) -> Result<Inputs, Stall> {
    let rules = entity.world().rules();
    let advice = entity.remedy(&Requirement::Intact, false);
    let what = advice.ok_or_else(|| Refusal::Lacks("Repairable".into()))?.next;
    let with = match what {
        Move::Tool { quality, .. } => rules.tools(quality).first().map(|def| def.id),
        _ => None,
    };
    survey
        .book
        .inputs_of(&[MoveMade { what, with, time: repair_time(entity) }], rules)
        .map_err(cannot)
}

fn inputs(survey: &mut Survey<'_>, job: JobRef<'_>, board: Option<Name>) -> Result<Inputs, Stall> {
    let (entity, book) = (job.entity(), survey.book);
    if let Some(ghost) = entity.ghost() {
        let bill = book.bill(ghost.recipe, board).cloned();
        return bill.ok_or(Refusal::CannotBecome(board.unwrap_or(ghost.recipe)))?.map_err(cannot);
    }
    survey.spend(REHEARSAL);
    let aim = job.aim().ok_or(Refusal::NothingToBuild)?;
    let is_end_welcome = job.request().goal == Goal::Dismantle;
    let moves = rehearse_rest(entity, (aim, is_end_welcome), board.as_slice(), book.closed_to(aim));
    book.inputs_of(&moves.map_err(cannot)?, entity.world().rules()).map_err(cannot)
}

/// The boards that fit and that can be had without making one, the nearest first.
fn boards_at_hand(survey: &mut Survey<'_>, filter: &ItemFilter) -> Vec<Name> {
    let carried = carried_by(survey.crew).filter(|&item| filter.matches(item));
    let mut boards: Vec<_> = carried.map(|item| (0, item.def().id)).collect();
    for def in survey.world().rules().ingredients(filter) {
        let (sources, _) = survey.sources(survey.book.item_of(def), Count::ONE, u32::MAX);
        boards.extend(sources.first().map(|source| (source.distance + 1, def.id)));
    }
    boards.sort_by_key(|&(distance, _)| distance);
    let mut seen = Vec::new();
    for (_, board) in boards {
        seen.extend(Some(board).filter(|board| !seen.contains(board)));
    }
    seen
}

fn build_demands(
    survey: &mut Survey<'_>,
    job: JobRef<'_>,
    result: Option<Name>,
) -> Result<Vec<Demand>, NoDemand> {
    let (plain, rules) = (inputs(survey, job, None)?, job.entity().world().rules());
    let Some(filter) = &plain.board else { return Ok(vec![Demand::of(&plain, job, None)]) };
    let mut boards = match result {
        Some(result) => boards_meant(job.entity(), result),
        None => boards_at_hand(survey, filter),
    };
    boards.retain(|&id| rules.entity(id).is_some_and(|def| filter.matches_def(def)));
    let with = |board| Some(Demand::of(&inputs(survey, job, Some(board)).ok()?, job, Some(board)));
    let demands: Vec<_> = boards.into_iter().filter_map(with).collect();
    match result {
        _ if !demands.is_empty() => Ok(demands),
        Some(result) => Err(Refusal::CannotBecome(result).into()),
        None => {
            let any = Name::new(&Want::Item(filter.clone()).to_string());
            let all = rules.ingredients(filter).into_iter().map(|def| def.usual);
            Err(NoDemand::Board(Stall::Lacks(vec![(any, Count::ONE)]), all.collect()))
        }
    }
}

fn have_demand(
    survey: &mut Survey<'_>,
    job: JobRef<'_>,
    item: Name,
    count: Count,
) -> Result<Demand, Stall> {
    let (entity, is_standing) = (job.entity(), job.request().is_standing);
    if let Some(id) = reagent_named(entity.world().rules(), item) {
        // Only what is pure is poured into a tank, and never what is in it already.
        let (want, count, delivery) =
            match entity.def().mechanism().and_then(|&Refillable(name)| entity.solution(name)) {
                Some(tank) if !entity.is_actor() => {
                    let room = tank.room().whole_down().min(count - reagent_at(entity, id));
                    (room > Count::ZERO).then_some(()).ok_or(Refusal::NothingToPour)?;
                    (Want::Pure(id), room, Some((id, entity.id())))
                }
                _ => (Want::Reagent(id), count, None),
            };
        let item = survey.book.item_for(&Thing::Carried(want)).ok_or(Refusal::NoRecipeFor(id))?;
        let fetch = Fetch { goal: vec![(item, count)], delivery, is_standing, made: None };
        return Ok(Demand { fetch, time: Seconds::whole(1), ..Demand::default() });
    }
    let def = entity.world().rules().good(item)?;
    let (count, delivery) = if entity.is_actor() {
        (count, None)
    } else {
        survey.spend(REHEARSAL);
        let room = room_for(entity, def, count - count_at(entity, def.usual));
        (room > Count::ZERO).then_some(()).ok_or(Refusal::NoRoomFor(def.usual))?;
        // What a carrier was told to have is still theirs afterwards.
        (room + kept_by(survey.crew, def.usual), Some((def.usual, entity.id())))
    };
    let fetch =
        Fetch { goal: vec![(survey.book.item_of(def), count)], delivery, is_standing, made: None };
    Ok(Demand { fetch, time: Seconds::whole(1), ..Demand::default() })
}

fn harvest_demand(book: &RecipeBook, job: JobRef<'_>) -> Result<Demand, Stall> {
    let own = job.entity().def().mechanism::<Harvestable>().ok_or(Refusal::NothingHappens)?;
    let tool = own.tool.map(|quality| {
        let item = book.item_for(&Thing::Carried(Want::Tool(quality)));
        item.map(|item| (item, Count::ONE)).ok_or(Refusal::NeedsTool(quality))
    });
    let fetch = Fetch { goal: Vec::from_iter(tool.transpose()?), ..Fetch::default() };
    Ok(Demand { fetch, time: own.time, ..Demand::default() })
}

/// The ways to supply a job whose goal does not hold, the likeliest first. A walk or a tree takes nothing.
pub(crate) fn demands(survey: &mut Survey<'_>, job: JobRef<'_>) -> Result<Vec<Demand>, NoDemand> {
    Ok(vec![match job.request().goal {
        Goal::Follow(_) | Goal::Go(_) | Goal::Move { .. } | Goal::Haul => Demand::default(),
        Goal::Bill { item, .. } => {
            let item = survey.book.item_of(survey.world().rules().good(item)?);
            let made = Some((item, (!job.is_for_anywhere()).then(|| job.entity().id())));
            Demand {
                fetch: Fetch { goal: vec![(item, Count::ONE)], made, ..Fetch::default() },
                ..Demand::default()
            }
        }
        Goal::Harvest => harvest_demand(survey.book, job)?,
        Goal::Custom(ref goal) => {
            let rules = survey.world().rules();
            let needs = (kind_of(rules, goal)?.needs)(goal, job.entity())
                .ok_or(Refusal::NoSystem(goal.name()))?;
            let goal =
                needs.into_iter().map(|(id, count)| Ok((survey.book.find(id, rules)?, count)));
            let fetch = Fetch { goal: goal.collect::<Result<_, Refusal>>()?, ..Fetch::default() };
            Demand { fetch, time: Seconds::whole(1), ..Demand::default() }
        }
        Goal::Have { item, count } => have_demand(survey, job, item, count)?,
        Goal::Repair => Demand::of(&repair_inputs(survey, job.entity())?, job, None),
        Goal::Dismantle => Demand::of(&inputs(survey, job, None)?, job, None),
        Goal::Build { result } => return build_demands(survey, job, result),
        _ => return Err(Refusal::NothingToBuild.into()),
    }])
}

/// A fetch for that many jobs alike. One tool does for all.
pub(crate) fn times(fetch: &Fetch, jobs: u64, book: &RecipeBook) -> Fetch {
    let all = |&(item, count): &(_, Count)| {
        (item, if book.is_equipment(item) { count } else { count * Count(jobs) })
    };
    Fetch { goal: fetch.goal.iter().map(all).collect(), ..*fetch }
}
