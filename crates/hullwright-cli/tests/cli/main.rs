//! The command-line contract: exit codes, streams and JSON.

mod check;
mod files;
mod limits;
mod lsp;
mod plan;
mod render;
mod replay;
mod slips;
mod tools;
#[path = "../walkthrough/mod.rs"]
mod walkthrough;
#[cfg(target_os = "linux")]
mod workflow;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hullwright"));
    command.current_dir(folder).args(args);
    command
}

fn run_in(folder: &Path, args: &[&str]) -> Ran {
    let output = command(folder, args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn run(args: &[&str]) -> Ran {
    run_in(folder(&[]).path(), args)
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let root = TempDir::new().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

const FORK: &str = "
- {type: stack, id: Wood, spawn: Plank}
- {type: entity, id: Plank, components: [{type: Stack, stackType: Wood}]}
- {type: entity, id: Totem, components: [{type: Construction, graph: Totem, node: totem}, {type: Haunted}]}
- {type: ritual, id: Dance}
- type: constructionGraph
  id: Totem
  start: start
  graph:
  - node: start
    edges: [{to: totem, steps: [{material: Wood, amount: 3, doAfter: 1}]}]
  - node: totem
    entity: Totem
    edges:
    - {to: blessed, steps: [{material: Wood}], conditions: [!type:FullMoon {}]}
    - {to: cursed, steps: [{chant: loud}]}
  - node: blessed
  - node: cursed
- {type: construction, id: Totem, graph: Totem, startNode: start, targetNode: totem}
- {type: construction, id: Blessed, graph: Totem, startNode: start, targetNode: blessed}
- {type: construction, id: Cursed, graph: Totem, startNode: start, targetNode: cursed}
";

#[test]
fn the_tour_needs_no_files_and_ignores_other_content() {
    let ran = run_in(folder(&[("Prototypes/fork.yml", FORK)]).path(), &["run"]);
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert!(ran.stdout.contains("helm computer") && ran.stdout.contains("passed"));
    assert!(ran.stderr.contains("built-in pack"));
    assert!(!ran.stdout.contains('\u{1b}'), "a pipe gets no colour");
}

#[test]
fn a_scenario_has_the_same_hash_in_every_process() {
    let (first, second) = (run(&["run", "--json"]).json(), run(&["run", "--json"]).json());
    assert_eq!(first["tour"]["passed"], true);
    assert_eq!(first["tour"]["hash"].as_str().unwrap().len(), 16);
    assert_eq!(first, second);
}

#[test]
fn a_failed_expectation_points_at_its_line_and_says_what_was_there() {
    let root = folder(&[
        ("tests/a.yml", "steps:\n- spawn: Girder\n- expect: it\n  is: Wall\n"),
        ("tests/b.yml", "steps: []"),
    ]);
    let ran = run_in(root.path(), &["run", "tests", "--json"]);
    assert_eq!(ran.code, 1);
    assert!(
        ran.stderr.contains("a.yml:4") && ran.stderr.contains("expected Wall, found Girder"),
        "{}",
        ran.stderr
    );
    let passed: Vec<_> =
        ran.json().as_object().unwrap().values().map(|result| result["passed"].clone()).collect();
    assert_eq!(passed, [false, true]);
}

#[test]
fn build_reports_what_a_recipe_took() {
    let ran = run(&["build", "Wall", "--teardown", "--json"]);
    let teardown =
        json!({"done": true, "ticks": 80, "refund": {"Steel": 4}, "remains": null, "reason": null});
    let wall = json!({"built": true, "entity": "Wall", "ticks": 60, "used": {"Steel": 4}, "reason": null, "teardown": teardown});
    assert_eq!((ran.code, ran.json()), (0, json!({"Wall": wall})));
    assert_eq!(
        run(&["build", "Computer", "--with", "SensorBoard", "--json"]).json()["Computer"]["entity"],
        "SensorComputer"
    );
}

#[test]
fn a_recipe_names_the_unknown_behaviour_that_it_depends_on() {
    let root = folder(&[("Resources/Prototypes/fork.yml", FORK), ("Resources/Maps/empty.txt", "")]);
    let ran = run_in(&root.path().join("Resources/Maps"), &["build", "--all", "--json"]);
    let reports = ran.json();
    assert_eq!((ran.code, &reports["Totem"]["built"]), (1, &json!(true)));
    assert!(reports["Blessed"]["reason"].as_str().unwrap().contains("condition `FullMoon`"));
    assert!(reports["Cursed"]["reason"].as_str().unwrap().contains("step `chant`"));
    assert!(run_in(root.path(), &["guide", "Blessed"]).stdout.contains("FullMoon"));
    assert_eq!(run_in(root.path(), &["build", "Totem"]).code, 0, "what is unknown is no error");
}

#[test]
fn later_packs_add_to_earlier_ones() {
    let root = folder(&[
        ("base/Prototypes/fork.yml", FORK),
        ("mod é/Prototypes/a.yml", "- type: entity\n  id: Idol\n  parent: Totem\n  name: idol"),
    ]);
    let packs = ["--content", "base", "--content", "mod é", "--json"];
    let counts = run_in(root.path(), &[&["show"], &packs[..]].concat()).json();
    assert_eq!((&counts["counts"]["entity"], &counts["counts"]["ritual"]), (&json!(3), &json!(1)));
    let idol = &run_in(root.path(), &[&["show", "Idol"], &packs[..]].concat()).json()["Idol"];
    assert_eq!(idol["componentTypes"], json!(["Construction", "Haunted"]));
    assert_eq!(idol["origins"]["Construction"]["node"], "Prototypes/fork.yml:4");
}

#[test]
fn packs_before_and_after_the_command_are_all_loaded() {
    let root = folder(&[
        ("a/Prototypes/a.yml", "- {type: Tag, id: A}"),
        ("b/Prototypes/b.yml", "- {type: Tag, id: B}"),
    ]);
    let ran = run_in(root.path(), &["--content", "a", "show", "--content", "b", "--json"]);
    assert_eq!(ran.json()["counts"]["Tag"], 2);
}

#[test]
fn a_bad_file_costs_only_itself() {
    let root = folder(&[
        ("Prototypes/bad.yml", "- type: entity\n  id: [oops\n"),
        ("Prototypes/fork.yml", FORK),
    ]);
    let ran = run_in(root.path(), &["show", "--json"]);
    assert_eq!((ran.code, &ran.json()["counts"]["entity"]), (1, &json!(2)));
    assert!(
        ran.stderr.contains("Prototypes/bad.yml:") && ran.stderr.contains("[oops"),
        "{}",
        ran.stderr
    );
}

#[test]
fn bad_arguments_exit_2_with_a_hint() {
    for (args, hint) in [
        (&["build", "Wal"][..], "did you mean `Wall`?"),
        (&["guide", "airlock"], "did you mean `Airlock`?"),
        (&["show", "Girdre"], "did you mean `Girder`?"),
        (&["guide", "--locale", "xx"], "en-US"),
        (&["show", "--content", "nowhere"], "no folder `nowhere`"),
        (&["run", "nothing.yml"], "cannot read `nothing.yml`"),
        (&["build"], "RECIPE"),
    ] {
        let ran = run(args);
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{args:?}");
        assert!(ran.stderr.contains(hint), "{args:?}: {}", ran.stderr);
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(folder(&[]).path(), &["guide"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(0), "{}", String::from_utf8_lossy(&output.stderr));
}
