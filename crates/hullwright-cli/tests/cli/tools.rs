//! `new`, `graph`, `site`, `diff`, `completions` and `check --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::{command, folder, run, run_in};

#[test]
fn a_new_pack_checks_clean_and_runs_and_nothing_is_written_over() {
    let root = folder(&[("pack/.git/HEAD", "")]);
    assert_eq!(run_in(root.path(), &["new", "pack"]).code, 0);
    let pack = root.path().join("pack");
    for args in [&["check", "--strict"][..], &["run", "Scenarios"], &["site", "-o", "manual"]] {
        let ran = run_in(&pack, args);
        assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
    }
    fs::write(pack.join("Prototypes/locker.yml"), "mine").unwrap();
    assert_eq!(run_in(root.path(), &["new", "pack"]).code, 2);
    assert_eq!(fs::read_to_string(pack.join("Prototypes/locker.yml")).unwrap(), "mine");
}

#[test]
fn an_empty_pack_has_nothing_of_the_built_in_one_and_works_alone() {
    let root = folder(&[]);
    assert_eq!(run_in(root.path(), &["new", "--empty", ".", "--json"]).json()["files"], 2);
    for args in [&["check", "--strict"][..], &["run", "Scenarios"]] {
        let ran = run_in(root.path(), args);
        assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn diff_fails_on_a_new_error_only() {
    let root = folder(&[]);
    ["old", "new"].into_iter().for_each(|pack| _ = run_in(root.path(), &["new", pack]));
    let file = root.path().join("new/Prototypes/locker.yml");
    fs::write(
        &file,
        fs::read_to_string(&file)
            .unwrap()
            .replace("amount: 4 #", "amount: 5 #")
            .replace("#9fe0a0", "#ff0000"),
    )
    .unwrap();
    let ran = run_in(root.path(), &["diff", "old", "new", "--json", "--pictures", "shots"]);
    assert_eq!(
        (ran.code, ran.json()["new_findings"][0]["kind"].as_str()),
        (1, Some("material-dupe"))
    );
    assert!(
        root.path().join("shots").join(ran.json()["sprites"][0]["new"].as_str().unwrap()).exists()
    );
    let back = run_in(root.path(), &["diff", "new", "old"]);
    assert!(
        back.code == 0
            && back.stdout.contains("refund: 5 Steel → 4 Steel")
            && !back.stdout.contains('▀'),
        "{}",
        back.stdout
    );
    assert_eq!(run_in(root.path(), &["diff", "old", "nowhere"]).code, 2);
}

#[test]
fn graph_goes_by_the_ending_and_finds_a_graph_by_its_entity() {
    let root = folder(&[]);
    for (file, start) in
        [("a.svg", "<svg"), ("a.mmd", "flowchart"), ("a.dot", "digraph \"Furniture\"")]
    {
        assert_eq!(run_in(root.path(), &["graph", "Crate", "-o", file]).code, 0);
        assert!(fs::read_to_string(root.path().join(file)).unwrap().starts_with(start));
    }
    assert_eq!(run(&["graph", "Furniture", "--json"]).json()["nodes"][0]["node"], "start");
    assert!(run(&["graph", "Furnitur"]).stderr.contains("did you mean `Furniture`?"));
}

#[test]
fn site_refuses_a_folder_with_another_index() {
    let root = folder(&[("index.html", "mine")]);
    let ran = run_in(root.path(), &["site", "-o", "."]);
    assert!(ran.code == 2 && ran.stderr.contains("index.html` is in the way"), "{}", ran.stderr);
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
}

#[test]
fn each_shell_can_complete_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&["completions", shell]).stdout.contains("write-baseline"));
    }
}

#[test]
fn watch_goes_on_after_its_folder_is_swapped() {
    let heir = "- {type: entity, id: Stool, parent: Seat}";
    let root = folder(&[("Prototypes/a.yml", ""), ("new/a.yml", heir)]);
    let mut watcher = command(root.path(), &["check", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut says = |verdict| lines.any(|line| line.starts_with(verdict));
    let is_clean = says("0 errors");
    fs::rename(root.path().join("Prototypes"), root.path().join("old")).unwrap();
    fs::rename(root.path().join("new"), root.path().join("Prototypes")).unwrap();
    let is_broken = says("1 error");
    fs::write(root.path().join("Prototypes/b.yml"), "- {type: entity, id: Seat}").unwrap();
    let is_mended = says("0 errors");
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(is_clean && is_broken && is_mended);
}

#[test]
fn watch_checks_again_when_a_file_is_saved() {
    let root = folder(&[("Prototypes/a.yml", "- {type: entity, id: Stool, parent: Seat}")]);
    let mut watcher = command(root.path(), &["check", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut verdicts = BufReader::new(watcher.stdout.take().unwrap())
        .lines()
        .map_while(Result::ok)
        .filter(|line| line.contains("warnings"));
    let first = verdicts.next();
    fs::write(root.path().join("Prototypes/b.yml"), "- {type: entity, id: Seat}").unwrap();
    let is_mended = verdicts.any(|line| line.starts_with("0 errors"));
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(first.unwrap().starts_with("1 error") && is_mended);
}

#[test]
fn a_machine_is_built_and_explained_by_its_own_id_and_never_swapped_for_another() {
    for id in ["ShieldGenerator", "ShieldBoard"] {
        assert_eq!(run(&["build", id, "--json"]).json()[id]["entity"], "ShieldGenerator");
        assert!(run(&["guide", id]).stdout.contains("Board: ShieldBoard, which takes"));
    }
    let ran = run(&["build", "Machine", "--with", "ShieldGenerator"]);
    assert!(
        ran.code == 2 && ran.stderr.contains("did you mean its board, `ShieldBoard`?"),
        "{}",
        ran.stderr
    );
    assert_eq!(
        run(&["show", "constructionGraph:Airlock", "--json"]).json()["Airlock"]["fields"]["start"],
        "start"
    );
}

#[test]
fn the_tutorials_work_as_written() {
    assert!(crate::walkthrough::follow("tutorial.md", folder(&[]).path()) >= 8);
    assert_eq!(
        crate::walkthrough::follow("from-nothing.md", folder(&[("Prototypes/.keep", "")]).path()),
        2
    );
}
