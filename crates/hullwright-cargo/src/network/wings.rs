//! Blocks that cover several tiles. One tile is the home, which has the slots. Each other is a wing: a block
//! with faces of its own, whose groups are only names for those of its home.

use foldhash::HashMap;
use hullwright_core::{Face, Tile};
use smallvec::SmallVec;

use super::Network;
use crate::CargoError;

#[derive(Clone, Debug, Default)]
pub(super) struct Wings {
    homes: HashMap<Tile, Tile>,
    /// Sorted.
    of_home: HashMap<Tile, Vec<Tile>>,
}

impl Wings {
    pub(super) fn forget(&mut self, wing: Tile) {
        let Some(home) = self.homes.remove(&wing) else { return };
        let mut wings = self.of_home.remove(&home).unwrap_or_default();
        wings.retain(|&other| other != wing);
        self.of_home.extend((!wings.is_empty()).then_some((home, wings)));
    }
}

impl<I> Network<I> {
    /// Makes the block on `wing` a further tile of that on `home`. Give it groups of the same names, with no
    /// slots. This is not saved, so say it again after loading the wing.
    ///
    /// # Errors
    /// If there is no block on `wing`, or either tile has the other role already.
    pub fn set_home(&mut self, wing: Tile, home: Tile) -> Result<(), CargoError> {
        self.block(wing).ok_or(CargoError::NoBlock(wing))?;
        if wing == home || self.home(home) != home || !self.wings(wing).is_empty() {
            return Err(CargoError::Occupied(wing));
        }
        self.wings.forget(wing);
        self.wings.homes.insert(wing, home);
        let wings = self.wings.of_home.entry(home).or_default();
        wings.insert(wings.partition_point(|&other| other < wing), wing);
        self.wake_around(wing);
        Ok(())
    }

    /// The tile that has the slots of the block on a tile.
    #[inline]
    pub fn home(&self, tile: Tile) -> Tile {
        if self.wings.homes.is_empty() {
            tile
        } else {
            *self.wings.homes.get(&tile).unwrap_or(&tile)
        }
    }

    /// The further tiles of the block whose home is on a tile, sorted.
    pub fn wings(&self, home: Tile) -> &[Tile] {
        self.wings.of_home.get(&home).map_or(&[], Vec::as_slice)
    }

    /// A home, and then its wings.
    pub(super) fn tiles_of(&self, home: Tile) -> impl Iterator<Item = Tile> {
        std::iter::once(home).chain(self.wings(home).iter().copied())
    }

    /// The extractors and inserters that work on the block with this home.
    pub(super) fn reaching_into(&self, home: Tile) -> SmallVec<[Tile; 6]> {
        let around = self.tiles_of(home).flat_map(|tile| Face::ALL.map(|face| tile.beside(face)));
        around.filter(|&other| self.tile_behind(other) == Some(home)).collect()
    }
}
