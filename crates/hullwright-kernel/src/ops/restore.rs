//! From records back to state.
//!
//! What a snapshot names and the rules lack is kept, so that it comes back when the content does. An entity
//! of a missing prototype is a stand-in that remembers its id, and a missing floor is a plain one.

use std::borrow::{Borrow, Cow};
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Region, Tick, Ticks};
use hullwright_protocol::records::{
    AlarmRecord, DetailsRecord, EntityRecord, ItemRecord, SlotRecord, StateRecord, WorkRecord,
};
use hullwright_protocol::{
    DataError, Event, Header, Refusal, RegionSnapshot, RestoreError, Settings, Snapshot,
};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

use crate::hooks::Loaded;
use crate::rules::{KindId, Rules};
use crate::state::dispatch::{Loading, MissingIds, named};
use crate::state::{EntityRef, ItemRef, WorldState};
use crate::storage::arena::Arena;
use crate::storage::column;
use crate::storage::entity::{Actor, Container, Data, Details, Entity, Flags, Work};
use crate::storage::journal::{Change, Changes, Journal};
use crate::storage::slots::{Items, SlotId};
use crate::storage::space::Space;
use crate::storage::timers::Alarm;

/// Where the entities go that a container lists and that have not been put in yet.
type Homes = HashMap<EntityId, (SlotId, Place)>;

fn unreadable(error: DataError) -> RestoreError {
    RestoreError::Unreadable(error.into())
}

impl WorldState {
    pub(crate) fn new(rules: Arc<Rules>, settings: Settings) -> Self {
        let dispatch = rules.dispatch();
        Self {
            settings,
            now: Tick::default(),
            random: Pcg32::seed_from_u64(settings.seed),
            entities: Arena::default(),
            slots: Default::default(),
            space: Space::new(),
            timers: Default::default(),
            alarms: Vec::new(),
            systems: dispatch.systems.map(|system| (system.new)()),
            columns: dispatch.entity_states.map(|state| state.new_column()),
            host_data: BTreeMap::new(),
            labels: BTreeMap::new(),
            stateful_regions: Default::default(),
            unclaimed: BTreeMap::new(),
            journal: Journal::new(Arc::clone(&dispatch.interests)),
            deferred_deletes: Vec::new(),
            work_to_check: Vec::new(),
            chain: Default::default(),
            events: Vec::new(),
            events_heard: (!dispatch.events.is_empty()).then_some(0),
            dirty: None,
            layout_log: Default::default(),
            dispatch,
            rules,
        }
    }

