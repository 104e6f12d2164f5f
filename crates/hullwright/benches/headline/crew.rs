//! Crew who never run out of work.

use std::sync::Arc;

use hullwright::prelude::*;
use hullwright::world::crew::Request;

use crate::{alternate, report, timed};

/// Each has a square of this side to themselves, with no wall round it.
const PLOT: i32 = 8;

/// Two rounds of building and taking apart.
const TICKS: u64 = 400;

struct Yard {
    world: World,
    crew: Vec<EntityId>,
}

impl Yard {
    /// Each fetches steel and builds a table, then fetches a crowbar and takes it apart again.
    fn new(rules: &Arc<Rules>, size: usize) -> Self {
        let mut world = World::new(Arc::clone(rules));
        let across = (size as f64).sqrt().ceil() as i32;
        let far = Tile::new(across * PLOT - 1, across * PLOT - 1);
        world.apply(Command::lay_floor("Plating", Tile::new(0, 0), far)).unwrap();
        let mut yard = Self { world, crew: Vec::new() };
        for n in 0..size as i32 {
            let corner = Tile::new(n % across * PLOT, n / across * PLOT);
            let (prototype, at) = (Some("Deckhand".into()), corner.offset(3, 3).centre());
            yard.crew
                .push(yard.world.create(Command::SpawnActor { prototype, at, hands: 2 }).unwrap());
            yard.world.apply(Command::spawn_stack("SteelSheet", 30, corner.offset(1, 1))).unwrap();
            yard.world.apply(Command::spawn("Crowbar", corner.offset(1, 5))).unwrap();
            yard.plan_table(corner.offset(5, 3).centre());
            // They start one after another, so that every tick has its share of planning.
            if n % (size as i32 / 100) == 0 {
                yard.tick();
            }
        }
        yard
    }

    fn plan_table(&mut self, at: Position) {
        let goal = Goal::BuildAt { structure: "Table".into(), at, facing: Direction::South };
        self.world.apply(Command::assign(self.crew[0], goal)).unwrap();
    }

    /// Posts the next job wherever one has ended, and gives how many did.
    fn tick(&mut self) -> usize {
        let events: Vec<_> = self.world.tick().collect();
        let mut done = 0;
        for event in events {
            match event {
                Event::Built { entity, .. } => {
                    self.world
                        .apply(Command::assign(entity, Request::from(Goal::Dismantle)))
                        .unwrap();
                }
                Event::Spawned { entity, prototype } if prototype == "SteelSheet" => {
                    let refund = self.world.entity(entity).filter(|sheet| sheet.is_loose());
                    let site = refund.map(|sheet| sheet.position());
                    site.filter(|at| at.tile().x % PLOT == 5)
                        .into_iter()
                        .for_each(|at| self.plan_table(at));
                }
                Event::JobEnded { is_done: true, .. } => done += 1,
                _ => {}
            }
        }
        done
    }

    /// The CPU seconds of a tick for each busy crew member.
    fn pass(&mut self) -> f64 {
        let (time, done) = timed(|| (0..TICKS).map(|_| self.tick()).sum::<usize>());
        let is_busy =
            |&&id: &&EntityId| self.world.entity(id).is_some_and(|crew| crew.behaviour().is_some());
        let busy = self.crew.iter().filter(is_busy).count();
        assert!(
            busy * 10 >= self.crew.len() * 9 && done >= self.crew.len(),
            "{busy} busy, {done} done"
        );
        time / TICKS as f64 / busy as f64
    }
}

pub(crate) fn run() {
    let rules = hullwright::load(&[hullwright::built_in_pack()]);
    let (mut small, mut large) = (Yard::new(&rules, 1000), Yard::new(&rules, 10_000));
    let (small, large) = alternate(|| small.pass(), || large.pass());
    report("crew.scale_ratio", large / small);
    report("crew.ns_per_member_tick", large * 1e9);
}
