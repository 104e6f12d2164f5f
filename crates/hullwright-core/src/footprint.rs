//! Entities that cover several tiles.

use serde::{Deserialize, Serialize};

use crate::{Direction, Face, Length, Position, Tile};

/// The rectangle that an entity covers while it faces south. Its own tile is the south-western one, and the
/// rest turn about that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Size", alias = "Multiblock")]
pub struct Footprint {
    width: u8,
    height: u8,
}

impl Default for Footprint {
    fn default() -> Self {
        Self::ONE
    }
}

impl Footprint {
    /// One tile.
    pub const ONE: Self = Self { width: 1, height: 1 };

    /// The most tiles along a side. It keeps a footprint within the regions next to its own.
    pub const LONGEST_SIDE: u8 = 16;

    /// So many tiles from west to east, and from south to north. `None` if a side is 0 or too long.
    pub fn new(width: u8, height: u8) -> Option<Self> {
        let fits = |side| (1..=Self::LONGEST_SIDE).contains(&side);
        (fits(width) && fits(height)).then_some(Self { width, height })
    }

    /// Its width and its height.
    #[inline]
    pub fn size(self) -> (i32, i32) {
        (self.width.into(), self.height.into())
    }

    /// The smallest within which both this and another lie.
    #[must_use]
    pub fn around(self, other: Self) -> Self {
        Self { width: self.width.max(other.width), height: self.height.max(other.height) }
    }

    /// Whether it is more than one tile.
    #[inline]
    pub fn is_large(self) -> bool {
        self != Self::ONE
    }

    /// The tiles of an entity that has its own at `tile`.
    #[inline]
    pub fn placed(self, tile: Tile, facing: Direction) -> Rect {
        let (width, height) = self.size();
        let (east, north) = facing.turn((width - 1, height - 1));
        Rect::new(tile, tile.offset(east, north))
    }
}

/// A rectangle of tiles on one deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(Tile, Tile)", into = "(Tile, Tile)")]
pub struct Rect {
    low: Tile,
    high: Tile,
}

impl From<Tile> for Rect {
    #[inline]
    fn from(tile: Tile) -> Self {
        Self { low: tile, high: tile }
    }
}

impl From<(Tile, Tile)> for Rect {
    fn from((a, b): (Tile, Tile)) -> Self {
        Self::new(a, b)
    }
}

impl From<Rect> for (Tile, Tile) {
    fn from(rect: Rect) -> Self {
        (rect.low, rect.high)
    }
}

impl Rect {
    /// The one with these two corners, on the deck of the first.
    #[inline]
    pub fn new(a: Tile, b: Tile) -> Self {
        let low = Tile { x: a.x.min(b.x), y: a.y.min(b.y), ..a };
        Self { low, high: Tile { x: a.x.max(b.x), y: a.y.max(b.y), ..a } }
    }

    /// Its south-western tile.
    pub fn low(self) -> Tile {
        self.low
    }

    /// Its north-eastern tile.
    pub fn high(self) -> Tile {
        self.high
    }

    /// How many tiles it has.
    pub fn area(self) -> u64 {
        let side = |low: i32, high: i32| u64::from(low.abs_diff(high)) + 1;
        side(self.low.x, self.high.x).saturating_mul(side(self.low.y, self.high.y))
    }

    /// Its tiles, row by row from the south.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        self.low.through(self.high)
    }

    /// Its tile that is nearest to another.
    #[inline]
    pub fn nearest(self, to: Tile) -> Tile {
        let Self { low, high } = self;
        Tile { x: to.x.clamp(low.x, high.x), y: to.y.clamp(low.y, high.y), ..low }
    }

    /// Whether it has a tile.
    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        self.nearest(tile) == tile
    }

    /// The same with a border of one tile.
    #[must_use]
    pub fn grown(self) -> Self {
        Self { low: self.low.offset(-1, -1), high: self.high.offset(1, 1) }
    }

    /// The point in its middle.
    pub fn centre(self) -> Position {
        let (low, high) = (self.low.centre(), self.high.centre());
        let middle = |a: Length, b: Length| Length(a.0.midpoint(b.0));
        Position { x: middle(low.x, high.x), y: middle(low.y, high.y), ..low }
    }
}

impl Direction {
    /// An offset east and north from something that faces south, once that faces this way.
    #[inline]
    pub fn turn(self, (east, north): (i32, i32)) -> (i32, i32) {
        match self {
            Self::South => (east, north),
            Self::East => (-north, east),
            Self::North => (-east, -north),
            Self::West => (north, -east),
        }
    }

    /// A face of something that faces south, once that faces this way.
    pub fn turn_face(self, face: Face) -> Face {
        (0..self as usize).fold(face, |face, _| face.left().unwrap_or(face))
    }
}
