//! The state of a world, and the primitives that change it.

mod actor;
mod arena;
mod clock;
mod data;
mod ducts;
mod effects;
mod entity;
mod entity_ref;
mod execute;
mod items;
mod lifecycle;
mod reach;
mod restore;
mod shelves;
mod slots;
mod snapshot;
mod solution;
mod space;
mod view;
mod work;

use std::sync::Arc;

pub use actor::INVENTORY;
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
pub use snapshot::{RegionSnapshot, Snapshot, StateHash};
pub use solution::Solution;
pub(crate) use work::{Craft, Job, Wait};

use crate::construction::Queued;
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
    timers: clock::Timers,
    ducts: ducts::Ducts,
    pub(crate) queue: Vec<Queued>,

    // Scratch space, which is empty between commands and so outside every snapshot.
    doomed: Vec<(EntityId, Loss)>,
    disturbed: Vec<EntityId>,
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

    /// Finishes a command, a step or a timer: deletes the doomed, rechecks disturbed work, and
    /// brings the cargo network up to date.
    #[inline]
    pub(crate) fn settle(&mut self) {
        while !(self.doomed.is_empty() && self.disturbed.is_empty() && self.ducts.is_settled()) {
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
        }
        self.chain = lifecycle::Chain::default();
    }
}
