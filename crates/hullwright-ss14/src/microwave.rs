//! Microwaves: stations at which the contents, not the cook, decide what is made.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright_content::{Node, ValueError};
use hullwright_core::view::Place;
use hullwright_core::{Count, Decimal, EntityId, Kelvin, Name, Seconds, Ticks, name};
use hullwright_world::behaviour::{Click, Mechanism, Occasion, Offer};
use hullwright_world::prelude::*;
use hullwright_world::rules::{Access, CraftRecipe, EntityDef, Spill};
use hullwright_world::station::TIMED_RUN;
use hullwright_world::{EntityRef, Reader, Refusal, Registry, Rules, WorldState, limits};

use crate::meal::Meal;

/// The seconds between the settings of the timer.
const TIMER_STEP: i64 = 5;
/// The highest `maxCookTime` that is heeded.
const LONGEST_TIMER: i64 = 3600;

/// Why no microwave can cook a recipe that it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncookable {
    /// No setting of the timer, up to this one, is a multiple of its time.
    Time(Seconds),
    /// It takes more things than a microwave holds, which is this many.
    TooMuch(u32),
}

#[derive(Debug)]
struct Microwave {
    container: Name,
    slots: u32,
    /// The highest setting of its timer, in seconds.
    longest: i64,
    /// The secret recipes that it knows.
    secrets: Vec<Name>,
    meals: Vec<Meal>,
    /// What each solution inside takes in during a run with no recipe, and how hot it can get by that.
    watts: Decimal,
    hottest: Kelvin,
}

fn heat_alarm() -> Name {
    name!("hullwright.ss14.microwave")
}

/// Whether it holds something to heat, and no meal that a wrong timer would spoil.
fn is_for_heating(oven: EntityRef<'_>) -> bool {
    let mut solutions =
        oven.inputs().filter_map(|item| item.entity()).flat_map(|it| it.solutions());
    solutions.any(|own| !own.reagents.is_empty())
        && !oven.crafts_here().iter().any(|recipe| oven.has_inputs_for(recipe, Count::ONE))
}

/// How many portions of a recipe a setting of the timer is for.
fn portions(timer: i64, recipe: &CraftRecipe) -> Option<u64> {
    let (timer, time) = (Decimal::whole(timer).millionths(), recipe.time.0.millionths());
    (timer.checked_rem(time)? == 0).then(|| (timer / time).unsigned_abs())
}

/// What to set the timer to for one portion of a recipe, or as few as it can be, if a station is a microwave.
pub fn timer_for(station: &EntityDef, recipe: &CraftRecipe) -> Option<Seconds> {
    let microwave = station.mechanism::<Microwave>().filter(|_| recipe.stations.is_empty())?;
    microwave.timer_for(recipe).map(Seconds::whole)
}

/// The recipes that some microwave knows and none can cook.
pub fn uncookable(rules: &Rules) -> BTreeMap<Name, Uncookable> {
    let (mut faults, mut cooked) = (BTreeMap::new(), Vec::new());
    for microwave in rules.entities().iter().filter_map(|def| def.mechanism::<Microwave>()) {
        for meal in &microwave.meals {
            match meal.recipe(rules).and_then(|own| microwave.obstacle(meal, &own, rules)) {
                Some(fault) => _ = faults.entry(meal.id).or_insert(fault),
                None => cooked.push(meal.id),
            }
        }
    }
    cooked.iter().for_each(|id| _ = faults.remove(id));
    faults
}

impl Microwave {
    fn timers(&self) -> impl Iterator<Item = i64> {
        (1..=self.longest / TIMER_STEP).map(|n| n * TIMER_STEP)
    }

    fn timer_for(&self, recipe: &CraftRecipe) -> Option<i64> {
        self.timers().find(|&timer| portions(timer, recipe).is_some())
    }

    fn obstacle(&self, meal: &Meal, recipe: &CraftRecipe, rules: &Rules) -> Option<Uncookable> {
        match self.timer_for(recipe) {
            None => Some(Uncookable::Time(Seconds::whole(self.longest))),
            Some(_) => (meal.least_slots(rules) > self.slots.into())
                .then_some(Uncookable::TooMuch(self.slots)),
        }
    }

    /// Of the recipes that fit, the one of the highest rank is made.
    fn rank(&self, recipe: &CraftRecipe) -> (bool, i64, Count) {
        let solids: Count = recipe.takes.iter().map(|part| part.amount).sum();
        let priority =
            self.meals.iter().find(|meal| meal.id == recipe.id).map_or(0, |m| m.priority);
        (self.secrets.contains(&recipe.id), priority, solids + Count(recipe.reagents.len() as u64))
    }

