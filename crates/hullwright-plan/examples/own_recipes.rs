//! The planner with no engine: plans a meal, and runs the tree over a plain map of counts.

use std::collections::BTreeMap;

use hullwright_plan::tree::{Leaf, Run, Status};
use hullwright_plan::{BookBuilder, Count, Recipe, Task};

fn main() {
    let mut book = BookBuilder::default();
    let [log, plank, axe, stove, fish, meal] =
        ["log", "plank", "axe", "stove", "fish", "meal"].map(|name| book.item(name));
    let heat = book.notional_item("heat");
    book.add(Recipe::new("split").takes(log, 1).needs(axe).gives(plank, 4));
    book.add(Recipe::new("stoke").takes(plank, 1).needs(stove).gives(heat, 2));
    book.add(Recipe::new("fry").takes(fish, 1).takes(heat, 3).needs(stove).gives(meal, 1));
    let book = book.finish();

    let task = Task::want(meal, 2).have(log, 3).have(axe, 1).have(stove, 1).have(fish, 2);
    let answer = book.solve(&task);
    let plan = answer.plan().expect("there is enough of everything");

    let mut held = BTreeMap::from_iter(task.stock.iter().copied());
    let mut run = Run::new(book.plan_tree(plan, &task.goal));
    let status = run.tick(|leaf| match *leaf {
        Leaf::Get { object, count, .. } => {
            book.item(object).and_then(|item| held.get(&item)).is_some_and(|&n| n >= count).into()
        }
        Leaf::Combine { times, .. } if let Some(recipe) = book.recipe_of(leaf) => {
            println!("{} × {times}", book[recipe].name);
            for &(item, Count(each)) in &book[recipe].outputs {
                *held.entry(item).or_default() += Count(each * times.0);
            }
            for &(item, Count(each)) in &book[recipe].inputs {
                *held.entry(item).or_default() -= Count(each * times.0);
            }
            Status::Success
        }
        _ => Status::Failure,
    });
    assert_eq!((status, held[&meal], held[&plank]), (Status::Success, Count(2), Count(1)));
}

#[test]
fn it_runs() {
    main();
}
