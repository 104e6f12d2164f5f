//! Links, turns, reasons and displays.

use hullwright_cargo::Face::{East, North, South, Up, West};
use hullwright_cargo::MachineKind::{Extractor, Splitter};
use hullwright_cargo::{
    Block, CargoError, Count, Display, Face, Group, Machine, Network, Role, Settings, Shelves,
    SlotId, Status, Tile, Width,
};

use crate::game::{EMPTY, Yard, at};

fn links(yard: &Yard, x: i32, y: i32) -> Vec<Face> {
    yard.network.links(at(x, y)).iter().collect()
}

#[test]
fn a_duct_prefers_blocks_then_line_ends_then_lone_ducts_and_never_displaces() {
    let mut yard = Yard::new();
    yard.duct(at(1, 0));
    yard.ducts(&[(0, -2), (0, -1)]);
    yard.taker(at(0, 1), &[EMPTY]);
    yard.chest(at(-1, 0), &[EMPTY]);
    yard.duct(at(0, 0));
    assert_eq!(links(&yard, 0, 0), [South, North]);
    yard.taker(at(0, 0).beside(Up), &[EMPTY]);
    yard.events();
    yard.remove(at(0, -1));
    assert_eq!((links(&yard, 0, 0), yard.events()), (vec![Up, North], "--+".into()));
}

#[test]
fn a_cancelled_connect_stops_items_and_the_search_goes_on() {
    let mut yard = Yard::new();
    yard.game.barred.insert([at(0, 0), at(1, 0)]);
    let (barred, next) = (yard.taker(at(1, 0), &[EMPTY]), yard.taker(at(0, 1), &[EMPTY]));
    yard.chest(at(-1, 0), &[('a', 9)]);
    yard.machine(at(0, 0), Extractor, East);
    yard.intervals(1);
    assert_eq!([yard.events(), yard.show(&barred), yard.show(&next)], ["x+", "-", "1a"]);
}

#[test]
fn taking_a_group_off_a_face_drops_its_link() {
    let mut yard = Yard::new();
    yard.giver(at(0, 0), 1, &[('a', 9)]);
    let target = yard.taker(at(1, 0), &[EMPTY]);
    for group in [None, Some("items".into())] {
        yard.network.set_face(&mut yard.game, at(1, 0), West, group).unwrap();
        yard.intervals(1);
    }
    assert_eq!([yard.events(), yard.show(&target)], ["+-+", "1a"]);
}

#[test]
fn one_source_slot_gives_in_a_turn_to_the_first_slots_that_fit() {
    let mut yard = Yard {
        network: Network::new(Settings { multiplier: Count(4), ..Settings::default() }),
        ..Yard::new()
    };
    yard.ticks(5);
    yard.giver(at(0, 0), 2, &[('i', 3), ('c', 20)]);
    let target = yard.taker(at(1, 0), &[('i', 62), EMPTY, EMPTY]);
    let after = [19, 1, 20].map(|ticks| {
        yard.ticks(ticks);
        yard.show(&target)
    });
    assert_eq!(after, ["62i - -", "64i 1i -", "64i 1i 8c"]);
}

#[test]
fn every_face_says_why_it_is_not_moving() {
    let mut yard = Yard::new();
    let source = yard.block(at(14, 0), Role::Output, &[East, North, South], 1, &[EMPTY]);
    assert_eq!(
        [yard.status(at(14, 0), West), yard.status(at(14, 0), East)],
        [Status::NoGroup, Status::NoLink]
    );
    yard.giver(at(14, 1), 1, &[EMPTY]);
    assert_eq!(yard.status(at(14, 0), North), Status::WrongDirection);
    yard.ducts(&[(15, 0), (32, 0)]);
    let target = yard.taker(at(33, 0), &[('b', 1)]);
    let both = |yard: &Yard| [yard.status(at(14, 0), East), yard.status(at(33, 0), West)];
    assert_eq!(both(&yard), [Status::SourceEmpty; 2]);
    yard.write(source[0], ('a', 1));
    assert_eq!(both(&yard), [Status::TargetFull; 2]);
    yard.write(target[0], EMPTY);
    assert_eq!(both(&yard), [Status::Moving; 2]);
    yard.network.set_rate(&mut yard.game, at(14, 0), Count(0)).unwrap();
    assert_eq!(both(&yard), [Status::RateZero; 2]);
    yard.network.unload(at(16, 0).region()).unwrap();
    assert_eq!(
        both(&yard).map(|status| status.to_string()),
        ["unloaded at 16,0", "unloaded at 31,0"]
    );

    yard.block(at(0, 5), Role::Both, &[East, North], 1, &[('a', 1), EMPTY]);
    yard.ducts(&[(1, 5), (1, 6), (0, 6)]);
    assert_eq!(yard.status(at(0, 5), East), Status::SameBlock);
}

