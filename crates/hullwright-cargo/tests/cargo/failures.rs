//! Failures that real cargo systems have had.

use hullwright_cargo::Face::{East, North, South, West};
use hullwright_cargo::MachineKind::{
    Accumulator, Buffer, Extractor, Filter, Inserter, Merger, OverflowGate, Splitter,
};
use hullwright_cargo::{Block, CargoError, Count, Face, Group, Role, Setting, SlotId, Status};

use crate::game::{EMPTY, INTERVAL, Yard, at};

/// A giver, a duct and a taker, from west to east.
fn line(
    yard: &mut Yard,
    y: i32,
    rate: u64,
    source: &[(char, u64)],
    target: &[(char, u64)],
) -> (Vec<SlotId>, Vec<SlotId>) {
    let ends = (
        yard.block(at(0, y), Role::Output, &[East], rate, source),
        yard.block(at(2, y), Role::Input, &[West], 1, target),
    );
    yard.duct(at(1, y));
    ends
}

#[test]
fn f01_the_count_is_read_again_for_each_slot() {
    let mut yard = Yard::new();
    let (source, target) = line(&mut yard, 0, 64, &[('a', 10)], &[('a', 60), EMPTY]);
    yard.intervals(1);
    assert_eq!([yard.show(&source), yard.show(&target)], ["-", "64a 6a"]);
}

#[test]
fn f02_the_budget_is_not_renewed_for_each_slot() {
    let mut yard = Yard::new();
    let (_, target) = line(&mut yard, 0, 8, &[('a', 64)], &[('a', 59); 3]);
    yard.intervals(1);
    assert_eq!(yard.show(&target), "64a 62a 59a");
}

#[test]
fn f03_one_store_is_not_seen_twice() {
    let mut yard = Yard::new();
    let (chest, mut arrived) = (yard.chest(at(0, 0), &[('a', 10)]), Vec::new());
    for (x, front) in [(1, East), (-1, West)] {
        yard.machine(at(x, 0), Extractor, front);
        yard.network.set_rate(&mut yard.game, at(x, 0), Count(8)).unwrap();
        arrived.extend(yard.taker(at(2 * x, 0), &[EMPTY]));
    }
    yard.intervals(5);
    assert_eq!([yard.show(&chest), yard.show(&arrived)], ["-", "2a 8a"]);
}

#[test]
fn f04_only_what_fits_leaves_the_source() {
    let mut yard = Yard::new();
    let (source, target) = line(&mut yard, 0, 64, &[('a', 64)], &[('a', 63)]);
    yard.intervals(3);
    assert_eq!([yard.show(&source), yard.show(&target)], ["63a", "64a"]);
}

#[test]
fn f05_a_broken_chest_is_no_ghost() {
    let mut yard = Yard::new();
    let (first, second) = (yard.chest(at(0, 0), &[('a', 50)]), yard.chest(at(3, 0), &[EMPTY]));
    let held = yard.machine(at(1, 0), Extractor, East);
    yard.machine(at(2, 0), Inserter, West);
    yard.intervals(5);
    yard.remove(at(0, 0));
    yard.write(held[0], ('a', 9));
    yard.intervals(2);
    yard.remove(at(3, 0));
    yard.intervals(5);
    assert_eq!([yard.show(&first), yard.show(&held), yard.show(&second)], ["45a", "7a", "7a"]);
    assert_eq!(
        [yard.status(at(1, 0), West), yard.status(at(1, 0), East)],
        [1, 2].map(|x| Status::NothingBehind(at(x, 0)))
    );
}

/// The world's half of this, in which the contents drop, is among its scenarios.
#[test]
fn f06_a_broken_machine_is_given_back_once_and_does_nothing_more() {
    let mut yard = Yard::new();
    let held = yard.machine(at(0, 0), Buffer, West);
    let target = yard.taker(at(1, 0), &[EMPTY]);
    yard.write(held[0], ('a', 9));
    yard.intervals(2);
    assert!(
        yard.network.remove(&mut yard.game, at(0, 0)).is_some()
            && yard.network.remove(&mut yard.game, at(0, 0)).is_none()
    );
    yard.intervals(2);
    assert_eq!([yard.show(&held), yard.show(&target)], ["7a", "2a"]);
    assert_eq!(
        yard.network.set_rate(&mut yard.game, at(0, 0), Count(2)),
        Err(CargoError::NoBlock(at(0, 0)))
    );
}

