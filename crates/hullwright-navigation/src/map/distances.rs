//! Walking distances from one tile, measured over patches and only as far as they are asked for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use hullwright_core::{Face, Tile};

use super::Map;
use super::grid::Node;
use super::measure::{Effort, cost_between};
use super::patches::PatchId;
use crate::content::STEP;

#[derive(Clone, Copy, Debug)]
struct Arrival {
    patch: PatchId,
    at: Tile,
    cost: u32,
    from: Option<PatchId>,
}

/// Estimates of how far it is to walk from one tile to others. They count the way round walls from region
/// to region, but not inside one.
#[derive(Debug)]
pub struct Distances<'m> {
    map: &'m Map,
    /// The search leans towards this tile.
    aim: Option<Tile>,
    arrivals: Vec<Arrival>,
    /// The places in `arrivals` that are yet to be looked at, the most promising first.
    pending: BinaryHeap<Reverse<(u32, usize)>>,
    settled: HashMap<PatchId, Arrival>,
}

impl<'m> Distances<'m> {
    pub(super) fn new(map: &'m Map, from: Tile, aim: Option<Tile>) -> Self {
        let (arrivals, pending, settled) = Default::default();
        let mut search = Self { map, aim, arrivals, pending, settled };
        map.footholds(from).for_each(|node| search.arrive(node, map.grid.tile(node), 0, None));
        search
    }

    fn arrive(&mut self, node: Node, at: Tile, cost: u32, from: Option<PatchId>) {
        let patch = self.map.patches.id(&self.map.grid, node);
        if !self.settled.contains_key(&patch) {
            let left = self.aim.map_or(0, |aim| scaled(cost_between(at, aim), self.map.least_pace));
            self.pending.push(Reverse((cost.saturating_add(left), self.arrivals.len())));
            self.arrivals.push(Arrival { patch, at, cost, from });
        }
    }

    fn onward(&self, arrival: Arrival, to: Tile) -> u32 {
        let pace = self.map.patches.get(&self.map.grid, arrival.patch).pace;
        arrival.cost.saturating_add(scaled(cost_between(arrival.at, to), pace))
    }

    /// Settles the next patch, and gives it.
    pub(super) fn advance(&mut self) -> Option<PatchId> {
        let arrival = loop {
            let arrival = self.arrivals[self.pending.pop()?.0.1];
            if !self.settled.contains_key(&arrival.patch) {
                break arrival;
            }
        };
        self.settled.insert(arrival.patch, arrival);
        let Map { grid, patches, .. } = self.map;
        for exit in &patches.get(grid, arrival.patch).exits {
            let (first, last) = (grid.tile(exit.first), grid.tile(exit.last));
            let at = match exit.face {
                Face::East | Face::West => Tile { y: arrival.at.y.clamp(first.y, last.y), ..first },
                _ => Tile { x: arrival.at.x.clamp(first.x, last.x), ..first },
            };
            self.arrive(exit.first, at, self.onward(arrival, at), Some(arrival.patch));
        }
        Some(arrival.patch)
    }

    /// The patches on the way to one that is settled, from that one back.
    pub(super) fn way_to(&self, last: PatchId) -> impl Iterator<Item = PatchId> {
        std::iter::successors(Some(last), |patch| self.settled.get(patch)?.from)
    }

    /// About how many tiles of plain floor the walk to a tile is worth. `None` if there is no way, which
    /// takes a search of the whole area, so ask [`Map::can_walk`] first.
    pub fn to(&mut self, tile: Tile) -> Option<u32> {
        let patch = self.map.patches.id(&self.map.grid, self.map.walkable(tile)?);
        while !self.settled.contains_key(&patch) {
            self.advance()?;
        }
        Some(self.onward(self.settled[&patch], tile).div_ceil(STEP))
    }

    /// The searching that has been done so far.
    pub fn effort(&self) -> Effort {
        Effort(self.arrivals.len() as u64)
    }
}

/// A cost on plain floor, on a floor of another pace.
pub(super) fn scaled(cost: u32, pace: u32) -> u32 {
    u32::try_from(u64::from(cost) * u64::from(pace) / u64::from(STEP)).unwrap_or(u32::MAX)
}
