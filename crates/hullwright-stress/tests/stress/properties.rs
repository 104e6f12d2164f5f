//! What must hold for any graph and any commands.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hullwright::prelude::*;
use hullwright::save::{Store, WorldSave};
use hullwright::sprite::{Area, Art, Camera, DVec2, Scene};
use hullwright::wire::{Decoder, Encoder};
use hullwright::world::{Outcome, Settings};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::books::{Totals, census, enter};
use crate::colony::colony_command;
use crate::random::{Dice, Roll, cargo_command, content};
use crate::rules_with;

fn through_bytes<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).unwrap()
}

/// One world with all that watches it, and a twin that is forever being saved and restored.
struct Trial {
    world: World,
    twin: World,
    books: Totals,
    art: Art,
    encoder: Encoder,
    /// One joins at each audit, up to a few.
    clients: Vec<(Decoder, Scene)>,
    save: WorldSave,
    dice: Dice,
    log: Vec<Option<Command>>,
    steps: usize,
    transfers: usize,
}

impl Trial {
    fn new(rules: &Arc<Rules>) -> Self {
        let world =
            World::with_settings(Arc::clone(rules), Settings { seed: 7, ..Settings::default() });
        let (books, encoder, clients, dice, log) = Default::default();
        let mut trial = Self {
            art: Art::new(rules.content()),
            twin: world.clone(),
            world,
            books,
            encoder,
            clients,
            save: WorldSave::new(Store::in_memory()),
            dice,
            log,
            steps: 0,
            transfers: 0,
        };
        trial.play(Some(Command::lay_floor("Plating", Tile::new(-2, -2), Tile::new(1, 1))));
        (0..3).for_each(|_| trial.play(Some(Command::spawn_actor(Position::default()))));
        (0..4).for_each(|n| {
            trial.play(Some(Command::spawn(&*format!("Thing{n}"), Position::default())))
        });
        trial
    }

    /// Applies a command, or with none a tick, to both worlds.
    fn play(&mut self, command: Option<Command>) {
        match &command {
            Some(command) => {
                let outcome = self.world.apply(command.clone());
                assert_eq!(self.twin.apply(through_bytes(command)), outcome);
                if let Ok(Outcome::Unloaded(region)) = outcome {
                    self.save.keep((*region).clone());
                    self.dice.unloaded.push(*region);
                }
            }
            None => {
                let events = self.world.run(Ticks(1));
                assert_eq!(self.twin.run(Ticks(1)), events);
                self.enter(&events);
            }
        }
        self.log.push(command);
        let events: Vec<_> = self.world.drain_events().collect();
        assert_eq!(self.twin.drain_events().collect::<Vec<_>>(), events);
        self.enter(&events);
    }

