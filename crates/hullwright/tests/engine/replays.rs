//! Recording, the file, and finding where a replay differs.

use std::fs;
use std::path::Path;

use hullwright::prelude::*;
use hullwright::scenario::{Scenario, Unobserved};
use hullwright::world::Settings;
use hullwright::world::replay::{Difference, Divergence, FileFault, Replay, Replayed};

use crate::{BUILT_IN, SITE, rules_with, workshop};

fn play(text: &str) -> Result<Replayed, Divergence> {
    let replay = Replay::parse(text).unwrap();
    replay.play(&replay.rules(&BUILT_IN, &hullwright::registry()), &mut Unobserved)
}

fn text_of(world: &World) -> String {
    Replay::of(world).unwrap().to_text().unwrap()
}

/// A girder at tick 5, a wrench at tick 25, and the end at tick 45.
fn sample() -> String {
    let mut world = World::new(BUILT_IN.clone());
    world.record();
    world.apply(Command::lay_floor("Plating", SITE, SITE)).unwrap();
    world.run(Ticks(5));
    for prototype in ["Girder", "Wrench"] {
        world.apply(Command::spawn(prototype, SITE)).unwrap();
        world.run(Ticks(20));
    }
    text_of(&world)
}

/// `HULLWRIGHT_BLESS=1` writes the file anew.
#[test]
fn the_pinned_replay_plays_and_is_recorded_the_same() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replays/pinned.replay");
    let scenario = Scenario::parse("pinned.yml", include_str!("../replays/pinned.yml")).unwrap();
    let (playback, replay) =
        scenario[0].record(&BUILT_IN, &hullwright::registry(), &mut Unobserved);
    assert_eq!(playback.problems, []);
    let recorded = replay.to_text().unwrap();
    if std::env::var_os("HULLWRIGHT_BLESS").is_some() {
        fs::write(&path, &recorded).unwrap();
    }
    let pinned = fs::read_to_string(path).unwrap();
    assert_eq!(play(&pinned).unwrap().world.hash(), playback.world.hash());
    // The first line has the content's digest, which any new prototype in the pack changes.
    for (ours, pinned) in recorded.lines().zip(pinned.lines()).skip(1) {
        assert_eq!(ours, pinned);
    }
}

#[test]
fn every_scenario_replays() {
    let mut scenarios = vec![hullwright::tour()];
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios")).unwrap() {
        let path = file.unwrap().path();
        scenarios
            .extend(Scenario::parse(&path.to_string_lossy(), fs::read(&path).unwrap()).unwrap());
    }
    let (registry, mut faults) = (hullwright::registry(), Vec::new());
    for scenario in scenarios {
        let (playback, replay) = scenario.record(&BUILT_IN, &registry, &mut Unobserved);
        match play(&replay.to_text().unwrap()) {
            Ok(end) if end.is_same_content && end.world.hash() == playback.world.hash() => {}
            outcome => faults.push(format!("{}: {:?}", scenario.name(), outcome.err())),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_recording_may_begin_late_and_go_on_in_another_world() {
    let (mut late, _) = workshop(&BUILT_IN);
    late.run(Ticks(30));
    late.record();
    let mut replaced =
        World::with_settings(BUILT_IN.clone(), Settings { seed: 3, ..Settings::default() });
    replaced.record();
    for mut world in [late, replaced] {
        world.run(Ticks(10));
        world.replace_with(workshop(&BUILT_IN).0);
        world.run(Ticks(2));
        assert_eq!(Replay::of(&world).unwrap().end(), (Tick(2), world.hash()));
        assert_eq!(play(&text_of(&world)).unwrap().world.hash(), world.hash());
    }
    assert!(Replay::of(&World::new(BUILT_IN.clone())).is_none());
}

#[test]
fn the_first_tick_that_differs_is_named() {
    let text = sample();
    let last = text.lines().last().unwrap();
    let late = format!(
        "{{\"tick\":45,\"command\":{{\"SetWorldData\":{{\"key\":\"a\",\"bytes\":[1]}}}}}}\n{last}"
    );
    for (old, new, tick, difference) in [
        ("Girder", "Wall", 6, Difference::Checksum),
        ("Wrench", "Welder", 26, Difference::Checksum),
        // A change in a tick that had none.
        ("\"tick\":25,", "\"tick\":12,", 13, Difference::Checksum),
        ("\"seed\":0", "\"seed\":1", 1, Difference::Checksum),
        (last, &late, 45, Difference::FinalHash),
    ] {
        let found = play(&text.replace(old, new)).unwrap_err();
        assert_eq!((found.tick, &found.difference), (Tick(tick), &difference), "{new}");
        assert!(found.is_same_content && found.to_string().contains(&format!("tick {tick}")));
    }
}

#[test]
fn other_content_is_played_and_mentioned() {
    let replay = Replay::parse(sample()).unwrap();
    let more = rules_with("- {type: entity, id: Gem}");
    assert!(!replay.play(&more, &mut Unobserved).unwrap().is_same_content);

    let mut world = World::new(more);
    world.record();
    world.run(Ticks(3));
    world.apply(Command::spawn("Gem", SITE)).unwrap();
    world.run(Ticks(3));
    assert_eq!(
        play(&text_of(&world)).unwrap_err().to_string(),
        "the replay first differs at tick 4; the content is not the recorded one"
    );
}

#[test]
fn a_faulty_file_is_refused_at_its_line() {
    let text = sample();
    let lines: Vec<_> = text.lines().collect();
    for (edited, line, words) in [
        (String::new(), 1, "not a replay"),
        ("steps:\n- wait: 1s".into(), 1, "not a replay"),
        (text.replace("\"version\":1", "\"version\":2,\"new\":0"), 1, "format version 2"),
        (text.replace("\"rate\":20", "\"rate\":0"), 1, "nonzero"),
        (text.replace("SetFloor", "SetFlor"), 2, "unknown variant `SetFlor`"),
        (text.replace("\"checksum\":\"", "\"checksum\":\"0"), 3, "16 hex digits"),
        (text.replace("checksum", "sum"), 3, "unknown field `sum`"),
        (text.replace("\"tick\":1,", "\"tick\":0,"), 3, "first line of its tick"),
        (text.replace("\"tick\":5,", ""), 4, "expected `tick`"),
        (text.replace("\"tick\":25,", "\"tick\":2,"), 6, "tick 2 comes after tick 6"),
        (text.replace("\"tick\":45,", "\"tick\":10000001,"), 8, "limit of 10000000 ticks"),
        (lines[..7].join("\n"), 7, "cut short"),
        (text[..text.len() - 9].into(), 8, "cut short"),
        (text.repeat(2), 9, "nothing may follow"),
        (format!("{}\n{{\"prototypes\":[\"{{a\"]}}", lines[0]), 2, "in the prototypes"),
    ] {
        let error = Replay::parse(edited).unwrap_err();
        assert!(error.line == line && error.to_string().contains(words), "{words}: {error}");
    }
    for length in 0..text.trim_end().len() {
        assert!(Replay::parse(&text[..length]).is_err());
    }
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Replay::parse(wide).unwrap_err().fault, FileFault::NotUtf8);

    let windows = format!("\u{feff}{text}\n").replace('\n', "\r\n");
    assert_eq!(Replay::parse(windows).unwrap().to_text().unwrap(), text);
}
