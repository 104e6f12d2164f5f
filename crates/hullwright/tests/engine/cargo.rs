//! Cargo in a world: what a scenario cannot see.

use hullwright::Face;
use hullwright::prelude::*;
use hullwright::world::SlotId;
use hullwright::world::behaviour::{Mechanism, Occasion};
use hullwright::world::cargo::{Flow, Machine, Refit, Setting, Status, Ware};
use serde::{Deserialize, Serialize};

use crate::{BUILT_IN, rules_with, workshop};

fn place(world: &mut World, prototype: &str, x: i32) -> EntityId {
    let (place, rotation) = (Tile::new(x, 1).into(), Direction::West.into());
    world
        .create(Command::Spawn { prototype: prototype.into(), place, rotation, count: None })
        .unwrap()
}

fn stock(world: &mut World, block: EntityId, count: u64) {
    let place = Place::Inside(block, "input".into());
    world.apply(Command::Stock { prototype: "Coal".into(), count: Count(count), place }).unwrap();
}

fn held(world: &World, block: EntityId) -> u64 {
    world.entity(block).unwrap().all_contents().map(|item| item.count().0).sum()
}

/// Links to no machine from its east, refuses while it sulks, and writes down its links.
#[derive(Debug)]
struct Fussy;

#[derive(Default, Serialize, Deserialize)]
struct Mood {
    sulks: bool,
    diary: String,
}

impl EntityData for Mood {
    const KEY: &str = "mood";
}

impl Mechanism for Fussy {
    fn allows_link(&self, _: EntityRef<'_>, face: Face, other: EntityRef<'_>) -> bool {
        face != Face::East || other.def().cargo_block().is_none()
    }

    fn allows_cargo(&self, entity: EntityRef<'_>, _: SlotId, _: &Ware, _: Flow) -> bool {
        !entity.data::<Mood>().is_some_and(|mood| mood.sulks)
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        if let Occasion::Linked(_) | Occasion::Unlinked(_) = occasion {
            let mut mood: Mood = world.entity(id).unwrap().data().unwrap_or_default();
            mood.diary += &format!("{occasion:?} ");
            world.set_data(id, &mood);
        }
    }
}

#[test]
fn only_a_loose_piece_says_that_it_is_not_in_place() {
    let (mut world, _) = workshop(&BUILT_IN);
    let entity = place(&mut world, "CargoBuffer", 0);
    for (on, status) in [(false, Status::NotInPlace), (true, Status::NoLink)] {
        world.apply(Command::SetSwitch { entity, switch: Switch::Anchored, on }).unwrap();
        assert_eq!(world.entity(entity).unwrap().cargo_status(Face::East), status);
    }
    let duct = place(&mut world, "Duct", 3);
    assert_eq!(world.entity(duct).unwrap().cargo_status(Face::East), Status::NoGroup);
}

#[test]
fn a_game_can_cancel_links_veto_transfers_and_hear_of_both() {
    let mut registry = hullwright::registry();
    registry.component("Fussy", |_, def, _| {
        def.add_mechanism(Fussy);
        Ok(())
    });
    let yaml =
        "- {type: entity, id: FussyBuffer, parent: CargoBuffer, components: [{type: Fussy}]}";
    let content = Content::load(&[hullwright::built_in_pack(), Pack::from_yaml(yaml)]);
    let (mut world, _) = workshop(&Rules::compile(content, &registry).into());
    let [giver, fussy, _] = [("CargoBuffer", 0), ("FussyBuffer", 1), ("CargoBuffer", 2)]
        .map(|(prototype, x)| place(&mut world, prototype, x));
    let links: Vec<_> =
        world.drain_events().filter(|e| matches!(e, Event::Linked { .. })).collect();
    assert_eq!(links, [Event::Linked { entity: fussy, face: Face::West, other: giver }]);

    let mood = world.entity(fussy).unwrap().data::<Mood>().unwrap();
    world.apply(Command::set_data(fussy, &Mood { sulks: true, ..mood })).unwrap();
    stock(&mut world, giver, 5);
    assert!(!world.run(Ticks(60)).iter().any(|event| matches!(event, Event::Carried { .. })));
    assert_eq!(world.entity(giver).unwrap().cargo_status(Face::East), Status::Vetoed);
    assert_eq!(world.cargo_stats().awake, 0);

    let mood = world.entity(fussy).unwrap().data::<Mood>().unwrap();
    world.apply(Command::set_data(fussy, &Mood { sulks: false, ..mood })).unwrap();
    let good = Good::Stack("Coal".into());
    assert_eq!(
        world.run(Ticks(20)),
        [Event::Carried { from: giver, to: fussy, good, count: Count::ONE }]
    );

    world.apply(Command::Delete { entity: giver }).unwrap();
    let unlinked = Event::Unlinked { entity: giver, face: Face::East, other: Some(fussy) };
    assert_eq!(world.drain_events().filter(|event| *event == unlinked).count(), 1);
    let mood = world.entity(fussy).unwrap().data::<Mood>().unwrap();
    assert_eq!(mood.diary, "Linked(West) Unlinked(West) ");
}

