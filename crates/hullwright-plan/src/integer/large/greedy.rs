//! A good solution with no search: each shortage gets the maker whose whole tree of ingredients seems cheapest.

use std::collections::BinaryHeap;

use super::model::{Model, Term};
use crate::Steps;

/// Up to this many of a column are priced one by one, and more in proportion.
const FEW: usize = 8;

/// What 1 to [`FEW`] of each column cost with all that goes into them, as if no two trees shared anything.
pub(super) struct Prices(Vec<[f64; FEW]>);

fn times_for(lack: i64, gain: i64) -> i64 {
    (lack - 1) / gain + 1
}

impl Prices {
    pub(super) fn new(model: &Model, budget: &mut Steps) -> Self {
        let mut prices = Self(vec![[f64::INFINITY; FEW]; model.columns.len()]);
        for column in 0..model.columns.len() {
            let inputs = model.columns[column].iter().filter(|own| own.1 < 0);
            budget.spend(1 + inputs.map(|own| 1 + model.rows[own.0].len() / 4).sum::<usize>());
            prices.0[column] = std::array::from_fn(|index| {
                prices.afresh(model, column, index as i64 + 1, |row| model.demands[row].min(0))
            });
        }
        prices
    }

    pub(super) fn of_column(&self, column: usize, times: i64) -> f64 {
        let own = &self.0[column];
        own.get(times as usize - 1).copied().unwrap_or(own[FEW - 1] * times as f64 / FEW as f64)
    }

    fn of_lack(&self, model: &Model, row: usize, lack: i64) -> f64 {
        let each =
            model.makers(row).map(|(column, gain)| self.of_column(column, times_for(lack, gain)));
        if lack > 0 { each.fold(f64::INFINITY, f64::min) } else { 0.0 }
    }

    /// What some more of a column add to the cost of what rows lack already.
    fn afresh(&self, model: &Model, column: usize, times: i64, lack: impl Fn(usize) -> i64) -> f64 {
        let inputs = model.columns[column].iter().filter(|own| own.1 < 0).map(|&(row, amount)| {
            let (before, more) = (lack(row), times.saturating_mul(-amount));
            let after = self.of_lack(model, row, before.saturating_add(more));
            if after.is_finite() {
                (after - self.of_lack(model, row, before)).max(0.0)
            } else {
                after
            }
        });
        inputs.fold(model.costs[column] as f64 * times as f64, |sum, cost| sum + cost)
    }

    /// The column to meet a lack with, and how many of it. What a last, half-used one would do may be left to another.
    fn choose(&self, model: &Model, row: usize, lacks: &[i64]) -> Option<Term> {
        let options = model.makers(row).flat_map(|(column, gain)| {
            [times_for(lacks[row], gain), lacks[row] / gain].map(|times| (column, times, gain))
        });
        let priced = options.filter(|own| own.1 > 0).map(|(column, times, gain)| {
            let rest =
                self.of_lack(model, row, lacks[row].saturating_sub(gain.saturating_mul(times)));
            (self.afresh(model, column, times, |row| lacks[row]) + rest, (column, times))
        });
        priced.filter(|own| own.0.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0)).map(|own| own.1)
    }

    /// Adds to some values until no row lacks anything, users first.
    pub(super) fn complete(
        &self,
        model: &Model,
        mut values: Vec<Term>,
        budget: &mut Steps,
    ) -> Option<Vec<Term>> {
        let mut lacks = model.lacks(&values)?;
        let ranked = |row: usize| (model.makers(row).last().map(|own| own.0), row);
        let mut short =
            BinaryHeap::from_iter((0..lacks.len()).filter(|&row| lacks[row] > 0).map(ranked));
        budget.spend(lacks.len() / 16);
        while let Some((_, row)) = short.pop() {
            if lacks[row] <= 0 {
                continue;
            }
            // A loop could go on for ever.
            (values.len() <= 4 * model.columns.len()).then_some(())?;
            budget.spend(2 * model.rows[row].len());
            let (column, times) = self.choose(model, row, &lacks)?;
            values.push((column, times));
            for &(row, amount) in &model.columns[column] {
                lacks[row] = lacks[row].checked_sub(amount.checked_mul(times)?)?;
                short.extend((lacks[row] > 0).then(|| ranked(row)));
            }
        }
        Some(trimmed(model, values, lacks))
    }
}

/// Without what a solution does not need.
fn trimmed(model: &Model, mut values: Vec<Term>, mut lacks: Vec<i64>) -> Vec<Term> {
    values.sort_unstable();
    for (column, times) in values.iter_mut().rev() {
        let gains = model.columns[*column].iter().filter(|own| own.1 > 0);
        let spare =
            gains.map(|&(row, gain)| lacks[row].saturating_neg() / gain).fold(*times, i64::min);
        *times -= spare;
        for &(row, amount) in &model.columns[*column] {
            lacks[row] = lacks[row].saturating_add(amount.saturating_mul(spare));
        }
    }
    values.retain(|own| own.1 > 0);
    values
}
