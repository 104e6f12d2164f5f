//! The rules of cargo, written as plainly as they can be: every block polls, and nothing is cached.
//! It shares no logic with the library, only its data types.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_cargo::{
    Block, Count, Face, Group, Hand, Host, Link, Machine, MachineKind, Region, Role, SavedBlock,
    SavedPiece, SlotId, Tick, Tile,
};

use crate::game::Game;

mod extractor;

type Port = (Tile, Face);

pub(crate) struct Model {
    pub(crate) game: Game,
    /// Those of unloaded regions too.
    pub(crate) pieces: BTreeMap<Tile, SavedPiece<char>>,
    pub(crate) unloaded: BTreeSet<Region>,
    pub(crate) now: u64,
    pub(crate) interval: u64,
}

/// Moves what it can from one slot to another.
fn shift(game: &mut Game, from: SlotId, to: SlotId, most: u64) -> u64 {
    let Some((item, held)) = game.slots[from.0 as usize].filter(|_| !game.disabled.contains(&from))
    else {
        return 0;
    };
    let count = held.min(most).min(room(game, to, item));
    if count > 0 {
        game.transfer(from, to, &item, Count(count));
    }
    count
}

fn room(game: &Game, slot: SlotId, item: char) -> u64 {
    match game.slots[slot.0 as usize].unwrap_or((item, 0)) {
        (kind, held) if kind == item && !game.disabled.contains(&slot) => {
            game.limit(slot, &item).0.saturating_sub(held)
        }
        _ => 0,
    }
}

fn total(game: &Game, group: &Group) -> u64 {
    group.slots.iter().filter_map(|slot| game.slots[slot.0 as usize]).map(|(_, count)| count).sum()
}

impl Model {
    fn is_loaded(&self, tile: Tile) -> bool {
        !self.unloaded.contains(&tile.region())
    }

    fn piece(&self, tile: Tile) -> Option<&SavedPiece<char>> {
        self.pieces.get(&tile).filter(|_| self.is_loaded(tile))
    }

    pub(crate) fn loaded(&self) -> Vec<SavedPiece<char>> {
        self.pieces.keys().filter_map(|&tile| self.piece(tile)).cloned().collect()
    }

    fn block(&self, tile: Tile) -> Option<&Block<char>> {
        Some(&self.piece(tile)?.block.as_ref()?.block)
    }

    pub(crate) fn saved_mut(&mut self, tile: Tile) -> &mut SavedBlock<char> {
        self.pieces.get_mut(&tile).unwrap().block.as_mut().unwrap()
    }

    fn can_link(&self, tile: Tile, face: Face) -> bool {
        self.piece(tile).is_some_and(|piece| {
            !piece.links.has(face)
                && self.block(tile).map_or(piece.links.count() < 2, |block| {
                    let is_single = matches!(
                        block.kind(),
                        Some(MachineKind::Extractor | MachineKind::Inserter)
                    );
                    block.group_on(face).is_some() && !(is_single && piece.links.count() > 0)
                })
        })
    }

    fn set_link(&mut self, tile: Tile, face: Face, is_linked: bool) {
        for (tile, face) in [(tile, face), (tile.beside(face), face.opposite())] {
            if self.piece(tile).is_some() {
                self.pieces.get_mut(&tile).unwrap().links.set(face, is_linked);
            }
        }
    }

    fn look(&mut self, tile: Tile) {
        for face in Face::ALL {
            if self.can_link(tile, face) {
                let is_unseen = !self.is_loaded(tile.beside(face));
                self.pieces.get_mut(&tile).unwrap().unseen.set(face, is_unseen);
            }
        }
        for class in [None, Some(1), Some(0)] {
            for face in Face::ALL {
                let other = tile.beside(face);
                if self.can_link(tile, face)
                    && self.can_link(other, face.opposite())
                    && self.block(other).map_or(Some(self.pieces[&other].links.count()), |_| None)
                        == class
                    && self.game.connect(Link { tile, face })
                {
                    self.set_link(tile, face, true);
                }
            }
        }
    }

    pub(crate) fn place(&mut self, tile: Tile, block: Option<Block<char>>) {
        let block = block
            .map(|block| SavedBlock {
                block,
                phase: (self.now % self.interval) as u32,
                served: [Tick(0); 6],
            })
            .map(Box::new);
        self.pieces.insert(
            tile,
            SavedPiece { tile, links: Default::default(), unseen: Default::default(), block },
        );
        self.look(tile);
    }

