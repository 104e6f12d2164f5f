//! Areas and rooms, as a game sees them.

use std::fmt;
use std::hash::{Hash, Hasher};

use hullwright_core::{Region, Tile};

use super::Map;
use super::grid::Grid;
use super::partition::{Joints, Label, Partition};

/// Tiles that are joined: all that can be [walked between](Map::area), or one [room](Map::room). Two from
/// the same map are equal if they are the same tiles.
#[derive(Clone, Copy)]
#[doc(alias = "Room", alias = "Region", alias = "Island")]
pub struct Area<'m> {
    grid: &'m Grid,
    partition: &'m Partition,
    label: Label,
}

impl Area<'_> {
    /// How many tiles it has.
    pub fn size(self) -> usize {
        self.partition.sets[self.label as usize].size
    }

    /// Its tiles, sorted.
    pub fn tiles(self) -> Vec<Tile> {
        let nodes = self.partition.nodes(self.grid, self.label);
        let mut tiles: Vec<_> = nodes.map(|node| self.grid.tile(node)).collect();
        tiles.sort_unstable();
        tiles
    }

    /// Whether it has a tile.
    pub fn contains(self, tile: Tile) -> bool {
        self.grid.node(tile).and_then(|node| self.partition.label(node)) == Some(self.label)
    }

    /// Whether it has a tile in a region or in one of the eight around it, on that deck or the one below. If not,
    /// nothing in that region can be touched from it.
    pub fn is_near(self, region: Region) -> bool {
        let below = Region { deck: region.deck.saturating_sub(1), ..region };
        [region, below].into_iter().any(|own| self.partition.is_near(self.grid, self.label, own))
    }

    /// Whether it lies open to no tile without a floor. A door closes a room, but not an area.
    #[doc(alias = "is_closed")]
    pub fn is_enclosed(self) -> bool {
        self.partition.is_enclosed(self.grid, self.label)
    }

    /// Whether it is enclosed, and its grid has another that is larger or lies in the open.
    pub fn is_shut_off(self) -> bool {
        let sets = &self.partition.sets;
        let grid_of = |label: Label| self.grid.tile(sets[label as usize].member).grid;
        let others = (0..sets.len() as Label).map(|label| Self { label, ..self });
        let mut others =
            others.filter(|other| other.size() > 0 && grid_of(other.label) == grid_of(self.label));
        self.is_enclosed() && others.any(|other| other.size() > self.size() || !other.is_enclosed())
    }

    fn key(self) -> (Joints, Label) {
        (self.partition.joints, self.label)
    }
}

impl PartialEq for Area<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Area<'_> {}

impl Hash for Area<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Debug for Area<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Area({} tiles)", self.size())
    }
}

impl Map {
    #[inline]
    fn part_of<'m>(&'m self, partition: &'m Partition, tile: Tile) -> Option<Area<'m>> {
        Some(Area { grid: &self.grid, partition, label: partition.label(self.grid.node(tile)?)? })
    }

    /// All that can be walked to from a tile, through doors and by ladders. `None` if the tile is not walkable.
    #[inline]
    pub fn area(&self, tile: Tile) -> Option<Area<'_>> {
        self.part_of(&self.areas, tile)
    }

    /// The area of someone on a tile. One who stands inside something solid has the largest beside it.
    pub fn area_from(&self, tile: Tile) -> Option<Area<'_>> {
        self.area(tile).or_else(|| {
            let beside = self.footholds(tile).filter_map(|node| self.area(self.grid.tile(node)));
            beside.max_by_key(|area| area.size())
        })
    }

    /// The room of a tile, which ends at walls and doors, and is on one deck. A doorway is in none.
    pub fn room(&self, tile: Tile) -> Option<Area<'_>> {
        self.part_of(self.rooms.get_or_init(|| Partition::new(&self.grid, Joints::Rooms)), tile)
    }

    /// Whether there is a way between two tiles. This is a look-up.
    #[doc(alias = "is_reachable")]
    pub fn can_walk(&self, from: Tile, to: Tile) -> bool {
        self.area_from(from).is_some_and(|area| area.contains(to))
    }
}
