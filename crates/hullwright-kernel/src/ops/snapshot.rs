//! From state to records, which name content by id.

use hullwright_core::{EntityId, Region};
use hullwright_protocol::records::{
    ActorRecord, AlarmRecord, ContainerRecord, DetailsRecord, EntityRecord, ItemRecord, SlotRecord,
    StateRecord, WorkRecord,
};
use hullwright_protocol::{Header, Interruption, Refusal, RegionSnapshot, Snapshot, StateHash};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::hooks::{Unloaded, Unloading};
use crate::state::{EntityRef, ItemRef, WorldState};
use crate::storage::entity::{Details, Work};
use crate::storage::journal::{Change, Changes};
use crate::storage::timers::Alarm;

/// A digest of a record, the same on every machine.
pub(crate) fn digest(record: &impl Serialize) -> u64 {
    xxh3_64(&postcard::to_stdvec(record).expect("a record is plain data"))
}

impl WorldState {
    /// The whole state, from which [`World::restore`](crate::World::restore) goes on exactly.
    pub fn snapshot(&self) -> Snapshot {
        let regions = self.regions().into_iter().map(|region| self.snapshot_region(region));
        Snapshot::from_parts(self.header(), regions.collect(), self.space.unloaded.clone())
    }

    /// A digest of the snapshot. It takes time in proportion to the size of the world.
    pub fn hash(&self) -> StateHash {
        let regions =
            self.regions().into_iter().map(|region| digest(&self.snapshot_region(region)));
        StateHash(digest(&(self.header(), &self.space.unloaded, Vec::from_iter(regions))))
    }

    /// The loaded regions that have a floor, an entity or a system's state, sorted.
    pub fn regions(&self) -> Vec<Region> {
        let empty = self.stateful_regions.iter().filter(|&&own| self.space.cells(own).is_none());
        let stateful = empty.copied().filter(|&region| !self.region_states(region).is_empty());
        let mut regions: Vec<_> = self.space.regions().chain(stateful).collect();
        regions.sort_unstable();
        regions
    }

    /// Adds the states that no system has claimed to the others, and sorts them all.
    fn with_unclaimed(&self, owner: Option<Region>, own: Vec<StateRecord>) -> Vec<StateRecord> {
        sorted(own, self.unclaimed.get(&owner).map_or(&[], Vec::as_slice))
    }

    fn region_states(&self, region: Region) -> Vec<StateRecord> {
        let kinds = self.dispatch.region_states.iter();
        self.with_unclaimed(
            Some(region),
            kinds.filter_map(|kind| kind.save(self, region)).collect(),
        )
    }

    /// The state of one region.
    pub fn snapshot_region(&self, region: Region) -> RegionSnapshot {
        let cells = self.space.cells(region);
        let floors: [_; Region::AREA] = std::array::from_fn(|n| self.space.floor_of(&cells?[n]));
        let runs = floors.chunk_by(PartialEq::eq).map(|run| (run.len() as u16, run[0]));
        let ids = self.ids_in(region);
        let mut entities = Vec::with_capacity(ids.len());
        entities.extend(ids.into_iter().filter_map(|id| self.entity(id)).map(entity_record));
        RegionSnapshot {
            region,
            floors: runs.collect(),
            entities,
            states: self.region_states(region),
        }
    }

    /// The state that is in no region.
    pub fn header(&self) -> Header {
        let systems = self.dispatch.systems.values().zip(self.systems.values());
        let states = systems.map(|(entry, system)| (entry.save)(&**system));
        Header {
            settings: self.settings,
            now: self.now,
            random: self.random.clone(),
            last_entity: self.entities.last_serial,
            last_timer: self.timers.last_serial,
            grids: self.space.grids.clone().into_iter().collect(),
            data: self.host_data.clone().into_iter().collect(),
            labels: self.labels.clone().into_iter().collect(),
            alarms: self.alarms.iter().map(alarm_record).collect(),
            systems: self.with_unclaimed(None, states.collect()),
        }
    }

    pub(crate) fn unload(&mut self, region: Region) -> Result<RegionSnapshot, Refusal> {
        self.check_region_of(region.tiles().next().unwrap_or_default())?;
        for entity in self.ids_in(region) {
            self.cancel_work(entity, Interruption::Incapacitated);
            self.cancel_work_on(entity);
            self.raise(Unloading { entity });
        }
        self.settle();
        let snapshot = self.snapshot_region(region);
        let ids: Vec<EntityId> = snapshot.ids().collect();
        self.raise(Unloaded { region });
        ids.iter().for_each(|&id| self.cover(id, false));
        for &id in &ids {
            let Some(entity) = self.entities.withdraw(id) else { continue };
            let own = matches!(entity.place, hullwright_core::view::Place::Floor(_));
            entity
                .inner_slots()
                .chain(own.then_some(entity.slot))
                .for_each(|s| self.slots.remove(s));
            self.forget(&entity, true);
        }
        region.tiles().for_each(|tile| self.mark_tile_changed(tile));
        self.space.forget(region);
        self.stateful_regions.remove(&region);
        self.unclaimed.remove(&Some(region));
        self.space.unloaded.insert(region, ids);
        self.journal.announce(Changes::REGIONS, Change::RegionUnloaded { region });
        Ok(snapshot)
    }

