//! Recipes, with all that can be worked out about them before there is a task.

use std::borrow::Cow;
use std::ops::Index;
use std::sync::{LazyLock, OnceLock};

use hullwright_core::{Count, Name, NameMap};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Recipe;
use crate::saved::SavedBook;

/// Names an item of one [`Book`], by its number. To another book it is the item of that number, or one that nothing has to do with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemId(u32);

/// Names a recipe of one [`Book`]. They are numbered from 0 as they are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RecipeId(u32);

impl ItemId {
    /// Its number, from 0, for keeping more about it in a list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl RecipeId {
    /// Its number, from 0, for keeping more about it in a list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
struct Item {
    name: Name,
    is_notional: bool,
    is_raw: bool,
    makers: SmallVec<[RecipeId; 2]>,
    users: Vec<RecipeId>,
    beneath: OnceLock<Box<[RecipeId]>>,
}

/// Where a recipe comes among the others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    /// Those that it depends on have a lower stage, or the same one if they depend on it in turn.
    pub(crate) stage: u32,
    pub(crate) is_in_loop: bool,
    /// What it requires that the fewest others do, which is the likeliest to rule it out.
    pub(crate) rarest: Option<ItemId>,
}

/// Collects the items and recipes of a [`Book`].
#[derive(Clone, Debug, Default)]
pub struct BookBuilder(Book);

impl BookBuilder {
    /// The item of this name, which is added if it is new.
    pub fn item(&mut self, name: impl Into<Name>) -> ItemId {
        let (name, Book { items, item_ids, .. }) = (name.into(), &mut self.0);
        *item_ids.entry(name).or_insert_with(|| {
            items.push(Item { name, ..Item::default() });
            ItemId(items.len() as u32 - 1)
        })
    }

    /// As [`BookBuilder::item`], for one that nobody could hand over, such as the heat in an oven. A
    /// shortfall names it only if no craft makes it.
    pub fn notional_item(&mut self, name: impl Into<Name>) -> ItemId {
        let item = self.item(name);
        self.entry(item).is_notional = true;
        item
    }

    fn entry(&mut self, item: ItemId) -> &mut Item {
        let items = &mut self.0.items;
        items.resize_with(items.len().max(item.index() + 1), Item::default);
        &mut items[item.index()]
    }

    /// The item that counts the uses of a tool that wears out. A free recipe turns one tool into `uses`
    /// of it, so a task lists new tools as themselves, and worn ones as the uses that they have left.
    pub fn uses(&mut self, tool: ItemId, uses: impl Into<Count>) -> ItemId {
        let name = Name::new(&format!("use of {}", self.0.name(tool)));
        let item = self.notional_item(name);
        if self.0.makers(item).is_empty() {
            self.add(Recipe::bookkeeping(name).takes(tool, 1).gives(item, uses));
        }
        item
    }

    /// An ingredient that any of some items will do as, in any mixture.
    pub fn any_of(
        &mut self,
        name: impl Into<Name>,
        members: impl IntoIterator<Item = ItemId>,
    ) -> ItemId {
        let item = self.notional_item(name);
        for member in members {
            let name = format!("{} as {}", self.0.name(member), self.0.name(item));
            self.add(Recipe::bookkeeping(&*name).takes(member, 1).gives(item, 1));
        }
        item
    }

    /// Adds a recipe. Trees go by names, so one whose name is taken gets its number too: `smelt #7`.
    pub fn add(&mut self, mut recipe: Recipe) -> RecipeId {
        let id = RecipeId(self.0.recipes.len() as u32);
        recipe.outputs.iter().for_each(|&(item, _)| self.entry(item).makers.push(id));
        recipe.required().for_each(|(item, _)| self.entry(item).users.push(id));
        while *self.0.recipe_ids.entry(recipe.name).or_insert(id) != id {
            recipe.name = Name::new(&format!("{} #{}", recipe.name, id.0));
        }
        self.0.recipes.push(recipe);
        id
    }

