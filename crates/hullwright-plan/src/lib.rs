//! Finds the cheapest way to get items from a book of recipes, and makes a behaviour tree of it. It
//! is usable alone: it knows nothing of a world.
//!
//! ```
//! use hullwright_plan::{Answer, BookBuilder, Recipe, Task};
//!
//! let mut book = BookBuilder::default();
//! let [log, plank, stick, saw] = ["log", "plank", "stick", "saw"].map(|name| book.item(name));
//! book.add(Recipe::new("saw up").takes(log, 1).needs(saw).gives(plank, 4));
//! book.add(Recipe::new("whittle").takes(plank, 2).gives(stick, 4));
//! let book = book.finish();
//!
//! let task = Task::want(stick, 9).have(log, 2).have(saw, 1);
//! let Answer::Optimal(plan) = book.solve(&task) else { panic!() };
//! assert_eq!(plan.cost.0, 5);
//!
//! let Answer::Impossible(lack) = book.solve(&Task::want(stick, 9).have(log, 2)) else { panic!() };
//! assert_eq!(lack.unwrap().items, [(saw, 1.into())]);
//! ```
//!
//! All arithmetic is in whole numbers and work is counted in [`Steps`], so every machine gives the same
//! answer. No plan is returned that has not been [replayed](Book::replay).

mod answer;
mod book;
mod integer;
mod recipe;
mod replay;
mod saved;
mod search;
mod task;
pub mod tree;

pub use answer::{Answer, Plan, Shortfall, Step};
pub use book::{Book, BookBuilder, ItemId, RecipeId};
pub use hullwright_core::{Count, Name};
pub use recipe::{Cost, Recipe};
pub use replay::ReplayError;
pub use task::{Offer, Steps, Task};
