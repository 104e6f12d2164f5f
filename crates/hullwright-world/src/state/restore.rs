//! From snapshots back to state.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Region, Ticks};
use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::ducts::check_pieces;
use super::entity::Container;
use super::snapshot::{BuildingRecord, EntityRecord, ItemRecord, SlotRecord};
use super::{Building, Entity, Item, RegionSnapshot, SlotId, Snapshot, WorldState};
use crate::construction::Queued;
use crate::{Refusal, Rules};

/// Why a snapshot cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The rules lack something that the snapshot names.
    #[error("the snapshot names the {kind} `{id}`, which the content lacks")]
    Missing {
        /// What sort of thing it is.
        kind: Name,
        /// Its id.
        id: Name,
    },
    /// The snapshot contradicts itself.
    #[error("the snapshot is damaged: its entities do not fit together")]
    Damaged,
}

fn missing(kind: &str, id: Name) -> RestoreError {
    RestoreError::Missing { kind: kind.into(), id }
}

impl WorldState {
    pub(crate) fn restore(rules: Arc<Rules>, from: &Snapshot) -> Result<Self, RestoreError> {
        let header = &from.header;
        let loaded = from.regions.iter().flat_map(RegionSnapshot::ids);
        let ids: Vec<_> = loaded.chain(header.unloaded.values().flatten().copied()).collect();
        let mut world = Self::new(rules, header.settings);
        world.entities = Arena::reserving(&ids, header.last_entity).ok_or(RestoreError::Damaged)?;
        world.now = header.now;
        world.random = header.random.clone();
        world.timers.last = header.last_timer;
        world.space.grids.clone_from(&header.grids);
        world.space.unloaded.clone_from(&header.unloaded);
        for region in &from.regions {
            check(&world.rules, region)?;
            world.install(region)?;
        }
        world.restore_pieces(&from.regions).map_err(|_| RestoreError::Damaged)?;
        from.regions.iter().for_each(|region| world.resume_timers(region));
        let queue = header.queue.iter().map(|&(entity, trigger)| Queued::new(entity, trigger));
        world.queue = queue.collect();
        world.relink_queue();
        world.enrol_all(&ids);
        world.roster.forget_stirs();
        // Work is spoilt here only if the rules have changed, but then it must not go on.
        world.disturbed = ids;
        world.settle();
        Ok(world)
    }

    pub(super) fn load(&mut self, snapshot: &RegionSnapshot) -> Result<(), Refusal> {
        let expected = self.space.unloaded.get(&snapshot.region);
        if expected.is_none_or(|ids| !ids.iter().copied().eq(snapshot.ids())) {
            return Err(Refusal::WrongSnapshot(snapshot.region));
        }
        check(&self.rules, snapshot).map_err(Refusal::Restore)?;
        self.space.unloaded.remove(&snapshot.region);
        self.install(snapshot).map_err(Refusal::Restore)?;
        self.load_pieces(snapshot).map_err(Refusal::Cargo)?;
        self.resume_timers(snapshot);
        self.relink_queue();
        self.enrol_all(&snapshot.ids().collect::<Vec<_>>());
        // A ghost goes with its owner, also if that happened while it was away.
        snapshot.ids().for_each(|id| self.remove_if_orphaned(id));
        Ok(())
    }

    /// Puts in a region that has been checked.
    fn install(&mut self, snapshot: &RegionSnapshot) -> Result<(), RestoreError> {
        let floors =
            snapshot.floors.iter().flat_map(|&(n, floor)| std::iter::repeat_n(floor, n.into()));
        snapshot.region.tiles().zip(floors).for_each(|(tile, floor)| self.set_floor(tile, floor));
        let mut homes = HashMap::<EntityId, (SlotId, Place)>::default();
        for record in &snapshot.entities {
            let (id, item) = (record.id, read_item(&self.rules, &record.item)?);
            let (slot, place) = match record.position {
                Some(position) => (self.slots.add(None), Place::Floor(position)),
                None => homes.remove(&id).ok_or(RestoreError::Damaged)?,
            };
            let entity = Entity {
                slot,
                rotation: record.rotation,
                switches: record.switches,
                building: record.building.map(|b| read_building(&self.rules, b)).transpose()?,
                containers: self.install_containers(record, &mut homes)?.into(),
                actor: record.actor.clone(),
                details: record.details.clone(),
                ..Entity::new(id, &self.rules[item.kind], place)
            };
            self.entities.insert(entity);
            self.add_shelves(id);
            self.write(slot, |empty| *empty = Some(Item { entity: Some(id), ..item }));
            self.enter_tile(id);
        }
        Ok(())
    }

