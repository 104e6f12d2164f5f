//! The scenarios of the tests and of the built-in pack. Only those that the pin file names are played.

use std::fs;
use std::path::Path;

use hullwright::prelude::*;
use hullwright::scenario::{Observer, Scenario};

use super::{Transcript, compare, data_file, publish};

#[derive(Default)]
struct Recorder {
    transcript: Transcript,
    /// The events that wait to be given the world's time.
    pending: Vec<Event>,
    changes: u32,
}

impl Observer for Recorder {
    fn happened(&mut self, events: &[Event]) {
        self.pending.extend_from_slice(events);
    }

    fn changed(&mut self, world: &mut World) {
        self.transcript.note(world.now(), &std::mem::take(&mut self.pending));
        self.changes += 1;
        if self.changes > 8 && self.changes.is_power_of_two() {
            self.transcript.describe(world);
        }
    }

    fn wants_narration(&self) -> bool {
        true
    }

    fn did(&mut self, _: Seconds, line: &str) {
        self.transcript.line(format_args!("> {line}"));
    }
}

#[test]
fn scenarios_go_as_they_did() {
    let (rules, registry) =
        (hullwright::load(&[hullwright::built_in_pack()]), hullwright::registry());
    let engine = Path::new(env!("CARGO_MANIFEST_DIR")).join("../hullwright");
    let pins = fs::read_to_string(data_file("scenarios.txt")).unwrap();
    let lines = pins.lines().map(|pin| {
        let name = pin.split('\t').next().unwrap();
        let (file, title) = name.split_once(": ").unwrap();
        let all = Scenario::parse(file, fs::read(engine.join(file)).unwrap()).unwrap();
        let scenario = all.iter().find(|scenario| scenario.name() == title).expect(name);
        let mut recorder = Recorder::default();
        let playback = scenario.play(&rules, &registry, &mut recorder);
        let Recorder { mut transcript, pending, .. } = recorder;
        transcript.note(playback.world.now(), &pending);
        playback.problems.iter().for_each(|problem| transcript.line(problem));
        transcript.describe(&playback.world);
        publish(name, &transcript)
    });
    compare("scenarios.txt", &Vec::from_iter(lines));
}
