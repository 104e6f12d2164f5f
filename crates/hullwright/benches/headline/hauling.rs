//! Crew who tidy a strewn floor into zones.

use std::sync::Arc;

use hullwright::prelude::*;
use hullwright::world::crew::Zone;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{alternate, median, report, timed};

const CREW: i32 = 200;
const SIDE: u32 = 200;
/// Half of them stack.
const GOODS: [&str; 10] = [
    "Coal",
    "IronOre",
    "Log",
    "SteelSheet",
    "Berry",
    "Wrench",
    "Axe",
    "Hammer",
    "Crowbar",
    "FieldCoil",
];

/// Fifty zones of 6 by 6 on a lattice: four for each good, at two priorities, and ten for anything.
fn strewn(rules: &Arc<Rules>, items: usize) -> (World, Vec<EntityId>) {
    let (mut world, far) = (World::new(Arc::clone(rules)), SIDE.cast_signed() - 1);
    world.apply(Command::lay_floor("Plating", Tile::new(0, 0), Tile::new(far, far))).unwrap();
    for n in 0..50 {
        let corner = Tile::new(7 + n % 10 * 20, 17 + n / 10 * 40);
        let zone = Zone::new(corner, corner.offset(5, 5));
        let good = GOODS[(n + n / 10 * 3) as usize % GOODS.len()];
        let zone = if n / 10 == 2 {
            zone
        } else {
            zone.accepting([good]).with_priority(1 + (n / 10 % 2) as i8)
        };
        world.apply(Command::add_zone(zone)).unwrap();
    }
    let mut random = Pcg32::new(16, 1);
    let mut anywhere = || {
        let [x, y] = [(); 2].map(|()| (random.next_u32() % SIDE).cast_signed());
        Tile::new(x, y)
    };
    for good in GOODS.into_iter().cycle().take(items) {
        let (prototype, place) = (good.into(), anywhere().into());
        world.apply(Command::Stock { prototype, count: Count::ONE, place }).unwrap();
    }
    let hire = |_| {
        let (prototype, at) = (Some("Deckhand".into()), anywhere().centre());
        world.create(Command::SpawnActor { prototype, at, hands: 2 }).unwrap()
    };
    let crew = (0..CREW).map(hire).collect();
    world.drain_events().for_each(drop);
    (world, crew)
}

/// The CPU seconds until all is put away, and those of the longest tick.
fn tidy(rules: &Arc<Rules>, items: usize) -> (f64, f64) {
    let ((mut world, crew), mut all, mut worst) = (strewn(rules, items), 0.0, 0.0_f64);
    while crew.iter().any(|&id| world.entity(id).is_some_and(EntityRef::is_awake)) {
        let (time, _) = timed(|| world.tick().count());
        (all, worst) = (all + time, worst.max(time));
    }
    let is_left =
        |it: EntityRef<'_>| it.def().is_item && world.zone_at(it.position().tile()).is_none();
    assert!(!world.entities().any(is_left), "items are left");
    (all, worst)
}

pub(crate) fn run() {
    let (rules, mut worst) = (hullwright::load(&[hullwright::built_in_pack()]), Vec::new());
    let large = || {
        let (all, longest) = tidy(&rules, 20_000);
        worst.push(longest);
        all
    };
    let (small, large) = alternate(|| tidy(&rules, 2000).0, large);
    report("hauling.scale_ratio", large / small);
    report("hauling.us_per_item", large / 20_000.0 * 1e6);
    report("hauling.worst_tick_ms", median(worst) * 1e3);
}
