//! The engine, through the public API.

mod authoring;
mod blueprints;
mod cargo;
mod colony;
mod crew;
mod floor_plans;
mod kitchen;
mod maps;
mod menu;
mod navigation;
mod overlays;
mod own_work;
mod pictures;
mod replays;
mod scenarios;
mod ship;
mod snapshots;
mod waiting;

use std::sync::{Arc, LazyLock};

use hullwright::prelude::*;

static BUILT_IN: LazyLock<Arc<Rules>> =
    LazyLock::new(|| hullwright::load(&[hullwright::built_in_pack()]));

/// The built-in pack, with more prototypes.
fn rules_with(yaml: &str) -> Arc<Rules> {
    hullwright::load(&[hullwright::built_in_pack(), Pack::from_yaml(yaml)])
}

const SITE: Tile = Tile::new(1, 0);

/// A floored world, and an actor beside [`SITE`].
fn workshop(rules: &Arc<Rules>) -> (World, EntityId) {
    let mut world = World::new(Arc::clone(rules));
    world.apply(Command::lay_floor("Plating", Tile::new(-3, -3), Tile::new(3, 3))).unwrap();
    let builder = world.create(Command::spawn_actor(Tile::new(0, 0))).unwrap();
    (world, builder)
}

fn hands(actor: EntityId) -> Place {
    Place::Inside(actor, HANDS.into())
}
