use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Decimal, GridId};

/// A distance or coordinate in thousandths of a tile.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Length(pub i32);

impl Length {
    /// The side of a tile.
    pub const TILE: Self = Self(1000);

    /// The length in tiles.
    pub fn tiles(self) -> Decimal {
        Decimal::from_millionths(i64::from(self.0) * 1000)
    }
}

impl From<Decimal> for Length {
    fn from(tiles: Decimal) -> Self {
        Self(tiles.in_parts(1000).clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

/// A point on one deck of a grid. East is +x and north is +y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// The grid that the point moves and turns with.
    pub grid: GridId,
    /// The deck; a flat game uses only 0.
    pub deck: i16,
    /// How far east of the grid's origin.
    pub x: Length,
    /// How far north of the grid's origin.
    pub y: Length,
}

impl Position {
    /// The tile that the point is on.
    #[inline(always)]
    pub fn tile(self) -> Tile {
        // Made positive first, it is rounded down by one multiplication.
        const SIDE: i64 = Length::TILE.0 as i64;
        const SHIFT: i64 = 1 << 22;
        let cell = |length: Length| {
            let shifted = (i64::from(length.0) + SHIFT * SIDE).cast_unsigned();
            ((shifted / SIDE.cast_unsigned()).cast_signed() - SHIFT) as i32
        };
        Tile { grid: self.grid, deck: self.deck, x: cell(self.x), y: cell(self.y) }
    }

    /// The point this far east and north.
    pub fn offset(self, east: Length, north: Length) -> Self {
        let (x, y) = (self.x.0.saturating_add(east.0), self.y.0.saturating_add(north.0));
        Self { x: Length(x), y: Length(y), ..self }
    }

    /// The distance to `other`, rounded down, or `None` if it is on another grid or deck.
    #[inline(always)]
    pub fn distance(self, other: Self) -> Option<Length> {
        let squared = self.squared_distance(other)?;
        let root = match (self.x.0.abs_diff(other.x.0), self.y.0.abs_diff(other.y.0)) {
            (0, straight) | (straight, 0) => straight.into(),
            _ => squared.isqrt(),
        };
        Some(Length(i32::try_from(root).unwrap_or(i32::MAX)))
    }

    /// The direction in which `other` mostly lies, unless it is right here.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let offset = |to: Length, from: Length| i64::from(to.0) - i64::from(from.0);
        let (east, north) = (offset(other.x, self.x), offset(other.y, self.y));
        // Of two that are as near, the one with the greater angle.
        let along = [
            (-north, Direction::South),
            (east, Direction::East),
            (north, Direction::North),
            (-east, Direction::West),
        ];
        let (most, best) =
            along.into_iter().fold(along[0], |best, own| if own.0 >= best.0 { own } else { best });
        (most > 0).then_some(best)
    }

    /// Whether `other` is on the same deck of the same grid and at most `range` away.
    #[inline(always)]
    pub fn is_within(self, range: Length, other: Self) -> bool {
        let limit = u64::from(range.0.unsigned_abs()).pow(2);
        self.squared_distance(other).is_some_and(|squared| squared <= limit)
    }

    #[inline(always)]
    fn squared_distance(self, other: Self) -> Option<u64> {
        let square = |a: Length, b: Length| u64::from(a.0.abs_diff(b.0)).pow(2);
        ((self.grid, self.deck) == (other.grid, other.deck))
            .then(|| square(self.x, other.x).saturating_add(square(self.y, other.y)))
    }
}

impl From<Tile> for Position {
    fn from(tile: Tile) -> Self {
        tile.centre()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x.tiles(), self.y.tiles())
    }
}

/// One cell of a grid.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tile {
    /// The grid.
    pub grid: GridId,
    /// The deck.
    pub deck: i16,
    /// The column, counted eastwards.
    pub x: i32,
    /// The row, counted northwards.
    pub y: i32,
}

impl Tile {
    /// How far from its grid's origin a tile may be, along either axis.
    pub const LIMIT: i32 = 2_000_000;

