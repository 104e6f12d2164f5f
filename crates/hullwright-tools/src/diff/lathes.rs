//! What lathes ask for their recipes, and which lathes offer each.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::Name;
use hullwright::content::Node;
use hullwright::world::prelude::*;

use super::{Change, Detail, Status};
use crate::Presenter;

#[derive(Default)]
struct Offer {
    cost: String,
    lathes: BTreeSet<Name>,
}

fn offers(side: &Presenter<'_>) -> BTreeMap<Name, Offer> {
    let recipes = side.rules.content().of_kind("latheRecipe").filter(|recipe| recipe.is_usable());
    let mut all = BTreeMap::from_iter(recipes.map(|recipe| {
        let materials = recipe.fields().get("materials").map_or(&[][..], Node::entries);
        let sorted = BTreeMap::from_iter(materials.iter().map(|it| (it.key, &it.value)));
        let cost =
            Vec::from_iter(sorted.iter().map(|(material, amount)| format!("{amount} {material}")));
        let cost = if cost.is_empty() { "nothing".into() } else { cost.join(", ") };
        (recipe.id(), Offer { cost, ..Offer::default() })
    }));
    for lathe in
        side.rules.entities().iter().filter(|def| !def.is_abstract && def.has_component("Lathe"))
    {
        for recipe in side.rules.crafts_at(lathe) {
            all.entry(recipe.id).and_modify(|offer| _ = offer.lathes.insert(lathe.id));
        }
    }
    all
}

pub(super) fn compare(old: &Presenter<'_>, new: &Presenter<'_>) -> Vec<Change> {
    let (before, after) = (offers(old), offers(new));
    let changes =
        BTreeSet::from_iter(before.keys().chain(after.keys())).into_iter().filter_map(|&id| {
            let (was, is) = (before.get(&id), after.get(&id));
            // A lathe that is itself new or gone would be named for each of its recipes.
            let only = |own: Option<&Offer>, other: Option<&Offer>, there: &Presenter<'_>| {
                let is_news = |lathe: &&Name| {
                    other.is_none_or(|it| {
                        !it.lathes.contains(lathe) && there.rules.entity(**lathe).is_some()
                    })
                };
                let lathes =
                    Vec::from_iter(own?.lathes.iter().filter(is_news).map(|lathe| lathe.as_str()));
                (!lathes.is_empty()).then(|| lathes.join(", "))
            };
            let details = [
                Detail::between(
                    "cost",
                    was.map(|it| it.cost.clone()),
                    is.map(|it| it.cost.clone()),
                ),
                Detail::between("offered by", only(was, is, new), only(is, was, old)),
            ];
            let details = Vec::from_iter(details.into_iter().flatten());
            (!details.is_empty())
                .then(|| Change::of("latheRecipe", id, Status::of(was, is), details))
        });
    changes.collect()
}
