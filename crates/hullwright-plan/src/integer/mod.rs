//! An exact solver for small integer programs: the least cost at which every row reaches its demand.

mod branch;
mod tableau;

use num_integer::Integer;

use crate::Steps;

/// A coefficient: what one of a column adds to a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) row: u32,
    pub(crate) column: u32,
    pub(crate) amount: i64,
}

/// Columns take whole values from 0 up. Those that serve others should come before them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// For each column; none is negative.
    pub(crate) costs: Vec<i64>,
    /// For each row, the least that it may add up to.
    pub(crate) demands: Vec<i64>,
    /// No two have the same row and column.
    pub(crate) entries: Vec<Entry>,
}

/// What is known of a program.
#[derive(Clone, Debug)]
pub(crate) struct Solved {
    /// The values of the best solution that was found, and its cost.
    pub(crate) best: Option<(Vec<i64>, i64)>,
    /// No solution costs less; [`NEVER`] if there is none.
    pub(crate) bound: i64,
}

/// The cost of what cannot be done.
pub(crate) const NEVER: i64 = i64::MAX;

/// A list of entries, sorted by row or by column, with where each of those starts.
struct Grouped(Vec<Entry>, Vec<u32>);

impl Grouped {
    fn new(entries: &[Entry], groups: usize, key: impl Fn(&Entry) -> u32) -> Self {
        let mut starts = vec![0; groups + 1];
        entries.iter().for_each(|entry| starts[key(entry) as usize] += 1);
        (1..=groups).for_each(|group| starts[group] += starts[group - 1]);
        let mut sorted = entries.to_vec();
        for entry in entries.iter().rev() {
            let start = &mut starts[key(entry) as usize];
            *start -= 1;
            sorted[*start as usize] = *entry;
        }
        Self(sorted, starts)
    }

    fn of(&self, group: usize) -> &[Entry] {
        &self.0[self.1[group] as usize..self.1[group + 1] as usize]
    }
}

/// A program, less the values that every solution must have at least.
struct Rest<'p> {
    costs: &'p [i64],
    demands: Vec<i64>,
    rows: Grouped,
    columns: Grouped,
}

impl Program {
    pub(crate) fn add_row(&mut self, terms: impl IntoIterator<Item = (usize, i64)>, demand: i64) {
        let row = self.demands.len() as u32;
        let entry = |(column, amount): (usize, i64)| Entry { row, column: column as u32, amount };
        self.entries.extend(terms.into_iter().map(entry));
        self.demands.push(demand);
    }

    pub(crate) fn solve(&self, budget: &mut Steps) -> Solved {
        self.try_solve(budget).unwrap_or(Solved { best: None, bound: 0 })
    }

    /// Gives nothing if the budget or the range of numbers runs out before the search proper.
    fn try_solve(&self, budget: &mut Steps) -> Option<Solved> {
        budget.spend(1 + self.entries.len() / 2).then_some(())?;
        let mut rest = Rest {
            costs: &self.costs,
            demands: self.demands.clone(),
            rows: Grouped::new(&self.entries, self.demands.len(), |entry| entry.row),
            columns: Grouped::new(&self.entries, self.costs.len(), |entry| entry.column),
        };
        let mut values = vec![0; self.costs.len()];
        if !rest.commit(&mut values)? {
            return Some(Solved { best: None, bound: NEVER });
        }
        let mut priced = values.iter().zip(&self.costs);
        let paid =
            priced.try_fold(0, |sum: i64, (n, cost)| sum.checked_add(n.checked_mul(*cost)?))?;
        if rest.demands.iter().all(|&demand| demand <= 0) {
            return Some(Solved { best: Some((values, paid)), bound: paid });
        }
        let Solved { best, bound } = branch::search(&rest, budget)?;
        let whole = |(more, cost): (Vec<i64>, i64)| {
            values
                .iter_mut()
                .zip(more)
                .try_for_each(|(n, more)| n.checked_add(more).map(|sum| *n = sum))?;
            Some((values, cost.checked_add(paid)?))
        };
        let bound = if bound == NEVER { NEVER } else { bound.saturating_add(paid).min(NEVER - 1) };
        Some(Solved { best: best.and_then(whole), bound })
    }
}

impl Rest<'_> {
    /// Whether one more of a column would not overdraw a row that nothing makes.
    fn is_possible(&self, column: usize) -> bool {
        self.columns.of(column).iter().all(|entry| {
            let row = entry.row as usize;
            entry.amount >= self.demands[row].min(0)
                || self.rows.of(row).iter().any(|e| e.amount > 0)
        })
    }

    /// Where a row is short and has one maker, commits enough of that. It gives false on finding a row
    /// that is short and has none.
    fn commit(&mut self, values: &mut [i64]) -> Option<bool> {
        // A loop could raise its own demand for ever, and is left to the search.
        const ROUNDS: usize = 3;
        for _ in 0..ROUNDS {
            let mut is_settled = true;
            for row in 0..self.demands.len() {
                if self.demands[row] <= 0 {
                    continue;
                }
                let is_maker =
                    |entry: &&Entry| entry.amount > 0 && self.is_possible(entry.column as usize);
                let mut makers = self.rows.of(row).iter().filter(is_maker);
                let maker = match (makers.next(), makers.next()) {
                    (None, _) => return Some(false),
                    (Some(only), None) => only,
                    _ => continue,
                };
                let (column, times) =
                    (maker.column as usize, Integer::div_ceil(&self.demands[row], &maker.amount));
                values[column] = values[column].checked_add(times)?;
                for entry in self.columns.of(column) {
                    let demand = &mut self.demands[entry.row as usize];
                    *demand = demand.checked_sub(entry.amount.checked_mul(times)?)?;
                    is_settled &= entry.row as usize >= row || *demand <= 0;
                }
            }
            if is_settled {
                break;
            }
        }
        Some(true)
    }
}
