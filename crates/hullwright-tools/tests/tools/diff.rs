use std::sync::Arc;

use hullwright::world::Rules;
use hullwright_tools::diff::{Diff, Style};

use crate::{buildable, edited, presenter, with};

const OLD: &str = "
- {type: entity, id: Seat, parent: BaseStructure, abstract: true, components: [{type: Sprite, sprite: crate.rsi, state: closed}, {type: Tag, tags: [Coil, Extinguisher]}]}
- {type: entity, id: Stool, parent: Seat, components: [{type: Construction, graph: Stool, node: stool}]}
- {type: entity, id: Bench, parent: Seat}
- {type: entity, id: Throne, parent: Seat, components: [{type: Sprite, state: welded}]}
- type: constructionGraph
  id: Stool
  start: start
  graph:
  - {node: start, edges: [{to: stool, steps: [{material: Steel, amount: 2, doAfter: 1}, {material: Glass}]}]}
  - node: stool
    entity: Stool
    edges:
    - {to: start, steps: [{tool: Screwing}], completed: [!type:SpawnPrototype {prototype: SteelSheet, amount: 2}, !type:DeleteEntity {}]}
    - {to: stool, steps: [{tool: Prying}]}
- {type: construction, id: Stool, graph: Stool, startNode: start, targetNode: stool}
";

fn diff(old: &Arc<Rules>, new: &Arc<Rules>) -> Diff {
    Diff::new(&presenter(old), &presenter(new))
}

fn words(diff: &Diff) -> String {
    diff.report(Style::Markdown { pictures: None }).replace('`', "")
}

fn after(from: &str, to: &str) -> String {
    assert!(OLD.contains(from));
    words(&diff(&with(OLD), &with(&OLD.replace(from, to))))
}

#[track_caller]
fn assert_says(report: &str, lines: &[&str]) {
    assert!(lines.iter().all(|line| report.contains(line)), "{report}");
}

#[test]
fn moving_and_reformatting_is_no_change() {
    let same = "
- {type: construction, targetNode: stool, startNode: start, graph: Stool, id: 'Stool'}
- type: constructionGraph # Reordered, with the defaults spelt out
  id: Stool
  graph:
  - node: stool
    edges:
    - {to: stool, conditions: [], steps: [{doAfter: 0, tool: Prying}]}
    - to: start
      completed:
      - !type:SpawnPrototype
        amount: 2
        prototype: SteelSheet
      - !type:DeleteEntity
      steps: [{tool: Screwing}]
    entity: Stool
  - {node: start, edges: [{to: stool, steps: [{material: Steel, amount: 2, doAfter: 1.0}, {material: Glass, amount: 1}]}]}
  start: start
- {type: entity, id: Furnishing, parent: BaseStructure, abstract: true, components: [{type: Tag, tags: [Extinguisher, Coil]}]}
- {type: entity, id: Seat, parent: [Furnishing], abstract: True, components: [{type: Sprite, sprite: crate.rsi}]}
- {type: entity, id: Throne, parent: Seat, components: [{type: Sprite, state: welded}]}
- {type: entity, id: Bench, parent: Seat, components: [{type: Sprite, state: &shut closed}]}
- {type: entity, id: Stool, parent: Seat, components: [{type: Construction, graph: Stool, node: stool}, {type: Sprite, state: *shut}]}
";
    let moved = edited(|files| {
        files.push(("Prototypes/test.yml".into(), same.replace('\n', "\r\n").into()));
        let count = files.len();
        for (number, (path, _)) in
            files.iter_mut().enumerate().filter(|(_, (path, _))| path.starts_with("Prototypes/"))
        {
            *path = format!("Prototypes/{:04}.yml", count - number);
        }
    });
    assert_eq!(words(&diff(&with(OLD), &moved)), "Nothing changed in meaning.");
}

#[test]
fn an_edge_shows_in_cost_time_refund_and_findings() {
    assert_says(
        &after("amount: 2, doAfter: 1", "amount: 3, doAfter: 4"),
        &[
            "node start › edge to stool › steps › 1 › amount: 2 → 3",
            "cost: 2 Steel → 3 Steel",
            "time: 1 s → 4 s",
        ],
    );
    let (fair, generous) = (
        with(OLD),
        with(&OLD.replace(
            "SteelSheet, amount: 2}",
            "SteelSheet, amount: 3}, !type:GivePrototype {prototype: GlassSheet}",
        )),
    );
    assert_says(
        &words(&diff(&fair, &generous)),
        &[
            "completed: gains !type:GivePrototype",
            "refund: 2 Steel → 1 Glass, 3 Steel",
            "New findings",
            "material-dupe",
        ],
    );
    assert_says(
        &words(&diff(&generous, &fair)),
        &["completed: loses !type:GivePrototype", "Findings that are gone"],
    );
    assert_says(
        &after("    - {to: stool, steps: [{tool: Prying}]}\n", ""),
        &["node stool › edge to stool: loses"],
    );
}

