//! What other planners have been reported to get wrong, and the four sorts of answer.

use hullwright_plan::{
    Answer, Book, BookBuilder, Cost, Count, Offer, Recipe, RecipeId, Steps, Task,
};

use crate::{book, cost, items, task};

fn workshop() -> Book {
    book(
        "oak_log > 4 oak
        birch_log > 4 birch
        2 oak > 4 stick
        2 birch > 4 stick
        9 nugget > ingot
        ingot > 9 nugget
        9 ingot > block
        block > 9 ingot
        3 ingot, 2 stick > iron_pickaxe
        3 oak, 2 stick > wooden_pickaxe
        2 oak, stick > sword
        2 birch, stick > sword
        6 oak, ingot > shield
        template, 7 diamond, rock > 2 template
        7 stick > 3 ladder
        2 slab > chiseled
        3 chiseled > 6 slab
        berry, +masher > poison",
    )
}

#[test]
fn stock_is_not_counted_twice() {
    assert_eq!(cost(&workshop(), "9 iron_pickaxe", "3 block, 2 oak_log"), None);
    assert_eq!(cost(&workshop(), "8 iron_pickaxe", "3 block, 2 oak_log"), Some(17));
}

#[test]
fn variants_are_mixed() {
    assert_eq!(cost(&workshop(), "2 sword", "2 birch, 2 stick, 2 oak_log"), Some(3));
}

#[test]
fn no_route_is_overlooked() {
    assert_eq!(cost(&workshop(), "shield", "9 nugget, 6 oak"), Some(2));
}

#[test]
fn what_copies_itself_needs_a_first_copy() {
    assert_eq!(cost(&workshop(), "8 template", "template, 49 diamond, 7 rock"), Some(7));
    assert_eq!(cost(&workshop(), "8 template", "99 diamond, 99 rock"), None);
}

#[test]
fn substitutes_are_found_at_any_depth() {
    assert_eq!(cost(&workshop(), "4 stick", "birch_log"), Some(2));
}

#[test]
fn items_are_not_confused_with_crafts() {
    assert_eq!(cost(&workshop(), "22 ladder", "48 stick"), None);
    assert_eq!(cost(&workshop(), "22 ladder", "56 stick"), Some(8));
}

#[test]
fn packing_and_unpacking_ends_at_once() {
    let book = workshop();
    let task = task(&book, "block", "8 ingot, 8 nugget").within(Steps(200));
    assert!(matches!(book.solve(&task), Answer::Impossible(_)));
}

#[test]
fn a_loop_does_not_borrow_from_itself() {
    assert_eq!(cost(&workshop(), "4 slab", "2 chiseled"), None);
}

#[test]
fn one_branch_does_not_eat_the_input_of_another() {
    assert_eq!(cost(&workshop(), "wooden_pickaxe", "4 oak"), None);
    assert_eq!(cost(&workshop(), "wooden_pickaxe", "5 oak"), Some(2));
}

#[test]
fn a_tool_is_needed_once_and_kept() {
    let book = workshop();
    let task = task(&book, "5 poison", "5 berry, masher");
    let Answer::Optimal(plan) = book.solve(&task) else { panic!() };
    assert_eq!(plan.cost, Cost(5));
    assert_eq!(book.replay(&task, &plan), Ok(items(&book, "masher")));
    assert_eq!(book.bill(&plan.steps, &task.goal), task.stock);
}

#[test]
fn wear_takes_the_same_work_for_any_count() {
    let mut book = BookBuilder::default();
    let [ingot, hammer, plate] = ["ingot", "hammer", "plate"].map(|name| book.item(name));
    let blows = book.uses(hammer, 1000);
    let forge = book.add(Recipe::new("forge").takes(ingot, 2).gives(hammer, 1));
    book.add(Recipe::new("beat").takes(ingot, 1).takes(blows, 1).gives(plate, 1));
    let book = book.finish();
    for count in [30_000, 30_000_000_000] {
        let task = Task::want(plate, count).have(ingot, 2 * count).within(Steps(200));
        let Answer::Optimal(plan) = book.solve(&task) else { panic!() };
        assert_eq!((plan.steps[0].recipe, plan.steps[0].times), (forge, Count(count / 1000)));
    }
}

