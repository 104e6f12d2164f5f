//! Warns of the misspelt fields that a command's answer may rest on.

use std::collections::BTreeSet;
use std::sync::Arc;

use hullwright::Name;
use hullwright::check::Checker;
use hullwright::content::schema::Aspect;
use hullwright::content::{Problem, Prototype};
use hullwright::scenario::Playback;
use hullwright::world::Rules;
use hullwright::world::prelude::*;
use hullwright::world::rules::{NodeEntity, Recipe};

fn find(
    rules: &Arc<Rules>,
    aspects: &[Aspect],
    is_used: impl Fn(Prototype<'_>) -> bool,
) -> Vec<Problem> {
    Checker::new(rules).slips(aspects, is_used).into_iter().map(|found| found.problem).collect()
}

/// Those in any recipe, graph or entity. A plan rests on them all, and so does a failure to find something.
pub(crate) fn in_any_recipe(rules: &Arc<Rules>) -> Vec<Problem> {
    find(rules, &[Aspect::Building], |_| true)
}

/// Those in some recipes, their graphs and the entities on them, and in the `items` that they used.
pub(crate) fn in_recipes(
    rules: &Arc<Rules>,
    recipes: &[&Recipe],
    mut items: BTreeSet<Name>,
) -> Vec<Problem> {
    let graphs = recipes.iter().filter_map(|recipe| rules.graph(recipe.graph));
    for &(_, node) in graphs.flat_map(|graph| &graph.nodes) {
        if let NodeEntity::Fixed(kind) = rules[node].entity {
            items.insert(rules[kind].id);
        }
    }
    find(rules, &[Aspect::Building], |prototype| match prototype.kind().as_str() {
        "construction" => recipes.iter().any(|recipe| recipe.id == prototype.id()),
        "constructionGraph" => recipes.iter().any(|recipe| recipe.graph == prototype.id()),
        "entity" => items.contains(&prototype.id()),
        kind => ["stack", "tool", "wireLayout"].contains(&kind),
    })
}

/// Those in the entities that a scenario spawned, or in any if it failed, and in all other kinds of prototype.
pub(crate) fn in_scenario(playback: &Playback) -> Vec<Problem> {
    find(playback.world.rules(), &[Aspect::Building, Aspect::Damage], |prototype| {
        prototype.kind() != "entity"
            || !playback.passed()
            || playback.spawned.contains(&prototype.id())
    })
}
