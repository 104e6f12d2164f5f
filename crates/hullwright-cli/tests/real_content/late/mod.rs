//! The game of April 2026, rewritten in the format of late 2026, must play and check as it did.

mod partials;
mod thresholds;
mod variants;
mod yaml;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use hullwright::check::Checker;
use hullwright::content::{Content, Pack, Rule};
use serde_json::{Value, json};

use crate::corpus;

/// Moves a recipe's graph to a parent that it shares, and leaves out the usual start.
fn inherit_recipe(recipe: &mut Value, parents: &mut BTreeMap<String, Value>) {
    let graph = yaml::remove(recipe, "graph").unwrap();
    let id = format!("RecipeOf{}", graph.as_str().unwrap());
    if recipe["startNode"] == "start" {
        yaml::remove(recipe, "startNode");
    }
    recipe["parent"] = json!(id);
    parents.insert(
        id.clone(),
        json!({"type": "construction", "id": id, "abstract": "true", "graph": graph}),
    );
}

fn rewrite(april: &Path, late: &Path) {
    let content = Content::load(&[Pack::open(april).unwrap()]);
    let (mut plan, mut recipe_parents) = (thresholds::Plan::new(&content), BTreeMap::new());
    let mut files = BTreeMap::<String, Vec<Value>>::new();
    for prototype in content.prototypes() {
        let path = prototype.location().file().path().to_owned();
        let Some(below) = path.strip_prefix("Resources/Prototypes/") else { continue };
        let mut value = yaml::read(prototype.written());
        if prototype.kind() == "construction" {
            inherit_recipe(&mut value, &mut recipe_parents);
        }
        let all = if prototype.kind() == "entity" { plan.rewrite(value) } else { vec![value] };
        for mut value in all {
            files.entry(format!("_Fork/{below}")).or_default().extend(partials::spoil(&mut value));
            files.entry(below.into()).or_default().push(value);
        }
    }
    files.insert("health.yml".into(), plan.health_parents());
    files.insert("recipe_parents.yml".into(), recipe_parents.into_values().collect());

    let write = |path: &str, text: String| {
        let path = late.join("Resources").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    for (path, prototypes) in files.iter().filter(|(_, prototypes)| !prototypes.is_empty()) {
        let lines = variants::rewrite(prototypes)
            .into_iter()
            .map(|own| format!("- {}\n", yaml::write(&own)));
        write(&format!("Prototypes/{path}"), lines.collect());
    }
    write("PartialPrototypes/fork.yml", "- /Prototypes/_Fork\n".into());
    for shared in ["Resources/Textures", "Resources/Locale", "RobustToolbox"] {
        symlink(april.join(shared), late.join(shared)).unwrap();
    }
}

fn build_all(folder: &Path) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hullwright"));
    let output = command
        .args(["build", "--all", "--teardown", "--json", "--content"])
        .arg(folder)
        .output()
        .unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !stderr.contains("warning"), "{stderr}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What is wrong for each prototype, wherever it is written.
fn faults(folder: &Path) -> BTreeSet<String> {
    let findings = Checker::new(&hullwright::load(&[Pack::open(folder).unwrap()])).check();
    let charges = findings.into_iter().flat_map(|finding| finding.charges);
    // The rewritten game has no maps.
    let charges = charges.filter(|own| !own.owner.starts_with("Maps/"));
    let lines = charges.map(|own| format!("{} {}: {}", own.kind, own.owner, own.fault));
    lines.map(|line| line.replace(thresholds::STAND_IN, "")).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn the_game_in_the_late_format_builds_and_checks_as_it_did() {
    let (april, late) = (corpus("ss14-2026"), tempfile::tempdir().unwrap());
    let (april, late) = (Path::new(&april), late.path());
    rewrite(april, late);

    let content = Content::load(&[Pack::open(late).unwrap()]);
    assert_eq!(content.problems(), []);
    assert!(content.eras()[0].follows(Rule::PushedThresholds));
    let patched = content.prototypes().filter(|own| own.declarations().count() > 1);
    assert!(patched.count() > 1000);
    for kind in ["entity", "construction"] {
        let pipes = ["GasPipeBendAlt1", "GasPipeBendAlt2"].map(|id| content.get(kind, id).unwrap());
        let [one, other] = pipes.map(|pipe| pipe.written().span());
        assert_eq!(one, other, "the pipes are variants of one declaration");
    }

    let built = build_all(late);
    assert_eq!(built.as_object().unwrap().len(), 431);
    assert_eq!(built, build_all(april));
    let (was, is) = (faults(april), faults(late));
    assert!(was.len() > 15);
    assert_eq!(Vec::from_iter(was.symmetric_difference(&is)), Vec::<&String>::new());
}