    /// The book.
    pub fn finish(self) -> Book {
        let mut book = self.0;
        let (recipes, items) = (book.recipes.len(), book.items.len());
        // A node for each recipe, each item, and the moment after which an item is no longer a tool.
        let mut graph = DiGraph::<(), ()>::default();
        (0..recipes + 2 * items).for_each(|_| _ = graph.add_node(()));
        let (made, spare) =
            (|i: ItemId| recipes + i.index(), |i: ItemId| recipes + items + i.index());
        for (index, recipe) in book.recipes.iter().enumerate() {
            let inputs =
                recipe.inputs.iter().flat_map(|&(i, _)| [(made(i), index), (spare(i), index)]);
            let tools = recipe.tools.iter().flat_map(|&i| [(made(i), index), (index, spare(i))]);
            let outputs = recipe.outputs.iter().map(|&(i, _)| (index, made(i)));
            for (from, to) in inputs.chain(tools).chain(outputs) {
                graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
            }
        }
        book.places = vec![Place::default(); recipes];
        let mut is_obtainable = vec![false; items];
        for (stage, nodes) in (0..).zip(kosaraju_scc(&graph).iter().rev()) {
            let own_recipes = nodes.iter().map(|node| node.index()).filter(|&node| node < recipes);
            for recipe in own_recipes {
                let required = book.recipes[recipe].required().map(|(item, _)| item);
                let rarest = required.min_by_key(|&item| book.users(item).len());
                book.places[recipe] = Place { stage, is_in_loop: nodes.len() > 1, rarest };
            }
            let own_items = nodes.iter().filter_map(|node| node.index().checked_sub(recipes));
            book.find_raw(own_items.filter(|&item| item < items).collect(), &mut is_obtainable);
        }
        book
    }
}

/// Items and the recipes between them. Any number of threads can [solve](Book::solve) tasks on one.
///
/// One that is saved and read back has the same ids, so its plans can be saved beside it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "SavedBook", try_from = "SavedBook")]
pub struct Book {
    items: Vec<Item>,
    item_ids: NameMap<ItemId>,
    recipes: Vec<Recipe>,
    recipe_ids: NameMap<RecipeId>,
    places: Vec<Place>,
}

impl Book {
    /// Of some items that depend on each other, marks those that cannot be made from earlier ones.
    fn find_raw(&mut self, mut waiting: Vec<usize>, is_obtainable: &mut [bool]) {
        loop {
            let before = waiting.len();
            waiting.retain(|&item| {
                let mut makers = self.items[item].makers.iter().map(|&maker| &self[maker]);
                is_obtainable[item] =
                    makers.any(|r| r.required().all(|(i, _)| is_obtainable[i.index()]));
                !is_obtainable[item]
            });
            if waiting.len() == before {
                break;
            }
        }
        for item in waiting {
            let own = &mut self.items[item];
            (own.is_raw, is_obtainable[item]) = (!own.is_notional || own.makers.is_empty(), true);
        }
    }

    fn entry(&self, item: ItemId) -> &Item {
        static UNKNOWN: LazyLock<Item> = LazyLock::new(Item::default);
        self.items.get(item.index()).unwrap_or_else(|| &UNKNOWN)
    }

    /// The item of this name.
    pub fn item(&self, name: impl Into<Name>) -> Option<ItemId> {
        self.item_ids.get(&name.into()).copied()
    }

    /// Every item.
    pub fn items(&self) -> impl ExactSizeIterator<Item = ItemId> + use<> {
        (0..self.items.len() as u32).map(ItemId)
    }

    /// The name of an item.
    pub fn name(&self, item: ItemId) -> Name {
        self.entry(item).name
    }

    /// Whether an item must come from outside: nothing makes it, or only a loop that it is part of.
    pub fn is_raw(&self, item: ItemId) -> bool {
        self.entry(item).is_raw
    }

    /// Whether an item is [notional](BookBuilder::notional_item).
    pub fn is_notional(&self, item: ItemId) -> bool {
        self.entry(item).is_notional
    }

