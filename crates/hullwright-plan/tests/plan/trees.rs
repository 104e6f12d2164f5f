use std::collections::BTreeMap;

use hullwright_plan::tree::{Leaf, Run, Status, Tree};
use hullwright_plan::{Book, Count, ItemId};
use serde_json::json;

use crate::{book, items, task};

type Stock = BTreeMap<ItemId, Count>;

fn act(book: &Book, stock: &mut Stock, leaf: &Leaf) -> Status {
    let has = |stock: &Stock, (item, count)| stock.get(&item).is_some_and(|&held| held >= count);
    match *leaf {
        Leaf::Get { object, count, .. } => has(stock, (book.item(object).unwrap(), count)).into(),
        Leaf::Combine { times, .. } => {
            let recipe = &book[book.recipe_of(leaf).unwrap()];
            let mut craft = |_| {
                recipe.required().all(|wanted| has(stock, wanted)).then(|| {
                    recipe.inputs.iter().for_each(|&(i, n)| *stock.entry(i).or_default() -= n);
                    recipe.outputs.iter().for_each(|&(i, n)| *stock.entry(i).or_default() += n);
                })
            };
            (0..times.0).try_for_each(&mut craft).is_some().into()
        }
        _ => Status::Failure,
    }
}

fn run(book: &Book, tree: Tree, stock: &str) -> (Status, Stock) {
    let mut stock = Stock::from_iter(items(book, stock));
    let status = Run::new(tree).tick(|leaf| act(book, &mut stock, leaf));
    stock.retain(|_, count| *count > Count::ZERO);
    (status, stock)
}

fn tree_for(book: &Book, item: &str) -> Tree {
    book.tree(book.item(item).unwrap(), 1)
}

fn kitchen() -> Book {
    book("meat, poison > bait \n berry, +masher > poison")
}

#[test]
fn a_plain_recipe_needs_no_extension() {
    let get = |item| {
        let args = json!({"action": "get", "object": item, "dist": 50});
        json!({"btf": "_interact_object", "type": "SUB", "args": args})
    };
    let p = |children| json!({"type": "P", "name": "Get item from combo", "children": children});
    let combine = json!({"items": "berry,masher", "type": "COMBINE_ACTION"});
    let children = [p(vec![get("berry")]), p(vec![get("masher")]), combine];
    let s = json!({"type": "S", "name": "Collect ingredients", "children": children});
    assert_eq!(tree_for(&kitchen(), "poison").to_json(), p(vec![get("poison"), s]));
}

#[test]
fn one_tree_serves_any_stock() {
    let book = kitchen();
    for (stock, status, left) in [
        ("bait, meat", Status::Success, "bait, meat"),
        ("meat, poison, berry", Status::Success, "bait, berry"),
        ("meat, berry, masher", Status::Success, "bait, masher"),
        ("meat, berry", Status::Failure, "meat, berry"),
    ] {
        let left = Stock::from_iter(items(&book, left));
        assert_eq!(run(&book, tree_for(&book, "bait"), stock), (status, left));
    }
}

#[test]
fn an_ingredient_that_another_eats_is_got_again() {
    let book = book("log > 4 plank \n 2 plank > 4 stick \n 3 plank, 2 stick > pickaxe");
    assert_eq!(run(&book, tree_for(&book, "pickaxe"), "2 log").0, Status::Success);
}

#[test]
fn loops_end_and_huge_trees_are_cut() {
    let book = book("9 nugget > ingot \n ingot > 9 nugget \n 9 ingot > block \n block > 9 ingot");
    assert_eq!(run(&book, tree_for(&book, "block"), "81 nugget").0, Status::Success);

    let levels = (0..60).map(|n| format!("a{0}, b{0} > a{n} \n 2 a{0}, b{0} > b{n} \n", n + 1));
    let tree = tree_for(&crate::book(&levels.collect::<String>()), "a0");
    assert!(tree.nodes().count() <= 20_000);
    assert!(tree.leaves().any(|leaf| matches!(leaf, Leaf::Plan { .. })));
    assert_eq!(Tree::from_json(&tree.to_json().to_string()).unwrap(), tree);
}

#[test]
fn the_tree_of_a_plan_is_read_back_and_does_the_task() {
    let book = book("log > 4 plank \n 2 plank > 4 stick \n seed, 3 stick > 2 seed");
    let task = task(&book, "6 seed", "seed, 2 log");
    let tree = book.plan_tree(book.solve(&task).plan().unwrap(), &task.goal);
    let read = Tree::from_json(&format!("\u{feff}{:#}", tree.to_json())).unwrap();
    let left = Stock::from_iter(items(&book, "6 seed, stick"));
    assert_eq!(run(&book, read, "seed, 2 log"), (Status::Success, left));
}

#[test]
fn a_run_that_is_saved_after_every_leaf_crafts_nothing_twice() {
    let book = kitchen();
    let mut stock = Stock::from_iter(items(&book, "5 meat, 5 berry, masher"));
    let mut run = Run::new(tree_for(&book, "bait"));
    while let Some(leaf) = run.current() {
        run.report(act(&book, &mut stock, leaf) == Status::Success);
        run = postcard::from_bytes(&postcard::to_stdvec(&run).unwrap()).unwrap();
        run = serde_json::from_value(json!(run)).unwrap();
    }
    assert_eq!(stock, Stock::from_iter(items(&book, "4 meat, 4 berry, masher, bait, 0 poison")));
}

#[test]
fn a_live_tree_shows_where_it_is_and_takes_a_graft() {
    let book = kitchen();
    let marks = |run: &Run| -> String {
        let mark = |status| match status {
            Some(Status::Running) => '>',
            Some(Status::Success) => '+',
            Some(Status::Failure) => '-',
            None => '.',
        };
        run.nodes().into_iter().map(|(_, _, status)| mark(status)).collect()
    };
    let mut run = Run::new(tree_for(&book, "poison"));
    [false, true].into_iter().for_each(|report| run.report(report));
    assert_eq!(marks(&run), ">->++>>.");
    run.graft(Tree::Sequence("two".into(), vec![Leaf::call("a").into(), Leaf::call("b").into()]))
        .unwrap();
    assert_eq!((run.current(), &*marks(&run)), (Some(&Leaf::call("a")), ">->++>>>.."));
}

#[test]
fn a_node_with_no_children_ends_at_once() {
    let status = |text| Run::new(Tree::from_json(text).unwrap()).status();
    assert_eq!(status(r#"{"type": "P", "children": []}"#), Status::Failure);
    assert_eq!(status(r#"{"type": "S", "children": []}"#), Status::Success);
}

#[test]
fn a_bad_tree_is_refused_with_the_place() {
    let deep = |n| r#"{"type": "S", "children": ["#.repeat(n) + &"]}".repeat(n);
    for (text, words) in [
        (r#"{"type": "S", "children": [{"type": "Q"}]}"#, "`/children/0` needs the type"),
        (r#"{"type": "SUB", "btf": "_plan", "args": {}}"#, "`/args` needs the field `object`"),
        (r#"{"type": "COMBINE_ACTION", "items": "a", "times": -1}"#, "above 0 as `times`"),
        (r#"{"type": "COMBINE_ACTION", "items": "a", "time": 3}"#, "`times` where it has `time`"),
        ("[]", "`/` needs the field `type`"),
        ("{", "line 1"),
        (&deep(60), "limit of 56 levels"),
        (&deep(100_000), "recursion limit"),
    ] {
        let error = Tree::from_json(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
