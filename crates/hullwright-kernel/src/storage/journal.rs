//! What has changed, for the systems that asked to hear of it.

use std::sync::Arc;

use bitflags::bitflags;
use hullwright_core::{EntityId, Face, Region, Tile};
use hullwright_protocol::Switch;

use super::slots::SlotId;
use crate::rules::KindId;

/// One entry of the journal.
///
/// A system hears of it once the command, step or timer is over, so the entity may have moved on or be
/// gone by then. `tile` is where it, or the outermost thing that held it, was at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Change {
    /// An entity came into being.
    Spawned { entity: EntityId },
    /// An entity ceased to be.
    Deleted { entity: EntityId, kind: KindId },
    /// An entity was spawned, moved or dropped onto a tile.
    Entered { entity: EntityId, tile: Tile },
    /// An entity was moved, picked up or deleted from a tile.
    Left { entity: EntityId, tile: Tile },
    /// An entity was turned.
    Turned { entity: EntityId, tile: Tile },
    /// A switch of an entity changed.
    Switched { entity: EntityId, tile: Tile, switch: Switch, on: bool },
    /// What is in a slot of one of an entity's containers changed.
    Contents { entity: EntityId, tile: Tile, slot: SlotId },
    /// An entity's [data](hullwright_protocol::EntityData) changed.
    Data { entity: EntityId, tile: Tile },
    /// The reagents in an entity changed.
    Reagents { entity: EntityId, tile: Tile },
    /// On the tile across `face` from an entity, something anchored came or went, or the floor changed.
    Neighbour { entity: EntityId, tile: Tile, face: Face },
    /// The count or the attached data of a stack that lies on the floor changed.
    Restacked { entity: EntityId, tile: Tile },
    /// A floor was laid or removed.
    Floor { tile: Tile },
    /// A region was put back into the world.
    RegionLoaded { region: Region },
    /// A region was taken out of the world.
    RegionUnloaded { region: Region },
}

impl Change {
    /// The entity that it is about.
    pub fn entity(self) -> Option<EntityId> {
        match self {
            Self::Spawned { entity }
            | Self::Deleted { entity, .. }
            | Self::Entered { entity, .. }
            | Self::Left { entity, .. }
            | Self::Turned { entity, .. }
            | Self::Switched { entity, .. }
            | Self::Contents { entity, .. }
            | Self::Data { entity, .. }
            | Self::Reagents { entity, .. }
            | Self::Restacked { entity, .. }
            | Self::Neighbour { entity, .. } => Some(entity),
            Self::Floor { .. } | Self::RegionLoaded { .. } | Self::RegionUnloaded { .. } => None,
        }
    }

    /// The tile at which it happened.
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Entered { tile, .. }
            | Self::Left { tile, .. }
            | Self::Turned { tile, .. }
            | Self::Switched { tile, .. }
            | Self::Contents { tile, .. }
            | Self::Data { tile, .. }
            | Self::Reagents { tile, .. }
            | Self::Restacked { tile, .. }
            | Self::Neighbour { tile, .. }
            | Self::Floor { tile } => Some(tile),
            _ => None,
        }
    }
}

bitflags! {
    /// A set of the kinds of [`Change`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Changes: u16 {
        /// [`Change::Spawned`].
        const SPAWNED = 1;
        /// [`Change::Deleted`].
        const DELETED = 1 << 1;
        /// [`Change::Entered`].
        const ENTERED = Self::THING_ENTERED.bits() | Self::ACTOR_ENTERED.bits();
        /// Those of them that are not about an actor. Actors walk all the time, so this saves many entries.
        const THING_ENTERED = 1 << 2;
        /// Those that are.
        const ACTOR_ENTERED = 1 << 12;
        /// [`Change::Left`].
        const LEFT = 1 << 3;
        /// [`Change::Turned`].
        const TURNED = 1 << 4;
        /// [`Change::Switched`].
        const SWITCHED = 1 << 5;
        /// [`Change::Contents`].
        const CONTENTS = 1 << 6;
        /// [`Change::Data`].
        const DATA = 1 << 7;
        /// [`Change::Reagents`].
        const REAGENTS = 1 << 8;
        /// [`Change::Neighbour`].
        const NEIGHBOURS = 1 << 9;
        /// [`Change::Floor`].
        const FLOORS = 1 << 10;
        /// [`Change::RegionLoaded`] and [`Change::RegionUnloaded`].
        const REGIONS = 1 << 11;
        /// [`Change::Restacked`].
        const STACKS = 1 << 13;
    }
}