    /// The recipe of this name.
    pub fn recipe(&self, name: impl Into<Name>) -> Option<RecipeId> {
        self.recipe_ids.get(&name.into()).copied()
    }

    /// The recipes that require just these items, in any order and amount.
    pub fn combining<'b>(&'b self, items: &'b [Name]) -> impl Iterator<Item = RecipeId> + 'b {
        let users = items.iter().map(|&name| self.item(name).map_or(&[][..], |i| self.users(i)));
        users.min_by_key(|users| users.len()).unwrap_or_default().iter().copied().filter(|&id| {
            let required = || self[id].required().map(|(item, _)| self.name(item));
            required().all(|name| items.contains(&name))
                && items.iter().all(|&name| required().any(|own| own == name))
        })
    }

    /// The recipes that take an item or need it as a tool.
    pub fn users(&self, item: ItemId) -> &[RecipeId] {
        &self.entry(item).users
    }

    /// Every recipe.
    pub fn recipes(&self) -> impl ExactSizeIterator<Item = RecipeId> + use<> {
        (0..self.recipes.len() as u32).map(RecipeId)
    }

    /// The recipes that give an item, in the order in which they were added.
    pub fn makers(&self, item: ItemId) -> &[RecipeId] {
        &self.entry(item).makers
    }

    /// The recipes that could play any part in getting an item, makers first.
    pub fn beneath(&self, item: ItemId) -> &[RecipeId] {
        if self.makers(item).is_empty() {
            return &[];
        }
        self.entry(item).beneath.get_or_init(|| self.widen(&[], vec![item]).into())
    }

    /// The same for several items.
    pub(crate) fn beneath_all(
        &self,
        items: impl Iterator<Item = ItemId> + Clone,
    ) -> Cow<'_, [RecipeId]> {
        // In a game's book, most goals have the same thousands of recipes beneath them.
        let lists = items.clone().map(|item| self.beneath(item));
        let longest = lists.max_by_key(|list| list.len()).unwrap_or_default();
        let is_new = |&item: &ItemId| {
            !std::ptr::eq(self.beneath(item), longest)
                && self.makers(item).iter().any(|&maker| !self.is_among(maker, longest))
        };
        match Vec::from_iter(items.filter(is_new)) {
            others if others.is_empty() => longest.into(),
            others => self.widen(longest, others).into(),
        }
    }

    /// Adds the recipes beneath some items to those that are `known` to be beneath another.
    fn widen(&self, known: &[RecipeId], mut pending: Vec<ItemId>) -> Vec<RecipeId> {
        let (mut is_met, mut recipes) = (vec![false; self.items.len()], known.to_vec());
        while let Some(item) = pending.pop() {
            if !std::mem::replace(&mut is_met[item.index()], true) {
                for &maker in self.makers(item).iter().filter(|&&it| !self.is_among(it, known)) {
                    recipes.push(maker);
                    pending.extend(self[maker].required().map(|(item, _)| item));
                }
            }
        }
        // The stable sort finds that the known ones are in order already.
        recipes.sort_by_key(|&recipe| self.rank(recipe));
        recipes.dedup();
        recipes
    }

    /// Makers come first.
    fn rank(&self, recipe: RecipeId) -> (u32, RecipeId) {
        (self.place(recipe).stage, recipe)
    }

    fn is_among(&self, recipe: RecipeId, sorted: &[RecipeId]) -> bool {
        sorted.binary_search_by_key(&self.rank(recipe), |&other| self.rank(other)).is_ok()
    }

    pub(crate) fn place(&self, recipe: RecipeId) -> Place {
        self.places[recipe.index()]
    }
}

impl Index<RecipeId> for Book {
    type Output = Recipe;

    fn index(&self, id: RecipeId) -> &Recipe {
        static UNKNOWN: LazyLock<Recipe> = LazyLock::new(|| Recipe::new(""));
        self.recipes.get(id.index()).unwrap_or_else(|| &UNKNOWN)
    }
}
