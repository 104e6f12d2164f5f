//! What all pages have around their own part, and the search that is in it.

use maud::{DOCTYPE, Markup, html};
use serde_json::json;

use super::manual::{Manual, Method};

/// One page of a manual, being written.
#[derive(Clone, Copy)]
pub(super) struct Page<'m> {
    pub(super) manual: &'m Manual,
    /// The way from it to the top of the site.
    pub(super) root: &'static str,
}

impl Page<'_> {
    pub(super) fn url(self, path: &str) -> String {
        format!("{}{path}", self.root)
    }

    pub(super) fn around(self, title: &str, body: &Markup) -> Markup {
        let manual = self.manual;
        html! {
            (DOCTYPE)
            html lang=(manual.language) data-root=(self.root) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { @if title != manual.title { (title) " · " } (manual.title) }
                    link rel="icon" href="data:,";
                    link rel="stylesheet" href=(self.url("style.css"));
                    script src=(self.url("manual.js")) {}
                    script src=(self.url("search-index.js")) defer {}
                }
                body {
                    a.skip href="#main" { "Skip to the page" }
                    header {
                        a.home href=(self.url("index.html")) { (manual.title) }
                        div.search {
                            input #search type="search" placeholder="Search  ( / )" aria-label="Search" autocomplete="off" spellcheck="false"
                                role="combobox" aria-controls="results" aria-expanded="false" aria-autocomplete="list";
                            div #results role="listbox" aria-label="Results" hidden {}
                        }
                        nav {
                            @for (page, name) in [("index.html", "Recipes"), ("entities.html", "Things"), ("graphs.html", "Graphs"), ("credits.html", "Credits")] {
                                a href=(self.url(page)) { (name) }
                            }
                            button #theme type="button" aria-label="Switch between light and dark" title="Light or dark" { "◐" }
                        }
                    }
                    main #main { (body) }
                }
            }
        }
    }
}

/// A script, since a page that is opened from a folder may not fetch JSON.
pub(super) fn search_index(manual: &Manual) -> String {
    let recipes = manual.recipes.iter().map(|recipe| {
        (&recipe.heading, if recipe.method == Method::Craft { "craft" } else { "recipe" })
    });
    let things = manual.entities.values().map(|entity| (&entity.heading, "thing"));
    let categories = manual.categories.iter().map(|category| (&category.heading, "category"));
    let rows = recipes
        .chain(things)
        .chain(categories)
        .map(|(own, kind)| json!([own.name, own.id, kind, own.page, own.picture]));
    let graphs =
        manual.graphs.iter().map(|(id, graph)| json!([id, id, "graph", graph.page, graph.picture]));
    format!("var searchIndex = {};\n", serde_json::Value::from_iter(rows.chain(graphs)))
}
