//! The planner's items as players know them, and what they come to in raw stock.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use hullwright::plan::{Book, BookBuilder, Cost, ItemId, Offer, Recipe, RecipeId, Steps, Task};
use hullwright::world::behaviour::{ItemFilter, Want};
use hullwright::world::planning::{RecipeBook, Thing};
use hullwright::world::prelude::*;
use hullwright::{Count, Name, NameMap};

use super::manual::{Amount, Choice};
use crate::Presenter;

/// Something that cannot be made is so dear that what can be is preferred to it.
const FOUND: Cost = Cost(1000);
const BUDGET: Steps = Steps(200_000);

pub(super) struct Stock<'a> {
    presenter: &'a Presenter<'a>,
    full: &'a RecipeBook,
    /// The same book without tools and stations, which a bill does not count, and with no way to make raw stock.
    bare: Book,
    /// The item of `bare` for each of `full`, and the other way round.
    to_bare: Vec<ItemId>,
    to_full: Vec<ItemId>,
    amounts: Mutex<NameMap<Amount>>,
    choices: Mutex<BTreeMap<Name, Choice>>,
}

impl<'a> Stock<'a> {
    /// With only these recipes of the planner's.
    pub(super) fn new(presenter: &'a Presenter<'a>, recipes: &[RecipeId]) -> Self {
        let (full, mut lines) = (presenter.rules.recipe_book(), BookBuilder::default());
        let (bare, to_bare, to_full, amounts, choices) = Default::default();
        let mut stock = Self { presenter, full, bare, to_bare, to_full, amounts, choices };
        for item in full.book().items() {
            let bare = match full.thing(item) {
                // It does not matter which station holds it.
                Thing::Store(_, store) => lines.notional_item(&*format!("{store} in a station")),
                _ if full.book().is_notional(item) => lines.notional_item(full.book().name(item)),
                _ => lines.item(full.book().name(item)),
            };
            stock.to_full.extend((bare.index() == stock.to_full.len()).then_some(item));
            stock.to_bare.push(bare);
        }
        let mut seen = BTreeSet::new();
        for recipe in recipes.iter().map(|&id| &full.book()[id]) {
            let (inputs, outputs) =
                (stock.bare_amounts(&recipe.inputs), stock.bare_amounts(&recipe.outputs));
            let makes_stock =
                recipe.outputs.first().is_some_and(|&(item, _)| stock.is_material(item));
            if !makes_stock && !outputs.is_empty() && seen.insert((inputs.clone(), outputs.clone()))
            {
                let line = if recipe.is_bookkeeping {
                    Recipe::bookkeeping(recipe.name)
                } else {
                    Recipe::new(recipe.name)
                };
                let line =
                    inputs.into_iter().fold(line, |line, (item, count)| line.takes(item, count));
                lines.add(
                    outputs.into_iter().fold(line, |line, (item, count)| line.gives(item, count)),
                );
            }
        }
        Self { bare: lines.finish(), ..stock }
    }

    fn bare_amounts(&self, amounts: &[(ItemId, Count)]) -> Vec<(ItemId, Count)> {
        let goods = amounts.iter().filter(|&&(item, _)| !self.is_tool(item));
        goods.map(|&(item, count)| (self.to_bare[item.index()], count)).collect()
    }

    /// Sheets that lathes take are where a bill ends, although ore can be made into them.
    fn is_material(&self, item: ItemId) -> bool {
        let def = self.presenter.rules.entity(self.full.book().name(item));
        def.is_some_and(|def| def.stack.is_some() && def.has_component("Material"))
    }

    /// Whether it stands for a tool, its wear or its fuel.
    pub(super) fn is_tool(&self, item: ItemId) -> bool {
        matches!(
            self.full.thing(item),
            Thing::Wear(_) | Thing::Burn(_) | Thing::Carried(Want::Uses(_) | Want::Tool(_))
        )
    }

    /// What some ingredients come to, if a plan for them is found.
    pub(super) fn raw(&self, takes: &[(ItemId, Count)]) -> Option<Vec<Amount>> {
        let goal = self.bare_amounts(takes);
        let beneath = goal
            .iter()
            .flat_map(|&(item, _)| self.bare.beneath(item))
            .flat_map(|&recipe| &self.bare[recipe].inputs);
        let raw: BTreeSet<_> = goal
            .iter()
            .chain(beneath)
            .map(|&(item, _)| item)
            .filter(|&item| self.bare.is_raw(item))
            .collect();
        let offer = |item: ItemId| {
            Offer::endless(
                item,
                if self.is_material(self.to_full[item.index()]) { Cost(1) } else { FOUND },
            )
        };
        let mut task = Task::default().within(BUDGET);
        (task.goal, task.offers, task.explains) =
            (goal, raw.into_iter().map(offer).collect(), false);
        let bill = self.bare.bill(&self.bare.solve(&task).plan()?.steps, &task.goal);
        Some(
            bill.into_iter()
                .map(|(item, count)| self.amount(self.to_full[item.index()], Some(count)))
                .collect(),
        )
    }

