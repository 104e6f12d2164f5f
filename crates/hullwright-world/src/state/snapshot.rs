//! The state as plain data that names content by id, region by region.

use std::collections::BTreeMap;
use std::fmt;

use hullwright_core::{Angle, Count, EntityId, GridId, GridPose, Name, Position, Region, Tick};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::actor::Actor;
use super::clock::TimerId;
use super::ducts::PieceRecord;
use super::entity::Details;
use super::missing::lost_key;
use super::notes::Notes;
use super::{Attached, Building, EntityRef, ItemRef, WorldState, encode};
use crate::behaviour::Trigger;
use crate::{Interruption, Refusal, Rules, Settings, Switches};

/// A whole world, but for its unloaded regions, which the host keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(super) header: Header,
    pub(super) regions: Vec<RegionSnapshot>,
    pub(super) unloaded: BTreeMap<Region, Vec<EntityId>>,
}

impl Snapshot {
    /// Puts one together from parts that were kept apart: a [header](WorldState::header), the loaded
    /// [regions](WorldState::snapshot_region), and the [entities](RegionSnapshot::ids) of the others.
    pub fn from_parts(
        header: Header,
        mut regions: Vec<RegionSnapshot>,
        unloaded: BTreeMap<Region, Vec<EntityId>>,
    ) -> Self {
        regions.sort_by_key(RegionSnapshot::region);
        Self { header, regions, unloaded }
    }
}

/// The part of a world that belongs to no region. Its size does not depend on that of the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub(super) settings: Settings,
    pub(super) now: Tick,
    pub(super) random: Pcg32,
    pub(super) last_entity: u32,
    pub(super) last_timer: TimerId,
    pub(super) grids: BTreeMap<GridId, GridPose>,
    pub(super) queue: Vec<(EntityId, Trigger)>,
    pub(super) notes: Notes,
}

