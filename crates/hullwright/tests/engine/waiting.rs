//! What the host is told of jobs that wait, and what they cost meanwhile.

use std::sync::Arc;

use hullwright::prelude::*;
use hullwright::world::crew::{JobStatus, Stall};

use crate::BUILT_IN;

/// A floor with one crew member, and a wall planned at `9,9`.
fn site() -> (World, EntityId) {
    let mut world = World::new(Arc::clone(&BUILT_IN));
    world.apply(Command::lay_floor("Plating", Tile::new(-9, -9), Tile::new(9, 9))).unwrap();
    let (prototype, at) = (Some("Deckhand".into()), Tile::new(0, 0).centre());
    let crew = world.create(Command::SpawnActor { prototype, at, hands: 2 }).unwrap();
    let (structure, at) = ("Wall".into(), Tile::new(9, 9).centre());
    let goal = Goal::BuildAt { structure, at, facing: Direction::South };
    world.apply(Command::assign(crew, goal)).unwrap();
    (world, crew)
}

fn wall_in(world: &mut World, middle: Tile) -> Vec<EntityId> {
    let around = middle.offset(-2, -2).through(middle.offset(2, 2));
    let ring = around.filter(|at| (at.x - middle.x).abs().max((at.y - middle.y).abs()) == 2);
    ring.map(|at| world.create(Command::spawn("Wall", at)).unwrap()).collect()
}

/// The events of five seconds, and those since the last tick.
fn events(world: &mut World) -> Vec<Event> {
    (0..100).flat_map(|_| Vec::from_iter(world.tick())).collect()
}

fn causes_told(world: &mut World) -> Vec<Stall> {
    let told = events(world).into_iter().filter_map(|event| match event {
        Event::JobWaiting { stall, .. } => Some(*stall),
        _ => None,
    });
    told.collect()
}

#[test]
fn each_cause_is_told_once_and_is_the_jobs_status() {
    let (mut world, _) = site();
    let status = |world: &World| world.jobs().next().unwrap().status();
    let told = causes_told(&mut world);
    assert!(matches!(told[..], [Stall::Lacks(_)]), "{told:?}");
    assert_eq!(status(&world), JobStatus::Stalled(told[0].clone()));

    let walls = wall_in(&mut world, Tile::new(-5, -5));
    world.apply(Command::spawn_stack("SteelSheet", 4, Tile::new(-5, -5))).unwrap();
    let out_of_reach = Stall::OutOfReach(vec!["SteelSheet".into()]);
    assert_eq!(causes_told(&mut world), std::slice::from_ref(&out_of_reach));
    assert_eq!(status(&world), JobStatus::Stalled(out_of_reach));

    world.apply(Command::Delete { entity: walls[2] }).unwrap();
    world.run(Ticks(600));
    assert_eq!(world.jobs().count(), 0);
}

#[test]
fn one_who_is_walled_in_or_let_out_says_so() {
    let (mut world, id) = site();
    let news = |world: &mut World| {
        let told = events(world).into_iter().filter_map(|event| match event {
            Event::ShutIn { crew, is_shut_in } => Some((crew, is_shut_in)),
            _ => None,
        });
        Vec::from_iter(told)
    };
    assert_eq!(news(&mut world), []);
    let walls = wall_in(&mut world, Tile::new(0, 0));
    assert_eq!(news(&mut world), [(id, true)]);
    world.apply(Command::Delete { entity: walls[2] }).unwrap();
    assert_eq!(news(&mut world), [(id, false)]);
}

#[test]
fn crew_sleep_through_changes_that_cannot_help_a_blocked_job() {
    let (mut world, crew) = site();
    world.apply(Command::spawn("Furnace", Tile::new(2, 2))).unwrap();
    let bin = world.create(Command::spawn("Bin", Tile::new(1, 0))).unwrap();
    let container = world.entity(bin).unwrap().containers().next().unwrap();
    let add_coal = |world: &mut World| {
        let (prototype, place) = ("Coal".into(), Place::Inside(bin, container));
        world.apply(Command::Stock { prototype, count: Count::ONE, place }).unwrap();
    };
    add_coal(&mut world);
    world.run(Ticks(40));
    for _ in 0..50 {
        add_coal(&mut world);
        assert!(!world.entity(crew).unwrap().is_awake());
        world.run(Ticks(1));
    }
    world.apply(Command::spawn_stack("IronOre", 8, Tile::new(-3, 0))).unwrap();
    assert!(world.entity(crew).unwrap().is_awake());
}
