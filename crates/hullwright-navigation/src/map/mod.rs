//! The map of where one can walk. It follows from the state of the world, and is never saved.

mod area;
mod cut;
mod distances;
mod floods;
mod grid;
mod measure;
mod partition;
mod patches;
mod route;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use area::Area;
pub use cut::Cut;
pub use distances::Distances;
use foldhash::HashSet;
use grid::{Grid, Node};
use hullwright_core::{Face, Tile};
use hullwright_kernel::system::{Setup, State, System};
use hullwright_kernel::{EntityRef, LayoutVersion, TileRef, WorldState};
use hullwright_mechanisms::Overhang;
use hullwright_mechanisms::prelude::FootprintWorld;
use hullwright_protocol::Switch;
pub use measure::{Effort, distance, span};
use partition::{Joints, Partition};
use patches::Patches;
pub use route::Route;
use serde::{Deserialize, Serialize};

use crate::cell::{Cell, Obstruction, obstruction_of};
use crate::content::Paces;
use crate::cordon::Cordons;

/// Where one can walk in a world, as that was when [the map was asked for](NavigationWorld::map).
#[derive(Clone, Debug)]
pub struct Map {
    version: LayoutVersion,
    grid: Grid,
    areas: Partition,
    /// Kept only once a game has asked for a room.
    rooms: OnceLock<Partition>,
    patches: Patches,
    least_pace: u32,
}

/// Reads tiles, with what that takes looked up once.
fn cell_reader<'w>(world: &'w WorldState) -> impl Fn(TileRef<'w>) -> Cell {
    let (paces, cordons) = (Paces::of(world.rules()), world.system::<Cordons>());
    move |tile| {
        let floor = paces.and_then(|_| world.floor(tile.tile())).map(|floor| floor.id);
        let pace = if tile.has_floor() { Paces::on(paces, floor.unwrap_or_default()) } else { 0 };
        let cell = Cell::read(tile, pace);
        let mut shut = cell.shut.and(cordons.on(world, tile.tile()));
        if world.rules().has_footprints() {
            for (def, Overhang { at, facing, .. }) in world.unloaded_on(tile.tile()) {
                shut = shut.and(Obstruction::on(tile.tile(), def, at, facing));
            }
        }
        Cell { shut, ..cell }
    }
}

impl Map {
    fn new(world: &WorldState) -> Self {
        let (mut grid, mut patches, read) =
            (Grid::default(), Patches::default(), cell_reader(world));
        for region in world.regions() {
            let first = grid.cells.len();
            grid.add(region);
            let corner = world.tile(region.tiles().next().unwrap_or_default());
            let cells = grid.cells[first..].iter_mut().zip(region.tiles());
            cells.for_each(|(cell, tile)| *cell = read(corner.near(tile)));
        }
        patches.fit(&grid);
        Self {
            version: world.layout_version(),
            areas: Partition::new(&grid, Joints::Areas),
            rooms: OnceLock::new(),
            least_pace: Paces::least(world.rules()),
            grid,
            patches,
        }
    }

