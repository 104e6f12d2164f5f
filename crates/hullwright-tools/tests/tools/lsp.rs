use std::time::Duration;
use std::{fs, thread};

use hullwright_tools::lsp::{Connection, serve};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

use crate::folder;

const FILE: &str = "Prototypes/stool.yml";
const STOOL: &str = "\
- {type: entity, name: табурет 🪑, id: Stool, parent: Crate, components: [{type: Construction, graph: Stool, node: stool}]}
- type: constructionGraph
  id: Stool
  start: start
  graph:
  - node: start
    edges:
    - to: stool
      steps:
      - material: Steel
  - node: stool
    entity: Stool
    edges:
    - to: start
      steps:
      - tool: Screwing
      completed:
      - !type:EmptyAllContainers
      - !type:SpawnPrototype
        prototype: SteelSheet
      - !type:DeleteEntity
- type: entity
  id: Pouffe
  parent: Stool
  components:
  - type: Sprite
    noRot: false
    layers:
    - state: open
  - type: Haunted
    ghost: Stool
- {type: construction, id: Stool, graph: Stool, startNode: start, targetNode: stool, category: category-furniture}
";

struct Editor {
    connection: Connection,
    root: TempDir,
    text: String,
}

impl Editor {
    fn start() -> Self {
        let (connection, server) = Connection::memory();
        thread::spawn(move || serve(&server, &[], None));
        let root = folder(
            hullwright::built_in_files().into_iter().chain([(FILE.to_owned(), STOOL.as_bytes())]),
        );
        let editor = Self { connection, root, text: STOOL.into() };
        editor.ask("initialize", json!({"capabilities": {}}));
        editor.tell("initialized", json!({}));
        editor.tell(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": editor.uri(FILE), "text": STOOL}}),
        );
        editor
    }

    fn uri(&self, path: &str) -> String {
        Url::from_file_path(self.root.path().join(path)).unwrap().into()
    }

    fn tell(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    fn wait<T>(&self, pick: impl Fn(Message) -> Option<T>) -> T {
        std::iter::repeat_with(|| {
            self.connection.receiver.recv_timeout(Duration::from_secs(60)).unwrap()
        })
        .find_map(pick)
        .unwrap()
    }

    fn ask(&self, method: &str, params: Value) -> Value {
        self.connection.sender.send(Request::new(1.into(), method.into(), params).into()).unwrap();
        self.wait(|message| {
            if let Message::Response(response) = message {
                Some(response.response_result.unwrap())
            } else {
                None
            }
        })
    }

    fn edit(&mut self, from: &str, to: &str) {
        assert!(STOOL.contains(from), "{from}");
        self.text = STOOL.replacen(from, to, 1).replace('\n', "\r\n");
        self.tell("textDocument/didChange", json!({"textDocument": {"uri": self.uri(FILE)}, "contentChanges": [{"text": self.text}]}));
    }

    /// Waits until a file has just these kinds of finding.
    fn findings(&self, path: &str, kinds: &[&str]) -> Value {
        self.wait(|message| {
            let Message::Notification(Notification { params, .. }) = message else { return None };
            let found = params["diagnostics"]
                .as_array()?
                .iter()
                .map(|finding| finding["code"].as_str().unwrap());
            (params["uri"] == self.uri(path) && found.eq(kinds.iter().copied()))
                .then(|| params["diagnostics"].clone())
        })
    }

    /// The position just after some text.
    fn after(&self, words: &str) -> Value {
        let before = &self.text[..self.text.find(words).unwrap() + words.len()];
        json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()})
    }

    fn at(&self, method: &str, words: &str) -> Value {
        self.ask(
            &format!("textDocument/{method}"),
            json!({"textDocument": {"uri": self.uri(FILE)}, "position": self.after(words)}),
        )
    }

    /// The lines on disk that some places are on.
    fn lines(&self, method: &str, words: &str) -> Vec<String> {
        let line = |place: &Value| {
            let text = fs::read_to_string(
                Url::parse(place["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap(),
            )
            .unwrap();
            text.lines()
                .nth(place["range"]["start"]["line"].as_u64().unwrap() as usize)
                .unwrap()
                .trim()
                .to_owned()
        };
        self.at(method, words).as_array().unwrap().iter().map(line).collect()
    }
}

#[test]
fn findings_follow_unsaved_text_and_count_columns_in_utf_16() {
    let mut editor = Editor::start();
    editor.edit("node: stool}", "node: stol}");
    let found = editor.findings(FILE, &["unknown-node"]);
    assert_eq!(found[0]["range"]["end"], editor.after("node: stol"));
    assert!(found[0]["message"].as_str().unwrap().contains("did you mean `stool`?"));
    editor.edit("prototype: SteelSheet", "prototype: SteelSheet\n        amount: 2");
    editor.findings(FILE, &["material-dupe"]);
    editor.edit("- to: stool", "- to: [stool");
    editor.findings(FILE, &["unreadable-file"]);
    editor.tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(FILE)}}));
    editor.findings(FILE, &[]);
    assert_eq!(fs::read_to_string(editor.root.path().join(FILE)).unwrap(), STOOL);
}

