//! The journal tells a system of the changes that it asked for.

use hullwright_core::view::Place;
use hullwright_core::{Angle, Decimal, Face, Quantity};

use crate::support::*;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Ear {
    #[serde(skip)]
    heard: Vec<Change>,
}

impl State for Ear {
    const NAME: &'static str = "ear";
}

impl System for Ear {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup
            .listen(Changes::all(), |def| def.id == "Probe" || def.id == "Tank")
            .on_change(|world, change| world.system_mut::<Self>().heard.push(change));
    }
}

#[derive(Serialize, Deserialize)]
struct Paint(u8);

impl EntityData for Paint {
    const KEY: &'static str = "paint";
}

const ABOVE: Tile = Tile { deck: 1, ..HERE };

fn floored() -> World {
    let mut world = World::new(rules_of(Registry::standard().system::<Ear>()));
    world.apply(Command::lay_floor("Plating", Tile::new(0, 0), Tile::new(3, 3))).unwrap();
    world.apply(Command::lay_floor("Plating", ABOVE, ABOVE)).unwrap();
    world
}

fn take(world: &mut World) -> Vec<Change> {
    world.lend_state(|world| std::mem::take(&mut world.system_mut::<Ear>().heard))
}

fn hear(world: &mut World, command: Command) -> Vec<Change> {
    take(world);
    world.apply(command).unwrap();
    take(world)
}

fn anchor(entity: EntityId, on: bool) -> Command {
    Command::SetSwitch { entity, switch: Switch::Anchored, on }
}

#[test]
fn an_entity_is_heard_of_from_spawning_to_deleting() {
    let (mut world, tile, next) = (floored(), HERE, HERE.offset(1, 0));
    take(&mut world);
    let entity = spawn(&mut world, "Probe", tile);
    let kind = world.find(entity).unwrap().kind();
    let heard = take(&mut world);
    assert_eq!(heard, [Change::Spawned { entity }, Change::Entered { entity, tile }]);
    let rotation = Angle::from_degrees(Decimal::whole(90));
    let heard = hear(&mut world, Command::Rotate { entity, rotation });
    assert_eq!(heard, [Change::Turned { entity, tile }]);
    let heard = hear(&mut world, Command::Move { entity, to: next.into() });
    assert_eq!(heard, [Change::Left { entity, tile }, Change::Entered { entity, tile: next }]);
    let heard = hear(&mut world, Command::Delete { entity });
    assert_eq!(heard, [Change::Left { entity, tile: next }, Change::Deleted { entity, kind }]);
}

#[test]
fn switches_contents_reagents_and_data_are_heard_of() {
    let (mut world, tile) = (floored(), HERE);
    let entity = spawn(&mut world, "Tank", tile);
    let heard = hear(&mut world, anchor(entity, true));
    assert_eq!(heard, [Change::Switched { entity, tile, switch: Switch::Anchored, on: true }]);
    assert_eq!(hear(&mut world, anchor(entity, true)), []);

    let heard = hear(&mut world, Command::spawn("Rock", Place::Inside(entity, "hold".into())));
    let slot = world.find(entity).unwrap().slots("hold".into())[0];
    assert_eq!(heard, [Change::Contents { entity, tile, slot }]);

    let (solution, reagent, quantity) =
        ("main".into(), "Water".into(), Quantity::from(Decimal::whole(1)));
    let heard = hear(&mut world, Command::AddReagent { entity, solution, reagent, quantity });
    assert_eq!(heard, [Change::Reagents { entity, tile }]);
    let heard = hear(&mut world, Command::set_data(entity, &Paint(1)));
    assert_eq!(heard, [Change::Data { entity, tile }]);
}

#[test]
fn definitions_that_fail_the_filter_are_not_heard_of() {
    let mut world = floored();
    take(&mut world);
    let entity = spawn(&mut world, "Rock", HERE);
    spawn(&mut world, "Post", HERE.offset(1, 0));
    world.apply(Command::set_data(entity, &Paint(1))).unwrap();
    world.apply(Command::Delete { entity }).unwrap();
    assert_eq!(take(&mut world), []);
}

#[test]
fn anchored_neighbours_and_floors_are_heard_of_also_across_decks() {
    for (near, face) in [(HERE.offset(1, 0), Face::East), (ABOVE, Face::Up)] {
        let mut world = floored();
        let entity = spawn(&mut world, "Probe", HERE);
        let news = Change::Neighbour { entity, tile: HERE, face };
        take(&mut world);
        let post = spawn(&mut world, "Post", near);
        assert_eq!(take(&mut world), [news]);
        assert_eq!(hear(&mut world, anchor(post, false)), [news]);
        assert_eq!(hear(&mut world, anchor(post, true)), [news]);
        assert_eq!(hear(&mut world, Command::Delete { entity: post }), [news]);
        let heard = hear(&mut world, Command::SetFloor { from: near, to: near, floor: None });
        assert_eq!(heard, [Change::Floor { tile: near }, news]);
    }
}

#[test]
fn what_is_loose_or_diagonal_is_no_neighbour() {
    let mut world = floored();
    spawn(&mut world, "Probe", HERE);
    assert_eq!(hear(&mut world, Command::spawn("Rock", HERE.offset(1, 0))), []);
    assert_eq!(hear(&mut world, Command::spawn("Post", HERE.offset(1, 1))), []);
}

#[test]
fn loading_makes_no_entries_for_entities() {
    let (mut world, region) = (floored(), HERE.region());
    let tank = spawn(&mut world, "Tank", HERE);
    world.apply(Command::spawn("Probe", Place::Inside(tank, "hold".into()))).unwrap();
    spawn(&mut world, "Post", HERE.offset(1, 0));
    spawn(&mut world, "Probe", ABOVE.offset(1, 0));
    let mut world = World::restore(world.rules().clone(), &world.snapshot()).unwrap();
    assert_eq!(take(&mut world), []);
    let load = unload(&mut world, HERE);
    assert_eq!(take(&mut world), [Change::RegionUnloaded { region }]);
    assert_eq!(hear(&mut world, load), [Change::RegionLoaded { region }]);
}