    /// Whether it is no further out than [`Tile::LIMIT`].
    pub fn is_within_limit(self) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) <= Self::LIMIT.unsigned_abs()
    }

    /// A tile on deck 0 of the main grid.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { grid: GridId::MAIN, deck: 0, x, y }
    }

    /// The middle of the tile.
    #[inline]
    pub fn centre(self) -> Position {
        let side = Length::TILE.0;
        let middle = |cell: i32| Length(cell.saturating_mul(side).saturating_add(side / 2));
        Position { grid: self.grid, deck: self.deck, x: middle(self.x), y: middle(self.y) }
    }

    /// The tile this many columns east and rows north.
    pub fn offset(self, east: i32, north: i32) -> Self {
        Self { x: self.x.saturating_add(east), y: self.y.saturating_add(north), ..self }
    }

    /// The tiles of the rectangle that has this tile and `corner` as corners, row by row.
    pub fn through(self, corner: Self) -> impl Iterator<Item = Self> {
        let span = |a: i32, b: i32| a.min(b)..=a.max(b);
        span(self.y, corner.y)
            .flat_map(move |y| span(self.x, corner.x).map(move |x| Self { x, y, ..self }))
    }

    /// The region that the tile loads and unloads with.
    #[inline(always)]
    pub fn region(self) -> Region {
        let (x, y) = (self.x >> Region::SIDE.ilog2(), self.y >> Region::SIDE.ilog2());
        Region { grid: self.grid, deck: self.deck, x, y }
    }

    /// The tile's place among [`Region::tiles`].
    #[inline(always)]
    pub fn index_in_region(self) -> usize {
        const { assert!(Region::SIDE.count_ones() == 1) };
        ((self.y & (Region::SIDE - 1)) * Region::SIDE + (self.x & (Region::SIDE - 1))) as usize
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A square of tiles on one deck, which is saved, loaded and unloaded as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Region {
    /// The grid.
    pub grid: GridId,
    /// The deck.
    pub deck: i16,
    /// The column of regions.
    pub x: i32,
    /// The row of regions.
    pub y: i32,
}

impl Region {
    /// Tiles along one side.
    pub const SIDE: i32 = 16;
    /// Tiles in all.
    pub const AREA: usize = (Self::SIDE * Self::SIDE) as usize;

    /// The region's tiles, row by row from the south-west.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let (x, y) = (self.x.saturating_mul(Self::SIDE), self.y.saturating_mul(Self::SIDE));
        let first = Tile { grid: self.grid, deck: self.deck, x, y };
        first.through(first.offset(Self::SIDE - 1, Self::SIDE - 1))
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "region {},{} of deck {} on grid {}", self.x, self.y, self.deck, self.grid.0)
    }
}

/// A rotation, counter-clockwise from facing south, in thousandths of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "i64", into = "i64")]
pub struct Angle(u32);

const QUARTER_TURN: u32 = 90_000;

impl Angle {
    /// The angle of this many degrees, brought into one turn.
    pub fn from_degrees(degrees: Decimal) -> Self {
        Self::from(degrees.in_parts(1000))
    }

    /// The angle in degrees, from 0 up to 360.
    pub fn degrees(self) -> Decimal {
        Decimal::from_millionths(i64::from(self.0) * 1000)
    }

    /// The nearest of the four directions.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[((self.0 + QUARTER_TURN / 2) / QUARTER_TURN % 4) as usize]
    }
}

impl From<i64> for Angle {
    fn from(thousandths: i64) -> Self {
        Self(thousandths.rem_euclid(i64::from(4 * QUARTER_TURN)) as u32)
    }
}

impl From<Angle> for i64 {
    fn from(angle: Angle) -> Self {
        angle.0.into()
    }
}

impl From<Direction> for Angle {
    fn from(direction: Direction) -> Self {
        Self(direction as u32 * QUARTER_TURN)
    }
}

/// A way to face on a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    /// Towards -y; 0°.
    #[default]
    South,
    /// Towards +x; 90°.
    East,
    /// Towards +y; 180°.
    North,
    /// Towards -x; 270°.
    West,
}

impl Direction {
    /// The four directions by rising angle.
    pub const ALL: [Self; 4] = [Self::South, Self::East, Self::North, Self::West];

    /// One step this way, as columns east and rows north.
    pub fn step(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

/// Where a grid lies in the host's space. Only drawing depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridPose {
    /// The x of the grid's origin.
    pub x: Length,
    /// The y of the grid's origin.
    pub y: Length,
    /// How far the grid is turned about its origin.
    pub rotation: Angle,
}
