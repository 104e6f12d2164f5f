use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;

use bitflags::bitflags;
use hullwright_core::view::{Ghost, Place};
use hullwright_core::{Angle, EntityId, Kelvin, Length, Name, Position, Quantity, Tick, Value};
use hullwright_protocol::records::StateRecord;
use hullwright_protocol::{Solution, Stored, Switches};
use smallvec::SmallVec;

use super::slots::{NO_INDEX, SlotId};
use super::timers::Alarm;
use crate::rules::{EntityDef, KindId};

/// The state of one entity, in one cache line. Its count and attached data are in its slot.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Entity {
    pub(crate) id: EntityId,
    pub(crate) kind: KindId,
    pub(crate) slot: SlotId,
    pub(crate) place: Place,
    pub(crate) rotation: Angle,
    pub(crate) switches: Switches,
    pub(crate) flags: Flags,
    /// A bit for each column that may have state of it. Columns eight apart share one.
    pub(crate) columns: u8,
    /// Its place in the table of actors.
    pub(crate) actor: u32,
    /// The index of an actor whose timed action has this as its target. Any others are in the details.
    pub(crate) worker: u32,
    /// A container of the definition is only here once something has been put in it.
    pub(crate) containers: Option<Box<SmallVec<[Container; 1]>>>,
    pub(crate) details: Option<Box<Details>>,
}

const _: () = assert!(size_of::<Option<Entity>>() == 64);

bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Flags: u8 {
        const SEALED = 1;
        const GHOST = 1 << 1;
        /// It stops a reach or a view.
        const OBSTACLE = 1 << 2;
        const BEING_DELETED = 1 << 3;
        const VIEW_DIRTY = 1 << 4;
        const SHAPES_LAYOUT = 1 << 5;
        /// It covers more than one tile.
        const LARGE = 1 << 6;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Container {
    pub(crate) name: Name,
    pub(crate) slots: SmallVec<[SlotId; 4]>,
    /// Whether its slots stay when empty. Otherwise it has one for each thing that it holds.
    pub(crate) is_fixed: bool,
}

/// What few entities have, or what differs from the definition.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub(crate) alarms: SmallVec<[Alarm; 1]>,
    pub(crate) ghost: Option<Ghost>,
    /// The ghosts of an actor.
    pub(crate) ghosts: BTreeSet<EntityId>,
    pub(crate) tags: BTreeSet<Name>,
    pub(crate) owned: BTreeSet<Name>,
    /// `None` removes an entry that the definition has.
    pub(crate) appearance: BTreeMap<Name, Option<Value>>,
    pub(crate) solutions: Option<Vec<Solution>>,
    pub(crate) temperature: Option<Kelvin>,
    pub(crate) tool_mode: u32,
    /// Sorted by key.
    pub(crate) data: Vec<Data>,
    /// Saved state of systems that are not registered.
    pub(crate) unclaimed: Vec<StateRecord>,
    pub(crate) more_workers: Vec<u32>,
}

/// One value of a host or a mechanism.
#[derive(Clone, Debug)]
pub(crate) struct Data {
    pub(crate) key: Name,
    pub(crate) value: Stored,
    /// The type that wrote it in this process, which needs no check to read it.
    pub(crate) writer: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Actor {
    pub(crate) active_hand: u8,
    /// In thousandths, if it is not the usual.
    pub(crate) speed: Option<NonZeroU32>,
    pub(crate) work: SmallVec<[Work; 1]>,
}

/// A timed action that an actor has under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "DoAfter")]
pub struct Work {
    /// Tells it from all other timers of the world. Older ones have lower numbers.
    pub timer: u64,
    /// The [kind](crate::work::WorkKind) that finishes it.
    pub kind: Name,
    /// Tells it from other work of its kind: a recipe, say.
    pub name: Name,
    /// What is being worked on.
    pub target: Option<EntityId>,
    /// Whether the target must stay in reach. Otherwise it only shows the progress bar.
    pub is_bound: bool,
    /// What was in the active hand.
    pub item: Option<EntityId>,
    /// When it began.
    pub start: Tick,
    /// When it ends.
    pub end: Tick,
    /// Whether the item is used as a tool, and pays `fuel`.
    pub(crate) uses_tool: bool,
    pub(crate) changes_target: bool,
    pub(crate) fuel: Quantity,
    pub(crate) hand: u8,
    pub(crate) origin: Position,
    pub(crate) distance: Length,
}

impl Work {
    pub(crate) fn bound_target(&self) -> Option<EntityId> {
        self.target.filter(|_| self.is_bound)
    }

    pub(crate) fn tool_fuel(&self) -> Option<Quantity> {
        self.uses_tool.then_some(self.fuel)
    }
}

impl Entity {
    #[inline(always)]
    pub(crate) fn new(id: EntityId, def: &EntityDef, place: Place) -> Self {
        let mut flags = Flags::empty();
        flags.set(Flags::OBSTACLE, def.is_obstacle());
        flags.set(Flags::SHAPES_LAYOUT, def.shapes_layout());
        flags.set(Flags::LARGE, def.footprint().is_large());
        Self {
            id,
            kind: def.kind,
            slot: SlotId::NONE,
            place,
            rotation: Angle::default(),
            switches: def.switches,
            flags,
            columns: 0,
            actor: NO_INDEX,
            worker: NO_INDEX,
            containers: None,
            details: None,
        }
    }

    /// Whether it has an id, given that it is at that id's index.
    #[inline(always)]
    pub(crate) fn is(&self, id: EntityId) -> bool {
        self.id.serial() == id.serial()
    }

    #[inline]
    pub(crate) fn is_actor(&self) -> bool {
        self.actor != NO_INDEX
    }

    pub(crate) fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    #[inline]
    pub(crate) fn containers(&self) -> &[Container] {
        self.containers.as_deref().map_or(&[], |containers| containers)
    }

    #[inline]
    pub(crate) fn containers_mut(&mut self) -> &mut [Container] {
        self.containers.as_deref_mut().map_or(&mut [], |containers| containers)
    }

    #[inline]
    pub(crate) fn container(&self, name: Name) -> Option<&Container> {
        self.containers().iter().find(|container| container.name == name)
    }

    /// The slots of all its containers.
    pub(crate) fn inner_slots(&self) -> impl DoubleEndedIterator<Item = SlotId> {
        self.containers().iter().flat_map(|container| container.slots.iter().copied())
    }

    #[inline]
    pub(crate) fn has_workers(&self) -> bool {
        self.worker != NO_INDEX
    }

    /// The indices of the actors who work on it, once for each timed action.
    #[inline]
    pub(crate) fn workers(&self) -> impl Iterator<Item = u32> {
        let details = self.details.as_deref().filter(|_| self.has_workers());
        let more = details.map_or(&[][..], |details| &details.more_workers);
        self.has_workers().then_some(self.worker).into_iter().chain(more.iter().copied())
    }

    pub(crate) fn add_worker(&mut self, index: u32) {
        if self.has_workers() {
            self.details_mut().more_workers.push(index);
        } else {
            self.worker = index;
        }
    }

    pub(crate) fn remove_worker(&mut self, index: u32) {
        let more = self.details.as_mut().map(|details| &mut details.more_workers);
        if self.worker == index {
            self.worker = more.and_then(Vec::pop).unwrap_or(NO_INDEX);
        } else if let Some(more) = more
            && let Some(found) = more.iter().position(|&other| other == index)
        {
            more.swap_remove(found);
        }
    }
}
