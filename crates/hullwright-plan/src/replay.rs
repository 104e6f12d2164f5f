//! Plays a plan through, exactly. It shares nothing with the search, whose plans it checks.

use hullwright_core::Count;
use smallvec::SmallVec;

use crate::{Book, ItemId, Plan, Recipe, Step, Task};

/// Why a plan does not do its task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum ReplayError {
    #[error("it takes more of offer {0} than there is")]
    Overdrawn(usize),
    #[error("step {step} runs out of an item")]
    RunsOut { step: usize, item: ItemId },
    #[error("it ends with too little of what is wanted")]
    EndsShort(ItemId),
}

/// Wide enough that no product of two counts overflows.
struct Ledger<'t>(&'t [(ItemId, Count)], SmallVec<[(ItemId, i128); 24]>);

impl Ledger<'_> {
    fn of(&mut self, item: ItemId) -> &mut i128 {
        let index = self.1.iter().position(|&(other, _)| other == item).unwrap_or_else(|| {
            let stock = self.0.iter().filter(|&&(other, _)| other == item);
            self.1.push((item, stock.map(|&(_, count)| i128::from(count.0)).sum()));
            self.1.len() - 1
        });
        &mut self.1[index].1
    }

    fn add(&mut self, item: ItemId, each: i128, times: Count) {
        let held = self.of(item);
        *held = held.saturating_add(each.saturating_mul(times.0.into()));
    }

    fn craft(&mut self, recipe: &Recipe, times: Count) {
        recipe.outputs.iter().for_each(|&(item, n)| self.add(item, n.0.into(), times));
        recipe.inputs.iter().for_each(|&(item, n)| self.add(item, -i128::from(n.0), times));
    }

    fn into_counts(self) -> Vec<(ItemId, Count)> {
        let held = self.1.into_iter().filter(|&(_, count)| count > 0);
        held.map(|(item, count)| (item, count.try_into().map_or(Count::MAX, Count))).collect()
    }
}

impl Book {
    fn play<'t>(&self, task: &'t Task<'_>, plan: &Plan) -> Result<Ledger<'t>, ReplayError> {
        let mut ledger = Ledger(&task.stock, SmallVec::new());
        for &(index, count) in &plan.taken {
            let total: Count = plan.taken.iter().filter(|t| t.0 == index).map(|t| t.1).sum();
            let offer = task.offers.get(index).filter(|offer| offer.count >= total);
            let offer = offer.ok_or(ReplayError::Overdrawn(index))?;
            ledger.add(offer.item, offer.lot.0.into(), count);
        }
        for (step, &Step { recipe, times }) in plan.steps.iter().enumerate() {
            let recipe = &self[recipe];
            for (item, required) in recipe.required() {
                // The stock of an item is lowest before the first craft or before the last.
                let drain = i128::from((recipe.taken(item) - recipe.given(item)).0);
                let lowest = *ledger.of(item) - drain.saturating_mul((times - Count::ONE).0.into());
                if lowest < required.0.into() {
                    return Err(ReplayError::RunsOut { step, item });
                }
            }
            ledger.craft(recipe, times);
        }
        for &(item, count) in &task.goal {
            ledger.add(item, -1, count);
            if *ledger.of(item) < 0 {
                return Err(ReplayError::EndsShort(item));
            }
        }
        Ok(ledger)
    }

    /// The least stock with which some steps can be done and leave a goal: their bill of materials,
    /// tools included, in the order of first use.
    pub fn bill(&self, steps: &[Step], goal: &[(ItemId, Count)]) -> Vec<(ItemId, Count)> {
        let (mut held, mut bill) = (Ledger(&[], SmallVec::new()), Ledger(&[], SmallVec::new()));
        let mut top_up = |held: &mut Ledger<'_>, item, count: Count| {
            let lack = i128::from(count.0).saturating_sub(*held.of(item)).max(0);
            held.add(item, lack, Count::ONE);
            bill.add(item, lack, Count::ONE);
        };
        for &Step { recipe, times } in steps {
            let recipe = &self[recipe];
            recipe.required_for(times).for_each(|(item, count)| top_up(&mut held, item, count));
            held.craft(recipe, times);
        }
        for &(item, count) in goal {
            top_up(&mut held, item, count);
            held.add(item, -1, count);
        }
        bill.into_counts()
    }

    pub(crate) fn is_sound(&self, task: &Task<'_>, plan: &Plan) -> bool {
        self.play(task, plan).is_ok()
    }

    /// Plays a plan through, and gives what is left beyond the goal of each item that it touches.
    ///
    /// # Errors
    /// The first thing that goes wrong.
    pub fn replay(
        &self,
        task: &Task<'_>,
        plan: &Plan,
    ) -> Result<Vec<(ItemId, Count)>, ReplayError> {
        Ok(self.play(task, plan)?.into_counts())
    }
}