#[test]
fn f07_a_veto_is_heeded() {
    let mut yard = Yard::new();
    let (source, target) = line(&mut yard, 0, 1, &[('a', 5)], &[EMPTY; 2]);
    yard.game.disabled.insert(target[0]);
    yard.intervals(2);
    yard.game.disabled.insert(target[1]);
    yard.intervals(2);
    assert_eq!([yard.show(&source), yard.show(&target)], ["3a", "- 2a"]);
    assert_eq!(yard.status(at(0, 0), East), Status::Vetoed);
}

#[test]
fn f08_a_batch_that_does_not_fit_waits_intact() {
    let mut yard = Yard::new();
    let slots = yard.machine(at(0, 0), Accumulator, West);
    yard.set(at(0, 0), Setting::Threshold(Count(10)));
    slots[5..9].iter().for_each(|&slot| yard.write(slot, ('c', 64)));
    yard.write(slots[0], ('a', 6));
    yard.write(slots[1], ('b', 6));
    assert_eq!(yard.show(&slots), "6a 6b - - - 64c 64c 64c 64c -");
    yard.write(slots[5], EMPTY);
    assert_eq!(yard.show(&slots), "- - - - - 6a 64c 64c 64c 6b");
}

#[test]
fn f09_editing_one_line_does_not_blind_the_next() {
    let mut yard = Yard::new();
    let [first, second] = [0, 1].map(|y| line(&mut yard, y, 1, &[('a', 64)], &[EMPTY]).1);
    yard.intervals(2);
    yard.remove(at(1, 0));
    yard.duct(at(1, 0));
    yard.remove(at(1, 1));
    yard.intervals(3);
    assert_eq!([yard.show(&first), yard.show(&second)], ["5a", "2a"]);
}

#[test]
fn f10_a_dead_end_is_not_walked_while_it_waits() {
    let mut yard = Yard::new();
    yard.giver(at(0, 0), 1, &[('a', 64)]);
    yard.ducts(&[(1, 0), (30, 0)]);
    yard.intervals(1000);
    assert!(yard.network.stats().duct_steps <= 30 && yard.game.reads.0.get() == 0);
    assert_eq!(yard.status(at(0, 0), East), Status::DeadEnd(at(30, 0)));
    let target = yard.taker(at(31, 0), &[EMPTY]);
    yard.intervals(1);
    assert_eq!(yard.show(&target), "1a");
}

#[test]
fn f11_a_line_flows_exactly_when_all_its_regions_are_loaded() {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for (out, back) in orders.into_iter().flat_map(|out| orders.map(|back| (out, back))) {
        let mut yard = Yard::new();
        yard.giver(at(0, 0), 1, &[('a', 64)]);
        yard.ducts(&[(1, 0), (39, 0)]);
        let target = yard.taker(at(40, 0), &[EMPTY]);
        yard.intervals(1);
        yard.events();
        let (region, mut kept) =
            (|n: usize| at(16 * n as i32, 0).region(), [const { Vec::new() }; 3]);
        for n in out {
            kept[n] = yard.network.unload(region(n)).unwrap();
            yard.intervals(2);
        }
        for n in back {
            assert_eq!(yard.show(&target), "1a");
            yard.network.load(&mut yard.game, region(n), std::mem::take(&mut kept[n])).unwrap();
            yard.intervals(2);
        }
        assert_eq!([yard.show(&target), yard.events()], ["3a", ""]);
    }
}

#[test]
fn f12_a_setting_outlasts_a_reload() {
    let mut yard = Yard::new();
    let slots = yard.game.add(&[EMPTY; 3]);
    let groups = [("input", Role::Input), ("fuel", Role::Input), ("output", Role::Output)];
    let furnace = Block::new(
        groups.into_iter().zip(&slots).map(|((name, role), &slot)| Group::new(name, role, [slot])),
    );
    yard.network.place_block(&mut yard.game, at(2, 0), furnace).unwrap();
    yard.machine(at(1, 0), Inserter, West);
    yard.giver(at(0, 0), 1, &[('a', 64)]);
    yard.intervals(1);
    yard.set(at(1, 0), Setting::NextGroup);
    yard.reload(at(1, 0));
    yard.intervals(2);
    assert_eq!(
        (yard.show(&slots), yard.network.chosen_group(at(1, 0))),
        ("2a 1a -".into(), Some("input".into()))
    );
}

