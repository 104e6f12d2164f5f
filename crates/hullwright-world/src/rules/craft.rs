//! Recipes that turn items into others in one go, by hand or at a station.

use hullwright_content::{Entry, Node, Problem, Prototype, ValueError};
use hullwright_core::{Count, Name, Quantity, Seconds, Value};

use super::{KindId, Rules};
use crate::Reader;
use crate::behaviour::{ItemFilter, Want};

/// A `craftRecipe` prototype, or a recipe of another format that a station
/// [offers](crate::behaviour::Mechanism::recipes).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CraftRecipe {
    /// Its id.
    pub id: Name,
    /// The items that it uses up.
    pub takes: Vec<Ingredient>,
    /// What must be at hand, and survives unless it wears out.
    pub tools: Vec<Want>,
    /// The reagents that it uses up, from vessels.
    pub reagents: Vec<(Name, Quantity)>,
    /// What it uses up of the station's stores, such as heat.
    pub draws: Vec<(Name, Count)>,
    /// Its result, then any by-products.
    pub gives: Vec<(KindId, Count)>,
    /// What it adds to the station's stores.
    pub stores: Vec<(Name, Count)>,
    /// The reagents that it makes, which go into the station's vessel or are spilt.
    pub pours: Vec<(Name, Quantity)>,
    /// Data that is attached to its result.
    pub attaches: Vec<(Name, Value)>,
    /// How long it takes at speed 1.
    pub time: Seconds,
    /// The prototypes, or their ancestors, at which it is made. With none, it is made by hand.
    pub stations: Vec<Name>,
    /// Whether a station makes it only once it is [unlocked](crate::station::Unlocked) there.
    pub is_locked: bool,
}

/// Items that a [`CraftRecipe`] uses up.
#[derive(Clone, Debug)]
pub struct Ingredient {
    /// What will do.
    pub filter: ItemFilter,
    /// How many, from any number of stacks.
    pub amount: Count,
    /// Whether their attached data passes to the result.
    pub passes_on: bool,
}

impl CraftRecipe {
    /// A recipe that takes and gives nothing yet.
    pub fn new(id: Name, time: Seconds) -> Self {
        Self { id, time, ..Self::default() }
    }

    /// Whether all that it does is fill a station's stores.
    pub fn is_stoking(&self) -> bool {
        !self.stores.is_empty() && self.gives.is_empty()
    }

    /// All that its maker has to bring, with reagents in whole units.
    pub fn wants(&self) -> Vec<(Want, Count)> {
        let items = self.takes.iter().map(|part| (Want::Item(part.filter.clone()), part.amount));
        let reagents =
            self.reagents.iter().map(|&(id, amount)| (Want::Reagent(id), amount.whole_up()));
        items
            .chain(reagents)
            .chain(self.tools.iter().map(|tool| (tool.clone(), Count::ONE)))
            .collect()
    }

    /// Reads the reader's prototype. A faulty recipe is reported and left out, as a part of it would
    /// give things away.
    pub(super) fn read(reader: &mut Reader<'_>, rules: &Rules) -> Option<Self> {
        let (prototype, problems) = (reader.prototype(), reader.problems.len());
        let recipe =
            Self::read_fields(reader, rules).inspect_err(|e| reader.report_value(e)).ok()?;
        let fault = if recipe.gives.is_empty()
            && recipe.stores.is_empty()
            && recipe.pours.is_empty()
        {
            Some("makes nothing; give it `gives` or `stores`")
        } else if !recipe.stations.is_empty() {
            None
        } else if !(recipe.draws.is_empty() && recipe.stores.is_empty() && recipe.pours.is_empty())
        {
            Some("has `draws`, `stores` or `pours`, so it needs a `station`")
        } else {
            rules.has_recipe(recipe.id).then_some("has the id of a `construction`")
        };
        if let Some(fault) = fault {
            let problem = Problem::error(format!("craftRecipe `{}` {fault}", recipe.id));
            reader.report(problem, prototype.fields().span());
        }
        (reader.problems.len() == problems).then_some(recipe)
    }