#[test]
fn only_the_right_fuel_is_burnt() {
    let book = book("log > 4 plank \n plank, +stove > 2 heat \n fish, 3 heat, +stove > meal");
    let answer = book.solve(&task(&book, "meal", "log, stove, fish"));
    let steps = answer.plan().unwrap().steps.iter().map(|s| (&*book[s.recipe].name, s.times.0));
    assert!(steps.eq([
        ("log > 4 plank", 1),
        ("plank, +stove > 2 heat", 2),
        ("fish, 3 heat, +stove > meal", 1)
    ]));
}

#[test]
fn a_least_shortfall_is_named() {
    let book = workshop();
    let answer = book.solve(&task(&book, "9 iron_pickaxe", "3 block, 2 oak_log"));
    let Answer::Impossible(Some(shortfall)) = answer else { panic!() };
    assert_eq!((shortfall.items, shortfall.is_least), (items(&book, "oak_log"), true));
}

#[test]
fn the_goal_itself_is_named_as_missing_only_if_nothing_else_would_do() {
    let book = workshop();
    for (goal, stock, missing) in [
        ("block", "", "9 ingot"),
        ("poison", "berry", "masher"),
        ("3 template", "14 diamond, 2 rock", "template"),
        ("2 berry", "", "2 berry"),
    ] {
        let Answer::Impossible(Some(shortfall)) = book.solve(&task(&book, goal, stock)) else {
            panic!()
        };
        assert_eq!(shortfall.items, items(&book, missing));
    }
}

#[test]
fn a_station_is_built_first_and_by_products_are_used() {
    let book = book("8 stone > kiln \n ore, +kiln > iron, slag \n 2 slag, iron > brick");
    assert_eq!(cost(&book, "brick", "8 stone, 2 ore"), Some(4));
    assert_eq!(cost(&book, "brick", "7 stone, 2 ore"), None);
}

#[test]
fn any_member_of_a_class_will_do_in_any_mixture() {
    let mut book = BookBuilder::default();
    let [oak, birch, chest] = ["oak", "birch", "chest"].map(|name| book.item(name));
    let wood = book.any_of("wood", [oak, birch]);
    book.add(Recipe::new("chest").takes(wood, 8).gives(chest, 1));
    let (book, task) = (book.finish(), Task::want(chest, 1).have(oak, 4).have(birch, 4));
    assert_eq!(book.solve(&task).plan().unwrap().cost, Cost(1));
}

#[test]
fn a_walk_is_weighed_against_a_craft() {
    let book = workshop();
    let prices = |_| Some(Cost(10));
    for (walk, cost, crafts) in [(15, 15, 0), (25, 20, 2)] {
        let mut task = task(&book, "4 stick", "oak_log");
        task.offers.push(Offer::pile(book.item("stick").unwrap(), 64, Cost(walk)));
        task.prices = Some(&prices);
        let Answer::Optimal(plan) = book.solve(&task) else { panic!() };
        assert_eq!((plan.cost.0, plan.steps.len()), (cost, crafts));
    }
}

#[test]
fn a_small_budget_gives_an_honest_answer() {
    let book = book(
        "5 a, 2 b > 3 x \n 3 a, 7 c > 5 x \n 11 b, c > 7 x \n 13 a > 2 c \n 4 a, 3 b, 3 c > 4 x",
    );
    let prices = |recipe: RecipeId| Some(Cost([31, 47, 73, 5, 43][recipe.index()]));
    let (mut undecided, mut unproved) = (0, 0);
    for wanted in 200..220 {
        let mut task = task(&book, &format!("{wanted} x"), "190 a, 173 b, 160 c");
        task.prices = Some(&prices);
        let Answer::Optimal(best) = book.solve(&task) else { panic!() };
        for budget in (0..2000).step_by(37) {
            match book.solve(&task.clone().within(Steps(budget))) {
                Answer::Undecided { lower_bound } => {
                    assert!(lower_bound <= best.cost);
                    undecided += 1;
                }
                Answer::Valid { plan, lower_bound } => {
                    assert!(lower_bound <= best.cost && book.replay(&task, &plan).is_ok());
                    unproved += 1;
                }
                Answer::Optimal(plan) => assert_eq!(plan.cost, best.cost),
                Answer::Impossible(_) => panic!("impossible within {budget} steps"),
            }
        }
    }
    assert!(undecided > 0 && unproved > 0, "{undecided}, {unproved}");
}
