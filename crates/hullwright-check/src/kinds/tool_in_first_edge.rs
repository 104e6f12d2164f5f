use hullwright_world::behaviour::Need;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "tool-in-first-edge",
    level: "error",
    summary: "The first edge of a recipe has a step that takes no item.",
    explanation: "That edge is done in one go from what the player carries, and the game throws an \
        exception at a tool step. Add a node after the items, and put the tool on the edge from \
        there.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker.each_recipe(|_, graph, recipe| {
        let steps = &checker.rules[*recipe.path.first()?].steps;
        let step = steps
            .iter()
            .find(|step| step.kind.need().is_some_and(|need| !matches!(need, Need::Item { .. })))?;
        let text = format!(
            "the first edge of the recipe `{}` can only take items, but asks for {}",
            recipe.id, step.kind
        );
        Some(Fault::error(graph, step.kind.written.span(), text))
    })
}
