//! A solver for integer programs: the least cost at which every row reaches its demand.

mod branch;
mod commit;
mod large;
mod tableau;

use smallvec::{SmallVec, smallvec};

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

/// A list that is nearly always short. Allocating would be a good part of the time of a usual task.
pub(crate) type Few<T> = SmallVec<[T; 32]>;

/// A list of entries, sorted by row or by column, with where each of those starts.
#[derive(Clone, Copy)]
struct Grouped<'p>(&'p [Entry], &'p [u32]);

impl<'p> Grouped<'p> {
    /// Sorts entries into `spare` unless they are in order. `starts` has a 0 for each group and one more.
    fn new(
        entries: &'p [Entry],
        (starts, spare): (&'p mut [u32], &'p mut Few<Entry>),
        key: impl Fn(&Entry) -> u32,
    ) -> Self {
        entries.iter().for_each(|entry| starts[key(entry) as usize] += 1);
        let is_sorted = entries.is_sorted_by_key(&key);
        let mut sum = 0;
        for start in &mut *starts {
            (*start, sum) = (if is_sorted { sum } else { sum + *start }, sum + *start);
        }
        if is_sorted {
            return Self(entries, starts);
        }
        spare.extend_from_slice(entries);
        let sorted = spare.as_mut_slice();
        for entry in entries.iter().rev() {
            let start = &mut starts[key(entry) as usize];
            *start -= 1;
            sorted[*start as usize] = *entry;
        }
        Self(sorted, starts)
    }

    fn of(&self, group: usize) -> &'p [Entry] {
        &self.0[self.1[group] as usize..self.1[group + 1] as usize]
    }
}

/// A program, less the values that every solution must have at least.
struct Rest<'p> {
    costs: &'p [i64],
    demands: &'p mut [i64],
    rows: Grouped<'p>,
    columns: Grouped<'p>,
}

/// What a search has come to.
#[derive(Default)]
struct Found {
    /// The columns of the best solution with their values, and its cost.
    best: Option<(Vec<(usize, i64)>, i64)>,
    bound: i64,
}

impl Found {
    fn cutoff(&self) -> i64 {
        self.best.as_ref().map_or(NEVER, |own| own.1)
    }

    fn is_settled(&self) -> bool {
        self.bound >= self.cutoff()
    }

    /// Takes in what a later search has found below the cutoff.
    fn add(&mut self, later: Self) {
        (self.best, self.bound) = (later.best.or(self.best.take()), later.bound.max(self.bound));
    }
}

/// The most cells of a tableau that is tried first, and the steps that it gets then.
const SMALL: usize = 2000;
const GLANCE: u64 = 30_000;

impl Rest<'_> {
    /// The exact tableau is the quickest on a small program, and the only one to prove that there is no solution.
    fn search(&self, budget: &mut Steps) -> Found {
        let (mut rows, mut columns, mut found) = (Few::new(), Few::new(), Found::default());
        branch::useful(self, &mut rows, &mut columns);
        if columns.is_empty() {
            return Found { best: None, bound: NEVER };
        }
        let unit = branch::common_divisor(columns.iter().map(|&(column, _)| self.costs[column]));
        let is_small = rows.len() * columns.len() <= SMALL;
        if is_small {
            budget.lend(GLANCE.min(budget.0 / 2), |share| {
                branch::search(self, (&rows, &columns), unit, &mut found, share)
            });
        }
        if !found.is_settled() {
            let (own, most) =
                (columns.iter().map(|own| own.0).collect(), budget.0 >> u32::from(is_small));
            found.add(
                budget.lend(most, |share| large::search(self, own, (found.cutoff(), unit), share)),
            );
        }
        if !found.is_settled() {
            branch::search(self, (&rows, &columns), unit, &mut found, budget);
        }
        let bound = if found.bound == NEVER {
            NEVER
        } else {
            found.bound.saturating_mul(unit).min(NEVER - 1)
        };
        Found {
            best: found.best.and_then(|(values, cost)| Some((values, cost.checked_mul(unit)?))),
            bound,
        }
    }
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
        let mut demands = Few::from_slice(&self.demands);
        let mut row_starts: Few<u32> = smallvec![0; self.demands.len() + 1];
        let mut column_starts: Few<u32> = smallvec![0; self.costs.len() + 1];
        let (mut by_row, mut by_column) = (Few::new(), Few::new());
        let mut rest = Rest {
            costs: &self.costs,
            demands: &mut demands,
            rows: Grouped::new(&self.entries, (&mut row_starts, &mut by_row), |entry| entry.row),
            columns: Grouped::new(&self.entries, (&mut column_starts, &mut by_column), |e| {
                e.column
            }),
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
        let Found { best, bound } = rest.search(budget);
        for &(column, more) in best.iter().flat_map(|own| &own.0) {
            values[column] = values[column].checked_add(more)?;
        }
        let cost = best.map(|own| own.1);
        let bound = if bound == NEVER { NEVER } else { bound.saturating_add(paid).min(NEVER - 1) };
        Some(Solved { best: cost.and_then(|cost| Some((values, cost.checked_add(paid)?))), bound })
    }
}
