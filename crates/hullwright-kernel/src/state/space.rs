//! What is where.

use hullwright_core::view::Place;
use hullwright_core::{EntityId, Region, Tile};
use hullwright_protocol::{Limit, Refusal, Switch};

use super::WorldState;
use super::entity_ref::EntityRef;
use crate::rules::{FloorDef, Rules};
use crate::storage::layout_log::LayoutVersion;
use crate::storage::space::Cell;

impl EntityRef<'_> {
    /// Whether it stands on a floor.
    #[inline]
    pub(crate) fn can_be_anchored(self) -> bool {
        matches!(self.place(), Place::Floor(at) if self.world().has_floor(at.tile()))
            && (!self.footprint().is_large()
                || self.covers().tiles().all(|tile| self.world().has_floor(tile)))
    }
}

/// One tile of a world, for reading. Asking it and its neighbours several things costs one look-up.
#[derive(Clone, Copy)]
pub struct TileRef<'w> {
    world: &'w WorldState,
    tile: Tile,
    /// Those of its region.
    cells: Option<&'w [Cell; Region::AREA]>,
}

impl<'w> TileRef<'w> {
    #[inline]
    fn cell(self) -> Option<&'w Cell> {
        Some(&self.cells?[self.tile.index_in_region()])
    }

    /// Which tile it is.
    #[inline]
    pub fn tile(self) -> Tile {
        self.tile
    }

    /// Another tile, which is quick to find if it is near.
    #[inline]
    pub fn near(self, tile: Tile) -> Self {
        if tile.region() == self.tile.region() {
            Self { tile, ..self }
        } else {
            self.world.tile(tile)
        }
    }

    /// Whether it has a floor.
    #[inline]
    pub fn has_floor(self) -> bool {
        self.cell().is_some_and(Cell::has_floor)
    }

    /// The entities that lie or stand on it, oldest first. Ghosts are among them.
    #[inline]
    pub fn entities(self) -> impl Iterator<Item = EntityRef<'w>> {
        let indices = self.cell().map_or(&[][..], |cell| self.world.space.entities_in(cell));
        indices.iter().filter_map(move |&index| self.world.entity_at(index))
    }
}

impl WorldState {
    /// A tile.
    #[inline]
    pub fn tile(&self, tile: Tile) -> TileRef<'_> {
        TileRef { world: self, tile, cells: self.space.cells(tile.region()) }
    }

    /// The floor of a tile.
    pub fn floor(&self, tile: Tile) -> Option<&FloorDef> {
        let catalog = self.rules.catalog();
        catalog.floor(self.space.floor(tile)?).or_else(|| catalog.floor(Rules::FLOOR.into()))
    }

    /// Whether a tile has a floor.
    #[inline]
    pub fn has_floor(&self, tile: Tile) -> bool {
        self.tile(tile).has_floor()
    }

    /// The entities that lie or stand on a tile, oldest first. Ghosts are among them, and so is a large entity
    /// on each tile that it [covers](EntityRef::covers).
    #[inline]
    pub fn entities_on(&self, tile: Tile) -> impl Iterator<Item = EntityRef<'_>> {
        self.tile(tile).entities()
    }

    /// The anchored entities on a tile, oldest first.
    pub fn anchored_on(&self, tile: Tile) -> impl Iterator<Item = EntityRef<'_>> {
        self.entities_on(tile).filter(|entity| entity.is(Switch::Anchored))
    }

    /// Counts the changes to floors and to [what shapes the layout](crate::rules::EntityDef::shapes_layout).
    #[inline]
    pub fn layout_version(&self) -> LayoutVersion {
        self.layout_log.version()
    }

    /// The tiles that have changed since a [version](WorldState::layout_version), for keeping a map up to
    /// date. `None` if that is too long ago, and the map must be made again.
    pub fn layout_changes(&self, since: LayoutVersion) -> Option<&[Tile]> {
        self.layout_log.since(since)
    }

    /// How many loaded regions have a floor or an entity.
    pub fn region_count(&self) -> usize {
        self.space.regions().len()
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
    ///
    /// # Errors
    /// That it is out of bounds, on no grid, unloaded, or in one region too many.
    pub fn check_tile(&self, tile: Tile) -> Result<(), Refusal> {
        self.check_region_of(tile)?;
        let most = self.rules.capacity().regions;
        if self.region_count() >= most && self.space.cell(tile).is_none() {
            return Err(Refusal::over_limit(Limit::Regions, most));
        }
        Ok(())
    }

    pub(crate) fn check_region_of(&self, tile: Tile) -> Result<(), Refusal> {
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

    /// Whether `place` is inside `entity`, however deep.
    pub fn is_within(&self, place: Place, entity: EntityId) -> bool {
        let Place::Inside(holder, _) = place else { return false };
        std::iter::successors(self.entity(holder), |e| e.holder()).any(|e| e.id() == entity)
    }

    /// An entity and all entities inside it, each after its holder.
    pub(crate) fn family(&self, outermost: EntityId) -> Vec<EntityId> {
        let mut family = Vec::new();
        self.add_family(outermost, &mut family);
        family
    }

    fn add_family(&self, outermost: EntityId, list: &mut Vec<EntityId>) {
        let mut next = list.len();
        list.push(outermost);
        while let Some(&id) = list.get(next) {
            let contents = self.entity(id).into_iter().flat_map(|entity| entity.all_contents());
            list.extend(contents.filter_map(|item| Some(item.entity()?.id())));
            next += 1;
        }
    }

    /// The entities of a region, tile by tile and each after its holder.
    pub(crate) fn ids_in(&self, region: Region) -> Vec<EntityId> {
        let mut ids = Vec::new();
        for (number, cell) in self.space.cells(region).into_iter().flatten().enumerate() {
            let on_tile = self.space.entities_in(cell).iter().filter_map(|&n| self.entity_at(n));
            let is_own = |tile: Tile| (tile.region(), tile.index_in_region()) == (region, number);
            let own =
                on_tile.filter(|it| !it.footprint().is_large() || is_own(it.position().tile()));
            own.for_each(|entity| self.add_family(entity.id(), &mut ids));
        }
        ids
    }
}
