//! Expectations. One that fails is reported, and the scenario goes on.

use std::collections::BTreeMap;

use hullwright_content::{Entry, Node, Problem};
use hullwright_core::{Count, Decimal, Face, Faces, GridId, Name, Quantity, Value, closest};
use hullwright_world::crew::JobStatus;
use hullwright_world::prelude::*;
use hullwright_world::{EntityRef, Good, HANDS, INVENTORY, ItemRef, Refusal, Rules, Switch};

use super::cargo::face;
use super::{SWITCHES, Verb, colony, shipyard};
use crate::play::{Halt, Player, facing, position, spell};

const FACTS: &[&str] = &[
    "is",
    "node",
    "step",
    "target",
    "exists",
    "count",
    "at",
    "facing",
    "in",
    "holds",
    "contains",
    "damage",
    "reagents",
    "tasks",
    "hint",
    "appearance",
    "attached",
    "slots",
    "links",
    "status",
    "group",
    "reading",
    "stores",
    "doing",
    "jobs",
    "stalled",
    "laid",
    "stock",
    "ghosts",
    "harvests",
];

pub(super) const VERBS: &[Verb] =
    &[Verb { name: "expect", fields: &[FACTS, &SWITCHES, shipyard::FACTS], run: expect }];

/// What was expected and what was found, as text.
pub(super) type Comparison = (String, String);

fn expect(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let label: Name = step.field_or("expect", "it".into())?;
    let facts = &step.entries()[1..];
    if facts.is_empty() {
        let problem = Problem::error("this expects nothing").with_help("add a field such as `is:`");
        return Err(Halt::Written(problem, step.span()));
    }
    let zone = player.zone(label).filter(|_| player.labelled(label).is_none());
    let is_colony = label == "colony" && player.labelled(label).is_none() && zone.is_none();
    let id = (label != "floor" && label != "shipyard" && zone.is_none() && !is_colony)
        .then(|| player.subject(step, "expect"))
        .transpose()?;
    for fact in facts {
        let of_phase =
            (label == "shipyard").then(|| shipyard::compare(player, step, fact)).transpose()?;
        let entity = id.map(|id| player.sandbox.world.entity(id));
        let (expected, found) = match (entity, fact.key.as_str()) {
            _ if let Some(comparison) = of_phase => comparison,
            (_, key) if shipyard::FACTS.contains(&key) => {
                return Err(Halt::Written(
                    Problem::error(format!("only `expect: shipyard` has `{key}`")),
                    fact.key_span,
                ));
            }
            (None, "holds") if let Some(zone) = zone => {
                let world = &player.sandbox.world;
                goods(world.rules(), &fact.value, colony::items_in(world, zone).into_iter())?
            }
            (None, "stock") if is_colony => each(step, "stock", |item, wanted| {
                player.sandbox.world.rules().good(item)?;
                Ok(same(wanted.read()?, player.sandbox.world.colony_stock(GridId::MAIN, item)))
            })?,
            (None, "ghosts") if is_colony => {
                let ghosts = player.sandbox.world.entities().filter(|it| it.ghost().is_some());
                same(fact.value.read()?, Count(ghosts.count() as u64))
            }
            (_, key) if zone.is_some() || is_colony || ["stock", "ghosts"].contains(&key) => {
                let text =
                    "a zone has only `holds`, and only `expect: colony` has `stock` and `ghosts`";
                return Err(Halt::Written(Problem::error(text), fact.key_span));
            }
            (None, "holds") => {
                let loose =
                    player.sandbox.world.entities().filter(|e| e.is_loose() && e.def().is_item);
                goods(player.sandbox.world.rules(), &fact.value, loose.map(EntityRef::item))?
            }
            (None, "laid") => {
                let nowhere = || Halt::Written(Problem::error("this needs `at`"), fact.key_span);
                let tile = position(step, "at")?.ok_or_else(nowhere)?.tile();
                let found = player.sandbox.world.floor(tile).map(|floor| floor.id);
                same(fact.value.read::<Name>()?, found.unwrap_or("none".into()))
            }
            (None, "at") if step.get("laid").is_some() => continue,
            (None, _) => {
                return Err(Halt::Written(
                    Problem::error("the floor has only `holds`, and `laid` with `at`"),
                    fact.key_span,
                ));
            }
            (Some(entity), "exists") => same(fact.value.read::<bool>()?, entity.is_some()),
            (Some(None), _) => (fact.value.to_string(), "that it no longer exists".into()),
            (Some(Some(entity)), _) => compare(player, entity, step, fact)?,
        };
        if expected != found {
            let problem = Problem::error(format!(
                "`{}` of `{label}`: expected {expected}, found {found}",
                fact.key
            ));
            let problem = match entity.flatten() {
                Some(entity) => problem.with_help(format!("`{label}` is {entity}")),
                None => problem,
            };
            player.fail(problem, fact.value.span());
        }
    }
    Ok(())
}

