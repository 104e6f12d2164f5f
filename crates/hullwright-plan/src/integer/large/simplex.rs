//! The dual simplex method in floating point. Nothing here is trusted: it only guides the search.
//!
//! A row comes in when it is first broken, with the columns that help it, and only columns in the basis have a
//! line in the tableau. So the work goes by the size of the plan, and hardly by that of the book.

use std::rc::Rc;

use super::model::{Model, Term};
use crate::Steps;

/// Less than this counts as nothing.
pub(super) const TINY: f64 = 1e-7;

/// The most numbers in one tableau, and in all that wait their turn: 128 MiB.
pub(super) const MOST_CELLS: usize = 1 << 24;

/// A branch or a cut: the sum of its terms is at least its demand.
pub(super) struct Extra {
    pub(super) terms: Vec<Term>,
    pub(super) demand: i64,
    /// What one of its slack is worth. A branch has 1, and its slack is whole.
    pub(super) unit: f64,
    pub(super) is_cut: bool,
}

/// A column, or the slack of a constraint.
#[derive(Clone)]
pub(super) enum Variable {
    Column(usize),
    Row(usize),
    Extra(Rc<Extra>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// It only takes from the rows that have come in, so it could not help.
    Unseen,
    /// It stays at 0.
    Banned,
    Basic(u32),
    Free(u32),
}

/// A value, and how it changes with each variable that is not in the basis.
#[derive(Clone, Default)]
pub(super) struct Line {
    pub(super) value: f64,
    pub(super) slopes: Vec<f64>,
}

impl Line {
    fn add(&mut self, other: &Self, factor: f64) {
        self.value += other.value * factor;
        self.slopes.iter_mut().zip(&other.slopes).for_each(|(own, other)| *own += other * factor);
    }
}

/// How the method stopped.
pub(super) enum Outcome {
    Optimal,
    /// The cost has passed the limit.
    TooDear,
    /// This variable is below 0, and nothing raises it.
    Infeasible(Variable, Line),
    /// The budget or the memory ran out, or the pivots go round in circles.
    GaveUp,
}

#[derive(Clone)]
pub(super) struct Simplex<'m> {
    pub(super) model: &'m Model,
    pub(super) places: Vec<Place>,
    /// The variables that are not in the basis, and so are 0.
    pub(super) free: Vec<Variable>,
    pub(super) basis: Vec<(usize, Line)>,
    pub(super) cost: Line,
    /// The branches and cuts that do not bind.
    pub(super) slack: Vec<Rc<Extra>>,
    /// The rows that have a demand.
    wanted: Rc<[usize]>,
}

/// Room for a value for each row and each column, which is all 0 between uses.
pub(super) struct Scratch {
    rows: Vec<f64>,
    columns: Vec<f64>,
}

impl Scratch {
    pub(super) fn new(model: &Model) -> Self {
        Self { rows: vec![0.0; model.rows.len()], columns: vec![0.0; model.columns.len()] }
    }
}

impl Variable {
    /// The terms, the demand and the unit of a constraint.
    pub(super) fn constraint<'a>(&'a self, model: &'a Model) -> Option<(&'a [Term], i64, f64)> {
        match self {
            Self::Column(_) => None,
            &Self::Row(row) => Some((&model.rows[row], model.demands[row], 1.0)),
            Self::Extra(own) => Some((&own.terms, own.demand, own.unit)),
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        !matches!(self, Self::Extra(own) if own.is_cut)
    }
}

