//! `run --record`, `run --timing` and `replay`.

use std::fs;

use serde_json::json;

use crate::{folder, run_in};

const SCENARIO: &str = "
prototypes:
- {type: entity, id: Beam, parent: Girder}
steps:
- wait: 1s
- spawn: Beam
- wait: 1s
";

#[test]
fn a_replay_ends_as_its_scenario_did_and_draws_the_same() {
    let root = folder(&[("a.yml", SCENARIO)]);
    let run = |args: &str| run_in(root.path(), &Vec::from_iter(args.split(' ')));
    let recorded = run("run a.yml --record out/a.replay --png run.png --json").json();
    assert_eq!(recorded, run("run a.yml --json").json());
    let played = run("replay out/a.replay --png replay.png --gif replay.gif --json");
    let hash = &recorded["a.yml"]["hash"];
    let expected = json!({"passed": true, "ticks": 40, "hash": hash, "first_difference": null, "same_content": true});
    assert_eq!((played.code, played.json()), (0, expected));
    let read = |name| fs::read(root.path().join(name)).unwrap();
    assert!(read("run.png") == read("replay.png") && read("replay.gif").starts_with(b"GIF"));
}

#[test]
fn a_difference_is_exit_1_and_an_unreadable_file_exit_2() {
    let root =
        folder(&[("a.yml", SCENARIO), ("mod/Prototypes/gem.yml", "- {type: entity, id: Gem}")]);
    let run = |args: &str| run_in(root.path(), &Vec::from_iter(args.split(' ')));
    run("run a.yml --record a.replay");
    let text = fs::read_to_string(root.path().join("a.replay")).unwrap();
    let write = |name, text: &str| fs::write(root.path().join(name), text).unwrap();
    write("edited", &text.replace("\"Beam\"", "\"Wall\""));
    write("newer", &text.replace("\"version\":1", "\"version\":9"));
    write("cut", &text[..text.len() - 5]);
    for (args, code, words) in [
        ("a.replay --built-in --content mod", 0, "not the recorded one, but every hash holds"),
        ("edited", 1, "first differs at tick 21 ("),
        ("edited --built-in --content mod", 1, "tick 21; the content is not the recorded one"),
        ("newer", 2, "format version 9"),
        ("cut", 2, "line 8: the line is cut short"),
        ("a.yml", 2, "not a replay"),
        ("absent", 2, "cannot read `absent`"),
    ] {
        let ran = run(&format!("replay {args}"));
        assert!(ran.code == code && ran.stderr.contains(words), "{args}: {}", ran.stderr);
    }
    let found = run("replay edited --json").json();
    assert_eq!((&found["passed"], &found["first_difference"]), (&json!(false), &json!(21)));
}

#[test]
fn a_failing_scenario_is_recorded_and_several_are_not() {
    let failing = format!("{SCENARIO}- {{expect: it, is: Wall}}");
    let root = folder(&[("a.yml", SCENARIO), ("failing.yml", &failing)]);
    let run = |args: &str| run_in(root.path(), &Vec::from_iter(args.split(' ')));
    let several = run("run a.yml failing.yml --record a.replay");
    assert!(several.code == 2 && several.stderr.contains("one scenario, and there are 2"));
    assert!(!root.path().join("a.replay").exists());
    assert_eq!(run("run failing.yml --record a.replay").code, 1);
    assert_eq!(run("replay a.replay").code, 0);
}

#[test]
fn timing_adds_the_mean_and_the_worst_tick_and_changes_nothing_else() {
    let root = folder(&[("a.yml", SCENARIO)]);
    let run = |args: &str| run_in(root.path(), &Vec::from_iter(args.split(' ')));
    let mut timed = run("run a.yml --timing --json").json();
    let timing = timed["a.yml"].as_object_mut().unwrap().remove("timing").unwrap();
    assert!(timing["mean_tick_us"].is_f64() && timing["worst_tick_us"].is_f64(), "{timing}");
    assert_eq!(timed, run("run a.yml --json").json());
}