pub(super) fn same<T: ToString>(expected: T, found: T) -> Comparison {
    (expected.to_string(), found.to_string())
}

fn compare(
    player: &Player<'_>,
    entity: EntityRef<'_>,
    step: &Node,
    fact: &Entry,
) -> Result<Comparison, Halt> {
    let (rules, value) = (entity.world().rules(), &fact.value);
    let name = |found: Option<Name>| {
        Ok::<_, Halt>(same(value.text().unwrap_or("none".into()), found.unwrap_or("none".into())))
    };
    if let Some(index) = SWITCHES.iter().position(|&key| fact.key == key) {
        return Ok(same(value.read()?, entity.is(Switch::ALL[index])));
    }
    Ok(match fact.key.as_str() {
        "is" => {
            name(Some(if entity.ghost().is_some() { "ghost".into() } else { entity.prototype() }))?
        }
        "node" => name(entity.node().map(|node| node.name))?,
        "target" => name(entity.target().map(|target| rules[target].name))?,
        "in" => name(
            entity
                .holder()
                .map(|holder| player.label_of(holder.id()).unwrap_or(holder.prototype())),
        )?,
        "step" => name(entity.progress().map(|(_, step)| Name::new(&step.to_string())))?,
        "count" => same(value.read()?, entity.count()),
        "harvests" => same(value.read()?, entity.harvests_left()),
        "damage" => same(value.read()?, entity.damage()),
        "tasks" => same(value.read()?, Count(entity.tasks().count() as u64)),
        "at" => (position(step, "at")?.map(spell).unwrap_or_default(), spell(entity.position())),
        "facing" => same(facing(step)?.unwrap_or_default().degrees(), entity.rotation().degrees()),
        "holds" if entity.is_actor() => {
            goods(rules, value, entity.contents(HANDS).chain(entity.contents(INVENTORY)))?
        }
        "holds" => goods(rules, value, entity.all_contents())?,
        "contains" => each(step, "contains", |container, wanted| {
            goods(rules, wanted, entity.contents(container))
        })?,
        "reagents" => each(step, "reagents", |id, wanted| reagent(entity, id, wanted))?,
        "appearance" => {
            each(step, "appearance", |key, wanted| entry(wanted, entity.appearance().get(key)))?
        }
        "attached" => {
            each(step, "attached", |key, wanted| entry(wanted, entity.item().attached().get(key)))?
        }
        "slots" => each(step, "slots", |container, wanted| {
            let (wanted, slots) = (wanted.items(), entity.slots(container));
            let compare = |n: usize| {
                let found = slots.get(n).and_then(|&slot| entity.world().item_in(slot));
                match wanted.get(n) {
                    Some(wanted) => goods(rules, wanted, found.into_iter()),
                    None => Ok(("nothing".into(), spell_goods(totals(found.into_iter())))),
                }
            };
            let used = slots.iter().rposition(|&slot| entity.world().item_in(slot).is_some());
            let compared = (0..wanted.len().max(used.map_or(0, |last| last + 1))).map(compare);
            let (expected, found): (Vec<_>, Vec<_>) = compared.collect::<Result<_, Halt>>()?;
            Ok((format!("[{}]", expected.join(", ")), format!("[{}]", found.join(", "))))
        })?,
        "links" => {
            let named = Face::ALL.map(|face| (face.name(), face));
            let written = value.read::<Vec<Node>>()?;
            let wanted: Faces =
                written.iter().map(|face| face.choice(&named)).collect::<Result<_, _>>()?;
            let spell = |faces: Faces| {
                format!("[{}]", Vec::from_iter(faces.iter().map(Face::name)).join(", "))
            };
            (spell(wanted), spell(entity.cargo_links()))
        }
        "status" => {
            let mut faces = Vec::new();
            for entry in value.entries() {
                let (wanted, found) =
                    (entry.value.read::<Name>()?, entity.cargo_status(face(entity, entry)?));
                let found =
                    if wanted == found.name() { wanted.to_string() } else { found.to_string() };
                faces.push((format!("{}: {wanted}", entry.key), format!("{}: {found}", entry.key)));
            }
            if faces.is_empty() {
                return Err(value
                    .expected("faces with reasons, such as `{east: target full}`")
                    .into());
            }
            let (expected, found): (Vec<_>, Vec<_>) = faces.into_iter().unzip();
            (format!("{{{}}}", expected.join(", ")), format!("{{{}}}", found.join(", ")))
        }
        "stores" => {
            each(step, "stores", |store, wanted| Ok(same(wanted.read()?, entity.stored(store))))?
        }
        "jobs" => same(value.read()?, Count(entity.jobs().count() as u64)),
        "doing" => mentions(value, &entity.status().ok_or(Refusal::NotCrew)?.to_string()),
        "stalled" => {
            let stalls = entity.jobs().filter_map(|job| match job.status() {
                JobStatus::Stalled(stall) => Some(stall.to_string()),
                _ => None,
            });
            mentions(value, &stalls.collect::<Vec<_>>().join("; "))
        }
        "group" => name(entity.cargo_choice())?,
        "reading" => (
            value.read::<Decimal>()?.to_string(),
            entity.cargo_reading().map_or("none".into(), |r| r.to_string()),
        ),
        _ => {
            let lines: Vec<_> =
                entity.examine().iter().map(|line| player.locale().plain(line)).collect();
            mentions(value, &lines.join(" "))
        }
    })
}

