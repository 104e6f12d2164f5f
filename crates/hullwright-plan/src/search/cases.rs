//! Splits a case whose best solution is no plan into parts that leave out that solution, and no plan.

use std::borrow::Cow;

use super::order::Stuck;
use super::sketch::Sketch;
use crate::integer::{NEVER, Program};
use crate::{Recipe, Steps};

/// Columns with their coefficients, and a demand.
type Row = (Vec<(usize, i64)>, i64);

/// Some of the solutions of a program.
#[derive(Clone, Debug, Default)]
pub(super) struct Case {
    /// The columns that stay at 0.
    banned: Vec<usize>,
    rows: Vec<Row>,
    /// Free columns of its own, after the program's.
    more_columns: usize,
}

impl Case {
    pub(super) fn apply<'p>(&self, whole: &'p Program) -> Cow<'p, Program> {
        if self.banned.is_empty() && self.rows.is_empty() {
            return Cow::Borrowed(whole);
        }
        let mut part = whole.clone();
        part.costs.resize(whole.costs.len() + self.more_columns, 0);
        self.rows.iter().for_each(|(terms, demand)| part.add_row(terms.iter().copied(), *demand));
        let mut is_banned = vec![false; part.costs.len()];
        self.banned.iter().for_each(|&column| is_banned[column] = true);
        part.entries.retain(|entry| !is_banned[entry.column as usize]);
        Cow::Owned(part)
    }

    fn without(&self, columns: &[usize]) -> Self {
        Self { banned: [&self.banned, columns].concat(), ..self.clone() }
    }

    fn with_row(mut self, terms: impl IntoIterator<Item = (usize, i64)>, demand: i64) -> Self {
        self.rows.push((terms.into_iter().collect(), demand));
        self
    }
}

impl Sketch<'_> {
    pub(super) fn split(
        &self,
        case: &Case,
        values: &[i64],
        stuck: Stuck,
        budget: &mut Steps,
    ) -> Vec<Case> {
        match stuck {
            Stuck::Unstarted(rows) => self.split_on_first_maker(case, &rows),
            Stuck::Jammed(columns) => match &self.never_started(columns, values, budget)[..] {
                [] => leave_out(case.clone(), values),
                // Either none of them is used, or one of them is the first.
                never => {
                    let firsts =
                        never.iter().map(|&first| self.paying_for(first, never, case.clone()));
                    firsts.chain([case.without(never)]).collect()
                }
            },
            Stuck::Unknown => Vec::new(),
        }
    }

    /// None of some items is at hand. Either nothing needs any, or something that needs none makes one.
    fn split_on_first_maker(&self, case: &Case, rows: &[usize]) -> Vec<Case> {
        let items: Vec<_> = rows.iter().map(|&row| self.items[row].0).collect();
        let needs_one = |&column: &usize| {
            self.recipe(column).is_some_and(|r| r.required().any(|(item, _)| items.contains(&item)))
        };
        let (users, others): (Vec<_>, Vec<_>) = (0..self.columns.len()).partition(needs_one);
        let makers =
            others.into_iter().filter(|&c| items.iter().any(|&item| self.given(c, item) > 0));
        vec![case.without(&users), case.clone().with_row(makers.map(|column| (column, 1)), 1)]
    }

    /// Those of some columns whose first craft the crafts that can come before could not pay for.
    fn never_started(
        &self,
        mut waiting: Vec<usize>,
        values: &[i64],
        budget: &mut Steps,
    ) -> Vec<usize> {
        loop {
            let can_start = |&first: &usize| {
                let used = (0..values.len()).filter(|&c| values[c] > 0 && !waiting.contains(&c));
                let mut program = Program { costs: vec![0; values.len()], ..Program::default() };
                for (terms, demand) in
                    self.balance_before(first, |column| used.clone().any(|c| c == column))
                {
                    program.add_row(terms, demand);
                }
                used.for_each(|column| program.add_row([(column, -1)], -values[column]));
                program.solve(budget).bound < NEVER
            };
            match waiting.iter().position(can_start) {
                Some(started) => _ = waiting.remove(started),
                None => return waiting,
            }
        }
    }

    /// The rows by which crafts of the earlier columns pay for one craft of `first`.
    fn balance_before(&self, first: usize, is_earlier: impl Fn(usize) -> bool) -> Vec<Row> {
        let mut rows: Vec<Row> =
            self.items.iter().map(|&(_, stock)| (Vec::new(), -stock)).collect();
        for (item, count) in self.recipe(first).into_iter().flat_map(Recipe::required) {
            self.row(item).into_iter().for_each(|row| rows[row].1 += count.0.cast_signed());
        }
        for entry in self.program.entries.iter().filter(|entry| is_earlier(entry.column as usize)) {
            let row = rows.get_mut(entry.row as usize);
            row.into_iter()
                .for_each(|(terms, _)| terms.push((entry.column as usize, entry.amount)));
        }
        rows
    }

    /// The part of a case in which `first` can start before any of `later` has. New columns count the
    /// crafts that come before it.
    fn paying_for(&self, first: usize, later: &[usize], mut case: Case) -> Case {
        let columns = self.columns.len();
        let shift = columns + case.more_columns;
        case.more_columns += columns;
        for (terms, demand) in self.balance_before(first, |column| !later.contains(&column)) {
            case = case.with_row(
                terms.into_iter().map(|(column, amount)| (shift + column, amount)),
                demand,
            );
        }
        (0..columns)
            .fold(case, |case, column| case.with_row([(column, 1), (shift + column, -1)], 0))
    }
}

/// Every other solution has less of some column, or else no less of any and more in all.
fn leave_out(mut case: Case, values: &[i64]) -> Vec<Case> {
    let mut parts = Vec::new();
    for (column, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0) {
        parts.push(case.clone().with_row([(column, -1)], 1 - value));
        case = case.with_row([(column, 1)], value);
    }
    let total = values.iter().fold(1, |total: i64, &value| total.saturating_add(value));
    parts.push(case.with_row((0..values.len()).map(|column| (column, 1)), total));
    parts
}
