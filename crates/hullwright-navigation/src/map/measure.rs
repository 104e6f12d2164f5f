//! Distances as the crow flies, and the work that a search takes.

use std::ops::{Add, AddAssign};

use hullwright_core::Tile;

use crate::content::{LADDER_COST, STEP};

/// What a diagonal step costs more than a straight one.
pub(super) const BEND: u32 = 41;

/// An amount of searching. It follows from the state of the world alone, so a budget that is counted in it
/// keeps a world deterministic. One unit takes about a tenth of a microsecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u64);

impl Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// The cost of going so far along each axis, on a plain floor with nothing in the way.
#[inline]
pub(super) fn straight_cost(east: u32, north: u32, decks: u16) -> u32 {
    let (east, north) = (east.min(1 << 22), north.min(1 << 22));
    STEP * east.max(north) + BEND * east.min(north) + LADDER_COST * u32::from(decks)
}

#[inline]
pub(super) fn cost_between(a: Tile, b: Tile) -> u32 {
    straight_cost(a.x.abs_diff(b.x), a.y.abs_diff(b.y), a.deck.abs_diff(b.deck))
}

/// The tiles that a walk between two would take if nothing were in the way. Between grids it is
/// [`u32::MAX`].
#[inline]
pub fn distance(a: Tile, b: Tile) -> u32 {
    if a.grid == b.grid { cost_between(a, b).div_ceil(STEP) } else { u32::MAX }
}

/// The most tiles between two along either axis of a deck.
#[inline]
pub fn span(a: Tile, b: Tile) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}
