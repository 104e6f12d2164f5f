//! What a host may do by accident.

use std::collections::BTreeMap;

use hullwright_plan::tree::{Leaf, Run, Status, Tree};
use hullwright_plan::{Answer, Book, BookBuilder, Count, Plan, Recipe, Step, Steps, Task};

use crate::{book, task};

fn follow(book: &Book, tree: &Tree, task: &Task<'_>) -> Status {
    let (mut held, read) = (
        BTreeMap::from_iter(task.stock.iter().copied()),
        Tree::from_json(&tree.to_json().to_string()).unwrap(),
    );
    let status = Run::new(read).tick(|leaf| book.apply(leaf, &mut held));
    assert!(
        task.goal.iter().all(|(item, count)| held.get(item).copied().unwrap_or_default() >= *count),
        "{held:?}"
    );
    status
}

#[test]
fn both_trees_work_with_odd_names_repeated_names_and_bookkeeping() {
    let mut book = BookBuilder::default();
    let [salt, coal, wood, brine, ash] =
        ["salt, coarse", " coal ", "wood", "brine", "ash"].map(|name| book.item(name));
    let fuel = book.any_of("fuel", [coal, wood]);
    book.add(Recipe::new("make").takes(salt, 2).gives(ash, 1));
    book.add(Recipe::new("make").takes(salt, 2).takes(fuel, 2).gives(brine, 1));
    let book = book.finish();
    for count in [0, 1] {
        let task = Task::want(brine, count).have(salt, 2).have(coal, 2).have(wood, 1);
        assert_eq!(follow(&book, &book.tree(brine, count), &task), Status::Success);
        assert_eq!(
            follow(&book, &book.plan_tree(book.solve(&task).plan().unwrap(), &task.goal), &task),
            Status::Success
        );
    }
}

#[test]
fn an_id_of_another_book_is_something_that_nothing_makes() {
    let (large, small) = (book("a > b \n b > c \n c > d"), book("x > y"));
    let (item, recipe) = (large.items().last().unwrap(), large.recipes().last().unwrap());
    assert_eq!(small.solve(&Task::want(item, 1)).plan(), None);
    let plan = Plan { steps: vec![Step { recipe, times: Count::ONE }], ..Plan::default() };
    assert!(small.replay(&Task::want(item, 1), &plan).is_err());
    assert_eq!((small.tree(item, 1).leaves().count(), small.beneath(item).len()), (1, 0));
    let mut builder = BookBuilder::default();
    let uses = builder.uses(item, 2);
    assert!(builder.finish().solve(&Task::want(uses, 2).have(item, 1)).plan().is_some());
}

#[test]
fn a_graft_that_could_not_be_saved_is_refused() {
    let mut run = Run::new(Leaf::call("a").into());
    let grafts = (0..100)
        .take_while(|_| run.graft(Tree::Sequence("".into(), vec![Leaf::call("a").into()])).is_ok())
        .count();
    assert_eq!(grafts, Tree::DEPTH - 1);
    assert!(serde_json::from_value::<Run>(serde_json::json!(run)).is_ok());
}

#[test]
fn a_shortfall_is_found_even_where_the_least_is_too_hard() {
    let book = book("2 ore, fuel > ingot, slag \n 3 slag > ore \n 2 ingot > sword");
    let task = task(&book, "100000 sword", "fuel").within(Steps(20_000));
    let Answer::Impossible(Some(shortfall)) = book.solve(&task) else { panic!() };
    let task = shortfall
        .items
        .iter()
        .fold(task.within(Steps::USUAL), |task, &(item, count)| task.have(item, count));
    assert!(book.solve(&task).plan().is_some());
}
