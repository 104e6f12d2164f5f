use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{case, entries, shared};

fn plan(args: &[&str]) -> (bool, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_hullwright")).arg("plan").args(args).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

fn in_minecraft(args: &[&str]) -> Value {
    let content = shared("content/minecraft");
    let args = [args, &["--json", "--content", content.to_str().unwrap()]].concat();
    serde_json::from_str(&plan(&args).1).unwrap()
}

/// Plays a plan craft by craft, and gives how many there were.
fn crafts(task: &Value, plan: &Value) -> u64 {
    let number = |value: &Value| value.as_u64().unwrap();
    let mut held: BTreeMap<_, _> =
        entries(&task["inventory"]).iter().map(|(k, n)| (&**k, number(n))).collect();
    let steps = plan.as_array().unwrap();
    for step in steps {
        let inputs: Vec<_> =
            entries(&step["ingredients"]).iter().map(|(k, n)| (&**k, number(n))).collect();
        let (result, count) = (step["result"].as_str().unwrap(), number(&step["count"]));
        for _ in 0..number(&step["times"]) {
            for &(item, count) in &inputs {
                let stock = held.get_mut(item).unwrap();
                *stock = stock.checked_sub(count).unwrap();
            }
            *held.entry(result).or_default() += count;
        }
    }
    assert!(held[task["target"].as_str().unwrap()] >= number(&task["count"]));
    steps.iter().map(|step| number(&step["times"])).sum()
}

#[test]
#[ignore = "needs ../shared"]
fn every_minecraft_task_gets_its_optimum() {
    let file = shared("cases/plans-minecraft.json");
    let (tasks, answers) =
        (case("plans-minecraft.json"), in_minecraft(&["--tasks", file.to_str().unwrap()]));
    assert_eq!(answers.as_array().unwrap().len(), 300);
    for (task, answer) in tasks.as_array().unwrap().iter().zip(answers.as_array().unwrap()) {
        let found = (answer["status"] != "impossible").then(|| crafts(task, &answer["plan"]));
        assert_eq!(json!(found), task["optimal_crafts"], "{}", task["id"]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn what_other_planners_get_wrong_in_minecraft() {
    let template = "netherite_upgrade_smithing_template";
    for (wanted, held, cost) in [
        ("iron_pickaxe:9", "iron_block:3,oak_log:2", None),
        ("iron_pickaxe:8", "iron_block:3,oak_log:2", Some(17)),
        ("wooden_sword:2", "pale_oak_planks:2,stick:2,oak_log:2", Some(3)),
        ("shield", "iron_nugget:9,oak_planks:6", Some(2)),
        (&format!("{template}:8"), &format!("{template},diamond:49,netherrack:7"), Some(7)),
        (&format!("{template}:8"), "diamond:99,netherrack:99", None),
        ("stick:4", "birch_log", Some(2)),
        ("ladder:22", "stick:48", None),
        ("ladder:22", "stick:56", Some(8)),
        ("iron_block", "iron_ingot:8,iron_nugget:8", None),
        ("sandstone_slab:4", "chiseled_sandstone:2", None),
        ("wooden_pickaxe", "oak_planks:4", None),
        ("wooden_pickaxe", "oak_planks:5", Some(2)),
    ] {
        let answer = in_minecraft(&[wanted, "--have", held]);
        let status = if cost.is_some() { "optimal" } else { "impossible" };
        assert_eq!(
            (&answer["status"], &answer["cost"]),
            (&json!(status), &json!(cost)),
            "{wanted}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_tree_for_poisoned_meat_is_exactly_as_expected() {
    let expected = fs::read_to_string(shared("cases/poisoned-meat-tree.json")).unwrap();
    assert_eq!(plan(&["poisoned_meat", "--tree"]), (true, expected));
}
