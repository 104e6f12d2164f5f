//! The book's recipes for the kitchen: what is prepared in a vessel, cut up, or finished along a graph
//! that no menu leads to.

use std::collections::BTreeSet;
use std::sync::Arc;

use hullwright_construction::graph::{NodeEntity, NodeId};
use hullwright_construction::prelude::*;
use hullwright_construction::rehearsal::rehearse_from;
use hullwright_core::{Count, Name, Quantity};
use hullwright_kernel::Rules;
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_kitchen::prelude::*;
use hullwright_kitchen::prepare::{Cupboard, Kit, Method, Preparation, vessel_solution};
use hullwright_kitchen::{Refinable, Treatment};
use hullwright_mechanisms::{Drainable, Welder};
use hullwright_plan::{ItemId, Recipe as Line};
use hullwright_protocol::{Switch, Want};
use hullwright_stations::prelude::*;

use super::writer::{Writer, is_portable};
use super::{Entry, Inputs, Thing, VesselClass, Way};

/// A vessel of about this size does for most work, and fits most machines.
const USUAL_VESSEL: Quantity = Quantity::units(100);

/// Whether crew may use up an entity of a prototype: it is an item, or stands about loose.
fn is_workable(def: &EntityDef) -> bool {
    !(def.is_abstract || def.is_unremovable || def.switches.has(Switch::Anchored))
        && def.station().is_none()
        && def.id == def.usual
}

/// The nearest nodes at which an entity would be something else.
fn turning_points(def: &EntityDef, rules: &Rules) -> Vec<NodeId> {
    let Some(own) = def.buildable() else { return Vec::new() };
    let (mut seen, mut pending, mut found) =
        (BTreeSet::from([own.node]), vec![own.node], Vec::new());
    while let Some(node) = pending.pop() {
        for to in rules[node].edges.iter().map(|&edge| rules[edge].to).filter(|&to| seen.insert(to))
        {
            match rules[to].entity {
                _ if Some(to) == own.deconstruction_target => {}
                NodeEntity::Fixed(kind) if kind != def.kind => found.push(to),
                NodeEntity::Keep if rules[to].edges.is_empty() => found.push(to),
                _ => pending.push(to),
            }
        }
    }
    found
}

