//! A world grows no larger than its registry allows.

use hullwright_core::Count;
use hullwright_world::limits::Capacity;

use crate::support::*;

fn limited(edit: fn(&mut Capacity)) -> Rules {
    let mut capacity = Capacity::default();
    edit(&mut capacity);
    rules_of(Registry::default().capacity(capacity))
}

fn check_refused(world: &mut World, command: Command, what: Limit, limit: u64) {
    let before = world.hash();
    assert_eq!(world.apply(command), Err(Refusal::OverLimit { what, limit }));
    assert_eq!(world.hash(), before);
}

#[test]
fn entities_count_whether_loaded_or_not() {
    let mut world = World::new(limited(|most| most.entities = 2));
    let [entity, _] = [HERE, FAR].map(|tile| spawn(&mut world, "Rock", tile));
    let load = unload(&mut world, FAR);
    let mut world = reopen(&world, limited(|most| most.entities = 2));
    let stock = Command::Stock { prototype: "Rock".into(), count: Count(1), place: HERE.into() };
    for command in [Command::spawn("Rock", HERE), Command::spawn_actor(HERE), stock] {
        check_refused(&mut world, command, Limit::Entities, 2);
    }
    world.apply(load).unwrap();
    world.apply(Command::Delete { entity }).unwrap();
    spawn(&mut world, "Rock", HERE);
}

#[test]
fn slots_count_while_loaded() {
    let mut world = World::new(limited(|most| most.slots = 2));
    let _ = [HERE, FAR].map(|tile| spawn(&mut world, "Rock", tile));
    check_refused(&mut world, Command::spawn("Rock", HERE), Limit::Slots, 2);
    unload(&mut world, FAR);
    spawn(&mut world, "Rock", HERE);
}

#[test]
fn regions_count_while_loaded() {
    let mut world = World::new(limited(|most| most.regions = 1));
    check_refused(&mut world, Command::lay_floor("Plating", HERE, FAR), Limit::Regions, 1);
    let [entity, _] = [HERE, HERE.offset(5, 5)].map(|tile| spawn(&mut world, "Rock", tile));
    let far = [
        Command::spawn("Rock", FAR),
        Command::lay_floor("Plating", FAR, FAR),
        Command::Move { entity, to: FAR.into() },
    ];
    far.into_iter().for_each(|command| check_refused(&mut world, command, Limit::Regions, 1));
    unload(&mut world, HERE);
    spawn(&mut world, "Rock", FAR);
}

#[test]
fn a_larger_save_opens_but_cannot_grow() {
    let mut large = World::new(no_systems());
    let _ = [HERE, HERE, FAR].map(|tile| spawn(&mut large, "Rock", tile));
    let small = limited(|most| *most = Capacity { entities: 1, slots: 1, regions: 1 });
    let mut world = reopen(&large, small);
    let load = unload(&mut world, FAR);
    world.apply(load).unwrap();
    assert_eq!(world.hash(), large.hash());
    check_refused(&mut world, Command::spawn("Rock", HERE), Limit::Entities, 1);
}
