//! Values by tile, which can be gone through from the nearest outwards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use hullwright_core::{Region, Tile};
use hullwright_navigation::distance;

/// All on a deck that is at most this far from a tile is in that tile's region or in one around it.
const AROUND: u32 = Region::SIDE.unsigned_abs();

#[derive(Clone, Debug)]
pub(crate) struct TileIndex<T>(HashMap<Region, Vec<(Tile, T)>>);

impl<T> Default for TileIndex<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

/// No tile of a region is nearer than this.
fn distance_to(from: Tile, Region { grid, deck, x, y }: Region) -> u32 {
    let nearest = |own: i32, number: i32| {
        let low = number.saturating_mul(Region::SIDE);
        own.clamp(low, low.saturating_add(Region::SIDE - 1))
    };
    distance(from, Tile { grid, deck, x: nearest(from.x, x), y: nearest(from.y, y) })
}

impl<T: Copy + Ord> TileIndex<T> {
    /// Adds a value that is not in it.
    pub(crate) fn insert(&mut self, tile: Tile, value: T) {
        self.0.entry(tile.region()).or_default().push((tile, value));
    }

    pub(crate) fn remove(&mut self, tile: Tile, value: T) {
        let Some(list) = self.0.get_mut(&tile.region()) else { return };
        if let Some(place) = list.iter().position(|&own| own == (tile, value)) {
            list.swap_remove(place);
        }
        if list.is_empty() {
            self.0.remove(&tile.region());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each region that has any, with its values. The order depends on history.
    pub(crate) fn regions(&self) -> impl Iterator<Item = (Region, &[(Tile, T)])> {
        self.0.iter().map(|(&region, values)| (region, &values[..]))
    }

    /// All within `range` of a tile, each with its distance, the nearest first. What is near on the same deck
    /// comes before any other deck. The order does not depend on history.
    pub(crate) fn nearest(&self, from: Tile, range: u32) -> impl Iterator<Item = (u32, Tile, T)> {
        self.nearest_in(from, range, |_| true)
    }

    /// The same, in the regions that `suit`. Each is asked about only when its turn comes.
    pub(crate) fn nearest_in(
        &self,
        from: Tile,
        range: u32,
        suits: impl Fn(Region) -> bool,
    ) -> impl Iterator<Item = (u32, Tile, T)> {
        let home = from.region();
        let is_around = move |other: Region| {
            (other.grid, other.deck) == (home.grid, home.deck)
                && other.x.abs_diff(home.x).max(other.y.abs_diff(home.y)) <= 1
        };
        let entry = move |region| Reverse((distance_to(from, region), region));
        let around =
            (0..9).map(|n| Region { x: home.x + n % 3 - 1, y: home.y + n / 3 - 1, ..home });
        // With few regions, that is quicker than looking for each.
        let mut regions: BinaryHeap<_> = match self.0.len() {
            ..=4 => self.0.keys().copied().filter(|&own| is_around(own)).map(entry).collect(),
            _ => around.map(entry).collect(),
        };
        let (mut values, mut horizon) = (BinaryHeap::new(), AROUND);
        std::iter::from_fn(move || {
            loop {
                let value = values.peek().map(|&Reverse((far, _, _))| far);
                let region = regions.peek().map(|&Reverse((far, _))| far);
                if horizon == AROUND && value.into_iter().chain(region).all(|far| far > AROUND) {
                    horizon = u32::MAX;
                    let others =
                        self.0.keys().copied().filter(|&own| range > AROUND && !is_around(own));
                    regions.extend(others.map(entry).filter(|own| own.0.0 <= range));
                } else if region
                    .is_some_and(|far| far <= range && value.is_none_or(|own| far <= own))
                {
                    let Reverse((_, region)) = regions.pop()?;
                    let found = self.0.get(&region).filter(|_| suits(region)).into_iter().flatten();
                    let found = found.map(|&(tile, value)| (distance(from, tile), tile, value));
                    values.extend(found.filter(|&(far, ..)| far <= range).map(Reverse));
                } else if value.is_none() && horizon == AROUND {
                    regions.clear();
                } else {
                    return values.pop().map(|Reverse(found)| found);
                }
            }
        })
    }
}