#[test]
fn f13_reloading_leaks_nothing() {
    let mut yard = Yard::new();
    yard.giver(at(14, 0), 1, &[('a', 64)]);
    yard.ducts(&[(15, 0), (17, 0)]);
    yard.taker(at(18, 0), &[('b', 64)]);
    let mut counts = (0..10_000).map(|round| {
        yard.reload(at(14 + 4 * (round % 2), 0));
        yard.intervals(1);
        let stats = yard.network.stats();
        (stats.pieces, stats.awake, stats.waiting)
    });
    let first = counts.next().unwrap();
    assert!(counts.all(|later| later == first));
}

#[test]
fn f14_an_endpoint_that_is_put_back_links_again_on_every_face() {
    for face in Face::ALL {
        let mut yard = Yard::new();
        let (duct, end) = (at(0, 0).beside(face), at(0, 0).beside(face).beside(face));
        yard.giver(at(0, 0), 1, &[('a', 64)]);
        yard.duct(duct);
        yard.taker(end, &[EMPTY]);
        yard.intervals(1);
        yard.events();
        yard.remove(end);
        let target = yard.taker(end, &[EMPTY]);
        yard.intervals(1);
        assert_eq!([yard.events(), yard.show(&target)], ["-+", "1a"], "{face}");
    }
}

#[test]
fn f15_a_line_that_only_passes_by_is_no_target() {
    let mut yard = Yard::new();
    yard.ducts(&[(-1, 1), (1, 1)]);
    yard.giver(at(0, 0), 1, &[('a', 64)]);
    let target = yard.taker(at(0, -1), &[EMPTY]);
    yard.intervals(2);
    assert_eq!((yard.status(at(0, 0), North), yard.show(&target)), (Status::NoLink, "2a".into()));
}

#[test]
fn f16_a_ring_of_machines_ends_each_tick_and_keeps_its_total() {
    let mut yard = Yard::new();
    let mut slots = yard.machine(at(0, 0), Splitter, West);
    slots.extend(yard.machine(at(0, 1), Filter, South));
    slots.extend(yard.machine(at(3, 0), Merger, East));
    yard.ducts(&[(1, 1), (3, 1)]);
    yard.ducts(&[(0, -1), (3, -1)]);
    yard.ducts(&[(4, 0), (5, 0), (5, -3), (-2, -3), (-2, 0), (-1, 0)]);
    yard.write(slots[0], ('a', 40));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..200 * INTERVAL {
        yard.ticks(1);
        assert_eq!(yard.total(&slots), 40);
        seen.insert(yard.show(&slots));
    }
    assert!(seen.len() > 20 && yard.status(at(3, 0), East) != Status::NoLink, "it goes round");
}

#[test]
fn f17_a_full_line_goes_quiet() {
    let mut yard = Yard::new();
    let source = yard.giver(at(0, 0), 8, &[('a', 64); 3]);
    let (held, target) = (yard.machine(at(1, 0), Buffer, West), yard.taker(at(2, 0), &[EMPTY]));
    yard.intervals(70);
    let reads = yard.game.reads.0.get();
    yard.intervals(100);
    assert_eq!([source, held, target].map(|slots| yard.total(&slots)), [64; 3]);
    assert_eq!((yard.game.reads.0.get(), yard.network.stats().awake), (reads, 0));
}

#[test]
fn f18_any_length_and_shape_delivers_at_full_rate() {
    let (mut spiral, mut here, mut laid) = (vec![(1, 0)], (1, 0), 1);
    for turn in 0.. {
        let (length, (east, north)) =
            (2 * (turn / 2 + 1), [(1, 0), (0, 1), (-1, 0), (0, -1)][turn as usize % 4]);
        here = (here.0 + east * (length + 2), here.1 + north * (length + 2));
        spiral.push(here);
        laid += length + 2;
        if laid >= 100_000 {
            break;
        }
    }
    for corners in [vec![(1, 0), (9, 0), (9, 2), (1, 2)], vec![(1, 0), (5000, 0)], spiral] {
        let mut yard = Yard::new();
        yard.block(at(0, 0), Role::Output, &[East], 1, &[('a', 64)]);
        yard.ducts(&corners);
        let &(x, y) = corners.last().unwrap();
        let target = yard.taker(at(x, y).beside(Face::Up), &[EMPTY]);
        yard.intervals(10);
        assert_eq!(yard.show(&target), "10a");
    }
}