    /// What it was started with.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub(crate) fn start_systems(&mut self, is_chosen: impl Fn(Name) -> bool) {
        let dispatch = Arc::clone(&self.dispatch);
        let chosen = dispatch.starts.iter().filter(|&&(system, _)| is_chosen(system));
        chosen.for_each(|(_, start)| start(self));
    }

    pub(crate) fn restore(
        rules: Arc<Rules>,
        from: Cow<'_, Snapshot>,
    ) -> Result<Self, RestoreError> {
        let mut entities = Vec::from_iter(from.regions.iter().flat_map(RegionSnapshot::ids));
        let loaded = entities.len();
        entities.extend(from.unloaded.iter().flat_map(|(_, ids)| ids));
        let (mut world, mut missing) = (Self::new(rules, from.header.settings), MissingIds::new());
        world.entities = Arena::reserving(&entities, from.header.last_entity)?;
        entities.truncate(loaded);
        world.space.unloaded = from.unloaded.iter().cloned().collect();
        world.install_header(&from.header, &mut missing)?;
        let is_saved = |system| from.header.systems.iter().any(|record| record.name == system);
        world.start_systems(is_saved);
        // What a system does at the start of a new world, it has done in this one long ago.
        world.install_clock(&from.header);
        world.start_systems(|system| !is_saved(system));
        world.events.clear();
        let regions = from.regions.iter().map(RegionSnapshot::region).collect();
        match from {
            Cow::Borrowed(from) => world.install_all(&from.regions, &mut missing),
            Cow::Owned(from) => world.install_all(from.regions, &mut missing),
        }?;
        let hook = Loaded { regions, entities, is_restore: true, refusal: None };
        world.dirty().unsaved = Some(HashSet::default());
        let hook = world.finish_loading(hook, missing);
        hook.refusal.map_or(Ok(()), |_| Err(RestoreError::Damaged))?;
        // Work is spoilt here only if the rules have changed, but then it must not go on.
        hook.entities.into_iter().for_each(|id| world.check_work_of(id));
        world.settle();
        let changed = world.dirty.take().and_then(|dirty| dirty.unsaved);
        if let Some(regions) = changed.filter(|regions| !regions.is_empty()) {
            world.dirty().upgraded = regions;
        }
        Ok(world)
    }

    fn install_all(
        &mut self,
        regions: impl IntoIterator<Item: Borrow<RegionSnapshot>>,
        missing: &mut MissingIds,
    ) -> Result<(), RestoreError> {
        let mut seen: HashSet<_> = self.unloaded_regions().collect();
        regions.into_iter().try_for_each(|region| {
            let region = region.borrow();
            (seen.insert(region.region) && is_whole(region))
                .then_some(())
                .ok_or(RestoreError::Damaged)?;
            self.install(region, missing)
        })
    }

    fn install_header(
        &mut self,
        header: &Header,
        missing: &mut MissingIds,
    ) -> Result<(), RestoreError> {
        self.now = header.now;
        self.host_data = header.data.iter().cloned().collect();
        self.labels = header.labels.iter().copied().collect();
        self.space.grids = header.grids.iter().copied().collect();
        let dispatch = Arc::clone(&self.dispatch);
        for record in &header.systems {
            let mut systems = dispatch.systems.values().enumerate();
            match systems.find(|(_, system)| system.name == record.name) {
                Some((n, system)) => {
                    *self.systems.at_mut(n) = (system.load)(record).map_err(unreadable)?
                }
                None => keep(self.unclaimed.entry(None).or_default(), record, missing),
            }
        }
        Ok(())
    }

    fn install_clock(&mut self, header: &Header) {
        self.random = header.random.clone();
        self.timers = Default::default();
        self.timers.last_serial = header.last_timer;
        let resume = |record @ &AlarmRecord { timer, due, name }| match named(
            &self.dispatch.world_alarms,
            name,
        ) {
            Some(_) => self.resume_alarm(record, None),
            None => Alarm { timer, due, name },
        };
        self.alarms = header.alarms.iter().map(resume).collect();
    }

    pub(crate) fn load(&mut self, snapshot: &RegionSnapshot) -> Result<(), Refusal> {
        let (region, mut missing) = (snapshot.region, MissingIds::new());
        if !self.awaits(snapshot) {
            return Err(Refusal::WrongSnapshot(region));
        }
        self.check_region(snapshot).map_err(Refusal::Restore)?;
        let entities = self.space.unloaded.remove(&region).unwrap_or_default();
        self.mark_region_dirty(region);
        self.install(snapshot, &mut missing).map_err(Refusal::Restore)?;
        if self.rules.has_footprints() {
            self.cover_from_outside(region);
        }
        let hook = Loaded { regions: vec![region], entities, is_restore: false, refusal: None };
        let hook = self.finish_loading(hook, missing);
        self.journal.announce(Changes::REGIONS, Change::RegionLoaded { region });
        // A ghost goes with its owner, also if that happened while it was away.
        for id in hook.entities {
            let plan = self.entity(id).and_then(EntityRef::ghost);
            if let Some(plan) = plan.filter(|plan| !self.exists(plan.owner)) {
                self.orphan(id, plan.owner);
            }
        }
        hook.refusal.map_or(Ok(()), Err)
    }

    /// Finds every fault of a region before anything is changed.
    fn check_region(&self, snapshot: &RegionSnapshot) -> Result<(), RestoreError> {
        is_whole(snapshot).then_some(()).ok_or(RestoreError::Damaged)?;
        let (rules, missing) = (&*self.rules, &mut MissingIds::new());
        for kind in &self.dispatch.region_states {
            let mut own = snapshot.states.iter().filter(|state| state.name == kind.name());
            own.try_for_each(|state| kind.check(state, snapshot.region))?;
        }
        for record in &snapshot.entities {
            let def = &rules[read_items(rules, &record.item, missing).kind];
            for kind in self.dispatch.entity_states.values() {
                for state in record.states.iter().filter(|state| state.name == kind.name()) {
                    kind.load(state, &mut Loading { rules, def, missing }, None)
                        .map_err(unreadable)?;
                }
            }
        }
        Ok(())
    }

    fn finish_loading(&mut self, hook: Loaded, missing: MissingIds) -> Loaded {
        missing.into_iter().for_each(|(kind, id)| self.emit(Event::Missing { kind, id }));
        for &id in &hook.entities {
            let work = self.entity(id).map_or(Vec::new(), |user| user.work().to_vec());
            work.iter().for_each(|work| self.link_worker(id, work));
        }
        self.raise(hook)
    }

    /// Puts in a region that is whole.
    fn install(
        &mut self,
        snapshot: &RegionSnapshot,
        missing: &mut MissingIds,
    ) -> Result<(), RestoreError> {
        let (rules, region) = (Arc::clone(&self.rules), snapshot.region);
        let mut tiles = region.tiles();
        for &(run, floor) in &snapshot.floors {
            let unknown = floor.filter(|&id| rules.catalog().floor(id).is_none());
            missing.extend(unknown.map(|id| ("tile".into(), id)));
            for tile in tiles.by_ref().take(run.into()).filter(|_| floor.is_some()) {
                self.space.set_floor(tile, floor).ok_or(RestoreError::Damaged)?;
                self.mark_tile_changed(tile);
            }
        }
        let mut homes = Homes::default();
        self.journal.is_paused = true;
        let installed = snapshot
            .entities
            .iter()
            .try_for_each(|own| self.install_entity(own, &mut homes, missing));
        self.journal.is_paused = false;
        installed?;
        // Putting things back into them has broken their seals.
        for record in
            snapshot.entities.iter().filter(|r| r.details.as_ref().is_some_and(|d| d.is_sealed))
        {
            self.entities
                .get_mut(record.id)
                .into_iter()
                .for_each(|e| e.flags.insert(Flags::SEALED));
        }
        for state in &snapshot.states {
            self.stateful_regions.insert(region);
            match Arc::clone(&self.dispatch)
                .region_states
                .iter()
                .find(|kind| kind.name() == state.name)
            {
                Some(kind) => kind.load(self, state, region)?,
                None => keep(self.unclaimed.entry(Some(region)).or_default(), state, missing),
            }
        }
        Ok(())
    }

    fn install_entity(
        &mut self,
        record: &EntityRecord,
        homes: &mut Homes,
        missing: &mut MissingIds,
    ) -> Result<(), RestoreError> {
        let (id, items) = (record.id, read_items(&self.rules, &record.item, missing));
        let (slot, place) = match record.position {
            Some(position) => (self.slots.add(None, 1), Place::Floor(position)),
            None => homes.remove(&id).ok_or(RestoreError::Damaged)?,
        };
        let mut entity = Entity::new(id, &self.rules[items.kind], place);
        (entity.slot, entity.rotation, entity.switches) = (slot, record.rotation, record.switches);
        entity.details = record.details.as_ref().map(|own| self.read_details(id, own).into());
        if let Some(ghost) = record.details.as_ref().and_then(|details| details.ghost) {
            entity.flags.insert(Flags::GHOST);
            let plan = self.rules.ghosts.get(&ghost.recipe);
            entity.flags.set(Flags::LARGE, plan.is_some_and(|plan| plan.footprint.is_large()));
            missing.extend(plan.is_none().then(|| ("construction".into(), ghost.recipe)));
        }
        if let Some(actor) = &record.actor {
            let work = actor.work.iter().map(|work| self.resume_work(id, work)).collect();
            entity.actor = self.entities.add_actor(Actor {
                active_hand: actor.active_hand,
                speed: None,
                work,
            });
            actor.ghosts.iter().for_each(|&ghost| _ = entity.details_mut().ghosts.insert(ghost));
        }
        self.install_states(&mut entity, &record.states, missing).map_err(unreadable)?;
        self.install_containers(&mut entity, record, homes, missing);
        self.entities.insert(entity);
        self.add_shelves(id);
        self.fill_slot(slot, Items { entity: Some(id), ..items });
        self.enter_tile(id);
        Ok(())
    }

    fn install_states(
        &mut self,
        entity: &mut Entity,
        records: &[StateRecord],
        missing: &mut MissingIds,
    ) -> Result<(), DataError> {
        let (rules, index) = (&*self.rules, entity.id.index());
        let (def, kinds) = (&rules[entity.kind], &self.dispatch.entity_states);
        for (number, kind) in kinds.values().enumerate() {
            let own = &mut **self.columns.at_mut(number);
            let has_state = match records.iter().find(|record| record.name == kind.name()) {
                Some(record) => {
                    kind.load(record, &mut Loading { rules, def, missing }, Some((own, index)))?;
                    true
                }
                None => kind.spawn(def, own, index),
            };
            entity.columns |= if has_state { column::bit(number) } else { 0 };
        }
        for record in
            records.iter().filter(|own| kinds.values().all(|kind| kind.name() != own.name))
        {
            keep(&mut entity.details_mut().unclaimed, record, missing);
        }
        Ok(())
    }

    fn install_containers(
        &mut self,
        entity: &mut Entity,
        record: &EntityRecord,
        homes: &mut Homes,
        missing: &mut MissingIds,
    ) {
        for saved in &record.containers {
            let stacks = self.rules[entity.kind].container(saved.name).map_or(1, |own| own.stacks);
            let slots =
                saved.slots.iter().map(|_| self.slots.add(Some(record.id), stacks)).collect();
            let container = Container { name: saved.name, slots, is_fixed: saved.is_fixed };
            for (&slot, contents) in container.slots.iter().zip(&saved.slots) {
                match contents {
                    SlotRecord::Empty => {}
                    SlotRecord::Items(items) => {
                        self.fill_slot(slot, read_items(&self.rules, items, missing))
                    }
                    SlotRecord::Entity(id) => {
                        _ = homes.insert(*id, (slot, Place::Inside(record.id, saved.name)))
                    }
                }
            }
            entity.containers.get_or_insert_default().push(container);
        }
    }

    fn read_details(&mut self, id: EntityId, record: &DetailsRecord) -> Details {
        let data =
            record.data.iter().cloned().map(|(key, value)| Data { key, value, writer: None });
        Details {
            alarms: record.alarms.iter().map(|alarm| self.resume_alarm(alarm, Some(id))).collect(),
            ghost: record.ghost,
            tags: record.tags.iter().copied().collect(),
            owned: record.owned.iter().copied().collect(),
            appearance: record.appearance.iter().copied().collect(),
            solutions: record.solutions.clone(),
            temperature: record.temperature,
            tool_mode: record.tool_mode,
            data: data.collect(),
            ..Details::default()
        }
    }

    /// An alarm that fell due while its region was away goes off at the next tick.
    fn resume_alarm(&mut self, record: &AlarmRecord, entity: Option<EntityId>) -> Alarm {
        let due = record.due.max(self.now + Ticks(1));
        self.timers.resume(record.timer, due, entity);
        Alarm { timer: record.timer, due, name: record.name }
    }

    fn resume_work(&mut self, user: EntityId, record: &WorkRecord) -> Work {
        let WorkRecord {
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
        } = *record;
        self.timers.resume(timer, end.max(self.now + Ticks(1)), Some(user));
        let (uses_tool, fuel) = (fuel.is_some(), fuel.unwrap_or_default());
        Work {
            timer,
            kind,
            name,
            target,
            is_bound,
            item,
            start,
            end,
            uses_tool,
            changes_target: named(&self.dispatch.work, kind)
                .is_some_and(|kind| kind.changes_target),
            fuel,
            hand,
            origin,
            distance,
        }
    }
}

