//! The planner's items as players know them, and what they come to in raw stock.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};

use hullwright::plan::{Book, BookBuilder, Cost, ItemId, Offer, Recipe, RecipeId, Steps, Task};
use hullwright::ss14::Sources;
use hullwright::world::behaviour::{ItemFilter, Want};
use hullwright::world::planning::{RecipeBook, Thing, Way};
use hullwright::world::prelude::*;
use hullwright::{Count, Decimal, Name, NameMap, Quantity};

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
    sources: &'a Sources<'a>,
    words: HashMap<ItemFilter, String>,
    amounts: Mutex<NameMap<Amount>>,
    choices: Mutex<BTreeMap<Name, Choice>>,
}

impl<'a> Stock<'a> {
    /// With only these recipes of the planner's, and those of the kitchen's that are the plain way to something.
    pub(super) fn new(
        presenter: &'a Presenter<'a>,
        (recipes, kitchen): (&[RecipeId], &[RecipeId]),
        sources: &'a Sources<'a>,
    ) -> Self {
        let (full, mut lines) = (presenter.rules.recipe_book(), BookBuilder::default());
        let (bare, to_bare, to_full, amounts, choices) = Default::default();
        let words = presenter.step_words();
        let mut stock =
            Self { presenter, sources, words, full, bare, to_bare, to_full, amounts, choices };
        for item in full.book().items() {
            let bare = match full.thing(item) {
                // It does not matter which station holds it.
                Thing::Store(_, store) => lines.notional_item(&*format!("{store} in a station")),
                Thing::Carried(Want::Pure(id) | Want::Reagent(id)) => {
                    lines.item(&*format!("unit of {id}"))
                }
                _ if full.book().is_notional(item) => lines.notional_item(full.book().name(item)),
                _ => lines.item(full.book().name(item)),
            };
            stock.to_full.extend((bare.index() == stock.to_full.len()).then_some(item));
            stock.to_bare.push(bare);
        }
        let mut seen = BTreeSet::new();
        let plain = Vec::from_iter(kitchen.iter().filter(|&&id| stock.is_plain(id)));
        for recipe in recipes.iter().chain(plain).map(|&id| &full.book()[id]) {
            let (inputs, outputs) =
                (stock.bare_amounts(&recipe.inputs), stock.bare_amounts(&recipe.outputs));
            let makes_stock =
                recipe.outputs.first().is_some_and(|&(item, _)| stock.is_material(item));
            // Of all that will do for a step, the bill goes by the one that the page shows.
            let is_other_example = recipe.is_bookkeeping
                && matches!((&recipe.inputs[..], &recipe.outputs[..]), ([(member, _)], [(class, _)])
                    if matches!(full.thing(*class), Thing::Carried(Want::Item(_)))
                        && stock.amount(*class, None).entity != Some(full.book().name(*member)));
            if !makes_stock
                && !is_other_example
                && !outputs.is_empty()
                && inputs != outputs
                && seen.insert((inputs.clone(), outputs.clone()))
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

    fn is_sold(&self, item: ItemId) -> bool {
        let pure = match *self.full.thing(item) {
            Thing::Carried(Want::Reagent(id)) => {
                self.full.item_for(&Thing::Carried(Want::Pure(id)))
            }
            _ => None,
        };
        self.sources.of(pure.unwrap_or(item)).iter().any(|own| own.origin.is_usual())
    }

    /// Whether a recipe of the kitchen makes one thing that cannot simply be fetched, other than by
    /// salvaging it from something. A bill that goes by such recipes has no circles to speak of.
    fn is_plain(&self, id: RecipeId) -> bool {
        let (book, line) = (self.full.book(), &self.full.book()[id]);
        let is_mixed = |id: RecipeId| matches!(&self.full.entry(id).way, Way::Prepare(own) if !own.pours.is_empty());
        let is_only = |item| {
            book.makers(item).iter().filter(|&&other| !book[other].is_bookkeeping).count() <= 4
        };
        let is_salvage = !is_mixed(id) && !is_only(line.outputs[0].0);
        let is_breakdown = is_mixed(id) && line.outputs.len() > 1 && line.inputs.len() == 1;
        !(self.is_sold(line.outputs[0].0) || is_salvage || is_breakdown)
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
            Thing::Wear(_)
                | Thing::Burn(_)
                | Thing::Kit(_)
                | Thing::Carried(Want::Uses(_) | Want::Tool(_))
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
                if self.is_material(self.to_full[item.index()])
                    || self.is_sold(self.to_full[item.index()])
                {
                    Cost(1)
                } else {
                    FOUND
                },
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
            Thing::Carried(Want::Reagent(id) | Want::Pure(id)) => self.reagent(id, count.unwrap_or_default().into()),
            Thing::Carried(Want::Item(ref filter)) => self.matching(filter, Count::ONE),
            Thing::Kit(_) => {
                let appliances = book.makers(item).iter().filter_map(|&id| book[id].tools.first()).map(|&own| book.name(own));
                let appliances = Vec::from_iter(appliances.filter(|&id| rules.entity(id).is_some()));
                let name = appliances.first().map_or(book.name(item).to_string(), |&id| self.presenter.locale.entity_name(id));
                self.any_of(&book.name(item), name, appliances)
            }
            Thing::Carried(_) | Thing::Vessel(_) => self.any_of(&book.name(item), book.name(item).to_string(), Vec::new()),
            Thing::Structure(kind) | Thing::Yield(kind) => self.entity(rules[kind].id, Count::ONE),
            Thing::Store(_, store) => self.once(book.name(item), || {
                let is_item = |feed: &&Recipe| matches!(feed.inputs[..], [(input, _)] if !matches!(self.full.thing(input), Thing::Store(..)));
                let mut feeds: Vec<_> = book.makers(item).iter().map(|&id| &book[id]).filter(is_item).collect();
                feeds.sort_by_key(|feed| (feed.outputs.len(), !self.is_material(feed.inputs[0].0), Reverse(feed.given(item)), feed.name));
                let entities = feeds.iter().filter_map(|feed| self.amount(feed.inputs[0].0, None).entity).collect();
                let per_item = feeds.first().filter(|feed| feed.inputs[0].1 == Count::ONE).map(|feed| feed.given(item));
                Amount { per_item, ..self.any_of(&format!("source of {store}"), self.presenter.name_of("material", store), entities) }
            }),
        };
        let unit = match *self.full.thing(item) {
            Thing::Store(_, store) => self.unit_of(store, count == amount.per_item),
            _ => None,
        };
        Amount { count, unit, ..amount }
    }

    /// What a material is counted in, such as `sheets`.
    fn unit_of(&self, material: Name, is_one: bool) -> Option<String> {
        let written =
            self.presenter.rules.content().get("material", material)?.fields().get("unit");
        let key = written.and_then(|own| own.text()).unwrap_or("materials-unit-sheet".into());
        let unit = if self.presenter.locale.has(&key) {
            self.presenter.text(key)
        } else {
            key.rsplit('-').next()?.into()
        };
        let is_english = self.presenter.locale.culture().starts_with("en");
        let ending = if is_one || !is_english {
            ""
        } else if unit.ends_with("ch") {
            "es"
        } else {
            "s"
        };
        Some(unit + ending)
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

    pub(super) fn any_of(&self, id: &str, name: String, mut entities: Vec<Name>) -> Amount {
        entities.retain(|&id| !self.presenter.is_debug(id));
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

    pub(super) fn reagent(&self, id: Name, amount: Quantity) -> Amount {
        Amount {
            count: Some(amount.whole_up()),
            name: self.presenter.name_of("reagent", id),
            reagent: Some(id),
            units: Some(Decimal::from(amount).to_f64()),
            ..Amount::default()
        }
    }

    /// All prototypes of a stack have the page of the usual one.
    pub(super) fn entity(&self, id: Name, count: Count) -> Amount {
        let id = self.presenter.rules.entity(id).map_or(id, |def| def.usual);
        Amount {
            count: Some(count),
            name: self.presenter.thing_name(id),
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
            let mut members = self.presenter.rules.ingredients(filter);
            members.retain(|def| !def.is_abstract && !self.presenter.is_debug(def.id));
            // The example is one that can be made or fetched, and that is called as the step calls it.
            let word = self
                .words
                .get(filter)
                .filter(|_| members.iter().any(|def| def.usual != members[0].usual));
            members.sort_by_cached_key(|def| {
                let (item, name) = (
                    self.full.item_of(def),
                    self.presenter.locale.entity_name(def.id).to_lowercase(),
                );
                let is_open = |id: &RecipeId| !self.full.entry(*id).is_restricted;
                let is_named = word.is_none_or(|word| {
                    word.to_lowercase().rsplit(' ').next().is_some_and(|noun| name.contains(noun))
                });
                (
                    !is_named,
                    !self.full.book().makers(item).iter().any(is_open),
                    self.full.book().makers(item).is_empty(),
                    !self.is_sold(item),
                )
            });
            let entities = Vec::from_iter(members.iter().map(|def| def.usual));
            let name =
                word.cloned().or_else(|| Some(self.presenter.thing_name(*entities.first()?)));
            self.any_of(&id, name.unwrap_or_else(|| id.to_string()), entities)
        });
        Amount { count: Some(count), ..amount }
    }
}
