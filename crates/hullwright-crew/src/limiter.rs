//! Stops automatic stations by the colony's stock.

use hullwright_core::{Count, EntityId, Name};
use hullwright_kernel::behaviour::Occasion;
use hullwright_kernel::rules::CraftRecipe;
use hullwright_kernel::{EntityRef, Rules, WorldState};
use hullwright_protocol::{Goal, Refusal, Repeat, StockLimits};
use hullwright_stations::prelude::*;

use crate::board::{board_mut, colony_stock, job_board, jobs_on, start_counting};
use crate::sleep::update_listening;

pub(crate) fn set_limits(
    world: &mut WorldState,
    id: EntityId,
    limits: &StockLimits,
) -> Result<(), Refusal> {
    let station = world.find(id)?.def().station().filter(|own| own.is_automatic);
    station.ok_or_else(|| Refusal::Lacks("Station.automatic".into()))?;
    let usual = |(&item, &count): (&Name, &Count)| Ok((world.rules().good(item)?.usual, count));
    let until = limits.until.iter().map(usual).collect::<Result<_, Refusal>>()?;
    let limits =
        StockLimits { until, keep: limits.keep.iter().map(usual).collect::<Result<_, Refusal>>()? };
    if limits == StockLimits::default() {
        world.take_state::<StockLimits>(id);
    } else {
        world.set_state(id, limits);
    }
    list_limited(world, id);
    ask_stations(world, vec![id]);
    Ok(())
}

/// Notes whether an entity has limits.
pub(crate) fn list_limited(world: &mut WorldState, id: EntityId) {
    let has_limits = world.state::<StockLimits>(id).is_some();
    let limited = &mut board_mut(world).bills.limited;
    if if has_limits { limited.insert(id) } else { limited.remove(&id) } {
        start_counting(world);
        update_listening(world);
    }
}

/// The stock of a good at which a station stops making it: by its limits, or else by its bills.
fn ceiling(station: EntityRef<'_>, good: Name) -> Option<Count> {
    let of_bills = jobs_on(station).filter_map(|job| match job.request().goal {
        Goal::Bill { repeat: Repeat::Until(count), .. } if job.billed() == Some(good) => {
            Some(count)
        }
        _ => None,
    });
    station.state::<StockLimits>().and_then(|own| own.until.get(&good).copied()).or(of_bills.max())
}

fn amount_given(recipe: &CraftRecipe, good: Name, rules: &Rules) -> Count {
    recipe.gives.iter().filter(|own| rules[own.0].usual == good).map(|own| own.1).sum()
}

fn amount_taken(recipe: &CraftRecipe, good: Name, rules: &Rules) -> Count {
    let fitting = recipe
        .takes
        .iter()
        .filter(|part| rules.entity(good).is_some_and(|def| part.filter.matches_def(def)));
    fitting.map(|part| part.amount).sum()
}

/// Whether a station goes by the colony's stock.
pub(crate) fn is_limited(station: EntityRef<'_>) -> bool {
    station.def().station().is_some_and(|own| own.is_automatic)
        && (station.state::<StockLimits>().is_some()
            || jobs_on(station).any(|job| job.billed().is_some()))
}

/// The stations that go by the stock of a good.
pub(crate) fn stations_watching(world: &WorldState, good: Name) -> Vec<EntityId> {
    let board = job_board(world);
    let watches = |own: &StockLimits| own.until.contains_key(&good) || own.keep.contains_key(&good);
    let limited =
        board.bills.limited.iter().copied().filter(|&id| world.state(id).is_some_and(watches));
    let billed = board.bills.for_good(good).filter_map(|job| Some(board.filed.get(&job)?.entity));
    let mut all = Vec::from_iter(limited.chain(billed));
    all.sort_unstable();
    all.dedup();
    all
}

/// Whether the stock keeps an automatic station from a recipe.
pub(crate) fn holds_back(station: EntityRef<'_>, recipe: &CraftRecipe) -> bool {
    let (world, rules, grid) = (station.world(), station.world().rules(), station.position().grid);
    if !is_limited(station) {
        return false;
    } else if !job_board(world).bills.is_asking {
        // What it has just made has yet to be counted. It will be asked again then.
        return true;
    }
    let under_way = |good, amount: fn(&CraftRecipe, Name, &Rules) -> Count| -> Count {
        let others = stations_watching(world, good).into_iter().filter_map(|id| world.entity(id));
        let near = others.filter(|other| other.position().grid == grid);
        near.filter_map(|other| Some(amount(other.making()?, good, rules))).sum()
    };
    let result = recipe.gives.first().map(|&(kind, _)| rules[kind].usual);
    let is_enough = |good| {
        ceiling(station, good).is_some_and(|most| {
            colony_stock(world, grid, good) + under_way(good, amount_given) >= most
        })
    };
    let mut kept = station.state::<StockLimits>().into_iter().flat_map(|own| &own.keep);
    result.is_some_and(is_enough)
        || kept.any(|(&good, &least)| {
            let taken = amount_taken(recipe, good, rules);
            taken > Count::ZERO
                && colony_stock(world, grid, good) < least + taken + under_way(good, amount_taken)
        })
}

/// Lets automatic stations go on, if the stock allows. The tally must be up to date.
pub(crate) fn ask_stations(world: &mut WorldState, mut stations: Vec<EntityId>) {
    stations.sort_unstable();
    stations.dedup();
    for id in stations {
        if world.entity(id).is_some_and(|it| {
            it.def().station().is_some_and(|own| own.is_automatic) && !it.is_working()
        }) {
            board_mut(world).bills.is_asking = true;
            world.notify(id, Occasion::Restocked);
            board_mut(world).bills.is_asking = false;
        }
    }
}
