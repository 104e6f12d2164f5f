//! Random building and breaking, checked against the plain model and against a restored twin.

use std::collections::HashSet;

use hullwright_core::view::Mirror;
use hullwright_protocol::{Outcome, RegionSnapshot};

use super::model::{JOULE, Model, Thing};
use super::*;

const CONDUCTORS: [&str; 7] = ["Cable", "Cable", "Cable", "Riser", "Riser", "Pipe", "Relay"];
const DEVICES: [&str; 11] = [
    "Panel", "Burner", "Burner", "Cell", "FullCell", "Lamp", "Alarm", "Saw", "Saw", "Vent",
    "Whistle",
];

struct Run {
    random: u64,
    world: World,
    twin: World,
    mirror: Mirror,
    model: Model,
    unloaded: Vec<RegionSnapshot>,
    seen: HashSet<Status>,
}

impl Run {
    fn below(&mut self, bound: usize) -> usize {
        self.random =
            self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.random >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> Option<T> {
        all.get(self.below(all.len().max(1))).copied()
    }

    fn pick_thing(&mut self, fits: fn(&Thing) -> bool) -> Option<EntityId> {
        let things =
            self.model.things.iter().filter(|&(&id, it)| self.world.exists(id) && fits(it));
        let ids: Vec<_> = things.map(|(&id, _)| id).collect();
        self.pick(&ids)
    }

    fn thing(&mut self, id: EntityId) -> &mut Thing {
        self.model.things.get_mut(&id).unwrap()
    }

    fn apply(&mut self, command: Command) -> Option<Outcome> {
        let outcome = self.world.apply(command.clone());
        assert_eq!(self.twin.apply(command), outcome);
        outcome.ok()
    }

    fn step(&mut self) -> Option<()> {
        let at = tile(13 + self.below(6) as i32, self.below(4) as i32, self.below(2) as i16);
        let is_device = |thing: &Thing| thing.def.power_device().is_some();
        match self.below(100) {
            roll @ 0..34 => {
                let prototype = self.pick(if roll < 23 { &CONDUCTORS[..] } else { &DEVICES })?;
                let id = self.apply(Command::spawn(prototype, at))?.entity()?;
                self.model.things.insert(id, Thing::new(RULES.entity(prototype)?, at));
            }
            34..50 => {
                let entity = self.pick_thing(|_| true)?;
                self.apply(Command::Delete { entity })?;
                self.model.things.remove(&entity);
            }
            50..54 => {
                let (entity, on) = (self.pick_thing(|_| true)?, self.below(2) == 0);
                self.apply(Command::SetSwitch { entity, switch: Switch::Anchored, on })?;
                self.thing(entity).is_anchored = on;
            }
            54..58 => {
                let entity = self.pick_thing(|_| true)?;
                self.apply(Command::Move { entity, to: at.into() })?;
                self.thing(entity).tile = at;
                self.thing(entity).is_anchored = self.world.entity(entity)?.is(Switch::Anchored);
            }
            58..65 => {
                let burner = self.pick_thing(Thing::burns)?;
                let (fuel, count, joules) =
                    self.pick(&[("Coal", 1, 100), ("Twig", 3, 3), ("Twig", 9, 9)])?;
                self.apply(stock(burner, fuel, count))?;
                self.thing(burner).energy += joules * JOULE;
            }
            65..68 => {
                let (device, on) = (self.pick_thing(is_device)?, self.below(2) == 0);
                self.apply(set(device, PowerSetting::On(on)))?;
                self.thing(device).is_on = on;
            }
            68..72 => {
                let (device, priority) = (self.pick_thing(is_device)?, self.below(3) as i32 - 1);
                self.apply(set(device, PowerSetting::Priority(priority)))?;
                self.thing(device).priority = priority;
            }
            72 => {
                let region = at.region();
                let Outcome::Unloaded(saved) = self.apply(Command::Unload { region })? else {
                    panic!()
                };
                self.unloaded.push(*saved);
                self.model.unloaded.insert(region);
            }
            73..78 => {
                let region = Box::new(self.unloaded.pop()?);
                self.model.unloaded.remove(&region.region());
                self.apply(Command::Load { region }).unwrap();
            }
            78..84 => {
                self.twin = World::restore(Arc::clone(&RULES), &self.world.snapshot()).unwrap()
            }
            _ => {
                for _ in 0..=self.below(30) {
                    self.model.tick();
                    assert_eq!(Vec::from_iter(self.twin.tick()), Vec::from_iter(self.world.tick()));
                    self.check_flows();
                }
            }
        }
        Some(())
    }

    fn check_flows(&mut self) {
        self.model.decide();
        let (mut given, mut taken) = (0, 0);
        for (&id, thing) in &self.model.things {
            let Some(found) = self.world.entity(id).and_then(|entity| entity.power()) else {
                continue;
            };
            assert_eq!(
                (found.status, found.gives, found.takes, found.energy.0),
                (thing.status, thing.gives, thing.takes, thing.energy),
                "{} {id} at {:?}",
                thing.def.id,
                self.world.now(),
            );
            if thing.def.has_switches.has(Switch::Powered) {
                assert_eq!(is_powered(&self.world, id), thing.status == Status::Running);
            }
            (given, taken) = (given + found.gives, taken + found.takes);
            self.seen.insert(found.status);
        }
        assert_eq!(given, taken);
    }

    fn check(&mut self) {
        self.check_flows();
        assert_eq!(
            Vec::from_iter(self.twin.drain_events()),
            Vec::from_iter(self.world.drain_events())
        );
        assert_eq!(self.twin.hash(), self.world.hash());
        self.mirror.apply(&self.world.take_view());
        assert_eq!(self.mirror.entities, self.twin.view().entities);
    }
}

#[test]
fn random_runs_match_the_model_and_a_restored_twin() {
    let seeds = std::env::var("POWER_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    let mut seen = HashSet::new();
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut run = Run {
            random: seed,
            world: world(),
            twin: world(),
            mirror: Mirror::default(),
            model: Model::default(),
            unloaded: Vec::new(),
            seen,
        };
        for _ in 0..400 {
            run.step();
            run.check();
        }
        seen = run.seen;
    }
    assert_eq!(seen.len(), 11, "some status never came up: {seen:?}");
}
