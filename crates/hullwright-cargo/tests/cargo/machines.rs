//! Each machine, by its front at the west: its left is then north.

use hullwright_cargo::Face::{East, Up, West};
use hullwright_cargo::MachineKind::{
    self, Accumulator, Extractor, Filter, Gate, Meter, OverflowGate, Source, Splitter, Valve,
    Voider,
};
use hullwright_cargo::{CargoError, Count, Face, Hand, Setting, SlotId, Status};

use crate::game::{EMPTY, Yard, at};

fn alone(kind: MachineKind, settings: &[Setting<char>]) -> (Yard, Vec<SlotId>) {
    let mut yard = Yard::new();
    let slots = yard.machine(at(0, 0), kind, West);
    settings.iter().for_each(|setting| yard.set(at(0, 0), setting.clone()));
    (yard, slots)
}

#[test]
fn a_splitter_is_strict_and_takes_a_new_ratio_at_once_unless_it_is_midway() {
    let (mut yard, slots) = alone(Splitter, &[Setting::Ratio(Count(3), Count(2))]);
    yard.write(slots[0], ('a', 7));
    assert_eq!(yard.show(&slots), "- 5a 2a");
    yard.set(at(0, 0), Setting::Ratio(Count(1), Count(4)));
    yard.write(slots[0], ('a', 6));
    assert_eq!(yard.show(&slots), "- 7a 6a");
    yard.write(slots[1], ('b', 1));
    yard.write(slots[0], ('a', 8));
    assert_eq!(yard.show(&slots), "4a 1b 10a");
}

#[test]
fn an_overflow_gate_spills_only_what_its_preferred_side_cannot_take() {
    let (mut yard, slots) = alone(OverflowGate, &[Setting::Priority(Some(Hand::Right))]);
    yard.write(slots[2], ('a', 60));
    yard.write(slots[0], ('a', 10));
    assert_eq!(yard.show(&slots), "- 6a 64a");
}

#[test]
fn a_filter_sends_its_samples_left_and_waits_when_that_is_blocked() {
    let (mut yard, slots) = alone(Filter, &[Setting::Samples(vec!['a', 'b'])]);
    ['a', 'c', 'b'].into_iter().for_each(|item| yard.write(slots[0], (item, 2)));
    assert_eq!(yard.show(&slots), "2b 2a 2c");
    let north = yard.taker(at(0, 1), &[EMPTY; 2]);
    yard.intervals(4);
    assert_eq!(yard.show(&north), "2a 2b");
}

#[test]
fn a_gate_waits_for_whichever_side_is_due() {
    let (mut yard, slots) = alone(Gate, &[Setting::Threshold(Count(3))]);
    yard.write(slots[0], ('a', 10));
    assert_eq!(yard.show(&slots), "7a - 3a");
    yard.write(slots[1], ('a', 1));
    assert_eq!(yard.show(&slots), "4a - 7a");
    yard.set(at(0, 0), Setting::Threshold(Count(1)));
    assert_eq!(yard.show(&slots), "3a - 8a");
}

#[test]
fn a_closed_valve_still_fills() {
    let (mut yard, slots) = alone(Valve, &[]);
    yard.giver(at(-1, 0), 2, &[('a', 6)]);
    let target = yard.taker(at(1, 0), &[EMPTY]);
    yard.intervals(5);
    assert_eq!((yard.show(&slots), yard.status(at(0, 0), East)), ("6a".into(), Status::RateZero));
    yard.set(at(0, 0), Setting::Open(true));
    yard.intervals(2);
    assert_eq!(yard.show(&target), "2a");
}

#[test]
fn an_accumulator_stays_shut_until_its_batch_has_left() {
    let (mut yard, slots) = alone(Accumulator, &[Setting::Threshold(Count(3))]);
    yard.giver(at(-1, 0), 1, &[('a', 2), ('b', 9)]);
    yard.intervals(9);
    assert_eq!(
        (yard.show(&slots), yard.status(at(0, 0), West)),
        ("- - - - - 2a 1b - - -".into(), Status::Vetoed)
    );
    yard.taker(at(1, 0), &[EMPTY; 2]);
    yard.intervals(4);
    assert_eq!(yard.show(&slots), "1b - - - - - - - - -");
}

#[test]
fn a_meter_averages_its_window_and_then_sleeps() {
    let (mut yard, _) = alone(Meter, &[]);
    yard.giver(at(-1, 0), 3, &[('a', 18)]);
    let readings = [2, 4, 3, 200].map(|intervals| {
        yard.intervals(intervals);
        yard.network.block(at(0, 0)).unwrap().machine.as_ref().unwrap().reading().unwrap()
    });
    assert_eq!(readings, [6, 12, 3, 0].map(|arrivals| (Count(arrivals), 4)));
    assert_eq!(yard.network.stats().awake, 0);
    assert_eq!(
        yard.network.configure(&mut yard.game, at(0, 0), Setting::Window(3)),
        Err(CargoError::OutOfRange { min: 4, max: 120 })
    );
}

#[test]
fn a_source_has_no_rate_limit_and_a_voider_no_room_limit() {
    let (mut yard, _) = alone(Source, &[Setting::Samples(vec!['a'])]);
    let target = yard.taker(at(1, 0), &[('a', 1), ('b', 1), EMPTY]);
    let source = yard.giver(at(0, 5), 50, &[('c', 64)]);
    yard.machine(at(1, 5), Voider, West);
    yard.intervals(1);
    assert_eq!([yard.show(&target), yard.show(&source)], ["64a 1b 64a", "14c"]);
}

#[test]
fn an_extractor_filters_and_has_one_link_at_a_time() {
    let mut yard = Yard::new();
    let chest = yard.chest(at(0, 0), &[('a', 1), ('b', 9)]);
    let extractor = at(0, 0).beside(Up);
    yard.machine(extractor, Extractor, Up);
    yard.set(extractor, Setting::Whitelist(true));
    let [first, second] = [East, West].map(|face| yard.taker(extractor.beside(face), &[EMPTY]));
    yard.intervals(2);
    assert_eq!(yard.status(extractor, Face::Down), Status::Filtered);
    yard.set(extractor, Setting::Samples(vec!['b']));
    yard.intervals(2);
    yard.remove(extractor.beside(East));
    yard.intervals(3);
    assert_eq!([chest, first, second].map(|slots| yard.show(&slots)), ["1a 4b", "2b", "3b"]);
}
