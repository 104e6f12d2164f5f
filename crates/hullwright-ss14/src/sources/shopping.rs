//! What to get for a task that cannot be done with what is at hand, and why some of it cannot be got.

use std::collections::BTreeSet;
use std::fmt;

use hullwright_content::Node;
use hullwright_core::{Count, Name};
use hullwright_plan::{Cost, ItemId, Offer, Plan, RecipeId, Steps, Task};
use hullwright_world::behaviour::Want;
use hullwright_world::kitchen::prepare::{Cupboard, Obstacle, Preparation};
use hullwright_world::planning::{Thing, Way};
use hullwright_world::prelude::*;

use super::{Origin, Source, Sources};

/// What things cost a shopper, where a craft costs 1. Each tier is so dear that a few more steps are
/// preferred to it.
const UNIT_ON_TAP: Cost = Cost(1);
const UNIT_IN_A_BOTTLE: Cost = Cost(3);
const USUAL: Cost = Cost(5);
const VARIANT: Cost = Cost(100);
const UNUSUAL_UNIT: Cost = Cost(30);
const UNUSUAL: Cost = Cost(300);
const LUCKY: Cost = Cost(30_000);
const NOWHERE: Cost = Cost(3_000_000);
/// What is made only from what it makes is named last, so that a list goes down as far as it can.
const IN_A_CIRCLE: Cost = Cost(60_000_000);

/// The work that goes into improving a list.
const BUDGET: Steps = Steps(1_000_000);

/// How an item that no usable recipe makes is come by, or why it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lack {
    /// The most dependable place to get it.
    Source(Source),
    /// It is a tool or a station, which a workplace is taken to have.
    Equipment,
    /// Its recipes are locked, or only for some builders.
    NeedsResearch,
    /// No lathe has the `latheRecipe` with this id.
    NotPrinted(Name),
    /// The reaction with this id would make it.
    Unmixable(Name, Obstacle),
    /// Nothing in the content makes it or has it, or only what is made of it does.
    NoSource,
}

impl Lack {
    /// Whether it can simply be fetched.
    pub fn is_usual(self) -> bool {
        matches!(self, Self::Source(own) if own.origin.is_usual()) || self == Self::Equipment
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Source(own) if own.origin == Origin::Chance => write!(f, "only {own}"),
            Self::Source(own) => write!(f, "{own}"),
            Self::Equipment => f.write_str("equipment"),
            Self::NeedsResearch => f.write_str("needs research, or a special builder"),
            Self::NotPrinted(recipe) => {
                write!(f, "nothing prints it: no lathe has the recipe `{recipe}`")
            }
            Self::Unmixable(reaction, obstacle) => {
                write!(f, "the reaction `{reaction}` makes it, but {obstacle}")
            }
            Self::NoSource => f.write_str("nothing makes it"),
        }
    }
}

fn is_open(task: &Task<'_>, recipe: RecipeId) -> bool {
    task.prices.is_none_or(|price| price(recipe).is_some())
}

