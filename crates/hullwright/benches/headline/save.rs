//! Durable commits of one purchase, in a small world and in a large one.

use std::sync::Arc;
use std::time::Instant;

use hullwright::prelude::*;
use hullwright::save::{Saves, Slot, WorldSave};
use hullwright::shipyard::{Action, BuildingEvent, Shipyard};

use crate::{median, report};

const COMMITS: usize = 200;

fn ship_among(rules: &Arc<Rules>, entities: i32, saves: &Saves, slot: Slot) -> (Shipyard, World) {
    let (mut world, side) = (World::new(Arc::clone(rules)), entities.isqrt());
    let tile = |n: i32| Tile::new(16 + n % side, n / side);
    world.apply(Command::lay_floor("Plating", tile(0), tile(entities - 1))).unwrap();
    for n in 0..entities {
        world
            .apply(Command::spawn(
                ["Wall", "Crate", "SteelSheet", "Girder"][n as usize % 4],
                tile(n),
            ))
            .unwrap();
        world.drain_events();
    }
    let mut yard =
        Shipyard::start(WorldSave::new(saves.open(slot).unwrap()), &mut world, "Wren").unwrap();
    yard.send(&mut world, Action::OpenShop);
    (yard, world)
}

/// The seconds from the click to the data being on the disk. Most are spent waiting, so this is wall time.
fn purchase((yard, world): &mut (Shipyard, World)) -> f64 {
    yard.send(world, Action::Buy("Cannon".into()));
    let start = Instant::now();
    let events = yard.send(world, Action::ChooseRoom("battery".into()));
    let seconds = start.elapsed().as_secs_f64();
    assert!(events.contains(&BuildingEvent::Saved.into()));
    yard.send(world, BuildingEvent::Undo);
    seconds
}

pub(crate) fn run() {
    let (rules, folder) =
        (hullwright::load(&[hullwright::built_in_pack()]), tempfile::tempdir().unwrap());
    let saves = Saves::in_folder(folder.path());
    let mut small = ship_among(&rules, 10_000, &saves, Slot(0));
    let mut large = ship_among(&rules, 1_000_000, &saves, Slot(1));
    let (small, large) = (0..COMMITS).map(|_| (purchase(&mut small), purchase(&mut large))).unzip();
    let (small, large) = (median(small), median(large));
    report("save.edit_ratio", large / small);
    report("save.ms_per_purchase", large * 1e3);
}
