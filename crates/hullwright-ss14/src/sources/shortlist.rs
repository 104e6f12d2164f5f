//! Picks the few recipes that a shopper would think of, out of the thousands that could play a part.
//!
//! With everything on offer, nearly every recipe of the game can be used, and weighing them all exactly
//! takes seconds. A shopping list has to be sensible, and need not be the cheapest that there is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use hullwright_core::Count;
use hullwright_plan::{Book, Cost, ItemId, RecipeId};

/// A cost for one item, in thousandths.
type Estimate = u64;

/// A tool or a station is taken to serve this many crafts.
const USES: u64 = 4;

/// What one of an output comes to, once that is known of all that the recipe needs.
fn estimate(
    book: &Book,
    (id, Cost(own)): (RecipeId, Cost),
    output: ItemId,
    known: &BTreeMap<ItemId, (Estimate, Option<RecipeId>)>,
) -> Option<Estimate> {
    let recipe = &book[id];
    let inputs =
        recipe.inputs.iter().map(|(item, Count(n))| Some(known.get(item)?.0.saturating_mul(*n)));
    let tools = recipe.tools.iter().map(|item| Some(known.get(item)?.0 / USES));
    let all = inputs
        .chain(tools)
        .try_fold(own.saturating_mul(1000), |sum, each| Some(sum.saturating_add(each?)));
    all?.checked_div(recipe.given(output).0)
}

/// Recipes with which some goals can be made from what is on offer, if any can. Each item has the one by
/// which it was first reached, which rules out circles, and the one that looks cheapest in the end.
pub(super) fn shortlist(
    book: &Book,
    goals: impl Iterator<Item = ItemId>,
    offers: impl Iterator<Item = (ItemId, Cost)>,
    price: impl Fn(RecipeId) -> Option<Cost>,
) -> BTreeSet<RecipeId> {
    let mut queue = BinaryHeap::from_iter(
        offers.map(|(item, Cost(own))| Reverse((own.saturating_mul(1000), item, None))),
    );
    let mut known = BTreeMap::new();
    let free = book.recipes().filter(|&id| book[id].required().next().is_none());
    let mut ready = Vec::from_iter(free);
    loop {
        for (id, cost) in ready.drain(..).filter_map(|id| Some((id, price(id)?))) {
            let outputs =
                book[id].outputs.iter().map(|own| own.0).filter(|item| !known.contains_key(item));
            queue.extend(outputs.filter_map(|item| {
                Some(Reverse((estimate(book, (id, cost), item, &known)?, item, Some(id))))
            }));
        }
        let Some(Reverse((cost, item, maker))) = queue.pop() else { break };
        known.entry(item).or_insert_with(|| {
            ready.extend(book.users(item));
            (cost, maker)
        });
    }
    let (mut chosen, mut pending, mut seen) =
        (BTreeSet::new(), Vec::from_iter(goals), BTreeSet::new());
    while let Some(item) = pending.pop() {
        let Some(&(cost, first)) = known.get(&item).filter(|_| seen.insert(item)) else { continue };
        let rivals = book
            .makers(item)
            .iter()
            .filter_map(|&id| Some((estimate(book, (id, price(id)?), item, &known)?, id)));
        let cheapest = rivals.min().filter(|own| own.0 < cost).map(|own| own.1);
        for id in first.into_iter().chain(cheapest).filter(|&id| chosen.insert(id)) {
            pending.extend(book[id].required().map(|own| own.0));
        }
    }
    chosen
}
