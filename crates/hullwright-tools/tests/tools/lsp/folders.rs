//! Which content each of an editor's folders and files belongs to.

use std::path::Path;

use serde_json::{Value, json};

use super::{Client, HEIR, SEAT, UNKNOWN, tree, uri, workspace_folders};

fn change_folders(client: &Client, added: &[&Path], removed: &[&Path]) {
    let event = json!({"added": workspace_folders(added), "removed": workspace_folders(removed)});
    client.tell("workspace/didChangeWorkspaceFolders", json!({"event": event}));
}

/// Where the parent in a file with `HEIR` is defined.
fn parent(client: &Client, file: &Path) -> Value {
    let params =
        json!({"textDocument": {"uri": uri(file)}, "position": {"line": 0, "character": 38}});
    client.ask("textDocument/definition", params).unwrap()[0]["uri"].clone()
}

#[test]
fn each_folder_has_its_own_content() {
    let root = tree(&[
        ("one/Prototypes/heir.yml", HEIR),
        ("one/Prototypes/seat.yml", SEAT),
        ("two/Prototypes/heir.yml", HEIR),
        ("one/mods/inner/Prototypes/heir.yml", HEIR),
    ]);
    let packs = ["one", "two", "one/mods/inner"].map(|name| root.path().join(name));
    let client = Client::start(&[], &[&packs[0], &packs[1], &packs[2]]);
    let [one, two, inner] = packs.each_ref().map(|pack| pack.join("Prototypes/heir.yml"));
    client.findings(&two, UNKNOWN);
    client.findings(&inner, UNKNOWN);
    assert_eq!(parent(&client, &one), uri(&packs[0].join("Prototypes/seat.yml")));

    client.open(&inner, &format!("{HEIR}\n{SEAT}"));
    client.findings(&inner, &[]);
    assert_eq!(parent(&client, &inner), uri(&inner));
    assert_eq!(parent(&client, &two), Value::Null);
}

#[test]
fn folders_in_one_checkout_share_its_content() {
    let root = tree(&[
        ("Resources/Prototypes/a/heir.yml", HEIR),
        ("Resources/Prototypes/b/seat.yml", SEAT),
        ("Content.Server/Program.cs", ""),
    ]);
    let [a, b, code] = ["Resources/Prototypes/a", "Resources/Prototypes/b", "Content.Server"]
        .map(|it| root.path().join(it));
    let client = Client::start(&[], &[&a, &b, &code]);
    let [heir, seat] = [a.join("heir.yml"), b.join("seat.yml")];
    client.open(&seat, "");
    client.findings(&heir, UNKNOWN);

    client.tell("textDocument/didClose", json!({"textDocument": {"uri": uri(&seat)}}));
    client.findings(&heir, &[]);
    std::fs::remove_file(&seat).unwrap();
    client.findings(&heir, UNKNOWN);
    // Were the checkout loaded twice, one of the two would now take its findings back.
    change_folders(&client, &[], &[&a, &b]);
    client.sync();
    assert_ne!(client.shown.borrow()[&uri(&heir)], json!([]));
}

#[test]
fn folders_come_and_go_with_their_findings() {
    let root = tree(&[("one/Prototypes/a.yml", HEIR), ("two/Prototypes/a.yml", HEIR)]);
    let [one, two] = ["one", "two"].map(|name| root.path().join(name));
    let [first, second] = [&one, &two].map(|pack| pack.join("Prototypes/a.yml"));
    let client = Client::start(&[], &[&one]);
    client.findings(&first, UNKNOWN);
    change_folders(&client, &[&two], &[&one]);
    client.findings(&first, &[]);
    client.findings(&second, UNKNOWN);

    // An open file keeps its content.
    client.open(&second, &format!("{HEIR}\n{SEAT}"));
    change_folders(&client, &[], &[&two]);
    assert_eq!(parent(&client, &second), uri(&second));
}

#[test]
fn an_open_file_outside_the_folders_has_the_content_above_it() {
    let root = tree(&[("one/Prototypes/a.yml", SEAT), ("two/Prototypes/a.yml", HEIR)]);
    let client = Client::start(&[], &[&root.path().join("one")]);
    let file = root.path().join("two/Prototypes/a.yml");
    client.open(&file, HEIR);
    client.findings(&file, UNKNOWN);
}

#[test]
fn given_packs_are_loaded_together_whatever_the_folders_are() {
    let root = tree(&[("one/Prototypes/a.yml", SEAT), ("two/Prototypes/a.yml", HEIR)]);
    let [one, two] = ["one", "two"].map(|name| root.path().join(name));
    let client = Client::start(&[one.clone(), two.clone()], &[&two]);
    change_folders(&client, &[], &[&two]);
    assert_eq!(parent(&client, &two.join("Prototypes/a.yml")), uri(&one.join("Prototypes/a.yml")));
}

#[cfg(unix)]
#[test]
fn a_file_opened_through_a_link_has_its_findings_under_one_name() {
    let root = tree(&[("real/Prototypes/a.yml", HEIR)]);
    std::os::unix::fs::symlink("real", root.path().join("link")).unwrap();
    let [real, linked] = ["real", "link"].map(|it| root.path().join(it).join("Prototypes/a.yml"));
    let client = Client::start(&[], &[&root.path().join("real")]);
    client.findings(&real, UNKNOWN);
    client.open(&linked, HEIR);
    client.findings(&linked, UNKNOWN);
    client.findings(&real, &[]);
}
