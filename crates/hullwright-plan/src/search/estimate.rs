//! What each item roughly costs, found in one pass from what is at hand or on offer.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use hullwright_core::Count;

use super::sketch::{Column, Sketch};
use crate::{Book, Cost, ItemId, RecipeId, Task};

/// A cost for one item, in thousandths.
type Estimate = u64;

/// A tool or a station is taken to serve this many crafts.
const USES: u64 = 4;

pub(super) struct Estimates<'b> {
    book: &'b Book,
    /// The recipes that can play a part.
    pub(super) prices: BTreeMap<RecipeId, Cost>,
    /// Each item that can be had, with the recipe by which it was first reached. Those form no circle.
    known: BTreeMap<ItemId, (Estimate, Option<RecipeId>)>,
    /// The order in which they were reached.
    places: BTreeMap<ItemId, usize>,
}

impl<'b> Estimates<'b> {
    /// They take no account of how little there may be of something.
    pub(super) fn new(sketch: &Sketch<'b>) -> Self {
        let (book, task) = (sketch.book, sketch.task);
        let crafts =
            sketch.columns.iter().zip(&sketch.program.costs).filter_map(|(column, cost)| {
                match *column {
                    Column::Craft(id) => Some((id, Cost(cost.unsigned_abs()))),
                    Column::Take(_) => None,
                }
            });
        let mut own = Self {
            book,
            prices: crafts.collect(),
            known: BTreeMap::new(),
            places: BTreeMap::new(),
        };
        let held = task.stock.iter().filter(|own| own.1 > Count::ZERO).map(|own| (0, own.0));
        let offers = task.offers.iter().filter(|own| own.count > Count::ZERO);
        let offered = offers.filter_map(|own| {
            Some((own.price.0.saturating_mul(1000).checked_div(own.lot.0)?, own.item))
        });
        let mut queue = BinaryHeap::from_iter(
            held.chain(offered).map(|(cost, item)| Reverse((cost, item, None))),
        );
        let mut ready = Vec::from_iter(
            own.prices.keys().copied().filter(|&id| book[id].required().next().is_none()),
        );
        loop {
            for id in ready.drain(..) {
                let outputs = book[id]
                    .outputs
                    .iter()
                    .map(|it| it.0)
                    .filter(|item| !own.known.contains_key(item));
                queue.extend(
                    outputs.filter_map(|item| Some(Reverse((own.of(id, item)?, item, Some(id))))),
                );
            }
            let Some(Reverse((cost, item, maker))) = queue.pop() else { return own };
            own.known.entry(item).or_insert_with(|| {
                own.places.insert(item, own.places.len());
                ready.extend(book.users(item).iter().filter(|id| own.prices.contains_key(id)));
                (cost, maker)
            });
        }
    }

    /// What one of an output comes to, once that is known of all that the recipe needs.
    fn of(&self, id: RecipeId, output: ItemId) -> Option<Estimate> {
        let (recipe, Cost(own)) = (&self.book[id], self.prices.get(&id)?);
        let inputs = recipe
            .inputs
            .iter()
            .map(|(item, Count(n))| Some(self.known.get(item)?.0.saturating_mul(*n)));
        let tools = recipe.tools.iter().map(|item| Some(self.known.get(item)?.0 / USES));
        let all = inputs
            .chain(tools)
            .try_fold(own.saturating_mul(1000), |sum, each| Some(sum.saturating_add(each?)));
        all?.checked_div(recipe.given(output).0)
    }

    /// Whether a recipe needs something that was reached only after an item, and so may be made from that.
    pub(super) fn may_circle(&self, id: RecipeId, item: ItemId) -> bool {
        self.book[id].required().any(|own| self.places.get(&own.0) >= self.places.get(&item))
    }

    /// The makers of an item that can be used, the cheapest first.
    pub(super) fn makers(&self, item: ItemId) -> Vec<(Estimate, RecipeId)> {
        let mut all = Vec::from_iter(
            self.book.makers(item).iter().filter_map(|&id| Some((self.of(id, item)?, id))),
        );
        all.sort_unstable();
        all
    }
}

impl Book {
    /// A few recipes that look the cheapest for a task, and that do it if its stock and its offers never run out.
    ///
    /// With everything on offer, nearly every recipe of a large book can be used, and weighing them all takes
    /// the whole budget. Allowing only these gives a sensible plan at once.
    pub fn shortlist(&self, task: &Task<'_>) -> BTreeSet<RecipeId> {
        let (mut chosen, mut seen) = (BTreeSet::new(), BTreeSet::new());
        let Some(estimates) = Sketch::new(self, task).map(|sketch| Estimates::new(&sketch)) else {
            return chosen;
        };
        let mut pending = Vec::from_iter(task.goal.iter().map(|own| own.0));
        while let Some(item) = pending.pop() {
            let Some(&(cost, first)) = estimates.known.get(&item).filter(|_| seen.insert(item))
            else {
                continue;
            };
            let cheapest =
                estimates.makers(item).first().filter(|own| own.0 < cost).map(|own| own.1);
            for id in first.into_iter().chain(cheapest).filter(|&id| chosen.insert(id)) {
                pending.extend(self[id].required().map(|own| own.0));
            }
        }
        chosen
    }
}
