//! Save format 1, in which construction, cargo and crew had fields of their own, and its migration.
//!
//! Those fields become version 1 of the states that their systems keep. What needs no change on the
//! way is carried as an [`rmpv::Value`], and is checked when its system reads it.

mod crew;
mod entity;

use std::collections::BTreeMap;

use hullwright_core::{EntityId, GridId, GridPose, Name, Region, Tick};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::records::{self, Settings, StateRecord};
use crate::stored::Stored;
use crate::trigger::Trigger;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Snapshot {
    header: Header,
    regions: Vec<RegionSnapshot>,
    unloaded: BTreeMap<Region, Vec<EntityId>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    settings: Settings,
    now: Tick,
    random: Pcg32,
    last_entity: u32,
    last_timer: u64,
    grids: BTreeMap<GridId, GridPose>,
    queue: Vec<(EntityId, Trigger)>,
    notes: Notes,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Notes {
    data: BTreeMap<Name, Vec<u8>>,
    labels: BTreeMap<Name, EntityId>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RegionSnapshot {
    region: Region,
    floors: Vec<(u16, Option<Name>)>,
    entities: Vec<entity::Entity>,
    cargo: Vec<(EntityId, rmpv::Value)>,
}

#[derive(Serialize)]
struct ConstructionState {
    queue: Vec<(EntityId, Trigger)>,
}

fn state(name: &str, value: Stored) -> StateRecord {
    StateRecord { name: name.into(), version: 1, value: Some(value) }
}

impl From<Snapshot> for records::Snapshot {
    fn from(old: Snapshot) -> Self {
        Self {
            header: old.header.into(),
            regions: old.regions.into_iter().map(Into::into).collect(),
            unloaded: old.unloaded.into_iter().collect(),
        }
    }
}

impl From<Header> for records::Header {
    fn from(old: Header) -> Self {
        let queue = Some(old.queue).filter(|queue| !queue.is_empty());
        let queue = queue.map(|queue| Stored::new(&ConstructionState { queue }));
        Self {
            settings: old.settings,
            now: old.now,
            random: old.random,
            last_entity: old.last_entity,
            last_timer: old.last_timer,
            grids: old.grids.into_iter().collect(),
            data: old.notes.data.into_iter().collect(),
            labels: old.notes.labels.into_iter().collect(),
            alarms: Vec::new(),
            systems: Vec::from_iter(queue.map(|queue| state("hullwright.construction", queue))),
        }
    }
}

impl From<RegionSnapshot> for records::RegionSnapshot {
    fn from(old: RegionSnapshot) -> Self {
        let cargo = (!old.cargo.is_empty()).then(|| Stored::new(&old.cargo));
        Self {
            region: old.region,
            floors: old.floors,
            entities: old.entities.into_iter().map(Into::into).collect(),
            states: Vec::from_iter(cargo.map(|cargo| state("hullwright.logistics", cargo))),
        }
    }
}
