//! What was added, removed, moved and changed on maps. Uids and the order of a file do not count.

mod overrides;
mod pairing;
mod places;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use hullwright::check::Assets;
use hullwright::content::limits::FILE_BYTES;
use hullwright::map::{Grid, Map, MapEntity, Migrations};
use hullwright::{Length, Name, Position, Tile};
use rayon::prelude::*;
use serde::Serialize;

use self::overrides::Overrides;
use self::pairing::{Pairing, Side};
use super::{Detail, Status};
use crate::{Portrait, Presenter};

/// One map that differs.
#[derive(Debug, Serialize)]
pub struct MapChange {
    /// Its path below `Resources`.
    pub path: String,
    /// What became of it.
    pub status: Status,
    /// Why the two could not be compared, if one is damaged.
    pub unreadable: Option<String>,
    /// Where it differs.
    pub places: Vec<PlaceChange>,
}

/// The edits that lie close together.
#[derive(Debug, Serialize)]
pub struct PlaceChange {
    /// The name of its grid, unless that is the largest.
    pub grid: Option<Name>,
    /// The nearest station beacon, in words.
    pub near: Option<String>,
    /// Its south-west and north-east tiles.
    pub corners: [[i32; 2]; 2],
    /// What was done there.
    pub edits: Vec<Edit>,
    /// How it looked, and how it looks. Only the first places of a map have pictures.
    #[serde(serialize_with = "file_names")]
    pub pictures: [Option<Arc<Portrait>>; 2],
}

fn file_names<S: serde::Serializer>(
    all: &[Option<Arc<Portrait>>; 2],
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_seq(all.iter().map(|it| it.as_deref().map(Portrait::file_name)))
}

/// What became of one entity, tile or decal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Edit {
    /// `entity`, `tile`, `decal` or `grid`.
    pub kind: &'static str,
    /// Its prototype.
    pub id: Name,
    /// What became of it.
    pub status: Status,
    /// Its tile: the new one, unless it was removed.
    pub at: [i32; 2],
    /// The tile that it was on, if it has moved at all.
    pub moved_from: Option<[i32; 2]>,
    /// The values that differ.
    pub details: Vec<Detail>,
}

impl Edit {
    fn new(kind: &'static str, id: Name, status: Status, Tile { x, y, .. }: Tile) -> Self {
        Self { kind, id, status, at: [x, y], moved_from: None, details: Vec::new() }
    }
}

pub(super) fn compare(old: &Presenter<'_>, new: &Presenter<'_>) -> Vec<MapChange> {
    let contents = [old, new].map(|side| side.rules.content());
    let paths = contents.map(|content| BTreeSet::from_iter(Map::paths(content)));
    // Both go through today's migrations, so that only saving a map under the new ids is no change.
    let (migrations, assets) = (Migrations::load(contents[1]), Assets::new(new.rules));
    // Making it is parallel, so a thread that did so in the loop could take up a map that waits for it.
    let schema = assets.schema();
    let changes = Vec::from_iter(paths[0].union(&paths[1])).into_par_iter().filter_map(|path| {
        let status = Status::of(paths[0].get(path), paths[1].get(path));
        let mut change =
            MapChange { path: path.clone(), status, unreadable: None, places: Vec::new() };
        let [before, after] =
            contents.map(|it| it.resource(path, FILE_BYTES).ok().map(|own| own.1));
        if status != Status::Changed {
            return Some(change);
        } else if before == after {
            return None;
        }
        match contents.map(|content| Map::load(content, path, &migrations)) {
            [Ok(before), Ok(after)] => {
                let pairing = Pairing::new([&before, &after], schema);
                change.places = places::gather(&pairing, edits(&pairing), [old, new]);
            }
            [_, Err(problem)] | [Err(problem), _] => change.unreadable = Some(problem.message),
        }
        (change.unreadable.is_some() || !change.places.is_empty()).then_some(change)
    });
    changes.collect()
}

/// Each with the number of its pair of grids.
fn edits(pairing: &Pairing<'_>) -> BTreeMap<usize, Vec<Edit>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (number, &grids) in pairing.grids.iter().enumerate() {
        all.entry(number).or_default().extend(tile_edits(grids).chain(decal_edits(grids)));
    }
    for &pair in &pairing.entities {
        let Some((side, entity)) =
            pair[1].map(|it| (Side::New, it)).or(pair[0].map(|it| (Side::Old, it)))
        else {
            continue;
        };
        let (grid, tile) = pairing.place(side, entity);
        all.entry(grid).or_default().extend(entity_edit(pairing, pair, entity, tile));
    }
    all
}

fn entity_edit(
    pairing: &Pairing<'_>,
    pair: [Option<&MapEntity>; 2],
    shown: &MapEntity,
    tile: Tile,
) -> Option<Edit> {
    let kind = if shown.prototype.is_some() { "entity" } else { "grid" };
    let mut edit =
        Edit::new(kind, shown.prototype.unwrap_or_default(), Status::of(pair[0], pair[1]), tile);
    let [Some(old), Some(new)] = pair else { return Some(edit) };
    let from = pairing.place(Side::Old, old).1;
    edit.moved_from = (old.offset != new.offset).then_some([from.x, from.y]);
    let [before, after] = [old, new].map(|it| Some(format!("{}°", pairing::degrees(it))));
    edit.details.extend(Detail::between("rotation", before, after));
    edit.details.extend(Overrides::of(pairing, Side::Old, old).details(Overrides::of(
        pairing,
        Side::New,
        new,
    )));
    (edit.moved_from.is_some() || !edit.details.is_empty()).then_some(edit)
}

fn tile_edits(grids: [Option<&Grid>; 2]) -> impl Iterator<Item = Edit> {
    let mut floors = HashMap::<_, [Option<Name>; 2]>::default();
    for (side, grid) in grids.into_iter().enumerate() {
        for tile in grid.into_iter().flat_map(|it| &it.tiles) {
            floors.entry(Tile::new(tile.x, tile.y)).or_default()[side] = Some(tile.floor);
        }
    }
    floors.into_iter().filter(|(_, [old, new])| old != new).filter_map(|(at, [old, new])| {
        let both = old.zip(new).and_then(|(old, new)| {
            Detail::between("floor", Some(old.to_string()), Some(new.to_string()))
        });
        Some(Edit {
            details: Vec::from_iter(both),
            ..Edit::new("tile", new.or(old)?, Status::of(old, new), at)
        })
    })
}

fn decal_edits(grids: [Option<&Grid>; 2]) -> impl Iterator<Item = Edit> {
    let mut gained = HashMap::<_, i64>::default();
    for (step, grid) in [-1, 1].into_iter().zip(grids) {
        for it in grid.into_iter().flat_map(|it| &it.decals) {
            *gained
                .entry((it.id, it.corner.map(Length::from), it.rotation.degrees(), it.colour))
                .or_default() += step;
        }
    }
    gained.into_iter().flat_map(|((id, [x, y], ..), count)| {
        let middle = Position { x, y, ..Position::default() }.offset(Length(500), Length(500));
        let status = if count > 0 { Status::Added } else { Status::Removed };
        std::iter::repeat_n(
            Edit::new("decal", id, status, middle.tile()),
            count.unsigned_abs() as usize,
        )
    })
}
