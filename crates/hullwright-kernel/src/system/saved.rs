//! What a system saves, under its own name and version.

use std::cmp::Ordering;

use hullwright_core::{Name, Region};
use hullwright_protocol::records::StateRecord;
use hullwright_protocol::{DataError, RestoreError, Stored};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::state::WorldState;
use crate::state::dispatch::AnyRegionState;

/// A type that is saved with a world: a system, or its state for an entity or a region.
///
/// It is stored with the names of its fields, so it may gain fields that have `#[serde(default)]`. For any
/// other change, raise [`State::VERSION`] and convert in [`State::upgrade`]. A save whose state cannot be
/// read is not opened, and so stays as it is. State of a system that is not registered is kept untouched.
pub trait State: Serialize + DeserializeOwned + 'static {
    /// The name that it is saved under, which no other type may have: `my-game.heat`.
    const NAME: &'static str;
    /// The version of its saved form.
    const VERSION: u32 = 1;

    /// Reads a value that was saved under an earlier version. By default, as if it were of this one.
    ///
    /// # Errors
    /// If it cannot be read.
    fn upgrade(_version: u32, old: &Stored) -> Result<Self, DataError> {
        old.read(Self::NAME)
    }
}

pub(super) fn write<R: State>(state: &R) -> StateRecord {
    StateRecord { name: R::NAME.into(), version: R::VERSION, value: Some(Stored::new(state)) }
}

pub(super) fn read<R: State>(record: &StateRecord) -> Result<R, DataError> {
    let fault = |reason: String| DataError { key: record.name, reason };
    let value = record.value.as_ref().ok_or_else(|| fault("it has no value".into()))?;
    match record.version.cmp(&R::VERSION) {
        Ordering::Equal => value.read(R::NAME),
        Ordering::Less => R::upgrade(record.version, value),
        Ordering::Greater => Err(fault(format!(
            "it is of version {}, and this program reads up to {}",
            record.version,
            R::VERSION
        ))),
    }
}

pub(super) struct RegionState<R> {
    pub(super) save: fn(&WorldState, Region) -> Option<R>,
    pub(super) check: fn(&R, Region) -> bool,
    pub(super) load: fn(&mut WorldState, Region, R),
}

impl<R: State> RegionState<R> {
    fn read(&self, record: &StateRecord, region: Region) -> Result<R, RestoreError> {
        let state = read(record).map_err(|error| RestoreError::Unreadable(error.into()))?;
        (self.check)(&state, region).then_some(state).ok_or(RestoreError::Damaged)
    }
}

impl<R: State> AnyRegionState for RegionState<R> {
    fn name(&self) -> Name {
        R::NAME.into()
    }

    fn save(&self, world: &WorldState, region: Region) -> Option<StateRecord> {
        (self.save)(world, region).as_ref().map(write)
    }

    fn check(&self, record: &StateRecord, region: Region) -> Result<(), RestoreError> {
        self.read(record, region).map(drop)
    }

    fn load(
        &self,
        world: &mut WorldState,
        record: &StateRecord,
        region: Region,
    ) -> Result<(), RestoreError> {
        self.read(record, region).map(|state| (self.load)(world, region, state))
    }
}
