//! Books with many tiers, and many ways to each item.

use hullwright_plan::{Answer, Book, BookBuilder, ItemId, Recipe, Steps, Task};

const WIDTH: usize = 60;

/// A book in which each item has up to four recipes from the tiers beneath it, and those tiers.
fn layered(tiers: usize) -> (Book, Vec<Vec<ItemId>>) {
    let mut state = 17_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut book = BookBuilder::default();
    let mut tier = |tier| Vec::from_iter((0..WIDTH).map(|n| book.item(&*format!("{tier}.{n}"))));
    let items = Vec::from_iter((0..=tiers).map(&mut tier));
    for (tier, &item) in
        (1..=tiers).flat_map(|tier| items[tier].iter().map(move |item| (tier, item)))
    {
        for _ in 0..=below(4) {
            let recipe = Recipe::new("make").gives(item, [1, 1, 2, 4][below(4)]);
            let recipe = recipe.takes(items[tier - 1][below(WIDTH)], 1 + below(3) as u64);
            book.add(recipe.takes(items[below(tier)][below(WIDTH)], 1 + below(2) as u64));
        }
    }
    (book.finish(), items)
}

fn from_raw(items: &[Vec<ItemId>], goal: ItemId, count: u64, stock: u64) -> Task<'static> {
    items[0].iter().fold(Task::want(goal, count), |task, &raw| task.have(raw, stock))
}

#[test]
fn a_small_budget_gives_a_good_plan_and_the_usual_one_a_proof() {
    let (book, items) = layered(6);
    for (&goal, count) in items[6].iter().zip([1, 1, 1, 7, 64, 100_000]) {
        let task = from_raw(&items, goal, count, 1 << 40);
        let Answer::Optimal(best) = book.solve(&task) else { panic!("{count} of {goal:?}") };
        let first = book.solve(&task.clone().within(Steps(20_000)));
        assert!(book.replay(&task, first.plan().unwrap()).is_ok());
        assert!((best.cost.0..=best.cost.0 * 5 / 4).contains(&first.plan().unwrap().cost.0));
        assert!(!matches!(first, Answer::Valid { lower_bound, .. } if lower_bound > best.cost));
    }
}

#[test]
fn what_is_impossible_names_what_would_make_it_possible() {
    let (book, items) = layered(5);
    for (&goal, stock) in items[5].iter().zip([0, 0, 1, 1]) {
        let mut task = from_raw(&items, goal, 500, stock).within(Steps(1_000_000));
        let Answer::Impossible(Some(shortfall)) = book.solve(&task) else { panic!("{goal:?}") };
        assert!(shortfall.items.iter().all(|own| items[0].contains(&own.0)));
        task.stock.extend(shortfall.items);
        assert!(book.solve(&task).plan().is_some());
    }
}

#[test]
fn a_book_full_of_loops_and_tools_has_a_plan_on_a_small_budget() {
    let (plain, items) = layered(6);
    let mut book = BookBuilder::default();
    plain.items().for_each(|item| _ = book.item(plain.name(item)));
    for (n, id) in plain.recipes().enumerate() {
        let recipe = &plain[id];
        book.add(recipe.clone().needs(items[1][n % WIDTH / 3]));
        // Anything can be broken down again, with a gain that cannot be had without a first one.
        let salvage = Recipe::new("salvage").takes(recipe.outputs[0].0, 1);
        book.add(recipe.inputs.iter().fold(salvage, |own, &(item, count)| own.gives(item, count)));
    }
    for (&raw, &tool) in items[0].iter().zip(&items[1]) {
        book.add(Recipe::new("carve").takes(raw, 9).gives(tool, 1));
    }
    let book = book.finish();
    for &goal in &items[6][..8] {
        let task = from_raw(&items, goal, 3, 100_000).within(Steps(100_000));
        let answer = book.solve(&task);
        assert!(answer.plan().is_some_and(|plan| book.replay(&task, plan).is_ok()), "{answer:?}");
        let few = book.shortlist(&task);
        let prices = |id| few.contains(&id).then(|| book[id].cost);
        let mut task = task;
        task.prices = Some(&prices);
        assert!(few.len() * 3 < book.recipes().len(), "{}", few.len());
        assert!(book.solve(&task).plan().is_some());
    }
}
