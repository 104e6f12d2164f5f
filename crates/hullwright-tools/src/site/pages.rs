//! The pages of a manual.

use std::collections::BTreeSet;

use hullwright::Name;
use maud::{Markup, html};
use rayon::prelude::*;

use super::addresses::Gallery;
use super::manual::{
    Amount, Category, Choice, Entity, Graph, Heading, Manual, Method, Recipe, RecipeNumber,
};
use super::shell::Page;
use crate::Portrait;
use crate::diagram::{Line, Links, Stop};

/// A longer list of tools' uses is folded up.
const LONG_LIST: usize = 24;

/// Each page, with its path.
pub(super) fn all(manual: &Manual) -> Vec<(String, Markup)> {
    let (top, inner) = (Page { manual, root: "" }, Page { manual, root: "../" });
    let page = |heading: &Heading, body| (heading.page.clone(), inner.around(&heading.name, &body));
    let lists = [
        ("index.html", manual.title.as_str(), top.index()),
        ("entities.html", "Things", top.entities()),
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
        manual.entities.par_iter().map(|(_, entity)| page(&entity.heading, inner.entity(entity))),
    );
    pages.par_extend(
        manual
            .graphs
            .par_iter()
            .map(|(id, graph)| (graph.page.clone(), inner.around(id, &inner.graph(graph)))),
    );
    pages.par_extend(
        manual.choices.par_iter().map(|(_, choice)| page(&choice.heading, inner.choice(choice))),
    );
    pages
}

