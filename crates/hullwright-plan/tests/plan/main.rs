//! The planner and its trees, through the public API.

mod exhaustive;
mod failures;
mod large;
mod misuse;
mod saved;
mod trees;

use hullwright_plan::{Answer, Book, BookBuilder, Count, ItemId, Recipe, Task};

/// Reads lines such as `2 plank, +saw > 4 stick`, where `+` marks a tool.
fn book(lines: &str) -> Book {
    let mut book = BookBuilder::default();
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (from, to) = line.split_once('>').unwrap();
        let mut recipe = Recipe::new(line);
        for (name, count) in amounts(from) {
            recipe = match name.strip_prefix('+') {
                Some(tool) => recipe.needs(book.item(tool)),
                None => recipe.takes(book.item(name), count),
            };
        }
        let recipe = amounts(to).fold(recipe, |recipe, (name, n)| recipe.gives(book.item(name), n));
        book.add(recipe);
    }
    book.finish()
}

fn amounts(text: &str) -> impl Iterator<Item = (&str, u64)> {
    let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
    parts.map(|part| part.split_once(' ').map_or((part, 1), |(n, name)| (name, n.parse().unwrap())))
}

fn items(book: &Book, text: &str) -> Vec<(ItemId, Count)> {
    amounts(text).map(|(name, count)| (book.item(name).expect(name), Count(count))).collect()
}

fn task(book: &Book, goal: &str, stock: &str) -> Task<'static> {
    let mut task = Task::default();
    (task.goal, task.stock) = (items(book, goal), items(book, stock));
    task
}

/// The least cost, or `None` if it is impossible.
fn cost(book: &Book, goal: &str, stock: &str) -> Option<u64> {
    match book.solve(&task(book, goal, stock)) {
        Answer::Optimal(plan) => Some(plan.cost.0),
        Answer::Impossible(_) => None,
        other => panic!("{other:?}"),
    }
}