/// Keeps the state of a system that is not registered.
fn keep(unclaimed: &mut Vec<StateRecord>, record: &StateRecord, missing: &mut MissingIds) {
    missing.insert(("state".into(), record.name));
    unclaimed.push(record.clone());
}

fn read_items(rules: &Rules, record: &ItemRecord, missing: &mut MissingIds) -> Items {
    let Some(kind) = rules.kind(record.prototype) else {
        missing.insert(("entity".into(), record.prototype));
        let data = record.data.with(ItemRef::missing_key(), Some(record.prototype.into()));
        return Items::new(KindId::MISSING, record.count, data);
    };
    Items::new(kind, record.count, record.data.clone())
}

/// Whether the floors cover the region, and each entity has one place in it.
fn is_whole(snapshot: &RegionSnapshot) -> bool {
    let tiles: usize = snapshot.floors.iter().map(|&(run, _)| usize::from(run)).sum();
    let mut is_whole = tiles == Region::AREA;
    let mut awaited = HashSet::default();
    for record in &snapshot.entities {
        is_whole &= record.item.count > Count::ZERO;
        is_whole &= match record.position {
            Some(position) => position.tile().region() == snapshot.region,
            None => awaited.remove(&record.id),
        };
        for slot in record.containers.iter().flat_map(|container| &container.slots) {
            match slot {
                SlotRecord::Empty => {}
                SlotRecord::Items(items) => is_whole &= items.count > Count::ZERO,
                SlotRecord::Entity(id) => is_whole &= awaited.insert(*id),
            }
        }
    }
    is_whole && awaited.is_empty()
}
