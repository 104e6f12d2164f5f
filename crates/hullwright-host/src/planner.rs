//! Plans, over the content's recipes or a game's own.

use std::sync::Arc;

use hullwright::plan::{Answer, Book, BookBuilder, Cost, ItemId, Recipe, Task};
use hullwright::prelude::*;

use crate::{Amount, Craft, HostError, PlanStatus, PlannerRecipe, Reply};

pub(crate) fn book_of(recipes: Vec<PlannerRecipe>) -> Book {
    let mut book = BookBuilder::default();
    for PlannerRecipe { name, takes, gives, needs, cost } in recipes {
        let recipe = Recipe::new(name).costs(Cost(cost));
        let recipe = takes.iter().fold(recipe, |it, own| it.takes(book.item(own.item), own.count));
        let recipe = gives.iter().fold(recipe, |it, own| it.gives(book.item(own.item), own.count));
        let recipe = needs.iter().fold(recipe, |it, &tool| it.needs(book.item(tool)));
        book.add(recipe);
    }
    book.finish()
}

pub(crate) fn solve_alone(
    book: &Book,
    want: &[Amount],
    have: &[Amount],
) -> Result<Reply, HostError> {
    let find = |id| {
        book.item(id)
            .ok_or_else(|| Refusal::unknown_id("item", id, book.items().map(|it| book.name(it))))
    };
    let mut task = Task::default();
    task.goal = numbered(want, find)?;
    // An inventory may hold things that no recipe has to do with.
    task.stock = have.iter().filter_map(|own| Some((book.item(own.item)?, own.count))).collect();
    Ok(solve(book, &task))
}

/// Recipes that must be unlocked are left out, and harvests unless what is harvested is at hand.
pub(crate) fn solve_in(
    rules: &Arc<Rules>,
    want: &[Amount],
    have: &[Amount],
) -> Result<Reply, HostError> {
    let (recipes, mut task) = (rules.recipe_book(), Task::default());
    let stock = numbered(have, |id| recipes.find(id, rules))?;
    task.goal = numbered(want, |id| recipes.find(id, rules))?;
    task.stock =
        stock.iter().flat_map(|&(item, count)| recipes.contents_of(item, count, rules)).collect();
    let is_open = |id| !recipes.entry(id).is_restricted && !recipes.lacks_source(id, &stock);
    let prices = |id| is_open(id).then_some(recipes.book()[id].cost);
    task.prices = Some(&prices);
    Ok(solve(recipes.book(), &task))
}

fn numbered(
    amounts: &[Amount],
    find: impl Fn(Name) -> Result<ItemId, Refusal>,
) -> Result<Vec<(ItemId, Count)>, Refusal> {
    amounts.iter().map(|own| Ok((find(own.item)?, own.count))).collect()
}

fn solve(book: &Book, task: &Task<'_>) -> Reply {
    let answer = book.solve(task);
    let (status, missing) = match &answer {
        Answer::Optimal(_) => (PlanStatus::Optimal, None),
        Answer::Valid { .. } => (PlanStatus::Valid, None),
        Answer::Impossible(shortfall) => (PlanStatus::Impossible, shortfall.as_ref()),
        Answer::Undecided { .. } => (PlanStatus::Undecided, None),
    };
    let steps = answer.plan().into_iter().flat_map(|plan| &plan.steps);
    let crafts = steps.filter(|step| !book[step.recipe].is_bookkeeping);
    let missing = missing.into_iter().flat_map(|shortfall| &shortfall.items);
    Reply::Plan {
        status,
        crafts: crafts
            .map(|step| Craft { recipe: book[step.recipe].name, times: step.times })
            .collect(),
        cost: answer.plan().map_or(0, |plan| plan.cost.0),
        missing: missing.map(|&(item, count)| Amount { item: book.name(item), count }).collect(),
    }
}
