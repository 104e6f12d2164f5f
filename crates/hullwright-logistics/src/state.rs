//! The cargo network of a world, and what it has yet to hear of.

use foldhash::HashMap;
use hullwright_cargo::{Network, SavedPiece};
use hullwright_core::{EntityId, Tile};
use hullwright_kernel::behaviour::Occasion;
use hullwright_kernel::system::{Changes, State};
use hullwright_kernel::{SlotId, WorldState};
use hullwright_protocol::Ware;
use serde::{Deserialize, Serialize};

/// Nothing of this is in a save's header: the network is saved region by region.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Logistics {
    /// Absent while it is at work on the rest of the world.
    #[serde(skip)]
    pub(crate) network: Option<Box<Network<Ware>>>,
    /// The entity that each of its pieces is.
    #[serde(skip)]
    pub(crate) members: HashMap<Tile, EntityId>,
    #[serde(skip)]
    pub(crate) pending: Pending,
}

impl State for Logistics {
    const NAME: &'static str = "hullwright.logistics";
}

/// Work that is left for later in a command. It is empty between commands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pending {
    /// Where an entity may have to join or leave.
    pub(crate) dirty_tiles: Vec<Tile>,
    /// The slots whose waiters have yet to be woken.
    pub(crate) dirty_slots: Vec<SlotId>,
    /// The links and unlinks that mechanisms have yet to be told of.
    pub(crate) occasions: Vec<(EntityId, Occasion)>,
    /// The pieces of the regions that are being loaded.
    pub(crate) loaded: Vec<(EntityId, SavedPiece<Ware>)>,
}

/// The changes to ducts and cargo blocks that concern the network.
pub(crate) fn relevant_changes() -> Changes {
    changes_of_membership() | Changes::CONTENTS
}

/// Those by which an entity may have come, gone or turned, or changed its mind about a veto.
pub(crate) fn changes_of_membership() -> Changes {
    Changes::ENTERED | Changes::LEFT | Changes::TURNED | Changes::SWITCHED | Changes::DATA
}

pub(crate) fn pending(world: &mut WorldState) -> &mut Pending {
    &mut world.system_mut::<Logistics>().pending
}

/// Asks for a round of settling if there is work left for one.
pub(crate) fn settle_if_pending(world: &mut WorldState) {
    let Pending { dirty_tiles, dirty_slots, occasions, .. } = pending(world);
    if !(dirty_tiles.is_empty() && dirty_slots.is_empty() && occasions.is_empty()) {
        world.request_settle::<Logistics>();
    }
}

/// The network, unless it is at work or the world has none.
pub(crate) fn idle_network(world: &WorldState) -> Option<&Network<Ware>> {
    world.try_system::<Logistics>()?.network.as_deref()
}

/// The entity that is the network's piece on a tile. It may have been deleted since the last settling.
pub(crate) fn member_id(world: &WorldState, tile: Tile) -> Option<EntityId> {
    world.try_system::<Logistics>()?.members.get(&tile).copied()
}

#[inline]
pub(crate) fn cargo_slot(slot: SlotId) -> hullwright_cargo::SlotId {
    hullwright_cargo::SlotId(slot.index())
}
