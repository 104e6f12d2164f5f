//! What the C# of a checkout adds in an editor.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

use super::{Client, tree, uri, write};
use crate::checkout::{FILES, LAMP_CODE, LAMPS, SYSTEM_CODE, TEXT};

struct Editor {
    client: Client,
    root: TempDir,
}

impl Editor {
    fn start() -> Self {
        let root = tree(&FILES);
        Self { client: Client::start(&[], &[root.path()]), root }
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.path().join(file)).unwrap()
    }

    /// Asks at the `|` in `new`, which replaces `old` in the prototypes.
    fn ask(&self, method: &str, old: &str, new: &str, name: &str) -> Result<Value, i32> {
        let (text, path) = (self.read(LAMPS).replacen(old, new, 1), self.root.path().join(LAMPS));
        let before = text.split_once('|').unwrap().0;
        let position = json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().len()});
        self.client.open(&path, &text.replace('|', ""));
        let params =
            json!({"textDocument": {"uri": uri(&path)}, "position": position, "newName": name});
        self.client.ask(&format!("textDocument/{method}"), params)
    }

    fn rename(&self, old: &str, new: &str, name: &str) {
        for (file, edits) in
            self.ask("rename", old, new, name).unwrap()["changes"].as_object().unwrap()
        {
            let path = Url::parse(file).unwrap().to_file_path().unwrap();
            let mut lines =
                Vec::from_iter(fs::read_to_string(&path).unwrap().lines().map(String::from));
            for edit in edits.as_array().unwrap() {
                let number =
                    |end: &str, key: &str| edit["range"][end][key].as_u64().unwrap() as usize;
                let columns = number("start", "character")..number("end", "character");
                lines[number("start", "line")]
                    .replace_range(columns, edit["newText"].as_str().unwrap());
            }
            write(&path, &(lines.join("\n") + "\n"));
        }
    }
}

#[test]
fn components_fields_and_values_of_enums_are_completed() {
    let editor = Editor::start();
    for (old, new, wanted, unwanted) in [
        ("type: Soot", "type: S|", "Soot", "Tallow"),
        ("wicks: 3", "wi|", "wicks", "period"),
        ("Wavering", "|", "Steady", "Tallow"),
        ("fuel: Tallow", "fuel: |", "Naphtha", "Cinder"),
    ] {
        let answer = editor.ask("completion", old, new, "").unwrap();
        let items = answer.get("items").unwrap_or(&answer).as_array().unwrap();
        let has = |label: &str| items.iter().any(|item| item["label"] == label);
        assert!(has(wanted) && !has(unwanted), "{new}: {answer}");
    }
}

#[test]
fn hover_has_the_doc_comment_and_definition_leads_to_the_code() {
    let editor = Editor::start();
    for (old, new, comment, line) in [
        ("mode:", "mo|de:", "How it burns.", "Mode Mode"),
        ("type: Lamp", "type: La|mp", "Gives light.", "class LampComponent"),
    ] {
        let hover = editor.ask("hover", old, new, "").unwrap();
        assert!(hover.to_string().contains(comment), "{hover}");
        let places = editor.ask("definition", old, new, "").unwrap();
        let place = places
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["uri"] == uri(&editor.root.path().join(LAMP_CODE)));
        let number = place.unwrap()["range"]["start"]["line"].as_u64().unwrap() as usize;
        assert!(editor.read(LAMP_CODE).lines().nth(number).unwrap().contains(line));
    }
}

#[test]
fn an_id_is_renamed_in_prototypes_messages_and_code() {
    let editor = Editor::start();
    assert!(editor.ask("rename", "fuel: Tallow", "fuel: Tal|low", "Peat").is_err());
    editor.rename("fuel: Tallow", "fuel: Tal|low", "Suet");
    assert_eq!(editor.read(LAMPS).matches("Suet").count(), 2);
    assert!(editor.read(SYSTEM_CODE).contains("Usual = \"Suet\""));
    assert!(editor.read(TEXT).contains("fuel-name-Suet ="));

    let editor = Editor::start();
    editor.rename("lamp-greeting", "lamp-gree|ting", "lamp-hello");
    assert_eq!([LAMPS, TEXT].map(|file| editor.read(file).matches("lamp-hello").count()), [1, 2]);
}

#[test]
fn an_edit_to_the_code_is_picked_up() {
    let editor = Editor::start();
    let (lamps, code) = (editor.root.path().join(LAMPS), editor.root.path().join(LAMP_CODE));
    editor.client.open(&lamps, &editor.read(LAMPS).replace("frosted", "matte"));
    editor.client.findings(&lamps, &["unknown-field"]);
    write(&code, &editor.read(LAMP_CODE).replace("Frosted", "Matte"));
    editor.client.findings(&lamps, &[]);
}
