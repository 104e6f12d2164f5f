//! Stockpiles, bills, harvests, large machines and blueprints, at random.

use std::collections::BTreeMap;

use hullwright::prelude::*;
use hullwright::world::RegionSnapshot;
use hullwright::world::blueprint::{Blueprint, CancelPlan, Paste, PlanId};
use hullwright::world::crew::{Duties, Priority, Repeat, Request, StockLimits, WorkType, Zone};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::BUILT_IN;
use crate::ship::Ship;

const SIDE: i32 = 21;
const ITEMS: [&str; 10] = [
    "SteelSheet",
    "Log",
    "Coal",
    "Berry",
    "IronOre",
    "Axe",
    "Pickaxe",
    "Wrench",
    "Crowbar",
    "Hammer",
];
const THINGS: [&str; 12] = [
    "Tree",
    "Tree",
    "IronVein",
    "BerryBush",
    "Sawmill",
    "Shelf",
    "Bin",
    "Crate",
    "Anvil",
    "Wall",
    "Duct",
    "SolarPanel",
];
const WISHES: [&str; 5] = ["Log", "SteelRod", "Berry", "IronOre", "Wrench"];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(
            std::env::var("PROPTEST_RNG_SEED").map_or(16, |seed| seed.parse().unwrap()),
        ),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

fn tile([_, b, c]: [usize; 3]) -> Tile {
    Tile::new(b as i32 % (SIDE + 1), c as i32 % (SIDE + 1))
}

fn zone(numbers @ [a, b, c]: [usize; 3]) -> Zone {
    let from = tile(numbers);
    let mut zone =
        Zone::new(from, from.offset(a as i32 % 3, a as i32 / 3 % 2)).with_priority((b % 4) as i8);
    zone.storage.stacks = [1, 2, 20][c % 3];
    if a % 2 == 0 { zone } else { zone.accepting([b, c].map(|n| ITEMS[n % ITEMS.len()])) }
}

fn stock(numbers @ [a, ..]: [usize; 3]) -> Command {
    let count = Count(if a % ITEMS.len() < 5 { 1 + a as u64 % 45 } else { 1 });
    Command::Stock { prototype: ITEMS[a % ITEMS.len()].into(), count, place: tile(numbers).into() }
}

/// A command of the sort `roll`, about the things that the other numbers pick.
fn command(
    ship: &Ship,
    roll: u8,
    numbers @ [a, b, c]: [usize; 3],
    away: &mut Option<Box<RegionSnapshot>>,
) -> Option<Command> {
    let (world, at, facing) = (&ship.world, tile(numbers), Direction::ALL[a / 12 % 4]);
    let pick = |keep: fn(&EntityRef<'_>) -> bool| {
        let all = Vec::from_iter(world.entities().filter(keep).map(EntityRef::id));
        all.get(a % all.len().max(1)).copied()
    };
    let (fixed, crew) =
        (pick(|it| !it.def().is_item && !it.is_actor()), ship.crew[a % ship.crew.len()]);
    let (item, count) = (Name::new(WISHES[b % WISHES.len()]), Count(1 + c as u64 % 12));
    Some(match roll {
        0..=4 => stock(numbers),
        5..=8 => Command::Spawn {
            prototype: THINGS[a % THINGS.len()].into(),
            place: at.into(),
            rotation: facing.into(),
            count: None,
        },
        9..=11 => Command::add_zone(zone(numbers)),
        12 => Command::SetZone {
            zone: world.zones().nth(b % 3)?.0,
            to: (c % 2 == 0).then(|| zone(numbers).into()),
        },
        13..=14 => {
            let repeat = [Repeat::Until(count), Repeat::Times(count), Repeat::Forever][a % 5 % 3];
            Command::assign(fixed?, Goal::Bill { item, repeat })
        }
        15 => {
            let limits = StockLimits {
                until: [("Plank".into(), count)].into(),
                keep: [(item, count)].into(),
            };
            Command::SetLimits {
                entity: pick(|it| it.prototype() == "Sawmill")?,
                limits: limits.into(),
            }
        }
        16 => Command::assign(pick(|it| it.harvests_left() > Count::ZERO)?, Goal::Harvest),
        17 => Command::assign(fixed?, Goal::Dismantle),
        18 => Command::SetSwitch { entity: fixed?, switch: Switch::Anchored, on: false },
        19 => Command::assign(
            pick(|it| !it.def().is_item && it.is_loose() && !it.is_actor())?,
            Goal::Move { to: at, facing },
        ),
        20..=21 => {
            let plan = match b % 3 {
                0 => BUILT_IN.blueprint("Storeroom").ok()?.clone(),
                1 => Blueprint::of("Sawmill"),
                _ => Blueprint::copy(world, at.offset(-4, -4), at).ok()?.mirrored(&BUILT_IN),
            };
            Command::custom(&Paste { skips_misfits: true, ..Paste::new(plan.turned(facing), at) })
        }
        22 => Command::custom(&CancelPlan(PlanId(1 + b as u64 % 4))),
        23 => {
            Command::set_duties(crew, Duties::only([b, c, a].map(|n| WorkType::standard()[n % 5])))
        }
        24 => Command::assign(crew, Request { priority: Priority::URGENT, ..Goal::Go(at).into() }),
        25 => Command::Delete { entity: pick(|_| true)? },
        26 => {
            Command::assign(fixed?, Request { is_standing: true, ..Goal::have(item, count).into() })
        }
        _ => away
            .take()
            .map_or(Command::Unload { region: at.region() }, |region| Command::Load { region }),
    })
}

