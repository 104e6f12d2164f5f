//! Blueprints as values and as text. The scenarios build them.

use hullwright::prelude::*;
use hullwright::world::blueprint::{Blueprint, Paste};
use hullwright::world::crew::StockLimits;

use crate::{BUILT_IN, SITE, hands, rules_with, workshop};

/// A turned machine with a limit, a bill, a cargo machine with a setting, and floors.
fn works() -> Blueprint {
    let (mut world, _) = workshop(&BUILT_IN);
    let mut spawn = |prototype: &str, x, y, facing: Direction| {
        let (prototype, place) = (prototype.into(), Tile::new(x, y).into());
        world
            .create(Command::Spawn { prototype, place, rotation: facing.into(), count: None })
            .unwrap()
    };
    let (mill, anvil) =
        (spawn("Sawmill", -1, 1, Direction::East), spawn("Anvil", 2, 2, Direction::South));
    spawn("CargoFilter", 1, 1, Direction::West);
    let limits = StockLimits { until: [("Plank".into(), Count(7))].into(), ..Default::default() };
    world.apply(Command::SetLimits { entity: mill, limits: limits.into() }).unwrap();
    world.apply(Command::assign(anvil, Goal::keep_in_stock("Wrench", 2))).unwrap();
    Blueprint::copy(&world, Tile::new(-2, 1), Tile::new(2, 3)).unwrap()
}

#[test]
fn text_holds_all_of_a_blueprint() {
    let plan = works();
    assert_eq!((plan.floors.len(), plan.pieces.len()), (15, 3));
    let text = plan.to_yaml("Works");
    assert!(text.contains("Plank") && text.contains("Wrench"), "{text}");
    assert_eq!(Blueprint::from_yaml("works.yml", text, &BUILT_IN), Ok(plan));
}

#[test]
fn four_turns_or_two_mirrors_change_nothing() {
    let plan = works();
    let turned = plan.clone().turned(Direction::East);
    assert_ne!(turned, plan);
    assert_eq!((0..3).fold(turned, |plan, _| plan.turned(Direction::East)), plan);
    let mirrored = plan.clone().mirrored(&BUILT_IN);
    for (new, old) in mirrored.pieces.iter().zip(&plan.pieces) {
        assert_eq!(new.covers(&BUILT_IN).low().x, -old.covers(&BUILT_IN).high().x);
    }
    assert_eq!(mirrored.mirrored(&BUILT_IN), plan);
}

#[test]
fn a_wrong_blueprint_is_a_problem_at_its_line() {
    let rules =
        rules_with("- type: blueprint\n  id: Hut\n  map: '#x'\n  legend:\n    '#': {spawn: Wal}");
    let problems = Vec::from_iter(rules.problems().iter().map(ToString::to_string)).concat();
    assert!(
        problems.contains("`Wal`") && problems.contains(":5:") && problems.contains("no `x`"),
        "{problems}"
    );
    assert!(rules.blueprint("Hut").is_err());
}

#[test]
fn any_player_builds_or_removes_a_ghost_of_the_colony() {
    let (mut world, player) = workshop(&BUILT_IN);
    let mut plan = |at| {
        let plan =
            world.paste(&Paste { build: None, ..Paste::new(Blueprint::of("Shelf"), at) }).unwrap();
        world.left_of_plan(plan).next().unwrap().id()
    };
    let (target, ghost) = (plan(SITE), plan(Tile::new(0, 1)));
    world.apply(Command::spawn_stack("Log", 2, hands(player))).unwrap();
    world.act(player, Act::Use { target }).unwrap();
    world.act(player, Act::RemoveGhost { ghost }).unwrap();
    world.run(Ticks(60));
    let left = world.entities().filter(|it| !it.is_actor()).map(|it| (it.prototype(), it.ghost()));
    assert_eq!(Vec::from_iter(left), [("Shelf".into(), None)]);
}