    /// Whether a snapshot could be that of a region which is unloaded: it has the same entities.
    pub fn awaits(&self, snapshot: &RegionSnapshot) -> bool {
        let expected = self.space.unloaded.get(&snapshot.region);
        expected.is_some_and(|ids| ids.iter().copied().eq(snapshot.ids()))
    }
}

impl EntityRef<'_> {
    /// A digest of its own state, by which to tell whether something has changed it.
    pub fn digest(self) -> u64 {
        let counts: Vec<_> = self.all_contents().map(ItemRef::count).collect();
        digest(&(entity_record(self), counts))
    }
}

fn sorted(mut states: Vec<StateRecord>, unclaimed: &[StateRecord]) -> Vec<StateRecord> {
    states.extend_from_slice(unclaimed);
    states.sort_by_key(|state| state.name);
    states.shrink_to_fit();
    states
}

fn entity_record(entity: EntityRef<'_>) -> EntityRecord {
    let (world, data) = (entity.world(), entity.data);
    let slot = |&slot| match world.item_in(slot) {
        None => SlotRecord::Empty,
        Some(item) => match item.entity() {
            Some(inner) => SlotRecord::Entity(inner.id()),
            None => SlotRecord::Items(item_record(item)),
        },
    };
    let containers = data.containers().iter().map(|container| ContainerRecord {
        name: container.name,
        is_fixed: container.is_fixed,
        slots: container.slots.iter().map(slot).collect(),
    });
    let actor = entity.is_actor().then(|| ActorRecord {
        active_hand: entity.active_hand(),
        work: entity.work().iter().map(work_record).collect(),
        ghosts: entity.details().into_iter().flat_map(|own| &own.ghosts).copied().collect(),
    });
    let details = entity.details().map(details_record).unwrap_or_default();
    let details = DetailsRecord { is_sealed: entity.is_sealed(), ..details };
    let kinds = world.dispatch.entity_states.values().zip(world.columns.values());
    let states = kinds.filter_map(|(kind, column)| {
        kind.save(&world.rules, entity.def(), (&**column, entity.id().index()))
    });
    EntityRecord {
        id: data.id,
        item: item_record(entity.item()),
        position: entity.holder().is_none().then(|| entity.position()),
        rotation: data.rotation,
        switches: data.switches,
        containers: containers.collect(),
        actor: actor.map(Box::new),
        details: (details != DetailsRecord::default()).then(|| Box::new(details)),
        states: sorted(states.collect(), entity.details().map_or(&[], |own| &own.unclaimed)),
    }
}

fn item_record(item: ItemRef<'_>) -> ItemRecord {
    let (count, data) = (item.count(), item.attached());
    match item.stands_for() {
        Some(prototype) => {
            ItemRecord { prototype, count, data: data.with(ItemRef::missing_key(), None) }
        }
        None => ItemRecord { prototype: item.def().id, count, data: data.clone() },
    }
}

fn details_record(details: &Details) -> DetailsRecord {
    DetailsRecord {
        ghost: details.ghost,
        tags: details.tags.iter().copied().collect(),
        owned: details.owned.iter().copied().collect(),
        appearance: details.appearance.iter().map(|(&key, &value)| (key, value)).collect(),
        solutions: details.solutions.clone(),
        temperature: details.temperature,
        tool_mode: details.tool_mode,
        alarms: details.alarms.iter().map(alarm_record).collect(),
        data: details.data.iter().map(|data| (data.key, data.value.clone())).collect(),
        is_sealed: false,
    }
}

fn alarm_record(&Alarm { timer, due, name }: &Alarm) -> AlarmRecord {
    AlarmRecord { timer, due, name }
}

fn work_record(work: &Work) -> WorkRecord {
    let Work {
        timer, kind, name, target, is_bound, item, hand, origin, distance, start, end, ..
    } = *work;
    let fuel = work.tool_fuel();
    WorkRecord {
        timer,
        kind,
        name,
        target,
        is_bound,
        item,
        fuel,
        hand,
        origin,
        distance,
        start,
        end,
    }
}
