//! From snapshots back to state.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Region, Ticks};
use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::ducts::check_pieces;
use super::entity::Container;
use super::missing::{read_building, read_item};
use super::snapshot::{EntityRecord, SlotRecord};
use super::{Entity, Item, RegionSnapshot, SlotId, Snapshot, WorldState};
use crate::construction::Queued;
use crate::{Refusal, Rules};

/// Why a snapshot cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The snapshot contradicts itself.
    #[error("the snapshot is damaged: its entities do not fit together")]
    Damaged,
}

impl WorldState {
    pub(crate) fn restore(rules: Arc<Rules>, from: &Snapshot) -> Result<Self, RestoreError> {
        let header = &from.header;
        let loaded = from.regions.iter().flat_map(RegionSnapshot::ids);
        let ids: Vec<_> = loaded.chain(from.unloaded.values().flatten().copied()).collect();
        let mut world = Self::new(rules, header.settings);
        world.entities = Arena::reserving(&ids, header.last_entity).ok_or(RestoreError::Damaged)?;
        world.now = header.now;
        world.notes = header.notes.clone();
        world.random = header.random.clone();
        world.timers.last = header.last_timer;
        world.space.grids.clone_from(&header.grids);
        world.space.unloaded.clone_from(&from.unloaded);
        for region in &from.regions {
            check(region)?;
            world.install(region)?;
        }
        world.report_missing(&from.regions);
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
        if !self.awaits(snapshot) {
            return Err(Refusal::WrongSnapshot(snapshot.region));
        }
        check(snapshot).map_err(Refusal::Restore)?;
        self.space.unloaded.remove(&snapshot.region);
        self.report_missing(std::slice::from_ref(snapshot));
        snapshot.region.tiles().take(1).for_each(|tile| self.touch_tile(tile));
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
            let (id, item) = (record.id, read_item(&self.rules, &record.item));
            let (slot, place) = match record.position {
                Some(position) => (self.slots.add(None), Place::Floor(position)),
                None => homes.remove(&id).ok_or(RestoreError::Damaged)?,
            };
            let is_known = item.kind != self.rules.missing().kind;
            let building =
                record.building.filter(|_| is_known).and_then(|b| read_building(&self.rules, b));
            let mut entity = Entity {
                slot,
                rotation: record.rotation,
                switches: record.switches,
                building,
                containers: self.install_containers(record, &mut homes)?.into(),
                actor: record.actor.clone(),
                details: record.details.clone(),
                ..Entity::new(id, &self.rules[item.kind], place)
            };
            if let Some(lost) = record.building.filter(|_| building.is_none()) {
                entity.details_mut().lost_building = Some(lost);
            }
            self.entities.insert(entity);
            self.add_shelves(id);
            self.write(slot, |empty| *empty = Some(Item { entity: Some(id), ..item }));
            self.enter_tile(id);
        }
        // Putting them back has broken their seals, and a stand-in may have let an order's alarm go by.
        for record in &snapshot.entities {
            let Some(entity) = self.entities.get_mut(record.id) else { continue };
            if let Some((own, saved)) = entity.details.as_mut().zip(record.details.as_ref()) {
                own.is_sealed = saved.is_sealed;
                self.restocked.extend(self.rules[entity.kind].station.as_ref().map(|_| record.id));
            }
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
                        let item = read_item(&self.rules, items);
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
fn check(snapshot: &RegionSnapshot) -> Result<(), RestoreError> {
    check_pieces(snapshot)?;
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
    if is_whole && awaited.is_empty() { Ok(()) } else { Err(RestoreError::Damaged) }
}
