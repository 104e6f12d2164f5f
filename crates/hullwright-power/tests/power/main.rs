//! The power system, with nothing but the kernel and the standard mechanisms beneath it.

mod content;
mod controls;
mod flow;
mod model;
mod networks;
mod random;
mod saves;

use std::sync::{Arc, LazyLock};

use hullwright_content::{Content, Pack};
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Tile};
use hullwright_kernel::{Registry, Rules, World};
use hullwright_power::prelude::*;
use hullwright_power::{
    ConfigurePower, DeviceReport, NetworkReport, PowerSetting, Status, StatusChanged,
};
use hullwright_protocol::{Command, Event, Switch};

const CONTENT: &str = include_str!("content.yml");

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| compile(CONTENT));

fn compile(prototypes: &str) -> Arc<Rules> {
    let mut registry = Registry::default();
    hullwright_mechanisms::register(&mut registry);
    hullwright_power::register(&mut registry);
    Arc::new(Rules::compile(Content::load(&[Pack::from_yaml(prototypes)]), &registry))
}

fn tile(x: i32, y: i32, deck: i16) -> Tile {
    Tile { deck, ..Tile::new(x, y) }
}

/// Two decks of floor, which cross the border between regions at x = 16.
fn world() -> World {
    let mut world = World::new(Arc::clone(&RULES));
    for deck in [0, 1] {
        let floor = Command::lay_floor(Rules::FLOOR, tile(0, 0, deck), tile(20, 8, deck));
        world.apply(floor).unwrap();
    }
    world
}

fn spawn(world: &mut World, prototype: &str, x: i32, y: i32) -> EntityId {
    world.create(Command::spawn(prototype, Tile::new(x, y))).unwrap()
}

/// A cable along y = 0, with one device beside each piece.
fn row<const N: usize>(world: &mut World, prototypes: [&str; N]) -> [EntityId; N] {
    std::array::from_fn(|x| {
        spawn(world, "Cable", x as i32, 0);
        spawn(world, prototypes[x], x as i32, 1)
    })
}

fn stock(generator: EntityId, fuel: &str, count: u64) -> Command {
    let place = Place::Inside(generator, "fuel".into());
    Command::Stock { prototype: fuel.into(), count: Count(count), place }
}

fn set(target: EntityId, setting: PowerSetting) -> Command {
    Command::custom(&ConfigurePower { target, setting })
}

fn report(world: &World, device: EntityId) -> DeviceReport {
    world.entity(device).unwrap().power().unwrap()
}

fn network(world: &World, member: EntityId) -> NetworkReport {
    world.entity(member).unwrap().power_network().unwrap()
}

fn status(world: &World, device: EntityId) -> Status {
    report(world, device).status
}

fn is_powered(world: &World, entity: EntityId) -> bool {
    world.entity(entity).unwrap().is(Switch::Powered)
}

fn news(events: &[Event]) -> Vec<(EntityId, Status)> {
    let changes = events.iter().filter_map(Event::read::<StatusChanged>);
    changes.map(|change| (change.entity, change.status)).collect()
}
