//! The tiles that can be walked to from one, the nearest first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use foldhash::{HashSet, HashSetExt};
use hullwright_core::{Direction, Tile};
use hullwright_kernel::{TileRef, WorldState};

use crate::map::{Passage, passage_from};

/// A tile on the edge of the flood. The nearest is the greatest.
struct Edge {
    tile: Tile,
    distance: u32,
}

impl Ord for Edge {
    fn cmp(&self, other: &Self) -> Ordering {
        other.distance.cmp(&self.distance)
    }
}

impl PartialOrd for Edge {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Edge {
    fn eq(&self, other: &Self) -> bool {
        self.distance == other.distance
    }
}

impl Eq for Edge {}

/// Steps go along the axes and all cost the same, so the way into a tile is tested only until one is found.
pub(crate) struct Flood<'w> {
    world: &'w WorldState,
    /// The heap's order among tiles that are equally near decides which one crew choose, so replays rest on it.
    edge: BinaryHeap<Edge>,
    found: HashSet<Tile>,
}

impl<'w> Flood<'w> {
    pub(crate) fn new(world: &'w WorldState, start: Tile) -> Self {
        let (mut edge, mut found) = (BinaryHeap::with_capacity(32), HashSet::with_capacity(48));
        edge.push(Edge { tile: start, distance: 0 });
        found.insert(start);
        Self { world, edge, found }
    }

    /// Whether a tile is left that is at most `radius` steps away.
    pub(crate) fn has_within(&self, radius: u32) -> bool {
        self.edge.peek().is_some_and(|next| next.distance <= radius)
    }

    /// The next tile and its distance, if that is at most `radius`.
    pub(crate) fn next_within(&mut self, radius: u32) -> Option<(TileRef<'w>, u32)> {
        self.has_within(radius).then_some(())?;
        let Edge { tile, distance } = self.edge.pop()?;
        let here = self.world.tile(tile);
        for to in Direction::ALL.map(|way| tile.offset(way.step().0, way.step().1)) {
            if !self.found.contains(&to) && passage_from(here, to) != Passage::Shut {
                self.found.insert(to);
                self.edge.push(Edge { tile: to, distance: distance + 1 });
            }
        }
        Some((here, distance))
    }
}
