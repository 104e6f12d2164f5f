//! Finds an order of pouring in which nothing forms but what is meant to.

use foldhash::HashSet;
use hullwright_core::{Count, Kelvin, Name, Quantity};

use super::Obstacle;
use crate::chemistry::{Chemistry, Ran};
use crate::limits::{HOTTEST, REACTIONS_IN_A_ROW};
use crate::mixture::Mixture;
use crate::reaction::Reaction;

/// How much of a catalyst is added where any will do.
const TRACE: Quantity = Quantity::from_hundredths(10);

/// The pourings that are tried before giving up. It is enough for every order of ten reactants.
const TRIALS: usize = 6000;

/// A way to bring about a reaction: pour, then heat, then mix.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Procedure {
    /// The places of the ingredients, in the order in which to add them.
    pub order: Vec<usize>,
    /// The temperature to heat it to, if it is not that warm.
    pub heat: Option<Kelvin>,
    /// The most that is in the vessel at any time.
    pub volume: Quantity,
    /// What is in it at the end.
    pub result: Mixture,
    /// How many times over the reaction has run.
    pub runs: Quantity,
}

/// What must be in a vessel for some runs of a reaction.
pub fn charge(reaction: &Reaction, runs: Count) -> Vec<(Name, Quantity)> {
    let runs = i64::try_from(runs.0).unwrap_or(i64::MAX);
    let each =
        reaction.reactants.iter().map(|own| match (own.is_catalyst, reaction.is_quantized) {
            (true, false) => (own.reagent, TRACE),
            (true, true) => (own.reagent, own.amount.max(TRACE)),
            (false, _) => (own.reagent, own.amount.share(runs, 1)),
        });
    each.collect()
}

struct Search<'a> {
    chemistry: &'a Chemistry,
    reaction: &'a Reaction,
    wanted: Count,
    ingredients: &'a [Vec<Mixture>],
    /// The sets of ingredients from which no order led on.
    dead_ends: HashSet<Vec<bool>>,
    trials: usize,
    obstacle: Option<Obstacle>,
}

impl Search<'_> {
    fn react(&self, state: &mut Procedure, mixer: &[Name]) -> Result<(), Obstacle> {
        state.volume = state.volume.max(state.result.volume());
        for Ran(reaction, runs) in self.chemistry.react(&mut state.result, mixer) {
            (reaction.id == self.reaction.id).then_some(()).ok_or(Obstacle::Forms(reaction.id))?;
            state.runs += runs;
        }
        state.volume = state.volume.max(state.result.volume());
        Ok(())
    }

    fn add(&self, mut state: Procedure, next: usize) -> Result<Procedure, Obstacle> {
        state.order.push(next);
        for portion in &self.ingredients[next] {
            self.chemistry.blend(&mut state.result, portion);
            self.react(&mut state, &[])?;
        }
        Ok(state)
    }

    fn finish(&self, mut state: Procedure) -> Result<Procedure, Obstacle> {
        let is_done = |state: &Procedure| state.runs.whole_down() >= self.wanted;
        let least = self.reaction.min_temperature.filter(|&least| least <= HOTTEST);
        state.heat = least.filter(|&least| state.result.temperature < least && !is_done(&state));
        // All that reacts at a lower temperature does so on the way.
        for _ in 0..REACTIONS_IN_A_ROW {
            let Some(goal) =
                state.heat.filter(|&goal| state.result.temperature < goal && !is_done(&state))
            else {
                break;
            };
            state.result.temperature =
                self.chemistry.next_threshold(&state.result).map_or(goal, |next| next.min(goal));
            self.react(&mut state, &[])?;
        }
        self.react(&mut state, &self.reaction.mixing)?;
        match self.reaction.max_temperature {
            _ if is_done(&state) => Ok(state),
            Some(most)
                if state.result.temperature > most && least.is_none_or(|own| own <= most) =>
            {
                Err(Obstacle::TooWarm)
            }
            _ => Err(Obstacle::Inert),
        }
    }

    fn go_on(&mut self, state: Result<Procedure, Obstacle>) -> Option<Procedure> {
        let is_whole = |state: &Procedure| state.order.len() == self.ingredients.len();
        let state =
            state.and_then(|state| if is_whole(&state) { self.finish(state) } else { Ok(state) });
        let state =
            state.inspect_err(|&obstacle| _ = self.obstacle.get_or_insert(obstacle)).ok()?;
        if state.order.len() == self.ingredients.len() {
            return Some(state);
        }
        let is_added =
            Vec::from_iter((0..self.ingredients.len()).map(|n| state.order.contains(&n)));
        self.dead_ends.insert(is_added.clone()).then_some(())?;
        (0..is_added.len()).filter(|&n| !is_added[n]).find_map(|next| {
            self.trials = self.trials.checked_sub(1)?;
            self.go_on(self.add(state.clone(), next))
        })
    }
}

/// How to get at least some runs of a reaction, and no other reaction, by adding ingredients to `start`.
/// Each ingredient is added in its portions, one after another.
///
/// # Errors
/// What stands in the way of the first order that was tried.
pub fn procedure(
    chemistry: &Chemistry,
    (reaction, wanted): (&Reaction, Count),
    start: Mixture,
    ingredients: &[Vec<Mixture>],
) -> Result<Procedure, Obstacle> {
    let (dead_ends, volume) = (HashSet::default(), start.volume());
    let mut search = Search {
        chemistry,
        reaction,
        wanted,
        ingredients,
        dead_ends,
        trials: TRIALS,
        obstacle: None,
    };
    let start =
        Procedure { order: Vec::new(), heat: None, volume, result: start, runs: Quantity::ZERO };
    let found = (ingredients.len() <= 64).then(|| search.go_on(Ok(start))).flatten();
    found.ok_or(search.obstacle.unwrap_or(Obstacle::Inert))
}
