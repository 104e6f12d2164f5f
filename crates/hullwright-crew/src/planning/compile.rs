//! Writes the book.

use std::sync::Arc;

use hullwright_construction::ingredients;
use hullwright_construction::prelude::*;
use hullwright_construction::recipe::Recipe;
use hullwright_construction::rehearsal::{BuildOptions, build};
use hullwright_core::{Decimal, Name, Seconds, TickRate};
use hullwright_kernel::Rules;
use hullwright_kernel::rules::{CraftRecipe, EntityDef};
use hullwright_kitchen::prepare::Cupboard;
use hullwright_mechanisms::{Board, Welder};
use hullwright_plan::{ItemId, Recipe as Line};
use hullwright_protocol::{ItemFilter, Need, Want};
use hullwright_stations::Harvestable;
use hullwright_stations::prelude::*;

use super::writer::Writer;
use super::{Entry, Inputs, RecipeBook, Thing, Way};

/// Where more recipes than this take the same boards, each machine is built only by those on its own graph.
const FRAMES: usize = 3;

pub(super) fn compile(rules: &Arc<Rules>) -> RecipeBook {
    let (lines, done, made, vessel_names) = Default::default();
    let (mut writer, cupboard) =
        (Writer { rules, lines, done, made, vessel_names }, Cupboard::new(rules));
    rules.entities().iter().for_each(|def| writer.add_good(def));
    writer.add_grills(&cupboard);
    for recipe in rules.crafts().iter().filter(|recipe| recipe.stations.is_empty()) {
        writer.add_craft(recipe, None);
    }
    for def in rules.entities().iter().filter(|def| !def.is_abstract) {
        rules.crafts_at(def).iter().for_each(|recipe| writer.add_craft(recipe, Some(def)));
    }
    let frames: Vec<_> = rules
        .recipes()
        .iter()
        .filter_map(|recipe| Some((recipe, writer.add_construction(recipe, None)?)))
        .collect();
    for (recipe, filter) in &frames {
        for def in rules.ingredients(filter) {
            let Some(machine) = def.mechanism::<Board>().and_then(|board| board.prototype) else {
                continue;
            };
            // Every frame with every board would grow by the square of the content.
            let home = rules
                .entity(machine)
                .and_then(|machine| Some(rules[rules[machine.buildable()?.node].graph].id));
            let rivals = || {
                frames
                    .iter()
                    .filter(|(_, other)| other == filter)
                    .map(|(other, _)| Some(other.graph))
            };
            if home == Some(recipe.graph)
                || rivals().count() <= FRAMES
                || rivals().all(|graph| graph != home)
            {
                writer.add_construction(recipe, Some(def.id));
            }
        }
    }
    rules
        .entities()
        .iter()
        .filter(|def| !def.is_abstract)
        .for_each(|def| _ = writer.add_harvest(def));
    writer.add_kitchen(&cupboard);
    writer.add_all_needs();
    let (book, done) = (writer.lines.finish(), writer.done);
    let is_use =
        |&(item, _): &(ItemId, _)| matches!(done.thing(item), Thing::Carried(Want::Uses(_)));
    // A tool that only takes things apart is in no recipe.
    let mut tools = foldhash::HashSet::default();
    for def in rules.entities() {
        for &quality in def.tool.modes.iter().flatten() {
            tools.extend(done.item_for(&Thing::Carried(Want::Tool(quality))));
            tools.insert(done.item_of(def));
        }
    }
    let is_equipment = |item| {
        let users = || book.users(item).iter().map(|&user| &book[user]);
        // A catalyst is needed as a tool is, but there is no thrift in not making more of it.
        let is_reagent = matches!(done.thing(item), Thing::Carried(Want::Pure(_)));
        users().any(|user| {
            user.tools.contains(&item) && !is_reagent || user.outputs.iter().any(is_use)
        }) || tools.contains(&item) && users().all(|user| user.is_bookkeeping)
    };
    let equipment = book.items().map(is_equipment).collect();
    let [needs, stand_ins] = [(); 2].map(|()| book.items().map(|_| Default::default()).collect());
    let mut classes_of = foldhash::HashMap::<_, Vec<_>>::default();
    for class in &done.vessel_classes {
        class.members.iter().for_each(|&kind| classes_of.entry(kind).or_default().push(class.item));
    }
    RecipeBook { book, classes_of, needs, stand_ins, equipment, ..done }
}

