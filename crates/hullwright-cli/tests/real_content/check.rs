//! `check` on the fault packs and on the game's own content.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{case, corpus, json, shared};

fn check(folder: impl AsRef<Path>, more: &[&str]) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hullwright"));
    let output = command
        .args(["check", "--json", "--content"])
        .arg(folder.as_ref())
        .args(more)
        .output()
        .unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

fn mentions(finding: &Value, word: &str) -> bool {
    finding["message"].as_str().unwrap().contains(word)
}

fn counts(findings: &[Value]) -> String {
    let mut counts = BTreeMap::<_, u32>::new();
    findings
        .iter()
        .for_each(|finding| *counts.entry(finding["kind"].as_str().unwrap()).or_default() += 1);
    Vec::from_iter(counts.iter().map(|(kind, count)| format!("{count} {kind}"))).join(", ")
}

#[test]
#[ignore = "needs ../shared"]
fn each_fault_pack_has_its_one_finding_and_its_twin_has_none() {
    let packs: Vec<_> = fs::read_dir(shared("cases/faults"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .collect();
    assert_eq!(packs.len(), 24);
    for pack in packs {
        let wanted = case(&format!("faults/{}/expect.json", pack.file_name().unwrap().display()));
        let findings = check(pack.join("faulty"), &[]);
        let [found] = &findings[..] else { panic!("{findings:?}") };
        assert_eq!((&found["kind"], &found["file"]), (&wanted["kind"], &wanted["file"]));
        assert!(wanted["lines"].as_array().unwrap().contains(&found["line"]), "{found}");
        assert!(
            wanted["mentions"]
                .as_array()
                .unwrap()
                .iter()
                .all(|word| mentions(found, word.as_str().unwrap())),
            "{found}"
        );
        assert_eq!(check(pack.join("fixed"), &[]), [Value::Null; 0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_known_faults_of_the_game_are_found_and_its_loops_replay() {
    let witnesses = tempfile::tempdir().unwrap();
    let folder = witnesses.path().to_str().unwrap();
    let findings = check(corpus("ss14-2026"), &["--witness", folder]);
    for (kind, words) in [
        (
            "material-dupe",
            &[
                "`WallmountTelescreen`",
                "`WallmountTelevision`",
                "`Computer`",
                "`TablePlasmaGlass`",
                "`WindowClockworkDirectional`",
            ][..],
        ),
        (
            "unknown-node",
            &[
                "`GrilleDiagonal`",
                "`WallWood`",
                "`ClockworkGrille`",
                "`WeaponEnergyTurretAIControlPanel`",
            ],
        ),
        ("unobtainable-ingredient", &["`RitualSeat`", "`SolarAssemblyFlatpack`"]),
        ("visualizer-missing-state", &["`coil_open`", "`grounding_rod_open`"]),
    ] {
        for word in words {
            assert!(
                findings.iter().any(|found| found["kind"] == kind && mentions(found, word)),
                "{word}"
            );
        }
    }
    assert_eq!(
        counts(&findings),
        "12 bad-message, 1 blank-sprite, 125 device-without-cable, 20 doubtful-word, 7 graph-without-recipe, 6 material-dupe, 22 missing-sprite, 2 missing-text, 1 sealed-room, 2 stack-mismatch, 50 stacked-walls, 3 unknown-field, 3 unknown-node, 2 unobtainable-ingredient, 3 visualizer-missing-state, 4 wrong-node-on-entity"
    );
    assert_eq!(json("ss14-2026", &["run", folder]).as_object().unwrap().len(), 6);

    let older = "1 blank-sprite, 32 broken-rsi, 1 condition-in-first-edge, 3 doubtful-word, 2 graph-without-recipe, 2 lost-contents, 1 material-dupe, 1 stack-mismatch, 6 unknown-prototype, 10 whole-stack-step, 1 wrong-node-on-entity";
    assert_eq!(counts(&check(corpus("ss14-2021"), &[])), older);
}
