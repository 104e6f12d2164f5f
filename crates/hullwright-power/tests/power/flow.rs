use hullwright_core::Ticks;
use hullwright_core::view::Mirror;
use hullwright_power::GridVisuals;

use super::*;

#[test]
fn a_consumer_says_why_it_stops() {
    let mut world = world();
    let saw = spawn(&mut world, "Saw", 0, 1);
    assert_eq!(status(&world, saw), Status::NoConductor);
    (0..3).for_each(|x| _ = spawn(&mut world, "Cable", x, 0));
    spawn(&mut world, "Panel", 1, 1);
    let burner = spawn(&mut world, "Burner", 2, 1);
    world.apply(stock(burner, "Coal", 1)).unwrap();
    world.apply(Command::SetSwitch { entity: saw, switch: Switch::Anchored, on: false }).unwrap();
    let events: Vec<_> = world.drain_events().collect();
    let told: Vec<_> =
        news(&events).into_iter().filter(|&(id, _)| id == saw).map(|(_, s)| s).collect();
    use Status::*;
    assert_eq!(told, [NoConductor, NoSupply, SupplyTooWeak, OutOfFuel, Running, NotAnchored]);
}

#[test]
fn the_lowest_priority_stops_first_and_then_the_newest() {
    let mut world = world();
    let [_, old, new, alarm] = row(&mut world, ["Panel", "Lamp", "Lamp", "Alarm"]);
    let running = |world: &World| [old, new, alarm].map(|id| is_powered(world, id));
    assert_eq!(running(&world), [true, false, true]);
    assert_eq!(status(&world, new), Status::Outranked);
    world.apply(set(new, PowerSetting::Priority(1))).unwrap();
    assert_eq!(running(&world), [false, true, true]);
    let total = network(&world, old);
    assert_eq!((total.supply, total.demand, total.consumed, total.generated), (30, 47, 27, 27));
}

#[test]
fn one_that_could_never_run_holds_up_nobody() {
    let mut world = world();
    let [_, saw, lamp] = row(&mut world, ["Panel", "Saw", "Lamp"]);
    assert_eq!([saw, lamp].map(|id| status(&world, id)), [Status::SupplyTooWeak, Status::Running]);
}

#[test]
fn fuel_burns_only_as_it_is_drawn() {
    let mut world = world();
    let [burner] = row(&mut world, ["Burner"]);
    let unlit = |world: &World| -> Count {
        world.entity(burner).unwrap().contents("fuel").map(|item| item.count()).sum()
    };
    world.apply(stock(burner, "Coal", 2)).unwrap();
    world.run(Ticks(100));
    assert_eq!(unlit(&world), Count(2));

    // Each coal is 100 J, which lasts a lamp of 20 W five seconds.
    let lamp = spawn(&mut world, "Lamp", 1, 0);
    world.run(Ticks(99));
    assert_eq!(unlit(&world), Count(1));
    world.run(Ticks(100));
    assert!(is_powered(&world, lamp));
    let events = world.run(Ticks(1));
    assert_eq!(news(&events), [(burner, Status::OutOfFuel), (lamp, Status::OutOfFuel)]);
}

#[test]
fn a_battery_fills_and_then_carries_the_load() {
    let mut world = world();
    let [panel, cell, lamp] = row(&mut world, ["Panel", "Cell", "Lamp"]);
    world.run(Ticks(199));
    assert_eq!(status(&world, cell), Status::Charging);
    world.run(Ticks(1));
    assert_eq!(network(&world, cell).stored.joules(world.rate()), 100);
    world.apply(Command::Delete { entity: panel }).unwrap();
    world.run(Ticks(99));
    assert!(is_powered(&world, lamp));
    assert_eq!(news(&world.run(Ticks(1))), [(cell, Status::Flat), (lamp, Status::NoSupply)]);
}

#[test]
fn a_flat_battery_recovers_before_it_gives_again() {
    let mut world = world();
    let [_, _, saw] = row(&mut world, ["Panel", "Cell", "Saw"]);
    world.run(Ticks(6));
    assert!(!is_powered(&world, saw));
    world.run(Ticks(1));
    assert!(is_powered(&world, saw));
}

#[test]
fn a_steady_flow_changes_nothing_from_tick_to_tick() {
    let mut world = world();
    let [burner, _] = row(&mut world, ["Burner", "Alarm"]);
    world.apply(stock(burner, "Coal", 1)).unwrap();
    world.drain_events();
    let (checksum, before) = (world.checksum(), report(&world, burner).energy);
    assert_eq!(world.run(Ticks(250)), []);
    assert_eq!(world.checksum(), checksum);
    assert_eq!(before.0 - report(&world, burner).energy.0, 250 * 7);
}

#[test]
fn viewers_see_each_level_of_a_battery() {
    let (mut world, mut mirror) = (world(), Mirror::default());
    let [cell, _] = row(&mut world, ["FullCell", "Lamp"]);
    let mut levels = Vec::new();
    for _ in 0..100 {
        mirror.apply(&world.take_view());
        levels.extend(mirror.entities[&cell].appearance.number(GridVisuals::Level));
        world.run(Ticks(1));
    }
    levels.dedup();
    assert_eq!(levels, [4, 3, 2, 1, 0]);
}
