use foldhash::HashSet;
use hullwright_content::Prototype;
use hullwright_core::Name;
use hullwright_world::mechanisms::Board;
use hullwright_world::prelude::*;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unprinted-board",
    level: "warning",
    summary: "A board has a lathe recipe that no lathe offers.",
    explanation: "Players cannot print it. Add the recipe to a `latheRecipePack`, and that pack to the \
        `staticPacks` or `dynamicPacks` of a lathe. This is reported only where lathes print other boards.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let offered = offered(checker);
    let boards = checker.concrete("latheRecipe").filter(|&recipe| is_board(checker, recipe));
    let (printed, others): (Vec<_>, Vec<_>) =
        boards.partition(|recipe| offered.contains(&recipe.id()));
    let faults = others.into_iter().filter(|_| !printed.is_empty()).filter_map(|recipe| {
        let fault =
            Fault::warning(recipe, recipe.written().get("id")?.span(), "no lathe offers it");
        Some(fault.help(how_to_offer(recipe)))
    });
    faults.collect()
}

/// The ids of the recipes that some station has.
pub(super) fn offered(checker: &Checker<'_>) -> HashSet<Name> {
    let stations = checker.rules.entities().iter().filter(|def| !def.is_abstract);
    stations.flat_map(|def| checker.rules.crafts_at(def)).map(|recipe| recipe.id).collect()
}

pub(super) fn is_board(checker: &Checker<'_>, recipe: Prototype<'_>) -> bool {
    let result = recipe.fields().get("result").and_then(|id| checker.rules.entity(id.text()?));
    result.is_some_and(|def| def.mechanism::<Board>().is_some())
}

/// In the words of this content: older games have no packs.
pub(super) fn how_to_offer(recipe: Prototype<'_>) -> String {
    let packs = Vec::from_iter(recipe.content().of_kind("latheRecipePack"));
    let lists_it = |pack: &&Prototype<'_>| {
        let all = pack.fields().get("recipes");
        all.is_some_and(|all| all.items().iter().any(|id| id.text() == Some(recipe.id())))
    };
    match packs.iter().find(lists_it) {
        Some(pack) => format!("it is in the pack `{}`, which no lathe has", pack.id()),
        None if packs.is_empty() => {
            "add it to the `staticRecipes` or `dynamicRecipes` of a lathe".into()
        }
        None => "add it to a `latheRecipePack`".into(),
    }
}
