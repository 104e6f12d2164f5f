//! The viewer of a map, and the links to it.

use hullwright::Name;
use maud::{Markup, html};

use crate::site::atlas::Chart;
use crate::site::shell::Page;

impl Page<'_> {
    pub(super) fn maps(self) -> Markup {
        html! { h1 { "Maps" } ul.cards.maps { @for chart in &self.manual.maps { (self.card(&chart.heading, "")) } } }
    }

    pub(super) fn map(self, chart: &Chart) -> Markup {
        html! {
            div.viewer {
                aside {
                    h1 { (chart.heading.name) }
                    input #find type="search" placeholder="Find on this map" aria-label="Find on this map" autocomplete="off" spellcheck="false";
                    p #status role="status" { "Drag to move, scroll to zoom, and click a tile to see what is on it." }
                    ul #found {}
                }
                div #stage tabindex="0" role="application" aria-label="The map. The arrow keys move it, plus and minus zoom, and Enter lists what is in the middle." {
                    canvas {}
                    div.zoom {
                        button #zoom-in type="button" aria-label="Zoom in" { "+" }
                        button #zoom-out type="button" aria-label="Zoom out" { "−" }
                    }
                    noscript { (self.picture(chart.heading.picture.as_ref())) }
                }
            }
            script src=(self.url(&format!("{}/chart.js", chart.folder()))) {}
            script src=(self.url("map.js")) {}
        }
    }

    /// The maps that have an entity.
    pub(super) fn on_maps(self, id: Name) -> Markup {
        let all = Vec::from_iter(
            self.manual.maps.iter().filter_map(|it| Some((&it.heading, it.places.get(&id)?.len()))),
        );
        let query: String = url::form_urlencoded::byte_serialize(id.as_bytes()).collect();
        html! {
            @if !all.is_empty() {
                h2 { "On maps" }
                ul.stages.plain {
                    @for (map, count) in all { li { a href={ (self.url(&map.page)) "#find=" (query) } { (map.name) } small { "× " (count) } } }
                }
            }
        }
    }
}
