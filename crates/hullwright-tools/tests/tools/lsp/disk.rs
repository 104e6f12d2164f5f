//! Folders that are made, deleted and replaced while the server runs.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use hullwright_tools::watch::Watch;
use serde_json::json;

use super::{Client, HEIR, SEAT, UNKNOWN, tree, uri, write};

/// Shows that a file with `HEIR` has been read, and that it is watched from now on.
fn assert_followed(client: &Client, file: &Path) {
    client.findings(file, UNKNOWN);
    write(file, SEAT);
    client.findings(file, &[]);
}

#[test]
fn a_pack_is_found_when_it_is_made() {
    for (is_given, inner) in [
        (true, "Prototypes"),
        (false, "Prototypes"),
        (true, "Resources/Prototypes"),
        (false, "Resources/Prototypes"),
    ] {
        let root = tree(&[]);
        let pack = root.path().join("not/yet");
        let client = Client::start(&Vec::from_iter(is_given.then(|| pack.clone())), &[&pack]);
        if is_given {
            let warning = client.heard("window/showMessage");
            assert!(warning["message"].as_str().unwrap().contains("there is no folder"));
        }
        client.sync();
        let file = pack.join(inner).join("a.yml");
        write(&file, HEIR);
        assert_followed(&client, &file);
    }
}

#[test]
fn a_file_that_was_open_before_its_pack_keeps_its_unsaved_text() {
    let (root, client) = (tree(&[]), Client::start(&[], &[]));
    let file = root.path().join("Prototypes/a.yml");
    client.open(&file, SEAT);
    client.change(&file, json!([{"text": HEIR}]));
    client.sync();
    write(&file, SEAT);
    client.findings(&file, UNKNOWN);
}

#[test]
fn a_folder_is_followed_after_it_is_deleted_or_swapped() {
    const FILE: &str = "game/Resources/Prototypes/2024/a.yml";
    for folder in Path::new(FILE).ancestors().skip(1).take(4) {
        let root = tree(&[(FILE, HEIR)]);
        let (file, folder) = (root.path().join(FILE), root.path().join(folder));
        let client = Client::start(&[], &[&root.path().join("game")]);
        client.findings(&file, UNKNOWN);

        fs::remove_dir_all(&folder).unwrap();
        client.findings(&file, &[]);
        write(&file, HEIR);
        assert_followed(&client, &file);

        // With no pause, the new folder may get the old one's inode.
        fs::remove_dir_all(&folder).unwrap();
        write(&file, HEIR);
        assert_followed(&client, &file);

        let new = root.path().join("new");
        write(&new.join(file.strip_prefix(&folder).unwrap()), HEIR);
        fs::rename(&folder, root.path().join("old")).unwrap();
        fs::rename(&new, &folder).unwrap();
        assert_followed(&client, &file);

        write(&file, HEIR);
        client.findings(&file, UNKNOWN);
        fs::rename(&folder, &new).unwrap();
        client.findings(&file, &[]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_where_it_leads_now() {
    use std::os::unix::fs::symlink;
    let root = tree(&[
        ("one/Prototypes/a.yml", HEIR),
        ("two/Prototypes/a.yml", HEIR),
        ("more/b.yml", HEIR),
    ]);
    let pack = root.path().join("pack");
    symlink("one", &pack).unwrap();
    let client = Client::start(&[], &[&pack]);
    assert_followed(&client, &pack.join("Prototypes/a.yml"));

    symlink("two", root.path().join("next")).unwrap();
    fs::rename(root.path().join("next"), &pack).unwrap();
    assert_followed(&client, &pack.join("Prototypes/a.yml"));

    write(&pack.join("Prototypes/a.yml"), "");
    symlink(root.path().join("more"), pack.join("Prototypes/more")).unwrap();
    assert_followed(&client, &pack.join("Prototypes/more/b.yml"));
}

#[test]
fn textures_and_text_are_read_when_their_folders_appear() {
    let yaml = "- {type: entity, id: Stool, components: [{type: Sprite, sprite: stool.rsi}]}
- {type: construction, id: Stool, category: seats}";
    let root = tree(&[("Prototypes/a.yml", yaml)]);
    let client = Client::start(&[], &[root.path()]);
    let file = root.path().join("Prototypes/a.yml");
    // Nothing announces a new answer, so it is asked for again. The limit only keeps a failing test from hanging.
    let hover_until = |line: u32, character: u32, words: &str| {
        let params = json!({"textDocument": {"uri": uri(&file)}, "position": {"line": line, "character": character}});
        let has_them = |_| {
            thread::sleep(Duration::from_millis(20));
            client.ask("textDocument/hover", params.clone()).unwrap().to_string().contains(words)
        };
        assert!((0..3000).any(has_them), "{words}");
    };
    client.sync();
    for round in [16, 24] {
        let meta = json!({"version": 1, "size": {"x": round, "y": round}, "states": []});
        write(&root.path().join("Textures/stool.rsi/meta.json"), &meta.to_string());
        write(&root.path().join("Locale/en-US/a.ftl"), &format!("seats = Seats for {round}"));
        hover_until(0, 68, &format!("size: {round}"));
        hover_until(1, 45, &format!("Seats for {round}"));
    }
}

#[test]
fn a_list_of_ignored_files_changes_the_files_that_it_names() {
    let stack = "- {type: tool, id: Sitting, spawn: Seat}";
    let root = tree(&[("Resources/Prototypes/a.yml", stack), ("Resources/Prototypes/b.yml", SEAT)]);
    let [file, list] = ["Prototypes/a.yml", "IgnoredPrototypes/list.yml"]
        .map(|it| root.path().join("Resources").join(it));
    let client = Client::start(&[], &[root.path()]);
    client.open(&file, stack);
    client.findings(&file, &[]);
    write(&list, "- /Prototypes/b.yml");
    client.findings(&file, UNKNOWN);
    write(&list, "- /Prototypes/c.yml");
    client.findings(&file, &[]);
    client.open(&list, "- /Prototypes/b.yml");
    client.findings(&file, UNKNOWN);
}

#[test]
fn a_watch_tells_of_each_folder_that_a_check_reads() {
    let root = tree(&[]);
    let watch = Watch::new(&[root.path().into()]).unwrap();
    let (sender, changes) = crossbeam_channel::unbounded();
    thread::spawn(move || while sender.send(watch.wait()).is_ok() {});
    let next = || changes.recv_timeout(Duration::from_secs(60)).unwrap();
    for name in [
        "Resources/PartialPrototypes",
        "Resources/IgnoredPrototypes",
        "Resources/Textures",
        "Locale",
        "RobustToolbox/Resources/EnginePrototypes",
    ] {
        let folder = root.path().join(name);
        fs::create_dir_all(&folder).unwrap();
        while !next().contains(&folder) {}
        for name in [".a.yml.swp", "4913", "a.yml"] {
            write(&folder.join(name), "");
        }
        assert_eq!(Vec::from_iter(next()), [folder.join("a.yml")]);
    }
}