/// Whether a text has some words in it. No words stand for no text.
pub(super) fn mentions(wanted: &Node, text: &str) -> Comparison {
    let words = wanted.text().unwrap_or_default();
    let is_met = if words.is_empty() { text.is_empty() } else { text.contains(&*words) };
    (format!("{words:?}"), format!("{:?}", if is_met { &*words } else { text }))
}

fn reagent(entity: EntityRef<'_>, id: Name, wanted: &Node) -> Result<Comparison, Halt> {
    let amount = if wanted.is_null() { Quantity::ZERO } else { wanted.read()? };
    let found: Quantity = entity.solutions().iter().map(|own| own.quantity(id)).sum();
    // A misspelt reagent is always absent. Content need not define its reagents, so only a near miss is sure.
    let is_defined = |id: &Name| entity.world().rules().content().get("reagent", *id).is_some();
    let held = entity.solutions().iter().flat_map(|own| &own.reagents).map(|own| own.0);
    match closest(&id, held.filter(is_defined)) {
        Some(meant) if found == Quantity::ZERO && !is_defined(&id) => {
            let problem = Problem::error(format!("there is no reagent `{id}`"));
            Err(Halt::Written(problem.with_help(format!("did you mean `{meant}`?")), wanted.span()))
        }
        _ => Ok(same(amount, found)),
    }
}

fn entry(wanted: &Node, found: Option<Value>) -> Result<Comparison, Halt> {
    let wanted = (!wanted.is_null()).then(|| wanted.read::<Value>()).transpose()?;
    let spell = |value: Option<Value>| value.map_or("null".into(), |value| value.to_string());
    Ok((spell(wanted), spell(found)))
}

/// Compares each entry of a mapping.
pub(super) fn each(
    step: &Node,
    key: &str,
    compare: impl Fn(Name, &Node) -> Result<Comparison, Halt>,
) -> Result<Comparison, Halt> {
    let (mut expected, mut found) = (Vec::new(), Vec::new());
    for (name, wanted) in step.pairs::<Node>(key)? {
        let (a, b) = compare(name, &wanted)?;
        expected.push(format!("{name}: {a}"));
        found.push(format!("{name}: {b}"));
    }
    Ok((format!("{{{}}}", expected.join(", ")), format!("{{{}}}", found.join(", "))))
}

/// Compares exact totals. Stacks are added up by stack id, however they are divided.
fn goods<'w>(
    rules: &Rules,
    wanted: &Node,
    items: impl Iterator<Item = ItemRef<'w>>,
) -> Result<Comparison, Halt> {
    if wanted.text().is_some_and(|text| text != "nothing") || !wanted.items().is_empty() {
        return Err(wanted.expected("amounts such as `{Steel: 2}`, or `nothing`").into());
    }
    let mut expected = BTreeMap::<Name, Count>::new();
    for Entry { key, key_span, value, .. } in wanted.entries() {
        let good = match (rules.catalog().stack(*key), rules.find_entity(*key)) {
            (Some(_), _) => Good::Stack(*key),
            (None, Ok(def)) => def.good(),
            (None, Err(_)) => {
                let known =
                    ["stack", "entity"].into_iter().flat_map(|kind| rules.content().of_kind(kind));
                let problem = Problem::error(format!("there is no stack or entity `{key}`"));
                return Err(Halt::Written(
                    problem.suggesting(key, known.map(|p| p.id())),
                    *key_span,
                ));
            }
        };
        *expected.entry(good.id()).or_default() += value.read()?;
    }
    Ok((spell_goods(expected), spell_goods(totals(items))))
}

fn totals<'w>(items: impl Iterator<Item = ItemRef<'w>>) -> BTreeMap<Name, Count> {
    let mut totals = BTreeMap::<Name, Count>::new();
    items.for_each(|item| *totals.entry(item.def().good().id()).or_default() += item.count());
    totals
}

fn spell_goods(totals: BTreeMap<Name, Count>) -> String {
    let held = totals.iter().filter(|(_, count)| **count > Count::ZERO);
    let lines: Vec<_> = held.map(|(id, count)| format!("{id}: {count}")).collect();
    if lines.is_empty() { "nothing".into() } else { format!("{{{}}}", lines.join(", ")) }
}
