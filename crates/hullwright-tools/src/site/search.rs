//! What the search looks through.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::manual::{Heading, Manual, RecipeNumber, Thing};

/// The library that does the searching. `vendor/README.md` says where it is from.
pub(super) const LIBRARY: &str = concat!(
    "/* MiniSearch\n",
    include_str!("../../vendor/minisearch/LICENSE.txt"),
    "*/\n",
    include_str!("../../vendor/minisearch/index.js"),
);

/// How likely a player is to mean a thing, of several with like names.
fn weight(thing: &Thing, manual: &Manual) -> usize {
    let uses = thing.used_in.len() + thing.tool_in.len() + thing.station_of.len();
    // Of many that are called "airlock", it is the one whose id, or whose recipe's, is that too.
    let mut headings =
        thing.made_by.iter().map(|&number| &manual[number].heading).chain([&thing.heading]);
    let is_namesake = headings.any(|own| own.id.eq_ignore_ascii_case(&own.name.replace(' ', "")));
    5 * usize::from(is_namesake)
        + 4 * (uses + 1).ilog2() as usize
        + 20 * usize::from(!thing.made_by.is_empty())
        + 5 * usize::from(!thing.sources.is_empty())
}

/// A script, since a page that is opened from a folder may not fetch JSON.
///
/// A recipe is found by way of what it makes, so that each thing is there once.
pub(super) fn index(manual: &Manual) -> String {
    let row = |own: &Heading, kind: &str, weight: usize, aliases: &[&str]| {
        json!([
            own.name,
            own.id,
            kind,
            own.page,
            own.picture.as_ref().or(own.colour.as_ref()),
            weight,
            aliases
        ])
    };
    let mut owners = BTreeMap::<RecipeNumber, &Heading>::new();
    let things = manual
        .entities
        .values()
        .map(|own| (own, "thing"))
        .chain(manual.reagents.values().map(|own| (own, "reagent")));
    let mut rows = Vec::from_iter(things.map(|(thing, kind)| {
        let is_result = |number: &&RecipeNumber| {
            let first = manual[**number].gives.first();
            first.is_some_and(|own| own.reagent.or(own.entity) == Some(thing.heading.id))
        };
        let own = Vec::from_iter(thing.made_by.iter().filter(is_result));
        owners.extend(own.iter().map(|&&number| (number, &thing.heading)));
        // The menu may call it something else. A page about grinding is named after what is ground.
        let named =
            own.iter().map(|&&number| &manual[number]).filter(|recipe| recipe.graph.is_some());
        let names = BTreeSet::from_iter(
            named
                .flat_map(|recipe| [&*recipe.heading.name, recipe.heading.id.as_str()])
                .filter(|name| *name != thing.heading.name),
        );
        row(&thing.heading, kind, weight(thing, manual), &Vec::from_iter(names))
    }));
    let orphans = (0..)
        .map(RecipeNumber)
        .zip(&manual.recipes)
        .filter(|(number, _)| !owners.contains_key(number));
    rows.extend(orphans.map(|(_, recipe)| row(&recipe.heading, "recipe", 1, &[])));
    rows.extend(manual.categories.iter().map(|own| row(&own.heading, "category", 1, &[])));
    rows.extend(manual.graphs.values().map(|own| row(&own.heading, "graph", 0, &[])));
    rows.extend(manual.maps.iter().map(|own| row(&own.heading, "map", 10, &[])));
    format!("var searchIndex = {};\n", serde_json::Value::from(rows))
}
