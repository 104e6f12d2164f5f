//! From a task to a plan.
//!
//! An integer program balances what is made against what is used, in no order. Every plan meets it, so
//! its least cost is a bound and its failure a proof. A solution that cannot be put in order is split
//! into cases that leave it out and keep every plan, and the cheapest case is taken up next.

mod cases;
mod descent;
mod estimate;
mod order;
mod shortfall;
mod sketch;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use self::cases::Case;
use self::order::Stuck;
use self::sketch::Sketch;
use crate::integer::{NEVER, Solved};
use crate::{Answer, Book, Cost, Plan, Shortfall, Steps, Task};

/// Up to this many recipes and offers, the cases lead to a plan soon enough.
const FEW_COLUMNS: usize = 48;

impl Book {
    /// Finds the plan of least cost.
    pub fn solve(&self, task: &Task<'_>) -> Answer {
        self.solve_counting(task).0
    }

    /// As [`Book::solve`], and also gives the work that it took, for a host that shares out a budget.
    /// The search for a shortfall is not counted.
    pub fn solve_counting(&self, task: &Task<'_>) -> (Answer, Steps) {
        let mut budget = task.budget;
        let answer = match self.search(task, &mut budget) {
            Answer::Impossible(_) if task.explains => {
                // More of the goal itself always does.
                let whole = || Shortfall { items: task.goal.clone(), is_least: false };
                Answer::Impossible(Some(self.shortfall(task, budget).unwrap_or_else(whole)))
            }
            answer => answer,
        };
        (answer, Steps(task.budget.0 - budget.0))
    }

    fn search(&self, task: &Task<'_>, budget: &mut Steps) -> Answer {
        let Some(sketch) = Sketch::new(self, task) else {
            return Answer::Undecided { lower_bound: Cost(0) };
        };
        let mut search = Search {
            sketch,
            budget,
            best: None,
            open: BTreeMap::new(),
            opened: 0,
            unexplored: NEVER,
        };
        search.examine(Case::default(), 0);
        let is_open =
            search.best.is_none() && (search.unexplored < NEVER || !search.open.is_empty());
        if is_open && search.sketch.columns.len() > FEW_COLUMNS {
            search.best =
                search.budget.lend(search.budget.0 / 2, |share| search.sketch.descend(share));
        }
        while let Some(((bound, _), (case, values, stuck))) = search.open.pop_first() {
            if bound >= search.cutoff() {
                break;
            } else if search.budget.0 == 0 {
                search.unexplored = search.unexplored.min(bound);
                break;
            }
            for part in search.sketch.split(&case, &values, stuck, search.budget) {
                search.examine(part, bound);
            }
        }
        let lower_bound = Cost(search.unexplored.unsigned_abs());
        match search.best {
            Some(plan) if plan.cost <= lower_bound => Answer::Optimal(plan),
            Some(plan) => Answer::Valid { plan, lower_bound },
            None if search.unexplored == NEVER => Answer::Impossible(None),
            None => Answer::Undecided { lower_bound },
        }
    }
}

/// A case, its best solution, and why that is no plan.
type Unordered = (Case, Vec<i64>, Stuck);

struct Search<'s> {
    sketch: Sketch<'s>,
    budget: &'s mut Steps,
    best: Option<Plan>,
    /// The cases whose best solution is no plan, by their bounds, the newest first among equals.
    open: BTreeMap<(i64, Reverse<u64>), Unordered>,
    opened: u64,
    /// The least bound of the cases that were given up.
    unexplored: i64,
}

impl Search<'_> {
    fn cutoff(&self) -> i64 {
        self.best.as_ref().map_or(NEVER, |plan| plan.cost.0.cast_signed())
    }

    fn examine(&mut self, case: Case, known_bound: i64) {
        // A quarter is kept back, so that a solution that is not proved best can still become a plan.
        let program = case.apply(&self.sketch.program);
        let Solved { best, bound } =
            self.budget.lend(self.budget.0 - self.budget.0 / 4, |share| program.solve(share));

        let bound = bound.max(known_bound);
        let outcome = best.filter(|_| bound < self.cutoff()).map(|(mut values, _)| {
            values.truncate(self.sketch.columns.len());
            (self.sketch.order(&values, self.budget), values)
        });
        match outcome {
            Some((Err(stuck @ (Stuck::Unstarted(_) | Stuck::Jammed(_))), values)) => {
                self.opened += 1;
                self.open.insert((bound, Reverse(self.opened)), (case, values, stuck));
                return;
            }
            Some((Ok(plan), _)) if plan.cost.0.cast_signed() < self.cutoff() => {
                self.best = Some(plan)
            }
            _ => {}
        }
        self.unexplored = self.unexplored.min(bound);
    }
}
