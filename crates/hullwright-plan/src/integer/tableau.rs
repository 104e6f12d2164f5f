//! The dual simplex method on fractions, with cutting planes. Every variable is a whole number from 0 up.

use num_integer::Integer;
use smallvec::SmallVec;

use super::NEVER;
use crate::Steps;

/// Names a variable. Those from [`FIRST_CUT`] up stand for cuts, which may be forgotten.
pub(super) type Label = u32;
const FIRST_CUT: Label = 1 << 24;
const COST: Label = Label::MAX;

/// Why a tableau cannot be used any further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It has no solution below the cutoff.
    Hopeless,
    /// The budget or the range of numbers ran out.
    Exhausted,
}

/// Each row says: denominator × its variable = constant + Σ coefficient × the column's variable. The
/// variables of the columns are 0. The first row is the cost, in which no coefficient is negative.
#[derive(Clone, Debug)]
pub(super) struct Tableau {
    /// Row by row: the denominator, the constant, then the coefficients.
    cells: Vec<i64>,
    rows: Vec<Label>,
    columns: Vec<Label>,
    last_bound: Label,
    last_cut: Label,
}

/// Divides a row by all that its numbers have in common.
fn reduce(row: &mut [i64]) {
    let mut common = row[0];
    for &cell in &row[1..] {
        if common == 1 {
            return;
        } else if cell != 0 && cell % common != 0 {
            common = common.gcd(&cell);
        }
    }
    if common > 1 {
        row.iter_mut().filter(|cell| **cell != 0).for_each(|cell| *cell /= common);
    }
}

impl Tableau {
    /// A tableau with no constraints, whose variables are labelled from 0.
    pub(super) fn new(costs: impl ExactSizeIterator<Item = i64>, rows: usize) -> Self {
        let (count, mut cells) =
            (costs.len() as Label, Vec::with_capacity((costs.len() + 2) * (rows + 4)));
        cells.extend([1, 0].into_iter().chain(costs));
        let mut labels = Vec::with_capacity(rows + 4);
        labels.push(COST);
        Self {
            cells,
            rows: labels,
            columns: (0..count).collect(),
            last_bound: count - 1,
            last_cut: FIRST_CUT,
        }
    }

    fn width(&self) -> usize {
        self.columns.len() + 2
    }

    fn row(&self, row: usize) -> &[i64] {
        &self.cells[row * self.width()..][..self.width()]
    }

    pub(super) fn size(&self) -> usize {
        self.rows.len() * self.width().div_ceil(16)
    }

    /// Before any pivot, adds the variable `constant + Σ terms`, which takes the next label.
    pub(super) fn add_row(&mut self, constant: i64, terms: impl Iterator<Item = (usize, i64)>) {
        let start = self.cells.len();
        self.cells.resize(start + self.width(), 0);
        self.cells[start..start + 2].copy_from_slice(&[1, constant]);
        terms.for_each(|(column, amount)| self.cells[start + 2 + column] = amount);
        self.last_bound += 1;
        self.rows.push(self.last_bound);
    }

    /// The cost, rounded up.
    pub(super) fn bound(&self) -> i64 {
        if self.cells[0] == 1 {
            self.cells[1]
        } else {
            Integer::div_ceil(&self.cells[1], &self.cells[0])
        }
    }

    /// The variables that are not 0, each with its numerator and denominator.
    pub(super) fn values(&self) -> impl Iterator<Item = (Label, i64, i64)> {
        let rows = self.cells.chunks_exact(self.width()).zip(&self.rows).skip(1);
        rows.filter(|(row, _)| row[1] != 0).map(|(row, &label)| (label, row[1], row[0]))
    }

    /// Keeps a variable that is not whole at or above the next whole number, or at or below the last.
    pub(super) fn restrict(&mut self, label: Label, is_up: bool) {
        let Some(row) = self.rows.iter().position(|&other| other == label) else { return };
        let (start, width) = (self.cells.len(), self.width());
        self.cells.extend_from_within(row * width..(row + 1) * width);
        let new = &mut self.cells[start..];
        new[1] = new[1].mod_floor(&new[0]);
        if is_up {
            new[1] -= new[0];
        } else {
            new[1..].iter_mut().for_each(|cell| *cell = -*cell);
        }
        self.last_bound += 1;
        self.rows.push(self.last_bound);
    }

    /// Pivots until no variable is negative, from the first row on or the last, or until the cost reaches
    /// `cutoff`.
    pub(super) fn optimise(
        &mut self,
        cutoff: i64,
        backwards: bool,
        budget: &mut Steps,
    ) -> Result<(), Stop> {
        for pivots in 0.. {
            if cutoff < NEVER && self.bound() >= cutoff {
                return Err(Stop::Hopeless);
            }
            let rows = self.cells.chunks_exact(self.width()).enumerate().skip(1);
            let mut short = rows.filter(|(_, row)| row[1] < 0).map(|(index, _)| index);
            // Taking the lowest labels is slower, but cannot go round in circles.
            let is_stalling = pivots > 4 * self.rows.len();
            let leaving = if is_stalling {
                short.min_by_key(|&row| self.rows[row])
            } else if backwards {
                short.next_back()
            } else {
                short.next()
            };
            let Some(leaving) = leaving else { break };
            let entering = self.cheapest(leaving).ok_or(Stop::Hopeless)?;
            let changed = self.pivot(leaving, entering).ok_or(Stop::Exhausted)?;
            budget
                .spend(changed * self.width().div_ceil(16))
                .then_some(())
                .ok_or(Stop::Exhausted)?;
        }
        Ok(())
    }

