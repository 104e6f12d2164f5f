//! The pages of a manual.

mod map;
mod recipe;
mod thing;

use std::collections::BTreeMap;

use hullwright::Name;
use maud::{Markup, html};
use rayon::prelude::*;

use super::addresses::Gallery;
use super::manual::{Amount, Category, Graph, Heading, Manual, Method, RecipeNumber, Thing};
use super::shell::Page;
use crate::Portrait;
use crate::diagram::{Line, Links};

/// Each page, with its path.
pub(super) fn all(manual: &Manual) -> Vec<(String, Markup)> {
    let (top, inner) = (Page { manual, root: "" }, Page { manual, root: "../" });
    let page = |heading: &Heading, body| (heading.page.clone(), inner.around(&heading.name, &body));
    let lists = [
        ("index.html", manual.title.as_str(), top.index()),
        ("entities.html", "Things", top.things("Things", &manual.entities)),
        ("reagents.html", "Reagents", top.things("Reagents", &manual.reagents)),
        ("search.html", "Search", html! { h1 { "Search" } ul #all-results .cards {} }),
        ("graphs.html", "Graphs", top.graphs()),
        ("credits.html", "Credits", top.credits()),
    ];
    let mut pages =
        lists.map(|(path, title, body)| (path.to_owned(), top.around(title, &body))).to_vec();
    pages.par_extend(
        manual
            .categories
            .par_iter()
            .map(|category| page(&category.heading, inner.category(category))),
    );
    pages.par_extend(
        manual.recipes.par_iter().map(|recipe| page(&recipe.heading, inner.recipe(recipe))),
    );
    pages.par_extend(
        manual.entities.par_iter().map(|(_, own)| page(&own.heading, inner.thing(own, "Thing"))),
    );
    pages.par_extend(
        manual.reagents.par_iter().map(|(_, own)| page(&own.heading, inner.thing(own, "Reagent"))),
    );
    pages.par_extend(
        manual.graphs.par_iter().map(|(_, graph)| page(&graph.heading, inner.graph(graph))),
    );
    pages.par_extend(
        manual.choices.par_iter().map(|(_, choice)| page(&choice.heading, inner.choice(choice))),
    );
    pages.extend(manual.maps.iter().map(|chart| page(&chart.heading, inner.map(chart))));
    pages.extend(
        (!manual.maps.is_empty()).then(|| ("maps.html".into(), top.around("Maps", &top.maps()))),
    );
    pages
}

impl Amount {
    /// For what a station holds, how many items that is.
    fn items(&self) -> Option<f64> {
        Some((self.count?.0 as f64 / self.per_item?.0 as f64 * 100.0).round() / 100.0)
    }

    /// Its number and its name as a player would say them, such as `15` and `steel sheets`.
    fn in_words(&self) -> (Option<String>, String) {
        match (self.units, self.items().zip(self.unit.as_ref())) {
            (Some(units), _) => (Some(format!("{units} u")), self.name.clone()),
            (_, Some((items, unit))) => (Some(items.to_string()), format!("{} {unit}", self.name)),
            _ => (self.count.map(|count| count.to_string()), self.name.clone()),
        }
    }
}

/// The parts that several pages have.
impl Page<'_> {
    fn picture(self, path: Option<&String>) -> Markup {
        html! {
            @match path {
                Some(path) => { img.icon src=(self.url(path)) alt="" loading="lazy"; }
                None => { span.icon {} }
            }
        }
    }

    /// The picture of something, or the colour of a reagent.
    fn icon(self, heading: Option<&Heading>) -> Markup {
        match heading.and_then(|own| own.colour.as_ref().filter(|_| own.picture.is_none())) {
            Some(colour) => html! { span.icon.swatch style={ "color: " (colour) } {} },
            None => self.picture(heading.and_then(|own| own.picture.as_ref())),
        }
    }

    fn portrait(self, portrait: Option<&Portrait>) -> Markup {
        self.picture(portrait.map(Gallery::path).as_ref())
    }

    fn card(self, heading: &Heading, note: &str) -> Markup {
        html! { li { a href=(self.url(&heading.page)) { (self.icon(Some(heading))) span { (heading.name) small { (note) } } } } }
    }

    fn recipe_cards<'a>(self, numbers: impl IntoIterator<Item = &'a RecipeNumber>) -> Markup {
        html! { ul.cards { @for &number in numbers { (self.card(&self.manual[number].heading, &self.manual[number].heading.id)) } } }
    }

    fn link(self, id: Name) -> Markup {
        let heading = self.manual.entities.get(&id).map(|entity| &entity.heading);
        html! { @if let Some(heading) = heading { a href=(self.url(&heading.page)) title=(id) { (heading.name) } } }
    }

    fn title(self, heading: &Heading, kind: &Markup, description: &str) -> Markup {
        html! {
            div.title {
                (self.icon(Some(heading)))
                div { h1 { (heading.name) } p.kind { (kind) " · " code { (heading.id) } } }
            }
            @if !description.is_empty() { p.description { (description) } }
        }
    }

    fn amounts(self, amounts: &[Amount]) -> Markup {
        let manual = self.manual;
        html! {
            ul.amounts {
                @for amount in amounts {
                    @let thing = amount.reagent.and_then(|id| manual.reagents.get(&id)).or_else(|| manual.entities.get(&amount.entity?));
                    @let (first, (number, name)) = (thing.map(|own| &own.heading), amount.in_words());
                    li {
                        (self.icon(first))
                        div {
                            @if let Some(number) = number { b { (number) } " " }
                            @match first {
                                Some(first) => { a href=(self.url(&first.page)) { (name) } }
                                None => (name),
                            }
                            @if amount.is_catalyst { small { " as a catalyst" } }
                            @if let Some((items, first)) = amount.items().zip(first).filter(|_| amount.unit.is_none()) {
                                small { " = " (items) " × " (first.name) }
                            }
                            @if let Some(choice) = amount.choice.and_then(|id| manual.choices.get(&id)) {
                                " " a.others href=(self.url(&choice.heading.page)) { "or " (choice.entities.len() - 1) " more" }
                            }
                        }
                    }
                }
                @if amounts.is_empty() { li.none { "Nothing" } }
            }
        }
    }

    fn lines(self, lines: &[Line]) -> Markup {
        html! { ul.amounts { @for line in lines { li class=(line.role.class()) { (self.portrait(line.icon.as_deref())) (line.text) } } } }
    }
}

