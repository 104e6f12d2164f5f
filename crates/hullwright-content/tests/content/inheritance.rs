use hullwright_content::{Content, Pack};

use crate::{component, load, pack};

#[test]
fn the_first_parent_wins_even_with_what_it_only_inherited() {
    let content = load(
        "
- {type: entity, id: Child, parent: [First, Second], components: [{type: C, own: 1}]}
- {type: entity, id: First, parent: Root}
- {type: entity, id: Root, abstract: true, name: root, components: [{type: C, a: root}]}
- {type: entity, id: Second, name: second, components: [{type: C, a: second, b: second}, {type: D}]}",
    );
    let child = content.get("entity", "Child").unwrap();
    let name = child.fields().get("name").unwrap();
    assert_eq!((name.to_string(), content.locate(name.span()).line()), ("root".into(), 4));
    assert_eq!(component(&content, "Child", "C"), "{type: C, own: 1, a: root, b: second}");
    assert!(child.component("D").is_some() && !child.is_abstract());
}

#[test]
fn a_childs_value_replaces_the_parents_whole() {
    let content = load(
        "
- {type: entity, id: P, components: [{type: C, list: [a], map: {a: 1}, gone: x}, {type: Fixtures, fixtures: {a: {}}}]}
- {type: entity, id: C, parent: P, components: [{type: C, list: [], map: {b: 2}, gone: null}, {type: Fixtures}]}",
    );
    assert_eq!(component(&content, "C", "C"), "{type: C, list: [], map: {b: 2}, gone: null}");
    assert_eq!(component(&content, "C", "Fixtures"), "{type: Fixtures}");
}

#[test]
fn a_few_fields_are_always_combined() {
    let content = load(
        "
- {type: latheRecipePack, id: P, recipes: [a]}
- {type: latheRecipePack, id: C, parent: P, recipes: [b]}",
    );
    assert_eq!(
        content.get("latheRecipePack", "C").unwrap().fields().get("recipes").unwrap().to_string(),
        "[b, a]"
    );
}

#[test]
fn a_missing_parent_or_a_cycle_is_an_error_and_no_hang() {
    let yaml = "- {type: entity, id: A, parent: B}\n- {type: entity, id: B, parent: A}\n- {type: entity, id: Lost, parent: Losr}";
    let content = Content::load(&[Pack::from_yaml(yaml)]);
    let messages: Vec<_> =
        content.problems().iter().map(|problem| problem.message.as_str()).collect();
    assert!(
        messages.len() == 2 && messages.iter().any(|message| message.contains("Losr")),
        "{messages:?}"
    );
    assert!(content.of_kind("entity").all(|entity| entity.fields().get("id").is_some()));
}

#[test]
fn an_ignored_file_is_abstract_but_still_a_parent() {
    let content = Content::load(&[pack(&[
        ("IgnoredPrototypes/list.yml", "- /Prototypes/Old"),
        ("Prototypes/Old/a.yml", "- {type: entity, id: Old, name: old}"),
        ("Prototypes/Older.yml", "- {type: entity, id: New, parent: Old}"),
    ])]);
    let entity = |id| content.get("entity", id).unwrap();
    assert!(entity("Old").is_abstract() && !entity("New").is_abstract());
    assert_eq!(entity("New").fields().get("name").unwrap().to_string(), "old");
}