    /// The cell of the column that raises a row at the least cost.
    fn cheapest(&self, row: usize) -> Option<usize> {
        let (row, costs) = (self.row(row), self.row(0));
        let product = |a: usize, b: usize| i128::from(costs[a]) * i128::from(row[b]);
        (2..row.len()).filter(|&cell| row[cell] > 0).min_by(|&a, &b| {
            product(a, b).cmp(&product(b, a)).then(self.columns[a - 2].cmp(&self.columns[b - 2]))
        })
    }

    /// Swaps the variables of a row and a column, and gives how many rows that changed.
    fn pivot(&mut self, leaving: usize, entering: usize) -> Option<usize> {
        let width = self.width();
        let (above, rest) = self.cells.split_at_mut(leaving * width);
        let (pivot, below) = rest.split_at_mut(width);
        pivot.swap(0, entering);
        let own = pivot[entering];
        pivot[1..].iter_mut().for_each(|cell| *cell = -*cell);
        pivot[entering] = own;

        let mut changed = 1;
        let filled: SmallVec<[(usize, i64); 16]> =
            pivot.iter().copied().enumerate().skip(1).filter(|&(_, cell)| cell != 0).collect();
        let others = above.chunks_exact_mut(width).chain(below.chunks_exact_mut(width));
        for row in others.filter(|row| row[entering] != 0) {
            let (mut share, mut scale) = (std::mem::take(&mut row[entering]), pivot[0]);
            if scale > 1 {
                let common = share.gcd(&scale);
                (share, scale) = (share / common, scale / common);
            }
            if scale > 1 {
                row.iter_mut()
                    .try_for_each(|cell| cell.checked_mul(scale).map(|new| *cell = new))?;
            }
            for &(cell, added) in &filled {
                row[cell] = row[cell].checked_add(added.checked_mul(share)?)?;
            }
            // Half the range is kept free, so that no cell overflows when it is negated or rounded.
            (row.iter().fold(0, |bits, cell| bits | cell.unsigned_abs()) < 1 << 62).then_some(())?;
            reduce(row);
            changed += 1;
        }
        std::mem::swap(&mut self.rows[leaving], &mut self.columns[entering - 2]);
        Some(changed)
    }

    /// Forgets the cuts that no longer bind, and adds one for each row that is not whole and has a
    /// denominator up to `largest`. It says whether there was any.
    ///
    /// These are Gomory's fractional cuts. His mixed-integer ones are deeper, but each multiplies the
    /// denominators, where these make them smaller, and so can go on for many more rounds.
    pub(super) fn cut(&mut self, largest: i64) -> bool {
        let width = self.width();
        for row in (1..self.rows.len()).rev() {
            if self.rows[row] >= FIRST_CUT {
                self.rows.remove(row);
                self.cells.drain(row * width..(row + 1) * width);
            }
        }
        let old = self.rows.len();
        for row in 0..old {
            let &[denominator, constant, ..] = self.row(row) else { continue };
            if denominator == 1 || denominator > largest || constant % denominator == 0 {
                continue;
            }
            let start = self.cells.len();
            self.cells.extend_from_within(row * width..(row + 1) * width);
            let (earlier, new) = self.cells.split_at_mut(start);
            make_cut(new);
            if earlier[old * width..].chunks_exact(width).any(|other| other == new) {
                self.cells.truncate(start);
            } else {
                self.last_cut += 1;
                self.rows.push(self.last_cut);
            }
        }
        self.rows.len() > old
    }
}

/// Turns a row that is not whole into a cut. Any multiple of it gives one, and the deepest is taken.
fn make_cut(row: &mut [i64]) {
    let (denominator, over) = (row[0], row[1].rem_euclid(row[0]));
    row[2..]
        .iter_mut()
        .filter(|cell| **cell != 0)
        .for_each(|cell| *cell = (-*cell).rem_euclid(denominator));
    let parts: SmallVec<[u32; 16]> =
        row[2..].iter().filter(|&&cell| cell != 0).map(|&cell| cell as u32).collect();
    let depth = |&factor: &i64| {
        let sum: u32 = parts.iter().map(|part| part * factor as u32 % denominator as u32).sum();
        ((factor * over % denominator) << 20) / i64::from(sum.max(1))
    };
    let factor = if denominator == 2 { 1 } else { (1..denominator).max_by_key(depth).unwrap_or(1) };
    row[1] = -(factor * over % denominator);
    row[2..]
        .iter_mut()
        .filter(|cell| **cell != 0)
        .for_each(|cell| *cell = *cell * factor % denominator);
    reduce(row);
}