    fn unlink(&mut self, tile: Tile, face: Face) {
        self.set_link(tile, face, false);
        self.game.disconnected(Link { tile, face });
    }

    pub(crate) fn remove(&mut self, tile: Tile) {
        let Some(links) = self.piece(tile).map(|piece| piece.links) else { return };
        links.iter().for_each(|face| self.unlink(tile, face));
        self.pieces.remove(&tile);
        links.iter().for_each(|face| self.look(tile.beside(face)));
    }

    pub(crate) fn set_face(
        &mut self,
        tile: Tile,
        face: Face,
        group: Option<hullwright_cargo::Name>,
    ) {
        self.saved_mut(tile).block.faces[face as usize] = group;
        let is_linked = self.pieces[&tile].links.has(face);
        if group.is_none() && is_linked {
            self.unlink(tile, face);
            self.look(tile);
            self.look(tile.beside(face));
        } else if group.is_some() && !is_linked {
            self.look(tile);
        }
    }

    pub(crate) fn load(&mut self, region: Region) {
        self.unloaded.remove(&region);
        let mut unsettled = BTreeSet::new();
        for SavedPiece { tile, links, unseen, .. } in self.loaded() {
            for face in Face::ALL
                .into_iter()
                .filter(|&face| self.is_loaded(tile.beside(face)))
                .collect::<Vec<_>>()
            {
                let is_mutual = self
                    .piece(tile.beside(face))
                    .is_some_and(|other| other.links.has(face.opposite()));
                if unseen.has(face) || (links.has(face) && !is_mutual) {
                    let piece = self.pieces.get_mut(&tile).unwrap();
                    piece.links.set(face, links.has(face) && is_mutual);
                    piece.unseen.set(face, false);
                    unsettled.insert(tile);
                }
            }
        }
        unsettled.into_iter().for_each(|tile| self.look(tile));
    }

    /// Walks the ducts from a face.
    pub(crate) fn walk(&self, (mut tile, mut face): Port) -> Option<Port> {
        loop {
            self.piece(tile)?.links.has(face).then_some(())?;
            tile = tile.beside(face);
            let piece = self.piece(tile)?;
            if piece.block.is_some() {
                return Some((tile, face.opposite()));
            }
            face = piece.links.iter().find(|&onward| onward != face.opposite())?;
        }
    }

    /// The group that an extractor or inserter uses.
    fn behind(&self, tile: Tile) -> Option<(Tile, Group)> {
        let own = self.block(tile)?;
        let (chosen, useless) = match own.machine.as_deref()? {
            Machine::Extractor { group, .. } => (*group, Role::Input),
            Machine::Inserter { group } => (*group, Role::Output),
            _ => return None,
        };
        let behind = tile.beside(own.front.opposite());
        let block =
            self.block(behind).filter(|block| block.kind() != Some(MachineKind::Inserter))?;
        let mut groups: Vec<_> =
            block.groups.iter().filter(|group| group.role != useless).collect();
        groups.sort_by_key(|group| group.name.as_str());
        Some((
            behind,
            (*groups.iter().find(|group| Some(group.name) == chosen).or(groups.first())?).clone(),
        ))
    }

    fn inlet(&self, (tile, face): Port) -> Option<(Tile, Group)> {
        match self.block(tile)? {
            block if block.kind() == Some(MachineKind::Inserter) => self.behind(tile),
            block => Some((
                tile,
                block.group_on(face).filter(|group| group.role != Role::Output)?.clone(),
            )),
        }
    }

    fn budget(&self, tile: Tile) -> u64 {
        let block = self.block(tile).unwrap();
        match block.machine.as_deref() {
            Some(Machine::Valve { is_open: false }) => 0,
            Some(Machine::Source { .. }) => u64::MAX,
            _ => block.rate.0,
        }
    }

