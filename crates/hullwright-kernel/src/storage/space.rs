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
    chunks: HashMap<Key, Chunk>,
    crowds: Vec<Crowd>,
    free_crowds: Vec<u32>,
    /// The floors that cells name by number, from 1.
    floors: Vec<Name>,
    floor_numbers: NameMap<u16>,
}

/// A region, which is hashed and compared as two numbers instead of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key(u64, u32);

#[inline]
fn key(Region { grid, deck, x, y }: Region) -> Key {
    Key(
        u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned()),
        u32::from(grid.0) | u32::from(deck.cast_unsigned()) << 16,
    )
}

impl Key {
    fn region(self) -> Region {
        let Self(xy, level) = self;
        let (grid, deck) = (GridId(level as u16), (level >> 16) as i16);
        Region { grid, deck, x: (xy >> 32) as i32, y: xy as i32 }
    }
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

impl Cell {
    #[inline]
    pub(crate) fn has_floor(&self) -> bool {
        self.floor != 0
    }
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
    /// Where an entity is in the list, or belongs.
    #[inline]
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
        self.chunks.keys().map(|key| key.region())
    }

    #[inline(always)]
    pub(crate) fn cells(&self, region: Region) -> Option<&[Cell; Region::AREA]> {
        Some(&self.chunks.get(&key(region))?.cells)
    }

    #[inline(always)]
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

    /// Visits the cells of a rectangle row by row, until one gives something.
    #[inline(always)]
    pub(crate) fn find_between<'s, T>(
        &'s self,
        from: Tile,
        to: Tile,
        mut visit: impl FnMut(&'s Cell) -> Option<T>,
    ) -> Option<T> {
        let low = Tile { x: from.x.min(to.x), y: from.y.min(to.y), ..from };
        let high = Tile { x: from.x.max(to.x), y: from.y.max(to.y), ..from };
        if low.region() != high.region() {
            return self.find_across_regions(low, high, visit);
        }
        let cells = self.cells(low.region())?;
        let (width, last) = (high.x.abs_diff(low.x) as usize, high.index_in_region());
        let mut index = low.index_in_region();
        let mut row_end = index + width;
        loop {
            if let Some(found) = visit(&cells[index % Region::AREA]) {
                return Some(found);
            } else if index < row_end {
                index += 1;
            } else if index < last {
                row_end += Region::SIDE.unsigned_abs() as usize;
                index = row_end - width;
            } else {
                return None;
            }
        }
    }

    #[inline(never)]
    fn find_across_regions<'s, T>(
        &'s self,
        low: Tile,
        high: Tile,
        visit: impl FnMut(&'s Cell) -> Option<T>,
    ) -> Option<T> {
        let rows =
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Tile { x, y, ..low }));
        rows.filter_map(|tile| self.cell(tile)).find_map(visit)
    }

    #[inline]
    pub(crate) fn entities_in<'s>(&'s self, cell: &'s Cell) -> &'s [u32] {
        match cell.holds {
            Holds::Nothing => &[],
            Holds::One => std::slice::from_ref(&cell.index),
            Holds::Crowd => &self.crowds[cell.index as usize].entities,
        }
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
            self.chunks.remove(&key(tile.region()));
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
        match crowd.place_of(id, arena) {
            last if last == crowd.entities.len() => crowd.entities.push(index),
            place => crowd.entities.insert(place, index),
        }
        crowd.obstacles += u32::from(is_obstacle);
        cell.has_obstacle |= is_obstacle;
    }

    pub(crate) fn leave(&mut self, tile: Tile, id: EntityId, is_obstacle: bool, arena: &Arena) {
        let Some(chunk) = self.chunks.get_mut(&key(tile.region())) else { return };
        let (cell, index) = (&mut chunk.cells[tile.index_in_region()], id.index() as u32);
        match cell.holds {
            Holds::One if cell.index == index => {
                (cell.holds, cell.has_obstacle) = (Holds::Nothing, false);
            }
            Holds::Crowd => {
                let crowd = &mut self.crowds[cell.index as usize];
                match crowd.entities[..] {
                    [.., last] if last == index => _ = crowd.entities.pop(),
                    [first, _] if first == index => _ = crowd.entities.swap_remove(0),
                    _ => match crowd.place_of(id, arena) {
                        place if crowd.entities.get(place) == Some(&index) => {
                            _ = crowd.entities.remove(place)
                        }
                        _ => return,
                    },
                }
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
            self.chunks.remove(&key(tile.region()));
        }
    }

    /// Drops the tiles of a region.
    pub(crate) fn forget(&mut self, region: Region) {
        let Some(chunk) = self.chunks.remove(&key(region)) else { return };
        for cell in chunk.cells.iter().filter(|cell| cell.holds == Holds::Crowd) {
            self.crowds[cell.index as usize] = Crowd::default();
            self.free_crowds.push(cell.index);
        }
    }
}

#[inline(always)]
fn chunk_mut(chunks: &mut HashMap<Key, Chunk>, tile: Tile) -> &mut Chunk {
    let blank = || Chunk { cells: Box::new([Cell::default(); Region::AREA]), population: 0 };
    chunks.entry(key(tile.region())).or_insert_with(blank)
}
