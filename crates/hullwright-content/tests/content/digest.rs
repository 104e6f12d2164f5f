//! The digest, and values written back as YAML.

use hullwright_content::{Content, ContentDigest, Node, SourceFile, parse_documents};

use crate::pack;

const SEAT: &str = "- type: entity\n  id: Seat\n  description: |\n    Soft.\n    Red.\n";
const STOOL: &str = "- {type: entity, id: Stool, parent: Seat}\n";

fn digest(files: &[(&str, &str)]) -> ContentDigest {
    Content::load(&[pack(files)]).digest()
}

#[test]
fn only_the_prototypes_count() {
    let plain = digest(&[("Prototypes/a.yml", SEAT), ("Prototypes/b.yml", STOOL)]);
    assert_eq!(plain.to_string(), "9de26f9cf45fd708", "every replay would name other content");
    let windows = format!("\u{feff}# Seats\n{SEAT}").replace('\n', "\r\n");
    let dressed = digest(&[
        ("Prototypes/z.yml", &windows),
        ("Prototypes/stools/b.yml", "- type: 'entity'\n  id: \"Stool\" # low\n  parent: Seat"),
        ("Locale/en-US/seats.ftl", "ent-Seat = seat"),
        ("Textures/seat.png", "picture"),
    ]);
    assert_eq!(dressed, plain);
    for edited in [SEAT.to_owned(), format!("{}{STOOL}", SEAT.replace("Red", "Blue"))] {
        assert_ne!(digest(&[("Prototypes/a.yml", &edited)]), plain);
    }
}

#[test]
fn a_value_is_written_as_it_parses() {
    let parse = |text: &str| -> Node {
        let (file, mut problems) = (SourceFile::decode("a.yml", text.into()).unwrap(), Vec::new());
        let node = parse_documents(&file, &mut problems).remove(0);
        assert_eq!(problems, [], "{text}");
        node
    };
    let node = parse(
        r#"
texts: &all ["null", null, "", "it's", "a: b, #c", "-", -1, " é ", "\"\\\n\t\0\ufeff"]
again: *all
action: !type:Snap
list: !Clear
!Remove key: !Index:-1 [!Remove a, !type:Size 2]
"#,
    );
    let (text, again) = (node.to_yaml(), parse(&node.to_yaml()));
    assert_eq!(serde_json::json!(again), serde_json::json!(node));
    assert_eq!(again.to_yaml(), text);
    assert!(text.ends_with("!Remove key: !Index:-1 [!Remove a, !type:Size 2]}"), "{text}");
}
