use foldhash::HashSet;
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
    let rules = checker.rules;
    let stations = rules.entities().iter().filter(|def| !def.is_abstract);
    let offered: HashSet<_> =
        stations.flat_map(|def| rules.crafts_at(def)).map(|recipe| recipe.id).collect();
    let boards = checker.concrete("latheRecipe").filter(|recipe| {
        let result = recipe.fields().get("result").and_then(|id| rules.entity(id.text()?));
        result.is_some_and(|def| def.mechanism::<Board>().is_some())
    });
    let (printed, others): (Vec<_>, Vec<_>) =
        boards.partition(|recipe| offered.contains(&recipe.id()));
    let faults = others.into_iter().filter(|_| !printed.is_empty()).filter_map(|recipe| {
        let lists_it = |pack: &hullwright_content::Prototype<'_>| {
            pack.fields()
                .get("recipes")
                .is_some_and(|all| all.items().iter().any(|id| id.text() == Some(recipe.id())))
        };
        let help = match checker.content.of_kind("latheRecipePack").find(lists_it) {
            Some(pack) => format!("it is in the pack `{}`, which no lathe has", pack.id()),
            None => "add it to a `latheRecipePack`".into(),
        };
        Some(
            Fault::warning(recipe, recipe.written().get("id")?.span(), "no lathe offers it")
                .help(help),
        )
    });
    faults.collect()
}
