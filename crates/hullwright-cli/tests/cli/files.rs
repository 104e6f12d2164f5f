//! Content as people really save it.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{folder, run_in};

const FAULTY: &str = "- type: entity\n  id: Odd\n  name: стул 椅子\n  description: >-\n    Two\n    lines\n  parent: Crat\n";

/// Writes the built-in pack with one fault, after changing each text file.
fn write_pack(root: &Path, resave: fn(&str, String) -> String) {
    for (path, bytes) in hullwright::built_in_files()
        .into_iter()
        .chain([("Prototypes/odd.yml".to_owned(), FAULTY.as_bytes())])
    {
        let bytes = if path.ends_with(".png") {
            bytes.to_vec()
        } else {
            resave(&path, String::from_utf8(bytes.to_vec()).unwrap()).into()
        };
        fs::create_dir_all(root.join(&path).parent().unwrap())
            .and_then(|()| fs::write(root.join(&path), bytes))
            .unwrap();
    }
}

fn results(root: &Path) -> Vec<Value> {
    let mut findings = run_in(root, &["check", "--json"]).json();
    findings.as_array_mut().unwrap().iter_mut().for_each(|finding| finding["line"] = Value::Null);
    let played = run_in(root, &["run", "Scenarios", "--json"]).json();
    let odd = run_in(root, &["show", "Odd", "--json"]).json()["Odd"]["fields"].take();
    run_in(root, &["render", "Airlock", "-o", "a.png"]);
    vec![
        findings,
        played,
        odd,
        run_in(root, &["guide", "--json"]).json(),
        fs::read(root.join("a.png")).unwrap().into(),
    ]
}

#[test]
fn how_and_where_files_are_saved_makes_no_difference() {
    let root = folder(&[]);
    let (clean, other) = (root.path().join("clean"), root.path().join("Mes créations 1/пак"));
    write_pack(&clean, |_, text| text);
    let expected = results(&clean);
    assert_eq!(expected[0].as_array().unwrap().len(), 1);
    let ways: [fn(&str, String) -> String; 2] = [
        |_, text| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")),
        |path, text| {
            if path.ends_with(".yml") {
                format!("\u{feff}---\n{}...\n", text.replace(":\n", ":  \n"))
            } else {
                text
            }
        },
    ];
    for resave in ways {
        write_pack(&other, resave);
        assert_eq!(results(&other), expected);
        assert_eq!(
            run_in(root.path(), &["diff", "clean", "Mes créations 1/пак"]).stdout,
            "Nothing changed in meaning.\n"
        );
    }

    #[cfg(unix)]
    {
        for (number, inner) in
            ["Prototypes/structures", "Textures", "Locale/en-US"].into_iter().enumerate()
        {
            let elsewhere = root.path().join(number.to_string());
            fs::rename(other.join(inner), &elsewhere)
                .and_then(|()| std::os::unix::fs::symlink(elsewhere, other.join(inner)))
                .unwrap();
        }
        assert_eq!(results(&other), expected);
    }
}

#[test]
fn what_the_game_would_refuse_or_ignore_is_named() {
    let utf_16 =
        [0xff, 0xfe].into_iter().chain(FAULTY.encode_utf16().flat_map(u16::to_le_bytes)).collect();
    for (file, bytes, words) in [
        ("a.yml", b"- type: entity\n\tid: A\n".to_vec(), "not tabs"),
        ("a.yml", b"- {type: entity, id: A, name: caf\xe9}".to_vec(), "UTF-8"),
        ("a.yml", utf_16, "UTF-8"),
        ("a.yml", "- type: entity\n  id:\u{a0}A\n".into(), "no-break space"),
        ("a.yaml", FAULTY.into(), "rename it"),
    ] {
        let root = folder(&[("Prototypes/b.yml", "")]);
        fs::write(root.path().join("Prototypes").join(file), bytes).unwrap();
        let said = run_in(root.path(), &["check"]).stdout;
        assert!(said.contains(words) && said.contains(&format!("Prototypes/{file}")), "{said}");
    }
}