impl Sources<'_> {
    /// How to come by an item without any of the recipes that a task may use.
    pub fn lack(&self, task: &Task<'_>, item: ItemId) -> Lack {
        let (recipes, book) = (self.rules.recipe_book(), self.rules.recipe_book().book());
        let source = self.of(item).first().copied();
        let is_locked = |&id: &RecipeId| recipes.entry(id).is_restricted && !is_open(task, id);
        let is_goal = task.goal.iter().any(|own| own.0 == item);
        let is_class =
            matches!(recipes.thing(item), Thing::Vessel(_) | Thing::Carried(Want::Tool(_)));
        match source {
            Some(own) if own.origin.is_usual() && !is_class => Lack::Source(own),
            _ if (self.is_station(item) || is_class) && !is_goal => Lack::Equipment,
            _ if book.makers(item).iter().any(is_locked) => Lack::NeedsResearch,
            Some(own) => Lack::Source(own),
            None => self.unused_recipe(item).unwrap_or(Lack::NoSource),
        }
    }

    fn is_station(&self, item: ItemId) -> bool {
        matches!(*self.rules.recipe_book().thing(item), Thing::Structure(kind) if self.rules[kind].station().is_some())
    }

    /// A recipe for an item that the content has, and that nobody can follow.
    pub fn unused_recipe(&self, item: ItemId) -> Option<Lack> {
        let (rules, recipes) = (self.rules, self.rules.recipe_book());
        let (name, makers) = (recipes.book().name(item), recipes.book().makers(item));
        let reagent = match *recipes.thing(item) {
            Thing::Carried(Want::Reagent(id) | Want::Pure(id)) => Some(id),
            _ => None,
        };
        let mut reactions = rules.chemistry().reactions().iter().filter(|own| {
            own.products.iter().any(|it| Some(it.0) == reagent)
                || own.spawns.iter().any(|it| rules[it.kind].usual == name)
        });
        let unmixable = reactions.find_map(|own| {
            Some(Lack::Unmixable(
                own.id,
                Preparation::of_reaction(own, &Cupboard::new(rules)).err()?,
            ))
        });
        let is_printed =
            makers.iter().any(|&id| matches!(recipes.entry(id).way, Way::Craft(_, Some(_))));
        let mut prints =
            rules.content().of_kind("latheRecipe").filter(|own| !is_printed && own.is_usable());
        let print =
            prints.find(|own| own.fields().get("result").and_then(Node::text) == Some(name));
        unmixable.or(print.map(|own| Lack::NotPrinted(own.id())))
    }

    fn price(&self, task: &Task<'_>, item: ItemId) -> Option<Cost> {
        let (recipes, book) = (self.rules.recipe_book(), self.rules.recipe_book().book());
        let (thing, origin) = (recipes.thing(item), self.of(item).first().map(|own| own.origin));
        let is_reagent = matches!(thing, Thing::Carried(Want::Reagent(_) | Want::Pure(_)));
        let is_variant = || {
            let entity = self.rules.content().get("entity", book.name(item));
            entity.is_some_and(|own| {
                own.ancestors().iter().any(|it| it.id() != own.id() && it.is_usable())
            })
        };
        Some(match (thing, origin) {
            // A shaker or a mortar is asked for by its own name.
            (&Thing::Vessel(class), _) if recipes.vessels(class).len() == 1 => return None,
            (Thing::Vessel(_) | Thing::Carried(Want::Tool(_)), _) => UNIT_ON_TAP,
            _ if book.is_notional(item) => return None,
            (_, Some(Origin::Dispensed)) if is_reagent => UNIT_ON_TAP,
            (_, Some(origin)) if origin.is_usual() && is_reagent => UNIT_IN_A_BOTTLE,
            _ if self.is_station(item) && is_variant() => VARIANT,
            _ if origin.is_some_and(Origin::is_usual) || self.is_station(item) => USUAL,
            (_, Some(Origin::Chance)) => LUCKY,
            (_, Some(_)) if is_reagent => UNUSUAL_UNIT,
            (_, Some(_)) => UNUSUAL,
            _ if book.makers(item).iter().all(|&id| !is_open(task, id)) => NOWHERE,
            _ if book.is_raw(item) => IN_A_CIRCLE,
            _ => return None,
        })
    }

    /// A plan for a task that also takes what can be got, with how much of each that is. It prefers what is
    /// [usual](Lack::is_usual), and makes what the task is for if any recipe does.
    pub fn shop(&self, task: &Task<'_>) -> Option<(Plan, Vec<(ItemId, Count)>)> {
        let (recipes, book) = (self.rules.recipe_book(), self.rules.recipe_book().book());
        let beneath = task
            .goal
            .iter()
            .flat_map(|own| book.beneath(own.0))
            .flat_map(|&id| book[id].required());
        let items =
            BTreeSet::from_iter(beneath.map(|own| own.0).chain(task.goal.iter().map(|own| own.0)));
        let is_wanted = |item: ItemId| {
            task.goal.iter().any(|own| match (recipes.thing(own.0), recipes.thing(item)) {
                (
                    Thing::Carried(Want::Reagent(a) | Want::Pure(a)),
                    Thing::Carried(Want::Reagent(b) | Want::Pure(b)),
                ) => a == b,
                _ => own.0 == item,
            })
        };
        let with_offers = |price: &dyn Fn(ItemId) -> Option<Cost>| {
            let mut task = task.clone().within(task.budget.min(BUDGET));
            task.offers =
                items.iter().filter_map(|&item| Some(Offer::endless(item, price(item)?))).collect();
            let mut chosen = book.shortlist(&task);
            // What is at hand may not be enough, so the ways without it are needed too.
            let stock = std::mem::take(&mut task.stock);
            if !stock.is_empty() {
                chosen.extend(book.shortlist(&task));
            }
            let usual = task.prices;
            let prices = |id| {
                usual
                    .map_or(Some(book[id].cost), |price| price(id))
                    .filter(|_| chosen.contains(&id))
            };
            task.prices = Some(&prices);
            (task.stock, task.explains) = (stock, false);
            let plan = book.solve(&task).plan()?.clone();
            let missing =
                plan.taken.iter().map(|&(offer, count)| (task.offers[offer].item, count)).collect();
            Some((plan, missing))
        };
        with_offers(&|item| self.price(task, item).filter(|_| !is_wanted(item))).or_else(|| {
            with_offers(&|item| self.price(task, item).or(is_wanted(item).then_some(NOWHERE)))
        })
    }
}
