//! The maps of a manual: each as squares of its picture at several scales, and a list of what is where.

use std::collections::BTreeMap;

use hullwright::Name;
use hullwright::content::Problem;
use hullwright::map::Map;
use hullwright::pictures::{MapView, area_of};
use hullwright::sprite::{RgbaImage, render};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::addresses::{Addresses, Gallery};
use super::manual::{Heading, Manual};
use crate::Presenter;

/// Pixels along the side of a square.
const SQUARE: u32 = 512;

/// One map, drawn.
#[derive(Serialize)]
pub(super) struct Chart {
    #[serde(flatten)]
    pub(super) heading: Heading,
    /// Its pixels at full scale.
    #[serde(skip)]
    size: (u32, u32),
    /// The tile at its top left.
    #[serde(skip)]
    corner: [f64; 2],
    /// The scales that it has squares for, each a quarter of the one before.
    #[serde(skip)]
    levels: u32,
    /// Where the entities of each prototype are, in tiles.
    #[serde(skip)]
    pub(super) places: BTreeMap<Name, Vec<[f64; 2]>>,
    #[serde(skip)]
    pub(super) squares: Vec<(String, Vec<u8>)>,
}

/// The names and paths of the maps that rounds are played on, as far as their files are there.
pub fn stations(presenter: &Presenter<'_>) -> Vec<(String, String)> {
    let content = presenter.rules.content();
    let named = content.of_kind("gameMap").filter(|it| it.is_usable()).filter_map(|it| {
        let text = |key| it.fields().get(key)?.text();
        Some((
            text("mapPath")?.trim_start_matches('/').to_owned(),
            text("mapName").unwrap_or(it.id()).to_string(),
        ))
    });
    let there = BTreeMap::from_iter(named)
        .into_iter()
        .filter(|(path, _)| !path.contains("/Test/") && content.resource_start(path, 1).is_some());
    there.map(|(path, name)| (name, path)).collect()
}

impl Chart {
    pub(super) fn new(
        presenter: &Presenter<'_>,
        (name, map): (&str, &Map),
        gallery: &Gallery,
        addresses: &mut Addresses,
    ) -> Result<Self, Problem> {
        let fail = |cause: &dyn std::fmt::Display| {
            Problem::warning(format!("the map `{name}` is left out: {cause}"))
        };
        let grid = map
            .largest_grid()
            .filter(|it| area_of(it).is_some())
            .ok_or_else(|| fail(&"it has no tiles"))?;
        let (frame, area) = MapView::default()
            .frame(map, presenter.rules, &presenter.art)
            .map_err(|it| fail(&it))?;
        let mut image = render::draw_poster(&frame, area, 1).map_err(|it| fail(&it))?;
        gallery.credit(frame.layers.iter().map(|layer| layer.picture.name()));
        let page = addresses.claim("maps", &name.replace(' ', "-"));
        let heading =
            Heading { id: Name::new(name), name: name.into(), page, ..Heading::default() };
        let (size, corner, places, squares) =
            (image.dimensions(), [area.min.x, area.max.y], BTreeMap::new(), Vec::new());
        let mut chart = Self { heading, size, corner, levels: 0, places, squares };
        loop {
            chart.cut(&image).map_err(|it| fail(&it))?;
            if image.width().max(image.height()) <= SQUARE {
                break;
            }
            image = render::shrunk(&image, 4);
        }
        chart.heading.picture = chart.squares.last().map(|own| own.0.clone());
        for entity in map.entities() {
            let outer = map.outermost(entity);
            let def = entity.prototype.and_then(|id| presenter.rules.entity(id));
            if let Some(def) =
                def.filter(|def| outer.parent == Some(grid.uid) && !def.has_component("Marker"))
            {
                chart
                    .places
                    .entry(def.id)
                    .or_default()
                    .push(outer.offset.map(|it| (it.tiles().to_f64() * 10.0).round() / 10.0));
            }
        }
        Ok(chart)
    }

    /// Where its files are.
    pub(super) fn folder(&self) -> &str {
        self.heading.page.trim_end_matches(".html")
    }

    /// Adds the squares of the next scale that have anything on them.
    fn cut(&mut self, image: &RgbaImage) -> Result<(), render::RenderError> {
        let (columns, rows) = (image.width().div_ceil(SQUARE), image.height().div_ceil(SQUARE));
        let squares = (0..columns * rows).into_par_iter().filter_map(|n| {
            let (column, row) = (n % columns, n / columns);
            let square = render::cropped(image, (column * SQUARE, row * SQUARE), SQUARE);
            let path = format!("{}/{}-{column}-{row}.webp", self.folder(), self.levels);
            square.pixels().any(|it| it[3] > 0).then(|| Ok((path, render::webp(&square)?)))
        });
        let squares: Vec<_> = squares.collect::<Result<_, render::RenderError>>()?;
        self.squares.extend(squares);
        self.levels += 1;
        Ok(())
    }

    /// What its viewer needs. It is a script, since a page that is opened from a folder may not fetch JSON.
    pub(super) fn script(&self, manual: &Manual) -> (String, Vec<u8>) {
        let things = self.places.iter().filter_map(|(id, places)| {
            let Heading { name, page, picture, .. } = &manual.entities.get(id)?.heading;
            Some(
                json!({"id": id, "name": name, "page": page, "picture": picture, "places": places}),
            )
        });
        let squares =
            self.squares.iter().filter_map(|own| own.0.rsplit('/').next()?.strip_suffix(".webp"));
        let data = json!({
            "folder": self.folder(), "size": self.size, "corner": self.corner, "levels": self.levels, "square": SQUARE,
            "squares": Vec::from_iter(squares), "things": Vec::from_iter(things),
        });
        (format!("{}/chart.js", self.folder()), format!("var chart = {data};\n").into_bytes())
    }
}
