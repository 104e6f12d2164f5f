use foldhash::{HashMap, HashSet};
use hullwright_content::Problem;
use hullwright_core::{Direction, Tile, name};
use hullwright_map::Grid;
use hullwright_world::rules::{EntityDef, Layers};

use super::{Kind, Reach, only_in_maps};
use crate::maps::{CheckedMap, Placed};

pub(super) const KIND: Kind = Kind {
    name: "sealed-room",
    level: "warning",
    summary: "A room of a map has walls and windows all round, and no door.",
    explanation: "Mappers seal gas tanks and secret rooms on purpose. So a room is reported only if it has a spawn \
        point, a beacon, a lathe or a vending machine, no rock to dig through, and most of its grid outside \
        it. Nothing is said of wrecks, as for `device-without-cable`.",
    reach: Reach::World,
    find: only_in_maps,
};

/// Fewer tiles are a gas tank or a showcase.
const SMALLEST_ROOM: usize = 4;

pub(super) fn find(checked: &CheckedMap<'_, '_>) -> Vec<Problem> {
    checked
        .grids
        .iter()
        .filter(|_| !checked.is_derelict())
        .flat_map(|(grid, placed)| on_grid(checked, grid, placed))
        .collect()
}

fn is_barrier(def: &EntityDef) -> bool {
    let fills_tile = def
        .body
        .iter()
        .any(|it| it.layer.meets(Layers::WALKING) && it.bounds.contains(Default::default()));
    fills_tile
        && def.has_component(name!("Airtight"))
        && ![name!("Door"), name!("Gatherable"), name!("OreVein")]
            .into_iter()
            .any(|it| def.has_component(it))
}

fn is_meant_to_be_reached(def: &EntityDef) -> bool {
    [name!("SpawnPoint"), name!("NavMapBeacon"), name!("VendingMachine"), name!("Lathe")]
        .into_iter()
        .any(|it| def.has_component(it))
}

fn on_grid(checked: &CheckedMap<'_, '_>, grid: &Grid, placed: &[Placed<'_>]) -> Vec<Problem> {
    let (mut walls, mut signs) = (HashSet::default(), Vec::<Placed<'_>>::new());
    for alike in placed.chunk_by(|a, b| a.1.id == b.1.id) {
        if is_barrier(alike[0].1) {
            walls.extend(
                alike.iter().filter(|(it, def)| it.is_anchored(def)).map(|own| own.0.tile()),
            );
        } else if is_meant_to_be_reached(alike[0].1) {
            signs.extend(alike);
        }
    }
    // Each floor that can be walked on, and whether its room has been gone through.
    let floors = grid.tiles.iter().map(|it| Tile::new(it.x, it.y)).filter(|it| !walls.contains(it));
    let mut open = HashMap::from_iter(floors.map(|tile| (tile, false)));
    let sealed = signs.into_iter().filter_map(|(sign, _)| {
        let size = room_size(sign.tile(), &mut open, &walls)
            .filter(|size| (SMALLEST_ROOM..open.len() / 2).contains(size))?;
        let text = format!("{} is in a room with no way in", checked.name(sign));
        let problem = Problem::warning(text).with_help(format!("the room has {size} tiles"));
        Some(checked.at(sign.written.span(), problem))
    });
    sealed.collect()
}

/// The tiles that can be walked to from one, unless they lead into space or have been counted before.
fn room_size(start: Tile, open: &mut HashMap<Tile, bool>, walls: &HashSet<Tile>) -> Option<usize> {
    let (mut waiting, mut size, mut is_sealed) = (vec![start], 0, true);
    while let Some(tile) = waiting.pop() {
        match open.get_mut(&tile) {
            Some(true) => {}
            Some(is_seen) => {
                (*is_seen, size) = (true, size + 1);
                waiting.extend(Direction::ALL.map(|way| tile.offset(way.step().0, way.step().1)));
            }
            None => is_sealed &= walls.contains(&tile),
        }
    }
    Some(size).filter(|&size| is_sealed && size > 0)
}
