//! Writes a loop as a scenario that uses nothing but its starting stock, and plays that.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use hullwright_core::{Count, Name};
use hullwright_scenario::{Observer, Scenario};
use hullwright_world::behaviour::Want;
use hullwright_world::prelude::*;
use hullwright_world::{Good, Registry, Rules, World};

use super::loops::Loop;
use super::{Economy, Holding, HoldingId, PlayAction};

const ROUNDS: u64 = 2;
/// The seeds that are tried for a loop with random drops, and how many times the usual stock it starts with.
const SEEDS: u64 = 16;
const SLACK: u64 = 3;
/// Within reach of the builder.
const STATION_SPOTS: [&str; 7] = ["0,1", "0,-1", "-1,0", "1,1", "-1,1", "1,-1", "-1,-1"];

/// An order for the plays of a loop.
#[derive(Default)]
pub(super) struct Schedule {
    /// The goods to start with.
    stock: BTreeMap<HoldingId, u64>,
    /// The plays that make what the first round needs and cannot be spawned.
    setup: Vec<usize>,
    pub(super) round: Vec<usize>,
    held: BTreeMap<HoldingId, u64>,
}

impl Schedule {
    fn lacks(&self, economy: &Economy, play: usize) -> Vec<(HoldingId, u64)> {
        let lacking = economy.plays[play].takes.iter().map(|&(id, count)| {
            (id, count.saturating_sub(self.held.get(&id).copied().unwrap_or(0)))
        });
        lacking.filter(|&(_, count)| count > 0).collect()
    }

    /// Sees to it that a play can be made, and makes it.
    fn make(&mut self, economy: &Economy, play: usize, depth: usize) -> Option<()> {
        while let Some(&(id, count)) = self.lacks(economy, play).first() {
            if let Holding::Good(_) = economy.holdings[id] {
                *self.stock.entry(id).or_default() += count;
                *self.held.entry(id).or_default() += count;
                continue;
            }
            let gives_it =
                |&other: &usize| economy.plays[other].gives.iter().any(|&(own, _)| own == id);
            let origin = economy.origins[id]
                .filter(gives_it)
                .or_else(|| (0..economy.plays.len()).find(gives_it));
            let origin = origin.filter(|_| depth < 64 && self.setup.len() < 2000)?;
            self.make(economy, origin, depth + 1)?;
            self.setup.push(origin);
        }
        economy.plays[play]
            .takes
            .iter()
            .for_each(|&(id, count)| *self.held.entry(id).or_default() -= count);
        economy.plays[play]
            .gives
            .iter()
            .for_each(|&(id, count)| *self.held.entry(id).or_default() += count);
        Some(())
    }
}

pub(super) fn schedule(economy: &Economy, found: &Loop) -> Option<Schedule> {
    let (mut schedule, mut left) = (Schedule::default(), found.plays.clone());
    while !left.is_empty() {
        // What can be made with no more stock comes first; then what begins something; then what needs only goods.
        let rank = |&(play, _): &(usize, u64)| {
            let lacks = schedule.lacks(economy, play);
            (
                !lacks.is_empty(),
                lacks.iter().any(|&(id, _)| !matches!(economy.holdings[id], Holding::Good(_))),
                economy.plays[play].subject.is_some(),
            )
        };
        let next = (0..left.len()).min_by_key(|&index| rank(&left[index]))?;
        schedule.make(economy, left[next].0, 0)?;
        schedule.round.push(left[next].0);
        left[next].1 -= 1;
        left.retain(|&(_, times)| times > 0);
    }
    Some(schedule)
}

/// Text that YAML takes as it is.
fn quoted(text: &str) -> String {
    serde_json::json!(text).to_string()
}

struct Script<'a> {
    rules: &'a Rules,
    economy: &'a Economy,
    /// The goods that the loop takes for what they will do as.
    choices: Vec<Name>,
    text: String,
    /// The labels of the entities that are each thing.
    labels: BTreeMap<HoldingId, Vec<String>>,
    stations: Vec<Name>,
    prepared: Vec<Name>,
    things: usize,
}