#[test]
fn f19_jammed_routes_read_no_slots_and_wake_alone() {
    let mut yard = Yard::new();
    let targets: Vec<_> =
        (0..10_000).map(|n| line(&mut yard, 2 * n, 1, &[('a', 64)], &[('a', 64); 54]).1).collect();
    yard.intervals(1);
    assert_eq!(yard.game.reads.0.take(), 10_000 * 55);
    yard.intervals(10);
    assert_eq!(yard.game.reads.0.take(), 0);
    yard.write(targets[77][53], EMPTY);
    assert_eq!(yard.network.stats().awake, 1);
    yard.intervals(1);
    assert_eq!((yard.game.reads.0.take(), yard.show(&targets[77][53..])), (55, "1a".into()));
}

#[test]
fn f20_every_write_wakes_whoever_waits() {
    let mut yard = Yard::new();
    let source = yard.giver(at(0, 0), 1, &[EMPTY]);
    yard.machine(at(1, 0), Buffer, West);
    yard.machine(at(2, 0), Splitter, West);
    let target = yard.taker(at(2, 1), &[EMPTY]);
    yard.intervals(3);
    assert_eq!(yard.network.stats().awake, 0);
    // The host writes the first slot, cargo the next two, and a machine the fourth.
    yard.write(source[0], ('a', 1));
    yard.intervals(1);
    assert_eq!(yard.show(&target), "1a");
}

#[test]
fn f21_a_refused_first_slot_does_not_block_the_second() {
    let mut yard = Yard::new();
    let (source, target) = line(&mut yard, 0, 1, &[('s', 5), ('c', 2)], &[EMPTY]);
    yard.game.filters.insert((at(2, 0), "items".into()), 'c');
    yard.network.set_filtered(&mut yard.game, at(2, 0), "items".into(), true).unwrap();
    yard.intervals(4);
    assert_eq!([yard.show(&source), yard.show(&target)], ["5s -", "2c"]);
    assert_eq!(yard.status(at(0, 0), East), Status::Filtered);
}

#[test]
fn f22_an_overflow_gate_and_a_merger_are_fair() {
    let mut yard = Yard::new();
    let gate = yard.machine(at(0, 0), OverflowGate, West);
    let sides = [1, -1].map(|y| yard.taker(at(0, y), &[EMPTY]));
    for _ in 0..100 {
        yard.write(gate[0], ('a', 1));
        yard.intervals(3);
    }
    assert_eq!(sides.map(|side| yard.show(&side)), ["50a", "50a"]);

    let inputs = [(0, 'a', 1), (7, 'a', 1), (0, 'b', 1), (13, 'b', 1), (0, 'a', 8), (5, 'a', 8)];
    for ((lag, other, rate), front) in
        inputs.into_iter().flat_map(|i| [East, South, North].map(|f| (i, f)))
    {
        let (mut yard, middle, side) = (Yard::new(), at(0, 0), front.left().unwrap());
        let merger = yard.machine(middle, Merger, front);
        yard.write(merger[0], ('a', 64));
        yard.taker(middle.beside(front), &[EMPTY; 8]);
        let left = yard.giver(middle.beside(side), 1, &[('a', 64); 3]);
        yard.ticks(lag);
        let right = yard.giver(middle.beside(side.opposite()), rate, &[(other, 64); 3]);
        yard.intervals(200);
        let given = [left, right].map(|slots| 192 - yard.total(&slots));
        assert!(
            given[0].abs_diff(given[1]) <= 1 && given[0] > 50,
            "{given:?} with {lag} {other} {rate} {front}"
        );
    }
}

#[test]
fn f23_neither_frame_rate_nor_a_save_changes_the_outcome() {
    let outcome = |frames_per_second: u64, saved_at: u64| {
        let mut yard = Yard::new();
        yard.giver(at(0, 0), 3, &[('a', 64), ('b', 64)]);
        yard.ticks(7);
        yard.machine(at(1, 0), Splitter, West);
        yard.set(at(1, 0), Setting::Ratio(Count(3), Count(2)));
        [1, -1].into_iter().for_each(|y| _ = yard.taker(at(1, y), &[EMPTY; 2]));
        for frame in 1..=30 * frames_per_second {
            while yard.network.now().0 < frame * INTERVAL / frames_per_second {
                yard.ticks(1);
                if yard.network.now().0 == saved_at {
                    yard.restore();
                }
            }
            yard.network.take_displays();
            yard.status(at(0, 0), East);
        }
        (yard.network.save(), yard.game.slots)
    };
    assert_eq!(outcome(30, 0), outcome(240, 0));
    assert_eq!(outcome(30, 0), outcome(240, 311));
}
