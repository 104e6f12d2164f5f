//! Where a ship is, and what stands on it.

use hullwright::prelude::*;
use hullwright::shipyard::Ship;
use hullwright::world::cargo::CargoDef;

use crate::protocol::Bounds;

/// Where the player may build. Raiders lie to the east of it.
pub(crate) const BERTH: Bounds = (Tile::new(-13, -9), Tile::new(12, 9));

pub(crate) fn around(tiles: impl IntoIterator<Item = Tile>) -> Option<Bounds> {
    tiles.into_iter().map(|tile| (tile, tile)).reduce(|(low, high), (tile, _)| {
        (
            Tile::new(low.x.min(tile.x), low.y.min(tile.y)),
            Tile::new(high.x.max(tile.x), high.y.max(tile.y)),
        )
    })
}

pub(crate) fn bounds(ship: &Ship) -> Bounds {
    let fixtures = ship.fixtures.iter().map(|fixture| fixture.0);
    around(ship.floors.iter().map(|&(tile, _)| tile).chain(fixtures)).unwrap_or_default()
}

/// The player's ship as it is now, with what is planned.
pub(crate) fn extent(world: &WorldState) -> Bounds {
    let is_used = |&tile: &Tile| {
        world.has_floor(tile) || world.entities_on(tile).any(|entity| !entity.is_actor())
    };
    around(BERTH.0.through(BERTH.1).filter(is_used)).unwrap_or_default()
}

/// All that lies or stands in a rectangle, each once.
pub(crate) fn within(
    world: &WorldState,
    (from, to): Bounds,
) -> impl Iterator<Item = EntityRef<'_>> {
    from.through(to).flat_map(|tile| {
        world.entities_on(tile).filter(move |entity| entity.position().tile() == tile)
    })
}

pub(crate) fn is_structure(entity: EntityRef<'_>) -> bool {
    entity.is(Switch::Anchored) && !entity.def().body.is_empty()
}

/// Whether it is a length of duct or cable.
pub(crate) fn is_line(entity: EntityRef<'_>) -> bool {
    let def = entity.def();
    def.body.is_empty()
        && (def.conductor().is_some() || matches!(def.cargo(), Some(CargoDef::Duct { .. })))
}

pub(crate) fn structures(
    world: &WorldState,
    bounds: Bounds,
) -> impl Iterator<Item = EntityRef<'_>> {
    within(world, bounds).filter(|&entity| is_structure(entity))
}

/// The structure that covers a tile.
pub(crate) fn structure_on(world: &WorldState, tile: Tile) -> Option<EntityRef<'_>> {
    world.entities_on(tile).find(|&entity| is_structure(entity))
}

/// What the crew are building something into, or else what it is.
pub(crate) fn intended(entity: EntityRef<'_>) -> Name {
    let result = entity.jobs().find_map(|job| match job.request().goal {
        Goal::Build { result } => result,
        _ => None,
    });
    result.or(entity.ghost().map(|_| entity.view().prototype)).unwrap_or(entity.prototype())
}
