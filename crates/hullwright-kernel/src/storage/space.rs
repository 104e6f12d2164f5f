//! Grids, floors, and which entities are on which tile.

use std::collections::BTreeMap;

use foldhash::HashMap;
use hullwright_core::{EntityId, GridId, GridPose, Name, NameMap, Region, Tile};
use smallvec::SmallVec;

use super::arena::Arena;

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub(crate) grids: BTreeMap<GridId, GridPose>,
    /// The regions that the host keeps, with the entities that went with each.
    pub(crate) unloaded: BTreeMap<Region, Vec<EntityId>>,
    /// One goes when the last thing in it does, so these follow from what a snapshot keeps.
    chunks: HashMap<Region, Chunk>,
    crowds: Vec<Crowd>,
    free_crowds: Vec<u32>,
    /// The floors that cells name by number, from 1.
    floors: Vec<Name>,
    floor_numbers: NameMap<u16>,
}

#[derive(Clone, Debug)]
struct Chunk {
    cells: Box<[Cell; Region::AREA]>,
    /// Its floors and entities.
    population: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    /// The index of its one entity, or of its crowd.
    index: u32,
    floor: u16,
    holds: Holds,
    /// Whether something on it stops a reach or a view.
    pub(crate) has_obstacle: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Holds {
    #[default]
    Nothing,
    One,
    Crowd,
}

/// The entities of a tile that has several.
#[derive(Clone, Debug, Default)]
struct Crowd {
    /// Oldest first, so that their order does not depend on history that a snapshot leaves out.
    entities: SmallVec<[u32; 4]>,
    obstacles: u32,
}

impl Crowd {
    fn place_of(&self, id: EntityId, arena: &Arena) -> usize {
        self.entities.partition_point(|&other| arena.at(other).is_some_and(|other| other.id < id))
    }
}

impl Space {
    pub(crate) fn new() -> Self {
        Self {
            grids: BTreeMap::from([(GridId::MAIN, GridPose::default())]),
            unloaded: BTreeMap::new(),
            chunks: HashMap::default(),
            crowds: Vec::new(),
            free_crowds: Vec::new(),
            floors: Vec::new(),
            floor_numbers: NameMap::default(),
        }
    }

    /// The regions that have a floor or an entity, in no order.
    pub(crate) fn regions(&self) -> impl ExactSizeIterator<Item = Region> {
        self.chunks.keys().copied()
    }

    #[inline]
    pub(crate) fn cells(&self, region: Region) -> Option<&[Cell; Region::AREA]> {
        Some(&self.chunks.get(&region)?.cells)
    }

    #[inline]
    pub(crate) fn cell(&self, tile: Tile) -> Option<&Cell> {
        Some(&self.cells(tile.region())?[tile.index_in_region()])
    }

    /// Has the processor fetch a tile and those above and below it.
    pub(crate) fn prefetch_around(&self, tile: Tile) {
        let Some(cells) = self.cells(tile.region()) else { return };
        let (index, side) = (tile.index_in_region(), Region::SIDE.unsigned_abs() as usize);
        for row in [index.saturating_sub(side), index, index + side] {
            prefetch_index::prefetch_index(&cells[..], row);
        }
    }

    /// The cells of a rectangle, row by row. Neighbours in one region share one look-up.
    #[inline]
    pub(crate) fn cells_between(&self, from: Tile, to: Tile) -> impl Iterator<Item = &Cell> {
        let home = from.region();
        let cells = self.cells(home);
        from.through(to).filter_map(move |tile| {
            let cells = if tile.region() == home { cells } else { self.cells(tile.region()) };
            Some(&cells?[tile.index_in_region()])
        })
    }

    #[inline]
    pub(crate) fn entities_in<'s>(&'s self, cell: &'s Cell) -> &'s [u32] {
        match cell.holds {
            Holds::Nothing => &[],
            Holds::One => std::slice::from_ref(&cell.index),
            Holds::Crowd => &self.crowds[cell.index as usize].entities,
        }
    }

    /// The indices of the entities on a tile, oldest first.
    #[inline]
    pub(crate) fn entities_on(&self, tile: Tile) -> &[u32] {
        self.cell(tile).map_or(&[], |cell| self.entities_in(cell))
    }