impl<'m> Simplex<'m> {
    pub(super) fn new(model: &'m Model) -> Self {
        let (free, basis, cost, slack) = Default::default();
        let wanted = (0..model.rows.len()).filter(|&row| model.demands[row] > 0).collect();
        Self {
            model,
            places: vec![Place::Unseen; model.columns.len()],
            free,
            basis,
            cost,
            slack,
            wanted,
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.basis.len() * self.free.len()
    }

    /// The work of going through so many lines.
    pub(super) fn steps(&self, lines: usize) -> usize {
        1 + lines * (self.free.len() + 32) / 192
    }

    /// A sum of columns, less a demand.
    pub(super) fn line(&self, terms: &[Term], demand: i64, unit: f64) -> Line {
        let mut line = Line { value: -(demand as f64) / unit, slopes: vec![0.0; self.free.len()] };
        for &(column, amount) in terms {
            match self.places[column] {
                Place::Basic(index) => {
                    line.add(&self.basis[index as usize].1, amount as f64 / unit)
                }
                Place::Free(index) => line.slopes[index as usize] += amount as f64 / unit,
                Place::Unseen | Place::Banned => {}
            }
        }
        line
    }

    fn bring_in(&mut self, column: usize, budget: &mut Steps) {
        let terms = &self.model.columns[column];
        let binding = self.free.iter().enumerate().filter_map(|(index, own)| match own {
            Variable::Row(row) => {
                terms.iter().find(|it| it.0 == *row).map(|it| (index, it.1 as f64))
            }
            _ => None,
        });
        let binding = Vec::from_iter(binding);
        // Equal costs would stall the method, so each is raised by its own trifle. Proofs use the true ones.
        let trifle = 1.0 + (column.wrapping_mul(7919) % 1009) as f64 * 1e-12;
        let own_costs =
            std::iter::once(self.model.costs[column] as f64 * trifle).chain(std::iter::repeat(0.0));
        let lines =
            std::iter::once(&mut self.cost).chain(self.basis.iter_mut().map(|own| &mut own.1));
        for (line, own) in lines.zip(own_costs) {
            let slope =
                binding.iter().fold(own, |sum, &(index, amount)| sum - amount * line.slopes[index]);
            line.slopes.push(slope);
        }
        budget.spend(1 + (self.basis.len() + self.free.len() / 4) / 32);
        self.places[column] = Place::Free(self.free.len() as u32);
        self.free.push(Variable::Column(column));
    }

    /// The variable that is furthest below 0.
    fn most_broken(&self, scratch: &mut Scratch, budget: &mut Steps) -> Option<Variable> {
        let (model, mut worst) = (self.model, (-TINY, None));
        let mut weigh = |value: f64, variable: &dyn Fn() -> Variable| {
            if value < worst.0 {
                worst = (value, Some(variable()));
            }
        };
        for &(column, ref line) in &self.basis {
            weigh(line.value, &|| Variable::Column(column));
            scratch.columns[column] = line.value;
            model.columns[column]
                .iter()
                .for_each(|&(row, amount)| scratch.rows[row] += amount as f64 * line.value);
        }
        let touched = || self.basis.iter().flat_map(|own| &model.columns[own.0]).map(|own| own.0);
        for row in touched().chain(self.wanted.iter().copied()) {
            let demand = model.demands[row] as f64;
            weigh(scratch.rows[row] - demand + demand.abs() * 1e-12, &|| Variable::Row(row));
        }
        let mut work = 0;
        for extra in &self.slack {
            let sum: f64 = extra
                .terms
                .iter()
                .map(|&(column, amount)| amount as f64 * scratch.columns[column])
                .sum();
            weigh((sum - extra.demand as f64) / extra.unit, &|| Variable::Extra(Rc::clone(extra)));
            work += extra.terms.len();
        }
        touched().for_each(|row| scratch.rows[row] = 0.0);
        self.basis.iter().for_each(|own| scratch.columns[own.0] = 0.0);
        budget.spend(1 + self.basis.len() / 4 + work / 64);
        worst.1
    }

    /// The variable that raises a line at the least cost. Of those that nearly tie, the steepest is the safest.
    fn cheapest(&self, line: &Line) -> Option<usize> {
        let rising =
            || line.slopes.iter().zip(&self.cost.slopes).enumerate().filter(|own| *own.1.0 > TINY);
        let most = rising()
            .map(|(_, (slope, cost))| (cost.max(0.0) + 1e-11) / slope)
            .fold(f64::INFINITY, f64::min);
        let cheap = rising().filter(|(_, (slope, cost))| **cost <= most * **slope);
        cheap.max_by(|a, b| a.1.0.total_cmp(b.1.0)).map(|own| own.0)
    }

    fn pivot(&mut self, leaving: Variable, mut line: Line, entering: usize, budget: &mut Steps) {
        let factor = -1.0 / line.slopes[entering];
        line.value *= factor;
        line.slopes
            .iter_mut()
            .for_each(|slope| *slope = if slope.abs() < 1e-12 { 0.0 } else { *slope * factor });
        line.slopes[entering] = -factor;
        match &leaving {
            &Variable::Column(column) => {
                if let Place::Basic(index) =
                    std::mem::replace(&mut self.places[column], Place::Free(entering as u32))
                {
                    self.basis.swap_remove(index as usize);
                    self.basis
                        .get(index as usize)
                        .into_iter()
                        .for_each(|own| self.places[own.0] = Place::Basic(index));
                }
            }
            Variable::Extra(extra) => self.slack.retain(|other| !Rc::ptr_eq(other, extra)),
            Variable::Row(_) => {}
        }
        let mut changed = 8;
        for other in self.basis.iter_mut().map(|own| &mut own.1).chain([&mut self.cost]) {
            let share = std::mem::take(&mut other.slopes[entering]);
            if share.abs() > 1e-12 {
                other.add(&line, share);
                changed += 1;
            }
        }
        budget.spend(self.steps(changed));
        match std::mem::replace(&mut self.free[entering], leaving) {
            Variable::Column(column) => {
                self.places[column] = Place::Basic(self.basis.len() as u32);
                self.basis.push((column, line));
            }
            Variable::Extra(extra) => self.slack.push(extra),
            Variable::Row(_) => {}
        }
    }

    /// Pivots until no variable is below 0, or the cost is over `limit`.
    pub(super) fn optimise(
        &mut self,
        limit: f64,
        scratch: &mut Scratch,
        budget: &mut Steps,
    ) -> Outcome {
        for _ in 0..1000 + 10 * self.model.rows.len() {
            if self.cost.value > limit {
                return Outcome::TooDear;
            } else if budget.0 == 0 || self.cells() > MOST_CELLS || !self.cost.value.is_finite() {
                break;
            }
            let Some(leaving) = self.most_broken(scratch, budget) else { return Outcome::Optimal };
            if let Variable::Row(row) = leaving {
                for (column, _) in self.model.makers(row) {
                    if self.places[column] == Place::Unseen {
                        self.bring_in(column, budget);
                    }
                }
            }
            let line = match (&leaving, leaving.constraint(self.model)) {
                (_, Some((terms, demand, unit))) => self.line(terms, demand, unit),
                (&Variable::Column(column), _) => self.line(&[(column, 1)], 0, 1.0),
                _ => break,
            };
            budget.spend(self.steps(if leaving.is_whole() { 2 } else { self.basis.len() }));
            let Some(entering) = self.cheapest(&line) else {
                return Outcome::Infeasible(leaving, line);
            };
            self.pivot(leaving, line, entering, budget);
        }
        Outcome::GaveUp
    }

    /// Keeps a column that is not in the basis at 0 from now on.
    pub(super) fn ban(&mut self, column: usize) {
        let Place::Free(index) = self.places[column] else { return };
        self.places[column] = Place::Banned;
        self.free.swap_remove(index as usize);
        for line in self.basis.iter_mut().map(|own| &mut own.1).chain([&mut self.cost]) {
            line.slopes.swap_remove(index as usize);
        }
        if let Some(&Variable::Column(moved)) = self.free.get(index as usize) {
            self.places[moved] = Place::Free(index);
        }
    }
}
