//! What stations and tools keep on an entity. These types are in saves, so their shapes must not change.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use hullwright_core::{Count, EntityId, Name};
use hullwright_protocol::EntityData;
use serde::{Deserialize, Serialize};

/// Crafts whose draws are paid.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) recipe: Name,
    pub(crate) times: Count,
    pub(crate) user: Option<EntityId>,
    /// What was paid for each, which edited content must not change the refund of.
    pub(crate) paid: Vec<(Name, Count)>,
}

/// The first is under way, unless the station is out of order.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Orders(pub(crate) VecDeque<Order>);

impl EntityData for Orders {
    const KEY: &'static str = "hullwright.orders";
}

/// The crafts that a tool has been used for.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Worn(pub(crate) Count);

impl EntityData for Worn {
    const KEY: &'static str = "Wear";
}

/// What is in each of a station's stores.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Stores(pub(crate) BTreeMap<Name, Count>);

impl EntityData for Stores {
    const KEY: &'static str = "hullwright.stores";
}

/// The locked recipes that a station may make. The host [sets](hullwright_protocol::Command::set_data) it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unlocked(pub BTreeSet<Name>);

impl EntityData for Unlocked {
    const KEY: &'static str = "hullwright.unlocked";
}

/// The harvests that have been taken from something since it was full.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Harvested(pub(crate) Count);

impl EntityData for Harvested {
    const KEY: &'static str = "hullwright.harvested";
}
