//! The model's rules for an extractor.

use hullwright_cargo::{Face, Group, Host, Machine, MachineKind, SlotId, Tile};

use super::{Model, room, shift};
use crate::game::Game;

#[derive(PartialEq)]
enum Refused {
    ForNow,
    ForEver,
}

fn held(game: &Game, slot: SlotId) -> u64 {
    game.slots[slot.0 as usize].map_or(0, |(_, count)| count)
}

impl Model {
    fn samples_pass(&self, tile: Tile, item: char) -> bool {
        match self.block(tile).unwrap().machine.as_deref() {
            Some(Machine::Extractor { samples, is_whitelist, .. }) => {
                samples.contains(&item) == *is_whitelist
            }
            _ => true,
        }
    }

    /// Whether the end of an extractor's line refuses what is in a slot, other than by being full.
    fn refusal(&self, extractor: Tile, slot: SlotId) -> Option<Refused> {
        let (game, face) = (&self.game, self.pieces[&extractor].links.iter().next()?);
        let (item, _) = game.slots[slot.0 as usize]?;
        let (end, to) = self.inlet(self.walk((extractor, face))?).filter(|to| to.0 != extractor)?;
        let is_too_large = |&target: &SlotId| game.limit(target, &item).0 == 0;
        if !to.slots.is_empty() && to.slots.iter().all(is_too_large)
            || to.is_filtered && !game.admits(end, to.name, &item)
            || !self.samples_pass(end, item)
        {
            return Some(Refused::ForEver);
        }
        let willing = Game { disabled: Default::default(), ..game.clone() };
        let takes = |game: &Game| {
            let has_room = |&target: &SlotId| target != slot && room(game, target, item) > 0;
            !game.disabled.contains(&slot)
                && (self.block(end).unwrap().kind() == Some(MachineKind::Voider)
                    || to.slots.iter().any(has_room))
        };
        let is_accumulator = self.block(end)?.kind() == Some(MachineKind::Accumulator);
        (!is_accumulator && takes(&willing) && !takes(game)).then_some(Refused::ForNow)
    }

    /// The game after an extractor's chore, were it alone on its store, and the slot that it took from.
    fn extract_alone(&self, tile: Tile) -> Option<(Game, Option<SlotId>)> {
        let block = self.block(tile).filter(|it| it.kind() == Some(MachineKind::Extractor))?;
        let ((store, from), own) = (self.behind(tile)?, block.groups[0].slots[0]);
        let kind_in = |slot: SlotId| self.game.slots[slot.0 as usize].map(|(item, _)| item);
        let is_waiting = |&slot: &SlotId| {
            kind_in(slot).is_some_and(|item| self.samples_pass(tile, item))
                && kind_in(slot) != kind_in(own)
                && self.refusal(tile, slot).is_none()
        };
        let has_other = match self.block(store)?.machine.as_deref() {
            Some(&Machine::Source { sample: Some(item) }) => {
                Some(item) != kind_in(own) && self.samples_pass(tile, item)
            }
            _ => from.slots.iter().any(is_waiting),
        };
        (self.budget(tile) > 0).then_some(())?;
        if self.refusal(tile, own).is_some_and(|why| why == Refused::ForEver || has_other) {
            let mut after = self.game.clone();
            from.slots.iter().for_each(|&slot| _ = shift(&mut after, own, slot, u64::MAX));
            if held(&after, own) == 0 {
                return Some((after, Some(own)));
            }
        }
        let wanted = from.slots.iter().filter(|&&slot| self.refusal(tile, slot).is_none());
        [None].into_iter().chain(wanted.copied().map(Some)).find_map(|slot| {
            let only = (store, Group { slots: slot.into_iter().collect(), ..from.clone() });
            let (mut after, to) = (self.game.clone(), (tile, block.groups[0].clone()));
            (self.pour(&mut after, &only, &to, self.budget(tile)) > 0).then_some((after, slot))
        })
    }

    /// The game after an extractor's chore, if it may do anything, and whether it has rivals.
    pub(super) fn try_extracting(&self, tile: Tile) -> Option<(Game, bool)> {
        let (after, slot) = self.extract_alone(tile)?;
        let store = |tile| self.behind(tile).map(|(store, group)| (store, group.name));
        let is_rival = |&other: &Tile| {
            let kind = self.block(other).and_then(|block| block.kind());
            other != tile && kind == Some(MachineKind::Extractor) && store(other) == store(tile)
        };
        let around = Face::ALL.map(|face| self.behind(tile).unwrap().0.beside(face));
        let rivals: Vec<_> = around.into_iter().filter(is_rival).collect();
        let seniority = |tile: Tile| {
            let saved = self.pieces[&tile].block.as_ref().unwrap();
            (saved.served[saved.block.front.opposite() as usize], tile)
        };
        let is_robbed = |&rival: &Tile| match (self.extract_alone(rival), slot) {
            (Some((theirs, from)), Some(slot)) if from == Some(slot) => {
                seniority(rival) < seniority(tile)
                    && held(&self.game, slot) - held(&theirs, slot) > held(&after, slot)
            }
            _ => false,
        };
        (!rivals.iter().any(is_robbed)).then_some((after, !rivals.is_empty()))
    }
}