    /// An order is a setting of the timer, or a recipe, which loads its ingredients and sets its time.
    fn cook(
        &self,
        world: &mut WorldState,
        user: EntityId,
        id: EntityId,
        order: Name,
    ) -> Option<Result<(), Refusal>> {
        let oven = world.entity(id)?;
        let meant = oven.craft_here(order).filter(|recipe| recipe.stations.is_empty()).cloned();
        let is_meant = |&timer: &i64| match &meant {
            Some(recipe) => portions(timer, recipe).is_some(),
            None => order.parse() == Ok(timer),
        };
        let timer = self.timers().find(is_meant)?;
        if !oven.orders().is_empty() {
            return Some(Err(Refusal::StationBusy));
        } else if let Some(Err(refusal)) = meant.map(|recipe| world.load_station(user, id, &recipe))
        {
            return Some(Err(refusal));
        }
        let oven = world.entity(id)?;
        let fitting = oven.crafts_here().iter().filter_map(|recipe| {
            let sets = (1..=portions(timer, recipe)?).map(Count);
            Some((Arc::clone(recipe), sets.take_while(|&n| oven.has_inputs_for(recipe, n)).last()?))
        });
        Some(
            match fitting.min_by_key(|(recipe, _)| Reverse((self.rank(recipe), recipe.id == order)))
            {
                Some((recipe, times)) => world.queue_order(id, &recipe, times, Some(user)),
                None if is_for_heating(oven) => {
                    let seconds = Count(timer.unsigned_abs());
                    world.queue_run(id, seconds, user).map(|()| _ = self.heat(world, id))
                }
                None => Err(Refusal::Other("no recipe fits what is in it and that time".into())),
            },
        )
    }

    /// One tick of a run with no recipe. It goes in small steps, so that things react in the right order.
    fn heat(&self, world: &mut WorldState, id: EntityId) -> Option<()> {
        let oven = world.entity(id).filter(|it| it.orders() == [TIMED_RUN])?;
        oven.ready_at().filter(|&end| end > world.now())?;
        let Seconds(time) = world.rate().seconds(Ticks(1));
        let joules = self.watts.millionths().saturating_mul(time.millionths()) / 1_000_000;
        for vessel in Vec::from_iter(oven.inputs().filter_map(|item| Some(item.entity()?.id()))) {
            world.heat_contents(vessel, Decimal::from_millionths(joules), self.hottest);
        }
        world.set_alarm(id, heat_alarm(), Ticks(1));
        Some(())
    }
}

impl Mechanism for Microwave {
    fn offer(&self, oven: EntityRef<'_>, click: Click) -> Option<Offer> {
        let item = oven.world().entity(click.item?).filter(|item| item.id() != oven.id())?.item();
        let sizes = [name!("Tiny"), name!("Small"), name!("Normal")];
        // Sizes were numbers before they had names.
        let is_small = |size: Name| sizes.contains(&size) || size.parse::<u32>().is_ok();
        let fits = item.def().size.is_some_and(is_small)
            && item.can_give(Count::ONE)
            && oven.check_station().is_ok()
            && oven.room_for(self.container, &item.ware()) > Count::ZERO;
        fits.then(
            || if oven.is_working() { Offer::Refused(Refusal::StationBusy) } else { Offer::Now },
        )
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some(item) = click.item {
            world.move_entity(item, Place::Inside(click.target, self.container));
        }
    }

    fn obey(
        &self,
        world: &mut WorldState,
        user: EntityId,
        entity: EntityId,
        order: Name,
    ) -> Option<Result<(), Refusal>> {
        self.cook(world, user, entity, order)
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        let is_paused =
            |it: EntityRef<'_>| it.orders() == [TIMED_RUN] && !it.has_alarm(heat_alarm());
        match occasion {
            Occasion::Alarm(name) if name == heat_alarm() => _ = self.heat(world, id),
            Occasion::Switched { .. } if world.entity(id).is_some_and(is_paused) => {
                world.set_alarm(id, heat_alarm(), Ticks(1));
            }
            _ => {}
        }
    }

    fn recipes(&self, _: &EntityDef, rules: &Rules) -> Vec<CraftRecipe> {
        let cookable = |meal| {
            Meal::recipe(meal, rules).filter(|own| self.obstacle(meal, own, rules).is_none())
        };
        self.meals.iter().filter_map(cookable).collect()
    }
}

fn microwave(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let provider = reader.prototype().component("FoodRecipeProvider");
    let secrets = provider.map(|provider| provider.field("providedRecipes")).transpose()?;
    let slowness = node.field_or("cookTimeMultiplier", Decimal::ONE)?.millionths().max(1);
    let slots = node.field_or("capacity", 10)?.clamp(1, limits::SLOTS);
    let longest = node.field_or("maxCookTime", 30)?.clamp(TIMER_STEP, LONGEST_TIMER);
    let watts = node.field_or("baseHeatMultiplier", Decimal::whole(100))?;
    let boiling = Kelvin(Decimal::from_millionths(373_150_000));
    let hottest = node.field_or("temperatureUpperThreshold", boiling)?;

    let inside =
        def.add_container(node.field_or("containerId", name!("microwave_entity_container"))?);
    (inside.access, inside.spill, inside.slots) = (Access::Free, Spill::WhenBroken, slots);
    let container = inside.name;
    let secrets: Vec<Name> = secrets.unwrap_or_default();
    let meals = Meal::read_all(reader, &secrets);
    def.add_mechanism(Microwave { container, slots, longest, secrets, meals, watts, hottest });
    let station = def.make_station();
    (station.inputs, station.ejects) = (vec![container], true);
    station.speed = Decimal::from_millionths((1_000_000_000_000 / slowness).max(1));
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Microwave", microwave);
}
