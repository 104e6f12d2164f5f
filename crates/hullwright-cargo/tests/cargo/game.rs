//! A host that counts what it is asked, and short ways to build on it.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use hullwright_cargo::{
    Block, Count, Face, Group, Host, Link, Machine, MachineKind, Name, Network, Role, Setting,
    Settings, SlotId, Status, Tile,
};

pub(crate) const INTERVAL: u64 = 20;
pub(crate) const STACK: u64 = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Game {
    pub(crate) slots: Vec<Option<(char, u64)>>,
    pub(crate) limits: BTreeMap<SlotId, u64>,
    /// Slots that veto every change.
    pub(crate) disabled: BTreeSet<SlotId>,
    /// The one item that each filtered group admits.
    pub(crate) filters: BTreeMap<(Tile, Name), char>,
    /// Pairs of tiles that may not be linked.
    pub(crate) barred: BTreeSet<[Tile; 2]>,
    /// `+` for a connect, `x` for a cancelled one, `-` for a disconnect.
    pub(crate) events: Vec<(char, Link)>,
    /// What sources have made, less what voiders have ended.
    pub(crate) made: BTreeMap<char, i64>,
    pub(crate) reads: Reads,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reads(pub(crate) Cell<u64>);

impl PartialEq for Reads {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Game {
    pub(crate) fn add(&mut self, stacks: &[(char, u64)]) -> Vec<SlotId> {
        let first = self.slots.len();
        self.slots.extend(stacks.iter().map(|&stack| Some(stack).filter(|_| stack.1 > 0)));
        (first..self.slots.len()).map(|slot| SlotId(slot as u32)).collect()
    }

    fn change(&mut self, slot: SlotId, item: char, by: i64) {
        let (kind, held) = self.slots[slot.0 as usize].unwrap_or((item, 0));
        let count = held.checked_add_signed(by).unwrap();
        assert!(kind == item && by != 0 && !self.disabled.contains(&slot));
        assert!(by < 0 || count <= self.limit(slot, &item).0);
        self.slots[slot.0 as usize] = (count > 0).then_some((item, count));
        *self.made.entry(item).or_default() += by;
    }
}

impl Host for Game {
    type Item = char;

    fn stack(&self, slot: SlotId) -> Option<(char, Count)> {
        self.reads.0.set(self.reads.0.get() + 1);
        self.slots[slot.0 as usize].map(|(item, count)| (item, Count(count)))
    }

    fn limit(&self, slot: SlotId, _: &char) -> Count {
        Count(self.limits.get(&slot).copied().unwrap_or(STACK))
    }

    fn remove(&mut self, slot: SlotId, count: Count) {
        self.change(slot, self.slots[slot.0 as usize].unwrap().0, -count.0.cast_signed());
    }

    fn insert(&mut self, slot: SlotId, item: &char, count: Count) {
        self.change(slot, *item, count.0.cast_signed());
    }

    fn may_give(&self, slot: SlotId, _: &char, _: Count) -> bool {
        !self.disabled.contains(&slot)
    }

    fn may_take(&self, slot: SlotId, _: &char, _: Count) -> bool {
        !self.disabled.contains(&slot)
    }

    fn admits(&self, block: Tile, group: Name, item: &char) -> bool {
        self.filters.get(&(block, group)) == Some(item)
    }

    fn connect(&mut self, link: Link) -> bool {
        let is_allowed =
            !self.barred.contains(&[link.tile.min(link.other()), link.tile.max(link.other())]);
        self.events.push((if is_allowed { '+' } else { 'x' }, link));
        is_allowed
    }

    fn disconnected(&mut self, link: Link) {
        self.events.push(('-', link));
    }
}

pub(crate) const EMPTY: (char, u64) = ('-', 0);

pub(crate) fn at(x: i32, y: i32) -> Tile {
    Tile::new(x, y)
}

pub(crate) struct Yard {
    pub(crate) game: Game,
    pub(crate) network: Network<char>,
}

impl Yard {
    pub(crate) fn new() -> Self {
        Self { game: Game::default(), network: Network::new(Settings::default()) }
    }

    /// A block with one group, `items`, on some faces.
    pub(crate) fn block(
        &mut self,
        tile: Tile,
        role: Role,
        faces: &[Face],
        rate: u64,
        stacks: &[(char, u64)],
    ) -> Vec<SlotId> {
        let slots = self.game.add(stacks);
        let block = Block::new([Group::new("items", role, slots.clone())]).with_rate(Count(rate));
        let block = faces.iter().fold(block, |block, &face| block.with_face(face, "items"));
        self.network.place_block(&mut self.game, tile, block).unwrap();
        slots
    }

    pub(crate) fn giver(&mut self, tile: Tile, rate: u64, stacks: &[(char, u64)]) -> Vec<SlotId> {
        self.block(tile, Role::Output, &Face::ALL, rate, stacks)
    }

    pub(crate) fn taker(&mut self, tile: Tile, stacks: &[(char, u64)]) -> Vec<SlotId> {
        self.block(tile, Role::Input, &Face::ALL, 1, stacks)
    }

    pub(crate) fn chest(&mut self, tile: Tile, stacks: &[(char, u64)]) -> Vec<SlotId> {
        self.block(tile, Role::Both, &[], 1, stacks)
    }

    pub(crate) fn machine(&mut self, tile: Tile, kind: MachineKind, front: Face) -> Vec<SlotId> {
        let slots = self.game.add(&vec![EMPTY; kind.slots()]);
        let block = Block::machine(Machine::new(kind), front, &slots).unwrap();
        self.network.place_block(&mut self.game, tile, block).unwrap();
        slots
    }

    /// Lays ducts through some corners, in order.
    pub(crate) fn ducts(&mut self, corners: &[(i32, i32)]) {
        let mut here = corners[0];
        self.duct(at(here.0, here.1));
        for &corner in corners {
            while here != corner {
                here =
                    (here.0 + (corner.0 - here.0).signum(), here.1 + (corner.1 - here.1).signum());
                self.duct(at(here.0, here.1));
            }
        }
    }

    pub(crate) fn duct(&mut self, tile: Tile) {
        self.network.place_duct(&mut self.game, tile).unwrap();
    }

    pub(crate) fn remove(&mut self, tile: Tile) {
        self.network.remove(&mut self.game, tile);
    }

    pub(crate) fn set(&mut self, tile: Tile, setting: Setting<char>) {
        self.network.configure(&mut self.game, tile, setting).unwrap();
    }

    pub(crate) fn write(&mut self, slot: SlotId, stack: (char, u64)) {
        self.game.slots[slot.0 as usize] = Some(stack).filter(|_| stack.1 > 0);
        self.network.slot_changed(&mut self.game, slot);
    }

    pub(crate) fn ticks(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.network.tick(&mut self.game));
    }

    pub(crate) fn intervals(&mut self, intervals: u64) {
        self.ticks(intervals * INTERVAL);
    }

    /// The slots, as `3a - 64b`.
    pub(crate) fn show(&self, slots: &[SlotId]) -> String {
        let spell = |slot: &SlotId| {
            self.game.slots[slot.0 as usize]
                .map_or("-".into(), |(item, count)| format!("{count}{item}"))
        };
        slots.iter().map(spell).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn total(&self, slots: &[SlotId]) -> u64 {
        slots
            .iter()
            .filter_map(|slot| self.game.slots[slot.0 as usize])
            .map(|(_, count)| count)
            .sum()
    }

    pub(crate) fn status(&self, tile: Tile, face: Face) -> Status {
        self.network.status(&self.game, tile, face)
    }

    /// The signs of the events since the last call.
    pub(crate) fn events(&mut self) -> String {
        self.game.events.drain(..).map(|(sign, _)| sign).collect()
    }

    pub(crate) fn restore(&mut self) {
        let old = &self.network;
        let saved = postcard::from_bytes(&postcard::to_stdvec(&old.save()).unwrap()).unwrap();
        self.network = Network::restore(saved).unwrap();
    }

    pub(crate) fn reload(&mut self, tile: Tile) {
        let pieces = self.network.unload(tile.region()).unwrap();
        self.network.load(&mut self.game, tile.region(), pieces).unwrap();
    }
}
