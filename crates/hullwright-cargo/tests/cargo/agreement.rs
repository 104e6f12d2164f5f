//! Sleeping and caching are invisible: the network and the plain model agree after every move.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering};

use hullwright_cargo::{
    Block, Count, Display, Face, Group, Hand, Machine, MachineKind, Network, Region, Role,
    SavedPiece, Setting, Settings, SlotId, Status, Tile,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::game::{EMPTY, Yard};
use crate::model::Model;

const INTERVAL: u32 = 3;
const ITEMS: [char; 2] = ['a', 'b'];

type Roll = [u16; 6];

fn pick<T: Clone>(choices: &[T], roll: u16) -> T {
    choices[usize::from(roll) % choices.len()].clone()
}

struct Trial {
    yard: Yard,
    model: Model,
    kept: BTreeMap<Region, Vec<SavedPiece<char>>>,
    /// What the test itself has put in, less what it has taken out.
    stocked: BTreeMap<char, i64>,
    displays: BTreeSet<Display>,
    busy_ticks: u64,
}

impl Trial {
    fn new() -> Self {
        let settings =
            Settings { interval: NonZeroU32::new(INTERVAL).unwrap(), ..Settings::default() };
        let (game, pieces, unloaded, kept, stocked, displays) = Default::default();
        let model = Model { game, pieces, unloaded, now: 0, interval: INTERVAL.into() };
        Self {
            yard: Yard { network: Network::new(settings), ..Yard::new() },
            model,
            kept,
            stocked,
            displays,
            busy_ticks: 0,
        }
    }

    /// New slots with small limits, so that lines jam. Some are not numbered in a row.
    fn slots(&mut self, count: usize, roll: u16) -> Vec<SlotId> {
        let mut slots = self.yard.game.add(&vec![EMPTY; count]);
        self.model.game.add(&vec![EMPTY; count]);
        for game in [&mut self.yard.game, &mut self.model.game] {
            game.limits.extend(slots.iter().map(|&slot| (slot, pick(&[1, 3, 9, 60], roll))));
        }
        if roll.is_multiple_of(5) {
            slots.reverse();
        }
        slots
    }

    fn write(&mut self, slot: SlotId, item: char, count: u64) {
        let old = self.yard.game.slots[slot.0 as usize].unwrap_or((item, 0));
        *self.stocked.entry(old.0).or_default() -= old.1.cast_signed();
        *self.stocked.entry(item).or_default() += count.cast_signed();
        self.model.game.slots[slot.0 as usize] = (count > 0).then_some((item, count));
        self.yard.write(slot, (item, count));
    }

    fn place(&mut self, tile: Tile, [verb, _, _, c, d, e]: Roll) {
        let block = match verb % 100 {
            0..16 => None,
            16..30 => {
                let usual = [MachineKind::Extractor, MachineKind::Inserter, MachineKind::Merger];
                let kind = pick(&[&MachineKind::ALL[..], &usual].concat(), c);
                let front =
                    pick(if kind.reaches_behind() { &Face::ALL } else { &Face::ALL[2..] }, d);
                let machine = if kind == MachineKind::Source {
                    Machine::Source { sample: Some('a') }
                } else {
                    Machine::new(kind)
                };
                Some(Block::machine(machine, front, &self.slots(kind.slots(), e)).unwrap())
            }
            _ => {
                let (slots, roles) = (self.slots(3, e), [Role::Input, Role::Output, Role::Both]);
                self.write(slots[0], pick(&ITEMS, e), 40 * u64::from(c % 3 > 0));
                let groups = [
                    Group::new("x", pick(&roles, c), slots[..2].to_vec()),
                    Group::new("w", pick(&roles, c / 3), slots[1..].to_vec()),
                ];
                let mut block = Block::new(groups).with_rate(Count(1 + u64::from(e % 4)));
                block.faces = Face::ALL.map(|face| {
                    pick(&[Some("x"), Some("x"), Some("w"), None], d >> (2 * face as u16))
                        .map(Into::into)
                });
                Some(block)
            }
        };
        let Yard { game, network } = &mut self.yard;
        let outcome = match block.clone() {
            Some(block) => network.place_block(game, tile, block),
            None => network.place_duct(game, tile),
        };
        assert_eq!(
            outcome.is_ok(),
            !self.model.pieces.contains_key(&tile) && !self.model.unloaded.contains(&tile.region())
        );
        if outcome.is_ok() {
            self.model.place(tile, block);
        }
    }

    fn change(&mut self, tile: Tile, [verb, _, _, c, d, _]: Roll) {
        let Some(block) = self.yard.network.block(tile).cloned() else { return };
        let (group, Yard { game, network }) = (pick(&block.groups, c), &mut self.yard);
        match verb % 100 {
            46..48 => {
                let (face, name) = (pick(&Face::ALL, d), Some(group.name).filter(|_| d % 4 > 0));
                network.set_face(game, tile, face, name).unwrap();
                self.model.set_face(tile, face, name);
            }
            48..50 => {
                network.set_rate(game, tile, Count((d % 5).into())).unwrap();
                self.model.saved_mut(tile).block.rate = Count((d % 5).into());
            }
            50..52 => {
                [&mut *game, &mut self.model.game]
                    .into_iter()
                    .for_each(|game| _ = game.filters.insert((tile, group.name), pick(&ITEMS, d)));
                if network.set_filtered(game, tile, group.name, d % 3 > 0).is_err() {
                    return;
                }
                self.model
                    .saved_mut(tile)
                    .block
                    .groups
                    .iter_mut()
                    .find(|g| g.name == group.name)
                    .unwrap()
                    .is_filtered = d % 3 > 0;
            }
            52..60 => {
                let (small, flag) = (Count(1 + u64::from(d % 3)), d % 4 > 0);
                let mut settings = vec![
                    Setting::Group(pick(&["x", "w", "left", "right", "input", "output"], d).into()),
                    Setting::Samples(ITEMS[..usize::from(d % 3)].to_vec()),
                    Setting::Whitelist(!flag),
                    Setting::Ratio(small, Count(1 + u64::from(c % 2))),
                    Setting::Priority(pick(&[None, Some(Hand::Left), Some(Hand::Right)], d)),
                    Setting::Open(flag),
                    Setting::Threshold(small),
                ];
                settings.rotate_left(usize::from(c % 3));
                if let Some(taken) = settings
                    .into_iter()
                    .find(|setting| network.configure(game, tile, setting.clone()).is_ok())
                {
                    self.model.saved_mut(tile).block.machine.as_mut().unwrap().set(taken).unwrap();
                }
            }
            _ if group.slots.is_empty() => {}
            60..62 => {
                let slot = pick(&group.slots, d);
                [&mut *game, &mut self.model.game]
                    .into_iter()
                    .for_each(|game| _ = game.disabled.remove(&slot) || game.disabled.insert(slot));
                network.slot_changed(game, slot);
            }
            _ => {
                self.write(pick(&group.slots, d), pick(&ITEMS, d / 3), pick(&[0, 0, 1, 30], d / 7))
            }
        }
    }

    fn play(&mut self, roll @ [verb, a, b, c, ..]: Roll) {
        // A crowded corner where eight regions meet.
        let tile = Tile {
            deck: (c % 7 / 6) as i16,
            ..Tile::new(i32::from(a % 5) - 2, i32::from(b % 4) - 2)
        };
        let Yard { game, network } = &mut self.yard;
        match verb % 100 {
            0..38 => self.place(tile, roll),
            38..46 => {
                network.remove(game, tile);
                self.model.remove(tile);
            }
            46..74 => self.change(tile, roll),
            74 => {
                let other = tile.beside(pick(&Face::ALL, c));
                [game, &mut self.model.game]
                    .into_iter()
                    .for_each(|game| _ = game.barred.insert([tile.min(other), tile.max(other)]));
            }
            75..77 => {
                if let Ok(pieces) = network.unload(tile.region()) {
                    self.kept.insert(tile.region(), pieces);
                    self.model.unloaded.insert(tile.region());
                }
            }
            77..84 => {
                if let Some((region, pieces)) =
                    if a % 2 == 0 { self.kept.pop_first() } else { self.kept.pop_last() }
                {
                    network.load(game, region, pieces).unwrap();
                    self.model.load(region);
                }
            }
            84 => {
                self.yard.restore();
                self.displays.clear();
            }
            _ => (0..=a % 8).for_each(|_| self.tick()),
        }
        self.model.run_machines();
        self.compare();
        self.check_displays();
    }

    fn tick(&mut self) {
        let before = self.yard.game.slots.clone();
        self.yard.ticks(1);
        self.model.tick();
        self.busy_ticks += u64::from(before != self.yard.game.slots);
        self.compare();
    }

    fn compare(&mut self) {
        assert_eq!(self.yard.game, self.model.game);
        assert_eq!(self.yard.network.save().pieces, self.model.loaded());
        [&mut self.yard.game, &mut self.model.game]
            .into_iter()
            .for_each(|game| game.events.clear());
        for item in ITEMS {
            let held = self
                .yard
                .game
                .slots
                .iter()
                .flatten()
                .filter(|stack| stack.0 == item)
                .map(|stack| stack.1.cast_signed());
            let [stocked, made] = [&self.stocked, &self.yard.game.made]
                .map(|book| book.get(&item).copied().unwrap_or(0));
            assert_eq!(held.sum::<i64>(), stocked + made);
        }
    }

    fn check_statuses(&self) {
        for piece in self.model.loaded() {
            let givers = piece.links.iter().filter(|&face| {
                piece
                    .block
                    .as_ref()
                    .is_some_and(|b| b.block.group_on(face).unwrap().role == Role::Output)
            });
            for face in givers.filter(|&face| {
                piece.block.as_ref().is_some_and(|b| {
                    face != b.block.front.opposite()
                        || b.block.kind() != Some(MachineKind::Extractor)
                })
            }) {
                assert_eq!(
                    self.yard.status(piece.tile, face) == Status::Moving,
                    self.model.try_turn((piece.tile, face)).is_some()
                );
            }
        }
    }

    /// The displays cover each link once, are as long as can be, and differ where they meet.
    fn check_displays(&mut self) {
        let changes = self.yard.network.take_displays();
        assert!(
            changes.removed.iter().all(|old| self.displays.remove(old))
                && changes.added.into_iter().all(|new| self.displays.insert(new))
        );
        let pieces = self.model.loaded();
        let is_duct = |tile| pieces.iter().any(|piece| piece.tile == tile && piece.block.is_none());
        let (mut covered, mut ends) = (Vec::new(), Vec::new());
        for &display in &self.displays {
            let (from, to) = match display {
                Display::Run { from, to, .. } | Display::Joint { owner: from, other: to } => {
                    (from, to)
                }
                Display::Cube(tile) => (tile, tile),
            };
            let way =
                [(to.deck > from.deck, Face::Up), (to.x > from.x, Face::East), (true, Face::North)];
            let face = way.into_iter().find(|way| way.0).unwrap().1;
            let cells: Vec<_> =
                std::iter::successors(Some(from), |&tile| (tile != to).then(|| tile.beside(face)))
                    .collect();
            covered.extend(
                cells
                    .windows(2)
                    .map(|pair| (pair[0], pair[1]))
                    .chain((from == to).then_some((from, to))),
            );
            assert!(cells.iter().skip(1).rev().skip(1).all(|&inner| is_duct(inner)));
            if let Display::Run { width, .. } = display {
                for end in [from, to].into_iter().filter(|&end| is_duct(end)) {
                    assert!(
                        ends.iter()
                            .all(|&(tile, other, axis)| tile != end
                                || (other != width && axis != face)),
                        "{display:?}"
                    );
                    ends.push((end, width, face));
                }
            }
        }
        let links = pieces.iter().flat_map(|p| {
            p.links
                .iter()
                .map(|face| (p.tile.min(p.tile.beside(face)), p.tile.max(p.tile.beside(face))))
        });
        let cubes = pieces
            .iter()
            .filter(|p| p.block.is_none() && p.links.count() == 0)
            .map(|p| (p.tile, p.tile));
        covered.sort_unstable();
        assert_eq!(covered, Vec::from_iter(links.chain(cubes).collect::<BTreeSet<_>>()));
    }
}

/// `PROPTEST_CASES` asks for a longer run.
#[test]
fn the_network_agrees_with_a_model_that_polls() {
    let cases = std::env::var("PROPTEST_CASES").map_or(48, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let busy_ticks = AtomicU64::new(0);
    let outcome = runner.run(&prop::collection::vec(any::<Roll>(), 0..600), |rolls| {
        let mut trial = Trial::new();
        // Half the time it starts with a full yard, in which more is going on.
        let head_start = rolls.iter().take(rolls.len() % 2 * 60);
        head_start.for_each(|&[verb, a, b, c, d, e]| trial.play([verb % 38, b, a, d, e, c]));
        for (turn, roll) in rolls.into_iter().enumerate() {
            trial.play(roll);
            if turn % 16 == 0 {
                trial.check_statuses();
            }
        }
        busy_ticks.fetch_add(trial.busy_ticks, Ordering::Relaxed);
        Ok(())
    });
    outcome.unwrap();
    let busy_ticks = busy_ticks.into_inner();
    assert!(busy_ticks > 20 * u64::from(cases), "items moved on only {busy_ticks} ticks");
}
