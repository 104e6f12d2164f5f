//! Programs that are too large for the exact tableau: a first solution at once, then branch and cut.

mod greedy;
mod model;
mod proof;
mod simplex;

use std::rc::Rc;

use self::greedy::Prices;
use self::model::{Model, Term};
use self::simplex::{Extra, Line, MOST_CELLS, Outcome, Scratch, Simplex, TINY};
use super::{Found, NEVER, Rest};
use crate::Steps;

/// A part of the solutions, with a proven bound on their cost.
struct Node<'m> {
    simplex: Simplex<'m>,
    bound: i64,
}

struct Search<'m, 'b> {
    model: &'m Model,
    prices: Prices,
    best: Option<Vec<Term>>,
    cutoff: i64,
    limits: Vec<i64>,
    /// The least bound of the nodes that were given up.
    unexplored: i64,
    scratch: Scratch,
    budget: &'b mut Steps,
}

/// Looks for a solution below `cutoff` among some columns, whose costs are all multiples of `unit`.
pub(super) fn search(
    rest: &Rest<'_>,
    columns: Vec<usize>,
    (cutoff, unit): (i64, i64),
    budget: &mut Steps,
) -> Found {
    let mut model = Model::new(rest, columns);
    model.costs.iter_mut().for_each(|cost| *cost /= unit);
    budget.spend(model.size());
    let prices = Prices::new(&model, budget);
    let first = prices.complete(&model, Vec::new(), budget);
    let first = first
        .and_then(|values| Some((model.cost_of(&values).filter(|&cost| cost < cutoff)?, values)));
    let (cutoff, best) = first.map_or((cutoff, None), |(cost, values)| (cost, Some(values)));
    model.reduce(cutoff);

    let (limits, scratch) = (model.limits(cutoff), Scratch::new(&model));
    let mut search =
        Search { model: &model, prices, best, cutoff, limits, unexplored: NEVER, scratch, budget };
    let mut pending = vec![Node { simplex: Simplex::new(&model), bound: 0 }];
    // There may be no solution at all, and half is then kept for the tableau that can prove it.
    let kept = search.budget.0 / 2;
    while let Some(node) = pending.pop_if(|_| search.cutoff < NEVER || search.budget.0 > kept) {
        search.explore(node, &mut pending);
    }
    let bound = pending.iter().map(|node| node.bound).fold(search.unexplored, i64::min);
    let values =
        |found: Vec<Term>| found.into_iter().map(|(column, times)| (model.origins[column], times));
    let best = search.best.map(|found| (values(found).collect(), search.cutoff));
    Found { best, bound: bound.min(search.cutoff) }
}

fn highest<T>(all: impl Iterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    all.map(|own| (score(&own), own)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|own| own.1)
}

/// How far a value is from being whole.
fn brokenness(value: f64) -> f64 {
    (value - value.round()).abs()
}

