//! Names the items of the book, and adds the bookkeeping that goes with them.

use std::sync::Arc;

use foldhash::HashSet;
use hullwright_core::{Count, Seconds};
use hullwright_kernel::Rules;
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_mechanisms::{Board, Welder};
use hullwright_plan::{BookBuilder, ItemId, Recipe as Line};
use hullwright_protocol::{ItemFilter, Want};
use hullwright_stations::prelude::*;

use super::{Entry, RecipeBook, Thing, Way};

pub(super) struct Writer<'r> {
    pub(super) rules: &'r Arc<Rules>,
    pub(super) lines: BookBuilder,
    pub(super) done: RecipeBook,
    /// The prototypes that some recipe gives.
    pub(super) made: HashSet<KindId>,
    pub(super) vessel_names: Vec<String>,
}

pub(super) fn is_portable(def: &EntityDef) -> bool {
    def.is_item && !def.is_unremovable && def.station().is_none()
}

impl<'r> Writer<'r> {
    pub(super) fn name(&mut self, item: ItemId, thing: Thing) -> ItemId {
        if item.index() == self.done.things.len() {
            self.done.things.push(thing.clone());
        }
        self.done.ids.entry(thing).or_insert(item);
        item
    }

    pub(super) fn add(&mut self, line: Line, entry: Entry) {
        self.lines.add(line);
        self.done.entries.push(entry);
    }

    pub(super) fn add_bookkeeping(&mut self, line: Line) {
        self.add(
            line,
            Entry { way: Way::Bookkeeping, time: Seconds::ZERO, load: 0, is_restricted: false },
        );
    }

    pub(super) fn add_good(&mut self, def: &EntityDef) {
        let (item, usual) =
            (self.lines.item(def.usual), self.rules.entity(def.usual).unwrap_or(def));
        if item.index() == self.done.things.len() {
            self.done.things.push(match usual.is_item && usual.station().is_none() {
                true => Thing::Carried(Want::Item(ItemFilter::like(usual))),
                false => Thing::Structure(usual.kind),
            });
        }
        self.done.goods.push(item);
        if let Some(product) = def.mechanism::<Board>().and_then(|board| board.prototype) {
            self.done.boards.entry(product).or_default().push(def.id);
        }
    }

    /// What a tool is needed as: itself, or its uses if it wears out.
    fn as_tool(&mut self, def: &EntityDef) -> ItemId {
        match def.uses() {
            Some(_) => self.item(Thing::Carried(Want::Uses(def.id))),
            None => self.done.item_of(def),
        }
    }