fn seconds(time: f64) -> String {
    format!("{} s", (time * 10.0).round() / 10.0)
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

    fn portrait(self, portrait: Option<&Portrait>) -> Markup {
        self.picture(portrait.map(Gallery::path).as_ref())
    }

    fn card(self, heading: &Heading, note: &str) -> Markup {
        html! { li { a href=(self.url(&heading.page)) { (self.picture(heading.picture.as_ref())) span { (heading.name) small { (note) } } } } }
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
                (self.picture(heading.picture.as_ref()))
                div { h1 { (heading.name) } p.kind { (kind) " · " code { (heading.id) } } }
            }
            @if !description.is_empty() { p.description { (description) } }
        }
    }

    fn amounts(self, amounts: &[Amount]) -> Markup {
        html! {
            ul.amounts {
                @for amount in amounts {
                    @let first = amount.entity.and_then(|id| self.manual.entities.get(&id)).map(|entity| &entity.heading);
                    li {
                        (self.picture(first.and_then(|first| first.picture.as_ref())))
                        div {
                            @if let Some(count) = amount.count { b { (count) } " " }
                            @match first {
                                Some(first) => { a href=(self.url(&first.page)) { (amount.name) } }
                                None => (amount.name),
                            }
                            @if let Some(((count, each), first)) = amount.count.zip(amount.per_item).zip(first) {
                                small { " = " ((count.0 as f64 / each.0 as f64 * 100.0).round() / 100.0) " × " (first.name) }
                            }
                            @if let Some(choice) = amount.choice.and_then(|id| self.manual.choices.get(&id)) {
                                " " a.others href=(self.url(&choice.heading.page)) { "or " (choice.entities.len() - 1) " more" }
                            }
                        }
                    }
                }
                @if amounts.is_empty() { li.none { "Nothing" } }
            }
        }
    }

    /// Where a board decides what stands at a node, that is the recipe's result.
    fn stop(self, stop: &Stop, recipe: &Recipe) -> Markup {
        let result =
            recipe.gives.first().and_then(|amount| self.manual.entities.get(&amount.entity?));
        if let Some(Entity { heading, .. }) =
            result.filter(|_| stop.entity.is_none() && recipe.path.last() == Some(&stop.node))
        {
            return html! { a.stop href=(self.url(&heading.page)) { (self.picture(heading.picture.as_ref())) span { (stop.node) small { (heading.name) } } } };
        }
        let body = html! { (self.portrait(stop.picture.as_deref())) span { (stop.node) small { (stop.name) } } };
        match stop.entity.and_then(|id| self.manual.entities.get(&id)) {
            Some(entity) => html! { a.stop href=(self.url(&entity.heading.page)) { (body) } },
            None => html! { span.stop { (body) } },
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
            p.description { (manual.recipes.len()) " recipes, " (manual.entities.len()) " things and " (manual.graphs.len()) " graphs." }
            @for (method, title) in [(Method::Construction, "Built and crafted from the menu"), (Method::Craft, "Made at a station or by hand")] {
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

    fn entities(self) -> Markup {
        let mut all: Vec<_> = self.manual.entities.values().map(|entity| &entity.heading).collect();
        all.sort_by_cached_key(|heading| heading.name.to_lowercase());
        html! { h1 { "Things" } ul.cards { @for heading in all { (self.card(heading, &heading.id)) } } }
    }

    fn graph_cards<'a>(self, ids: impl IntoIterator<Item = &'a Name>) -> Markup {
        let card = |(&id, graph): (&Name, &Graph)| {
            let heading = Heading {
                id,
                name: id.to_string(),
                page: graph.page.clone(),
                picture: graph.picture.clone(),
            };
            self.card(&heading, &format!("{} nodes", graph.diagram.nodes.len()))
        };
        html! { ul.cards { @for graph in ids.into_iter().filter_map(|id| self.manual.graphs.get_key_value(id)) { (card(graph)) } } }
    }

    fn graphs(self) -> Markup {
        html! { h1 { "Graphs" } p.description { "Each shows the stages of something, and the steps between them." } (self.graph_cards(self.manual.graphs.keys())) }
    }

    fn credits(self) -> Markup {
        html! {
            h1 { "Credits" }
            p.description { "The pictures are made from these files. All that these pages say is also in " a href="data.json" { "data.json" } "." }
            dl.credits { @for credit in &self.manual.credits {
                dt { code { (credit.path) } " " b { (credit.licence.as_deref().unwrap_or("Its licence is not stated in an RSI")) } }
                dd { (credit.copyright.as_deref().unwrap_or_default()) }
            } }
        }
    }

    fn recipe(self, recipe: &Recipe) -> Markup {
        let manual = self.manual;
        let categories = manual.categories.iter().filter(|category| {
            category.method == recipe.method && recipe.categories.contains(&category.heading.name)
        });
        let kind = html! { "Recipe" @for category in categories { " · " a href=(self.url(&category.heading.page)) { (category.heading.name) } } };
        let results = recipe
            .gives
            .iter()
            .flat_map(|amount| &amount.entity)
            .filter_map(|id| manual.entities.get(id));
        let used_in: BTreeSet<_> = results.flat_map(|entity| &entity.used_in).collect();
        html! {
            (self.title(&recipe.heading, &kind, &recipe.description))
            @for note in &recipe.notes { p.note { (note.replace('`', "")) } }
            div.columns {
                @if !recipe.steps.is_empty() {
                    section #steps {
                        h2 { "Steps" }
                        ol.steps { @for step in &recipe.steps { li.numbered[step.is_numbered] { (self.picture(step.picture.as_ref())) (step.text) } } }
                    }
                }
                section #made-from {
                    h2 { "Made from" } (self.amounts(&recipe.takes))
                    @if let Some(raw) = recipe.raw.as_ref().filter(|raw| **raw != recipe.takes) { h3 #raw { "In raw stock" } (self.amounts(raw)) }
                    @if !recipe.tools.is_empty() { h3 { "Tools" } (self.amounts(&recipe.tools)) }
                }
                section #gives {
                    @if recipe.gives.is_empty() { h2 { "Time" } } @else { h2 { "Gives" } (self.amounts(&recipe.gives)) }
                    p { "The work takes " (seconds(recipe.seconds)) "." }
                    @if let Some(refund) = &recipe.refund { h3 #refund { "Taken apart, it gives back" } (self.amounts(refund)) }
                }
                @if !recipe.stations.is_empty() { (self.stations(recipe)) }
            }
            @if let Some((id, graph)) = recipe.graph.and_then(|id| manual.graphs.get_key_value(&id)) {
                h2 { "Stages" }
                ol.stages { @for stop in recipe.path.iter().filter_map(|node| graph.diagram.nodes.iter().find(|stop| stop.node == *node)) { li { (self.stop(stop, recipe)) } } }
                p { "The graph " a href=(self.url(&graph.page)) { (id) } " has every way there and back." }
            }
            @if !used_in.is_empty() { section #used-in { h2 { "Used in" } (self.recipe_cards(used_in)) } }
        }
    }

    fn stations(self, recipe: &Recipe) -> Markup {
        html! {
            section #stations {
                h2 { "Made at" }
                ul.amounts { @for station in &recipe.stations { li {
                    (self.picture(self.manual.entities.get(&station.entity).and_then(|entity| entity.heading.picture.as_ref())))
                    div {
                        (self.link(station.entity)) small { " " (seconds(station.seconds)) @if station.is_locked { ", once unlocked" } }
                        @if let Some(takes) = &station.takes {
                            br; small { "for " @for (n, amount) in takes.iter().enumerate() { @if n > 0 { ", " } (amount.count.unwrap_or_default()) " " (amount.name) } }
                        }
                    }
                } } }
            }
        }
    }

    fn entity(self, entity: &Entity) -> Markup {
        let lists = [
            ("tool-in", "A tool in", &entity.tool_in),
            ("station-of", "Makes", &entity.station_of),
            ("refund-of", "Comes from taking apart", &entity.refund_of),
        ];
        html! {
            (self.title(&entity.heading, &html! { "Thing" }, &entity.description))
            @if !entity.made_by.is_empty() {
                section #made-from {
                    h2 { "Made from" }
                    div.columns { @for recipe in entity.made_by.iter().map(|&number| &self.manual[number]) {
                        section {
                            h3 { a href=(self.url(&recipe.heading.page)) { (recipe.heading.name) } " " small { (recipe.categories.join(", ")) } }
                            (self.amounts(&recipe.takes))
                        }
                    } }
                }
            }
            @if !entity.used_in.is_empty() { section #used-in { h2 { "Used in" } (self.recipe_cards(&entity.used_in)) } }
            @for (id, title, recipes) in lists { @if !recipes.is_empty() {
                details id=(id) open[recipes.len() <= LONG_LIST || id == "station-of"] {
                    summary { h2 { (title) " " small { (recipes.len()) } } }
                    (self.recipe_cards(recipes))
                }
            } }
            @if !entity.choices.is_empty() {
                section #will-do-as {
                    h2 { "Will do as" }
                    ul.cards { @for choice in entity.choices.iter().filter_map(|id| self.manual.choices.get(id)) {
                        (self.card(&choice.heading, &format!("used in {}", choice.used_in.len())))
                    } }
                }
            }
            @if !entity.graphs.is_empty() { h2 { "A stage of" } (self.graph_cards(&entity.graphs)) }
        }
    }

    fn choice(self, choice: &Choice) -> Markup {
        html! {
            (self.title(&choice.heading, &html! { "Choice" }, "Any of these will do."))
            ul.cards { @for entity in choice.entities.iter().filter_map(|id| self.manual.entities.get(id)) { (self.card(&entity.heading, &entity.heading.id)) } }
            section #used-in { h2 { "Used in" } (self.recipe_cards(&choice.used_in)) }
        }
    }

    fn graph(self, Graph { page, picture, recipes, diagram }: &Graph) -> Markup {
        let (manual, id) = (self.manual, diagram.id);
        let links = Links {
            picture: &|portrait| self.url(&Gallery::path(portrait)),
            entity: &|id| Some(self.url(&manual.entities.get(&id)?.heading.page)),
        };

        html! {
            (self.title(&Heading { id, name: id.to_string(), page: page.clone(), picture: picture.clone() }, &html! { "Graph" }, ""))
            input #fit type="checkbox"; label for="fit" { " Fit to the window" }
            span.legend { " · Solid arrows lead on, and dashed ones back." }
            div.canvas tabindex="0" role="region" aria-label="The graph, which the list below repeats" {
                (diagram.markup(&links, "").unwrap_or_else(|error| html! { p.note { (error) } }))
            }
            h2 { "Every edge" }
            div.columns { @for arrow in &diagram.edges { section {
                h3 { (diagram.nodes[arrow.from].node) " → " (diagram.nodes[arrow.to].node) }
                (self.lines(&arrow.lines))
            } } }
            @if !recipes.is_empty() { h2 { "Recipes" } (self.recipe_cards(recipes)) }
        }
    }
}