/// The floors and entities of one region.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegionSnapshot {
    pub(super) region: Region,
    /// Runs of equal floors, in the order of the region's tiles.
    pub(super) floors: Vec<(u16, Option<Name>)>,
    /// Each comes after its holder.
    pub(super) entities: Vec<EntityRecord>,
    /// Its ducts and cargo blocks, in the order of its tiles.
    pub(super) cargo: Vec<PieceRecord>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct EntityRecord {
    pub(super) id: EntityId,
    pub(super) item: ItemRecord,
    /// Present if it is on the floor. Otherwise a container lists it.
    pub(super) position: Option<Position>,
    pub(super) rotation: Angle,
    pub(super) switches: Switches,
    pub(super) building: Option<BuildingRecord>,
    pub(super) containers: Vec<ContainerRecord>,
    pub(super) actor: Option<Box<Actor>>,
    pub(super) details: Option<Box<Details>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ItemRecord {
    pub(super) prototype: Name,
    pub(super) count: Count,
    pub(super) data: Attached,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ContainerRecord {
    pub(super) name: Name,
    pub(super) is_fixed: bool,
    pub(super) slots: Vec<SlotRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum SlotRecord {
    Empty,
    Items(ItemRecord),
    Entity(EntityId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BuildingRecord {
    pub(super) graph: Name,
    pub(super) node: Name,
    /// The node that the edge leads to, and its ordinal among the edges that do.
    pub(super) edge: Option<(Name, u32)>,
    pub(super) step: u32,
    pub(super) target: Option<Name>,
}

/// A digest of a world's whole state, the same on every machine. Prints as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl WorldState {
    /// The whole state, from which [`World::restore`](crate::World::restore) goes on exactly.
    pub fn snapshot(&self) -> Snapshot {
        let regions = self.regions().into_iter().map(|region| self.snapshot_region(region));
        Snapshot {
            header: self.header(),
            regions: regions.collect(),
            unloaded: self.space.unloaded.clone(),
        }
    }

    /// A digest of the snapshot. It takes time in proportion to the size of the world.
    pub fn hash(&self) -> StateHash {
        let mut hasher = Xxh3::new();
        hasher.update(&encode(&(self.header(), &self.space.unloaded)));
        for region in self.regions() {
            hasher.update(&encode(&self.snapshot_region(region)));
        }
        StateHash(hasher.digest())
    }

    /// The state of one region.
    pub fn snapshot_region(&self, region: Region) -> RegionSnapshot {
        let floors: Vec<_> = region.tiles().map(|tile| self.space.floor(tile)).collect();
        let runs = floors.chunk_by(PartialEq::eq).map(|run| (run.len() as u16, run[0]));
        let entities = self.ids_in(region).into_iter().filter_map(|id| self.entity(id));
        RegionSnapshot {
            region,
            floors: runs.collect(),
            entities: entities.map(record).collect(),
            cargo: self.save_pieces(region),
        }
    }

    /// The state that is in no region.
    pub fn header(&self) -> Header {
        Header {
            settings: self.settings,
            now: self.now,
            random: self.random.clone(),
            last_entity: self.entities.last_serial,
            last_timer: self.timers.last,
            grids: self.space.grids.clone(),
            notes: self.notes.clone(),
            queue: self.queue.iter().map(|queued| (queued.entity, queued.trigger)).collect(),
        }
    }

    fn ids_in(&self, region: Region) -> Vec<EntityId> {
        let on_floor = region.tiles().flat_map(|tile| self.space.ids_on(tile));
        on_floor.flat_map(|&id| self.family(id)).collect()
    }

    pub(super) fn unload(&mut self, region: Region) -> Result<RegionSnapshot, Refusal> {
        self.check_tile(region.tiles().next().unwrap_or_default())?;
        for id in self.ids_in(region) {
            self.cancel_work(id, Interruption::Incapacitated);
            self.cancel_work_on(id);
            self.stand_down(id);
        }
        self.settle();
        let snapshot = self.snapshot_region(region);
        self.unload_pieces(region).map_err(Refusal::Cargo)?;
        for id in snapshot.ids() {
            let Some(entity) = self.entities.withdraw(id) else { continue };
            self.mark_gone(&entity);
            self.roster.forget(&entity);
            let inner = entity.containers.iter().flat_map(|container| &container.slots);
            let own = self.slots.holder(entity.slot).is_none().then_some(&entity.slot);
            inner.chain(own).for_each(|&slot| _ = self.slots.remove(slot));
        }
        region.tiles().for_each(|tile| self.touch_tile(tile));
        self.space.forget(region);
        self.space.unloaded.insert(region, snapshot.ids().collect());
        Ok(snapshot)
    }

    /// Whether a snapshot could be that of a region which is unloaded: it has the same entities.
    pub fn awaits(&self, snapshot: &RegionSnapshot) -> bool {
        let expected = self.space.unloaded.get(&snapshot.region);
        expected.is_some_and(|ids| ids.iter().copied().eq(snapshot.ids()))
    }
}

impl EntityRef<'_> {
    /// A digest of its own state, by which to tell whether a move has changed it.
    pub(crate) fn fingerprint(self) -> u64 {
        let counts: Vec<_> = self.all_contents().map(ItemRef::count).collect();
        xxh3_64(&encode(&(record(self), counts)))
    }
}

fn record(entity: EntityRef<'_>) -> EntityRecord {
    let (world, state) = (entity.world(), entity.state);
    let slot = |&slot| match world.item_in(slot) {
        None => SlotRecord::Empty,
        Some(item) => match item.entity() {
            Some(inner) => SlotRecord::Entity(inner.id()),
            None => SlotRecord::Items(item_record(item)),
        },
    };
    let containers = state.containers.iter().map(|container| ContainerRecord {
        name: container.name,
        is_fixed: container.is_fixed,
        slots: container.slots.iter().map(slot).collect(),
    });
    let mut details = state.details.clone();
    let shelved = details.as_mut().and_then(|details| details.lost_building.take());
    EntityRecord {
        id: state.id,
        item: item_record(entity.item()),
        position: entity.holder().is_none().then(|| entity.position()),
        rotation: state.rotation,
        switches: state.switches,
        building: state
            .building
            .map(|building| building_record(world.rules(), building))
            .or(shelved),
        containers: containers.collect(),
        actor: state.actor.clone(),
        details: details.filter(|details| **details != Details::default()),
    }
}

fn item_record(item: ItemRef<'_>) -> ItemRecord {
    let (count, data) = (item.count(), item.attached());
    match item.stands_for() {
        Some(prototype) => ItemRecord { prototype, count, data: data.with(lost_key(), None) },
        None => ItemRecord { prototype: item.def().id, count, data: data.clone() },
    }
}

fn building_record(rules: &Rules, building: Building) -> BuildingRecord {
    let node = &rules[building.node];
    let edge = building.edge.map(|edge| {
        let earlier = node.edges.iter().take_while(|&&other| other != edge);
        let ordinal = earlier.filter(|&&other| rules[other].to == rules[edge].to).count();
        (rules[rules[edge].to].name, ordinal as u32)
    });
    BuildingRecord {
        graph: rules[node.graph].id,
        node: node.name,
        edge,
        step: building.step,
        target: building.target.map(|target| rules[target].name),
    }
}
