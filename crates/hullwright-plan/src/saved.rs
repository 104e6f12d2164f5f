//! A book as plain data, which names items as a person would.

use hullwright_core::{Count, Name};
use serde::{Deserialize, Serialize};

use crate::{Book, BookBuilder, Cost, ItemId, Recipe};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedBook {
    /// In the order of their ids. Those that only the rest names come after.
    #[serde(default)]
    items: Vec<Name>,
    #[serde(default)]
    notional: Vec<Name>,
    recipes: Vec<SavedRecipe>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRecipe {
    name: Name,
    #[serde(default)]
    takes: Vec<(Name, Count)>,
    #[serde(default)]
    needs: Vec<Name>,
    gives: Vec<(Name, Count)>,
    cost: Option<Cost>,
    #[serde(default)]
    bookkeeping: bool,
}

/// The ids of all later items would be off by one.
#[derive(Debug, thiserror::Error)]
#[error("the item `{0}` is listed twice")]
pub(crate) struct Doubled(Name);

impl From<Book> for SavedBook {
    fn from(book: Book) -> Self {
        let name = |item: ItemId| book.name(item);
        let named = |amounts: &[(ItemId, Count)]| {
            amounts.iter().map(|&(item, count)| (name(item), count)).collect()
        };
        let recipes = book.recipes().map(|id| &book[id]).map(|recipe| SavedRecipe {
            name: recipe.name,
            takes: named(&recipe.inputs),
            needs: recipe.tools.iter().copied().map(name).collect(),
            gives: named(&recipe.outputs),
            cost: Some(recipe.cost),
            bookkeeping: recipe.is_bookkeeping,
        });
        Self {
            items: book.items().map(name).collect(),
            notional: book.items().filter(|&item| book.is_notional(item)).map(name).collect(),
            recipes: recipes.collect(),
        }
    }
}

impl TryFrom<SavedBook> for Book {
    type Error = Doubled;

    fn try_from(saved: SavedBook) -> Result<Self, Doubled> {
        let mut book = BookBuilder::default();
        for (index, name) in saved.items.into_iter().enumerate() {
            (book.item(name).index() == index).then_some(()).ok_or(Doubled(name))?;
        }
        saved.notional.into_iter().for_each(|name| _ = book.notional_item(name));
        for SavedRecipe { name, takes, needs, gives, cost, bookkeeping } in saved.recipes {
            let mut recipe =
                if bookkeeping { Recipe::bookkeeping(name) } else { Recipe::new(name) };
            recipe.cost = cost.unwrap_or(recipe.cost);
            recipe = takes.into_iter().fold(recipe, |r, (item, n)| r.takes(book.item(item), n));
            recipe = needs.into_iter().fold(recipe, |r, tool| r.needs(book.item(tool)));
            recipe = gives.into_iter().fold(recipe, |r, (item, n)| r.gives(book.item(item), n));
            book.add(recipe);
        }
        Ok(book.finish())
    }
}
