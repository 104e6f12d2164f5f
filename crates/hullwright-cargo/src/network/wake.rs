//! What wakes a sleeping turn: a write to a slot that it waits on, or a change to its route.

use hullwright_core::{Name, Tile};

use super::Network;
use super::pieces::{Piece, PieceId, Station};
use super::schedule::Turn;
use crate::{Host, Machine, SlotId};

#[derive(Clone, Debug, Default)]
pub(super) struct SlotIndex {
    owners: Vec<PieceId>,
    /// A bit for each slot on which someone may be waiting. It is small enough to stay in the cache,
    /// so a write that concerns nobody costs next to nothing.
    watched: Vec<u64>,
}

impl SlotIndex {
    fn owner(&self, slot: SlotId) -> PieceId {
        self.owners.get(slot.0 as usize).copied().unwrap_or(PieceId::NONE)
    }

    pub(super) fn is_claimed(&self, slot: SlotId) -> bool {
        self.owner(slot) != PieceId::NONE
    }

    fn claim(&mut self, slot: SlotId, owner: PieceId) {
        let size = self.owners.len().max(slot.0 as usize + 1);
        self.owners.resize(size, PieceId::NONE);
        self.watched.resize(size.div_ceil(64), 0);
        self.owners[slot.0 as usize] = owner;
    }

    #[inline]
    fn is_watched(&self, SlotId(slot): SlotId) -> bool {
        self.watched.get(slot as usize / 64).is_some_and(|bits| bits >> (slot % 64) & 1 == 1)
    }

    fn watch(&mut self, SlotId(slot): SlotId, is_watched: bool) {
        let bits = &mut self.watched[slot as usize / 64];
        *bits = *bits & !(1 << (slot % 64)) | u64::from(is_watched) << (slot % 64);
    }
}

impl<I> Station<I> {
    fn moves_inside(&self) -> bool {
        self.block.kind().is_some_and(|kind| kind.moves_inside())
    }
}

impl<I> Network<I> {
    /// Whether a write to a slot must be [reported](Network::slot_changed). A host may skip the others.
    #[inline]
    pub fn is_watched(&self, slot: SlotId) -> bool {
        self.slots.is_watched(slot)
    }

    pub(super) fn add_station(&mut self, tile: Tile, station: Box<Station<I>>) {
        let (slots, reacts): (Vec<_>, _) =
            (station.block.slots().collect(), station.moves_inside());
        let id = self.pieces.insert(tile, Some(station));
        for slot in slots {
            self.slots.claim(slot, id);
            self.slots.watch(slot, reacts);
        }
        self.wake_around(tile);
    }

    /// Removes a piece that has no live links.
    pub(super) fn take_out(&mut self, tile: Tile) -> Option<Piece<I>> {
        self.wake_around(tile);
        let piece = self.pieces.remove(tile)?;
        self.wings.forget(tile);
        for slot in piece.station.iter().flat_map(|station| station.block.slots()) {
            self.slots.claim(slot, PieceId::NONE);
            self.slots.watch(slot, false);
        }
        Some(piece)
    }

    pub(super) fn wake(&mut self, turn: Turn) {
        if let Some(station) = self.pieces.station(turn.tile) {
            self.schedule.wake(station.phase, turn);
        }
    }

    /// Wakes all that depends on how the block on a tile is set up: its own turns, those that give to
    /// it or to what it stands in for, and the machines that reach into either.
    pub(super) fn wake_around(&mut self, tile: Tile) {
        if self.pieces.station(tile).is_none() {
            return;
        }
        for home in [Some(self.home(tile)), self.tile_behind(tile)].into_iter().flatten() {
            let mut concerned = self.reaching_into(home);
            concerned.extend(self.tiles_of(home));
            concerned.into_iter().for_each(|each| _ = self.wake_both_ends(each));
        }
    }

    fn wake_both_ends(&mut self, tile: Tile) -> Option<()> {
        let piece = self.pieces.get(tile)?;
        let (live, has_chore) = (piece.live, piece.station.as_ref()?.block.machine.is_some());
        if has_chore {
            self.wake(Turn { tile, face: None });
        }
        for face in live.iter() {
            self.wake(Turn { tile, face: Some(face) });
            if let Ok((tile, face)) = self.far_port(tile, face) {
                self.wake(Turn { tile, face: Some(face) });
                if self.tile_behind(tile).is_some() {
                    self.wake(Turn { tile, face: None });
                }
            }
        }
        Some(())
    }

    /// Has a turn woken by the next write to a group.
    pub(super) fn wait_on(&mut self, turn: Turn, tile: Tile, group: Name) -> Option<()> {
        let station = self.pieces.station_mut(tile)?;
        if !station.waiters.contains(&(group, turn)) {
            station.waiters.push((group, turn));
        }
        station.block.group(group)?.slots.iter().for_each(|&slot| self.slots.watch(slot, true));
        Some(())
    }

    /// Wakes those who wait on a slot, and gives its block's tile if that is a machine that must react.
    fn wake_waiters(&mut self, slot: SlotId) -> Option<Tile> {
        let piece = self.pieces.by_id_mut(self.slots.owner(slot))?;
        let (tile, station) = (piece.tile, piece.station.as_deref_mut()?);
        let (reacts, block) = (station.moves_inside(), &station.block);
        let waits_on_it = |(group, _): &mut (Name, Turn)| {
            block.group(*group).is_some_and(|g| g.slots.contains(&slot))
        };
        let woken: smallvec::SmallVec<[_; 4]> =
            station.waiters.extract_if(.., waits_on_it).collect();
        self.slots.watch(slot, reacts);
        woken.into_iter().for_each(|(_, turn)| self.wake(turn));
        reacts.then_some(tile)
    }
}

impl<I: Clone + PartialEq> Network<I> {
    /// Tells the network that the host has written a slot, or changed its limit or its veto. It wakes
    /// just those who wait on that slot, and a machine that has it reacts at once.
    #[inline]
    pub fn slot_changed(&mut self, host: &mut impl Host<Item = I>, slot: SlotId) {
        if self.is_watched(slot) {
            self.react(host, slot);
        }
    }

    #[inline(never)]
    fn react(&mut self, host: &mut impl Host<Item = I>, slot: SlotId) {
        if let Some(machine) = self.wake_waiters(slot) {
            self.work(host, machine);
        }
    }

    /// Lets a machine move what it can inside itself.
    pub(super) fn work(&mut self, host: &mut impl Host<Item = I>, tile: Tile) {
        let Some(block) = self.pieces.station_mut(tile).map(|station| &mut station.block) else {
            return;
        };
        let Some(machine) = block.machine.as_deref_mut() else { return };
        let is_shut =
            |machine: &Machine<I>| matches!(machine, Machine::Accumulator { is_shut: true, .. });
        let was_shut = is_shut(machine);
        let mut written = machine.work(&block.groups, host);
        if was_shut && !is_shut(machine) {
            written.extend_from_slice(&block.groups[0].slots);
        }
        if !written.is_empty() {
            host.changed(tile);
        }
        written.into_iter().for_each(|slot| _ = self.wake_waiters(slot));
    }
}
