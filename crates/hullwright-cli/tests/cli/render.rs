use std::fs::{self, File};
use std::path::Path;

use crate::{folder, run_in};

fn size(path: &Path) -> (u32, u32) {
    image::image_dimensions(path).unwrap()
}

/// The hundredths of a second that each frame lasts.
fn delays(path: &Path) -> Vec<u16> {
    let frames = gif::Decoder::new(File::open(path).unwrap()).unwrap().into_iter();
    frames.map(|frame| frame.unwrap().delay).collect()
}

#[test]
fn an_entity_is_drawn_as_a_png_a_gif_or_a_sheet() {
    let root = folder(&[]);
    for args in [
        &["Engineer", "--direction", "east", "--scale", "3", "-o", "new/a.png"][..],
        &["Airlock", "--set", "enum.DoorVisuals.State=Opening", "-o", "b.gif"],
        &["Airlock", "--sheet", "states", "-o", "c.png"],
        &["HelmComputer", "--sheet", "stages", "-o", "d.png"],
        &["Wall", "--icon", "--light", "0.5", "-o", "e.png"],
    ] {
        let ran = run_in(root.path(), &[&["render"], args].concat());
        assert!(ran.code == 0 && !ran.stderr.contains("warning"), "{}", ran.stderr);
    }
    assert_eq!(size(&root.path().join("new/a.png")), (96, 96));
    assert_eq!(delays(&root.path().join("b.gif")), [10; 6]);
    assert_eq!(size(&root.path().join("d.png")).0, 8 + 5 * 140);
}

#[test]
fn a_misspelt_key_or_ending_is_pointed_out() {
    let root = folder(&[]);
    let ran = run_in(
        root.path(),
        &["render", "Crate", "--set", "StorageVisuals.Open=true", "-o", "a.png"],
    );
    assert!(ran.stderr.contains("did you mean `enum.StorageVisuals.Open`?"), "{}", ran.stderr);
    assert_eq!(run_in(root.path(), &["render", "Crate", "-o", "a.jpg"]).code, 2);
    assert!(
        run_in(root.path(), &["render", "BaseItem", "-o", "a.png"]).stderr.contains("abstract")
    );
}

#[test]
fn a_batch_goes_on_past_a_bad_entry_and_stays_in_its_folder() {
    let root = folder(&[
        (
            "good.json",
            r#"[{"entity": "Nope", "file": "n.png"}, {"entity": "Cabinet", "appearance": {}, "file": "a/b.png"}]"#,
        ),
        ("bad.json", r#"[{"entity": "Crate", "file": "../out.png"}]"#),
    ]);
    let ran = run_in(root.path(), &["render", "--batch", "good.json", "-o", "out", "--json"]);
    assert_eq!(
        (ran.code, &ran.json()["n.png"]["drawn"], size(&root.path().join("out/a/b.png"))),
        (1, &false.into(), (32, 32))
    );
    assert_eq!(run_in(root.path(), &["render", "--batch", "bad.json", "-o", "out"]).code, 2);
    assert!(!fs::exists(root.path().join("out.png")).unwrap());
}

#[test]
fn a_scenario_is_filmed_in_its_own_time() {
    let root =
        folder(&[("s.yml", "steps:\n- say: Watch.\n- ghost: Wall\n- use: SteelSheet\n  count: 2")]);
    let ran = run_in(
        root.path(),
        &["run", "s.yml", "--png", "a.png", "--gif", "a.gif", "--scale", "1", "--eye", "builder"],
    );
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert_eq!(size(&root.path().join("a.png")), (4 * 32, 3 * 32));
    // A second of work, and a pause for the caption and for the end.
    assert_eq!(delays(&root.path().join("a.gif")).iter().sum::<u16>(), 100 + 2 * 150);
}

#[test]
fn a_map_is_counted_with_a_warning_for_what_is_not_defined() {
    let map = "meta: {format: 7}\nentities:\n- {proto: Wall, entities: [{uid: 1}]}\n- {proto: Wal, entities: [{uid: 2}]}";
    let ran = run_in(folder(&[("a.yml", map)]).path(), &["show", "--json", "--map", "a.yml"]);
    assert_eq!(ran.json()["entities"], serde_json::json!({"Wal": 1, "Wall": 1}));
    assert!(ran.stderr.contains("`Wal`") && !ran.stderr.contains("`Wall`"), "{}", ran.stderr);
}
