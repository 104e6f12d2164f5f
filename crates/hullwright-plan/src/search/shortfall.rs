//! What an impossible task lacks: the same search, with crafts free and items to be had at 1 each.

use hullwright_core::Count;

use crate::{Answer, Book, Cost, ItemId, Offer, RecipeId, Shortfall, Steps, Task};

impl Book {
    /// Loops that win back raw items are what makes the least hard to find, so a quarter of the budget is kept for doing without them.
    pub(super) fn shortfall(&self, task: &Task<'_>, Steps(budget): Steps) -> Option<Shortfall> {
        self.least_shortfall(task, Steps(budget - budget / 4)).or_else(|| {
            let prices = |id: RecipeId| {
                let wins_back = self[id].outputs.iter().any(|&(item, _)| self.is_raw(item));
                task.prices.map_or(Some(self[id].cost), |prices| prices(id)).filter(|_| !wins_back)
            };
            let rough = self.least_shortfall(
                &Task { prices: Some(&prices), ..task.clone() },
                Steps(budget / 4),
            )?;
            Some(Shortfall { is_least: false, ..rough })
        })
    }

    fn least_shortfall(&self, task: &Task<'_>, mut budget: Steps) -> Option<Shortfall> {
        let goal = || task.goal.iter().map(|&(item, _)| item);
        let is_allowed = |id| task.prices.is_none_or(|prices| prices(id).is_some());
        let is_unmade = |item| !self.makers(item).iter().any(|&id| is_allowed(id));
        // Of an item that stands for any of several, it is not for the planner to pick one.
        let is_class = |item| {
            self.makers(item).len() != 1
                && self.makers(item).iter().all(|&id| self[id].is_bookkeeping)
        };
        let is_telling = |&item: &ItemId| {
            let is_real = self.is_raw(item) || is_class(item) || !self.is_notional(item);
            is_unmade(item) || is_real && goal().all(|own| own != item)
        };
        let held =
            task.stock.iter().map(|&(item, _)| item).chain(task.offers.iter().map(|o| o.item));
        let held: Vec<_> = held.filter(is_telling).collect();
        let recipes = goal().flat_map(|item| self.beneath(item)).filter(|&&id| is_allowed(id));
        let mut all = Vec::from_iter(goal().filter(|&item| is_unmade(item) || is_class(item)));
        for recipe in recipes
            .map(|&id| &self[id])
            .filter(|recipe| !recipe.outputs.iter().all(|&(item, _)| is_class(item)))
        {
            let inputs = recipe.inputs.iter().map(|&(item, _)| item);
            let raw = inputs.filter(|&item| self.is_raw(item) || is_unmade(item) || is_class(item));
            all.extend(raw.chain(recipe.tools.iter().copied()).filter(is_telling));
        }
        all.extend(&held);
        // More of the goal itself would always do and tells nobody anything, so it is the last resort.
        let least = self.least_of(all.clone(), task, &mut budget);
        let least = least.or_else(|| {
            self.least_of(all.into_iter().chain(goal()).collect(), task, &mut budget)
        })?;
        if least.items.iter().all(|(item, _)| held.contains(item)) {
            return Some(least);
        }
        // Among equals, more of what is there already is the likelier to be had.
        let total =
            |shortfall: &Shortfall| shortfall.items.iter().map(|&(_, count)| count).sum::<Count>();
        let familiar =
            self.least_of(held, task, &mut budget).filter(|other| total(other) <= total(&least));
        Some(Shortfall { items: familiar.map_or(least.items, |familiar| familiar.items), ..least })
    }

    fn least_of(
        &self,
        mut items: Vec<ItemId>,
        task: &Task<'_>,
        budget: &mut Steps,
    ) -> Option<Shortfall> {
        items.sort_unstable();
        items.dedup();
        let prices = |id| task.prices.map_or(Some(Cost(0)), |prices| prices(id).map(|_| Cost(0)));
        let free = task.offers.iter().map(|&offer| Offer { price: Cost(0), ..offer });
        let extra = items.iter().map(|&item| Offer::endless(item, Cost(1)));
        let task =
            Task { offers: extra.chain(free).collect(), prices: Some(&prices), ..task.clone() };
        let answer = self.search(&task, budget);
        let taken = answer
            .plan()?
            .taken
            .iter()
            .filter_map(|&(index, count)| Some((*items.get(index)?, count)));
        Some(Shortfall { items: taken.collect(), is_least: matches!(answer, Answer::Optimal(_)) })
    }
}