impl<'m> Search<'m, '_> {
    fn offer(&mut self, values: Vec<Term>) {
        if let Some(cost) = self.model.cost_of(&values).filter(|&cost| cost < self.cutoff) {
            (self.best, self.cutoff, self.limits) = (Some(values), cost, self.model.limits(cost));
        }
    }

    /// Tries the whole parts of a node's solution, filled up.
    fn round(&mut self, simplex: &Simplex<'_>) {
        let whole = simplex
            .basis
            .iter()
            .map(|(column, line)| (*column, (line.value + 1e-4).floor() as i64));
        let start = whole.filter(|own| own.1 > 0).collect();
        self.prices
            .complete(self.model, start, self.budget)
            .into_iter()
            .for_each(|found| self.offer(found));
    }

    /// Optimises a node, and says whether it is still open.
    fn optimise(&mut self, node: &mut Node<'m>) -> bool {
        let limit = (self.cutoff - 1) as f64 * (1.0 + TINY) + 1e-4;
        let outcome = node.simplex.optimise(limit, &mut self.scratch, self.budget);
        let ray = match &outcome {
            Outcome::Optimal => return true,
            Outcome::Infeasible(variable, line) if self.cutoff < NEVER => Some((variable, line)),
            _ => None,
        };
        let proven = node.simplex.prove(ray, (self.cutoff, &self.limits), self.budget);
        self.unexplored =
            self.unexplored.min(proven.map_or(node.bound, |own| own.0.max(node.bound)));
        false
    }

    /// Raises a node's bound to what can be proven, and bans the columns that are too dear.
    fn settle(&mut self, node: &mut Node<'m>) {
        if let Some((bound, dear)) =
            node.simplex.prove(None, (self.cutoff, &self.limits), self.budget)
        {
            node.bound = node.bound.max(bound);
            self.budget.spend(dear.len() * node.simplex.basis.len() / 32);
            dear.into_iter().for_each(|column| node.simplex.ban(column));
        }
    }

    /// The sums that must be whole and are not: each column, and all the makers of a row together.
    fn broken_sums(&mut self, simplex: &Simplex<'_>) -> Vec<(Vec<Term>, Line)> {
        let used =
            || simplex.basis.iter().filter(|own| brokenness(own.1.value) > 1e-5).map(|own| own.0);
        let mut rows = Vec::from_iter(
            used()
                .flat_map(|column| &self.model.columns[column])
                .filter(|own| own.1 > 0)
                .map(|own| own.0),
        );
        rows.sort_unstable();
        rows.dedup();
        let makers = |row| {
            Vec::from_iter(
                self.model.makers(row).filter(|own| simplex.is_in(own.0)).map(|own| (own.0, 1)),
            )
        };
        let totals = rows.into_iter().map(makers).filter(|terms| terms.len() > 1);
        let lines = totals.chain(used().map(|column| vec![(column, 1)])).map(|terms| {
            let line = simplex.line(&terms, 0, 1.0);
            (terms, line)
        });
        let all = Vec::from_iter(lines.filter(|own| brokenness(own.1.value) > 1e-5));
        self.budget.spend(simplex.steps(8 * all.len()));
        all
    }

    /// Optimises a node and rounds its solution. If it is still open, this gives the sums that are not whole.
    fn examine(&mut self, node: &mut Node<'m>) -> Option<Vec<(Vec<Term>, Line)>> {
        (node.bound < self.cutoff && self.optimise(node)).then_some(())?;
        self.round(&node.simplex);
        self.settle(node);
        let sums =
            if node.bound < self.cutoff { self.broken_sums(&node.simplex) } else { Vec::new() };
        if sums.is_empty() {
            self.unexplored = self.unexplored.min(node.bound);
        }
        Some(sums).filter(|sums| !sums.is_empty())
    }

    /// Gives a node one cut, and splits it. More cuts cost more than they save, as each draws in more of the book.
    fn explore(&mut self, mut node: Node<'m>, pending: &mut Vec<Node<'m>>) -> Option<()> {
        let sums = self.examine(&mut node)?;
        let cuttable = sums.iter().map(|own| &own.1).filter(|line| brokenness(line.value) > 0.01);
        let deepest = highest(cuttable, |line| node.simplex.depth_of_cut(line));
        let cut = deepest.and_then(|line| node.simplex.cut(line, self.budget));
        node.simplex.slack.retain(|own| !own.is_cut);
        node.simplex.slack.extend(cut.map(Rc::new));

        let sums = self.examine(&mut node)?;
        // What has the most beneath it decides the most.
        let price = |terms: &[Term]| {
            terms.iter().map(|own| self.prices.of_column(own.0, 1)).fold(f64::MAX, f64::min)
        };
        let (terms, line) =
            highest(sums.into_iter(), |(terms, line)| brokenness(line.value) * price(terms))?;
        let Node { simplex, bound } = node;
        let (below, fewer) =
            (line.value.floor() as i64, terms.iter().map(|own| (own.0, -1)).collect());
        let branch = |mut simplex: Simplex<'m>, terms, demand| {
            simplex.slack.push(Rc::new(Extra { terms, demand, unit: 1.0, is_cut: false }));
            Node { simplex, bound }
        };
        if pending.len() * simplex.cells() < MOST_CELLS
            && self.budget.spend(simplex.steps(2 * simplex.basis.len()))
        {
            pending.push(branch(simplex.clone(), fewer, below.saturating_neg()));
        } else {
            self.unexplored = self.unexplored.min(bound);
        }
        pending.push(branch(simplex, terms, below.saturating_add(1)));
        Some(())
    }
}
