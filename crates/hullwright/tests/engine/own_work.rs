//! A game's own goals, leaves, kinds of work and permits.

use std::fmt;
use std::sync::{Arc, LazyLock};

use hullwright::plan::tree::{Leaf, Tree};
use hullwright::prelude::*;
use hullwright::world::Custom;
use hullwright::world::crew::{
    CustomGoal, Duties, JobStatus, Priority, Request, Stall, Step, Worker,
};
use serde::{Deserialize, Serialize};

use crate::ship::{Ship, build};

/// Takes a rod and two seconds.
#[derive(Serialize, Deserialize)]
struct Polish;

impl Custom for Polish {
    const NAME: &'static str = "test.polish";
}

impl fmt::Display for Polish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("polish it")
    }
}

fn is_shiny(entity: EntityRef<'_>) -> bool {
    entity.is(Switch::Lit)
}

impl CustomGoal for Polish {
    const WORK: &'static str = "clean";

    fn check(&self, entity: EntityRef<'_>) -> Result<(), Refusal> {
        (!entity.def().is_item).then_some(()).ok_or(Refusal::NothingHappens)
    }

    fn is_met(&self, entity: EntityRef<'_>) -> bool {
        is_shiny(entity)
    }

    fn needs(&self, _: EntityRef<'_>) -> Vec<(Name, Count)> {
        vec![("Rod".into(), Count::ONE)]
    }

    fn perform(&self, worker: &mut Worker<'_, '_>) -> Step {
        let entity = worker.target()?;
        worker.approach(entity)?;
        worker.labour(Seconds::whole(2))?;
        worker.consume("Rod", 1)?;
        worker.world_mut().run_command(Command::SetSwitch {
            entity,
            switch: Switch::Lit,
            on: true,
        })?;
        Ok(())
    }
}

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let mut registry = hullwright::registry();
    registry
        .goal::<Polish>()
        .leaf("GoToCorner", |worker| worker.go_to(Tile::new(9, 9)))
        .work_permit(|crew, _, _| !crew.is(Switch::Weightless));
    Arc::new(Rules::compile(Content::load(&[hullwright::built_in_pack()]), &registry))
});

fn ship_with_anvil() -> (Ship, EntityId) {
    let mut ship = Ship::with_rules(&RULES, 9);
    ship.hire(Tile::new(0, 0));
    let anvil = ship.world.create(Command::spawn("Anvil", Tile::new(6, 6))).unwrap();
    (ship, anvil)
}

fn stall(ship: &Ship) -> Option<Stall> {
    match ship.world.jobs().next()?.status() {
        JobStatus::Stalled(stall) => Some(stall),
        _ => None,
    }
}

#[test]
fn crew_make_what_an_own_goal_needs_and_do_it_once_across_any_restore() {
    let (mut ship, anvil) = ship_with_anvil();
    ship.world.apply(Command::assign(anvil, Goal::custom(&Polish))).unwrap();
    ship.work_until_idle(5);
    assert!(matches!(stall(&ship), Some(Stall::Lacks(_))));
    assert_eq!(ship.world.jobs().next().unwrap().to_string(), "polish it");

    ship.stock("SteelSheet", 1, Tile::new(0, 5));
    let mut twin = ship.world.clone();
    for _ in 0..200 {
        ship.tick();
        twin = World::restore(Arc::clone(&RULES), &twin.snapshot()).unwrap();
        twin.run(Ticks(1));
    }
    assert_eq!(twin.hash(), ship.world.hash());
    assert!(is_shiny(ship.world.entity(anvil).unwrap()));
    assert_eq!((ship.count("Rod"), ship.world.jobs().count()), (1, 0));
}

#[test]
fn a_standing_goal_is_done_again_and_a_wrong_one_is_refused() {
    let (mut ship, entity) = ship_with_anvil();
    ship.stock("SteelRod", 5, Tile::new(0, 5));
    let request = Request { is_standing: true, ..Goal::custom(&Polish).into() };
    ship.world.apply(Command::assign(entity, request)).unwrap();
    for left in [4, 3] {
        ship.work_until_idle(30);
        assert_eq!(ship.count("Rod"), left);
        ship.world.apply(Command::SetSwitch { entity, switch: Switch::Lit, on: false }).unwrap();
    }
    let item = ship.world.create(Command::spawn("Wrench", Tile::new(1, 1))).unwrap();
    assert_eq!(
        ship.world.apply(Command::assign(item, Goal::custom(&Polish))),
        Err(Refusal::NothingHappens)
    );
    let mut plain = Ship::new(1);
    let anvil = plain.world.create(Command::spawn("Anvil", Tile::new(1, 1))).unwrap();
    assert!(matches!(
        plain.world.apply(Command::assign(anvil, Goal::custom(&Polish))),
        Err(Refusal::NoSystem(_))
    ));
}

#[test]
fn duties_and_permits_say_who_may() {
    let (mut ship, anvil) = ship_with_anvil();
    let entity = ship.crew[0];
    ship.stock("SteelRod", 5, Tile::new(0, 5));
    ship.world.apply(Command::set_duties(entity, Duties::only(["build"]))).unwrap();
    ship.world.apply(Command::assign(anvil, Goal::custom(&Polish))).unwrap();
    ship.work_until_idle(30);
    assert!(matches!(stall(&ship), Some(Stall::NobodyAllowed(_))));

    ship.world.apply(Command::SetSwitch { entity, switch: Switch::Weightless, on: true }).unwrap();
    ship.world.apply(Command::set_duties(entity, Duties::only(["clean"]))).unwrap();
    ship.work_until_idle(30);
    assert!(matches!(stall(&ship), Some(Stall::NobodyAllowed(_))));

    ship.world.apply(Command::SetSwitch { entity, switch: Switch::Weightless, on: false }).unwrap();
    ship.world.apply(Command::set_duties(entity, Duties::only(["clean"]))).unwrap();
    ship.work_until_idle(30);
    assert!(is_shiny(ship.world.entity(anvil).unwrap()));
}

#[test]
fn an_urgent_tree_with_an_own_leaf_interrupts_building() {
    let (mut ship, _) = ship_with_anvil();
    let crew = ship.crew[0];
    ship.stock("SteelSheet", 2, Tile::new(0, 1));
    ship.world.apply(Command::assign(crew, build("Girder", Tile::new(2, 1)))).unwrap();
    (0..15).for_each(|_| ship.tick());
    let tree = Tree::from(Leaf::call("GoToCorner"));
    ship.world
        .apply(Command::assign(
            crew,
            Request { priority: Priority::URGENT, ..Goal::Follow(tree).into() },
        ))
        .unwrap();
    while ship.world.entity(crew).unwrap().position().tile() != Tile::new(9, 9) {
        ship.tick();
        assert!(ship.count("Girder") == 0 && ship.world.now() < Tick(200));
    }
    ship.work_until_idle(30);
    assert_eq!((ship.count("Girder"), ship.count("Steel")), (1, 0));
}
