use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{run, run_in};

#[test]
fn a_plan_is_a_tree_with_totals() {
    let ran = run(&["plan", "poison:5", "--have", "poisonberry:6", "--have", "masher"]);
    assert_eq!(ran.code, 0);
    for words in [
        "5 poison ← poison × 5",
        "└─ with masher",
        "5 crafts, 10 s",
        "Left: 1 poisonberry, 1 masher",
    ] {
        assert!(ran.stdout.contains(words), "{}", ran.stdout);
    }
}

#[test]
fn what_is_impossible_says_what_is_missing() {
    let ran = run(&["plan", "Steel:4", "--have", "Furnace,IronOre:3,Coal", "--json"]);
    assert_eq!((ran.code, &ran.json()["missing"]), (1, &json!({"IronOre": 1})));
    assert_eq!(run(&["plan", "poison:1", "--tree"]).code, 1);
    assert_eq!(run(&["plan", "poison", "--tree"]).code, 0);
    assert_eq!(
        run(&["plan", "poison:5", "--have", "masher,poisonberry:5", "--budget", "0", "--json"])
            .json()["status"],
        "undecided"
    );
}

#[test]
fn mistakes_are_exit_2() {
    for (args, words) in [
        (&["plan", "poisen"][..], "did you mean `poison`"),
        (&["plan", "poison:many"], "a whole number"),
        (&["plan", "--tasks", "nowhere.json"], "cannot read `nowhere.json`"),
    ] {
        let ran = run(args);
        assert!(ran.code == 2 && ran.stderr.contains(words), "{}", ran.stderr);
    }
}

#[test]
fn time_can_be_the_cost() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("Prototypes")).unwrap();
    let yaml = "
- {type: entity, id: A, components: [{type: Item}]}
- {type: entity, id: B, components: [{type: Item}]}
- {type: entity, id: C, components: [{type: Item}]}
- {type: craftRecipe, id: Slow, takes: [A], gives: [C], time: 9}
- {type: craftRecipe, id: First, takes: [A], gives: [B], time: 1}
- {type: craftRecipe, id: Second, takes: [B], gives: [C], time: 1}
";
    fs::write(folder.path().join("Prototypes/recipes.yml"), yaml).unwrap();
    for (measure, cost) in [("crafts", 1), ("time", 2000)] {
        let ran = run_in(folder.path(), &["plan", "C", "--have", "A", "--cost", measure, "--json"]);
        assert_eq!(ran.json()["cost"], cost);
    }
}

#[test]
fn minecraft_data_is_content_and_tasks_are_answered() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let names = ["air", "milk", "bucket", "cake", "sugar"];
    write(
        "items.json",
        json!(Vec::from_iter((0..).zip(names).map(|(id, name)| json!({"id": id, "name": name}))))
            .to_string(),
    );
    let cake = json!({"result": {"id": 3, "count": 1}, "inShape": [[1, [1, 0]], [null, {"id": 4}]], "outShape": [[2, 2]]});
    let nothing = json!({"result": {"id": 0, "count": 0}, "ingredients": [4]});
    write("recipes.json", format!("\u{feff}{}", json!({"0": [nothing], "3": [cake]})));
    let inventory = json!({"milk": 4, "sugar": 2});
    let tasks = json!([
        {"id": "a", "target": "cake", "count": 2, "inventory": inventory},
        {"id": "b", "target": "air", "count": 1, "inventory": inventory},
    ]);
    write("tasks.json", tasks.to_string());

    let ran = run_in(folder.path(), &["plan", "--tasks", "tasks.json", "--content", ".", "--json"]);
    let (answers, step) = (ran.json(), &ran.json()[0]["plan"][0]);
    assert_eq!((ran.code, &answers[1]["id"], &answers[1]["plan"]), (0, &json!("b"), &json!(null)));
    assert_eq!(
        (&step["ingredients"], &step["times"]),
        (&json!({"milk": 2, "sugar": 1}), &json!(2))
    );
    assert_eq!(step["by_products"], json!({"bucket": 2}));

    write("recipes.json", json!({"3": [{"result": 3, "ingredients": [77]}]}).to_string());
    let ran = run_in(folder.path(), &["plan", "cake", "--content", "."]);
    assert!(ran.code == 2 && ran.stderr.contains("no item 77"), "{}", ran.stderr);
}
