//! The state of a world, and the ways to read it.

mod actor;
pub(crate) mod dispatch;
mod entity_ref;
mod reach;
mod space;

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;

pub use actor::INVENTORY;
pub use entity_ref::{EntityRef, ItemRef};
use foldhash::HashSet;
use hullwright_core::view::Mirror;
use hullwright_core::{EntityId, Name, Region, Tick, TickRate, Tile};
use hullwright_protocol::records::StateRecord;
use hullwright_protocol::{Event, Loss, Refusal, Settings};
use rand_pcg::Pcg32;
pub use space::TileRef;

use crate::rules::Rules;
use crate::storage::arena::Arena;
use crate::storage::column::AnyColumn;
use crate::storage::journal::Journal;
use crate::storage::layout_log::LayoutLog;
use crate::storage::slots::{SlotId, Slots};
use crate::storage::space::Space;
use crate::storage::timers::{Alarm, Timers};
use crate::type_map::TypeMap;

/// All that a [`World`](crate::World) consists of.
///
/// A host only ever reads it. The methods that take `&mut self` are for [systems](crate::system) and
/// [behaviours](crate::behaviour), which the world calls while it carries out a command or a tick.
/// They do nothing to an entity that is gone.
#[derive(Clone, Debug)]
pub struct WorldState {
    pub(crate) rules: Arc<Rules>,
    pub(crate) dispatch: Arc<dispatch::Dispatch>,
    pub(crate) settings: Settings,
    pub(crate) now: Tick,
    pub(crate) random: Pcg32,
    pub(crate) entities: Arena,
    pub(crate) slots: Slots,
    pub(crate) space: Space,
    pub(crate) timers: Timers,
    pub(crate) alarms: Vec<Alarm>,
    pub(crate) systems: TypeMap<Box<dyn AnySystem>>,
    pub(crate) columns: TypeMap<Box<dyn AnyColumn>>,
    pub(crate) host_data: BTreeMap<Name, Vec<u8>>,
    pub(crate) labels: BTreeMap<Name, EntityId>,
    /// The regions for which a system may have state, though nothing is in them.
    pub(crate) stateful_regions: BTreeSet<Region>,
    /// Saved state of systems that are not registered: the world's, and that of regions.
    pub(crate) unclaimed: BTreeMap<Option<Region>, Vec<StateRecord>>,

    // Scratch space, which is empty between commands and so outside every snapshot.
    pub(crate) journal: Journal,
    pub(crate) deferred_deletes: Vec<(EntityId, Loss)>,
    /// The indices of the actors whose timed actions may have been spoilt.
    pub(crate) work_to_check: Vec<u32>,
    pub(crate) chain: Chain,

    // What has yet to be handed to the host, which is outside every snapshot too.
    pub(crate) events: Vec<Event>,
    /// How many of those the systems that listen to events have heard. With no such system, none.
    pub(crate) events_heard: Option<usize>,
    pub(crate) dirty: Option<Box<Dirty>>,
    pub(crate) layout_log: LayoutLog,
}

/// How much one command, step or timer has set off so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain {
    pub(crate) length: u64,
    pub(crate) depth: u32,
    pub(crate) is_stopped: bool,
    pub(crate) is_settling: bool,
}

/// What has changed since each of those who ask last did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dirty {
    pub(crate) view: Option<ViewFeed>,
    pub(crate) unsaved: Option<HashSet<Region>>,
    pub(crate) unhashed: Option<HashSet<Region>>,
    /// What systems changed as the world was restored, and so is not as it was stored.
    pub(crate) upgraded: HashSet<Region>,
}

/// What viewers have been told, and what may have changed since.
#[derive(Clone, Debug, Default)]
pub(crate) struct ViewFeed {
    pub(crate) sent: Mirror,
    pub(crate) entities: Vec<EntityId>,
    pub(crate) tiles: Vec<Tile>,
}

/// The world state of any system.
pub(crate) trait AnySystem: Any + Debug + Send + Sync {
    fn clone_box(&self) -> Box<dyn AnySystem>;
}

impl<S: Clone + Debug + Send + Sync + 'static> AnySystem for S {
    fn clone_box(&self) -> Box<dyn AnySystem> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnySystem> {
    fn clone(&self) -> Self {
        (**self).clone_box()
    }
}

impl WorldState {
    /// The rules that it runs by.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The number of ticks that it has run.
    #[inline]
    pub fn now(&self) -> Tick {
        self.now
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.settings.seed
    }

    /// Its ticks in a second.
    #[inline]
    pub fn rate(&self) -> TickRate {
        self.settings.rate
    }

    /// The entity with this id, unless it is deleted or unloaded.
    #[inline(always)]
    pub fn entity(&self, id: EntityId) -> Option<EntityRef<'_>> {
        Some(EntityRef::new(self, self.entities.get(id)?))
    }

    #[inline]
    pub(crate) fn entity_at(&self, index: u32) -> Option<EntityRef<'_>> {
        Some(EntityRef::new(self, self.entities.at(index)?))
    }

    /// As [`WorldState::entity`].
    ///
    /// # Errors
    /// That there is no such entity.
    #[inline(always)]
    pub fn find(&self, id: EntityId) -> Result<EntityRef<'_>, Refusal> {
        match self.entity(id) {
            Some(entity) => Ok(entity),
            None => Err(Refusal::NoEntity(id)),
        }
    }

    /// Whether an entity is in the world or in a region that is unloaded.
    pub fn exists(&self, id: EntityId) -> bool {
        self.entities.get(id).is_some() || self.space.unloaded.values().any(|ids| ids.contains(&id))
    }

    /// Whether an id is that of an entity which there is or has been.
    pub fn has_issued(&self, id: EntityId) -> bool {
        id.serial() <= self.entities.last_serial
    }

    /// Every loaded entity, ghosts included, in an order that a snapshot keeps.
    pub fn entities(&self) -> impl Iterator<Item = EntityRef<'_>> {
        self.entities.iter().map(|entity| EntityRef::new(self, entity))
    }

    /// How many entities there are, loaded or not.
    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    /// What is in a slot.
    #[inline(always)]
    pub fn item_in(&self, slot: SlotId) -> Option<ItemRef<'_>> {
        Some(ItemRef::new(self, slot, self.slots.filled(slot)?))
    }

    /// The entity that has a slot in one of its containers.
    #[inline]
    pub fn slot_holder(&self, slot: SlotId) -> Option<EntityRef<'_>> {
        self.entity_at(self.slots.get(slot)?.holder)
    }

    /// The host's own [data](hullwright_protocol::Command::SetWorldData) under a key.
    pub fn world_data(&self, key: impl Into<Name>) -> Option<&[u8]> {
        self.host_data.get(&key.into()).map(Vec::as_slice)
    }

    /// The entity that has a [label](hullwright_protocol::Command::Label), or what it has turned into. It
    /// may have been deleted or unloaded since.
    pub fn labelled(&self, label: impl Into<Name>) -> Option<EntityId> {
        self.labels.get(&label.into()).copied()
    }
}
