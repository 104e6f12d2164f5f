use hullwright_core::Ticks;
use hullwright_protocol::Outcome;

use super::*;

#[test]
fn unloading_freezes_devices_and_splits_networks() {
    let mut world = world();
    (14..18).for_each(|x| _ = spawn(&mut world, "Cable", x, 0));
    let (lamp, cell) = (spawn(&mut world, "Lamp", 14, 1), spawn(&mut world, "FullCell", 17, 1));
    world.run(Ticks(40));
    let region = Tile::new(16, 0).region();
    let Ok(Outcome::Unloaded(region)) = world.apply(Command::Unload { region }) else { panic!() };
    assert_eq!(news(&world.run(Ticks(500))), [(lamp, Status::NoSupply)]);
    world.apply(Command::Load { region }).unwrap();
    assert_eq!(report(&world, cell).energy.joules(world.rate()), 60);
    assert_eq!(news(&world.run(Ticks(59))), [(lamp, Status::Running)]);
}

#[test]
fn a_world_follows_changed_content() {
    let mut world = world();
    let [cell, lamp, fridge] = row(&mut world, ["FullCell", "Lamp", "Fridge"]);
    world.apply(set(lamp, PowerSetting::On(false))).unwrap();
    let changed = CONTENT
        .replace("capacity: 100", "capacity: 10")
        .replace("charge: 100", "charge: 10")
        .replace("{type: ApcPowerReceiver}", "{type: GridConsumer, draw: 500}")
        .replace("{type: GridConsumer, draw: 20}", "{type: ApcPowerReceiver}");
    let world = World::restore(compile(&changed), &world.snapshot()).unwrap();
    assert_eq!(report(&world, cell).energy.joules(world.rate()), 10);
    assert_eq!([lamp, fridge].map(|id| is_powered(&world, id)), [true, false]);
}
