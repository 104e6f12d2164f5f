use hullwright_world::prelude::*;
use hullwright_world::rules::RecipeFault;

use crate::graphs::{is_torn, span_of};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "recipe-no-path",
    level: "error",
    summary: "No edges lead from the `startNode` of a recipe to its `targetNode`.",
    explanation: "The recipe is in the menu, and can never be started.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker.each_recipe(|owner, graph, recipe| {
        let Err(RecipeFault::NoPath(start, target)) = recipe.first else { return None };
        let text =
            format!("no edges of the graph `{}` lead from `{start}` to `{target}`", recipe.graph);
        (!is_torn(graph, checker.rules.graph(recipe.graph)?, checker.rules))
            .then(|| Fault::error(owner, span_of(owner, "targetNode"), text))
    })
}
