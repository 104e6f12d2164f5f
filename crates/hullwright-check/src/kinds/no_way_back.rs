use hullwright_world::Rules;
use hullwright_world::prelude::*;
use hullwright_world::rules::{NodeId, Recipe};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::graphs::{is_torn, removes};

pub(super) const KIND: Kind = Kind {
    name: "no-way-back",
    level: "warning",
    summary: "Taking something apart stops at a stage, though the stages on both sides of it can be undone.",
    explanation: "The materials of the earlier stages are then lost. A stage that cannot be undone on purpose \
        is passed over if no later one leads back to it.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    checker.each_recipe(|_, owner, recipe| {
        let (node, earlier) = dead_end(rules, recipe)?;
        let text = format!(
            "taking apart stops at the node `{}`, which has no way back to `{}`",
            rules[node].name, rules[earlier].name
        );
        (!is_torn(owner, rules.graph(recipe.graph)?, rules))
            .then(|| Fault::warning(owner, rules[node].span, text))
    })
}

/// A stage of a recipe that cannot be undone, and the one before it.
fn dead_end(rules: &Rules, recipe: &Recipe) -> Option<(NodeId, NodeId)> {
    let first = rules[*recipe.path.first()?].from;
    let stages =
        Vec::from_iter([first].into_iter().chain(recipe.path.iter().map(|&it| rules[it].to)));
    let can_undo = |n: usize| {
        stages[..n].iter().any(|&earlier| rules.path(stages[n], earlier).is_some())
            || rules[stages[n]].edges.iter().any(|&edge| removes(rules, &rules[edge]))
    };
    let is_led_back_to = |n: usize| rules.path(stages[n + 1], stages[n]).is_some();
    let n =
        (2..stages.len() - 1).find(|&n| !can_undo(n) && can_undo(n - 1) && is_led_back_to(n))?;
    Some((stages[n], stages[n - 1]))
}