impl Writer<'_> {
    fn add_craft(&mut self, recipe: &Arc<CraftRecipe>, station: Option<&EntityDef>) {
        let mut line = match station {
            Some(station) => Line::new(&*format!("{} at {}", recipe.id, station.id)),
            None => Line::new(recipe.id),
        };
        let wants = recipe.wants();
        for (want, count) in wants.iter().take(wants.len() - recipe.tools.len()) {
            line = line.takes(self.item(Thing::Carried(want.clone())), *count);
        }
        line = recipe.tools.iter().fold(line, |line, tool| self.with_tool(line, tool));
        line = recipe.gives.iter().fold(line, |line, &(kind, n)| self.with_output(line, kind, n));
        if let Some(station) = station {
            for &(store, count) in &recipe.draws {
                line = line.takes(self.item(Thing::Store(station.kind, store)), count);
            }
            for &(store, count) in &recipe.stores {
                line = line.gives(self.item(Thing::Store(station.kind, store)), count);
            }
            line = line.needs(self.done.item_of(station));
        }
        let speed = station.and_then(|def| def.station()).map_or(Decimal::ONE, |s| s.speed);
        let time =
            recipe.time.0.millionths().saturating_mul(1000) / (speed.millionths() / 1000).max(1);
        let entry = Entry {
            way: Way::Craft(Arc::clone(recipe), station.map(|def| def.kind)),
            time: Seconds(Decimal::from_millionths(time)),
            load: self.load(wants.into_iter()),
            is_restricted: recipe.is_locked,
        };
        self.add(line, entry);
    }

    fn add_harvest(&mut self, def: &EntityDef) -> Option<()> {
        let (own, rules) = (def.mechanism::<Harvestable>()?, self.rules);
        let gives =
            own.gives.iter().filter_map(|&(id, count)| Some((rules.good(id).ok()?.kind, count)));
        let gives = Some(Vec::from_iter(gives)).filter(|all| !all.is_empty())?;
        let harvest = self.item(Thing::Yield(def.kind));
        let fresh = Line::bookkeeping(&*format!("new {}", def.id)).takes(self.done.item_of(def), 1);
        self.add_bookkeeping(fresh.gives(harvest, own.harvests));
        let line = Line::new(&*format!("harvest {}", def.id)).takes(harvest, 1);
        let line =
            own.tool.into_iter().fold(line, |line, tool| self.with_tool(line, &Want::Tool(tool)));
        let line =
            gives.into_iter().fold(line, |line, (kind, count)| self.with_output(line, kind, count));
        self.add(
            line,
            Entry { way: Way::Harvest(def.kind), time: own.time, load: 1, is_restricted: false },
        );
        Some(())
    }

    /// Gives what will do as its board, if it takes one and none was chosen.
    fn add_construction(&mut self, recipe: &Recipe, board: Option<Name>) -> Option<ItemFilter> {
        let rules = self.rules;
        let report = build(
            rules,
            recipe,
            &BuildOptions { teardown: false, preferred: Vec::from_iter(board) },
        );
        let bill = match report.failure {
            None => Inputs::of(&report.moves, rules, |thing, _| self.known_or_new(thing)),
            Some(failure) => Err(failure),
        };
        let bill = bill.map(|bill| Inputs { result: report.entity, ..bill });
        self.done.bills.insert((recipe.id, board), bill.clone());
        let bill = bill.ok()?;
        self.done.closed.entry(recipe.target?).or_insert(report.closed);
        if board.is_none() && bill.board.is_some() {
            return bill.board;
        }

        let result = rules.entity(report.entity?).filter(|_| !recipe.is_hidden)?;
        let mut line = match board {
            Some(board) => Line::new(&*format!("build {} with {board}", recipe.id)),
            None => Line::new(&*format!("build {}", recipe.id)),
        };
        line = bill.takes.iter().fold(line, |line, &(item, count)| line.takes(item, count));
        line = bill.tools.iter().fold(line, |line, &tool| line.needs(tool));
        let line = self.with_output(line, result.kind, report.count);
        let first = ingredients(&rules[recipe.opening().ok()?.0]);
        let entry = Entry {
            way: Way::Build { recipe: recipe.id, board },
            time: TickRate::default().seconds(report.ticks),
            load: self.load(first.map(|(filter, amount, _)| (Want::Item(filter.clone()), amount))),
            is_restricted: recipe.whitelist.is_some(),
        };
        self.add(line, entry);
        None
    }

    /// Work that is taken up halfway, or that leads back, may need what no recipe does.
    fn add_all_needs(&mut self) {
        let rules = self.rules;
        for def in rules.entities() {
            for &quality in def.tool.modes.iter().flatten() {
                self.item(Thing::Carried(Want::Tool(quality)));
                def.mechanism::<Welder>().map(|_| self.item(Thing::Burn(quality)));
            }
            for part in def.mechanism::<Board>().into_iter().flat_map(|board| &board.parts) {
                self.item(Thing::Carried(Want::Item(part.filter.clone())));
            }
        }
        let nodes = rules.graphs().iter().flat_map(|graph| &graph.nodes);
        let edges = nodes.flat_map(|&(_, node)| &rules[node].edges);
        for step in edges.flat_map(|&edge| &rules[edge].steps) {
            if let Some(Need::Item { filter, .. }) = step.kind.need() {
                self.item(Thing::Carried(Want::Item(filter.clone())));
            }
        }
    }
}
