//! A world as plain data that names content by id, region by region: save format 2.
//!
//! These types are the format, so a change to one needs a new format and a migration. What a system
//! keeps is in [`StateRecord`]s, which have versions of their own. Lists of things with names are
//! sorted by name, so that equal worlds give equal records.
//!
//! A [`Snapshot`], a [`Header`] and a [`RegionSnapshot`] are each written as `{format2: ...}`. From a
//! format that has field names, such as JSON or named MessagePack, they also read format 1.

use std::collections::BTreeMap;
use std::fmt;

use hullwright_core::view::Ghost;
use hullwright_core::{
    Angle, Count, EntityId, GridId, GridPose, Kelvin, Length, Name, Position, Quantity, Region,
    Tick, TickRate, Value,
};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::item::{Attached, Solution};
use crate::stored::Stored;
use crate::switch::Switches;

/// What a world is started with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The seed of its random numbers.
    pub seed: u64,
    /// Its ticks in a second.
    pub rate: TickRate,
}

/// A digest of a world's whole state, the same on every machine. Prints as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A whole world, but for its unloaded regions, which the host keeps.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// What belongs to no region.
    pub header: Header,
    /// The loaded regions, in order.
    pub regions: Vec<RegionSnapshot>,
    /// The other regions, in order, each with its entities.
    pub unloaded: Vec<(Region, Vec<EntityId>)>,
}

impl Snapshot {
    /// Puts one together from parts that were kept apart: a header, the loaded
    /// regions, and the [entities](RegionSnapshot::ids) of the others.
    pub fn from_parts(
        header: Header,
        mut regions: Vec<RegionSnapshot>,
        unloaded: BTreeMap<Region, Vec<EntityId>>,
    ) -> Self {
        regions.sort_by_key(RegionSnapshot::region);
        Self { header, regions, unloaded: unloaded.into_iter().collect() }
    }
}

/// The part of a world that belongs to no region. Its size does not depend on that of the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    /// What the world was started with.
    pub settings: Settings,
    /// The ticks that it has run.
    pub now: Tick,
    /// Its generator of random numbers.
    pub random: Pcg32,
    /// The serial of its newest entity.
    pub last_entity: u32,
    /// The serial of its newest timer or job.
    pub last_timer: u64,
    /// Its grids, in order.
    pub grids: Vec<(GridId, GridPose)>,
    /// The host's own data.
    pub data: Vec<(Name, Vec<u8>)>,
    /// The entities that have labels.
    pub labels: Vec<(Name, EntityId)>,
    /// The alarms that belong to no entity.
    pub alarms: Vec<AlarmRecord>,
    /// The state of each system, unless it is the default.
    pub systems: Vec<StateRecord>,
}

/// The floors and entities of one region.
#[derive(Clone, Debug, PartialEq)]
pub struct RegionSnapshot {
    /// Which region it is.
    pub region: Region,
    /// Runs of equal floors, in the order of the region's tiles.
    pub floors: Vec<(u16, Option<Name>)>,
    /// Each comes after its holder.
    pub entities: Vec<EntityRecord>,
    /// What systems keep for the region.
    pub states: Vec<StateRecord>,
}

impl RegionSnapshot {
    /// Which region it is.
    pub fn region(&self) -> Region {
        self.region
    }

    /// Whether it has no floor and no entity.
    pub fn is_blank(&self) -> bool {
        self.entities.is_empty() && self.floors.iter().all(|(_, floor)| floor.is_none())
    }

    /// Its entities.
    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.entities.iter().map(|entity| entity.id)
    }
}

/// What one system keeps for a world, a region or an entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateRecord {
    /// The name of the state's type.
    pub name: Name,
    /// The version of that type which wrote it.
    pub version: u32,
    /// The state, if it has a value.
    pub value: Option<Stored>,
}

/// An alarm that is set.
#[derive(Clone, Debug, Copy, Eq, PartialEq, Serialize, Deserialize)]
pub struct AlarmRecord {
    /// Its serial. Timers that are due together go off oldest first.
    pub timer: u64,
    /// When it goes off.
    pub due: Tick,
    /// What it is for.
    pub name: Name,
}

/// One entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityRecord {
    /// Its id.
    pub id: EntityId,
    /// What it is.
    pub item: ItemRecord,
    /// Present if it is on the floor. Otherwise a container lists it.
    pub position: Option<Position>,
    /// The way that it faces.
    pub rotation: Angle,
    /// Its switches that are on.
    pub switches: Switches,
    /// Its containers that have been used.
    pub containers: Vec<ContainerRecord>,
    /// Present if it has hands.
    pub actor: Option<Box<ActorRecord>>,
    /// Absent if they are the default.
    pub details: Option<Box<DetailsRecord>>,
    /// What systems keep on it.
    pub states: Vec<StateRecord>,
}

/// Some items of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemRecord {
    /// The id of their entity prototype.
    pub prototype: Name,
    /// How many there are.
    pub count: Count,
    /// What rides along with them.
    pub data: Attached,
}

/// One container of an entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContainerRecord {
    /// Its name.
    pub name: Name,
    /// Whether its slots stay when empty. Otherwise it has one for each thing that it holds.
    pub is_fixed: bool,
    /// Its slots, in order.
    pub slots: Vec<SlotRecord>,
}

/// What is in a slot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SlotRecord {
    /// Nothing.
    Empty,
    /// Items that are only a number.
    Items(ItemRecord),
    /// An entity, which has a record of its own.
    Entity(EntityId),
}

/// What makes an entity an actor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActorRecord {
    /// The hand in use, from 0.
    pub active_hand: u8,
    /// Its timed actions, oldest first.
    pub work: Vec<WorkRecord>,
    /// Its ghosts, in order.
    pub ghosts: Vec<EntityId>,
}

/// A timed action.
#[derive(Clone, Debug, Copy, PartialEq, Serialize, Deserialize)]
pub struct WorkRecord {
    /// Its serial.
    pub timer: u64,
    /// The kind of work, by which the system that finishes it is found.
    pub kind: Name,
    /// Which work of that kind it is.
    pub name: Name,
    /// What it is done to, or shown on.
    pub target: Option<EntityId>,
    /// Whether the target must stay in reach.
    pub is_bound: bool,
    /// What must stay in the hand.
    pub item: Option<EntityId>,
    /// Present if the item is used as a tool.
    pub fuel: Option<Quantity>,
    /// The hand that must stay active.
    pub hand: u8,
    /// Where the actor stood at the start.
    pub origin: Position,
    /// How far the target was at the start.
    pub distance: Length,
    /// When it began.
    pub start: Tick,
    /// When it is done.
    pub end: Tick,
}

/// What few entities have, or what differs from the prototype.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DetailsRecord {
    /// Present if it is only planned.
    pub ghost: Option<Ghost>,
    /// The tags that it was given.
    pub tags: Vec<Name>,
    /// The containers that were made to pass to whatever replaces it.
    pub owned: Vec<Name>,
    /// `None` removes an entry that the prototype has.
    pub appearance: Vec<(Name, Option<Value>)>,
    /// Its solutions, if they have changed.
    pub solutions: Option<Vec<Solution>>,
    /// Its temperature, if that has changed.
    pub temperature: Option<Kelvin>,
    /// Which set of qualities it has as a tool.
    pub tool_mode: u32,
    /// Its alarms.
    pub alarms: Vec<AlarmRecord>,
    /// Its [`EntityData`](crate::EntityData), by key.
    pub data: Vec<(Name, Stored)>,
    /// Whether nothing has been done to it since it was sealed.
    pub is_sealed: bool,
}
