use hullwright_core::Count;
use serde::{Deserialize, Serialize};

use crate::{Book, Cost, ItemId, RecipeId};

/// What a planner found out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// No plan costs less than this one.
    Optimal(Plan),
    /// The budget ran out with this plan in hand.
    Valid {
        /// The best that was found.
        plan: Plan,
        /// No plan costs less than this.
        lower_bound: Cost,
    },
    /// There is no plan. The shortfall is missing if it was not asked for.
    Impossible(Option<Shortfall>),
    /// The budget ran out, or the numbers grew past 63 bits, before any plan was found.
    Undecided {
        /// No plan costs less than this.
        lower_bound: Cost,
    },
}

impl Answer {
    /// The plan, if there is one.
    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Optimal(plan) | Self::Valid { plan, .. } => Some(plan),
            Self::Impossible(_) | Self::Undecided { .. } => None,
        }
    }
}

impl Book {
    /// An answer in a line of English, with the names of its recipes or of what is missing.
    pub fn describe(&self, answer: &Answer) -> String {
        let list =
            |parts: Vec<String>| if parts.is_empty() { "nothing".into() } else { parts.join(", ") };
        match answer {
            Answer::Optimal(plan) | Answer::Valid { plan, .. } => {
                let crafts = plan.steps.iter().filter(|step| !self[step.recipe].is_bookkeeping);
                format!(
                    "craft {}",
                    list(
                        crafts
                            .map(|step| format!("{} × {}", self[step.recipe].name, step.times))
                            .collect()
                    )
                )
            }
            Answer::Impossible(Some(Shortfall { items, .. })) => {
                format!(
                    "impossible without {}",
                    list(
                        items
                            .iter()
                            .map(|&(item, count)| format!("{count} {}", self.name(item)))
                            .collect()
                    )
                )
            }
            Answer::Impossible(None) => "impossible".into(),
            Answer::Undecided { .. } => "undecided within the budget".into(),
        }
    }
}

/// What to do, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// How many lots to take of each of the task's offers, by its index. That comes first.
    pub taken: Vec<(usize, Count)>,
    /// The crafts.
    pub steps: Vec<Step>,
    /// The cost of both.
    pub cost: Cost,
}

/// Crafts of one recipe, one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// The recipe.
    pub recipe: RecipeId,
    /// How many crafts; at least 1.
    pub times: Count,
}

/// Items with which an impossible task could be done. They are raw ones, tools and stations, or more of
/// what is at hand; the goal itself only if nothing else would do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shortfall {
    /// The items.
    pub items: Vec<(ItemId, Count)>,
    /// Whether no fewer would do. It is false only if the budget ran out.
    pub is_least: bool,
}
