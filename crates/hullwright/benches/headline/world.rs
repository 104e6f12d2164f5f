//! Builders who put up a window and take it down again, over and over.
//!
//! Each round is three timed steps, with two replacements of the entity and a refund. All that a
//! player does for it is timed too: changing hands, picking up and clicking.

use std::sync::Arc;

use hullwright::prelude::*;

use crate::{alternate, report, timed};

/// The ticks in a round, over which the builders' starts are spread evenly.
const ROUND: u64 = 80;
const STEPS_IN_ROUND: u64 = 3;

struct Builder {
    actor: EntityId,
    site: Tile,
    /// The next step, and the hand for it: glass, screwdriver, crowbar.
    phase: u8,
}

struct Yard {
    world: World,
    /// By the tick of the round at which they next act.
    due: Vec<Vec<Builder>>,
}

/// The `n`th of a square of plots, `pitch` tiles apart, on one deck.
fn plot(n: usize, all: usize, pitch: i32, deck: i16) -> Tile {
    let side = all.isqrt() + 1;
    Tile { deck, ..Tile::new((n % side) as i32 * pitch, (n / side) as i32 * pitch) }
}

impl Yard {
    fn new(rules: &Arc<Rules>, builders: usize, idle: usize) -> Self {
        let mut world = World::new(Arc::clone(rules));
        let mut due: Vec<_> = (0..ROUND).map(|_| Vec::new()).collect();
        let mut idlers = 0;
        for n in 0..builders {
            let (stand, site) = (plot(n, builders, 3, 0), plot(n, builders, 3, 0).offset(1, 0));
            world.apply(Command::lay_floor("Plating", stand, site)).unwrap();
            let actor = world
                .create(Command::SpawnActor { prototype: None, at: stand.centre(), hands: 3 })
                .unwrap();
            let hands = Place::Inside(actor, HANDS.into());
            world.apply(Command::spawn_stack("GlassSheet", 2, hands)).unwrap();
            for command in [
                Command::spawn("Screwdriver", hands),
                Command::spawn("Crowbar", hands),
                Command::spawn("WindowFrame", site),
            ] {
                world.apply(command).unwrap();
            }
            due[n % ROUND as usize].push(Builder { actor, site, phase: 0 });
            // Idle entities are spawned in between, so the builders' are scattered among them in memory.
            while idlers < idle * (n + 1) / builders {
                let tile = plot(idlers, idle, 1, 1);
                world.apply(Command::lay_floor("Plating", tile, tile)).unwrap();
                world
                    .apply(Command::spawn(
                        ["Wall", "Crate", "SteelSheet", "Girder"][idlers % 4],
                        tile,
                    ))
                    .unwrap();
                idlers += 1;
            }
            world.drain_events();
        }
        Self { world, due }
    }

    /// Runs whole rounds, and gives the steps that were completed.
    fn run(&mut self, rounds: u64) -> u64 {
        let mut steps = 0;
        for _ in 0..rounds * ROUND {
            let now = self.world.now().0;
            let mut acting = std::mem::take(&mut self.due[(now % ROUND) as usize]);
            for mut builder in acting.drain(..) {
                let wait = builder.act(&mut self.world);
                self.due[((now + wait) % ROUND) as usize].push(builder);
            }
            self.due[(now % ROUND) as usize] = acting;
            steps += self
                .world
                .tick()
                .filter(|event| matches!(event, Event::StepCompleted { .. }))
                .count() as u64;
        }
        steps
    }

    fn seconds_per_step(&mut self, rounds: u64) -> f64 {
        let builders = self.due.iter().map(Vec::len).sum::<usize>() as u64;
        let is_warm = self.world.now() > Tick(0);
        let (seconds, steps) = timed(|| self.run(rounds));
        assert!(!is_warm || steps == builders * rounds * STEPS_IN_ROUND, "some step failed");
        seconds / steps as f64
    }
}

impl Builder {
    /// Starts the next step, and gives the ticks that it takes.
    fn act(&mut self, world: &mut World) -> u64 {
        world.act(self.actor, Act::SwitchHand { hand: self.phase }).unwrap();
        let mut on_site = (None, None);
        for entity in world.entities_on(self.site) {
            *(if entity.is(Switch::Anchored) { &mut on_site.0 } else { &mut on_site.1 }) =
                Some(entity.id());
        }
        if let Some(item) = on_site.1 {
            world.act(self.actor, Act::PickUp { item }).unwrap();
        }
        world.act(self.actor, Act::Use { target: on_site.0.unwrap() }).unwrap();
        let ticks = [40, 20, 20][usize::from(self.phase)];
        self.phase = (self.phase + 1) % 3;
        ticks
    }
}

pub(crate) fn run() {
    let rules = hullwright::load(&[hullwright::built_in_pack()]);

    let (mut few, mut many) = (Yard::new(&rules, 1000, 10_000), Yard::new(&rules, 1000, 1_000_000));
    let (among_few, among_many) =
        alternate(|| few.seconds_per_step(50), || many.seconds_per_step(50));
    report("world.idle_ratio", among_many / among_few);
    drop((few, many));

    let (mut small, mut large) = (Yard::new(&rules, 10_000, 0), Yard::new(&rules, 100_000, 0));
    let (with_few, with_many) =
        alternate(|| small.seconds_per_step(20), || large.seconds_per_step(2));
    report("world.scale_ratio", with_many / with_few);
    report("world.steps_per_second", 1.0 / with_few);
}
