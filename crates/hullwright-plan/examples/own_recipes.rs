//! The planner with no engine: plans a meal, and runs the tree over a plain map of counts.

use std::collections::BTreeMap;

use hullwright_plan::tree::{Run, Status};
use hullwright_plan::{BookBuilder, Count, Recipe, Task};

fn main() {
    let mut book = BookBuilder::default();
    let [log, plank, peat, axe, stove, fish, meal] =
        ["log", "plank", "peat", "axe", "stove", "fish", "meal"].map(|name| book.item(name));
    let (fuel, chops, heat) =
        (book.any_of("fuel", [plank, peat]), book.uses(axe, 10), book.notional_item("heat"));
    book.add(Recipe::new("split").takes(log, 1).takes(chops, 1).gives(plank, 4));
    book.add(Recipe::new("stoke").takes(fuel, 1).needs(stove).gives(heat, 2));
    book.add(Recipe::new("fry").takes(fish, 1).takes(heat, 3).needs(stove).gives(meal, 1));
    let book = book.finish();

    let task = Task::want(meal, 2).have(log, 3).have(axe, 1).have(stove, 1);
    assert_eq!(book.describe(&book.solve(&task)), "impossible without 2 fish");
    let task = task.have(fish, 2);
    let answer = book.solve(&task);
    assert_eq!(book.describe(&answer), "craft split × 1, stoke × 3, fry × 2");

    let mut held = BTreeMap::from_iter(task.stock.iter().copied());
    let mut run = Run::new(book.plan_tree(answer.plan().unwrap(), &task.goal));
    while let Some(leaf) = run.current() {
        // A game would walk and work here, for as many frames as that takes.
        println!("{leaf}");
        run.report(book.apply(leaf, &mut held) == Status::Success);
        // A run can be saved at any leaf.
        run = serde_json::from_str(&serde_json::to_string(&run).unwrap()).unwrap();
    }
    assert_eq!((run.status(), held[&meal], held[&chops]), (Status::Success, Count(2), Count(9)));
}

#[test]
fn it_runs() {
    main();
}