#[test]
fn order_counts_where_the_game_goes_by_it() {
    let swapped = after(
        "{material: Steel, amount: 2, doAfter: 1}, {material: Glass}",
        "{material: Glass}, {material: Steel, amount: 2, doAfter: 1}",
    );
    assert_says(
        &swapped,
        &["steps › 1: {material: Steel, amount: 2, doAfter: 1} → {material: Glass}"],
    );
    let (rival, line) = (
        "    - {to: stool, steps: [{tool: Screwing}]}\n",
        "    - {to: stool, steps: [{tool: Prying}]}\n",
    );
    let first =
        OLD.replace(line, "").replace("    - {to: start", &format!("{rival}    - {{to: start"));
    assert_says(
        &words(&diff(&with(&OLD.replace(line, rival)), &with(&first))),
        &["order of edges: start, stool → stool, start"],
    );
}

#[test]
fn an_edit_to_a_parent_is_one_change_that_names_the_heirs_it_reaches() {
    let expected = "### Prototypes\n\n- entity Bench, Stool, through Seat\n  - Sprite › state: closed → open\n\n### Sprites\n\n- Bench, Stool: changed";
    assert_eq!(after("state: closed", "state: open"), expected);
}

#[test]
fn an_edited_image_shows_in_the_state_that_uses_it() {
    let repainted = edited(|files| {
        let other = files
            .iter()
            .find(|(path, _)| path.ends_with("crate.rsi/closed.png"))
            .unwrap()
            .1
            .clone();
        files.iter_mut().find(|(path, _)| path.ends_with("crate.rsi/open.png")).unwrap().1 = other;
    });
    let diff = diff(&with(""), &repainted);
    assert_says(
        &words(&diff),
        &["RSI crate.rsi\n  - state open:", "Crate: changed (enum.StorageVisuals.Open = "],
    );
    assert_eq!(
        diff.report(Style::Markdown { pictures: Some("shots") })
            .matches("<img src=\"shots/")
            .count(),
        diff.pictures().count()
    );
    assert!(diff.report(Style::Terminal { draws: true }).contains('▀'));
}

#[test]
fn reworded_text_is_a_change() {
    let reworded = edited(|files| {
        files.push((
            "Locale/en-US/z.ftl".into(),
            b"category-furniture = Fittings\nent-Crate = chest\n".into(),
        ))
    });
    assert_says(
        &words(&diff(&with(""), &reworded)),
        &["message category-furniture", "Furniture → Fittings", "name: crate → chest"],
    );
}

#[test]
fn text_stays_text() {
    let diff =
        diff(&with(""), &with(&(buildable("a`<b>") + "\n- {type: entity, id: \"x\\e[2J\\ny\"}")));
    assert_says(
        &diff.report(Style::Markdown { pictures: None }),
        &["entity `` a`<b> `` is new", "`x [2J y`"],
    );
    assert!(!diff.report(Style::Terminal { draws: false }).contains("\x1b[2J"));
}

#[test]
fn messages_and_what_lathes_ask_are_listed() {
    let side = |steel: u32, text: &str| {
        let yaml = format!(
            "- {{type: entity, id: Mug}}
- {{type: latheRecipe, id: Mug, result: Mug, materials: {{Steel: {steel}}}}}
- {{type: entity, id: Press, components: [{{type: Lathe, staticRecipes: [Mug]}}]}}"
        );
        let files = [("Prototypes/a.yml", yaml.as_str()), ("Locale/en-US/a.ftl", text)];
        hullwright::load(&[hullwright::prelude::Pack::new(
            hullwright::content::MemoryFiles::from_iter(files),
        )])
    };
    let old = side(100, "mug-full = It is full.\nmug-same = As ever.");
    let new = side(250, "mug-same =\n  As ever.\nmug-full = It brims.\nmug-hot = It is hot.");
    let report = words(&diff(&old, &new));
    assert_says(&report, &["100 Steel", "250 Steel", "mug-full", "It brims.", "mug-hot"]);
    assert!(!report.contains("mug-same"), "{report}");
}
