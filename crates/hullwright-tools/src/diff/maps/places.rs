//! Gathers the edits of a map into places, and draws each before and after.

use std::collections::BTreeMap;

use hullwright::Name;
use hullwright::content::Message;
use hullwright::map::{Grid, Map};
use hullwright::pictures::{MapScene, MapView};
use hullwright::sprite::{Area, DVec2, render};

use super::pairing::Pairing;
use super::{Edit, PlaceChange};
use crate::{Portrait, Presenter};

/// Edits in squares of this side that touch are one place.
const CELL: i32 = 4;
/// No place reaches further than so many squares from where it began.
const REACH: i32 = 8;
/// Tiles around the edits that a picture shows.
const MARGIN: f64 = 3.0;
/// The places of one map that are drawn.
const MOST_DRAWN: usize = 40;
/// A beacon that is further away says nothing of a place.
const NEAR: i64 = 16;

fn clusters(edits: Vec<Edit>) -> Vec<Vec<Edit>> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    edits
        .into_iter()
        .for_each(|it| cells.entry(it.at.map(|own| own.div_euclid(CELL))).or_default().push(it));
    let mut all = Vec::new();
    while let Some((first, mut place)) = cells.pop_first() {
        let mut waiting = vec![first];
        while let Some([x, y]) = waiting.pop() {
            let around = (-1..=1).flat_map(|east| (-1..=1).map(move |north| [x + east, y + north]));
            for cell in
                around.filter(|it| it[0] - first[0] <= REACH && (it[1] - first[1]).abs() <= REACH)
            {
                waiting.extend(cells.remove(&cell).map(|edits| place.extend(edits)).map(|()| cell));
            }
        }
        place.sort();
        all.push(place);
    }
    all
}

fn corners(edits: &[Edit]) -> [[i32; 2]; 2] {
    let is_near =
        |edit: &Edit, from: &[i32; 2]| from.iter().zip(edit.at).all(|(a, b)| a.abs_diff(b) <= 16);
    let tiles = || {
        edits.iter().flat_map(|it| {
            it.moved_from.filter(|from| is_near(it, from)).into_iter().chain([it.at])
        })
    };
    [i32::min, i32::max]
        .map(|pick| [0, 1].map(|axis| tiles().map(|it| it[axis]).reduce(pick).unwrap_or_default()))
}

/// Those of a grid, each with its tile and its words.
fn beacons(presenter: &Presenter<'_>, map: &Map, grid: &Grid) -> Vec<([i32; 2], String)> {
    let content = presenter.rules.content();
    let on_grid = map.entities().iter().filter(|it| it.parent == Some(grid.uid));
    let named = on_grid.filter(|it| {
        it.prototype
            .and_then(|id| presenter.rules.entity(id))
            .is_some_and(|def| def.has_component("NavMapBeacon"))
    });
    let beacons = named.filter_map(|it| {
        let text = |key| it.value(content, "NavMapBeacon", key)?.text();
        let words = text("text")
            .map(|it| it.to_string())
            .or_else(|| Some(presenter.locale.plain(&Message::new(text("defaultText")?))))?;
        Some(([it.tile().x, it.tile().y], words))
    });
    beacons.collect()
}

pub(super) fn gather(
    pairing: &Pairing<'_>,
    edits: BTreeMap<usize, Vec<Edit>>,
    sides: [&Presenter<'_>; 2],
) -> Vec<PlaceChange> {
    let (mut all, mut scenes) = (Vec::new(), BTreeMap::<(usize, bool), MapScene>::new());
    for (number, edits) in edits.into_iter().filter(|own| !own.1.is_empty()) {
        let grids = pairing.grids.get(number).copied().unwrap_or_default();
        let shown = [1, 0].into_iter().find_map(|side| Some((side, grids[side]?)));
        let beacons = shown
            .map(|(side, grid)| beacons(sides[side], pairing.maps[side], grid))
            .unwrap_or_default();
        let name = shown.filter(|_| number > 0).map(|(side, grid)| {
            pairing.maps[side]
                .name_of(grid.uid)
                .unwrap_or(Name::new(&format!("grid {}", number + 1)))
        });
        for edits in clusters(edits) {
            let corners @ [low, high] = corners(&edits);
            let distance = |at: &[i32; 2]| {
                [0, 1]
                    .map(|n| i64::from(at[n] - low[n].midpoint(high[n])).pow(2))
                    .iter()
                    .sum::<i64>()
            };
            let near = beacons
                .iter()
                .min_by_key(|own| distance(&own.0))
                .filter(|own| distance(&own.0) <= NEAR * NEAR);
            let [min, max] = corners.map(|[x, y]| DVec2::new(x.into(), y.into()));
            let area = Area { min, max: max + 1.0 }.grown(MARGIN);
            let is_under = |edit: &Edit| {
                sides.iter().any(|it| {
                    it.rules.entity(edit.id).is_some_and(|def| def.has_component("SubFloorHide"))
                })
            };
            let view = MapView {
                shows_subfloor: edits.iter().any(is_under),
                shows_markers: true,
                ..MapView::default()
            };
            let pictures = [0, 1].map(|side| {
                let (grid, Presenter { rules, art, .. }) =
                    (grids[side].filter(|_| all.len() < MOST_DRAWN)?, sides[side]);
                let scene = scenes
                    .entry((side, view.shows_subfloor))
                    .or_insert_with(|| view.scene(pairing.maps[side], rules, art));
                let frame = scene.frame(Some(grid.uid), area).ok()?;
                Portrait::new(&frame, render::draw_poster(&frame, area, 1).ok()?)
            });
            all.push(PlaceChange {
                grid: name,
                near: near.map(|own| own.1.clone()),
                corners,
                edits,
                pictures,
            });
        }
    }
    all
}
