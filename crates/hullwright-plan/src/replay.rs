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

fn product(a: Count, b: Count) -> i128 {
    (u128::from(a.0) * u128::from(b.0)).try_into().unwrap_or(i128::MAX)
}

impl Ledger<'_> {
    fn of(&mut self, item: ItemId) -> &mut i128 {
        let index = self.1.iter().position(|&(other, _)| other == item).unwrap_or_else(|| {
            let stock = self.0.iter().filter(|&&(other, _)| other == item);
            self.1.push((item, stock.map(|&(_, count)| i128::from(count.0)).sum()));
            self.1.len() - 1
        });
        &mut self.1[index].1
    }

    /// Gives the new total.
    fn add(&mut self, item: ItemId, amount: i128) -> i128 {
        let held = self.of(item);
        *held = held.saturating_add(amount);
        *held
    }

    /// Gives an input that this overdraws, if there is one.
    fn craft(&mut self, recipe: &Recipe, times: Count) -> Option<ItemId> {
        recipe.outputs.iter().for_each(|&(item, each)| _ = self.add(item, product(each, times)));
        let mut inputs = recipe.inputs.iter();
        inputs
            .find(|&&(item, each)| self.add(item, -product(each, times)) < 0)
            .map(|&(item, _)| item)
    }

    fn into_counts(self) -> Vec<(ItemId, Count)> {
        let held = self.1.into_iter().filter(|&(_, count)| count > 0);
        held.map(|(item, count)| (item, count.try_into().map_or(Count::MAX, Count))).collect()
    }
}

impl Book {
    fn play(
        &self,
        task: &Task<'_>,
        plan: &Plan,
        ledger: &mut Ledger<'_>,
    ) -> Result<(), ReplayError> {
        for &(index, count) in &plan.taken {
            let total: Count = plan.taken.iter().filter(|t| t.0 == index).map(|t| t.1).sum();
            let offer = task.offers.get(index).filter(|offer| offer.count >= total);
            let offer = offer.ok_or(ReplayError::Overdrawn(index))?;
            ledger.add(offer.item, product(offer.lot, count));
        }
        for (step, &Step { recipe, times }) in plan.steps.iter().enumerate() {
            let recipe = &self[recipe];
            let is_plain = recipe.tools.is_empty()
                && recipe.outputs.iter().all(|&(item, _)| recipe.taken(item) == Count::ZERO);
            // The stock of an item is lowest before the first craft or before the last.
            for (item, required) in recipe.required().filter(|_| !is_plain) {
                let drain = i128::from((recipe.taken(item) - recipe.given(item)).0);
                let lowest = *ledger.of(item) - drain.saturating_mul((times - Count::ONE).0.into());
                if lowest < required.0.into() {
                    return Err(ReplayError::RunsOut { step, item });
                }
            }
            if let Some(item) = ledger.craft(recipe, times) {
                return Err(ReplayError::RunsOut { step, item });
            }
        }
        for &(item, count) in &task.goal {
            if ledger.add(item, -i128::from(count.0)) < 0 {
                return Err(ReplayError::EndsShort(item));
            }
        }
        Ok(())
    }

    /// The least stock with which some steps can be done and leave a goal: their bill of materials,
    /// tools included, in the order of first use.
    pub fn bill(&self, steps: &[Step], goal: &[(ItemId, Count)]) -> Vec<(ItemId, Count)> {
        let (mut held, mut bill) = (Ledger(&[], SmallVec::new()), Ledger(&[], SmallVec::new()));
        let mut top_up = |held: &mut Ledger<'_>, item, count: Count| {
            let lack = i128::from(count.0).saturating_sub(*held.of(item)).max(0);
            held.add(item, lack);
            bill.add(item, lack);
        };
        for &Step { recipe, times } in steps {
            let recipe = &self[recipe];
            recipe.required_for(times).for_each(|(item, count)| top_up(&mut held, item, count));
            held.craft(recipe, times);
        }
        for &(item, count) in goal {
            top_up(&mut held, item, count);
            held.add(item, -i128::from(count.0));
        }
        bill.into_counts()
    }

    pub(crate) fn is_sound(&self, task: &Task<'_>, plan: &Plan) -> bool {
        self.play(task, plan, &mut Ledger(&task.stock, SmallVec::new())).is_ok()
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
        let mut ledger = Ledger(&task.stock, SmallVec::new());
        self.play(task, plan, &mut ledger)?;
        Ok(ledger.into_counts())
    }
}
