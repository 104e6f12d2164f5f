//! Many crew at once, and crew in a world that changes at random.

use hullwright::prelude::*;
use hullwright::world::RegionSnapshot;
use hullwright::world::crew::{JobStatus, Priority, Request, Stall, Traits};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::BUILT_IN;
use crate::ship::{Ship, build};

/// Fifty crew, with one of each tool and station between them.
fn crowded_ship() -> Ship {
    let mut ship = Ship::new(30);
    Tile::new(10, 0).through(Tile::new(19, 4)).for_each(|tile| ship.hire(tile));
    for (n, prototype) in (0..).zip(["Wrench", "Screwdriver", "Furnace", "Loom", "Anvil", "Hammer"])
    {
        ship.stock(prototype, 1, Tile::new(1, 3 * n));
    }
    ship
}

#[test]
fn fifty_crew_finish_all_that_scarce_stock_allows_and_lose_nothing() {
    let mut ship = crowded_ship();
    // Just what 5 shield generators and 30 walls take, scattered, and 10 walls too many.
    for n in 0..35 {
        ship.stock("SteelSheet", 3, Tile::new(3 + n % 7 * 4, 6 + n / 7));
    }
    for (n, (prototype, count)) in
        (0..).zip([("IronOre", 40), ("CopperOre", 10), ("Quartz", 20), ("Coal", 10)])
    {
        ship.stock(prototype, count, Tile::new(29, n));
    }
    (0..40).for_each(|n| ship.order("Wall", Tile::new(5 + n % 20, 20 + n / 20 * 3)));
    for n in 0..5 {
        let goal = build("ShieldGenerator", Tile::new(5 + 4 * n, 28));
        let request = Request { priority: Priority(1), ..goal.into() };
        ship.world.apply(Command::assign(ship.crew[0], request)).unwrap();
    }
    ship.work_until_idle(1200);

    ship.check_books();
    assert_eq!(ship.stalls, 0, "somebody found their claim gone");
    let built = ["Girder", "Wrench", "Furnace"].map(|id| ship.count(id));
    assert_eq!(built, [0, 1, 1], "nothing is left half done, and no equipment is made twice");
    let (shields, walls) = (ship.count("ShieldGenerator"), ship.count("Wall"));
    let left = ship.count("Steel") + ship.count("IronOre");
    assert_eq!(2 * (4 * walls + 4 * shields + left) + 2 * shields + ship.count("Rod"), 2 * 145);
    assert_eq!((shields, walls), (5, 30));
    for job in ship.world.jobs() {
        assert!(matches!(job.status(), JobStatus::Stalled(Stall::Lacks(_))), "{job}");
    }
}

#[test]
fn fifty_crew_pass_two_tools_round_without_deadlock() {
    let mut ship = crowded_ship();
    for n in 0..60 {
        let girder =
            ship.world.create(Command::spawn("Girder", Tile::new(5 + n % 10 * 2, 10 + n / 10 * 2)));
        ship.world.apply(Command::assign(girder.unwrap(), Goal::Dismantle)).unwrap();
    }
    ship.work_until_idle(1200);
    ship.check_books();
    let counts = ["Girder", "Steel", "Wrench", "Screwdriver"].map(|id| ship.count(id));
    assert_eq!((counts, ship.stalls), ([0, 120, 1, 1], 0));
}

#[test]
fn a_job_is_not_named_after_a_stage_on_the_way() {
    let mut ship = Ship::new(5);
    ship.hire(Tile::new(0, 0));
    ship.stock("SteelSheet", 4, Tile::new(1, 0));
    ship.order("Wall", Tile::new(3, 3));
    let mut names = Vec::new();
    for _ in 0..400 {
        names.extend(ship.world.jobs().map(|job| job.to_string()));
        ship.world.run(Ticks(1));
    }
    names.dedup();
    assert_eq!(names, ["build the Wall", "finish the Girder"]);
}

#[test]
fn idle_crew_change_nothing() {
    let mut ship = crowded_ship();
    ship.order("Wall", Tile::new(9, 9));
    ship.work_until_idle(5);
    ship.world.take_changed_regions();
    ship.world.run(Ticks(2000));
    assert_eq!(ship.world.take_changed_regions(), []);
}

const SIDE: i32 = 19;
const GOODS: [&str; 14] = [
    "SteelSheet",
    "IronOre",
    "Coal",
    "Quartz",
    "CopperOre",
    "CableCoil",
    "meat",
    "Potato",
    "Wrench",
    "Screwdriver",
    "Welder",
    "Crowbar",
    "Hammer",
    "poisonberry",
];
const STRUCTURES: [&str; 9] =
    ["Wall", "Furnace", "Airlock", "Oven", "Table", "Bin", "Crate", "Anvil", "ShieldGenerator"];
const WISHES: [&str; 7] =
    ["SteelRod", "Meal", "Wrench", "FieldCoil", "ArmourPlate", "Coal", "Glass"];