#[test]
fn a_quick_fix_replaces_just_the_mistyped_word() {
    let mut editor = Editor::start();
    for (right, wrong, typed, meant) in [
        ("node: stool}", "node: stol}", "node: stol", "stool"),
        ("parent: Stool", "parent: [Crate, 'Stol']", "'Stol", "Stool"),
        ("!type:SpawnPrototype", "!type:SpawnPrototpe", "SpawnPrototpe", "SpawnPrototype"),
        ("!type:DeleteEntity", "!type:DeleteEntiy", "DeleteEntiy", "DeleteEntity"),
        ("noRot: false", "noRto: false", "noRto", "noRot"),
        ("state: open", "state: opn # opn", "state: opn", "open"),
    ] {
        editor.edit(right, wrong);
        let ask = |at: &Value| {
            let range = json!({"start": at, "end": at});
            let params = json!({"textDocument": {"uri": editor.uri(FILE)}, "range": range});
            editor.ask("textDocument/codeAction", params)
        };
        let end = editor.after(typed);
        let word = typed.rsplit([' ', '\'']).next().unwrap();
        let column = end["character"].as_u64().unwrap() - word.len() as u64;
        let range = json!({"start": {"line": end["line"], "character": column}, "end": end});
        assert_eq!(
            ask(&end)[0]["edit"]["changes"][editor.uri(FILE)],
            json!([{"range": range, "newText": meant}]),
            "{wrong}"
        );
        assert_eq!(ask(&editor.after("start: start")), json!([]));
    }
}

