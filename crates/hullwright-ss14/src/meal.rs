//! The recipes that a microwave cooks.

use hullwright_content::{Problem, Prototype, ValueError};
use hullwright_core::{Count, Name, Quantity, Seconds};
use hullwright_world::behaviour::ItemFilter;
use hullwright_world::rules::{CraftRecipe, Ingredient};
use hullwright_world::{Reader, Rules};

/// The kinds of prototype that are recipes for a microwave, upstream's first.
pub const MEAL_KINDS: [&str; 2] = ["microwaveMealRecipe", "foodRecipe"];

#[derive(Debug)]
pub(crate) struct Meal {
    pub(crate) id: Name,
    pub(crate) priority: i64,
    is_secret: bool,
    time: Seconds,
    solids: Vec<(Name, Count)>,
    stacks: Vec<(Name, Count)>,
    reagents: Vec<(Name, Quantity)>,
    result: Name,
}

impl Meal {
    /// Those that are no secret or are among `secrets`. One that cannot be read is reported.
    pub(crate) fn read_all(reader: &mut Reader<'_>, secrets: &[Name]) -> Vec<Self> {
        let all = MEAL_KINDS.into_iter().flat_map(|kind| reader.content().of_kind(kind));
        let mut meals = Vec::new();
        for meal in all.filter(|meal| meal.is_usable()).collect::<Vec<_>>() {
            match Self::read(meal) {
                Ok(own) => {
                    meals.extend((!own.is_secret || secrets.contains(&own.id)).then_some(own))
                }
                Err(error) => {
                    let text = format!("{} `{}`: {error}", meal.kind(), meal.id());
                    let problem = Problem::warning(text).with_help("no microwave cooks it");
                    reader.report(problem, error.span);
                }
            }
        }
        meals
    }

    fn read(meal: Prototype<'_>) -> Result<Self, ValueError> {
        let fields = meal.fields();
        // Some forks nest the three lists, and call stacks materials.
        let lists = fields.get("ingredients").unwrap_or(fields);
        Ok(Self {
            id: meal.id(),
            priority: fields.field("priority")?,
            is_secret: fields.field("secretRecipe")?,
            time: fields.field_or("time", Seconds::whole(5))?,
            solids: lists.pairs("solids")?,
            stacks: [lists.pairs("stacks")?, lists.pairs("materials")?].concat(),
            reagents: lists.pairs("reagents")?,
            result: fields.required("result")?,
        })
    }

    /// The fewest things that hold its ingredients. Its reagents may all be in one of its solids.
    pub(crate) fn least_slots(&self, rules: &Rules) -> u64 {
        let solids = self.solids.iter().map(|&(id, Count(amount))| {
            amount.div_ceil(rules.entity(id).map_or(1, |def| def.max_count().0))
        });
        solids.fold(self.stacks.len() as u64, u64::saturating_add)
    }

    /// `None` if it names an entity that cannot be spawned.
    pub(crate) fn recipe(&self, rules: &Rules) -> Option<CraftRecipe> {
        let mut recipe = CraftRecipe::new(self.id, self.time);
        let mut take =
            |filter, amount| recipe.takes.push(Ingredient { filter, amount, passes_on: true });
        for &(id, amount) in &self.solids {
            take(ItemFilter::like(rules.entity(id)?), amount);
        }
        self.stacks.iter().for_each(|&(id, amount)| take(ItemFilter::Stack(id), amount));
        recipe.reagents.clone_from(&self.reagents);
        let result = rules.entity(self.result)?;
        recipe.gives.push((result.kind, result.stack.map_or(Count::ONE, |stack| stack.count)));
        Some(recipe)
    }
}
