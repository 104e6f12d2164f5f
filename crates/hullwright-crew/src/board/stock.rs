//! Where each item of the recipe book may be found.
//!
//! It may list more than is there, and what it lists besides depends on history. So whoever reads it looks
//! at each place, and lets nothing depend on those that are empty.

use std::collections::BTreeSet;

use foldhash::HashMap;
use hullwright_core::{EntityId, Region, Tile};
use hullwright_plan::ItemId;
use smallvec::SmallVec;

use super::tile_index::TileIndex;

pub(crate) type ItemIds = SmallVec<[ItemId; 4]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct StockIndex {
    tiles: HashMap<ItemId, TileIndex<()>>,
    on_tile: HashMap<Tile, ItemIds>,
    carriers: HashMap<ItemId, BTreeSet<EntityId>>,
    carried: HashMap<EntityId, ItemIds>,
}

impl StockIndex {
    /// The tiles within `range`, in regions that `suit`, that may have an item, each with its distance, the nearest first.
    pub(crate) fn tiles(
        &self,
        item: ItemId,
        from: Tile,
        range: u32,
        suits: impl Fn(Region) -> bool + Copy,
    ) -> impl Iterator<Item = (u32, Tile)> {
        let all = self
            .tiles
            .get(&item)
            .into_iter()
            .flat_map(move |all| all.nearest_in(from, range, suits));
        all.map(|(distance, tile, ())| (distance, tile))
    }

    /// The crew who may carry an item.
    pub(crate) fn carriers(&self, item: ItemId) -> impl Iterator<Item = EntityId> {
        self.carriers.get(&item).into_iter().flatten().copied()
    }

    pub(crate) fn lists(&self, tile: Tile) -> bool {
        self.on_tile.contains_key(&tile)
    }

    pub(crate) fn add(&mut self, tile: Tile, item: ItemId) {
        let listed = self.on_tile.entry(tile).or_default();
        if !listed.contains(&item) {
            listed.push(item);
            self.tiles.entry(item).or_default().insert(tile, ());
        }
    }

    /// Stops listing all else on a tile.
    pub(crate) fn keep_only(&mut self, tile: Tile, items: &[ItemId]) {
        let mut listed = self.on_tile.remove(&tile).unwrap_or_default();
        for gone in listed.iter().filter(|item| !items.contains(item)) {
            self.tiles.entry(*gone).or_default().remove(tile, ());
        }
        listed.retain(|item| items.contains(item));
        self.on_tile.extend((!listed.is_empty()).then_some((tile, listed)));
    }

    pub(crate) fn add_carried(&mut self, crew: EntityId, item: ItemId) {
        let listed = self.carried.entry(crew).or_default();
        if !listed.contains(&item) {
            listed.push(item);
            self.carriers.entry(item).or_default().insert(crew);
        }
    }

    pub(crate) fn forget_carrier(&mut self, crew: EntityId) {
        for item in self.carried.remove(&crew).unwrap_or_default() {
            self.carriers.entry(item).or_default().remove(&crew);
        }
    }
}