    /// Those of some items that are used up.
    pub(super) fn amounts(&self, takes: &[(ItemId, Count)]) -> Vec<Amount> {
        takes
            .iter()
            .filter(|&&(item, _)| !self.is_tool(item))
            .map(|&(item, count)| self.amount(item, Some(count)))
            .collect()
    }

    pub(super) fn amount(&self, item: ItemId, count: Option<Count>) -> Amount {
        let (rules, book) = (self.presenter.rules, self.full.book());
        let amount = match *self.full.thing(item) {
            Thing::Wear(quality) | Thing::Burn(quality) | Thing::Carried(Want::Tool(quality)) => self.tool(quality),
            Thing::Carried(Want::Uses(id)) => self.entity(id, Count::ONE),
            Thing::Carried(Want::Reagent(id)) => self.reagent(id, count),
            Thing::Carried(Want::Item(ref filter)) => self.matching(filter, Count::ONE),
            Thing::Carried(_) | Thing::Kit(_) | Thing::Vessel(_) => self.any_of(&book.name(item), book.name(item).to_string(), Vec::new()),
            Thing::Structure(kind) | Thing::Yield(kind) => self.entity(rules[kind].id, Count::ONE),
            Thing::Store(_, store) => self.once(book.name(item), || {
                let is_item = |feed: &&Recipe| matches!(feed.inputs[..], [(input, _)] if !matches!(self.full.thing(input), Thing::Store(..)));
                let mut feeds: Vec<_> = book.makers(item).iter().map(|&id| &book[id]).filter(is_item).collect();
                feeds.sort_by_key(|feed| (feed.outputs.len(), !self.is_material(feed.inputs[0].0), Reverse(feed.given(item)), feed.name));
                let entities = feeds.iter().filter_map(|feed| self.amount(feed.inputs[0].0, None).entity).collect();
                let per_item = feeds.first().filter(|feed| feed.inputs[0].1 == Count::ONE).map(|feed| feed.given(item));
                Amount { per_item, ..self.any_of(&format!("source of {store}"), self.name_of("material", store), entities) }
            }),
        };
        Amount { count, ..amount }
    }

    fn once(&self, key: Name, make: impl FnOnce() -> Amount) -> Amount {
        let known = || self.amounts.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known().get(&key).cloned();
        found.unwrap_or_else(|| {
            let amount = make();
            known().insert(key, amount.clone());
            amount
        })
    }

    fn any_of(&self, id: &str, name: String, entities: Vec<Name>) -> Amount {
        let choice = entities.iter().any(|other| *other != entities[0]).then(|| Name::new(id));
        if let Some(id) = choice {
            let mut choices = self.choices.lock().unwrap_or_else(PoisonError::into_inner);
            let choice = choices.entry(id).or_default();
            (choice.heading.id, choice.heading.name) = (id, format!("{name} or the like"));
            choice.entities.extend(&entities);
        }
        Amount { name, entity: entities.first().copied(), choice, ..Amount::default() }
    }

    pub(super) fn into_choices(self) -> BTreeMap<Name, Choice> {
        self.choices.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn name_of(&self, kind: &str, id: Name) -> String {
        let name = self
            .presenter
            .rules
            .content()
            .get(kind, id)
            .and_then(|found| found.fields().get("name")?.text());
        name.map_or(id.to_string(), |name| self.presenter.text(name))
    }

    pub(super) fn reagent(&self, id: Name, count: Option<Count>) -> Amount {
        Amount {
            count,
            name: format!("{} (units)", self.name_of("reagent", id)),
            ..Amount::default()
        }
    }

    /// All prototypes of a stack have the page of the usual one.
    pub(super) fn entity(&self, id: Name, count: Count) -> Amount {
        let id = self.presenter.rules.entity(id).map_or(id, |def| def.usual);
        Amount {
            count: Some(count),
            name: self.presenter.locale.entity_name(id),
            entity: Some(id),
            ..Amount::default()
        }
    }

    pub(super) fn tool(&self, quality: Name) -> Amount {
        let id = Name::new(&Want::Tool(quality).to_string());
        self.once(id, || {
            let tools = self
                .presenter
                .rules
                .tools(quality)
                .into_iter()
                .filter(|def| def.is_item && !def.is_unremovable);
            self.any_of(&id, self.presenter.tool_name(quality), tools.map(|def| def.id).collect())
        })
    }

    pub(super) fn matching(&self, filter: &ItemFilter, count: Count) -> Amount {
        let id = Name::new(&filter.to_string().replace('`', ""));
        let amount = self.once(id, || {
            let entities: Vec<_> =
                self.presenter.rules.ingredients(filter).into_iter().map(|def| def.usual).collect();
            self.any_of(
                &id,
                entities
                    .first()
                    .map_or(id.to_string(), |&first| self.presenter.locale.entity_name(first)),
                entities,
            )
        });
        Amount { count: Some(count), ..amount }
    }
}
