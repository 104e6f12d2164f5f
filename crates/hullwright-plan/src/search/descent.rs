//! A first plan for a task whose loops and tools keep the integer program from giving one: get each thing
//! in the way that looks cheapest, and take that back if it fails.

use std::collections::BTreeMap;

use hullwright_core::Count;

use super::estimate::Estimates;
use super::sketch::Sketch;
use crate::{Book, Cost, ItemId, Plan, RecipeId, Step, Steps, Task};

/// The most items that wait on one another.
const DEEPEST: usize = 48;

#[derive(Clone, Copy)]
enum Change {
    /// The count of an item was this before.
    Held(ItemId, Count),
    Taken(usize, Count),
    Crafted(Step),
}

struct Descent<'d> {
    book: &'d Book,
    task: &'d Task<'d>,
    estimates: Estimates<'d>,
    held: BTreeMap<ItemId, Count>,
    /// The offers of each item, the cheapest first, each with the lots that are left.
    offers: BTreeMap<ItemId, Vec<(usize, Count)>>,
    log: Vec<Change>,
    /// The items that are being made, which nothing beneath them may make again.
    path: Vec<ItemId>,
    budget: &'d mut Steps,
}

impl Descent<'_> {
    fn count(&self, item: ItemId) -> Count {
        self.held.get(&item).copied().unwrap_or_default()
    }

    fn set(&mut self, item: ItemId, count: Count) {
        self.log.push(Change::Held(item, self.held.insert(item, count).unwrap_or_default()));
    }

    fn undo(&mut self, length: usize) {
        for change in self.log.split_off(length).into_iter().rev() {
            match change {
                Change::Held(item, before) => _ = self.held.insert(item, before),
                Change::Taken(offer, lots) => {
                    let all =
                        self.offers.get_mut(&self.task.offers[offer].item).into_iter().flatten();
                    all.filter(|own| own.0 == offer).for_each(|own| own.1 += lots);
                }
                Change::Crafted(_) => {}
            }
        }
    }

    /// Sees to it that some of an item is held. What it has changed stays even if it fails.
    fn get(&mut self, item: ItemId, count: Count) -> Option<()> {
        self.budget.spend(2).then_some(())?;
        let mut gained = Count::ZERO;
        let lacking = count - self.count(item);
        for (index, left) in self.offers.get_mut(&item).into_iter().flatten() {
            let lot = self.task.offers[*index].lot;
            let lots = Count((lacking - gained).0.div_ceil(lot.0)).min(*left);
            (*left, gained) = (*left - lots, gained + lots * lot);
            self.log.extend((lots > Count::ZERO).then_some(Change::Taken(*index, lots)));
        }
        self.set(item, self.count(item) + gained);
        if self.count(item) >= count {
            return Some(());
        }
        (self.path.len() < DEEPEST && !self.path.contains(&item)).then_some(())?;
        // What there is of it is set aside, so that making the rest does not use it up.
        let mut own = Count::ZERO;
        self.path.push(item);
        self.budget.spend(self.book.makers(item).len());
        let mut makers = self.estimates.makers(item);
        makers.sort_by_key(|own| self.estimates.may_circle(own.1, item));
        for (_, id) in makers {
            let gain = self.book[id].given(item) - self.book[id].taken(item);
            let mut times = Count::MAX;
            while gain > Count::ZERO && own + self.count(item) < count && times > Count::ZERO {
                if self.book[id].taken(item) == Count::ZERO {
                    own += self.count(item);
                    self.set(item, Count::ZERO);
                }
                times = times.min(Count((count - own - self.count(item)).0.div_ceil(gain.0)));
                let length = self.log.len();
                if self.craft(id, times).is_none() {
                    self.undo(length);
                    times = Count(times.0 / 2);
                }
            }
        }
        self.path.pop();
        self.set(item, own + self.count(item));
        (self.count(item) >= count).then_some(())
    }

    fn craft(&mut self, id: RecipeId, times: Count) -> Option<()> {
        let recipe = &self.book[id];
        let needed = Vec::from_iter(
            recipe.required_for(times).filter(|own| recipe.taken(own.0) > Count::ZERO),
        );
        // Tools come first, as they are the likeliest to be lacking, and once more in case they were used up.
        recipe.tools.iter().try_for_each(|&tool| self.get(tool, Count::ONE))?;
        for &(item, count) in &needed {
            self.get(item, count)?;
            self.set(item, self.count(item) - count);
        }
        recipe.tools.iter().try_for_each(|&tool| self.get(tool, Count::ONE))?;
        needed.iter().for_each(|&(item, count)| self.set(item, self.count(item) + count));
        recipe
            .outputs
            .iter()
            .for_each(|&(item, each)| self.set(item, self.count(item) + each * times));
        recipe
            .inputs
            .iter()
            .for_each(|&(item, each)| self.set(item, self.count(item) - each * times));
        self.log.push(Change::Crafted(Step { recipe: id, times }));
        Some(())
    }

    fn into_plan(self) -> Plan {
        let (mut taken, mut steps, mut cost) =
            (BTreeMap::<_, Count>::new(), Vec::<Step>::new(), Count::ZERO);
        for change in self.log {
            match change {
                Change::Held(..) => {}
                Change::Taken(offer, lots) => {
                    *taken.entry(offer).or_default() += lots;
                    cost += lots * Count(self.task.offers[offer].price.0);
                }
                Change::Crafted(step) => {
                    cost += step.times * Count(self.estimates.prices[&step.recipe].0);
                    match steps.last_mut().filter(|last| last.recipe == step.recipe) {
                        Some(last) => last.times += step.times,
                        None => steps.push(step),
                    }
                }
            }
        }
        Plan { taken: taken.into_iter().collect(), steps, cost: Cost(cost.0) }
    }
}

impl Sketch<'_> {
    pub(super) fn descend(&self, budget: &mut Steps) -> Option<Plan> {
        let (book, task) = (self.book, self.task);
        budget.spend(self.program.entries.len()).then_some(())?;
        let (mut held, mut offers) = (BTreeMap::<_, Count>::new(), BTreeMap::<_, Vec<_>>::new());
        task.stock.iter().for_each(|&(item, count)| *held.entry(item).or_default() += count);
        let mut lots =
            Vec::from_iter(task.offers.iter().enumerate().filter(|own| own.1.lot > Count::ZERO));
        lots.sort_by_key(|(_, own)| own.price.0.saturating_mul(1000) / own.lot.0);
        lots.into_iter()
            .for_each(|(index, own)| offers.entry(own.item).or_default().push((index, own.count)));
        let (estimates, log, path) = (Estimates::new(self), Vec::new(), Vec::new());
        let mut descent = Descent { book, task, estimates, held, offers, log, path, budget };
        for &(item, count) in &task.goal {
            descent.get(item, count)?;
            descent.set(item, descent.count(item) - count);
        }
        Some(descent.into_plan())
            .filter(|plan| plan.cost.0 < 1 << 60 && book.replay(task, plan).is_ok())
    }
}