impl Writer<'_> {
    /// It comes after all else that makes vessels.
    pub(super) fn add_kitchen(&mut self, cupboard: &Cupboard<'_>) {
        let rules = self.rules;
        for reagent in rules.content().of_kind("reagent").filter(|own| own.is_usable()) {
            self.pure(reagent.id());
        }
        // What a tank holds can only be drawn into a vessel.
        for def in rules.entities().iter().filter(|def| !def.is_item) {
            let tank = def
                .mechanism()
                .and_then(|&Drainable(name)| def.solutions.iter().find(|own| own.name == name));
            tank.into_iter().flat_map(|own| &own.reagents).for_each(|own| _ = self.pure(own.0));
        }
        let reactions = rules.chemistry().reactions().iter();
        let mut all = Vec::from_iter(
            reactions.filter_map(|own| Preparation::of_reaction(own, cupboard).ok()),
        );
        let mut poured = Vec::from_iter(all.iter().flat_map(|own| &own.pours).map(|own| own.0));
        poured.sort_unstable();
        poured.dedup();
        // Fuel counts as mixed while it is in a welder, from which it cannot be poured.
        let fuels = BTreeSet::from_iter(
            rules.entities().iter().filter_map(|def| Some(def.mechanism::<Welder>()?.reagent)),
        );
        poured.retain(|id| !fuels.contains(id));
        all.extend(poured.into_iter().filter_map(|id| Preparation::of_separating(id, cupboard)));
        let items = rules.entities().iter().filter(|def| is_workable(def) && is_portable(def));
        all.extend(items.flat_map(|def| Preparation::of_item(def, cupboard)));
        all.into_iter().for_each(|own| self.add_preparation(own, cupboard));
        if let Ok(kit) = cupboard.kit([], Quantity::units(1))
            && self.done.has_pure
        {
            self.done.plain_kit = Some(self.kit(&kit, cupboard));
        }

        for def in rules.entities().iter().filter(|def| is_workable(def)) {
            def.mechanisms_of().enumerate().for_each(|(n, own)| _ = self.add_refining(def, n, own));
        }
        let paths = rules.recipes().iter().flat_map(|recipe| &recipe.path);
        let on_menu = BTreeSet::from_iter(paths.map(|&edge| rules[edge].to));
        let with_menu = BTreeSet::from_iter(on_menu.iter().map(|&node| rules[node].graph));
        for def in rules.entities().iter().filter(|def| is_workable(def)) {
            let Some(node) = def.buildable().map(|own| own.node) else { continue };
            let aims = turning_points(def, rules).into_iter().filter(|aim| !on_menu.contains(aim));
            if def.is_item || !with_menu.contains(&rules[node].graph) {
                aims.for_each(|aim| _ = self.add_finishing(def, aim));
            }
        }
    }

    /// The item for a reagent that can be poured. It also does wherever the reagent may be in a mixture.
    fn pure(&mut self, reagent: Name) -> ItemId {
        let thing = Thing::Carried(Want::Pure(reagent));
        if let Some(known) = self.done.item_for(&thing) {
            return known;
        }
        let (mixed, pure) = (self.item(Thing::Carried(Want::Reagent(reagent))), self.item(thing));
        self.add_bookkeeping(
            Line::bookkeeping(&*format!("pure {reagent} as any")).takes(pure, 1).gives(mixed, 1),
        );
        self.done.has_pure = true;
        pure
    }

    /// The item for any one of some vessels.
    fn vessels(&mut self, members: Vec<KindId>, appliances: &[KindId]) -> ItemId {
        if let Some(known) = self.done.vessel_classes.iter().find(|own| own.members == members) {
            return known.item;
        }
        let rules = self.rules;
        let usual = members.iter().map(|&kind| &rules[kind]).filter_map(|def| {
            let solution = vessel_solution(def)?;
            let gap = (solution.capacity - USUAL_VESSEL).hundredths().abs();
            let is_odd = (!solution.reagents.is_empty(), def.has_component("Openable"));
            Some(((is_odd, !self.made.contains(&def.kind), gap, def.id.len(), def.id), def))
        });
        let usual = usual.min_by_key(|own| own.0).map(|own| own.1);
        let least =
            members.iter().filter_map(|&kind| Some(vessel_solution(&rules[kind])?.capacity)).min();
        let machine = appliances.iter().map(|&kind| &rules[kind]).find(|def| !def.is_item);
        let mut name = match (&members[..], least.unwrap_or_default(), machine) {
            (&[only], ..) => format!("{} as a vessel", rules[only].id),
            (_, least, Some(def)) => format!("vessel of {least} units for {}", def.id),
            (_, least, None) if appliances.is_empty() => format!("vessel of {least} units"),
            (_, least, None) => format!("mixing vessel of {least} units"),
        };
        let number = self.done.vessel_classes.len();
        if self.vessel_names.contains(&name) {
            name = format!("{name} ({number})");
        }
        let item = self.lines.item(&*name);
        self.name(item, Thing::Vessel(number));
        if let Some(def) = usual {
            let line = Line::bookkeeping(&*format!("{} as {name}", def.id));
            self.add_bookkeeping(line.needs(self.done.item_of(def)).gives(item, 1));
        }
        self.vessel_names.push(name);
        self.done.vessel_classes.push(VesselClass { item, members });
        item
    }

    pub(super) fn kit(&mut self, kit: &Kit, cupboard: &Cupboard<'_>) -> ItemId {
        let thing = Thing::Kit(kit.clone());
        if let Some(known) = self.done.item_for(&thing) {
            return known;
        }
        let item = self.lines.notional_item(&*kit.to_string());
        self.name(item, thing);
        for (number, outfit) in (1..).zip(cupboard.outfits(kit)) {
            let vessels = (!outfit.vessels.is_empty())
                .then(|| self.vessels(outfit.vessels, &outfit.appliances));
            let tools = outfit.appliances.iter().map(|&kind| self.done.item_of(&self.rules[kind]));
            let line = Line::bookkeeping(&*format!("{kit} ({number})")).gives(item, 1);
            let line = tools.chain(vessels).fold(line, Line::needs);
            self.add_bookkeeping(line);
        }
        item
    }

    /// It comes before any construction, as their steps may call for heat.
    pub(super) fn add_grills(&mut self, cupboard: &Cupboard<'_>) {
        if cupboard.appliances(Treatment::Grill).next().is_some() {
            self.kit(&Thing::grill(), cupboard);
        }
    }

    fn add_preparation(&mut self, own: Preparation, cupboard: &Cupboard<'_>) {
        let mut line = Line::new(&*own.name(self.rules));
        match own.method {
            Method::Crack(kind) | Method::Grind(kind, _) => {
                line = line.takes(self.done.item_of(&self.rules[kind]), 1)
            }
            Method::Separate(id) => {
                line = line.takes(self.item(Thing::Carried(Want::Reagent(id))), 1)
            }
            _ => {}
        }
        for &(id, amount) in &own.pours {
            line = if own.traces.contains(&id) {
                line.needs(self.pure(id))
            } else {
                line.takes(self.pure(id), amount.whole_up())
            };
        }
        line = own
            .spawns
            .iter()
            .fold(line, |line, &(kind, count)| self.with_output(line, kind, count));
        for &(id, amount) in
            own.result.reagents().iter().filter(|own| own.1.whole_down() > Count::ZERO)
        {
            let pure = self.pure(id);
            let is_alone = own.result.reagents().len() == 1;
            line = line.gives(
                if is_alone { pure } else { self.item(Thing::Carried(Want::Reagent(id))) },
                amount.whole_down(),
            );
        }
        if !line.outputs.is_empty() {
            let line = line.needs(self.kit(&own.kit, cupboard));
            let time = own.time;
            self.add(
                line,
                Entry { way: Way::Prepare(Arc::new(own)), time, load: 2, is_restricted: false },
            );
        }
    }

    /// The item for an entity that is worked on, which crew then look for even if it cannot be carried.
    fn workpiece(&mut self, def: &EntityDef) -> ItemId {
        let item = self.done.item_of(def);
        if !def.is_item && def.station().is_none() {
            self.done.workpieces.insert(item);
        }
        item
    }

    fn add_refining(&mut self, def: &EntityDef, number: usize, own: &Refinable) -> Option<()> {
        let (rules, quality) = (self.rules, own.tool.quality);
        let results = own
            .results
            .iter()
            .filter_map(|it| Some((rules.entity(it.prototype)?, it.least(rules))));
        let results =
            Vec::from_iter(results.filter(|(def, count)| *count > Count::ZERO && !def.is_abstract));
        let tools = rules.tools(quality);
        (!results.is_empty() && !tools.is_empty()).then_some(())?;
        let verb = match &*quality {
            "Knife" | "Slicing" => "slice",
            "Sharp" => "cut up",
            _ => "refine",
        };
        let line = Line::new(&*format!("{verb} {}", def.id)).takes(self.workpiece(def), 1);
        let mut line = line.needs(self.item(Thing::Carried(Want::Tool(quality))));
        if let Some(welder) = tools[0].mechanism::<Welder>() {
            line = line.takes(
                self.item(Thing::Burn(quality)),
                welder.needed(own.tool.fuel, own.tool.time),
            );
        }
        if own.needs_spike {
            line = line.needs(
                self.done
                    .item_of(rules.with_component("KitchenSpike").find(|def| !def.is_abstract)?),
            );
        }
        let line = results
            .into_iter()
            .fold(line, |line, (def, count)| self.with_output(line, def.kind, count));
        self.add(
            line,
            Entry {
                way: Way::Refine(def.kind, number),
                time: own.tool.time,
                load: 2,
                is_restricted: false,
            },
        );
        Some(())
    }

    fn add_finishing(&mut self, def: &EntityDef, aim: NodeId) -> Option<()> {
        let rules = self.rules;
        let (moves, result, count) = rehearse_from(rules, def, aim).ok()?;
        let result = rules.entity(result).filter(|result| result.usual != def.usual)?;
        let bill = Inputs::of(&moves, rules, |thing, _| self.known_or_new(thing)).ok()?;
        let line = Line::new(&*format!("work {} into {}", def.id, result.id))
            .takes(self.workpiece(def), 1);
        let line = bill.takes.iter().fold(line, |line, &(item, count)| line.takes(item, count));
        let line = bill.tools.iter().fold(line, |line, &tool| line.needs(tool));
        let line = self.with_output(line, result.kind, count);
        self.workpiece(result);
        self.add(
            line,
            Entry {
                way: Way::Finish(def.kind, aim),
                time: bill.time,
                load: 2,
                is_restricted: false,
            },
        );
        Some(())
    }
}
