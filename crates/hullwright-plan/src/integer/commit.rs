//! Settles what can be told without a search. Every rule keeps at least one best solution.

use super::{Entry, Rest};

impl Rest<'_> {
    fn amount(&self, column: u32, row: u32) -> i64 {
        let own = self.columns.of(column as usize).iter().find(|entry| entry.row == row);
        own.map_or(0, |entry| entry.amount)
    }

    /// Whether one of each of two columns together add to no row, as in packing and unpacking.
    fn cancel_out(&self, a: u32, b: u32) -> bool {
        let is_undone = |own: u32, other: u32| {
            let mut gains = self.columns.of(own as usize).iter().filter(|entry| entry.amount > 0);
            gains.all(|entry| self.amount(other, entry.row) <= -entry.amount)
        };
        is_undone(a, b) && is_undone(b, a)
    }

    /// Whether one more of a column could help. It cannot if it would overdraw a row that nothing makes,
    /// but for what undoes the column.
    pub(super) fn is_possible(&self, column: usize) -> bool {
        self.columns.of(column).iter().all(|entry| {
            let row = entry.row as usize;
            let is_maker = |other: &Entry| {
                other.amount > 0
                    && (other.amount != -entry.amount
                        || !self.cancel_out(entry.column, other.column))
            };
            entry.amount >= self.demands[row].min(0) || self.rows.of(row).iter().any(is_maker)
        })
    }

    /// How many of a column can take the place of any of some others: it costs no more, and does no
    /// worse on any row but those of which it has a stock to itself.
    fn outdoes(&self, column: u32, others: &[Entry]) -> i64 {
        let (own, mut times) = (self.columns.of(column as usize), i64::MAX);
        let is_private = |entry: &Entry| {
            let mut users = self.rows.of(entry.row as usize).iter().filter(|user| user.amount < 0);
            entry.amount < 0 && users.all(|user| user.column == column)
        };
        for entry in own.iter().filter(|entry| entry.amount < 0) {
            if is_private(entry) {
                times = times.min(self.demands[entry.row as usize].min(0) / entry.amount);
            } else if others.iter().any(|other| self.amount(other.column, entry.row) > entry.amount)
            {
                return 0;
            }
        }
        let is_no_better = |other: &Entry| {
            let mut gains =
                self.columns.of(other.column as usize).iter().filter(|entry| entry.amount > 0);
            self.costs[other.column as usize] >= self.costs[column as usize]
                && gains.all(|entry| self.amount(column, entry.row) >= entry.amount)
        };
        if times > 0 && others.iter().all(is_no_better) { times } else { 0 }
    }

    /// Where a row is short, commits enough of its only maker, or what it can of one that outdoes the
    /// others. It gives false on finding a row that is short and has no maker.
    pub(super) fn commit(&mut self, values: &mut [i64]) -> Option<bool> {
        // A loop could raise its own demand for ever, and is left to the search.
        const ROUNDS: usize = 3;
        let mut makers = super::Few::new();
        for _ in 0..ROUNDS {
            let mut is_settled = true;
            for row in 0..self.demands.len() {
                while self.demands[row] > 0 {
                    let all = self.rows.of(row).iter().filter(|entry| entry.amount > 0);
                    makers.clear();
                    all.filter(|entry| self.is_possible(entry.column as usize))
                        .for_each(|&e| makers.push(e));
                    let choice = match makers[..] {
                        [] => return Some(false),
                        [only] => Some((only, i64::MAX)),
                        _ => makers
                            .iter()
                            .map(|&maker| (maker, self.outdoes(maker.column, &makers)))
                            .find(|c| c.1 > 0),
                    };
                    let Some((Entry { column, amount, .. }, most)) = choice else { break };
                    let times = most.min((self.demands[row] - 1) / amount + 1);
                    values[column as usize] = values[column as usize].checked_add(times)?;
                    for entry in self.columns.of(column as usize) {
                        let demand = &mut self.demands[entry.row as usize];
                        *demand = demand.checked_sub(entry.amount.checked_mul(times)?)?;
                        is_settled &= entry.row as usize >= row || *demand <= 0;
                    }
                }
            }
            if is_settled {
                break;
            }
        }
        Some(true)
    }
}
