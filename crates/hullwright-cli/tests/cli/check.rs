use std::fs;

use crate::{FORK, folder, run, run_in};

const FAULTY: &str = "- {type: entity, id: Stool, parent: 'Set, 100%'}\n- {type: entity, id: Seat}";

#[test]
fn findings_come_as_text_json_or_annotations() {
    let root = folder(&[("Resources/Prototypes/a, b.yml", FAULTY)]);
    let text = run_in(root.path(), &["check"]);
    assert_eq!(text.code, 1);
    assert!(
        text.stdout.contains("[unknown-prototype]")
            && text.stdout.contains("1 | - {type")
            && text.stdout.contains("1 error, 0 warnings")
    );

    let found = &run_in(root.path(), &["check", "--json"]).json()[0];
    assert_eq!(
        [&found["kind"], &found["severity"], &found["file"]],
        ["unknown-prototype", "error", "Resources/Prototypes/a, b.yml"]
    );
    assert_eq!(found["line"], 1);

    let annotated = run_in(root.path(), &["check", "--github", "--content", "Resources"]).stdout;
    assert!(
        annotated.starts_with(
            "::error file=Resources/Prototypes/a%2C b.yml,line=1,title=unknown-prototype::\
             Resources/Prototypes/a, b.yml:1: [unknown-prototype] "
        ) && annotated.contains("100%25")
    );
}

#[test]
fn with_a_baseline_only_new_findings_fail() {
    let root = folder(&[("Prototypes/a.yml", FAULTY), ("notes.json", "{\"mine\": 1}")]);
    let code = |args: &[&str]| run_in(root.path(), &[&["check"], args].concat()).code;
    assert_eq!(
        [code(&["--write-baseline", "known.json"]), code(&["--baseline", "known.json"])],
        [0, 0]
    );
    fs::write(root.path().join("Prototypes/b.yml"), "- {type: entity, id: Bench, parent: Set}")
        .unwrap();
    let ran = run_in(root.path(), &["check", "--baseline", "known.json", "--json"]);
    assert_eq!((ran.code, ran.json().as_array().unwrap().len()), (1, 1));

    assert_eq!(
        [code(&["--baseline", "absent.json"]), code(&["--write-baseline", "notes.json"])],
        [2, 2]
    );
    assert_eq!(fs::read_to_string(root.path().join("notes.json")).unwrap(), "{\"mine\": 1}");
}

#[test]
fn paths_pick_the_findings_that_count() {
    let root = folder(&[
        ("game/Resources/Prototypes/seats/a.yml", FAULTY),
        ("game/Resources/Prototypes/b.yml", "- {type: entity, id: Bench, parent: Seat}"),
        ("notes.yml", ""),
    ]);
    let game = root.path().join("game");
    let clean = run_in(&game, &["check", "Resources/Prototypes/b.yml"]);
    assert_eq!(clean.code, 0);
    assert!(clean.stdout.contains("0 errors, 0 warnings; 1 more in other files"));
    for (here, path) in [
        (&*game, "Resources/Prototypes/seats"),
        (&game, "."),
        (&game.join("Resources/Prototypes/seats"), "a.yml"),
        (root.path(), "game/Resources/Prototypes/seats/a.yml"),
    ] {
        let ran = run_in(here, &["check", "--json", path]);
        assert_eq!((ran.code, ran.json().as_array().unwrap().len()), (1, 1), "{path}");
    }
    for path in ["absent.yml", "../notes.yml"] {
        let ran = run_in(&game, &["check", path]);
        assert!(ran.code == 2 && ran.stderr.contains(path), "{}", ran.stderr);
    }
}

#[test]
fn what_a_fork_adds_is_no_fault() {
    let ran = run_in(folder(&[("Prototypes/fork.yml", FORK)]).path(), &["check", "--strict"]);
    assert_eq!(ran.code, 0, "{}", ran.stdout);
}

#[test]
fn a_kind_explains_itself() {
    assert!(run(&["check", "--explain", "missing-delete"]).stdout.contains("DeleteEntity"));
    let ran = run(&["check", "--explain", "mising-delete"]);
    assert!(ran.code == 2 && ran.stderr.contains("did you mean `missing-delete`"));
}

#[test]
fn a_fault_that_is_made_everywhere_is_told_once_and_counted_each_time() {
    let heirs: String =
        (0..9).map(|n| format!("- {{type: entity, id: Heir{n}, parent: Gone}}\n")).collect();
    let root = folder(&[("Prototypes/a.yml", &heirs)]);
    let said = run_in(root.path(), &["check"]).stdout;
    assert_eq!(said.matches("[unknown-prototype]").count(), 1, "{said}");
    assert!(said.contains("a.yml:2, 3, 4, 5, 6, 7, 8, 9") && said.contains("9 errors"), "{said}");
}