    /// The changes to catch up with, unless making the map again is better.
    fn changes<'w>(&self, world: &'w WorldState) -> Option<&'w [Tile]> {
        let is_littered = self.grid.chunks() > 2 * world.region_count() + 64;
        let changes = world.layout_changes(self.version).filter(|_| !is_littered)?;
        (changes.len() <= self.grid.cells.len() / 8).then_some(changes)
    }

    fn set(&mut self, tile: Tile, cell: Cell) {
        if self.grid.node(tile).is_none() && cell != Cell::default() {
            self.grid.add(tile.region());
            self.patches.fit(&self.grid);
        }
        let Self { grid, areas, rooms, patches, .. } = self;
        let Some(node) = grid.node(tile).filter(|&node| grid.cell(node) != cell) else { return };
        let mut partitions = [Some(areas), rooms.get_mut()];
        let is_rejoined = !grid.cell(node).joins_as(cell);
        if is_rejoined {
            partitions.iter_mut().flatten().for_each(|all| all.detach(grid, node));
        }
        grid.cells[node.index()] = cell;
        for all in partitions.into_iter().flatten() {
            if is_rejoined {
                all.attach(grid, node);
            }
            all.forget_around(grid, node);
        }
        patches.forget_around(grid, node);
    }

    #[inline]
    fn walkable(&self, tile: Tile) -> Option<Node> {
        self.grid.node(tile).filter(|&node| self.grid.cell(node).is_walkable())
    }

    /// The node of a tile, or if that is not walkable those that one can step out to.
    fn footholds(&self, tile: Tile) -> impl Iterator<Item = Node> {
        let own = self.walkable(tile);
        let stuck = self.grid.node(tile).filter(|_| own.is_none());
        own.into_iter().chain(stuck.into_iter().flat_map(|node| self.grid.steps(node)))
    }

    /// Whether one can walk onto a tile, after opening its door if it has one.
    #[inline]
    pub fn is_walkable(&self, tile: Tile) -> bool {
        self.walkable(tile).is_some()
    }

    /// Whether a tile has a door that is open or can be opened.
    pub fn has_door(&self, tile: Tile) -> bool {
        self.grid.node(tile).is_some_and(|node| !self.grid.cell(node).doors.is_empty())
    }

    /// Whether one step leads from a tile to another: along an axis, diagonally, or by a ladder.
    pub fn can_step(&self, from: Tile, to: Tile) -> bool {
        let Some(node) = self.grid.node(from) else { return false };
        let way = |from: i32, to: i32, down, up| {
            (from != to).then_some(if to < from { down } else { up })
        };
        let east = way(from.x, to.x, Face::West, Face::East);
        let north = way(from.y, to.y, Face::South, Face::North);
        let next = match east.zip(north) {
            Some(both) => self.grid.diagonal(node, both),
            None => {
                let climb = way(from.deck.into(), to.deck.into(), Face::Down, Face::Up);
                east.or(north).or(climb).and_then(|face| self.grid.step(node, face))
            }
        };
        next.is_some_and(|next| self.grid.tile(next) == to)
    }

    /// The tiles that can be walked to from one, those with the fewest steps first.
    pub fn flood(&self, from: Tile) -> impl Iterator<Item = Tile> {
        let mut pending: VecDeque<_> = self.footholds(from).collect();
        let mut seen: HashSet<_> = pending.iter().copied().collect();
        std::iter::from_fn(move || {
            let node = pending.pop_front()?;
            pending.extend(self.grid.steps(node).filter(|&next| seen.insert(next)));
            Some(self.grid.tile(node))
        })
    }

    /// Measures walks from a tile to many others.
    pub fn distances(&self, from: Tile) -> Distances<'_> {
        Distances::new(self, from, None)
    }
}

/// Holds the map between the times that it is asked for.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct MapCache {
    #[serde(skip)]
    map: Mutex<Option<Arc<Map>>>,
}

impl Clone for MapCache {
    fn clone(&self) -> Self {
        Self { map: self.map.lock().unwrap_or_else(PoisonError::into_inner).clone().into() }
    }
}

impl State for MapCache {
    const NAME: &'static str = "hullwright.navigation.map";
}

impl System for MapCache {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.registry().system::<Cordons>();
    }
}

/// Where one can walk in a world.
#[easy_ext::ext(NavigationWorld)]
pub impl WorldState {
    /// The map as it is now. Drop it before the world changes, or the next one has to be a copy.
    ///
    /// # Panics
    /// If the rules lack [navigation](crate::register).
    fn map(&self) -> Arc<Map> {
        let mut cached =
            self.system::<MapCache>().map.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(map) = cached.as_ref().filter(|map| map.version == self.layout_version()) {
            return Arc::clone(map);
        }
        let map = match cached.take().and_then(|map| Some((map.changes(self)?, map))) {
            Some((changes, mut shared)) => {
                let (map, read) = (Arc::make_mut(&mut shared), cell_reader(self));
                changes.iter().for_each(|&tile| map.set(tile, read(self.tile(tile))));
                map.version = self.layout_version();
                shared
            }
            None => Arc::new(Map::new(self)),
        };
        Arc::clone(cached.insert(map))
    }

    /// Whether a tile has a floor, and nothing solid in the middle of it. A shut door is solid.
    fn is_standing_room(&self, tile: Tile) -> bool {
        let fills = |entity: EntityRef<'_>| {
            !entity.is_actor() && !entity.is(Switch::Open) && obstruction_of(entity, tile).is_solid
        };
        self.has_floor(tile) && !self.entities_on(tile).any(fills)
    }
}
