//! The plays of craft recipes, lathes and microwaves, from the recipes that the engine itself goes by.

use std::collections::BTreeMap;

use hullwright_core::{Count, Name};
use hullwright_ss14::MEAL_KINDS;
use hullwright_world::Rules;
use hullwright_world::behaviour::ItemFilter;
use hullwright_world::prelude::*;
use hullwright_world::rules::CraftRecipe;
use rayon::prelude::*;

use super::{Economy, Holding, Play, PlayAction, Source};
use crate::graphs::span_of;

impl Economy {
    pub(super) fn add_crafts(&mut self, rules: &Rules) {
        let stations =
            rules.entities().par_iter().filter(|def| def.station().is_some() && !def.is_abstract);
        let stations: Vec<_> = stations.map(|def| (def.id, rules.crafts_at(def))).collect();
        // Of the stations that can be stocked for a recipe, only the one that makes it cheapest matters.
        let mut cheapest = BTreeMap::<_, (Count, Option<Name>, &CraftRecipe)>::new();
        for &(station, recipes) in &stations {
            let is_stocked = |&(store, _): &(Name, Count)| {
                recipes.iter().any(|other| other.stores.iter().any(|&(own, _)| own == store))
            };
            for recipe in recipes.iter().filter(|recipe| recipe.draws.iter().all(is_stocked)) {
                let offer = (
                    recipe.draws.iter().map(|&(_, amount)| amount).sum(),
                    Some(station),
                    &**recipe,
                );
                let best = cheapest
                    .entry((recipe.id, offer.1.filter(|_| !recipe.stores.is_empty())))
                    .or_insert(offer);
                *best = std::cmp::min_by_key(*best, offer, |offer| offer.0);
            }
        }
        let by_hand = rules
            .crafts()
            .iter()
            .filter(|recipe| recipe.stations.is_empty())
            .map(|recipe| (None, &**recipe));
        for (station, recipe) in
            cheapest.into_values().map(|(_, station, recipe)| (station, recipe)).chain(by_hand)
        {
            // One that takes nothing is a source by design, and reagents are not followed.
            if recipe.reagents.is_empty() && !(recipe.takes.is_empty() && recipe.draws.is_empty()) {
                self.add_craft(rules, station, recipe);
            }
        }
    }

    fn add_craft(&mut self, rules: &Rules, station: Option<Name>, recipe: &CraftRecipe) {
        let stores =
            |amounts: &[(Name, Count)]| {
                Vec::from_iter(amounts.iter().map(|&(store, count)| {
                    (Holding::Store(station.unwrap_or_default(), store), count)
                }))
            };
        let items = recipe.takes.iter().map(|ingredient| {
            let exact = match ingredient.filter {
                ItemFilter::Stack(id) => {
                    rules.catalog().stack(id).and_then(|stack| rules.entity(stack.spawn?))
                }
                ItemFilter::Prototype(id) => rules.entity(id),
                _ => None,
            };
            (
                exact.map_or_else(
                    || Holding::Any(ingredient.filter.clone()),
                    |def| Holding::Good(def.usual),
                ),
                ingredient.amount,
            )
        });
        let goods = recipe.gives.iter().map(|&(kind, count)| (rules[kind].usual, count));
        let written = ["craftRecipe", "latheRecipe", MEAL_KINDS[0], MEAL_KINDS[1]]
            .into_iter()
            .find_map(|kind| Some((kind, rules.content().get(kind, recipe.id)?)));
        let sources = written.into_iter().flat_map(|(kind, owner)| {
            goods.clone().map(move |(good, _)| Source {
                kind,
                id: owner.id(),
                span: span_of(owner, "id"),
                good,
                is_action: false,
            })
        });
        let play = Play {
            action: PlayAction::Craft { recipe: recipe.id, station },
            subject: None,
            result: None,
            takes: self.numbered(items.chain(stores(&recipe.draws)).collect(), None),
            gives: self.numbered(
                goods
                    .clone()
                    .map(|(good, count)| (Holding::Good(good), count))
                    .chain(stores(&recipe.stores))
                    .collect(),
                None,
            ),
            times: 1,
            preferred: Vec::new(),
            sources: sources.collect(),
        };
        self.plays.push(play);
    }
}
