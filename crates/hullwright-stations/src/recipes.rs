//! Reads `craftRecipe` prototypes, and finds those of a station.

use std::sync::Arc;

use hullwright_content::{Entry, Node, Problem, Prototype, ValueError};
use hullwright_core::{Count, Name, NameMap, Quantity};
use hullwright_kernel::rules::{CraftRecipe, EntityDef, Ingredient, KindId};
use hullwright_kernel::system::Compiler;
use hullwright_kernel::{Reader, Rules};
use hullwright_protocol::{ItemFilter, Want};

use crate::station::StationDef;

/// Every `craftRecipe` that has no fault.
#[derive(Clone, Debug, Default)]
struct Crafts {
    all: Vec<Arc<CraftRecipe>>,
    by_id: NameMap<usize>,
}

/// The craft recipes of some rules.
#[easy_ext::ext(StationRules)]
pub impl Rules {
    /// Every `craftRecipe`, in the order written.
    fn crafts(&self) -> &[Arc<CraftRecipe>] {
        self.part::<Crafts>().map_or(&[], |crafts| &crafts.all)
    }

    /// The `craftRecipe` with this id.
    fn craft(&self, id: Name) -> Option<&Arc<CraftRecipe>> {
        let crafts = self.part::<Crafts>()?;
        Some(&crafts.all[*crafts.by_id.get(&id)?])
    }

    /// What can be made at an entity of these rules: by the `craftRecipe`s that name it, then by its
    /// mechanisms' own.
    fn crafts_at<'r>(&'r self, def: &'r EntityDef) -> &'r [Arc<CraftRecipe>] {
        let Some(station) = def.station() else { return &[] };
        station.recipes.get_or_init(|| {
            let is_it = |&id: &Name| id == def.id || self.inherits(def.id, id);
            let named = self.crafts().iter().filter(|recipe| recipe.stations.iter().any(is_it));
            let own = def.mechanisms().flat_map(|mechanism| mechanism.recipes(def, self));
            named.cloned().chain(own.map(Arc::new)).collect()
        })
    }
}

pub(crate) fn compile_crafts(compiler: &mut Compiler<'_>) {
    let content = compiler.content();
    let usable = content.of_kind("craftRecipe").filter(|prototype| prototype.is_usable());
    let all: Vec<_> =
        usable.filter_map(|prototype| compiler.read(prototype, read)).map(Arc::new).collect();
    let by_id = all.iter().map(|recipe| recipe.id).zip(0..).collect();
    compiler.insert_part(Crafts { all, by_id });
}

/// Whether a `construction` has this id. It then has the first claim to it.
pub(crate) fn is_construction(rules: &Rules, id: Name) -> bool {
    rules.content().get("construction", id).is_some_and(|prototype| prototype.is_usable())
}

/// Reads the reader's prototype. A faulty recipe is reported and left out, as a part of it would
/// give things away.
fn read(reader: &mut Reader<'_>) -> Option<CraftRecipe> {
    let rules = reader.rules();
    let (prototype, problems) = (reader.prototype(), reader.problem_count());
    let recipe = read_fields(reader, rules).inspect_err(|e| reader.report_value(e)).ok()?;
    let fault = if recipe.gives.is_empty() && recipe.stores.is_empty() && recipe.pours.is_empty() {
        Some("makes nothing; give it `gives` or `stores`")
    } else if !recipe.stations.is_empty() {
        None
    } else if !(recipe.draws.is_empty() && recipe.stores.is_empty() && recipe.pours.is_empty()) {
        Some("has `draws`, `stores` or `pours`, so it needs a `station`")
    } else {
        is_construction(rules, recipe.id).then_some("has the id of a `construction`")
    };
    if let Some(fault) = fault {
        let problem = Problem::error(format!("craftRecipe `{}` {fault}", recipe.id));
        reader.report(problem, prototype.fields().span());
    }
    (reader.problem_count() == problems).then_some(recipe)
}

fn read_fields(reader: &mut Reader<'_>, rules: &Rules) -> Result<CraftRecipe, ValueError> {
    const FIELDS: [&str; 17] = [
        "type", "id", "parent", "abstract", "takes", "tagged", "tools", "reagents", "draws",
        "gives", "stores", "pours", "attaches", "passesOn", "time", "station", "locked",
    ];
    let fields = reader.prototype().fields();
    let mut recipe = CraftRecipe::new(reader.prototype().id(), fields.field("time")?);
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
    let passes = |key: &Node| passing.iter().any(|&own| own == "all" || Some(own) == key.text());
    for (key, amount) in &takes {
        let filter = good(reader, rules, key)?.map(|kind| ItemFilter::like(&rules[kind]));
        let passes_on = passes(key);
        recipe.takes.extend(filter.map(|filter| Ingredient { filter, amount: *amount, passes_on }));
    }
    for (key, amount) in &tagged {
        let filter = ItemFilter::tag(key.read()?);
        recipe.takes.push(Ingredient { filter, amount: *amount, passes_on: passes(key) });
    }
    for tool in fields.field::<Vec<Node>>("tools")? {
        let id: Name = tool.read()?;
        recipe.tools.extend(match rules.content().get("tool", id) {
            Some(_) if rules.good(id).is_err() => Some(Want::Tool(id)),
            _ => good(reader, rules, &tool)?.map(|kind| Want::Item(ItemFilter::like(&rules[kind]))),
        });
    }
    for (key, amount) in amounts(fields, "gives")? {
        recipe.gives.extend(good(reader, rules, &key)?.map(|kind| (kind, amount)));
    }
    for station in fields.field::<Vec<Node>>("station")? {
        let id = station.read()?;
        let stations = || rules.entities().iter().filter(|def| def.station().is_some());
        if !stations().any(|def| def.id == id || rules.inherits(def.id, id)) {
            let problem = Problem::error(format!("no entity with a `Station` is a `{id}`"));
            reader.report(problem.suggesting(&id, stations().map(|def| def.id)), station.span());
        }
        recipe.stations.push(id);
    }
    recipe.reagents = quantities(fields, "reagents")?;
    recipe.pours = quantities(fields, "pours")?;
    recipe.draws = fields.pairs("draws")?;
    recipe.stores = fields.pairs("stores")?;
    recipe.attaches = fields.pairs("attaches")?;
    recipe.is_locked = fields.field("locked")?;
    Ok(recipe)
}

/// Ids with amounts, or a list of ids that are wanted once each.
pub(crate) fn amounts(fields: &Node, key: &str) -> Result<Vec<(Node, Count)>, ValueError> {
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
