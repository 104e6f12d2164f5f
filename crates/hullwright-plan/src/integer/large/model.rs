//! What is left of a program once all that cannot matter is taken out.

use crate::integer::{NEVER, Rest};

/// A row or a column, with an amount.
pub(super) type Term = (usize, i64);

#[derive(Clone)]
pub(super) struct Model {
    pub(super) costs: Vec<i64>,
    pub(super) demands: Vec<i64>,
    /// The terms of each row, and of each column. Columns that serve others come before them.
    pub(super) rows: Vec<Vec<Term>>,
    pub(super) columns: Vec<Vec<Term>>,
    /// Each column's place in the program.
    pub(super) origins: Vec<usize>,
}

impl Model {
    pub(super) fn new(rest: &Rest<'_>, mut origins: Vec<usize>) -> Self {
        origins.sort_unstable();
        let terms = |&column: &usize| {
            Vec::from_iter(rest.columns.of(column).iter().map(|it| (it.row as usize, it.amount)))
        };
        let mut model = Self {
            costs: origins.iter().map(|&column| rest.costs[column]).collect(),
            demands: rest.demands.to_vec(),
            rows: Vec::new(),
            columns: origins.iter().map(terms).collect(),
            origins,
        };
        model.list_rows();
        model
    }

    fn list_rows(&mut self) {
        self.rows = vec![Vec::new(); self.demands.len()];
        for (column, terms) in self.columns.iter().enumerate() {
            terms.iter().for_each(|&(row, amount)| self.rows[row].push((column, amount)));
        }
    }

    pub(super) fn size(&self) -> usize {
        self.rows.len() + self.columns.iter().map(Vec::len).sum::<usize>()
    }

    pub(super) fn makers(&self, row: usize) -> impl Iterator<Item = Term> {
        self.rows[row].iter().copied().filter(|&(_, amount)| amount > 0)
    }

    /// What each row lacks with some values; `None` past the range of numbers.
    pub(super) fn lacks(&self, values: &[Term]) -> Option<Vec<i64>> {
        let mut lacks = self.demands.clone();
        for &(column, times) in values {
            for &(row, amount) in &self.columns[column] {
                lacks[row] = lacks[row].checked_sub(amount.checked_mul(times)?)?;
            }
        }
        Some(lacks)
    }

    /// The cost of some values, if they are a solution.
    pub(super) fn cost_of(&self, values: &[Term]) -> Option<i64> {
        let is_met = self.lacks(values)?.iter().all(|&lack| lack <= 0);
        (is_met && values.iter().all(|own| own.1 >= 0)).then_some(())?;
        let mut priced =
            values.iter().map(|&(column, times)| times.checked_mul(self.costs[column]));
        priced.try_fold(0, |sum: i64, cost| sum.checked_add(cost?)).filter(|&cost| cost < NEVER)
    }

    /// For each column, a value that it does not pass in some best solution below `cutoff`.
    pub(super) fn limits(&self, cutoff: i64) -> Vec<i64> {
        let by_cost = |&cost: &i64| if cost > 0 && cutoff < NEVER { cutoff / cost } else { NEVER };
        let mut limits = Vec::from_iter(self.costs.iter().map(by_cost));
        // Nor is more of it needed than its rows could ever ask for.
        for column in (0..limits.len()).rev().filter(|&column| self.costs[column] == 0) {
            let needed = self.columns[column].iter().filter(|own| own.1 > 0).map(|&(row, gain)| {
                let most = self.most_used(row, &limits).saturating_add(self.demands[row].max(0));
                if most == NEVER { NEVER } else { most / gain + 1 }
            });
            limits[column] = needed.max().unwrap_or(0);
        }
        limits
    }

    fn most_used(&self, row: usize, limits: &[i64]) -> i64 {
        let users = self.rows[row].iter().filter(|own| own.1 < 0);
        users
            .map(|&(user, amount)| limits[user].saturating_mul(-amount))
            .fold(0, i64::saturating_add)
    }

    /// Whether one of a column can always take the place of one of another.
    fn outdoes(&self, column: usize, other: usize) -> bool {
        let amount = |column: usize, row| {
            self.columns[column].iter().find(|own| own.0 == row).map_or(0, |own| own.1)
        };
        let mut rows = self.columns[column].iter().chain(&self.columns[other]);
        self.costs[column] <= self.costs[other]
            && rows.all(|&(row, _)| amount(column, row) >= amount(other, row))
    }

    /// Takes out the stocks that no solution below `cutoff` could use up, and the columns that others outdo.
    pub(super) fn reduce(&mut self, cutoff: i64) {
        /// Each maker of a row is compared with this many of the others.
        const RIVALS: usize = 16;
        let limits = self.limits(cutoff);
        let is_ample = Vec::from_iter((0..self.rows.len()).map(|row| {
            let most = self.most_used(row, &limits);
            most < NEVER && most.saturating_add(self.demands[row]) <= 0
        }));
        self.columns.iter_mut().for_each(|terms| terms.retain(|own| !is_ample[own.0]));
        for row in (0..self.rows.len()).filter(|&row| !is_ample[row]) {
            let makers = Vec::from_iter(self.makers(row).map(|own| own.0));
            for &column in makers.iter().rev() {
                let mut rivals =
                    makers.iter().filter(|&&it| it != column && !self.columns[it].is_empty());
                if rivals.by_ref().take(RIVALS).any(|&rival| self.outdoes(rival, column)) {
                    self.columns[column].clear();
                }
            }
        }
        self.list_rows();
    }
}
