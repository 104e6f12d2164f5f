//! The cargo network of a world, and what an entity can say about its part in it.

mod host;
mod members;
mod refit;
mod saved;

use std::num::NonZeroU32;

use foldhash::HashMap;
use hullwright_cargo::Network;
use hullwright_core::view::Place;
use hullwright_core::{EntityId, Face, Faces, Name, TickRate, Ticks, Tile};
pub(super) use saved::{PieceRecord, check_pieces};

use super::{EntityRef, SlotId, WorldState};
use crate::Rules;
use crate::behaviour::Occasion;
use crate::cargo::{Block, DisplayChanges, Stats, Status, Ware};

#[derive(Clone, Debug)]
pub(super) struct Ducts {
    /// Absent while it is at work on the rest of the world.
    network: Option<Box<Network<Ware>>>,
    /// The entity that each of its pieces is.
    members: HashMap<Tile, EntityId>,

    // Scratch space, which is empty between commands.
    /// Where an entity may have to join or leave.
    tiles: Vec<Tile>,
    /// The writes that the network has yet to hear of.
    written: Vec<SlotId>,
    occasions: Vec<(EntityId, Occasion)>,
}

fn settings(rules: &Rules, rate: TickRate) -> hullwright_cargo::Settings {
    let (interval, multiplier) = rules.catalog().cargo_pace();
    let ticks = u32::try_from(rate.ticks(interval).0).ok().and_then(NonZeroU32::new);
    hullwright_cargo::Settings { interval: ticks.unwrap_or(NonZeroU32::MIN), multiplier }
}

impl Ducts {
    pub(super) fn new(rules: &Rules, rate: TickRate) -> Self {
        let network = Some(Box::new(Network::new(settings(rules, rate))));
        let (members, tiles, written, occasions) = Default::default();
        Self { network, members, tiles, written, occasions }
    }

    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.tiles.is_empty() && self.written.is_empty() && self.occasions.is_empty()
    }

    #[inline]
    pub(super) fn note_write(&mut self, slot: SlotId) {
        if self.network.as_ref().is_none_or(|network| network.is_watched(slot.into())) {
            self.written.push(slot);
        }
    }
}

impl WorldState {
    fn with_network<T>(&mut self, run: impl FnOnce(&mut Network<Ware>, &mut Self) -> T) -> T {
        // Only hooks that cannot change the world run while it is out.
        let mut network = self.ducts.network.take().expect("the network is not at work");
        let result = run(&mut network, self);
        self.ducts.network = Some(network);
        result
    }

    pub(super) fn tick_cargo(&mut self) {
        self.with_network(|network, world| network.tick(world));
        self.settle();
    }

    pub(super) fn settle_cargo(&mut self) {
        self.update_members();
        for slot in std::mem::take(&mut self.ducts.written) {
            self.with_network(|network, world| network.slot_changed(world, slot.into()));
        }
        let occasions = std::mem::take(&mut self.ducts.occasions);
        // Each round counts once, so that only handlers that set each other off reach the limit.
        let first = occasions.iter().find_map(|&(id, _)| Some(self.entities.get(id)?.kind));
        if first.is_some_and(|kind| self.spend(kind, 1)) {
            occasions.into_iter().for_each(|(entity, occasion)| self.notify(entity, occasion));
        }
    }

    /// Notes that an entity may have come, gone or turned, or changed its mind about a veto.
    pub(super) fn stir_cargo(&mut self, id: EntityId) {
        let Some(entity) = self.entities.get(id).filter(|e| self.rules[e.kind].cargo.is_some())
        else {
            return;
        };
        let slots = entity.containers.iter().flat_map(|container| &container.slots);
        slots.for_each(|&slot| self.ducts.note_write(slot));
        if let Place::Floor(at) = entity.place {
            self.ducts.tiles.push(at.tile());
        }
    }

    pub(crate) fn take_duct_displays(&mut self) -> DisplayChanges {
        self.with_network(|network, _| network.take_displays())
    }

    /// The ticks between two turns of a cargo block.
    pub(crate) fn cargo_interval(&self) -> Ticks {
        Ticks(settings(&self.rules, self.rate()).interval.get().into())
    }

    /// How much of the cargo network is awake. It takes time in proportion to its size.
    pub fn cargo_stats(&self) -> Stats {
        self.ducts.network.as_ref().map(|network| network.stats()).unwrap_or_default()
    }

    /// The duct or cargo block that is at work on a tile.
    pub fn cargo_on(&self, tile: Tile) -> Option<EntityRef<'_>> {
        self.entity(*self.ducts.members.get(&tile)?)
    }
}

impl<'w> EntityRef<'w> {
    fn in_network(self) -> Option<(&'w Network<Ware>, Tile)> {
        let (ducts, tile) = (&self.world().ducts, self.position().tile());
        ducts.members.get(&tile).filter(|&&member| member == self.id())?;
        Some((ducts.network.as_deref()?, tile))
    }

    /// Its groups, faces, rate and machine, if it is a cargo block at work.
    pub fn cargo_block(self) -> Option<&'w Block<Ware>> {
        self.in_network().and_then(|(network, tile)| network.block(tile))
    }

    /// The faces by which it is linked to ducts and cargo blocks.
    pub fn cargo_links(self) -> Faces {
        self.in_network().map(|(network, tile)| network.links(tile)).unwrap_or_default()
    }

    /// Whether items would pass through a face, and if not, why. An extractor's back answers for its
    /// intake.
    pub fn cargo_status(self, face: Face) -> Status {
        let status = |(network, tile): (&Network<_>, _)| network.status(self.world(), tile, face);
        self.in_network().map_or(Status::NotInPlace, status)
    }

    /// The groups behind this extractor or inserter that it could use, sorted.
    pub fn cargo_choices(self) -> Vec<Name> {
        self.in_network().map(|(network, tile)| network.groups_behind(tile)).unwrap_or_default()
    }

    /// The one that it uses.
    pub fn cargo_choice(self) -> Option<Name> {
        self.in_network().and_then(|(network, tile)| network.chosen_group(tile))
    }
}
