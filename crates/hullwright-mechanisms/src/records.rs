//! What mechanisms keep on an entity. These types are in saves, so their shapes must not change.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::{Name, Quantity};
use hullwright_protocol::EntityData;
use serde::{Deserialize, Serialize};

/// The assembly that the first part fixed. It holds while there are parts.
#[derive(Serialize, Deserialize)]
pub(crate) struct Chosen(pub(crate) Name);

impl EntityData for Chosen {
    const KEY: &'static str = "PartAssembly";
}

/// Damage by type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wounds(pub(crate) BTreeMap<Name, Quantity>);

impl EntityData for Wounds {
    const KEY: &'static str = "Damageable";
}

impl Wounds {
    /// The sum of some types, or with no list of all.
    pub(crate) fn total(&self, types: Option<&[Name]>) -> Quantity {
        let counted =
            self.0.iter().filter(|(kind, _)| types.is_none_or(|types| types.contains(kind)));
        counted.map(|(_, &amount)| amount).sum()
    }
}

/// The numbers of the thresholds that are passed only once, and have been.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Spent(pub(crate) BTreeSet<u32>);

impl EntityData for Spent {
    const KEY: &'static str = "Destructible";
}

/// The numbers of the wires that are cut.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct CutWires(pub(crate) BTreeSet<u32>);

impl EntityData for CutWires {
    const KEY: &'static str = "Wires";
}
