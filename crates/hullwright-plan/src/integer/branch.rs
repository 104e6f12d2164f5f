//! Branch and cut, depth first.

use num_integer::Integer;
use smallvec::smallvec;

use super::tableau::{Label, Stop, Tableau};
use super::{Few, Found, NEVER, Rest};
use crate::Steps;

/// One way to search.
#[derive(Clone, Copy)]
struct Style {
    largest_denominator: i64,
    /// Of cuts, at each node.
    rounds: u32,
    rounds_up: bool,
    pivots_backwards: bool,
}

/// The rare program that takes one style very long is most often easy for another, so they take turns,
/// with more steps each time round.
const STYLES: [Style; 4] = [
    Style { largest_denominator: 36, rounds: 30, rounds_up: true, pivots_backwards: false },
    Style { largest_denominator: 100, rounds: 40, rounds_up: true, pivots_backwards: true },
    Style { largest_denominator: 18, rounds: 4, rounds_up: false, pivots_backwards: true },
    Style { largest_denominator: 60, rounds: 8, rounds_up: true, pivots_backwards: false },
];
const FIRST_TURN: u64 = 12_000;

/// The rows and the columns that [`useful`] finds.
pub(super) type Useful<'u> = (&'u [(usize, u32)], &'u [(usize, u32)]);

/// Finds the rows that matter and the columns that can help one that is short, nearest first, each with
/// its distance from such a row.
pub(super) fn useful(
    rest: &Rest<'_>,
    rows: &mut Few<(usize, u32)>,
    columns: &mut Few<(usize, u32)>,
) {
    let mut marks: Few<bool> = smallvec![false; rest.demands.len() + rest.costs.len()];
    let (is_met, is_taken) = marks.split_at_mut(rest.demands.len());
    rows.extend((0..rest.demands.len()).filter(|&row| rest.demands[row] > 0).map(|row| (row, 0)));
    rows.iter().for_each(|&(row, _)| is_met[row] = true);
    let mut next = 0;
    while let Some(&(row, distance)) = rows.get(next) {
        for maker in rest.rows.of(row).iter().filter(|entry| entry.amount > 0) {
            if !std::mem::replace(&mut is_taken[maker.column as usize], true)
                && rest.is_possible(maker.column as usize)
            {
                columns.push((maker.column as usize, distance));
                let drained =
                    rest.columns.of(maker.column as usize).iter().filter(|e| e.amount < 0);
                let new = drained.filter(|e| !std::mem::replace(&mut is_met[e.row as usize], true));
                rows.extend(new.map(|entry| (entry.row as usize, distance + 1)));
            }
        }
        next += 1;
    }
}

/// The tableau before any pivot, with costs in units of `unit`, and how many totals of columns it has.
fn root(
    rest: &Rest<'_>,
    rows: &[(usize, u32)],
    columns: &[(usize, u32)],
    unit: i64,
) -> Option<(Tableau, Label)> {
    let mut position: Few<Option<u32>> = smallvec![None; rest.costs.len()];
    let position = position.as_mut_slice();
    (0..).zip(columns).for_each(|(index, &(column, _))| position[column] = Some(index));
    let cost = |&(column, _): &(usize, _)| {
        if unit == 1 { rest.costs[column] } else { rest.costs[column] / unit }
    };
    let mut root = Tableau::new(columns.iter().map(cost), 2 * rows.len());

    // Rounding the total of like recipes settles what rounding each would only pass round among them.
    let likeness = |&(column, distance): &(usize, u32)| {
        let amounts = rest.columns.of(column).iter().map(|entry| entry.amount);
        (
            distance,
            amounts.fold(0, |hash: i64, amount| {
                hash.wrapping_add(
                    amount.wrapping_mul(amount.wrapping_mul(amount).wrapping_add(7919)),
                )
            }),
        )
    };
    let mut kinds: Few<_> = columns.iter().map(likeness).zip(0..).collect();
    kinds.sort_unstable();
    let mut sums = 0;
    for alike in kinds.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        root.add_row(0, alike.iter().map(|&(_, index)| (index, 1)));
        sums += 1;
    }
    for &(row, _) in rows {
        let terms = || {
            rest.rows
                .of(row)
                .iter()
                .filter_map(|e| Some((position[e.column as usize]? as usize, e.amount)))
        };
        let common = common_divisor(terms().map(|(_, amount)| amount));
        let spare = rest.demands[row].checked_neg()?;
        match common {
            1 => root.add_row(spare, terms()),
            _ => root
                .add_row(spare.div_euclid(common), terms().map(|(n, amount)| (n, amount / common))),
        }
    }
    Some((root, sums))
}