    #[inline]
    pub(crate) fn floor_of(&self, cell: &Cell) -> Option<Name> {
        self.floors.get(usize::from(cell.floor).checked_sub(1)?).copied()
    }

    #[inline]
    pub(crate) fn floor(&self, tile: Tile) -> Option<Name> {
        self.floor_of(self.cell(tile)?)
    }

    /// Lays or removes a floor, unless there are more sorts of floor than a cell can number.
    pub(crate) fn set_floor(&mut self, tile: Tile, floor: Option<Name>) -> Option<()> {
        let number = floor.map_or(Some(0), |floor| self.number_floor(floor))?;
        let chunk = chunk_mut(&mut self.chunks, tile);
        let old = std::mem::replace(&mut chunk.cells[tile.index_in_region()].floor, number);
        chunk.population = chunk.population + u32::from(number > 0) - u32::from(old > 0);
        if chunk.population == 0 {
            self.chunks.remove(&tile.region());
        }
        Some(())
    }

    fn number_floor(&mut self, floor: Name) -> Option<u16> {
        if let Some(&known) = self.floor_numbers.get(&floor) {
            return Some(known);
        }
        let number = u16::try_from(self.floors.len() + 1).ok()?;
        self.floors.push(floor);
        self.floor_numbers.insert(floor, number);
        Some(number)
    }

    pub(crate) fn enter(&mut self, tile: Tile, id: EntityId, is_obstacle: bool, arena: &Arena) {
        let chunk = chunk_mut(&mut self.chunks, tile);
        chunk.population += 1;
        let (cell, index) = (&mut chunk.cells[tile.index_in_region()], id.index() as u32);
        if cell.holds == Holds::Nothing {
            *cell = Cell { index, holds: Holds::One, has_obstacle: is_obstacle, ..*cell };
            return;
        } else if cell.holds == Holds::One {
            let number = self.free_crowds.pop().unwrap_or_else(|| {
                self.crowds.push(Crowd::default());
                self.crowds.len() as u32 - 1
            });
            let crowd = &mut self.crowds[number as usize];
            crowd.entities.push(cell.index);
            crowd.obstacles = cell.has_obstacle.into();
            (cell.index, cell.holds) = (number, Holds::Crowd);
        }
        let crowd = &mut self.crowds[cell.index as usize];
        crowd.entities.insert(crowd.place_of(id, arena), index);
        crowd.obstacles += u32::from(is_obstacle);
        cell.has_obstacle |= is_obstacle;
    }

    pub(crate) fn leave(&mut self, tile: Tile, id: EntityId, is_obstacle: bool, arena: &Arena) {
        let Some(chunk) = self.chunks.get_mut(&tile.region()) else { return };
        let (cell, index) = (&mut chunk.cells[tile.index_in_region()], id.index() as u32);
        match cell.holds {
            Holds::One if cell.index == index => {
                (cell.holds, cell.has_obstacle) = (Holds::Nothing, false);
            }
            Holds::Crowd => {
                let crowd = &mut self.crowds[cell.index as usize];
                let place = crowd.place_of(id, arena);
                if crowd.entities.get(place) != Some(&index) {
                    return;
                }
                crowd.entities.remove(place);
                crowd.obstacles -= u32::from(is_obstacle);
                cell.has_obstacle = crowd.obstacles > 0;
                if let [last] = crowd.entities[..] {
                    *crowd = Crowd::default();
                    self.free_crowds.push(cell.index);
                    (cell.index, cell.holds) = (last, Holds::One);
                }
            }
            _ => return,
        }
        chunk.population -= 1;
        if chunk.population == 0 {
            self.chunks.remove(&tile.region());
        }
    }

    /// Drops the tiles of a region.
    pub(crate) fn forget(&mut self, region: Region) {
        let Some(chunk) = self.chunks.remove(&region) else { return };
        for cell in chunk.cells.iter().filter(|cell| cell.holds == Holds::Crowd) {
            self.crowds[cell.index as usize] = Crowd::default();
            self.free_crowds.push(cell.index);
        }
    }
}

#[inline]
fn chunk_mut(chunks: &mut HashMap<Region, Chunk>, tile: Tile) -> &mut Chunk {
    let blank = || Chunk { cells: Box::new([Cell::default(); Region::AREA]), population: 0 };
    chunks.entry(tile.region()).or_insert_with(blank)
}
