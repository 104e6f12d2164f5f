//! A world in a store: its header under one key, and each region under its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hullwright_core::{EntityId, Region};
use hullwright_world::{
    Command, Header, Outcome, Refusal, RegionSnapshot, RestoreError, Rules, Snapshot, World,
};

use crate::{Action, Cause, Key, SaveError, Store};

const PREFIX: &str = "world/";
const HEADER: Key<Header> = Key::new("world/header");
const REGIONS: &str = "world/region/";

/// The entities of each region that is unloaded, which a world must know without reading the region.
const AWAY: &str = "world/away/";

fn key(prefix: &str, Region { grid, deck, x, y }: Region) -> String {
    format!("{prefix}{},{deck},{x},{y}", grid.0)
}

impl From<RestoreError> for Cause {
    fn from(error: RestoreError) -> Self {
        // A player who is told that a sound save is damaged may delete it.
        match error {
            RestoreError::Damaged => Self::Damaged(error.to_string()),
            RestoreError::OutOfMemory => Self::OutOfMemory,
            RestoreError::Unreadable(error) => Self::Unreadable(error.to_string()),
            error => Self::Refused(error.to_string()),
        }
    }
}

/// Keeps one world in a store, under keys that start with `world/`, and writes only what has changed.
///
/// It alone may [take](World::take_changed_regions) the world's changed regions.
#[derive(Debug)]
pub struct WorldSave {
    store: Store,
    /// Whether the store has the world as it was before the changes that are known of.
    is_in_step: bool,
    changed: BTreeSet<Region>,
    /// What has been unloaded since the last commit.
    unloaded: BTreeMap<Region, RegionSnapshot>,
}

impl WorldSave {
    /// Takes over a store. Unless a world is [loaded](WorldSave::load) first, the first commit replaces
    /// any world that the store has.
    pub fn new(store: Store) -> Self {
        Self { store, is_in_step: false, changed: BTreeSet::new(), unloaded: BTreeMap::new() }
    }

    /// The store.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The store, for values of the game's own.
    pub fn store_mut(&mut self) -> &mut Store {
        &mut self.store
    }

    /// Gives the store back.
    pub fn into_store(self) -> Store {
        self.store
    }

    fn required<T: serde::de::DeserializeOwned>(&self, key: &str) -> Result<T, SaveError> {
        let missing = || self.store.error(Some(key), Cause::Damaged("it is missing".into()));
        Ok(self.store.find::<T>(key)?.ok_or_else(missing)?.into_copy())
    }

    /// Whether a world has been committed.
    ///
    /// # Errors
    /// If the save cannot be read.
    pub fn has_world(&self) -> Result<bool, SaveError> {
        Ok(self.store.bytes(HEADER.name())?.is_some())
    }

    /// A copy of the world as it was last committed, if one has been. Regions that were unloaded stay so.
    /// Its first events name the content that it refers to and the rules lack.
    ///
    /// # Errors
    /// If the save cannot be read.
    pub fn read(&self, rules: impl Into<Arc<Rules>>) -> Result<Option<World>, SaveError> {
        let Some(header) = self.store.find(HEADER)? else { return Ok(None) };
        let away = self
            .store
            .keys(AWAY)?
            .into_iter()
            .map(|key| self.required::<(Region, Vec<EntityId>)>(&key));
        let away = away.collect::<Result<BTreeMap<_, _>, _>>()?;
        let skipped: BTreeSet<_> = away.keys().map(|&region| key(REGIONS, region)).collect();
        let present = self.store.keys(REGIONS)?.into_iter().filter(|key| !skipped.contains(key));
        let regions = present.map(|key| self.required(&key)).collect::<Result<_, _>>()?;
        let world =
            World::from_snapshot(rules, Snapshot::from_parts(header.into_copy(), regions, away));
        world.map(Some).map_err(|error| self.store.error(Some(PREFIX), error.into()))
    }

    /// As [`WorldSave::read`], for the world to go on with. What was not committed is forgotten.
    ///
    /// # Errors
    /// If the save cannot be read.
    pub fn load(&mut self, rules: impl Into<Arc<Rules>>) -> Result<Option<World>, SaveError> {
        let Some(mut world) = self.read(rules)? else { return Ok(None) };
        world.track_changes();
        (self.is_in_step, self.changed, self.unloaded) = (true, BTreeSet::new(), BTreeMap::new());
        Ok(Some(world))
    }

