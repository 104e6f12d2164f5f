//! The page of an entity or a reagent: how to get it, and what it is for.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::site::manual::{Amount, Choice, Method, Place, Recipe, RecipeNumber, Thing};
use crate::site::shell::Page;

/// A longer list is folded up.
const LONG_LIST: usize = 24;

/// The recipes that are shown with their ingredients. Any others are only named.
const SHOWN_IN_FULL: usize = 6;

impl Page<'_> {
    fn place(self, place: &Place) -> Markup {
        let heading = |id| self.manual.entities.get(&id).map(|own: &Thing| &own.heading);
        let (own, within) = (place.entity.and_then(heading), place.within.and_then(heading));
        html! {
            li {
                (self.icon(own.or(within)))
                div.sentence {
                    @match own {
                        Some(own) => { a href=(self.url(&own.page)) { (place.how) } }
                        None => (place.how),
                    }
                    @if let Some(within) = within { ", in " a href=(self.url(&within.page)) { (within.name) } }
                }
            }
        }
    }

    fn way(self, recipe: &Recipe) -> Markup {
        html! {
            section {
                h3 { a href=(self.url(&recipe.heading.page)) { (recipe.heading.name) } " " small { (recipe.categories.join(", ")) } }
                (self.amounts(&recipe.takes))
                @if let Some(station) = recipe.stations.first().filter(|_| recipe.stations.iter().all(|own| own.unlock.is_some())) {
                    p.note { (station.unlock.as_deref().unwrap_or_default()) }
                }
                p { a href=(self.url(&recipe.heading.page)) { @if recipe.steps.is_empty() { "Where to make it" } @else { "The steps" } } }
            }
        }
    }

    fn fold(
        self,
        id: &str,
        title: &str,
        recipes: &BTreeSet<RecipeNumber>,
        is_open: bool,
    ) -> Markup {
        html! {
            @if !recipes.is_empty() {
                details id=(id) open[is_open || recipes.len() <= LONG_LIST] {
                    summary { h2 { (title) " " small { (recipes.len()) } } }
                    (self.recipe_cards(recipes))
                }
            }
        }
    }

    pub(super) fn thing(self, thing: &Thing, kind: &str) -> Markup {
        let manual = self.manual;
        let mut ways = Vec::from_iter(thing.made_by.iter().copied());
        // A recipe that is meant for it comes before the hundred things that can be ground or cut up for it.
        ways.sort_by_key(|&number| {
            let recipe = &manual[number];
            let is_meant = recipe.heading.name.eq_ignore_ascii_case(&thing.heading.name);
            let is_to_be_had = |own: &Amount| {
                own.entity
                    .and_then(|id| manual.entities.get(&id))
                    .is_none_or(|it| !(it.sources.is_empty() && it.made_by.is_empty()))
            };
            (
                !is_meant,
                recipe.method == Method::Kitchen,
                !recipe.takes.iter().all(is_to_be_had),
                recipe.gives.len(),
                recipe.heading.name.len(),
            )
        });
        let others = BTreeSet::from_iter(ways.split_off(ways.len().min(SHOWN_IN_FULL)));
        html! {
            (self.title(&thing.heading, &html! { (kind) }, &thing.description))
            section #how-to-get {
                h2 { "How to get it" }
                @if ways.is_empty() {
                    p.note {
                        "No station makes this, and no recipe does."
                        @for note in &thing.notes { " " (note) }
                        @if thing.sources.is_empty() && thing.refund_of.is_empty() { " Nothing grows it, sells it or comes with it either." }
                    }
                }
                @if !thing.sources.is_empty() { ul #sources .amounts { @for place in &thing.sources { (self.place(place)) } } }
                @if !ways.is_empty() {
                    section #made-from { h3 { "Made from" } div.columns { @for &number in &ways { (self.way(&manual[number])) } } }
                }
                (self.fold("also-from", "Also comes from", &others, false))
                (self.fold("refund-of", "Comes from taking apart", &thing.refund_of, false))
            }
            (self.fold("used-in", "Used in", &thing.used_in, true))
            (self.fold("tool-in", "A tool in", &thing.tool_in, false))
            (self.fold("station-of", "Makes", &thing.station_of, true))
            @if !thing.choices.is_empty() {
                section #will-do-as {
                    h2 { "Will do as" }
                    ul.cards { @for choice in thing.choices.iter().filter_map(|id| manual.choices.get(id)) {
                        (self.card(&choice.heading, &format!("used in {}", choice.used_in.len())))
                    } }
                }
            }
            @if kind == "Thing" { (self.on_maps(thing.heading.id)) }
            @if !thing.graphs.is_empty() { h2 { "A stage of" } (self.graph_cards(&thing.graphs)) }
        }
    }

    pub(super) fn choice(self, choice: &Choice) -> Markup {
        let members = choice.entities.iter().filter_map(|id| self.manual.entities.get(id));
        html! {
            (self.title(&choice.heading, &html! { "Choice" }, "Any of these will do."))
            ul.cards { @for entity in members { (self.card(&entity.heading, &entity.heading.id)) } }
            section #used-in { h2 { "Used in" } (self.recipe_cards(&choice.used_in)) }
        }
    }
}
