//! A diagram as SVG.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use hullwright::Name;
use hullwright::sprite::{Area, DVec2};
use maud::{Markup, PreEscaped, html};

use super::{Diagram, Line, Role, Stop, TooLarge, layout};
use crate::Portrait;

/// How a diagram refers to what is outside it.
pub(crate) struct Links<'a> {
    pub(crate) picture: &'a dyn Fn(&Portrait) -> String,
    pub(crate) entity: &'a dyn Fn(Name) -> Option<String>,
}

/// For light and dark pages.
pub(crate) const STYLE: &str = include_str!("diagram.css");

/// Only browsers know `light-dark`.
fn light_style() -> String {
    let light = |part: &str| {
        part.split_once(',')
            .zip(part.split_once(')'))
            .map(|((light, _), (_, rest))| format!("{light}{rest}"))
    };
    let mut parts = STYLE.split("light-dark(");
    parts.next().map(String::from).into_iter().chain(parts.filter_map(light)).collect()
}

const ROW: f64 = 20.0;
const PADDING: f64 = 6.0;
const PICTURE: f64 = 64.0;
/// Longer text is wrapped.
const COLUMNS: usize = 30;

/// No font is at hand to measure with, so this errs on the wide side.
fn width(text: &str) -> f64 {
    let each = |c: char| match c {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | 'I' | ' ' | '\u{a0}' | '.' | ',' | '·' => 4.5,
        'm' | 'w' | 'M' | 'W' => 11.5,
        '\u{1100}'.. => 13.0,
        _ if c.is_uppercase() => 9.0,
        _ => 7.6,
    };
    text.chars().map(each).sum()
}

/// One row of text in a box.
struct Row<'a> {
    class: &'static str,
    text: String,
    icon: Option<&'a Portrait>,
    indent: f64,
}

fn rows<'a>(class: &'static str, text: &str, icon: Option<&'a Portrait>) -> Vec<Row<'a>> {
    // XML has no way to write a control character.
    let text = text.replace(char::is_control, " ");
    let indent = if icon.is_some() { ROW + 3.0 } else { 0.0 };
    let parts =
        textwrap::wrap(&text, COLUMNS).into_iter().filter(|part| !part.is_empty()).enumerate();
    parts
        .map(|(n, part)| Row { class, text: part.into(), icon: icon.filter(|_| n == 0), indent })
        .collect()
}

fn rows_of(lines: &[Line], is_brief: bool) -> Vec<Row<'_>> {
    lines
        .iter()
        .filter(|line| !is_brief || line.role != Role::Condition)
        .flat_map(|line| rows(line.role.class(), &line.text, line.icon.as_deref()))
        .collect()
}

