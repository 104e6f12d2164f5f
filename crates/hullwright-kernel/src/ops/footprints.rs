//! A large entity is listed on every tile that it covers, in the regions that are loaded.

use hullwright_core::view::Place;
use hullwright_core::{EntityId, Region, Tile};

use crate::state::WorldState;
use crate::storage::entity::Flags;

impl WorldState {
    /// The loaded tiles that an entity covers besides its own.
    pub(super) fn further_tiles(&self, id: EntityId) -> Vec<Tile> {
        let Some(entity) = self.entity(id).filter(|it| it.footprint().is_large()) else {
            return Vec::new();
        };
        let Place::Floor(at) = entity.place() else { return Vec::new() };
        let tiles = entity.covers().tiles();
        tiles.filter(|&tile| tile != at.tile() && self.is_loaded(tile.region())).collect()
    }

    /// Lists an entity on some of those tiles, or takes it off them.
    pub(super) fn set_covered(&mut self, id: EntityId, tiles: &[Tile], is_on: bool) {
        let Some(flags) = self.entities.get(id).map(|entity| entity.flags) else { return };
        for &tile in tiles {
            match is_on {
                true => self.space.enter(tile, id, flags.contains(Flags::OBSTACLE), &self.entities),
                false => {
                    self.space.leave(tile, id, flags.contains(Flags::OBSTACLE), &self.entities)
                }
            }
            if flags.contains(Flags::SHAPES_LAYOUT) {
                self.layout_log.push(tile);
            }
        }
    }

    /// Lists an entity on all its further tiles, or takes it off them.
    #[inline]
    pub(super) fn cover(&mut self, id: EntityId, is_on: bool) {
        if self.entities.get(id).is_some_and(|entity| entity.flags.contains(Flags::LARGE)) {
            self.set_covered(id, &self.further_tiles(id), is_on);
        }
    }

    /// Lists the entities of other regions on the tiles that they cover of one that has been loaded.
    pub(super) fn cover_from_outside(&mut self, region: Region) {
        let around =
            Tile::new(region.x - 1, region.y - 1).through(Tile::new(region.x + 1, region.y + 1));
        let others = around.map(|Tile { x, y, .. }| Region { x, y, ..region });
        for id in Vec::from_iter(others.filter(|&it| it != region).flat_map(|it| self.ids_in(it))) {
            let mut tiles = self.further_tiles(id);
            tiles.retain(|tile| tile.region() == region);
            self.set_covered(id, &tiles, true);
        }
    }
}
