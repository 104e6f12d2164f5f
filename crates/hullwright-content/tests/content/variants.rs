use hullwright_content::{Content, Pack};

use crate::{component, load};

#[test]
fn each_variant_takes_its_own_values_from_their_own_lines() {
    let content = load(
        "
- {type: entity, id: Warm, name: warm}
- {type: entity, id: Cold, name: cold}
- type: entity
  id: !type:CreateVariants
    values:
    - Stove
    - Icebox
  parent: !type:CreateVariants {values: [Warm, Cold]}
  components:
  - type: Vent
    pipes:
    - size: 2
      layer: !type:CreateVariants
        values:
        - 1
        - null
    tags: !type:CreateVariants {sequences: [[Hot, Iron], []]}
- {type: entity, id: Freezer, parent: Icebox}",
    );
    assert_eq!(
        component(&content, "Stove", "Vent"),
        "{type: Vent, pipes: [{size: 2, layer: 1}], tags: [Hot, Iron]}"
    );
    assert_eq!(
        component(&content, "Freezer", "Vent"),
        "{type: Vent, pipes: [{size: 2, layer: null}], tags: []}"
    );
    let icebox = content.get("entity", "Icebox").unwrap();
    assert_eq!(icebox.fields().get("name").unwrap().to_string(), "cold");
    assert_eq!(icebox.location().line(), 8);
    let layer = &icebox.component("Vent").unwrap().get("pipes").unwrap().items()[0].entries()[1];
    let place = content.locate(layer.origin());
    assert_eq!((place.line(), content.prototype_at(&place).unwrap().id().as_str()), (17, "Icebox"));
}

#[test]
fn faulty_variants_cost_only_their_declaration_and_are_reported_once() {
    let ids = "id: !type:CreateVariants {values: [A, B, C]}";
    let many = format!(
        "id: !type:CreateVariants {{values: [{}]}}, a: [{}]",
        "x, ".repeat(2000),
        "1, ".repeat(600)
    );
    for (fields, words) in [
        (format!("{ids}, name: !type:CreateVariants {{values: [a, b]}}"), "has 2 of the 3 values"),
        (
            format!("{ids}, name: !type:CreateVariants {{vaules: [a, b, c]}}"),
            "needs a list under `values`",
        ),
        ("id: A, name: !type:CreateVariants {values: [a]}".into(), "whose `id` has it too"),
        ("id: !type:CreateVariants {values: [A, B, A]}".into(), "`A` is defined twice"),
        (many, "the limit"),
    ] {
        let content = Content::load(&[Pack::from_yaml(&format!(
            "- {{type: entity, {fields}}}\n- {{type: entity, id: Z}}"
        ))]);
        let [problem] = content.problems() else { panic!("{:?}", content.problems()) };
        assert!(problem.message.contains(words), "{problem}");
        assert!(content.get("entity", "Z").is_some());
    }
}
