//! Mistakes of the fingers, and things that were forgotten.

use hullwright::check::{Checker, Finding};

use crate::{assert_one, check, rules_of};

fn check_files(files: &[(&str, &str)]) -> Vec<Finding> {
    Checker::new(&rules_of(&Vec::from_iter(
        files.iter().map(|(path, text)| (*path, text.as_bytes())),
    )))
    .check()
}

#[test]
fn a_word_that_is_written_once_and_nearly_like_a_common_one() {
    let common: String = (0..5).map(|n| format!("- {{type: entity, id: E{n}, components: [{{type: Radiator, powerLoad: 1, sound1: a}}]}}\n")).collect();
    for (line, meant) in [
        ("- {type: entiy, id: Odd}", "`entity`"),
        (
            "- {type: entity, id: Odd, components: [{type: GenericVisualiser}]}",
            "`GenericVisualizer`",
        ),
        ("- {type: entity, id: Odd, components: [{type: Radiator, powerload: 2}]}", "`powerLoad`"),
    ] {
        assert_one(&check(&(common.clone() + line)), "rare-spelling", "Odd", &[meant]);
    }
    let of_a_fork = "- {type: entity, id: Odd, components: [{type: Radiator, powerLoads: 2, sound2: b}, {type: Stock}, {type: Repairables}]}";
    assert!(check(&(common + of_a_fork)).is_empty());
}

#[test]
fn a_field_of_a_component_that_has_slid_onto_its_entity() {
    let yaml = "- type: entity\n  id: Press\n  components:\n  - type: Anchorable\n  delay: 3\n";
    assert_one(&check(yaml), "unknown-field", "delay", &["`Anchorable` has one"]);
}

#[test]
fn a_board_that_no_lathe_prints() {
    let yaml = "
- {type: entity, id: A, components: [{type: ComputerBoard}]}
- {type: entity, id: B, parent: A}
- {type: latheRecipe, id: A, result: A, materials: {Tin: 100}}
- {type: latheRecipe, id: B, result: B, materials: {Tin: 100}}
- {type: latheRecipePack, id: Old, recipes: [A]}
- {type: latheRecipePack, id: New, recipes: [B]}
- {type: entity, id: Printer, components: [{type: Lathe, staticPacks: [Old]}]}";
    assert_one(&check(yaml), "unprinted-board", "id: B, result", &["`New`, which no lathe has"]);
    assert!(check(&yaml.replace("[Old]", "[Old, New]")).is_empty());
}

#[test]
fn a_visualizer_value_that_is_never_set() {
    let yaml = |key, value| {
        format!(
            "
- {{type: constructionGraph, id: G, start: wired, graph: [{{node: wired}}]}}
- type: entity
  id: Chime
  components:
  - {{type: Appearance}}
  - {{type: Construction, graph: G, node: wired}}
  - {{type: Sprite, layers: [{{map: [base]}}]}}
  - {{type: GenericVisualizer, visuals: {{{key}: {{base: {{{value}: {{visible: false}}}}}}}}}}"
        )
    };
    assert_one(&check(&yaml("on", "true")), "visualizer-dead-value", "true", &["`True`"]);
    assert_one(
        &check(&yaml("enum.ConstructionVisuals.Key", "wire")),
        "visualizer-dead-value",
        "wire",
        &["`wired`"],
    );
    assert!(
        check(&yaml("on", "True")).is_empty()
            && check(&yaml("enum.ConstructionVisuals.Key", "wired")).is_empty()
    );
}

#[test]
fn a_syntax_error_is_the_only_finding_about_what_its_file_defines() {
    let user = "- {type: entity, id: Stool, parent: Seat, components: [{type: ComputerBoard, prototype: 'Seat'}]}";
    let findings = check_files(&[
        ("Prototypes/a.yml", user),
        ("Prototypes/b.yml", "- type: entity\n  id: Seat\n  name: a: b\n"),
    ]);
    assert_one(&findings, "unreadable-file", "a: b", &["needs quotes"]);
}

#[test]
fn an_entity_in_place_of_its_stack_or_quality() {
    for (step, meant) in
        [("material: TinSheet", "its stack, `Tin`"), ("tool: Spanner", "its tool, `Turning`")]
    {
        let yaml = format!(
            "- {{type: constructionGraph, id: G, start: a, graph: [{{node: a, edges: [{{to: a, steps: [{{{step}}}]}}]}}]}}"
        );
        assert_one(&check(&yaml), "unknown-prototype", step, &[meant]);
    }
}

#[test]
fn a_mistyped_or_repeated_message_and_a_missing_comma() {
    for (text, place) in [
        ("a = b\nchime: ding\n", "chime"),
        ("chime = { $who\n", "chime"),
        ("chime = a\nchime = b\n", "chime = b"),
    ] {
        assert_one(&check_files(&[("Locale/en-US/a.ftl", text)]), "unreadable-file", place, &[]);
    }
    let findings = check_files(&[(
        "Textures/a.rsi/meta.json",
        r#"{"version": 1 "size": {"x": 32, "y": 32}, "states": []}"#,
    )]);
    assert_one(&findings, "broken-rsi", "", &["invalid JSON"]);
}

#[test]
fn a_plain_string_is_doubted_where_the_others_of_its_field_agree() {
    let crates = (0..8).map(|n| {
        format!(
            "- {{type: entity, id: Crate{n}}}\n- {{type: order, id: Order{n}, gives: Crate{n}}}\n"
        )
    });
    let orders: String = crates.collect();
    assert_eq!(check(&orders).len(), 0);
    let findings = check(&orders.replacen("gives: Crate3", "gives: Barrel", 1));
    assert_one(&findings, "doubtful-word", "Barrel", &["no entity `Barrel`"]);
}
