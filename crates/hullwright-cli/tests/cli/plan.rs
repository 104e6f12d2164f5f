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

    write("tasks.json", json!([{"target": "cake", "amount": 2}]).to_string());
    let ran = run_in(folder.path(), &["plan", "--tasks", "tasks.json", "--content", "."]);
    assert!(ran.code == 2 && ran.stderr.contains("`amount`"), "{}", ran.stderr);
}

#[test]
fn old_and_bedrock_versions_keep_their_variants_apart_wherever_their_files_are() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, value: serde_json::Value| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, value.to_string()).unwrap();
    };
    let names = ["bone", "dye", "block", "smear", "furnace"];
    write(
        "pc/1/items.json",
        json!(Vec::from_iter((0..).zip(names).map(|(id, name)| json!({"id": id, "name": name})))),
    );
    write(
        "pc/2/recipes.json",
        json!({
            "1": [{"result": {"id": 1, "metadata": 15, "count": 3}, "ingredients": [0]}],
            "2": [{"result": 2, "ingredients": [{"id": 1, "metadata": 4}]}, {"result": 2, "ingredients": [77]}],
            "3": [{"result": 3, "ingredients": [1, 1]}],
        }),
    );
    let burnt = json!({"type": "furnace", "ingredients": [{"name": "bone", "count": 2}], "output": [{"name": "block"}]});
    write("bedrock/2/recipes.json", json!({"0": burnt}));
    let paths = |recipes: &str| json!({"3": {"items": "pc/1", "recipes": recipes}});
    write("dataPaths.json", json!({"pc": paths("pc/2"), "bedrock": paths("bedrock/2")}));

    let missing = |version, item, have| {
        run_in(folder.path(), &["plan", item, "--have", have, "--content", version, "--json"])
            .json()["missing"]
            .clone()
    };
    assert_eq!(missing("pc/3", "block", "bone:3"), json!({"dye/4": 1}));
    assert_eq!(missing("pc/3", "smear:2", "bone,dye/4"), json!(null));
    assert_eq!(missing("bedrock/3", "block", "bone:2"), json!({"furnace": 1}));
}

#[test]
fn with_nothing_at_hand_a_plan_is_a_shopping_list() {
    let text = run(&["plan", "SteelSheet:2"]).stdout;
    assert!(text.contains("Shopping list:") && text.contains("2 IronOre to get"), "{text}");
    assert!(!text.contains("at hand") && !text.contains("Impossible"), "{text}");
    let text = run(&["plan", "SteelSheet:2", "--have", "Furnace,IronOre"]).stdout;
    assert!(
        ["Furnace at hand", "IronOre partly missing", "Coal missing"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
}
