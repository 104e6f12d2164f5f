//! Seeded random runs, with crew who have the stock and the tools to get jobs done.

use std::env;
use std::sync::Arc;

use hullwright::prelude::*;
use hullwright::world::{Outcome, Settings};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{RULES, Transcript, compare, publish};
use crate::mutate::Chance;
use crate::random::{Dice, cargo_command, content};
use crate::rules_with;

pub(super) struct Run {
    pub(super) world: World,
    pub(super) dice: Dice,
    pub(super) transcript: Transcript,
    chance: Chance,
}

impl Run {
    /// A run that goes on from a world as it is.
    pub(super) fn resume(world: World, seed: u64) -> Self {
        let (dice, transcript) = Default::default();
        Self { world, dice, transcript, chance: Chance::new(seed) }
    }

    /// Odd seeds get a random graph.
    pub(super) fn start(seed: u64) -> Self {
        let rules = if seed.is_multiple_of(2) { Arc::clone(&RULES) } else { random_rules(seed) };
        let world = World::with_settings(rules, Settings { seed, ..Settings::default() });
        let mut run = Self::resume(world, seed);
        run.apply(Command::lay_floor("Plating", Tile::new(-4, -4), Tile::new(4, 4)));
        run.apply(Command::spawn_actor(Position::default()));
        for n in 0..4 {
            run.apply(Command::spawn(&*format!("Thing{n}"), Position::default()));
        }
        for (x, station) in [(-3, "Furnace"), (0, "Anvil"), (3, "Oven")] {
            run.apply(Command::spawn(station, Tile::new(x, 4)));
        }
        for x in [-2, 2, 3] {
            let actor = run.apply(Command::spawn_actor(Tile::new(x, 3))).unwrap();
            run.apply(Command::Enlist { entity: actor, traits: Some(Default::default()) });
        }
        for (x, tool) in
            (-3..).zip(["Wrench", "Screwdriver", "Crowbar", "Cutter", "Welder", "Hammer"])
        {
            run.apply(Command::spawn(tool, Tile::new(x, -4)));
        }
        for (x, good) in
            (-3..).zip(["SteelSheet", "GlassSheet", "CableCoil", "IronOre", "Coal", "SteelRod"])
        {
            let count = Count(5 + run.chance.below(40) as u64);
            run.apply(Command::Stock {
                prototype: good.into(),
                count,
                place: Tile::new(x, -3).into(),
            });
        }
        run
    }

    pub(super) fn apply(&mut self, command: Command) -> Option<EntityId> {
        match self.transcript.apply(&mut self.world, command)? {
            Outcome::Unloaded(region) => {
                self.dice.unloaded.push(*region);
                None
            }
            outcome => outcome.entity(),
        }
    }

    /// Gives some commands and lets some time pass. The world's seed sets the mix.
    pub(super) fn turn(&mut self) {
        let [commands, jobs, cargo] =
            [[4, 1, 0], [1, 4, 0], [2, 2, 4], [3, 3, 1], [1, 1, 8]][self.world.seed() as usize % 5];
        for _ in 0..2 {
            let (kind, roll) = (self.chance.below(commands + jobs + cargo), self.chance.roll());
            let given = if kind < commands {
                self.dice.commands(&self.world, roll)
            } else if kind < commands + jobs {
                self.dice.jobs(&self.world, roll)
            } else {
                vec![cargo_command(&self.world, roll)]
            };
            given.into_iter().for_each(|command| _ = self.apply(command));
        }
        self.transcript.run(&mut self.world, *self.chance.pick(&[0, 1, 1, 4, 21, 60]));
    }

    fn load_all(&mut self) {
        while let Some(region) = self.dice.unloaded.pop() {
            self.apply(Command::Load { region: region.into() });
        }
    }
}

fn random_rules(seed: u64) -> Arc<Rules> {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut runner = TestRunner::new_with_rng(Config::default(), rng);
    rules_with(&content().new_tree(&mut runner).unwrap().current())
}

fn play(seed: u64) -> String {
    let mut run = Run::start(seed);
    for turn in 1..=150 {
        run.turn();
        if turn % 60 == 0 {
            let tile = Tile::new(*run.chance.pick(&[-1, 0]), *run.chance.pick(&[-1, 0]));
            run.apply(Command::Unload { region: tile.region() });
        } else if turn % 10 == 5 {
            run.load_all();
        }
        if turn % 62 == 0 || turn == 90 {
            let (rules, snapshot) = (Arc::clone(run.world.rules()), run.world.snapshot());
            run.world.reload(rules, &snapshot).unwrap();
        }
        if turn % 50 == 0 {
            run.transcript.describe(&run.world);
        }
    }
    run.load_all();
    run.transcript.run(&mut run.world, 600);
    run.transcript.describe(&run.world);
    publish(&format!("seed {seed}"), &run.transcript)
}

#[test]
fn random_runs_go_as_they_did() {
    const PINNED: u64 = 40;
    if let Ok(range) = env::var("HULLWRIGHT_SEEDS") {
        let (first, end) = range.split_once("..").unwrap();
        (first.parse::<u64>().unwrap().max(PINNED)..end.parse().unwrap())
            .for_each(|seed| _ = play(seed));
    }
    compare("runs.txt", &Vec::from_iter((0..PINNED).map(play)));
}