/// A command of the sort `roll`, about the things that the other numbers pick.
fn command(
    ship: &Ship,
    roll: u8,
    [a, b, c]: [usize; 3],
    away: &mut Option<Box<RegionSnapshot>>,
) -> Option<Command> {
    let tile = Tile::new(b as i32 % (SIDE + 1), c as i32 % (SIDE + 1));
    let all: Vec<_> = ship.world.entities().collect();
    let (entity, crew) = (all.get(a % all.len().max(1))?.id(), ship.crew[a % ship.crew.len()]);
    let request =
        |goal| Request { goal, priority: Priority((b % 3) as i8), is_standing: c % 7 == 0 };
    let book = ship.world.rules().recipe_book();
    let wish = WISHES[b % WISHES.len()];
    Some(match roll {
        0..=5 => {
            let prototype = GOODS[a % GOODS.len()].into();
            let is_stack = BUILT_IN.entity(prototype)?.stack.is_some();
            Command::Stock {
                prototype,
                count: Count(if is_stack { 12 } else { 1 }),
                place: tile.into(),
            }
        }
        6 => Command::spawn(STRUCTURES[a % STRUCTURES.len()], tile),
        7..=9 => Command::assign(crew, request(build(STRUCTURES[a % STRUCTURES.len()], tile))),
        10 => Command::assign(crew, request(Goal::have(wish, 1 + c as u64 % 4))),
        11 => Command::assign(entity, request(Goal::have(wish, 1 + c as u64 % 4))),
        12 => Command::assign(entity, request([Goal::Dismantle, Goal::Repair][b % 2].clone())),
        13 => {
            let tree = book.book().tree(book.find(wish.into(), &BUILT_IN).ok()?, 1);
            Command::assign(crew, [Goal::Follow(tree), Goal::Go(tile)][c % 2].clone())
        }
        14 => Command::Delete { entity },
        15 => Command::Move { entity, to: tile.into() },
        16 => Command::SetSwitch {
            entity,
            switch: Switch::ALL[b % Switch::ALL.len()],
            on: c % 2 == 0,
        },
        17 => Command::Damage {
            entity,
            damage: vec![("Blunt".into(), Quantity::units(60))],
            ignore_resistances: true,
        },
        18 => Command::CancelJob { job: ship.world.jobs().nth(a % 4)?.id() },
        19 => Command::Enlist {
            entity: crew,
            traits: Some(Traits { carry: 2 + b as u32 % 6, ..Traits::default() }),
        },
        _ => away
            .take()
            .map_or(Command::Unload { region: tile.region() }, |region| Command::Load { region }),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn under_random_changes_a_restored_twin_agrees_and_the_books_balance(
        script in prop::collection::vec((0..21_u8, prop::array::uniform3(0..1000_usize), 0..25_u8), 40..120),
    ) {
        let (mut ship, mut away) = (Ship::new(SIDE), None);
        (0..4).for_each(|n| ship.hire(Tile::new(4 * n + 3, 9)));
        for (roll, numbers, ticks) in script {
            let command = command(&ship, roll, numbers, &mut away);
            let unloaded = ship.play_beside_restored_twin(command, ticks);
            away = away.or(unloaded);
        }
        if let Some(region) = away {
            ship.world.apply(Command::Load { region }).unwrap();
        }
        // Standing jobs can undo each other for ever.
        let standing = ship.world.jobs().filter(|job| job.request().is_standing).map(|job| job.id());
        for job in standing.collect::<Vec<_>>() {
            ship.world.apply(Command::CancelJob { job }).unwrap();
        }
        ship.work_until_idle(1200);
        ship.check_books();
        for crew in ship.crew.iter().filter_map(|&id| ship.world.entity(id)) {
            let status = crew.status().unwrap().to_string();
            prop_assert!(status != "about to take a job", "{crew:?} sleeps on a job that could be done");
        }
    }
}

#[test]
fn a_host_can_use_up_one_item_among_all_that_a_crew_member_carries() {
    let mut ship = Ship::new(3);
    ship.hire(Tile::new(0, 0));
    let entity = ship.crew[0];
    for (prototype, count) in [("Wrench", 1), ("Coal", 3)] {
        let (prototype, place) = (prototype.into(), Place::Inside(entity, "inventory".into()));
        ship.world.apply(Command::Stock { prototype, count: Count(count), place }).unwrap();
    }
    let burn = |count| Command::ConsumeItem { entity, item: "Coal".into(), count: Count(count) };
    ship.world.apply(burn(2)).unwrap();
    assert_eq!(
        ship.world.apply(burn(2)),
        Err(Refusal::BadCount { count: Count(2), max: Count(1) })
    );
    ship.tick();
    assert_eq!((ship.count("Wrench"), ship.count("Coal")), (1, 1));
    ship.check_books();
}
