//! Puts the crafts of a solution in an order in which each has what it needs.

use std::collections::BTreeSet;

use hullwright_core::Count;

use super::sketch::{Column, Sketch};
use crate::{Cost, Plan, Recipe, RecipeId, Step, Steps};

/// The most steps in a plan. Only a loop that gains little each time round needs many.
const LONGEST: usize = 1 << 20;

/// Why a solution is no plan.
#[derive(Clone, Debug)]
pub(super) enum Stuck {
    /// The items of these rows are never held: the crafts that would make them need one of them first.
    Unstarted(Vec<usize>),
    /// These columns depend on each other, and there is too little to go round in any order.
    Jammed(Vec<usize>),
    /// The budget or the range of numbers ran out.
    Unknown,
}

/// The stock of each row.
#[derive(Clone)]
struct Shelf(Vec<i64>);

impl Sketch<'_> {
    pub(super) fn order(&self, values: &[i64], budget: &mut Steps) -> Result<Plan, Stuck> {
        let mut plan = self.in_column_order(values).ok_or(Stuck::Unknown)?;
        if !self.book.is_sound(self.task, &plan) {
            self.check_starts(values)?;
            plan.steps = self.by_stages(values, budget)?;
            self.book.is_sound(self.task, &plan).then_some(()).ok_or(Stuck::Unknown)?;
        }
        self.trim(&mut plan, values);
        Ok(plan)
    }

    /// Makers first, which is right unless there is a loop.
    fn in_column_order(&self, values: &[i64]) -> Option<Plan> {
        let (mut plan, mut cost) =
            (Plan { steps: Vec::with_capacity(values.len()), ..Plan::default() }, 0_i64);
        for (column, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0) {
            cost = cost.checked_add(value.checked_mul(self.program.costs[column])?)?;
            let times = Count(value.unsigned_abs());
            match self.columns[column] {
                Column::Craft(recipe) => plan.steps.push(Step { recipe, times }),
                Column::Take(offer) => plan.taken.push((offer, times)),
            }
        }
        Some(Plan { cost: Cost(cost.unsigned_abs()), ..plan })
    }

    /// Drops what is free and not needed, which least cost alone does not rule out.
    fn trim(&self, plan: &mut Plan, values: &[i64]) {
        let is_free = |&column: &usize| values[column] > 0 && self.program.costs[column] == 0;
        for column in (0..values.len()).rev().filter(is_free) {
            let count_in = |plan: &mut Plan, new: u64| match self.columns[column] {
                Column::Craft(id) => plan
                    .steps
                    .iter_mut()
                    .rfind(|step| step.recipe == id)
                    .map(|step| std::mem::replace(&mut step.times.0, new)),
                Column::Take(id) => plan
                    .taken
                    .iter_mut()
                    .find(|taken| taken.0 == id)
                    .map(|taken| std::mem::replace(&mut taken.1.0, new)),
            };
            let mut trial = plan.clone();
            let (mut low, mut high) = (0, count_in(&mut trial, 0).unwrap_or(0));
            while low < high {
                // Most often every one is needed, which the first try shows.
                let count = if low == 0 && high == values[column].unsigned_abs() {
                    high - 1
                } else {
                    low.midpoint(high)
                };
                trial.clone_from(plan);
                count_in(&mut trial, count);
                trial.steps.retain(|step| step.times > Count::ZERO);
                (low, high) = if self.book.is_sound(self.task, &trial) {
                    (low, count)
                } else {
                    (count + 1, high)
                };
            }
            count_in(plan, high);
            plan.steps.retain(|step| step.times > Count::ZERO);
            plan.taken.retain(|&(_, count)| count > Count::ZERO);
        }
    }

    fn check_starts(&self, values: &[i64]) -> Result<(), Stuck> {
        let mut is_held: Vec<_> = self.items.iter().map(|&(_, stock)| stock > 0).collect();
        let mut waiting: Vec<_> = (0..values.len()).filter(|&column| values[column] > 0).collect();
        let lacks = |column, is_held: &[bool]| {
            let required = self.recipe(column).into_iter().flat_map(Recipe::required);
            required.filter_map(|(item, _)| self.row(item)).find(|&row| !is_held[row])
        };
        while let Some(next) = waiting.iter().position(|&column| lacks(column, &is_held).is_none())
        {
            let column = waiting.remove(next);
            let rows = is_held.iter_mut().zip(&self.items);
            rows.for_each(|(is_held, &(item, _))| *is_held |= self.given(column, item) > 0);
        }
        // From one item that is lacking, follow only what its own makers lack.
        let Some(first) = waiting.first().and_then(|&column| lacks(column, &is_held)) else {
            return Ok(());
        };
        let (mut rows, mut next) = (vec![first], 0);
        while let Some(&row) = rows.get(next) {
            for &maker in
                waiting.iter().filter(|&&column| self.given(column, self.items[row].0) > 0)
            {
                rows.extend(lacks(maker, &is_held).filter(|row| !rows.contains(row)));
            }
            next += 1;
        }
        Err(Stuck::Unstarted(rows))
    }

    /// Earlier stages never need later ones, so only the order within each is in question.
    fn by_stages(&self, values: &[i64], budget: &mut Steps) -> Result<Vec<Step>, Stuck> {
        let mut shelf = Shelf(self.items.iter().map(|&(_, stock)| stock).collect());
        let mut crafts = Vec::new();
        for (column, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0) {
            match self.columns[column] {
                Column::Craft(id) => crafts.push((column, id)),
                Column::Take(_) => self.run(&mut shelf, column, value).ok_or(Stuck::Unknown)?,
            }
        }
        let mut steps = Vec::new();
        for stage in
            crafts.chunk_by(|a, b| self.book.place(a.1).stage == self.book.place(b.1).stage)
        {
            self.order_stage(stage, values, &mut shelf, &mut steps, budget)?;
        }
        Ok(steps)
    }

    /// Tries as many crafts at a time as it can, and backs up to single ones only on getting stuck.
    fn order_stage(
        &self,
        crafts: &[(usize, RecipeId)],
        values: &[i64],
        shelf: &mut Shelf,
        steps: &mut Vec<Step>,
        budget: &mut Steps,
    ) -> Result<(), Stuck> {
        let mut left: Vec<_> = crafts.iter().map(|&(column, _)| values[column]).collect();
        // Each choice is a craft, twice: as many as can be, then one.
        let (mut path, mut choice) = (Vec::<(usize, i64)>::new(), 0);
        let mut dead_ends = BTreeSet::new();
        while left.iter().any(|&left| left > 0) {
            (budget.spend(4) && path.len() < LONGEST).then_some(()).ok_or(Stuck::Unknown)?;
            let (index, times) = if choice < 2 * crafts.len() {
                let index = choice % crafts.len();
                let most = self.most(shelf, crafts[index].1).min(left[index]);
                let times = if choice < crafts.len() { most } else { (most > 1).into() };
                left[index] -= times;
                if times == 0 || dead_ends.contains(&left) {
                    left[index] += times;
                    choice += 1;
                    continue;
                }
                path.push((std::mem::take(&mut choice), times));
                (index, times)
            } else {
                budget.spend(16 + crafts.len());
                dead_ends.insert(left.clone());
                let jammed = || Stuck::Jammed(crafts.iter().map(|&(column, _)| column).collect());
                let (last, times) = path.pop().ok_or_else(jammed)?;
                left[last % crafts.len()] += times;
                choice = last + 1;
                (last % crafts.len(), -times)
            };
            self.run(shelf, crafts[index].0, times).ok_or(Stuck::Unknown)?;
        }
        for run in path.chunk_by(|a, b| a.0 % crafts.len() == b.0 % crafts.len()) {
            let times = run.iter().map(|&(_, times)| Count(times.unsigned_abs())).sum();
            steps.push(Step { recipe: crafts[run[0].0 % crafts.len()].1, times });
        }
        Ok(())
    }

    /// How many crafts of a recipe could be done one after another.
    fn most(&self, shelf: &Shelf, id: RecipeId) -> i64 {
        let recipe = &self.book[id];
        let limits = recipe.required().map(|(item, required)| {
            let spare = self.row(item).map_or(0, |row| shelf.0[row]) - required.0.cast_signed();
            match (recipe.taken(item) - recipe.given(item)).0.cast_signed() {
                _ if spare < 0 => 0,
                0 => i64::MAX,
                drain => 1 + spare / drain,
            }
        });
        limits.min().unwrap_or(i64::MAX)
    }

    fn run(&self, shelf: &mut Shelf, column: usize, times: i64) -> Option<()> {
        // Entries are in the order of their columns.
        let entries = &self.program.entries;
        let own = entries[entries.partition_point(|e| (e.column as usize) < column)..].iter();
        for entry in own.take_while(|entry| entry.column as usize == column) {
            if let Some(stock) = shelf.0.get_mut(entry.row as usize) {
                *stock = stock.checked_add(entry.amount.checked_mul(times)?)?;
            }
        }
        Some(())
    }
}