impl Script<'_> {
    fn step(&mut self, fields: &str) {
        _ = writeln!(self.text, "- {{{fields}}}");
    }

    fn new_label(&mut self) -> String {
        self.things += 1;
        format!("thing{}", self.things)
    }

    fn subject(&mut self, id: HoldingId) -> Option<String> {
        if let Some(label) = self.labels.entry(id).or_default().pop() {
            return Some(label);
        }
        let (Holding::Good(good), label) = (self.economy.holdings[id].clone(), self.new_label())
        else {
            return None;
        };
        self.step(&format!("fetch: {}, as: {label}", quoted(&good)));
        Some(label)
    }

    /// Puts a station in place with what a recipe needs there, the first time, and gives its label.
    fn prepare(&mut self, id: Name, station: Option<Name>) -> Option<String> {
        let rules = self.rules;
        let recipe = match station {
            Some(station) => {
                rules.crafts_at(rules.entity(station)?).iter().find(|recipe| recipe.id == id)?
            }
            None => rules.craft(id)?,
        };
        if let Some(new) = station.filter(|station| !self.stations.contains(station)) {
            self.step(&format!(
                "spawn: {}, at: \"{}\", as: station{}",
                quoted(&new),
                STATION_SPOTS.get(self.stations.len())?,
                self.stations.len()
            ));
            self.stations.push(new);
        }
        let label = self
            .stations
            .iter()
            .position(|&known| Some(known) == station)
            .map(|index| format!("station{index}"))
            .unwrap_or_default();
        if !self.prepared.contains(&id) {
            self.prepared.push(id);
            let mut technologies = rules.content().of_kind("technology");
            let teacher = technologies.find(|it| {
                it.fields().field::<Vec<Name>>("recipeUnlocks").is_ok_and(|ids| ids.contains(&id))
            });
            for signal in teacher
                .map(|it| it.id().as_str())
                .into_iter()
                .chain([hullwright_ss14::EMAG])
                .filter(|_| recipe.is_locked)
            {
                self.step(&format!("signal: {}, to: {label}", quoted(signal)));
            }
            for tool in &recipe.tools {
                let tools = match tool {
                    Want::Item(filter) => rules.ingredients(filter),
                    Want::Tool(quality) => rules.tools(*quality),
                    _ => Vec::new(),
                };
                self.step(&format!("spawn: {}, at: \"0,0\"", quoted(&tools.first()?.id)));
            }
        }
        Some(label)
    }

    fn play(&mut self, index: usize) -> Option<()> {
        let (rules, economy) = (self.rules, self.economy);
        let play = &economy.plays[index];
        let with: Vec<_> =
            play.preferred.iter().chain(&self.choices).map(|id| quoted(id)).collect();
        let with =
            if with.is_empty() { String::new() } else { format!(", with: [{}]", with.join(", ")) };
        economy
            .narrate(play, 1, rules)
            .inspect(|words| _ = writeln!(self.text, "# {}", words.replace(['\n', '\r'], " ")));
        for _ in 0..play.times {
            let is_choice = matches!(play.action, PlayAction::CountAs)
                && play.result.is_some_and(|id| matches!(economy.holdings[id], Holding::Any(_)));
            let label = match play.subject.filter(|_| !is_choice) {
                Some(id) => self.subject(id)?,
                None => self.new_label(),
            };
            match play.action {
                PlayAction::Begin(recipe) => self.step(&format!(
                    "begin: {}, at: \"{},12\", as: {label}{with}",
                    quoted(&recipe),
                    self.things * 4
                )),
                PlayAction::Advance(edge) => {
                    let parallel = rules[rules[edge].from]
                        .edges
                        .iter()
                        .filter(|&&other| rules[other].to == rules[edge].to);
                    let which = Some(parallel.take_while(|&&other| other != edge).count())
                        .filter(|&n| n > 0)
                        .map_or(String::new(), |n| format!(", edge: {n}"));
                    self.step(&format!(
                        "advance: {label}, to: {}{which}{with}",
                        quoted(&rules[rules[edge].to].name)
                    ));
                }
                PlayAction::Damage(kind, amount, is_mended) => {
                    self.step(&format!(
                        "damage: {label}, types: {{{}: {amount}}}, ignoreResistances: true",
                        quoted(&kind)
                    ));
                    is_mended.then(|| self.step(&format!("repair: {label}")));
                }
                PlayAction::Refine(tool) => {
                    self.step(&format!("use: {}, on: {label}", quoted(&tool)))
                }
                PlayAction::Craft { recipe, station } => {
                    let station = self.prepare(recipe, station)?;
                    for &(id, count) in &play.takes {
                        let good = match &economy.holdings[id] {
                            &Holding::Good(good) => rules.entity(good),
                            Holding::Any(filter) => self
                                .choices
                                .iter()
                                .filter_map(|&good| rules.entity(good))
                                .find(|def| filter.matches_def(def)),
                            _ => None,
                        };
                        let Some(def) = good else { continue };
                        let most = def.max_count().0;
                        (0..count).step_by(most.try_into().ok()?).for_each(|done| {
                            self.step(&format!(
                                "fetch: {}, count: {}, at: \"0,0\"",
                                quoted(&def.id),
                                most.min(count - done)
                            ))
                        });
                    }
                    self.step(&if station.is_empty() {
                        format!("craft: {}", quoted(&recipe))
                    } else {
                        format!("order: {}, on: {station}", quoted(&recipe))
                    });
                    self.step("wait: crew");
                    self.step("letGo: ");
                }
                PlayAction::CountAs => {}
            }
            // A good is fetched when it is wanted, but a thing that is regarded as one would not be found so.
            let is_labelled = |&id: &HoldingId| {
                matches!(
                    (&economy.holdings[id], &play.action),
                    (Holding::Thing(_), _) | (Holding::Good(_), PlayAction::CountAs)
                )
            };
            play.result
                .filter(is_labelled)
                .into_iter()
                .for_each(|id| self.labels.entry(id).or_default().push(label.clone()));
        }
        Some(())
    }
}

