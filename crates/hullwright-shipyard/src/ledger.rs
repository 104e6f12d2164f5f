//! The phase's own part of a world, which is hashed and saved with the rest of it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Sub};

use hullwright_core::{Count, EntityId, Name, Position, Tile};
use hullwright_world::{Command, EntityRef, Refusal, World, WorldState};
use serde::{Deserialize, Serialize};

use crate::{Room, Target};

const KEY: &str = "hullwright.shipyard";

/// Money. It is whole and never negative, and sums and differences saturate.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Credits(pub u64);

impl Add for Credits {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Credits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Credits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The money of one visit to the shop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accounts {
    /// What there was when it began.
    pub opening: Credits,
    /// The prices of the purchases that stand.
    pub spent: Credits,
    /// What the systems that those replaced gave back.
    pub refunded: Credits,
}

impl Accounts {
    /// What there is now, with any price that is held.
    pub fn balance(self) -> Credits {
        self.opening + self.refunded - self.spent
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ledger {
    pub(crate) ship: Name,
    pub(crate) shop: Name,
    /// As they were when the hull was built, which later edits of the ship do not change.
    pub(crate) rooms: Vec<Room>,
    pub(crate) visit: u32,
    pub(crate) accounts: Accounts,
    /// The offers of this visit, with how many are left.
    pub(crate) stock: Vec<(Name, u32)>,
    /// By room. The entity has the room's label, and a room whose entity is gone is empty.
    pub(crate) fittings: BTreeMap<Name, Fitting>,
    pub(crate) hires: Vec<Hire>,
    /// The purchases that can be undone, the last one last.
    pub(crate) deals: Vec<Deal>,
    pub(crate) undone: Vec<(Name, Target)>,
}

/// A system, as it was bought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fitting {
    pub(crate) offer: Name,
    /// Its prototype when it is finished.
    pub(crate) system: Name,
    pub(crate) paid: Credits,
    /// The node that it was delivered at.
    pub(crate) node: Option<Name>,
    /// What it had in the containers that nobody can reach into: container, good and count.
    pub(crate) parts: Vec<(Name, Name, Count)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hire {
    pub(crate) offer: Name,
    pub(crate) entity: EntityId,
    /// Where they joined.
    pub(crate) tile: Tile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deal {
    pub(crate) offer: Name,
    pub(crate) target: Target,
    pub(crate) price: Credits,
    pub(crate) refund: Credits,
    pub(crate) entity: EntityId,
    pub(crate) replaced: Option<Removed>,
}

/// A system that has been taken out, and waits off the ship for as long as that can be undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Removed {
    pub(crate) fitting: Fitting,
    pub(crate) entity: EntityId,
    pub(crate) stood_at: Position,
    pub(crate) was_anchored: bool,
    pub(crate) was_sealed: bool,
    /// What was left in the room, each with the container that it came out of.
    pub(crate) returned: Vec<(EntityId, Name)>,
}

pub(crate) fn label(room: Name) -> Name {
    Name::new(&format!("hullwright.room.{room}"))
}

impl Ledger {
    pub(crate) fn read(world: &WorldState) -> Option<Result<Self, rmp_serde::decode::Error>> {
        world.world_data(KEY).map(rmp_serde::from_slice)
    }

    pub(crate) fn write(&self, world: &mut World) -> Result<(), Refusal> {
        let bytes =
            rmp_serde::to_vec_named(self).map_err(|error| Refusal::Other(error.to_string()))?;
        world.apply(Command::SetWorldData { key: KEY.into(), bytes: Some(bytes) }).map(drop)
    }

    /// The system in a room, with its entity unless that is unloaded.
    pub(crate) fn system_in<'w>(
        &self,
        world: &'w WorldState,
        room: Name,
    ) -> Option<(&Fitting, Option<EntityRef<'w>>)> {
        let fitting = self.fittings.get(&room)?;
        let id = world.labelled(label(room)).filter(|&id| world.exists(id))?;
        Some((fitting, world.entity(id)))
    }

    pub(crate) fn systems(&self, world: &WorldState) -> impl Iterator<Item = &Fitting> {
        self.fittings.keys().filter_map(|&room| Some(self.system_in(world, room)?.0))
    }

    pub(crate) fn crew(&self, world: &WorldState) -> impl Iterator<Item = &Hire> {
        self.hires.iter().filter(|hire| world.exists(hire.entity))
    }
}
