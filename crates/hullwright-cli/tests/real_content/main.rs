//! The command, on Space Station 14's own content and against independently computed results.
//!
//! They run only with `--ignored`. All but those in `any_checkout` need the folder `shared` beside the
//! checkout, and fail if it is missing.

mod any_checkout;
mod browser;
mod check;
mod kitchen;
mod late;
mod maps;
mod plans;
mod tools;
#[path = "../walkthrough/mod.rs"]
mod walkthrough;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const CORPORA: [&str; 2] = ["ss14-2026", "ss14-2021"];

fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

fn case(file: &str) -> Value {
    serde_json::from_slice(&fs::read(shared("cases").join(file)).unwrap()).unwrap()
}

fn corpus(name: &str) -> String {
    // Two unpackings of one archive at once would race.
    static UNPACKING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _alone = UNPACKING.lock();
    let output = Command::new("bash").arg(shared("content/unpack")).arg(name).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// The JSON of a command that must succeed.
fn json(name: &str, args: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hullwright"));
    let output = command.args(args).args(["--json", "--content", &corpus(name)]).output().unwrap();
    let (stdout, stderr) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{stderr}\n{stdout}");
    assert!(!stderr.contains("warning"), "{stderr}");
    serde_json::from_str(&stdout).unwrap()
}

fn entries(object: &Value) -> &serde_json::Map<String, Value> {
    object.as_object().unwrap()
}

/// Equality that takes 4 and 4.0 for one number.
fn alike(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| alike(a, b)))
        }
        _ => a == b,
    }
}

#[test]
#[ignore = "needs ../shared"]
fn counts_match() {
    for name in CORPORA {
        assert_eq!(json(name, &["show"])["counts"], case("counts.json")[name]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn flattened_entities_match() {
    let expected = case("flattened-ss14-2026.json");
    let args: Vec<_> =
        ["show"].into_iter().chain(entries(&expected).keys().map(String::as_str)).collect();
    let shown = json("ss14-2026", &args);
    for (id, entity) in entries(&expected) {
        for key in ["name", "abstract", "componentTypes"] {
            assert_eq!(shown[id][key], entity[key], "{id}.{key}");
        }
        for (component, fields) in entries(&entity["components"]) {
            assert_eq!(&shown[id]["components"][component], fields, "{id}.{component}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn guides_match() {
    for name in CORPORA {
        let (guides, expected) = (json(name, &["guide"]), case(&format!("guides-{name}.json")));
        assert_eq!(entries(&guides).len(), entries(&expected).len());
        for (id, guide) in entries(&expected) {
            for (key, value) in entries(guide) {
                assert!(
                    alike(&guides[id][key], value),
                    "{id}.{key}: {} is not {value}",
                    guides[id][key]
                );
            }
            let text = guides[id]["text"].to_string();
            assert!(
                !text.contains("construction-") && !text.contains('{'),
                "{id} is not localised: {text}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_recipe_is_built_and_taken_apart() {
    for (name, recipes, with_way_back) in [("ss14-2026", 431, 290), ("ss14-2021", 46, 31)] {
        let (reports, guides) =
            (json(name, &["build", "--all", "--teardown"]), case(&format!("guides-{name}.json")));
        let count =
            |is: fn(&Value) -> bool| entries(&reports).values().filter(|report| is(report)).count();
        assert_eq!(count(|report| report["built"] == true), recipes);
        assert_eq!(count(|report| report["teardown"]["done"] == true), with_way_back);
        // Only a machine frame takes stacks beside those of its steps.
        for (id, guide) in entries(&guides).iter().filter(|(id, _)| *id != "MachineFrame") {
            assert_eq!(reports[id]["used"], guide["materials"], "{id}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn sprites_match() {
    let (folder, index) = (tempfile::tempdir().unwrap(), shared("cases/sprites/index.json"));
    let drawn = json(
        "ss14-2026",
        &["render", "--batch", index.to_str().unwrap(), "-o", folder.path().to_str().unwrap()],
    );
    assert_eq!(entries(&drawn).len(), 60);
    for file in entries(&drawn).keys() {
        let [ours, theirs] = [folder.path(), &shared("cases/sprites")]
            .map(|dir| image::open(dir.join(file)).unwrap().into_rgba8());
        assert_eq!(ours.dimensions(), theirs.dimensions(), "{file}");
        for (a, b) in ours.pixels().zip(theirs.pixels()).filter(|(a, b)| a[3] > 0 || b[3] > 0) {
            assert!(
                (0..4).all(|channel| a[channel].abs_diff(b[channel]) <= 2),
                "{file}: {a:?} is not {b:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_sprite_is_drawn_or_gives_a_reason() {
    // Three of those of 2026 are the game engine's. Three of 2021 use its images, which are absent.
    for (name, sprites, broken) in [("ss14-2026", 9184, 0), ("ss14-2021", 2484, 3)] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hullwright"));
        command
            .args(["render", "--all", "--json", "--content", &corpus(name), "-o"])
            .arg(folder.path());
        let verdicts: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        let (drawn, blank): (Vec<_>, Vec<_>) =
            entries(&verdicts).values().partition(|verdict| verdict["drawn"] == true);
        assert_eq!(drawn.len() + blank.len(), sprites);
        assert!(
            drawn
                .iter()
                .all(|verdict| folder.path().join(verdict["file"].as_str().unwrap()).is_file())
        );
        let reasons = blank.iter().map(|verdict| verdict["reason"].as_str().unwrap());
        assert_eq!(reasons.filter(|reason| reason.contains("Textures/")).count(), broken);
        assert!(blank.len() * 40 < sprites, "{} are blank", blank.len());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn scenarios_pass() {
    for name in CORPORA {
        let folder = format!("{}/tests/real_content/{name}", env!("CARGO_MANIFEST_DIR"));
        let results = json(name, &["run", &folder]);
        assert!(entries(&results).len() > 1);
        assert!(entries(&results).values().all(|result| result["passed"] == true));
    }
}
