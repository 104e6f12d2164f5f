use std::sync::Arc;

use hullwright_content::{Content, Locale, Message};
use hullwright_core::Count;

use crate::pack;

fn locale(culture: &str) -> Locale {
    let base = pack(&[
        (
            "Prototypes/a.yml",
            "- {type: entity, id: Bar, name: bar, description: A bar.}\n- {type: entity, id: Rod, parent: Bar}",
        ),
        (
            "Locale/en-US/a.ftl",
            "\u{feff}rods = { $n ->\n [one] rod\n *[other] rods\n}\nold = old\nloop = { LOC(\"loop\") }\nadd = Add [color=red]{ LOC($what) }[/color].",
        ),
        ("Locale/nl-NL/a.ftl", "ent-Bar = staaf"),
    ]);
    let patch = pack(&[("Locale/en-US/b.ftl", "not fluent at all\nold = new")]);
    Locale::load(
        &Arc::new(Content::load(&[base, patch])),
        culture,
        &["old = default\nspare = spare part"],
    )
}

#[test]
fn messages_take_arguments_and_later_packs_win() {
    let text = |message: Message| locale("en-US").plain(&message);
    assert_eq!(
        text(Message::new("add").with("what", Message::new("rods").with("n", Count(2)))),
        "Add rods."
    );
    assert_eq!(
        ["old", "spare", "no such key", "loop"].map(|id| text(Message::new(id))),
        ["new", "spare part", "no such key", "loop"]
    );
}

#[test]
fn a_translation_names_one_entity_and_not_its_heirs() {
    let dutch = locale("nl-NL");
    assert_eq!(
        [dutch.entity_name("Bar".into()), dutch.entity_name("Rod".into())],
        ["staaf", "bar"]
    );
    assert_eq!(dutch.entity_description("Bar".into()), "A bar.");
    assert_eq!(dutch.plain(&Message::new("old")), "new");
}