    fn enter(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::StepCompleted { .. } => self.steps += 1,
                Event::Carried { .. } => self.transfers += 1,
                _ => {}
            }
        }
        enter(&mut self.books, events);
    }

    fn audit(&mut self) {
        let mut whole = self.world.clone();
        for region in &self.dice.unloaded {
            whole.apply(Command::Load { region: region.clone().into() }).unwrap();
        }
        assert_eq!(census(&whole), self.books, "items were lost or duplicated");
        whole.entities().for_each(|entity| _ = entity.examine());

        self.audit_clients();
        self.save.commit(&mut self.world).unwrap();
        let saved = self.save.read(Arc::clone(self.world.rules())).unwrap().unwrap();
        assert_eq!(saved.snapshot(), self.world.snapshot(), "a change was not saved");

        assert_eq!(self.twin.hash(), self.world.hash(), "a restored world went another way");
        self.twin =
            World::restore(Arc::clone(self.world.rules()), &through_bytes(&self.twin.snapshot()))
                .unwrap();
    }

    /// Clients that were fed batches must hold what one who joins now is given.
    fn audit_clients(&mut self) {
        let packet = self.encoder.encode(&self.world.take_view());
        for (decoder, scene) in &mut self.clients {
            scene.apply(&decoder.decode(&packet).unwrap());
        }
        let (mut decoder, mut scene) =
            (Decoder::default(), Scene::new(self.art.clone(), self.world.rate()));
        let welcome = self.encoder.encode_for_newcomer(&self.world.view_for_newcomer());
        scene.apply(&decoder.decode(&welcome).unwrap());
        self.clients.truncate(2);
        self.clients.push((decoder, scene));

        let camera = Camera::new(Area::around(DVec2::ZERO, DVec2::splat(3.0)));
        // The pictures of walls depend on their neighbours, but not on history.
        let walls = |scene: &Scene| {
            let layers = scene.frame(&camera, scene.time()).layers.into_iter();
            layers.filter(|layer| layer.picture.name().contains("walls.rsi")).collect::<Vec<_>>()
        };
        for (_, scene) in &self.clients {
            assert_eq!(*scene.mirror(), self.world.view(), "the view stream left something out");
            assert!(
                self.world.entities().all(|e| e.ghost().is_some()
                    || *scene.figure(e.id()).unwrap().data() == e.appearance())
            );
            assert_eq!(walls(scene), walls(&self.clients[0].1));
        }
    }

    fn replay(&self) {
        let mut again = World::with_settings(
            Arc::clone(self.world.rules()),
            Settings { seed: 7, ..Settings::default() },
        );
        for entry in &self.log {
            match entry {
                Some(command) => _ = again.apply(command.clone()),
                None => _ = again.tick(),
            }
        }
        assert_eq!(again.hash(), self.world.hash());
    }
}

/// Plays random scripts, and gives the steps and the transfers in an average one. `PROPTEST_CASES` asks
/// for a longer run.
fn trials(extras: usize, extra: fn(&World, Roll) -> Option<Command>) -> [usize; 2] {
    let cases = std::env::var("PROPTEST_CASES").map_or(20, |cases| cases.parse().unwrap());
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 300, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let [steps, transfers] = [0, 0].map(AtomicUsize::new);
    let turn = (any::<Roll>(), prop::collection::vec(any::<Roll>(), extras), 0..4_u8);
    let outcome = runner.run(&(content(), prop::collection::vec(turn, 150)), |(yaml, script)| {
        let rules = rules_with(&yaml);
        assert_eq!(rules.problems(), []);
        let mut trial = Trial::new(&rules);
        for (turn, (roll, extra_rolls, pause)) in script.into_iter().enumerate() {
            for command in trial.dice.commands(&trial.world, roll) {
                trial.play(Some(command));
            }
            for roll in extra_rolls {
                extra(&trial.world, roll).into_iter().for_each(|command| trial.play(Some(command)));
            }
            if turn % 3 == 0 {
                trial.audit();
            }
            (0..[0, 1, 4, 21][usize::from(pause)]).for_each(|_| trial.play(None));
        }
        trial.audit();
        trial.replay();
        steps.fetch_add(trial.steps, Ordering::Relaxed);
        transfers.fetch_add(trial.transfers, Ordering::Relaxed);
        Ok(())
    });
    outcome.unwrap();
    [steps, transfers].map(|total| total.into_inner() / cases as usize)
}

#[test]
fn random_commands_on_random_graphs_keep_the_books_and_replay() {
    let [steps, _] = trials(0, |_, _| None);
    assert!(steps > 10, "the commands built only {steps} steps");
}

#[test]
fn so_they_do_among_random_ducts_and_machines() {
    let [_, transfers] = trials(2, |world, roll| Some(cargo_command(world, roll)));
    assert!(transfers > 20, "there were only {transfers} transfers");
}

#[test]
fn so_they_do_in_a_random_colony() {
    let [steps, _] = trials(1, colony_command);
    assert!(steps > 5, "the commands built only {steps} steps");
}