#[test]
fn a_snapshot_opens_on_content_in_which_blocks_have_changed() {
    let with = |components: &str| {
        rules_with(&format!(
            "- {{type: entity, id: Tank, components: [{{type: Transform, anchored: true}}, {components}]}}"
        ))
    };
    let tank = |slots| {
        format!("{{type: Logistics, groups: {{input: {{slots: {slots}}}}}, faces: {{all: input}}}}")
    };
    let (mut world, _) = workshop(&with(&tank(2)));
    let [silo, target] = [("Silo", 0), ("Tank", 1)].map(|(id, x)| place(&mut world, id, x));
    stock(&mut world, silo, 500);
    world.run(Ticks(20 * 20));
    assert_eq!(held(&world, target), 128);

    let as_buffer = "{type: CargoMachine, kind: Buffer}".to_owned();
    for (components, expected) in [
        (tank(1), 128),
        (tank(3), 192),
        (as_buffer, 128),
        ("{type: CargoDuct}".into(), 128),
        ("{type: Item}".into(), 128),
    ] {
        let mut edited = World::restore(with(&components), &world.snapshot()).unwrap();
        edited.run(Ticks(20 * 20));
        assert_eq!(
            [held(&edited, target), held(&edited, silo)],
            [expected, 500 - expected],
            "{components}"
        );
    }
}

#[test]
fn all_prototypes_of_a_stack_are_one_ware() {
    let rules = rules_with(
        "- {type: entity, id: CoalSack, parent: Coal, components: [{type: Stack, count: 9}]}",
    );
    let (mut world, _) = workshop(&rules);
    let filter = place(&mut world, "CargoFilter", 0);
    let refit = |id: &str| Refit::Setting(Setting::Samples(vec![id.into()]));
    assert_eq!(
        world.apply(Command::Refit { entity: filter, refit: refit("Wall") }),
        Err(Refusal::NotAnItem("Wall".into()))
    );
    world.apply(Command::Refit { entity: filter, refit: refit("CoalSack") }).unwrap();
    world.apply(Command::spawn("CoalSack", Place::Inside(filter, "input".into()))).unwrap();
    stock(&mut world, filter, 1);
    let filter = world.entity(filter).unwrap();
    assert_eq!(filter.contents("left").map(|item| item.count()).collect::<Vec<_>>(), [Count(10)]);
    assert_eq!(
        filter.cargo_block().unwrap().machine.as_deref(),
        Some(&Machine::Filter { samples: vec!["Coal".into()] })
    );
}

#[test]
fn of_two_on_a_tile_the_second_takes_over_when_the_first_goes() {
    let (mut world, _) = workshop(&BUILT_IN);
    let [_, first, second] = [0, 1, 1].map(|x| place(&mut world, "Duct", x));
    assert_eq!(world.cargo_on(Tile::new(1, 1)).map(EntityRef::id), Some(first));
    assert_eq!(world.take_duct_displays().added.len(), 1);
    world.apply(Command::Delete { entity: first }).unwrap();
    assert!(world.entity(second).unwrap().cargo_links().has(Face::West));
    assert_eq!(world.take_duct_displays(), Default::default());
}

#[test]
fn mistakes_in_cargo_components_are_reported() {
    for (component, words) in [
        ("CargoMachine, kind: Spliter", "one of `Extractor`"),
        ("CargoMachine, kind: Meter, window: 2", "from 4 to 120"),
        ("CargoMachine, kind: Buffer, open: true", "no such setting"),
        ("CargoMachine, kind: Buffer, front: up", "cannot tilt"),
        ("CargoMachine, kind: Filter, samples: [IronOr]", "did you mean `IronOre`"),
        ("Logistics, groups: {a: {slots: 0}}", "from 1 to 256"),
        ("Logistics, groups: {a: {of: b}}", "found `b`"),
        ("Logistics, groups: {a: {}}, faces: {top: a}", "found `top`"),
        ("Logistics, groups: {a: {}}, faces: {up: b}", "one of `a`, `none`"),
        ("Logistics}, {type: CargoDuct", "only one of"),
    ] {
        let rules =
            rules_with(&format!("- {{type: entity, id: X, components: [{{type: {component}}}]}}"));
        let [problem] = rules.problems() else { panic!("{component}: {:?}", rules.problems()) };
        assert!(problem.to_string().contains(words), "{problem}");
    }
}