#[test]
fn an_edit_beside_an_unloaded_region_is_finished_when_it_loads() {
    let mut yard = Yard::new();
    yard.giver(at(14, 0), 1, &[('a', 9)]);
    yard.ducts(&[(15, 0), (16, 0)]);
    let target = yard.taker(at(17, 0), &[EMPTY]);
    let pieces = yard.network.unload(at(16, 0).region()).unwrap();
    yard.remove(at(15, 0));
    yard.duct(at(15, 0));
    yard.network.load(&mut yard.game, at(16, 0).region(), pieces).unwrap();
    yard.intervals(1);
    assert_eq!(yard.show(&target), "1a");
}

#[test]
fn a_block_that_does_not_hold_together_is_refused() {
    let mut yard = Yard::new();
    let (taken, free) = (yard.chest(at(0, 0), &[EMPTY]), yard.game.add(&[EMPTY]));
    let group = |slots: &[_]| Group::new("a", Role::Both, slots.to_vec());
    for (tile, block, error) in [
        (at(0, 0), Block::new([]), CargoError::Occupied(at(0, 0))),
        (at(1, 0), Block::new([group(&free), group(&[])]), CargoError::RepeatedGroup("a".into())),
        (at(1, 0), Block::new([group(&free)]).with_face(Up, "b"), CargoError::NoGroup("b".into())),
        (at(1, 0), Block::new([group(&taken)]), CargoError::SharedSlot(taken[0])),
    ] {
        assert_eq!(yard.network.place_block(&mut yard.game, tile, block), Err(error));
    }
    let slots = yard.game.add(&[EMPTY; 3]);
    assert_eq!(
        Block::<char>::machine(Machine::new(Splitter), Up, &slots),
        Err(CargoError::CannotFace(Splitter, Up))
    );
}

#[test]
fn displays_are_longest_runs_whose_widths_differ_at_corners() {
    let mut yard = Yard::new();
    yard.giver(at(0, 0), 1, &[EMPTY]);
    yard.taker(at(-1, 0), &[EMPTY]);
    yard.duct(at(9, 9));
    assert_eq!(
        yard.network.take_displays().added,
        [Display::Cube(at(9, 9)), Display::Joint { owner: at(-1, 0), other: at(0, 0) }]
    );
    yard.ducts(&[(1, 0), (3, 0), (3, 2)]);
    yard.ducts(&[(6, 4), (6, 2)]);
    yard.ducts(&[(5, 2), (4, 2)]);
    let run = |from, to, width| Display::Run { from, to, width };
    let laid = [
        run(at(0, 0), at(3, 0), Width::First),
        run(at(3, 0), at(3, 2), Width::Second),
        run(at(3, 2), at(6, 2), Width::Third),
        run(at(6, 2), at(6, 4), Width::First),
    ];
    assert_eq!(yard.network.take_displays().added, laid);
    assert_eq!(laid[0].centre_and_size(), ([2.0, 0.5, 0.5], [3.3495, 0.3495, 0.3495]));
    yard.remove(at(2, 0));
    let changes = yard.network.take_displays();
    assert_eq!(
        (changes.removed, changes.added),
        (vec![laid[0]], vec![run(at(0, 0), at(1, 0), Width::First)])
    );
}

#[test]
fn laying_and_lifting_a_line_walks_no_more_than_its_length() {
    let mut yard = Yard::new();
    yard.giver(at(0, 0), 1, &[('a', 64)]);
    let mut displays = 0;
    for x in 1..=100_000 {
        yard.duct(at(x, 0));
        yard.ticks(1);
        displays += yard.network.take_displays().added.len();
    }
    assert_eq!(
        (yard.network.stats().duct_steps, displays, yard.game.reads.0.get()),
        (0, 100_000, 0)
    );
    (1..=100_000).rev().for_each(|x| yard.remove(at(x, 0)));
    assert!(yard.network.stats().duct_steps <= 100_000);
}

#[test]
fn numbers_that_would_break_it_are_refused() {
    let settings = Settings { interval: std::num::NonZeroU32::MAX, ..Settings::default() };
    let (mut shelves, mut network) = (Shelves::<u8>::new(Count(9)), Network::new(settings));
    assert_eq!(network.settings().interval, Settings::LONGEST_INTERVAL);
    let (far, high) = (Tile::new(i32::MAX, 0), SlotId(u32::MAX));
    assert_eq!(network.place_duct(&mut shelves, far), Err(CargoError::TooFar(far)));
    let mut place = |block| network.place_block(&mut shelves, Tile::new(0, 0), block);
    assert_eq!(
        place(Block::new([Group::new("a", Role::Both, [high])])),
        Err(CargoError::SlotTooHigh(high))
    );
    assert_eq!(
        place(Block::new([Group::new("a", Role::Both, [SlotId(1); 2])])),
        Err(CargoError::RepeatedSlot(SlotId(1)))
    );
    let splitter = Block::machine(Machine::new(Splitter), East, &vec![SlotId(1); Splitter.slots()]);
    assert_eq!(place(splitter.unwrap()), Err(CargoError::RepeatedSlot(SlotId(1))));
}
