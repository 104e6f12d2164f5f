//! What all pages have around their own part.

use maud::{DOCTYPE, Markup, html};

use super::manual::Manual;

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
                }
                body {
                    a.skip href="#main" { "Skip to the page" }
                    header {
                        a.home href=(self.url("index.html")) { (manual.title) }
                        form.search role="search" action=(self.url("search.html")) {
                            input #search name="q" type="search" placeholder="Search  ( / )" aria-label="Search" autocomplete="off" spellcheck="false"
                                role="combobox" aria-controls="results" aria-expanded="false" aria-autocomplete="list";
                            div #results role="listbox" aria-label="Results" tabindex="-1" hidden {}
                        }
                        nav {
                            @for (page, name) in [("index.html", "Recipes"), ("entities.html", "Things"), ("reagents.html", "Reagents"), ("graphs.html", "Graphs"), ("maps.html", "Maps"), ("credits.html", "Credits")] {
                                @if !(name == "Reagents" && manual.reagents.is_empty() || name == "Maps" && manual.maps.is_empty()) { a href=(self.url(page)) { (name) } }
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
