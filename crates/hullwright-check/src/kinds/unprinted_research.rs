use hullwright_content::Node;
use rayon::prelude::*;

use super::unprinted_board::{how_to_offer, is_board, offered};
use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unprinted-research",
    level: "warning",
    summary: "A technology unlocks a recipe that no lathe offers.",
    explanation: "Players pay for the research and can print nothing. Add the recipe to the `dynamicPacks` or \
        `dynamicRecipes` of a lathe. A board is reported as an `unprinted-board`.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let offered = offered(checker);
    let shown = checker.concrete("technology").filter(|technology| {
        !offered.is_empty() && technology.fields().field("hidden") != Ok(true)
    });
    let faults = shown.flat_map_iter(|technology| {
        let unlocks = technology.fields().get("recipeUnlocks").map_or(&[][..], Node::items);
        Vec::from_iter(unlocks.iter().filter_map(|written| {
            let recipe = checker.content.get("latheRecipe", written.text()?)?;
            let result = recipe.fields().get("result").and_then(Node::text);
            let is_sound = result.is_none_or(|id| checker.rules.entity(id).is_some());
            (is_sound && !offered.contains(&recipe.id()) && !is_board(checker, recipe)).then(|| {
                let text = format!("it unlocks `{}`, which no lathe offers", recipe.id());
                Fault::warning(technology, written.span(), text).help(how_to_offer(recipe))
            })
        }))
    });
    faults.collect()
}
