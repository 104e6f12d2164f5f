use crate::finding::listed;
use crate::graphs::edge_name;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "condition-in-first-edge",
    level: "warning",
    summary: "The first edge of a recipe has conditions.",
    explanation: "There is no entity yet to test them on, so the game never does. What a site must pass \
        belongs in the `conditions` of the recipe.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker.each_recipe(|_, graph, recipe| {
        let edge = &checker.rules[*recipe.path.first()?];
        let first = edge.conditions.first().filter(|_| checker.is_bare_start(edge.from))?;
        let names = listed(edge.conditions.iter().map(|condition| condition.name));
        Some(Fault::warning(
            graph,
            first.written.span(),
            format!(
                "{} begins the recipe `{}`, so {names} is never tested",
                edge_name(edge, checker.rules),
                recipe.id
            ),
        ))
    })
}
