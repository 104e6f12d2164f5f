//! Cargo: what sleep saves, what length costs, and how near a transfer comes to a bare one.

use std::hint::black_box;
use std::num::NonZeroU32;
use std::ops::Range;

use hullwright::cargo::{Block, Face, Group, Network, Role, Settings, Shelves, SlotId};
use hullwright::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{alternate, report, timed};

type Ware = NonZeroU32;
type Slot = Option<(Ware, Count)>;

const INTERVAL: usize = 20;
/// So high that no busy slot runs empty or full while it is timed.
const LIMIT: Count = Count(1 << 40);
const EMPTY: Slot = None;
const HALF: Slot = Some((Ware::MIN, Count(LIMIT.0 / 2)));
const FULL: Slot = Some((Ware::MIN, LIMIT));

pub(crate) fn run() {
    sleep_speedup();
    length_ratio();
    floor_ratio();
    in_a_world();
}

/// The slots at the two ends of a line.
type Ends = [Range<u32>; 2];

struct Yard {
    network: Network<Ware>,
    shelves: Shelves<Ware>,
    /// The lines in the order in which an interval visits them.
    order: Vec<Ends>,
}

impl Yard {
    /// Straight lines, spread evenly over the ticks of the interval, with their routes cached.
    fn new(slots: &[Slot], lines: &[Ends], ducts: i32) -> Self {
        let (mut network, mut shelves) = (Network::new(Settings::default()), Shelves::new(LIMIT));
        shelves
            .add(slots.len())
            .into_iter()
            .zip(slots)
            .for_each(|(id, &slot)| shelves.set(id, slot));
        let mut order = Vec::new();
        for phase in 0..INTERVAL {
            for (row, ends) in (0..).zip(lines).skip(phase).step_by(INTERVAL) {
                let start = Tile::new(0, 2 * row);
                let blocks = [(Role::Output, Face::East, 0), (Role::Input, Face::West, ducts + 1)];
                for ((role, face, x), slots) in blocks.into_iter().zip(ends.clone()) {
                    let block = Block::new([Group::new("items", role, slots.map(SlotId))]);
                    network
                        .place_block(
                            &mut shelves,
                            start.offset(x, 0),
                            block.with_face(face, "items"),
                        )
                        .unwrap();
                }
                (1..=ducts)
                    .for_each(|x| network.place_duct(&mut shelves, start.offset(x, 0)).unwrap());
                order.push(ends.clone());
            }
            network.tick(&mut shelves);
        }
        let mut yard = Self { network, shelves, order };
        yard.time(1);
        yard
    }

    /// CPU seconds for each interval.
    fn time(&mut self, intervals: usize) -> f64 {
        let ticks = || (0..intervals * INTERVAL).for_each(|_| self.network.tick(&mut self.shelves));
        timed(ticks).0 / intervals as f64
    }

    fn assert_equal(&self, slots: &[Slot]) {
        assert!((0..).zip(slots).all(|(id, &slot)| self.shelves.get(SlotId(id)) == slot));
    }
}

/// One interval as Pylon runs it, at its best: every route is cached in one flat array, in the order
/// of its turn, and a slot is one indexed read. Every giver tries each of its slots against each of the
/// taker's.
fn poll(routes: &[Ends], slots: &mut [Slot]) {
    for [from, to] in routes {
        'route: for from in from.clone().map(|slot| slot as usize) {
            let Some((ware, held)) = slots[from] else { continue };
            for to in to.clone().map(|slot| slot as usize) {
                let (kind, there) = slots[to].unwrap_or((ware, Count::ZERO));
                if kind == ware && there < LIMIT {
                    slots[to] = Some((ware, there + Count::ONE));
                    slots[from] = (held > Count::ONE).then_some((ware, held - Count::ONE));
                    break 'route;
                }
            }
        }
    }
}

fn sleep_speedup() {
    const SLOTS: u32 = 27;
    const INTERVALS: usize = 5;
    let mut random = Pcg32::seed_from_u64(1);
    let mut kinds: Vec<_> = (0..100_000)
        .map(|n| {
            [[HALF, EMPTY], [EMPTY; 2], [FULL; 2]]
                [usize::from(n % 20 >= 2) + usize::from(n % 20 >= 11)]
        })
        .collect();
    shuffle(&mut kinds, &mut random);
    let mut slots: Vec<_> =
        kinds.iter().flatten().flat_map(|&slot| [slot; SLOTS as usize]).collect();
    let group = |n: u32| n * SLOTS..(n + 1) * SLOTS;
    let lines: Vec<_> = (0..100_000).map(|n| [group(2 * n), group(2 * n + 1)]).collect();

    let mut yard = Yard::new(&slots, &lines, 20);
    (0..).zip(&mut slots).for_each(|(id, slot)| *slot = yard.shelves.get(SlotId(id)));
    let routes = yard.order.clone();
    let polling = || timed(|| (0..INTERVALS).for_each(|_| poll(&routes, black_box(&mut slots)))).0;
    let (polling, ours) = alternate(polling, || yard.time(INTERVALS));
    yard.assert_equal(&slots);
    report("cargo.sleep_speedup", polling / INTERVALS as f64 / ours);
}