impl Page<'_> {
    fn index(self) -> Markup {
        let manual = self.manual;
        html! {
            h1 { (manual.title) }
            p.description { (manual.recipes.len()) " recipes, " (manual.entities.len()) " things" @if !manual.reagents.is_empty() { ", " (manual.reagents.len()) " reagents" } " and " (manual.graphs.len()) " graphs." }
            @for (method, title) in [(Method::Construction, "Built and crafted from the menu"), (Method::Craft, "Made at a station or by hand"), (Method::Kitchen, "Mixed, ground, cut and assembled")] {
                @let categories: Vec<_> = manual.categories.iter().filter(|category| category.method == method).collect();
                @if !categories.is_empty() {
                    h2 { (title) }
                    ul.cards { @for category in categories {
                        @let count = category.recipes.len();
                        (self.card(&category.heading, &format!("{count} recipe{}", if count == 1 { "" } else { "s" })))
                    } }
                }
            }
        }
    }

    fn category(self, category: &Category) -> Markup {
        html! { h1 { (category.heading.name) } (self.recipe_cards(&category.recipes)) }
    }

    fn things(self, title: &str, all: &BTreeMap<Name, Thing>) -> Markup {
        let mut all = Vec::from_iter(all.values().map(|own| &own.heading));
        all.sort_by_cached_key(|heading| heading.name.to_lowercase());
        html! { h1 { (title) } ul.cards { @for heading in all { (self.card(heading, &heading.id)) } } }
    }

    fn graph_cards<'a>(self, ids: impl IntoIterator<Item = &'a Name>) -> Markup {
        let graphs = ids.into_iter().filter_map(|id| self.manual.graphs.get(id));
        html! { ul.cards { @for graph in graphs { (self.card(&graph.heading, &format!("{} stages", graph.diagram.nodes.len()))) } } }
    }

    fn graphs(self) -> Markup {
        html! { h1 { "Graphs" } p.description { "Each shows the stages of something, and the steps between them." } (self.graph_cards(self.manual.graphs.keys())) }
    }

    fn credits(self) -> Markup {
        html! {
            h1 { "Credits" }
            p.description { "The pictures are made from these files. All that these pages say is also in " a href="data.json" { "data.json" } "." }
            p.description { "The search uses MiniSearch, by Luca Ongaro, under the MIT licence." }
            dl.credits { @for credit in &self.manual.credits {
                dt { code { (credit.path) } " " b { (credit.licence.as_deref().unwrap_or("Its licence is not stated in an RSI")) } }
                dd { (credit.copyright.as_deref().unwrap_or_default()) }
            } }
        }
    }

    fn graph(self, Graph { heading, recipes, diagram }: &Graph) -> Markup {
        let manual = self.manual;
        let links = Links {
            picture: &|portrait| self.url(&Gallery::path(portrait)),
            entity: &|id| Some(self.url(&manual.entities.get(&id)?.heading.page)),
        };

        html! {
            (self.title(heading, &html! { "Graph" }, ""))
            input #fit type="checkbox" checked; label for="fit" { " Fit to the window" }
            span.legend { " · Solid arrows lead on, and dashed ones back. What must hold first is in the list below." }
            div.canvas tabindex="0" role="region" aria-label="The graph, which the list below repeats" {
                (diagram.markup(&links, "").unwrap_or_else(|error| html! { p.note { (error) } }))
            }
            h2 { "Every step" }
            div.columns { @for arrow in &diagram.edges { section {
                h3 { (diagram.nodes[arrow.from].title) " → " (diagram.nodes[arrow.to].title) }
                (self.lines(&arrow.lines))
            } } }
            @if !recipes.is_empty() { h2 { "Recipes" } (self.recipe_cards(recipes)) }
        }
    }
}