    /// Writes what has changed in the world. Of one that it has not seen before, that is all.
    ///
    /// # Errors
    /// If it cannot be written. The save is then as it was, and the next commit makes up for this one.
    pub fn commit(&mut self, world: &mut World) -> Result<(), SaveError> {
        self.commit_with(world, |_| Ok(()))
    }

    /// As [`WorldSave::commit`], together with the changes of an action.
    ///
    /// # Errors
    /// As [`WorldSave::commit`], or the action's own.
    pub fn commit_with(
        &mut self,
        world: &mut World,
        more: impl FnOnce(&mut Action<'_>) -> Result<(), SaveError>,
    ) -> Result<(), SaveError> {
        self.is_in_step &= world.is_tracking_changes();
        self.changed.extend(world.take_changed_regions());
        let Self { store, is_in_step, changed, unloaded } = self;
        store.act(|action| {
            if !*is_in_step {
                changed.extend(world.regions().into_iter().chain(world.unloaded_regions()));
                let prefixes = |region| [REGIONS, AWAY].map(|prefix| key(prefix, region));
                let away: BTreeSet<_> = world.unloaded_regions().flat_map(prefixes).collect();
                let stale =
                    action.before().keys(PREFIX)?.into_iter().filter(|key| !away.contains(key));
                stale.for_each(|key| action.delete(&key));
            }
            for &region in changed.iter() {
                stage(action, world, region, unloaded.get(&region))?;
            }
            action.save(HEADER, &world.header())?;
            more(action)
        })?;
        (*is_in_step, *changed, *unloaded) = (true, BTreeSet::new(), BTreeMap::new());
        Ok(())
    }

    /// Takes in a region that the host has unloaded, to be written with the next commit.
    pub fn keep(&mut self, region: RegionSnapshot) {
        self.changed.insert(region.region());
        self.unloaded.insert(region.region(), region);
    }

    /// Takes a region out of the world. It leaves memory with the next commit.
    ///
    /// # Errors
    /// If the world refuses.
    pub fn unload_region(&mut self, world: &mut World, region: Region) -> Result<(), Refusal> {
        if let Outcome::Unloaded(snapshot) = world.apply(Command::Unload { region })? {
            self.keep(*snapshot);
        }
        Ok(())
    }

    /// Brings back a region that was unloaded. One that is loaded is left as it is.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn load_region(&mut self, world: &mut World, region: Region) -> Result<(), SaveError> {
        if world.is_loaded(region) {
            return Ok(());
        }
        let name = key(REGIONS, region);
        let snapshot =
            self.unloaded.get(&region).cloned().map_or_else(|| self.required(&name), Ok)?;
        let loaded = world.apply(Command::Load { region: Box::new(snapshot) });
        loaded.map_err(|refusal| {
            let cause = match refusal {
                Refusal::Restore(error) => error.into(),
                Refusal::Unreadable(error) => Cause::Unreadable(error.to_string()),
                refusal => Cause::Refused(refusal.to_string()),
            };
            self.store.error(Some(&name), cause)
        })?;
        self.unloaded.remove(&region);
        Ok(())
    }
}

fn stage(
    action: &mut Action<'_>,
    world: &World,
    region: Region,
    kept: Option<&RegionSnapshot>,
) -> Result<(), SaveError> {
    let (name, away) = (key(REGIONS, region), key(AWAY, region));
    if world.is_loaded(region) {
        action.delete(&away);
        match world.snapshot_region(region) {
            snapshot if snapshot.is_blank() => action.delete(&name),
            snapshot => action.save(name, &snapshot)?,
        }
    } else if let Some(snapshot) = kept {
        action.save(away, &(region, snapshot.ids().collect::<Vec<_>>()))?;
        action.save(name, snapshot)?;
    } else {
        // A world that was read from this store has nothing new to say of what was unloaded in it.
        let stored = action
            .before()
            .find::<RegionSnapshot>(&*name)?
            .filter(|_| action.before().bytes(&away).is_ok_and(|ids| ids.is_some()));
        if !stored.is_some_and(|stored| world.awaits(&stored)) {
            return Err(action
                .before()
                .error(Some(&name), Cause::RegionNotKept(region.to_string())));
        }
    }
    Ok(())
}