fn crewed() -> Ship {
    let mut ship = Ship::new(SIDE);
    (0..4).for_each(|n| ship.hire(Tile::new(4 * n + 3, 9)));
    ship
}

/// Where each loose item lies, and how many it is.
fn loose(world: &World) -> BTreeMap<EntityId, (Tile, Count)> {
    let items = world.entities().filter(|it| it.def().is_item && it.holder().is_none());
    items.map(|it| (it.id(), (it.position().tile(), it.count()))).collect()
}

/// The priority of the zone on a tile, if that takes an item.
fn rank(world: &World, at: Tile, item: Name) -> Option<Priority> {
    let storage = &world.zone(world.zone_at(at)?)?.storage;
    storage.accepts.as_ref().is_none_or(|all| all.contains(&item)).then_some(storage.priority)
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn in_a_random_colony_a_restored_twin_agrees_the_books_balance_and_all_comes_to_rest(
        script in prop::collection::vec((0..28_u8, prop::array::uniform3(0..1000_usize), 0..25_u8), 60..140),
    ) {
        let (mut ship, mut away) = (crewed(), None);
        for (roll, numbers, ticks) in script {
            let command = command(&ship, roll, numbers, &mut away);
            let unloaded = ship.play_beside_restored_twin(command, ticks);
            away = away.or(unloaded);
        }
        if let Some(region) = away {
            ship.world.apply(Command::Load { region }).unwrap();
        }
        // Berries grow for ever.
        let bushes = ship.world.entities().filter(|it| it.prototype() == "BerryBush").map(EntityRef::id);
        for entity in Vec::from_iter(bushes) {
            ship.world.apply(Command::Delete { entity }).unwrap();
        }
        // A tile at which something went wrong is left alone for two minutes.
        let mut rest = || {
            ship.work_until_idle(1200);
            (0..3000).for_each(|_| ship.tick());
            ship.work_until_idle(1200);
            loose(&ship.world)
        };
        rest();
        prop_assert_eq!(rest(), rest());
        ship.check_books();
    }

    #[test]
    fn haulers_carry_a_thing_only_to_a_better_place_and_leave_nothing_that_has_one(
        zones in prop::collection::vec(prop::array::uniform3(0..1000_usize), 1..9),
        items in prop::collection::vec(prop::array::uniform3(0..1000_usize), 20..90),
    ) {
        let mut ship = crewed();
        for command in zones.into_iter().map(zone).map(Command::add_zone).chain(items.into_iter().map(stock)) {
            ship.world.apply(command).unwrap();
        }
        // For each good, how well its units lay and where, when none of it was being carried.
        let mut last = BTreeMap::<Name, (u64, Vec<_>)>::new();
        for _ in 0..20_000 {
            let (world, mut now) = (&ship.world, BTreeMap::<Name, (u64, Vec<_>)>::new());
            for (id, (at, count)) in loose(world) {
                let good = world.entity(id).unwrap().prototype();
                let (worth, places) = now.entry(good).or_default();
                *worth += count.0 * rank(world, at, good).map_or(0, |own| 1 + u64::from(own.0.unsigned_abs()));
                places.push((id, at));
            }
            let carried = ship.crew.iter().flat_map(|&id| world.entity(id).unwrap().all_contents());
            carried.for_each(|item| _ = now.remove(&item.def().id));
            for (good, new) in now {
                let old = last.insert(good, new.clone());
                prop_assert!(old.is_none_or(|old| old == new || old.0 < new.0), "{good} was moved for nothing");
            }
            ship.tick();
            if !ship.is_astir() {
                break;
            }
        }
        prop_assert!(!ship.is_astir());
        ship.check_books();
        let (world, all) = (&ship.world, loose(&ship.world));
        let floor = Tile::new(0, 0).through(Tile::new(SIDE, SIDE));
        let bare = Vec::from_iter(floor.filter(|&at| all.values().all(|own| own.0 != at)));
        for (&id, &(at, _)) in &all {
            let item = world.entity(id).unwrap().prototype();
            prop_assert!(bare.iter().all(|&free| rank(world, free, item) <= rank(world, at, item)), "{item} at {at:?}");
        }
        prop_assert!(ship.crew.iter().all(|&id| world.entity(id).unwrap().all_contents().count() == 0));
    }
}