fn length_ratio() {
    let lines: Vec<_> = (0..1000).map(|n| [2 * n..2 * n + 1, 2 * n + 1..2 * n + 2]).collect();
    let [mut long, mut short] = [1000, 10].map(|ducts| Yard::new(&[HALF; 2000], &lines, ducts));
    let (long, short) = alternate(|| long.time(5000), || short.time(5000));
    report("cargo.length_ratio", long / short);
}

fn shuffle<T>(items: &mut [T], random: &mut Pcg32) {
    (1..items.len()).for_each(|n| items.swap(n, random.next_u32() as usize % (n + 1)));
}

fn floor_ratio() {
    const ROUTES: usize = 1_000_000;
    const INTERVALS: usize = 5;
    let mut places: Vec<u32> = (0..2 * ROUTES as u32).collect();
    shuffle(&mut places, &mut Pcg32::seed_from_u64(2));
    let lines: Vec<_> = places.chunks(2).map(|two| [two[0], two[1]].map(|n| n..n + 1)).collect();
    let mut slots = vec![HALF; 2 * ROUTES];

    let mut yard = Yard::new(&slots, &lines, 1);
    (0..).zip(&mut slots).for_each(|(id, slot)| *slot = yard.shelves.get(SlotId(id)));
    let pairs: Vec<_> = yard.order.iter().map(|[from, to]| (from.start, to.start)).collect();
    let bare = |slots: &mut [Slot]| {
        for &(from, to) in &pairs {
            slots[from as usize].iter_mut().for_each(|(_, count)| count.0 -= 1);
            slots[to as usize].iter_mut().for_each(|(_, count)| count.0 += 1);
        }
    };
    let floor = || timed(|| (0..INTERVALS).for_each(|_| bare(black_box(&mut slots)))).0;
    let (floor, ours) = alternate(floor, || yard.time(INTERVALS));
    yard.assert_equal(&slots);
    report("cargo.floor_ratio", ours / (floor / INTERVALS as f64));
    report("cargo.ns_per_transfer", ours * 1e9 / ROUTES as f64);
}

/// The same library under a world's entities, events and vetoes.
fn in_a_world() {
    const LINES: i32 = 100_000;
    let rules = hullwright::load(&[hullwright::built_in_pack()]);
    let lay = |ducts: i32| {
        let mut world = World::new(rules.clone());
        world.apply(Command::lay_floor("Plating", Tile::new(0, 0), Tile::new(ducts, 0))).unwrap();
        world.take_duct_displays();
        let each = |x| drop(world.apply(Command::spawn("Duct", Tile::new(x, 0))).unwrap());
        timed(|| (0..ducts).for_each(each)).0 / f64::from(ducts)
    };
    let (long, short) = alternate(|| lay(100_000), || lay(10_000));
    report("cargo.laying_ratio", long / short);

    let mut world = World::new(rules.clone());
    world
        .apply(Command::lay_floor("Plating", Tile::new(0, 0), Tile::new(399, LINES / 100)))
        .unwrap();
    for line in 0..LINES {
        let start = Tile::new(4 * (line % 100), line / 100);
        for x in 0..2 {
            let (place, rotation) = (start.offset(x, 0).into(), Direction::West.into());
            let silo = world
                .create(Command::Spawn { prototype: "Silo".into(), place, rotation, count: None })
                .unwrap();
            let place = Place::Inside(silo, "input".into());
            world
                .apply(Command::Stock { prototype: "Coal".into(), count: Count(2000), place })
                .unwrap();
        }
        if line % (LINES / INTERVAL as i32) == 0 {
            world.run(Ticks(1));
        }
    }
    let pass = |_| {
        let is_carried = |event: &Event| matches!(event, Event::Carried { .. });
        let (seconds, carried) =
            timed(|| (0..INTERVAL).map(|_| world.tick().filter(is_carried).count()).sum::<usize>());
        assert_eq!(carried, LINES as usize);
        seconds * 1e9 / f64::from(LINES)
    };
    report(
        "cargo.ns_per_world_transfer",
        crate::median((0..=crate::PASSES).map(pass).skip(1).collect()),
    );
}
