use std::fs;

use hullwright_content::{Content, MemoryFiles, Pack};

use crate::pack;

const CLEAN: &str =
    "- type: entity\n  id: A\n  name: Ölfass 桶\n  description: |\n    two\n    lines\n";

#[test]
fn files_as_people_save_them_mean_the_same() {
    let fields = |text: &str| crate::load(text).get("entity", "A").unwrap().fields().to_string();
    for text in
        [format!("\u{feff}{CLEAN}"), CLEAN.replace('\n', "\r\n"), format!("---\n{CLEAN}...\n---\n")]
    {
        assert_eq!(fields(&text), fields(CLEAN));
    }
}

#[test]
fn each_bad_file_is_named_with_its_cause_and_the_rest_load() {
    let utf16: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let bomb = (0..30).fold("- &a0 [x, x]\n".to_owned(), |yaml, n| {
        format!("{yaml}- &a{} [*a{n}, *a{n}]\n", n + 1)
    });
    for (name, bytes, cause) in [
        ("b.yml", b"- type: entity\n\tid: B".to_vec(), "tabs"),
        ("b.yml", utf16, "UTF-8"),
        ("b.yml", b"- {type: entity, id: A}".to_vec(), "defined twice"),
        ("b.yml", b"- {type: entity, id: B, id: C}".to_vec(), "given twice"),
        ("b.yml", b"type: entity\nid: B".to_vec(), "a list of prototypes"),
        ("b.yml", b"- {type: entity}".to_vec(), "needs an `id`"),
        ("b.yml", b"- {type: t, id: B, v: *nowhere}".to_vec(), "no anchor"),
        ("b.yml", b"- {type: t, id: B, v: !Erase x}".to_vec(), "not supported"),
        ("b.yml", ("[".repeat(200) + &"]".repeat(200)).into_bytes(), "limit"),
        ("b.yml", bomb.into_bytes(), "limit"),
        ("b.yaml", b"".to_vec(), "rename it"),
    ] {
        let files =
            [("Prototypes/a.yml".to_owned(), CLEAN.into()), (format!("Prototypes/{name}"), bytes)];
        let content = Content::load(&[Pack::new(MemoryFiles::from_iter(files))]);
        let [problem] = content.problems() else { panic!("{cause}: {:?}", content.problems()) };
        assert!(
            problem.to_string().contains(cause) && problem.to_string().contains(name),
            "{problem}"
        );
        assert!(content.get("entity", "A").is_some());
    }
}

#[test]
fn ids_are_unique_per_kind_and_hidden_files_are_skipped() {
    let content = Content::load(&[pack(&[
        ("Prototypes/a.yml", "- {type: stack, id: Steel}\n- {type: novelty, id: Steel}"),
        ("Prototypes/.draft.yml", "{{{"),
        ("Prototypes/notes.txt", "{{{"),
    ])]);
    assert_eq!(content.problems(), []);
    assert_eq!(content.counts(), [("novelty".into(), 1), ("stack".into(), 1)]);
}

#[test]
fn a_checkout_and_its_resources_are_the_same_pack() {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("Resources/Prototypes/my things/a.yml", "- {type: entity, id: A, parent: Engine}"),
        ("RobustToolbox/Resources/EnginePrototypes/e.yml", "- {type: entity, id: Engine}"),
    ] {
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), text).unwrap();
    }
    for folder in [root.path().to_owned(), root.path().join("Resources")] {
        let content = Content::load(&[Pack::open(folder).unwrap()]);
        assert_eq!((content.problems(), content.counts()), (&[][..], vec![("entity".into(), 1)]));
    }
    assert!(Pack::open(root.path().join("RobustToolbox")).is_err());
}