fn size(rows: &[Row<'_>], above: f64) -> DVec2 {
    let widest = rows
        .iter()
        .map(|row| row.indent + width(&row.text) * if row.class == "title" { 1.12 } else { 1.04 });
    DVec2::new(widest.fold(above, f64::max).ceil(), above + ROW * rows.len() as f64) + 2.0 * PADDING
}

fn picture_height(stop: &Stop) -> f64 {
    if stop.picture.is_some() { PICTURE } else { 0.0 }
}

fn curve(points: &[DVec2], is_downward: bool) -> String {
    let mut path =
        points.first().map_or(String::new(), |first| format!("M{:.0} {:.0}", first.x, first.y));
    for (from, to) in points.iter().zip(points.iter().skip(1)) {
        let middle = from.midpoint(*to);
        let bend =
            |end: &DVec2| if is_downward { end.with_y(middle.y) } else { end.with_x(middle.x) };
        let [a, b] = [from, to].map(bend);
        _ = write!(path, "C{:.0} {:.0} {:.0} {:.0} {:.0} {:.0}", a.x, a.y, b.x, b.y, to.x, to.y);
    }
    path
}

impl Diagram {
    /// An SVG file that needs no other.
    ///
    /// # Errors
    /// If it is too large.
    pub fn svg(&self) -> Result<String, TooLarge> {
        let picture = |portrait: &Portrait| {
            format!("data:image/png;base64,{}", BASE64_STANDARD.encode(&portrait.png))
        };
        Ok(self
            .markup(&Links { picture: &picture, entity: &|_| None }, &light_style())?
            .into_string()
            + "\n")
    }

    pub(crate) fn markup<'a>(&'a self, links: &Links<'_>, style: &str) -> Result<Markup, TooLarge> {
        layout::check_size(self)?;
        let node_rows = |stop: &'a Stop| {
            let Stop { title, name, lines, .. } = stop;
            let name = if title.starts_with(name) && title != stop.node.as_str() || title == name {
                ""
            } else {
                name
            };
            [rows("title", title, None), rows("name", name, None), rows_of(lines, false)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
        };
        let nodes: Vec<_> = self.nodes.iter().map(node_rows).collect();
        let labels: Vec<_> =
            self.edges.iter().map(|arrow| rows_of(&arrow.lines, self.is_brief)).collect();
        let node_sizes: Vec<_> = nodes
            .iter()
            .zip(&self.nodes)
            .map(|(rows, stop)| size(rows, picture_height(stop)))
            .collect();
        let label_sizes: Vec<_> = labels.iter().map(|rows| size(rows, 0.0)).collect();
        let layout = layout::arrange(self, &node_sizes, &label_sizes);

        let image = |portrait: &Portrait, corner: DVec2, side: f64| {
            html! {
                image href=((links.picture)(portrait)) x=(corner.x) y=(corner.y) width=(side) height=(side) {}
            }
        };
        let card = |area: Area, rows: &[Row<'_>], above: f64, is_centred: bool| {
            html! {
                rect x=(area.min.x) y=(area.min.y) width=(area.size().x) height=(area.size().y) rx="6" {}
                @for (n, row) in rows.iter().enumerate() {
                    @let spare = area.size().x - 2.0 * PADDING - row.indent - width(&row.text);
                    @let is_heading = is_centred && row.indent == 0.0;
                    @let corner = area.min + PADDING + DVec2::new(if is_centred { (spare / 2.0).round() } else { 0.0 }, above + ROW * n as f64);
                    @if let Some(icon) = row.icon {
                    rect.well x=(corner.x + 1.0) y=(corner.y + 1.0) width=(ROW - 2.0) height=(ROW - 2.0) rx="3" {}
                    (image(icon, corner, ROW))
                }
                    text class=(row.class) text-anchor=[is_heading.then_some("middle")] y=(corner.y + 14.0)
                        x=(if is_heading { (area.min.x + area.max.x) / 2.0 } else { corner.x + row.indent }) { (row.text) }
                }
            }
        };
        let DVec2 { x: width, y: height } = layout.size;
        Ok(html! {
            svg class="diagram" xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } {
                title { (self.id.replace(char::is_control, " ")) }
                @if !style.is_empty() { style { (PreEscaped(style)) } }
                rect class="ground" width=(width) height=(height) {}
                @for way in ["forth", "back"] {
                    marker id={ "tip-" (way) } class=(way) viewBox="0 0 10 10" refX="9" refY="5" markerWidth="10" markerHeight="10" markerUnits="userSpaceOnUse" orient="auto" {
                        path d="M0 1L10 5L0 9z" {}
                    }
                }
                @for ((arrow, route), rows) in self.edges.iter().zip(&layout.edges).zip(&labels) {
                    @let way = if arrow.is_back { "back" } else { "forth" };
                    g class={ "edge " (way) } {
                        path d=(curve(&route.points, layout.is_downward)) marker-end={ "url(#tip-" (way) ")" } {}
                        (card(route.label, rows, 0.0, false))
                    }
                }
                @for ((stop, &area), rows) in self.nodes.iter().zip(&layout.nodes).zip(&nodes) {
                    @let drawn = html! {
                        g.node.start[stop.is_start] {
                            (card(area, rows, picture_height(stop), true))
                            @if let Some(picture) = &stop.picture {
                                (image(picture, area.min + DVec2::new(((area.size().x - PICTURE) / 2.0).round(), PADDING), PICTURE))
                            }
                        }
                    };
                    @match stop.entity.and_then(links.entity) {
                        Some(page) => { a href=(page) { (drawn) } }
                        None => (drawn),
                    }
                }
            }
        })
    }
}
