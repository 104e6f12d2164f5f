//! The state of a world, and the primitives that change it.

mod actor;
mod arena;
mod clock;
mod copy;
mod data;
mod ducts;
mod effects;
mod entity;
mod entity_ref;
mod execute;
mod items;
mod lifecycle;
mod missing;
mod notes;
mod reach;
mod restore;
mod shelves;
mod slots;
mod snapshot;
mod solution;
mod space;
mod view;
mod warm;
mod work;

use std::sync::Arc;

pub use actor::INVENTORY;
pub(crate) use clock::TimerId;
pub use data::EntityData;
pub(crate) use data::encode;
pub(crate) use entity::{Building, Entity};
pub use entity_ref::EntityRef;
use foldhash::HashSet;
pub use hullwright_core::view::HANDS;
use hullwright_core::{Count, EntityId, Region, Tick, TickRate};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
pub use restore::RestoreError;
pub(crate) use slots::Item;
pub use slots::{Attached, ItemRef, SlotId};
pub use snapshot::{Header, RegionSnapshot, Snapshot, StateHash};
pub use solution::Solution;
pub(crate) use warm::BATCH;
pub(crate) use work::{Craft, Job, Wait};

use crate::behaviour::Occasion;
use crate::construction::Queued;
use crate::crew::Roster;
use crate::{Event, Loss, Refusal, Rules, Settings};

/// All that a [`World`](crate::World) consists of.
///
/// A host only ever reads it. The methods that take `&mut self` are for
/// [behaviours](crate::behaviour), which the world calls while it carries out a command or a tick.
/// They do nothing to an entity that is gone.
#[derive(Clone, Debug)]
pub struct WorldState {
    pub(crate) rules: Arc<Rules>,
    settings: Settings,
    now: Tick,
    random: Pcg32,
    pub(crate) entities: arena::Arena,
    slots: slots::Slots,
    space: space::Space,
    pub(crate) timers: clock::Timers,
    ducts: ducts::Ducts,
    pub(crate) queue: Vec<Queued>,
    pub(crate) roster: Roster,
    notes: notes::Notes,

    // Scratch space, which is empty between commands and so outside every snapshot.
    doomed: Vec<(EntityId, Loss)>,
    disturbed: Vec<EntityId>,
    restocked: Vec<EntityId>,
    chain: lifecycle::Chain,

    // What has yet to be handed to the host, which is outside every snapshot too.
    pub(crate) events: Vec<Event>,
    view: Option<view::Feed>,
    changed_regions: Option<HashSet<Region>>,
}

impl WorldState {
    pub(crate) fn new(rules: Arc<Rules>, settings: Settings) -> Self {
        Self {
            ducts: ducts::Ducts::new(&rules, settings.rate),
            rules,
            settings,
            now: Tick::default(),
            random: Pcg32::seed_from_u64(settings.seed),
            entities: arena::Arena::default(),
            slots: slots::Slots::default(),
            space: space::Space::new(),
            timers: clock::Timers::default(),
            queue: Vec::new(),
            roster: Roster::default(),
            notes: notes::Notes::default(),
            restocked: Vec::new(),
            doomed: Vec::new(),
            disturbed: Vec::new(),
            chain: lifecycle::Chain::default(),
            events: Vec::new(),
            view: None,
            changed_regions: None,
        }
    }

    /// The rules that it runs by.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The number of ticks that it has run.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.settings.seed
    }

    /// Its ticks in a second.
    pub fn rate(&self) -> TickRate {
        self.settings.rate
    }

    /// The entity with this id, unless it is deleted or unloaded.
    pub fn entity(&self, id: EntityId) -> Option<EntityRef<'_>> {
        Some(EntityRef::new(self, self.entities.get(id)?))
    }

    /// Whether an entity is in the world or in a region that is unloaded.
    pub fn exists(&self, id: EntityId) -> bool {
        self.entities.get(id).is_some() || self.space.unloaded.values().any(|ids| ids.contains(&id))
    }

    /// Whether an id is that of an entity which there is or has been.
    pub fn has_issued(&self, id: EntityId) -> bool {
        id.serial() <= self.entities.last_serial
    }

    pub(crate) fn find(&self, id: EntityId) -> Result<EntityRef<'_>, Refusal> {
        self.entity(id).ok_or(Refusal::NoEntity(id))
    }

    /// Every loaded entity, ghosts included, in an order that a snapshot keeps.
    pub fn entities(&self) -> impl Iterator<Item = EntityRef<'_>> {
        self.entities.iter().map(|entity| EntityRef::new(self, entity))
    }

    /// Tells the host that something happened.
    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    /// A number from `min` to `max`, from the world's own seeded generator.
    pub fn random(&mut self, min: Count, max: Count) -> Count {
        if max <= min {
            return min;
        }
        let choices = u128::from(max.0 - min.0) + 1;
        min + Count(((u128::from(self.random.next_u64()) * choices) >> 64) as u64)
    }

    /// The entity, for a change that its viewers and its save must hear of.
    pub(crate) fn edit(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.touch(id);
        self.entities.get_mut(id)
    }

    /// Wakes whatever waits on the contents or the data of an entity.
    #[inline]
    fn note_change_in(&mut self, id: EntityId) {
        let Some(entity) = self.entities.get(id) else { return };
        match &entity.actor {
            Some(actor) if !actor.work.is_empty() => self.disturbed.push(id),
            None if self.rules[entity.kind].station.as_ref().is_some_and(|s| s.is_automatic) => {
                self.restocked.push(id);
            }
            _ => {}
        }
        self.break_seal(id);
        self.stir_crew(id);
    }

    fn settle_stations(&mut self) {
        let mut stations = std::mem::take(&mut self.restocked);
        stations.sort_unstable();
        stations.dedup();
        // Each round counts once, so that only handlers that set each other off reach the limit.
        let first = stations.iter().find_map(|&id| Some(self.entities.get(id)?.kind));
        if first.is_some_and(|kind| self.spend(kind, 1)) {
            stations.into_iter().for_each(|id| self.notify(id, Occasion::Restocked));
        }
    }

    /// Finishes a command, a step or a timer: deletes the doomed, rechecks disturbed work, and
    /// brings the cargo network, stations and crew up to date.
    #[inline]
    pub(crate) fn settle(&mut self) {
        while !(self.doomed.is_empty()
            && self.disturbed.is_empty()
            && self.ducts.is_settled()
            && self.restocked.is_empty())
        {
            let mut next = 0;
            while let Some(&(entity, cause)) = self.doomed.get(next) {
                self.delete(entity, cause);
                next += 1;
            }
            self.doomed.clear();
            self.recheck_work();
            if !self.ducts.is_settled() {
                self.settle_cargo();
            }
            if !self.restocked.is_empty() {
                self.settle_stations();
            }
        }
        if self.roster.is_stirred() {
            self.wake_crew();
        }
        self.chain = lifecycle::Chain::default();
    }
}
