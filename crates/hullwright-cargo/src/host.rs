use hullwright_core::{Count, Face, Name, Tile};
use serde::{Deserialize, Serialize};

/// Names one of a host's slots. Keep the numbers small: they index arrays, of four bytes a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SlotId(pub u32);

impl SlotId {
    /// The highest that a block may have.
    pub const MAX: Self = Self((1 << 27) - 1);
}

/// The joint between the piece on a tile and the one across a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Link {
    /// The piece that looked for the link, or that was broken or changed.
    pub tile: Tile,
    /// Its face.
    pub face: Face,
}

impl Link {
    /// The tile of the other piece.
    pub fn other(self) -> Tile {
        self.tile.beside(self.face)
    }
}

/// The game that owns the slots.
///
/// The methods that take `&self` are questions, which may be asked any number of times. When the
/// answer about a slot changes other than by a call from the network, call
/// [`Network::slot_changed`](crate::Network::slot_changed).
pub trait Host {
    /// A kind of item, with all that must be equal for two to stack.
    type Item: Clone + PartialEq;

    /// What is in a slot. The count is never 0.
    fn stack(&self, slot: SlotId) -> Option<(Self::Item, Count)>;

    /// The most of an item that a slot holds; 0 if it refuses that kind.
    fn limit(&self, slot: SlotId, item: &Self::Item) -> Count;

    /// Takes `count` out of a slot that has them, and ends them.
    fn remove(&mut self, slot: SlotId, count: Count);

    /// Makes `count` of an item in a slot that has room for them.
    fn insert(&mut self, slot: SlotId, item: &Self::Item, count: Count);

    /// Moves `count` of an item from a slot that has them to another that has room.
    fn transfer(&mut self, from: SlotId, to: SlotId, item: &Self::Item, count: Count) {
        self.remove(from, count);
        self.insert(to, item, count);
    }

    /// A hint that a slot will be read shortly. With very many routes, a host that has the processor
    /// fetch it now halves the time of a transfer.
    fn prefetch(&self, _slot: SlotId) {}

    /// A veto: whether a slot agrees to give `count` of what it holds.
    fn may_give(&self, _slot: SlotId, _item: &Self::Item, _count: Count) -> bool {
        true
    }

    /// A veto: whether a slot agrees to take `count` of an item.
    fn may_take(&self, _slot: SlotId, _item: &Self::Item, _count: Count) -> bool {
        true
    }

    /// The filter of a [filtered](crate::Group::is_filtered) group: whether an item may go in.
    fn admits(&self, _block: Tile, _group: Name, _item: &Self::Item) -> bool {
        true
    }

    /// Two pieces are about to be linked. If this is false they are not, and the search goes on.
    fn connect(&mut self, _link: Link) -> bool {
        true
    }

    /// Two pieces are no longer linked.
    fn disconnected(&mut self, _link: Link) {}

    /// What is [saved](crate::Network::save) of the piece on a tile has changed.
    fn changed(&mut self, _tile: Tile) {}
}
