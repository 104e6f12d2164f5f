//! Findings, fixes, navigation, hover and completion in one file.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

use super::{Client, uri};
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
    client: Client,
    root: TempDir,
    text: String,
    line_end: &'static str,
}

impl Editor {
    fn start() -> Self {
        let root = folder(
            hullwright::built_in_files().into_iter().chain([(FILE.to_owned(), STOOL.as_bytes())]),
        );
        let client = Client::start(&[], &[]);
        client.open(&root.path().join(FILE), STOOL);
        Self { client, root, text: STOOL.into(), line_end: "\r\n" }
    }

    fn uri(&self, path: &str) -> String {
        uri(&self.root.path().join(path))
    }

    fn ask(&self, method: &str, params: Value) -> Value {
        self.client.ask(method, params).unwrap()
    }

    fn edit(&mut self, from: &str, to: &str) {
        assert!(STOOL.contains(from), "{from}");
        self.text = STOOL.replacen(from, to, 1).replace('\n', self.line_end);
        self.client.change(&self.root.path().join(FILE), json!([{"text": self.text}]));
    }

    fn findings(&self, path: &str, kinds: &[&str]) -> Value {
        self.client.findings(&self.root.path().join(path), kinds)
    }

    fn fixes(&self, range: &Value) -> Value {
        let params = json!({"textDocument": {"uri": self.uri(FILE)}, "range": range, "context": {"diagnostics": []}});
        self.ask("textDocument/codeAction", params)
    }

    /// The position just after some text.
    fn after(&self, words: &str) -> Value {
        let before = &self.text[..self.text.find(words).unwrap() + words.len()];
        let before = before.replace(self.line_end, "\n");
        json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count()})
    }

    fn at(&self, method: &str, words: &str) -> Value {
        let context = match method {
            "references" => json!({"includeDeclaration": false}),
            _ => Value::Null,
        };
        self.ask(
            &format!("textDocument/{method}"),
            json!({"textDocument": {"uri": self.uri(FILE)}, "position": self.after(words), "context": context}),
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
    editor.client.tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(FILE)}}));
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
        let ask = |at: &Value| editor.fixes(&json!({"start": at, "end": at}));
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
    assert_eq!(editor.fixes(&found["range"]), json!([]));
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
fn no_position_stops_the_server() {
    let editor = Editor::start();
    for (line, character) in
        (0..34).flat_map(|line| [0, 5, 32, 1000].map(|character| (line, character)))
    {
        for method in ["hover", "definition", "completion"] {
            editor.ask(&format!("textDocument/{method}"), json!({"textDocument": {"uri": editor.uri(FILE)}, "position": {"line": line, "character": character}}));
        }
    }
    assert!(editor.ask("textDocument/hover", json!({"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 0}})).is_null());
}

#[test]
fn each_kind_of_line_end_counts_once() {
    let mut editor = Editor::start();
    for line_end in ["\r", "\r\n", "\n"] {
        editor.line_end = line_end;
        editor.edit("parent: Stool", "parent: [Crate, Stol]");
        let range =
            json!({"start": {"line": 23, "character": 18}, "end": {"line": 23, "character": 22}});
        assert_eq!(
            editor.findings(FILE, &["unknown-prototype"])[0]["range"],
            range,
            "{line_end:?}"
        );
        assert_eq!(editor.fixes(&range)[0]["edit"]["changes"][editor.uri(FILE)][0]["range"], range);

        editor.edit("noRot: false", "noRot: true");
        editor.findings(FILE, &[]);
        assert_eq!(
            editor.at("definition", "- to: sto")[0]["range"]["start"],
            json!({"line": 10, "character": 10})
        );
        let past_the_end = json!({"textDocument": {"uri": editor.uri(FILE)}, "position": {"line": 7, "character": 99}});
        assert_eq!(
            editor.ask("textDocument/hover", past_the_end)["range"]["end"],
            editor.after("- to: stool")
        );

        // A prototype is read by itself when another is broken.
        editor.edit("parent: Stool", "parent: [Stool");
        assert_eq!(editor.at("definition", "- to: sto")[0]["range"]["start"]["line"], 10);
    }
}

#[test]
fn a_change_with_a_range_replaces_just_that() {
    let editor = Editor::start();
    let part = |from: u32, to: u32, text| json!({"range": {"start": {"line": 23, "character": from}, "end": {"line": 23, "character": to}}, "text": text});
    editor.client.change(
        &editor.root.path().join(FILE),
        json!([part(10, 15, "[Crate, Stool]"), part(20, 21, "")]),
    );
    let found = editor.findings(FILE, &["unknown-prototype"]);
    assert!(found[0]["message"].as_str().unwrap().contains("`Stol`"));
}

#[test]
fn quick_fixes_are_left_out_when_other_actions_are_asked_for() {
    let mut editor = Editor::start();
    editor.edit("node: stool}", "node: stol}");
    let found = editor.findings(FILE, &["unknown-node"]);
    for (kind, count) in [("quickfix", 1), ("source.fixAll", 0)] {
        let context = json!({"diagnostics": found, "only": [kind]});
        let params = json!({"textDocument": {"uri": editor.uri(FILE)}, "range": found[0]["range"], "context": context});
        assert_eq!(editor.ask("textDocument/codeAction", params).as_array().unwrap().len(), count);
    }
}

#[test]
fn a_patch_and_a_variant_are_found_where_they_are_written() {
    let mut editor = Editor::start();
    editor.edit(
        "- type: entity\n  id: Pouffe",
        "- type: !PartialOnly entity
  id: Girder
  name: beam
  components: [{type: Construction, node: gider}]
- type: entity
  id: !type:CreateVariants
    values:
    - RedBox
    - BlueBox
  parent: !type:CreateVariants {values: [Crate, Bin]}
- {type: entity, id: Cube, parent: BlueBox}
- type: entity
  id: Pouffe",
    );
    let found = editor.findings(FILE, &["unknown-node"]);
    assert_eq!(found[0]["range"]["end"], editor.after("node: gider"));

    let variant = editor.at("definition", "parent: BlueB");
    assert_eq!(variant[0]["range"]["end"], editor.after("- BlueBox"));
    assert!(editor.lines("definition", "[Crate, Bi")[0].contains("id: Bin"));
    let both = editor.at("definition", "id: Gird");
    assert_eq!(both.as_array().unwrap().len(), 2);
    assert_eq!(both[1]["range"]["end"], editor.after("id: Girder"));

    let hover = editor.at("hover", "name: bea")["contents"]["value"].to_string();
    assert!(hover.contains("name: beam  # Girder, stool.yml"), "{hover}");
    assert!(hover.contains("instead of\\nname: girder  # Girder, walls.yml"), "{hover}");
}