    /// One turn between two groups, on any copy of the game. It gives how many moved.
    fn pour(
        &self,
        game: &mut Game,
        (giver, from): &(Tile, Group),
        (taker, to): &(Tile, Group),
        budget: u64,
    ) -> u64 {
        let machine = |tile| self.block(tile).unwrap().machine.as_deref();
        let admits = |game: &Game, item: char| {
            (!to.is_filtered || game.admits(*taker, to.name, &item))
                && match machine(*taker) {
                    Some(Machine::Accumulator { is_shut, .. }) => !is_shut,
                    Some(Machine::Extractor { samples, is_whitelist, .. }) => {
                        samples.contains(&item) == *is_whitelist
                    }
                    _ => true,
                }
        };
        let mut moved = 0;
        if let Some(&Machine::Source { sample: Some(item) }) = machine(*giver)
            && admits(game, item)
            && giver != taker
        {
            for &slot in &to.slots {
                let count = room(game, slot, item).min(budget - moved);
                if count > 0 {
                    game.insert(slot, &item, Count(count));
                }
                moved += count;
            }
        }
        for &slot in from.slots.iter().filter(|_| giver != taker) {
            let Some((_, held)) =
                game.slots[slot.0 as usize].filter(|&(item, _)| moved == 0 && admits(game, item))
            else {
                continue;
            };
            if machine(*taker) == Some(&Machine::Voider)
                && budget > 0
                && !game.disabled.contains(&slot)
            {
                moved = held.min(budget);
                game.remove(slot, Count(moved));
            }
            to.slots.iter().for_each(|&target| moved += shift(game, slot, target, budget - moved));
        }
        moved
    }

    /// Gives from a face, on any copy of the game.
    fn give(&self, game: &mut Game, (tile, face): Port) -> u64 {
        let from = self
            .block(tile)
            .and_then(|block| block.group_on(face))
            .filter(|group| group.role != Role::Input);
        let to = self.walk((tile, face)).and_then(|port| self.inlet(port));
        from.zip(to)
            .map_or(0, |(from, to)| self.pour(game, &(tile, from.clone()), &to, self.budget(tile)))
    }

    /// The game after a face's turn, if it may move anything.
    pub(crate) fn try_turn(&self, giver: Port) -> Option<(Game, u64, Port, bool)> {
        let port = self.walk(giver)?;
        let (mut after, target) = (self.game.clone(), self.inlet(port)?);
        let moved = Some(self.give(&mut after, giver)).filter(|&moved| moved > 0)?;
        let linked = self
            .loaded()
            .into_iter()
            .flat_map(|piece| piece.links.iter().map(move |face| (piece.tile, face)));
        let rivals: Vec<_> = linked
            .filter(|&other| other != port && self.inlet(other).as_ref() == Some(&target))
            .collect();
        let seniority = |(tile, face): Port| {
            (
                self.pieces[&tile].block.as_ref().unwrap().served[face as usize],
                self.walk((tile, face)),
            )
        };
        // The rival is judged by the room that would be left, with its own stock as it is now.
        let mut crowded = self.game.clone();
        target
            .1
            .slots
            .iter()
            .for_each(|slot| crowded.slots[slot.0 as usize] = after.slots[slot.0 as usize]);
        let mut seniors = rivals
            .iter()
            .filter(|&&rival| seniority(rival) < seniority(port))
            .filter_map(|&rival| self.walk(rival));
        let robs = seniors.any(|rival| match self.give(&mut self.game.clone(), rival) {
            0 => self.awaits_drain(rival, target.0),
            whole => self.give(&mut crowded.clone(), rival) < whole,
        });
        (!robs).then_some((after, moved, port, !rivals.is_empty()))
    }

    /// Whether a face has another kind of item for a merger that is emptying.
    fn awaits_drain(&self, (tile, face): Port, merger: Tile) -> bool {
        let (giver, taker) = (self.block(tile).unwrap(), self.block(merger).unwrap());
        let kind_in = |slot: &SlotId| self.game.slots[slot.0 as usize].map(|(item, _)| item);
        let group = giver.group_on(face).unwrap();
        let mut stock: Vec<_> = group.slots.iter().filter_map(kind_in).collect();
        if let Some(Machine::Source { sample }) = giver.machine.as_deref() {
            stock.extend(sample);
        }
        taker.kind() == Some(MachineKind::Merger)
            && self.give(&mut self.game.clone(), (merger, taker.front)) > 0
            && (group.role != Role::Input && tile != merger && self.budget(tile) > 0)
            && stock.into_iter().any(|item| Some(item) != kind_in(&taker.groups[0].slots[0]))
    }

