//! The page of a recipe.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::diagram::Stop;
use crate::site::manual::{Method, Recipe, Step, Thing};
use crate::site::shell::Page;

fn seconds(time: f64) -> String {
    format!("{} s", (time * 10.0).round() / 10.0)
}

impl Page<'_> {
    fn steps(self, steps: &[Step]) -> Markup {
        html! { ol.steps { @for step in steps { li.numbered[step.is_numbered] { @if step.picture.is_some() || !step.is_numbered { (self.picture(step.picture.as_ref())) } (step.text) } } } }
    }

    /// Where a board decides what stands at a node, that is the recipe's result.
    fn stop(self, stop: &Stop, recipe: &Recipe) -> Markup {
        let result =
            recipe.gives.first().and_then(|amount| self.manual.entities.get(&amount.entity?));
        if let Some(Thing { heading, .. }) =
            result.filter(|_| stop.entity.is_none() && recipe.path.last() == Some(&stop.node))
        {
            return html! { a.stop href=(self.url(&heading.page)) { (self.picture(heading.picture.as_ref())) span { (heading.name) } } };
        }
        let body = html! { (self.portrait(stop.picture.as_deref())) span { (stop.title) } };
        match stop.entity.and_then(|id| self.manual.entities.get(&id)) {
            Some(entity) => html! { a.stop href=(self.url(&entity.heading.page)) { (body) } },
            None => html! { span.stop { (body) } },
        }
    }

    pub(super) fn recipe(self, recipe: &Recipe) -> Markup {
        let manual = self.manual;
        let categories = manual.categories.iter().filter(|category| {
            category.method == recipe.method && recipe.categories.contains(&category.heading.name)
        });
        let kind = html! { "Recipe" @for category in categories { " · " a href=(self.url(&category.heading.page)) { (category.heading.name) } } };
        // Hundreds of things are ground or cut up for one, whose own page has its uses.
        let results = recipe
            .gives
            .iter()
            .take(1)
            .filter(|own| recipe.method != Method::Kitchen || own.name == recipe.heading.name)
            .filter_map(|own| match own.reagent {
                Some(id) => manual.reagents.get(&id),
                None => manual.entities.get(&own.entity?),
            });
        let used_in: BTreeSet<_> = results.flat_map(|entity| &entity.used_in).collect();
        html! {
            (self.title(&recipe.heading, &kind, &recipe.description))
            @for note in &recipe.notes { p.note { (note.replace('`', "")) } }
            div.columns {
                @if !recipe.steps.is_empty() {
                    section #steps {
                        h2 { "Steps" }
                        (self.steps(&recipe.steps))
                    }
                }
                section #made-from {
                    h2 { "Made from" } (self.amounts(&recipe.takes))
                    @if let Some(raw) = recipe.raw.as_ref().filter(|raw| !raw.iter().all(|own| recipe.takes.iter().any(|it| (it.entity, it.reagent) == (own.entity, own.reagent) && it.per_item.is_none() != it.unit.is_some()))) { h3 #raw { "In raw stock" } (self.amounts(raw)) }
                    @if !recipe.tools.is_empty() { h3 { "Tools" } (self.amounts(&recipe.tools)) }
                }
                section #gives {
                    h2 { "Gives" } (self.amounts(&recipe.gives))
                    @match recipe.stations.first().and_then(|own| own.timer) {
                        Some(timer) => { p { "Set the timer to " b { (seconds(timer)) } "." } }
                        None => { @if recipe.seconds > 0.0 { p { "The work takes " (seconds(recipe.seconds)) "." } } }
                    }
                }
                @if let Some(refund) = &recipe.refund {
                    section #teardown {
                        h2 { "Taking it apart" } (self.steps(&recipe.teardown))
                        h3 #refund { "That gives back" } (self.amounts(refund))
                    }
                }
                @if !recipe.stations.is_empty() { (self.stations(recipe)) }
            }
            @if let Some(graph) = recipe.graph.and_then(|id| manual.graphs.get(&id)) {
                h2 { "Stages" }
                ol.stages { @for stop in recipe.path.iter().filter_map(|node| graph.diagram.nodes.iter().find(|stop| stop.node == *node)) { li { (self.stop(stop, recipe)) } } }
                p { a href=(self.url(&graph.heading.page)) { "Its graph" } " has every way there and back." }
            }
            @if !used_in.is_empty() { section #used-in { h2 { "Used in" } (self.recipe_cards(used_in)) } }
        }
    }

    fn stations(self, recipe: &Recipe) -> Markup {
        html! {
            section #stations {
                h2 { "Made at" }
                @for alike in recipe.stations.chunk_by(|a, b| a.unlock == b.unlock) {
                @if let Some(unlock) = &alike[0].unlock { p.note { (unlock) } }
                ul.amounts { @for station in alike { li {
                    (self.picture(self.manual.entities.get(&station.entity).and_then(|entity| entity.heading.picture.as_ref())))
                    div {
                        (self.link(station.entity)) small { " " @if let Some(timer) = station.timer { "timer at " (seconds(timer)) } @else { (seconds(station.seconds)) } }
                        @if let Some(takes) = &station.takes {
                            br; small { "for " @for (n, amount) in takes.iter().enumerate() { @if n > 0 { ", " } @let (number, name) = amount.in_words(); (number.unwrap_or_default()) " " (name) } }
                        }
                    }
                } } }
                }
            }
        }
    }
}