    fn read_fields(reader: &mut Reader<'_>, rules: &Rules) -> Result<Self, ValueError> {
        const FIELDS: [&str; 17] = [
            "type", "id", "parent", "abstract", "takes", "tagged", "tools", "reagents", "draws",
            "gives", "stores", "pours", "attaches", "passesOn", "time", "station", "locked",
        ];
        let fields = reader.prototype().fields();
        let mut recipe = Self::new(reader.prototype().id(), fields.field("time")?);
        for Entry { key, key_span, .. } in fields.entries() {
            if !FIELDS.contains(&key.as_str()) {
                let problem = Problem::error(format!("a craftRecipe has no field `{key}`"));
                reader.report(problem.suggesting(key, FIELDS), *key_span);
            }
        }
        let (takes, tagged) = (amounts(fields, "takes")?, amounts(fields, "tagged")?);
        let keys = takes.iter().chain(&tagged).filter_map(|(key, _)| key.text());
        let keys: Vec<_> = keys.chain(["all".into()]).map(|key| (key.as_str(), key)).collect();
        let passing = fields.field::<Vec<Node>>("passesOn")?;
        let passing = passing.iter().map(|key| key.choice(&keys)).collect::<Result<Vec<_>, _>>()?;
        let passes =
            |key: &Node| passing.iter().any(|&own| own == "all" || Some(own) == key.text());
        for (key, amount) in &takes {
            let filter = good(reader, rules, key)?.map(|kind| ItemFilter::like(&rules[kind]));
            let passes_on = passes(key);
            recipe.takes.extend(filter.map(|filter| Ingredient {
                filter,
                amount: *amount,
                passes_on,
            }));
        }
        for (key, amount) in &tagged {
            let filter = ItemFilter::tag(key.read()?);
            recipe.takes.push(Ingredient { filter, amount: *amount, passes_on: passes(key) });
        }
        for tool in fields.field::<Vec<Node>>("tools")? {
            let id: Name = tool.read()?;
            recipe.tools.extend(match rules.content().get("tool", id) {
                Some(_) if rules.good(id).is_err() => Some(Want::Tool(id)),
                _ => good(reader, rules, &tool)?
                    .map(|kind| Want::Item(ItemFilter::like(&rules[kind]))),
            });
        }
        for (key, amount) in amounts(fields, "gives")? {
            recipe.gives.extend(good(reader, rules, &key)?.map(|kind| (kind, amount)));
        }
        for station in fields.field::<Vec<Node>>("station")? {
            let id = station.read()?;
            let stations = || rules.entities().iter().filter(|def| def.station.is_some());
            if !stations().any(|def| def.id == id || rules.inherits(def.id, id)) {
                let problem = Problem::error(format!("no entity with a `Station` is a `{id}`"));
                reader
                    .report(problem.suggesting(&id, stations().map(|def| def.id)), station.span());
            }
            recipe.stations.push(id);
        }
        Ok(Self {
            reagents: quantities(fields, "reagents")?,
            pours: quantities(fields, "pours")?,
            draws: fields.pairs("draws")?,
            stores: fields.pairs("stores")?,
            attaches: fields.pairs("attaches")?,
            is_locked: fields.field("locked")?,
            ..recipe
        })
    }
}

/// Ids with amounts, or a list of ids that are wanted once each.
fn amounts(fields: &Node, key: &str) -> Result<Vec<(Node, Count)>, ValueError> {
    let entries = fields.get(key).map_or(&[][..], Node::entries);
    if entries.is_empty() {
        return Ok(fields
            .field::<Vec<Node>>(key)?
            .into_iter()
            .map(|id| (id, Count::ONE))
            .collect());
    }
    let amount = |text: &str| text.parse().ok().filter(|&amount| amount > 0).map(Count);
    let read = |entry: &Entry| {
        Ok((entry.key_node(), entry.value.parse("an amount of 1 or more", amount)?))
    };
    entries.iter().map(read).collect()
}

fn quantities(fields: &Node, key: &str) -> Result<Vec<(Name, Quantity)>, ValueError> {
    let positive = |(id, written): (Name, Node)| match written.read()? {
        quantity if quantity > Quantity::ZERO => Ok((id, quantity)),
        _ => Err(written.expected("a quantity above 0")),
    };
    fields.pairs(key)?.into_iter().map(positive).collect()
}

fn good(
    reader: &mut Reader<'_>,
    rules: &Rules,
    written: &Node,
) -> Result<Option<KindId>, ValueError> {
    let id = written.read()?;
    let found = rules.good(id).ok().map(|def| def.kind);
    if found.is_none() {
        let known = ["entity", "stack"].into_iter().flat_map(|kind| rules.content().of_kind(kind));
        let problem =
            Problem::error(format!("there is no entity or stack `{id}` that can be spawned"));
        reader.report(problem.suggesting(&id, known.map(Prototype::id)), written.span());
    }
    Ok(found)
}