/// For each kind of change, a bit for each system.
type Audiences = [u64; 16];

/// What the systems asked to hear of.
#[derive(Debug, Default)]
pub(crate) struct Interests {
    /// All that each one did, by its number.
    all: Vec<Changes>,
    /// The place in `audiences` of each definition. Most have the same audiences as many others.
    by_kind: Vec<u32>,
    audiences: Vec<Audiences>,
}

impl Interests {
    /// `by_kind` gives what each system listens to, for each definition in turn. `placeless` is what each
    /// listens to that is about no entity.
    pub(crate) fn new(
        placeless: Vec<Changes>,
        by_kind: impl Iterator<Item = Vec<Changes>>,
    ) -> Self {
        let mut interests = Self { all: placeless, ..Self::default() };
        let mut places = foldhash::HashMap::default();
        for wanted in by_kind {
            let place = *places.entry(wanted).or_insert_with_key(|wanted| {
                let mut audiences = Audiences::default();
                for (system, &changes) in wanted.iter().enumerate() {
                    interests.all[system] |= changes;
                    bits(changes.bits().into()).for_each(|bit| audiences[bit] |= 1 << system);
                }
                interests.audiences.push(audiences);
                interests.audiences.len() as u32 - 1
            });
            interests.by_kind.push(place);
        }
        interests
    }
}

#[derive(Clone, Debug, Default)]
struct Inbox {
    /// The part of its system's interest that it hears of at present.
    open: Changes,
    changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    inboxes: Vec<Inbox>,
    /// Who hears of each kind of change at present.
    listeners: Audiences,
    interests: Arc<Interests>,
    /// A bit for each system that has something to settle.
    pub(crate) pending: u64,
    /// Nothing is noted while a region is being put back.
    pub(crate) is_paused: bool,
}

impl Journal {
    pub(crate) fn new(interests: Arc<Interests>) -> Self {
        let systems = interests.all.len();
        let mut journal = Self {
            inboxes: vec![Inbox::default(); systems],
            interests,
            listeners: [0; 16],
            pending: 0,
            is_paused: false,
        };
        (0..systems).for_each(|system| journal.set_listening(system, Changes::all()));
        journal
    }

    #[inline]
    pub(crate) fn set_listening(&mut self, system: usize, wanted: Changes) {
        let inbox = &mut self.inboxes[system];
        let open = wanted & self.interests.all[system];
        for flipped in bits((std::mem::replace(&mut inbox.open, open) ^ open).bits().into()) {
            self.listeners[flipped] ^= 1 << system;
        }
    }

    #[inline]
    fn listeners(&self, what: Changes) -> u64 {
        if self.is_paused { 0 } else { self.listeners[what.bits().trailing_zeros() as usize % 16] }
    }

    #[inline]
    pub(crate) fn is_heard(&self, what: Changes) -> bool {
        self.listeners(what) != 0
    }

    /// A bit for each system that hears of one kind of change to entities of a definition.
    #[inline(always)]
    pub(crate) fn audience(&self, what: Changes, kind: KindId) -> u64 {
        let Interests { by_kind, audiences, .. } = &*self.interests;
        let audiences = &audiences[by_kind[kind.index()] as usize];
        audiences[what.bits().trailing_zeros() as usize % 16] & self.listeners(what)
    }

    pub(crate) fn note(&mut self, audience: u64, change: Change) {
        bits(audience).for_each(|system| self.inboxes[system].changes.push(change));
        self.pending |= audience;
    }

    /// Notes a change that is about no entity.
    pub(crate) fn announce(&mut self, what: Changes, change: Change) {
        self.note(self.listeners(what), change);
    }

    #[inline]
    pub(crate) fn recycle(&mut self, system: usize, mut list: Vec<Change>) {
        let inbox = self.inbox_mut(system);
        if inbox.capacity() == 0 && list.capacity() <= 1024 {
            list.clear();
            *inbox = list;
        }
    }

    #[inline]
    pub(crate) fn inbox(&self, system: usize) -> &Vec<Change> {
        &self.inboxes[system].changes
    }

    #[inline]
    pub(crate) fn inbox_mut(&mut self, system: usize) -> &mut Vec<Change> {
        &mut self.inboxes[system].changes
    }
}

/// The numbers of the bits that are set, lowest first.
#[inline]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
