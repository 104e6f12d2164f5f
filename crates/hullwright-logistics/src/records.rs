//! What logistics saves. The shapes of these types must not change without a new version.

use std::collections::BTreeMap;

use hullwright_cargo::{Block, SavedPiece};
use hullwright_core::{EntityId, Name};
use hullwright_kernel::system::State;
use hullwright_protocol::{Filter, Ware};
use serde::{Deserialize, Serialize};

/// The ducts and blocks of a region in the order of their tiles, each with the entity that it is.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pieces(pub(crate) Vec<(EntityId, SavedPiece<Ware>)>);

impl State for Pieces {
    const NAME: &'static str = "hullwright.logistics";
}

/// The settings of a block that has come loose, until it is fixed down again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KeptSettings(pub(crate) Box<Block<Ware>>);

impl State for KeptSettings {
    const NAME: &'static str = "hullwright.logistics.settings";
}

/// The filters that the host has swapped in, by group.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Filters(pub(crate) BTreeMap<Name, Filter>);

impl State for Filters {
    const NAME: &'static str = "hullwright.logistics.filters";
}

/// Blanks the numbers of a block's slots, which do not outlast a save.
pub(crate) fn forget_slots(block: &mut Block<Ware>) {
    block.groups.iter_mut().for_each(|group| group.slots.fill(hullwright_cargo::SlotId(0)));
}