    fn members(&self, want: &Want) -> Vec<&'r EntityDef> {
        let mut members = match want {
            Want::Item(filter) => self.rules.ingredients(filter),
            Want::Tool(quality) => self.rules.tools(*quality),
            _ => Vec::new(),
        };
        // All prototypes of a stack count as one good.
        members.retain(|def| is_portable(def) && def.id == def.usual);
        members
    }

    /// The item for a thing, which is added with its bookkeeping if it is new.
    pub(super) fn item(&mut self, thing: Thing) -> ItemId {
        if let Some(known) = self.done.item_for(&thing) {
            return known;
        }
        let (name, members) = match thing {
            Thing::Structure(kind) => return self.done.item_of(&self.rules[kind]),
            Thing::Carried(Want::Item(ItemFilter::Prototype(id)))
                if let Some(def) = self.rules.entity(id) =>
            {
                return self.done.item_of(def);
            }
            Thing::Store(kind, store) => {
                (format!("{store} in {}", self.rules[kind].id), Vec::new())
            }
            Thing::Yield(kind) => {
                let item = self.lines.item(&*format!("harvest of {}", self.rules[kind].id));
                return self.name(item, thing);
            }
            // These come with their members, from the kitchen.
            Thing::Kit(_) | Thing::Vessel(_) => (format!("{thing:?}"), Vec::new()),
            Thing::Carried(ref want) => (want.to_string(), self.members(want)),
            Thing::Wear(q) => (format!("use of a tool for {q}"), self.members(&Want::Tool(q))),
            Thing::Burn(q) => (format!("fuel for {q}"), self.members(&Want::Tool(q))),
        };
        let item = match (&thing, &members[..]) {
            (Thing::Carried(Want::Item(_)), [only]) => self.done.item_of(only),
            (Thing::Carried(Want::Tool(_)), [only]) => self.as_tool(only),
            (Thing::Carried(Want::Reagent(_) | Want::Pure(_)), _) => self.lines.item(&*name),
            _ => {
                let item = self.lines.notional_item(&*name);
                self.name(item, thing.clone());
                self.add_members(&thing, (item, &name), &members);
                item
            }
        };
        self.name(item, thing)
    }

    /// The same, but nothing for a kit that the content cannot put together.
    pub(super) fn known_or_new(&mut self, thing: Thing) -> Option<ItemId> {
        if matches!(thing, Thing::Kit(_)) {
            self.done.item_for(&thing)
        } else {
            Some(self.item(thing))
        }
    }

    fn add_members(&mut self, thing: &Thing, (item, name): (ItemId, &str), members: &[&EntityDef]) {
        if let Thing::Carried(Want::Uses(id)) = *thing
            && let Some((def, uses)) =
                self.rules.entity(id).and_then(|def| Some((def, def.uses()?)))
        {
            let line = Line::bookkeeping(name).takes(self.done.item_of(def), 1).gives(item, uses);
            self.add_bookkeeping(line);
        }
        for def in members {
            let line = Line::bookkeeping(&*format!("{} as {name}", def.id)).gives(item, 1);
            let line = match (thing, def.mechanism::<Welder>()) {
                (Thing::Carried(Want::Item(_)), _) => line.takes(self.done.item_of(def), 1),
                (Thing::Wear(_), _) if def.uses().is_some() => line.takes(self.as_tool(def), 1),
                (Thing::Burn(_), Some(welder)) => {
                    let fuel = self.item(Thing::Carried(Want::Reagent(welder.reagent)));
                    line.needs(self.as_tool(def)).takes(fuel, 1)
                }
                _ => line.needs(self.as_tool(def)),
            };
            self.add_bookkeeping(line);
        }
    }

    pub(super) fn with_tool(&mut self, line: Line, tool: &Want) -> Line {
        let members = self.members(tool);
        match (tool, &members[..]) {
            (_, [only]) if only.uses().is_some() => line.takes(self.as_tool(only), 1),
            (&Want::Tool(quality), _) if members.iter().any(|def| def.uses().is_some()) => {
                line.takes(self.item(Thing::Wear(quality)), 1)
            }
            _ => line.needs(self.item(Thing::Carried(tool.clone()))),
        }
    }

    /// A new welder comes with its fuel.
    pub(super) fn with_output(&mut self, line: Line, kind: KindId, count: Count) -> Line {
        let def = &self.rules[kind];
        self.made.insert(kind);
        let line = line.gives(self.done.item_of(def), count);
        let Some(welder) = def.mechanism::<Welder>() else { return line };
        let fuel = welder.fuel_at_spawn(def).whole_down();
        line.gives(self.item(Thing::Carried(Want::Reagent(welder.reagent))), fuel * count)
    }

    pub(super) fn load(&self, wants: impl Iterator<Item = (Want, Count)>) -> u64 {
        let stacks = wants.map(|(want, Count(count))| match want {
            Want::Item(ItemFilter::Stack(id)) => {
                count.div_ceil(self.rules.catalog().stack(id).map_or(u64::MAX, |stack| stack.max.0))
            }
            Want::Item(ItemFilter::Prototype(_)) => count,
            _ => 1,
        });
        stacks.fold(0, u64::saturating_add)
    }
}
