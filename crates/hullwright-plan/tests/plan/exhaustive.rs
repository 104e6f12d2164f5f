//! Random small books, against a search of every stock that can be reached.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_plan::{Answer, Book, BookBuilder, Cost, Count, ItemId, Recipe, Steps, Task};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ITEMS: usize = 5;

/// The search looks no further than this cost.
const HORIZON: u64 = 9;

#[derive(Clone, Debug)]
struct Written {
    takes: Vec<(usize, u64)>,
    tool: Option<usize>,
    gives: Vec<(usize, u64)>,
    cost: u64,
}

fn written() -> impl Strategy<Value = Written> {
    let amounts = || vec((0..ITEMS, 1..4_u64), 1..3);
    (amounts(), prop::option::weighted(0.25, 0..ITEMS), amounts(), 1..3_u64)
        .prop_map(|(takes, tool, gives, cost)| Written { takes, tool, gives, cost })
}

/// `decoys` are ways to the goal that are too dear to matter, and only make the program large.
fn compile(recipes: &[Written], decoys: usize) -> (Book, Vec<ItemId>) {
    let mut book = BookBuilder::default();
    let items: Vec<_> = (0..ITEMS + decoys).map(|n| book.item(&*n.to_string())).collect();
    for written in recipes {
        let mut recipe = Recipe::new("recipe").costs(Cost(written.cost));
        recipe = written.takes.iter().fold(recipe, |r, &(item, n)| r.takes(items[item], n));
        recipe = written.tool.iter().fold(recipe, |r, &tool| r.needs(items[tool]));
        book.add(written.gives.iter().fold(recipe, |r, &(item, n)| r.gives(items[item], n)));
    }
    for &own in &items[ITEMS..] {
        book.add(Recipe::new("decoy").costs(Cost(HORIZON + 1)).takes(own, 1).gives(items[0], 1));
    }
    (book.finish(), items)
}

fn craft(recipe: &Written, mut stock: [u64; ITEMS]) -> Option<[u64; ITEMS]> {
    for &(item, count) in &recipe.takes {
        stock[item] = stock[item].checked_sub(count)?;
    }
    recipe.tool.is_none_or(|tool| stock[tool] > 0).then_some(())?;
    recipe.gives.iter().for_each(|&(item, count)| stock[item] += count);
    Some(stock)
}

fn least_cost(recipes: &[Written], stock: [u64; ITEMS], wanted: u64) -> Option<u64> {
    let (mut open, mut seen) = (BTreeSet::from([(0, stock)]), BTreeMap::new());
    while let Some((cost, stock)) = open.pop_first().filter(|&(cost, _)| cost <= HORIZON) {
        if stock[0] >= wanted {
            return Some(cost);
        } else if seen.insert(stock, cost).is_none() {
            open.extend(recipes.iter().filter_map(|r| Some((cost + r.cost, craft(r, stock)?))));
        }
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn answers_agree_with_exhaustive_search(
        recipes in vec(written(), 1..7),
        stocks in vec((prop::array::uniform5(0..5_u64), 1..8_u64), 8),
        decoys in prop::sample::select(&[0, 50][..]),
    ) {
        let (book, items) = compile(&recipes, decoys);
        for (stock, wanted) in stocks {
            let mut task = Task::want(items[0], wanted).within(Steps(100_000));
            task.stock = items.iter().copied().zip(stock.into_iter().chain([1; 50]).map(Count)).collect();
            let (answer, least) = (book.solve(&task), least_cost(&recipes, stock, wanted));
            if let Some(plan) = answer.plan().filter(|plan| decoys == 0 || plan.cost.0 <= HORIZON) {
                let crafts = plan.steps.iter().flat_map(|s| (0..s.times.0).map(|_| s.recipe));
                let end = crafts.into_iter().try_fold(stock, |stock, id| craft(&recipes[id.index()], stock));
                prop_assert!(end.is_some_and(|end| end[0] >= wanted), "{plan:?}");
            }
            match answer {
                Answer::Optimal(plan) => {
                    prop_assert_eq!(Some(plan.cost.0).filter(|&cost| cost <= HORIZON), least);
                }
                Answer::Impossible(shortfall) => {
                    prop_assert_eq!(least, None);
                    if let Some(shortfall) = shortfall {
                        task.stock.extend(shortfall.items);
                        prop_assert!(!matches!(book.solve(&task), Answer::Impossible(_)));
                    }
                }
                // Only a task with no short plan may be left open.
                open => prop_assert_eq!(least, None, "{:?}", open),
            }
        }
    }
}