    pub(crate) fn tick(&mut self) {
        self.now += 1;
        let is_due = |piece: &SavedPiece<char>| {
            piece.block.as_ref().is_some_and(|b| u64::from(b.phase) == self.now % self.interval)
        };
        for tile in
            self.loaded().into_iter().filter(is_due).map(|piece| piece.tile).collect::<Vec<_>>()
        {
            self.chore(tile);
            for face in Face::ALL {
                let Some((after, moved, port, is_contested)) = self.try_turn((tile, face)) else {
                    continue;
                };
                self.game = after;
                if is_contested {
                    self.saved_mut(port.0).served[port.1 as usize] = Tick(self.now);
                }
                let taker = self.inlet(port).unwrap().0;
                if let Some(Machine::Meter { arrived, .. }) =
                    self.saved_mut(taker).block.machine.as_deref_mut()
                {
                    arrived.0 += moved;
                }
                self.run_machines();
            }
        }
    }

    fn chore(&mut self, tile: Tile) {
        if let Some((after, is_contested)) = self.try_extracting(tile) {
            self.game = after;
            if is_contested {
                let own = self.saved_mut(tile).block.front.opposite();
                self.saved_mut(tile).served[own as usize] = Tick(self.now);
            }
            self.run_machines();
        } else if let Some(Machine::Meter { arrived, history, .. }) =
            self.saved_mut(tile).block.machine.as_deref_mut()
        {
            history.push_front(std::mem::take(arrived));
            while history.len() > 120 || history.back() == Some(&Count(0)) {
                history.pop_back();
            }
        }
    }

    /// Lets every machine move items inside itself, one at a time, until none can.
    pub(crate) fn run_machines(&mut self) {
        let pieces =
            self.pieces.values_mut().filter(|piece| !self.unloaded.contains(&piece.tile.region()));
        for SavedBlock { block, .. } in pieces.filter_map(|piece| piece.block.as_deref_mut()) {
            while block
                .machine
                .as_mut()
                .is_some_and(|machine| step(machine, &block.groups, &mut self.game))
            {}
        }
    }
}

fn step(machine: &mut Machine<char>, groups: &[Group], game: &mut Game) -> bool {
    let one = |game: &mut Game, from: usize, to: usize| {
        shift(game, groups[from].slots[0], groups[to].slots[0], 1) == 1
    };
    let (outlet, other) = (
        |hand| 1 + usize::from(hand == Hand::Right),
        |hand| if hand == Hand::Left { Hand::Right } else { Hand::Left },
    );
    match machine {
        Machine::Splitter { ratio, turn, left_in_turn, is_midway }
            if one(game, 0, outlet(*turn)) =>
        {
            left_in_turn.0 -= 1;
            *is_midway = left_in_turn.0 > 0;
            if left_in_turn.0 == 0 {
                (*turn, *left_in_turn) = (other(*turn), ratio[outlet(other(*turn)) - 1]);
            }
            true
        }
        Machine::OverflowGate { priority, last } => {
            let first = priority.unwrap_or(other(*last));
            [first, other(first)]
                .into_iter()
                .find(|&hand| one(game, 0, outlet(hand)))
                .map(|hand| *last = hand)
                .is_some()
        }
        Machine::Filter { samples } => {
            let is_listed = game.slots[groups[0].slots[0].0 as usize]
                .is_some_and(|(item, _)| samples.contains(&item));
            one(game, 0, if is_listed { 1 } else { 2 })
        }
        Machine::Gate { threshold, passed } if one(game, usize::from(passed == threshold), 2) => {
            passed.0 = (passed.0 + 1) % (threshold.0 + 1);
            true
        }
        Machine::Accumulator { threshold, is_shut } => {
            *is_shut &= total(game, &groups[1]) > 0;
            let mut trial = game.clone();
            for &from in &groups[0].slots {
                groups[1].slots.iter().for_each(|&to| _ = shift(&mut trial, from, to, u64::MAX));
            }
            if total(game, &groups[0]) >= threshold.0 && total(&trial, &groups[0]) == 0 {
                (*game, *is_shut) = (trial, true);
            }
            false
        }
        _ => false,
    }
}