    fn install_containers(
        &mut self,
        record: &EntityRecord,
        homes: &mut HashMap<EntityId, (SlotId, Place)>,
    ) -> Result<Vec<Container>, RestoreError> {
        let mut containers = Vec::new();
        for saved in &record.containers {
            let slots = saved.slots.iter().map(|_| self.slots.add(Some(record.id))).collect();
            let container = Container { name: saved.name, slots, is_fixed: saved.is_fixed };
            for (&slot, contents) in container.slots.iter().zip(&saved.slots) {
                match contents {
                    SlotRecord::Empty => {}
                    SlotRecord::Items(items) => {
                        let item = read_item(&self.rules, items)?;
                        self.write(slot, |empty| *empty = Some(item));
                    }
                    SlotRecord::Entity(id) => {
                        homes.insert(*id, (slot, Place::Inside(record.id, saved.name)));
                    }
                }
            }
            containers.push(container);
        }
        Ok(containers)
    }

    /// An alarm that fell due while its region was away goes off at the next tick.
    fn resume_timers(&mut self, snapshot: &RegionSnapshot) {
        let next = self.now + Ticks(1);
        for record in &snapshot.entities {
            let details =
                self.entities.get_mut(record.id).and_then(|entity| entity.details.as_mut());
            for alarm in details.into_iter().flat_map(|details| &mut details.alarms) {
                alarm.due = alarm.due.max(next);
                self.timers.resume(alarm.timer, alarm.due, record.id);
            }
            for work in record.actor.iter().flat_map(|actor| &actor.work) {
                self.timers.resume(work.timer, work.end.max(next), record.id);
                self.watch(record.id, work.target);
            }
        }
    }
}

/// Finds every fault before anything is changed.
fn check(rules: &Rules, snapshot: &RegionSnapshot) -> Result<(), RestoreError> {
    for floor in snapshot.floors.iter().filter_map(|&(_, floor)| floor) {
        rules.catalog().floor(floor).ok_or_else(|| missing("tile", floor))?;
    }
    check_pieces(snapshot)?;
    let tiles: usize = snapshot.floors.iter().map(|&(run, _)| usize::from(run)).sum();
    let mut is_whole = tiles == Region::AREA;
    let mut awaited = HashSet::default();
    for record in &snapshot.entities {
        _ = read_item(rules, &record.item)?;
        record.building.map(|building| read_building(rules, building)).transpose()?;
        is_whole &= match record.position {
            Some(position) => position.tile().region() == snapshot.region,
            None => awaited.remove(&record.id),
        };
        for slot in record.containers.iter().flat_map(|container| &container.slots) {
            match slot {
                SlotRecord::Empty => {}
                SlotRecord::Items(items) => _ = read_item(rules, items)?,
                SlotRecord::Entity(id) => is_whole &= awaited.insert(*id),
            }
        }
    }
    if is_whole && awaited.is_empty() { Ok(()) } else { Err(RestoreError::Damaged) }
}

fn read_item(rules: &Rules, record: &ItemRecord) -> Result<Item, RestoreError> {
    let def = rules.entity(record.prototype).ok_or_else(|| missing("entity", record.prototype))?;
    if record.count == Count::ZERO {
        return Err(RestoreError::Damaged);
    }
    Ok(Item { kind: def.kind, count: record.count, data: record.data.clone(), entity: None })
}

/// An edge or a target that was edited away is let go of: the entity is then simply at its node.
fn read_building(rules: &Rules, record: BuildingRecord) -> Result<Building, RestoreError> {
    let graph = rules.graph(record.graph).ok_or_else(|| missing("graph", record.graph))?;
    let node = graph.node(record.node).ok_or_else(|| missing("node", record.node))?;
    let edge = record.edge.and_then(|(to, ordinal)| {
        let parallel = rules[node].edges.iter().filter(|&&edge| rules[rules[edge].to].name == to);
        let edge = parallel.copied().nth(ordinal as usize);
        edge.filter(|&edge| (record.step as usize) < rules[edge].steps.len())
    });
    let target = record.target.and_then(|target| graph.node(target));
    Ok(Building { node, edge, step: edge.map_or(0, |_| record.step), target })
}
