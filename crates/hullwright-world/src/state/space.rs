//! Grids, floors, and which entities are on which tile.

use std::collections::BTreeMap;

use foldhash::HashMap;
use hullwright_core::view::Place;
use hullwright_core::{EntityId, GridId, GridPose, Name, Region, Tile};
use smallvec::SmallVec;

use super::{EntityRef, WorldState};
use crate::rules::{FloorDef, Layers};
use crate::{Refusal, Rules, Switch};

#[derive(Clone, Debug)]
pub(super) struct Space {
    pub(super) grids: BTreeMap<GridId, GridPose>,
    chunks: HashMap<Region, Box<Chunk>>,
    /// The regions that the host keeps, with the entities that went with each.
    pub(super) unloaded: BTreeMap<Region, Vec<EntityId>>,
}

/// The tiles of one region.
type Chunk = [Cell; Region::AREA];

#[derive(Clone, Debug, Default)]
struct Cell {
    floor: Option<Name>,
    /// Sorted, so that their order does not depend on history that a snapshot leaves out.
    entities: SmallVec<[EntityId; 2]>,
    /// How many of them stop a reach or a view.
    obstacles: u32,
}

impl Space {
    pub(super) fn new() -> Self {
        let grids = BTreeMap::from([(GridId::MAIN, GridPose::default())]);
        Self { grids, chunks: HashMap::default(), unloaded: BTreeMap::new() }
    }

    fn cell_mut(&mut self, tile: Tile) -> &mut Cell {
        let blank = || Box::new(std::array::from_fn(|_| Cell::default()));
        &mut self.chunks.entry(tile.region()).or_insert_with(blank)[tile.index_in_region()]
    }

    fn cell(&self, tile: Tile) -> Option<&Cell> {
        Some(&self.chunks.get(&tile.region())?[tile.index_in_region()])
    }

    pub(super) fn forget(&mut self, region: Region) {
        self.chunks.remove(&region);
    }

    pub(super) fn floor(&self, tile: Tile) -> Option<Name> {
        self.cell(tile)?.floor
    }

    pub(super) fn ids_on(&self, tile: Tile) -> &[EntityId] {
        self.cell(tile).map_or(&[], |cell| &cell.entities)
    }

    /// All that is on a tile if it has an obstacle, and otherwise nothing.
    pub(super) fn ids_by_obstacle(&self, tile: Tile) -> &[EntityId] {
        self.cell(tile).filter(|cell| cell.obstacles > 0).map_or(&[], |cell| &cell.entities)
    }
}

impl EntityRef<'_> {
    pub(super) fn can_be_anchored(self) -> bool {
        matches!(self.place(), Place::Floor(at) if self.world().space.floor(at.tile()).is_some())
    }

    pub(super) fn is_obstacle(self) -> bool {
        self.def().layers().meets(Layers::REACH | Layers::SIGHT)
    }

    fn tile_and_bulk(self) -> Option<(Tile, u32)> {
        let Place::Floor(at) = self.place() else { return None };
        Some((at.tile(), self.is_obstacle().into()))
    }
}

impl WorldState {
    /// The floor of a tile.
    pub fn floor(&self, tile: Tile) -> Option<&FloorDef> {
        let catalog = self.rules.catalog();
        catalog.floor(self.space.floor(tile)?).or_else(|| catalog.floor(Rules::FLOOR.into()))
    }

    pub(crate) fn has_floor(&self, tile: Tile) -> bool {
        self.space.floor(tile).is_some()
    }

    /// The entities that lie or stand on a tile, oldest first. Ghosts are among them.
    pub fn entities_on(&self, tile: Tile) -> impl Iterator<Item = EntityRef<'_>> {
        self.space.ids_on(tile).iter().filter_map(|&id| self.entity(id))
    }

    /// The anchored entities on a tile, oldest first.
    pub fn anchored_on(&self, tile: Tile) -> impl Iterator<Item = EntityRef<'_>> {
        self.entities_on(tile).filter(|entity| entity.is(Switch::Anchored))
    }

    /// The loaded regions that have a floor or an entity, sorted.
    pub fn regions(&self) -> Vec<Region> {
        let is_used = |cell: &Cell| cell.floor.is_some() || !cell.entities.is_empty();
        let used = self.space.chunks.iter().filter(|(_, chunk)| chunk.iter().any(is_used));
        let mut regions: Vec<_> = used.map(|(&region, _)| region).collect();
        regions.sort_unstable();
        regions
    }

    /// The regions that are unloaded, sorted.
    pub fn unloaded_regions(&self) -> impl Iterator<Item = Region> {
        self.space.unloaded.keys().copied()
    }

    /// Whether a region is in the world, as all are until they are unloaded.
    pub fn is_loaded(&self, region: Region) -> bool {
        !self.space.unloaded.contains_key(&region)
    }

    /// Whether something can be put on a tile.
    pub(crate) fn check_tile(&self, tile: Tile) -> Result<(), Refusal> {
        if !tile.is_within_limit() {
            Err(Refusal::OutOfBounds(tile))
        } else if !self.space.grids.contains_key(&tile.grid) {
            Err(Refusal::NoGrid(tile.grid))
        } else if !self.is_loaded(tile.region()) {
            Err(Refusal::Unloaded(tile.region()))
        } else {
            Ok(())
        }
    }

    pub(super) fn set_floor(&mut self, tile: Tile, floor: Option<Name>) {
        if self.space.floor(tile) == floor {
            return;
        }
        self.space.cell_mut(tile).floor = floor;
        self.touch_tile(tile);
        self.roster.stir(tile);
        for id in self.space.ids_on(tile).to_vec() {
            // The floor may cover or uncover it.
            self.touch(id);
            if floor.is_none() {
                self.set_switch(id, Switch::Anchored, false);
            }
        }
    }

    pub(super) fn enter_tile(&mut self, id: EntityId) {
        let Some((tile, bulk)) = self.entity(id).and_then(EntityRef::tile_and_bulk) else { return };
        let cell = self.space.cell_mut(tile);
        cell.entities.insert(cell.entities.partition_point(|&other| other < id), id);
        cell.obstacles += bulk;
        self.note_passage(id, tile, true);
        self.stir_cargo(id);
        self.disturb_around(id);
    }

    pub(super) fn leave_tile(&mut self, id: EntityId) {
        let Some((tile, bulk)) = self.entity(id).and_then(EntityRef::tile_and_bulk) else { return };
        let cell = self.space.cell_mut(tile);
        if let Ok(found) = cell.entities.binary_search(&id) {
            cell.entities.remove(found);
            cell.obstacles -= bulk;
        }
        self.note_passage(id, tile, false);
        self.stir_cargo(id);
    }
}

impl WorldState {
    /// Keeps a scenario or a rehearsal within the memory of a small machine.
    pub(crate) fn check_rehearsal_size(&self) -> Result<(), Refusal> {
        if self.entities.len() > crate::limits::REHEARSAL_ENTITIES {
            Err(Refusal::over_limit("entities", crate::limits::REHEARSAL_ENTITIES))
        } else if self.space.chunks.len() > crate::limits::REHEARSAL_REGIONS {
            Err(Refusal::over_limit("regions", crate::limits::REHEARSAL_REGIONS))
        } else {
            Ok(())
        }
    }
}
