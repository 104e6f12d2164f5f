//! Saves across real processes. Each test starts itself again, and plays its second part there.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use hullwright::prelude::{Ticks, Tile};
use hullwright::save::{Saves, Slot, Store};
use hullwright::shipyard::{CREDITS, CREW, ROOMS};
use hullwright::world::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::money::random_action;
use crate::{Game, RULES};

const CHILD: &str = "HULLWRIGHT_TEST_SAVES";

fn store(folder: impl AsRef<Path>) -> Store {
    Saves::in_folder(folder.as_ref()).open(Slot(0)).unwrap()
}

/// Gives the child, and the lines that it prints after `>`.
fn start_again(test: &str, folder: &Path) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", test, "--nocapture"]).env(CHILD, folder);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    (child, lines.filter_map(|line| Some(line.split_once('>')?.1.to_owned())))
}

/// A ship with a kit, walls and a duct under way, and a furnace that is burning.
pub(crate) fn busy_ship(store: Store) -> Game {
    use hullwright::prelude::{Command, Count, Place};

    let mut game = Game::open(store, &RULES, "Rich");
    let furnace = game.install("Furnace", "forge");
    for (offer, room) in
        [("Rigger", "hold"), ("Cannon", "battery"), ("Deckhand", "armoury"), ("ShieldKit", "bay")]
    {
        game.install(offer, room);
    }
    for (prototype, container) in [("IronOre", "ore"), ("Coal", "fuel")] {
        let place = Place::Inside(furnace, container.into());
        game.world
            .apply(Command::Stock { prototype: prototype.into(), count: Count(12), place })
            .unwrap();
    }
    for (prototype, x) in [("Duct", -5), ("Bin", -4)] {
        game.world.apply(Command::spawn(prototype, Tile::new(x, 2))).unwrap();
    }
    for (recipe, tile) in
        [("Wall", Tile::new(3, 3)), ("Wall", Tile::new(1, 3)), ("Duct", Tile::new(0, 1))]
    {
        game.order(recipe, tile).unwrap();
    }
    game
}

#[test]
fn a_world_resumed_in_another_process_goes_the_same_way() {
    let hashes = |game: &mut Game| {
        Vec::from_iter(
            (0..200).map(|_| (game.world.run(Ticks(1)), game.world.hash().to_string()).1),
        )
    };
    if let Some(folder) = env::var_os(CHILD) {
        return hashes(&mut Game::open(store(folder), &RULES, ""))
            .iter()
            .for_each(|hash| println!(">{hash}"));
    }
    let mut random = Pcg32::new(6, 1);
    for _ in 0..4 {
        let folder = tempfile::tempdir().unwrap();
        let mut game = busy_ship(store(&folder));
        game.world.run(Ticks(u64::from(random.next_u32() % 150)));
        game.yard.save(&mut game.world).unwrap();
        assert!(game.world.now().0 == 0 || game.world.jobs().any(|job| job.taken_by().is_some()));
        let wanted = hashes(&mut game);
        drop(game);
        let (mut child, lines) = start_again(
            "processes::a_world_resumed_in_another_process_goes_the_same_way",
            folder.path(),
        );
        assert_eq!(lines.collect::<Vec<_>>(), wanted);
        assert!(child.wait().unwrap().success());
    }
}

/// The turns of the game that is killed.
const TURNS: usize = 200;

/// One action and its commit.
fn take_turn(game: &mut Game, random: &mut Pcg32) {
    random_action(game, random);
    game.yard.save(&mut game.world).unwrap();
}

/// `HULLWRIGHT_KILLS=1000` runs longer.
#[test]
fn a_killed_process_leaves_the_save_before_or_after_a_whole_action() {
    let dice = || Pcg32::new(3, 1);
    if let Some(folder) = env::var_os(CHILD) {
        let (store, mut random) = (store(folder), dice());
        let mut game = Game::open(store, &RULES, "Rich");
        for turn in 0..TURNS {
            println!(">{turn}");
            take_turn(&mut game, &mut random);
        }
        return;
    }
    let (mut game, mut random) = (Game::new("Rich"), dice());
    let mut states = vec![game.world.hash()];
    states.extend((0..TURNS).map(|_| (take_turn(&mut game, &mut random), game.world.hash()).1));
    assert!(states.iter().collect::<HashSet<_>>().len() > 20, "too little happens");

    for _ in 0..env::var("HULLWRIGHT_KILLS").map_or(20, |kills| kills.parse().unwrap()) {
        let folder = tempfile::tempdir().unwrap();
        let test = "processes::a_killed_process_leaves_the_save_before_or_after_a_whole_action";
        let (mut child, mut lines) = start_again(test, folder.path());
        let seen = lines.nth(random.next_u32() as usize % TURNS).unwrap();
        thread::sleep(Duration::from_micros((random.next_u32() % 6000).into()));
        child.kill().unwrap();
        child.wait().unwrap();
        let turn: usize = lines.last().unwrap_or(seen).parse().unwrap();

        let store = store(&folder);
        let records = (
            *store.load(CREDITS).unwrap(),
            store.load(ROOMS).unwrap().into_copy(),
            store.load(CREW).unwrap().into_copy(),
        );
        let Game { yard, world } = Game::open(store, &RULES, "");
        assert!(states[turn..=turn + 1].contains(&world.hash()), "killed in turn {turn}");
        assert_eq!(records, (yard.credits(), yard.room_records(&world), yard.crew_records(&world)));
    }
}