/// Counts all that is on the floor whenever the scenario says something.
#[derive(Default)]
struct Census {
    is_due: bool,
    counts: Vec<[BTreeMap<Good, Count>; 2]>,
}

impl Observer for Census {
    fn said(&mut self, _: &str) {
        self.is_due = true;
    }

    fn changed(&mut self, world: &mut World) {
        if std::mem::take(&mut self.is_due) {
            let [mut all, mut loose] = [BTreeMap::new(), BTreeMap::new()];
            for entity in world.entities().filter(|it| it.holder().is_none() && !it.is_actor()) {
                *all.entry(entity.def().good()).or_default() += entity.count();
                entity
                    .is_loose()
                    .then(|| *loose.entry(entity.def().good()).or_default() += entity.count());
            }
            self.counts.push([all, loose]);
        }
    }
}

/// A scenario in which the loop has been seen to gain.
pub(crate) fn prove(rules: &Arc<Rules>, economy: &Economy, found: &Loop) -> Option<String> {
    let Schedule { stock, setup, round, .. } = schedule(economy, found)?;
    let plays = || round.iter().chain(&setup).map(|&play| &economy.plays[play]);
    let is_random = plays().any(|play| play.times > 1);
    let chosen = plays()
        .filter(|play| matches!(play.action, PlayAction::CountAs))
        .filter_map(|play| play.subject);
    let mut choices: Vec<_> = chosen
        .filter_map(
            |id| if let Holding::Good(good) = economy.holdings[id] { Some(good) } else { None },
        )
        .collect();
    choices.sort_unstable();
    choices.dedup();
    let (text, labels, stations, prepared) = Default::default();
    let mut script =
        Script { rules, economy, choices, text, labels, stations, prepared, things: 0 };
    script.step("actor: builder, hands: 1");
    for (row, (id, count)) in stock.into_iter().enumerate() {
        let Holding::Good(good) = economy.holdings[id] else { continue };
        let def = rules.entity(good)?;
        let count = count * if is_random && def.is_item { SLACK } else { 1 };
        for (column, done) in (0..count).step_by(def.max_count().0.try_into().ok()?).enumerate() {
            let (at, size) = (
                format!("\"{},{}\"", column * 3, 16 + row * 3),
                def.stack.map_or(String::new(), |stack| {
                    format!(", count: {}", stack.max.0.min(count - done))
                }),
            );
            script.step(&format!("floor: {}, from: {at}", Rules::FLOOR));
            script.step(&format!("spawn: {}{size}, at: {at}", quoted(&good)));
        }
    }
    for play in plays() {
        if let PlayAction::Craft { recipe, station } = play.action {
            script.prepare(recipe, station)?;
        }
    }
    setup.iter().try_for_each(|&play| script.play(play))?;
    let mut parts = vec![std::mem::take(&mut script.text)];
    for _ in 0..ROUNDS {
        round.iter().try_for_each(|&play| script.play(play))?;
        parts.push(std::mem::take(&mut script.text));
    }

    let write = |seed, counts: &[[BTreeMap<Good, Count>; 2]]| {
        let gain = economy.amounts(found.gain.iter().copied(), rules);
        let mut text = format!(
            "name: {}\nseed: {seed}\nsteps:\n",
            quoted(&format!("A loop that gains {gain}"))
        );
        for (index, part) in parts.iter().enumerate() {
            let words = if index == 0 {
                "This is all that there is to start with.".into()
            } else {
                format!("Round {index} is over.")
            };
            _ = writeln!(text, "{part}- say: {words}\n- wait: tick");
            if let Some([_, loose]) = counts.get(index) {
                let amounts: Vec<_> = loose
                    .iter()
                    .map(|(good, count)| format!("{}: {count}", quoted(&good.id())))
                    .collect();
                _ = writeln!(text, "- {{expect: floor, holds: {{{}}}}}\n", amounts.join(", "));
            }
        }
        text
    };
    (0..if is_random { SEEDS } else { 1 }).find_map(|seed| {
        let (scenario, mut census) =
            (Scenario::parse("witness", write(seed, &[])).ok()?.pop()?, Census::default());
        // It has no prototypes of its own, so nothing is compiled.
        let playback = scenario.play(rules, &Registry::default(), &mut census);

        playback.passed().then_some(())?;
        let grows = |[[before, _], [after, _]]: &[[BTreeMap<Good, Count>; 2]; 2]| {
            before != after && before.iter().all(|(good, count)| after.get(good) >= Some(count))
        };
        census.counts.array_windows().all(grows).then(|| write(seed, &census.counts))
    })
}