/// Searches for a solution that is better than what has been `found`, with costs in units of `unit`.
pub(super) fn search(
    rest: &Rest<'_>,
    (rows, columns): Useful<'_>,
    unit: i64,
    found: &mut Found,
    budget: &mut Steps,
) -> Option<()> {
    // A tableau that would eat the budget in a few pivots is not worth its memory.
    budget.spend(rows.len() * columns.len() / 4).then_some(())?;
    let mut search =
        Search { columns: columns.len() as Label, sums: 0, best: None, cutoff: found.cutoff() };
    let (mut bound, mut turn) = (found.bound, FIRST_TURN);
    for (count, &style) in STYLES.iter().cycle().enumerate() {
        let tableau;
        (tableau, search.sums) = root(rest, rows, columns, unit)?;
        turn = turn.max(64 * tableau.size() as u64);
        let (proven, left) =
            budget.lend(turn, |share| (search.run(tableau, style, bound, share), share.0));
        bound = bound.max(proven);
        // A turn that ends early with no proof has met numbers that are too large.
        if bound >= search.cutoff || budget.0 == 0 || left > 0 && count >= STYLES.len() {
            break;
        }
        turn = turn.saturating_add(turn / 4);
    }
    let placed = |values: Vec<(Label, i64)>| {
        values.into_iter().map(|(label, times)| (columns[label as usize].0, times))
    };
    let best = search.best.map(|values| (placed(values).collect(), search.cutoff));
    found.add(Found { best, bound: bound.min(search.cutoff) });
    Some(())
}

/// It is 1 for no numbers.
pub(super) fn common_divisor(mut numbers: impl Iterator<Item = i64>) -> i64 {
    let first = numbers.next().map_or(1, i64::abs);
    let divides = |common: i64, n: i64| common == 1 || n.abs() == common;
    numbers.fold(first, |common, n| if divides(common, n) { common } else { common.gcd(&n) }).max(1)
}

struct Search {
    /// The labels below this are the columns of the program, and the next `sums` are totals of them.
    columns: Label,
    sums: Label,
    best: Option<Vec<(Label, i64)>>,
    cutoff: i64,
}

impl Search {
    /// Gives a bound on the cost, which is that of the best solution if the search was finished.
    fn run(&mut self, root: Tableau, style: Style, known_bound: i64, budget: &mut Steps) -> i64 {
        let (mut next, mut pending, mut unexplored) = (Some(root), Vec::new(), NEVER);
        while let Some(mut node) = next.take().or_else(|| pending.pop()) {
            let mut bound = node.bound();
            match self.tighten(&mut node, style, &mut bound, budget) {
                Err(Stop::Hopeless) => {}
                Err(Stop::Exhausted) => unexplored = unexplored.min(bound),
                Ok(None) => {
                    let own = node.values().filter(|&(label, ..)| label < self.columns);
                    self.best =
                        Some(own.map(|(label, top, bottom)| (label, top / bottom)).collect());
                    self.cutoff = bound;
                    if bound <= known_bound {
                        return bound;
                    }
                }
                Ok(Some(label)) => {
                    let mut other = node.clone();
                    node.restrict(label, style.rounds_up);
                    other.restrict(label, !style.rounds_up);
                    pending.push(other);
                    next = Some(node);
                }
            }
        }
        unexplored.min(self.cutoff)
    }

    /// Optimises a node with some rounds of cuts, and gives the variable to branch on, if any.
    fn tighten(
        &self,
        node: &mut Tableau,
        style: Style,
        bound: &mut i64,
        budget: &mut Steps,
    ) -> Result<Option<Label>, Stop> {
        let mut rounds = 0;
        loop {
            budget.spend(node.size()).then_some(()).ok_or(Stop::Exhausted)?;
            node.optimise(self.cutoff, style.pivots_backwards, budget)?;
            *bound = node.bound();
            let broken = node.values().filter(|&(label, top, bottom)| {
                bottom > 1 && label < self.columns + self.sums && top % bottom != 0
            });
            let choice =
                broken.map(|(label, ..)| label).min_by_key(|&label| (label < self.columns, label));
            if choice.is_none() || rounds == style.rounds || !node.cut(style.largest_denominator) {
                return Ok(choice);
            }
            rounds += 1;
        }
    }
}