#[test]
fn no_quick_fix_changes_a_value_that_is_right_for_the_parent() {
    let mut editor = Editor::start();
    let heir = "  - {type: Construction, graph: Pouffe}
- {type: constructionGraph, id: Pouffe, start: stools, graph: [{node: stools, entity: Pouffe}]}
- {type: construction,";
    editor.edit("- {type: construction,", heir);
    let found = &editor.findings(FILE, &["unknown-node"])[0];
    assert!(found["message"].as_str().unwrap().contains("did you mean `stools`?"));
    let params = json!({"textDocument": {"uri": editor.uri(FILE)}, "range": found["range"]});
    assert_eq!(editor.ask("textDocument/codeAction", params), json!([]));
}

#[test]
fn other_files_hear_of_an_edit_and_are_read_again_when_saved() {
    let (mut editor, other) = (Editor::start(), "Prototypes/new.yml");
    editor.findings(FILE, &[]);
    fs::write(editor.root.path().join(other), "- {type: entity, id: Hassock, parent: Ottoman}")
        .unwrap();
    editor.findings(other, &["unknown-prototype"]);
    editor.edit("id: Pouffe", "id: Ottoman");
    editor.findings(other, &[]);
}

#[test]
fn definitions_are_of_the_right_kind() {
    let editor = Editor::start();
    assert_eq!(editor.lines("definition", "parent: Cr"), ["id: Crate"]);
    assert_eq!(editor.at("definition", "graph: St")[0]["range"]["start"]["line"], 2);
    assert_eq!(
        editor.at("definition", "entity: St")[0]["range"]["start"],
        editor.after("🪑, id: ")
    );
    for words in ["Stool, node: st", "- to: sto", "targetNode: s"] {
        assert_eq!(editor.lines("definition", words), ["- node: stool"]);
    }
    assert_eq!(editor.lines("definition", "state: op"), [r#"{"name":"open"},"#]);
    assert_eq!(editor.lines("definition", "category: cat"), ["category-furniture = Furniture"]);
    assert_eq!(editor.lines("definition", "ghost: St").len(), 3);
}

#[test]
fn references_keep_to_one_graph_or_kind() {
    let editor = Editor::start();
    assert_eq!(editor.lines("references", "- node: sta").len(), 3);
    assert_eq!(
        editor.lines("references", "🪑, id: St"),
        ["entity: Stool", "parent: Stool", "ghost: Stool"]
    );
}

#[test]
fn hover_gives_resolved_values_with_their_origins() {
    let editor = Editor::start();
    for (words, expected) in [
        ("- type: Spr", "sprite: crate.rsi  # Crate, furniture.yml:"),
        ("noR", "# instead of\nnoRot: true  # BaseStructure, basics.yml:"),
        ("id: Pou", "name: \"табурет 🪑\"  # Stool, stool.yml:1"),
        ("- to: sto", "to start: a tool for Screwing"),
        ("category: cat", "Furniture"),
    ] {
        let hover = editor.at("hover", words);
        assert!(hover["contents"]["value"].as_str().unwrap().contains(expected), "{hover}");
    }
}

#[test]
fn completion_knows_what_belongs_at_the_cursor() {
    let mut editor = Editor::start();
    for (from, typed, has, lacks) in [
        ("- to: stool", "- to: ", "stool", "crate"),
        ("targetNode: stool", "targetNode: s", "start", "Stool"),
        ("entity: Stool", "entity: Ba", "", "BaseItem"),
        ("parent: Stool", "parent: [Crate, Ba", "BaseItem", "Wall"),
        ("- material: Steel", "- material: g", "Glass", "GlassSheet"),
        ("- !type:DeleteEntity", "- !type:", "DeleteEntity", "EntityAnchored"),
        ("- !type:SpawnPrototype", "- !type:Gi", "GivePrototype", "DeleteEntity"),
        ("- state: open", "- state: ", "welded", "glow"),
        ("noRot: false", "sprite: la", "lamp.rsi", "crate.rsi"),
        ("noRot: false", "drawd", "drawdepth", "noRot"),
        ("- type: Haunted", "- type: Anc", "Anchorable", "entity"),
        ("- type: entity\n", "- type: constr", "constructionGraph", "Construction"),
    ] {
        editor.edit(from, &format!("{typed}{}", if from.ends_with('\n') { "\n" } else { "" }));
        let start = STOOL.find(from).unwrap();
        let list = editor.at("completion", &(STOOL[..start].replace('\n', "\r\n") + typed));
        let labels: Vec<_> = list["items"]
            .as_array()
            .expect(typed)
            .iter()
            .map(|item| item["label"].as_str().unwrap())
            .collect();
        assert!(
            (has.is_empty() || labels.contains(&has)) && !labels.contains(&lacks),
            "{typed}: {labels:?}"
        );
    }
}

#[test]
fn no_position_or_request_stops_the_server() {
    let editor = Editor::start();
    for (line, character) in
        (0..34).flat_map(|line| [0, 5, 32, 1000].map(|character| (line, character)))
    {
        for method in ["hover", "definition", "completion"] {
            editor.ask(&format!("textDocument/{method}"), json!({"textDocument": {"uri": editor.uri(FILE)}, "position": {"line": line, "character": character}}));
        }
    }
    assert!(editor.ask("textDocument/hover", json!({"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 0}})).is_null());
    editor
        .connection
        .sender
        .send(Request::new(2.into(), "textDocument/hover".into(), 7).into())
        .unwrap();
    assert!(editor.wait(|message| if let Message::Response(response) = message {
        Some(response.response_result.is_err())
    } else {
        None
    }));
    assert!(editor.ask("shutdown", Value::Null).is_null());
}
