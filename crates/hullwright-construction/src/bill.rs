//! What a piece of construction takes.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::{Count, Name, Quantity, Seconds};
use hullwright_kernel::Rules;
use hullwright_kernel::behaviour::Move;
use hullwright_kernel::rules::EntityDef;
use hullwright_mechanisms::Welder;
use hullwright_protocol::{ItemFilter, Need};

use crate::graph::EdgeId;
use crate::rehearsal::MoveMade;
use crate::solver::{Equipment, SolverMove};

/// What some steps or moves take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bill {
    /// The total of each stack.
    pub materials: BTreeMap<Name, Count>,
    /// The whole items, in order.
    pub parts: Vec<ItemFilter>,
    /// The tool qualities.
    pub tools: BTreeSet<Name>,
    /// The time, which for a path is with tools of speed 1.
    pub time: Seconds,
    /// All that it takes, in order of use. Equal entries are not merged.
    pub entries: Vec<BillEntry>,
}

/// One thing that a step or a move takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BillEntry {
    /// Items that are used up or built in.
    Items {
        /// What will do.
        filter: ItemFilter,
        /// How many.
        amount: Count,
        /// The prototype that was used, if a move was made.
        with: Option<Name>,
    },
    /// A tool with this quality.
    Tool(Name),
    /// The fuel that a welder must hold.
    Fuel {
        /// The quality that the welder is used for.
        quality: Name,
        /// How much, in whole units.
        amount: Count,
    },
    /// Whole units of a reagent.
    Reagent(Name, Count),
    /// A move that only the host can make.
    ForHost(Move),
}

impl Bill {
    /// Adds up the moves of a rehearsal.
    pub fn of_moves(moves: &[MoveMade], rules: &Rules) -> Self {
        let mut bill = Self { time: moves.iter().map(|made| made.time).sum(), ..Self::default() };
        let mut last_poured = None;
        for made in moves {
            match made.what.equipment() {
                Equipment::Items { filter, amount, .. } => {
                    bill.add_items(filter, amount, made.with)
                }
                Equipment::Tool { quality, fuel } => {
                    // Work on a wire burns nothing, whatever the tool.
                    let tool = made.with.filter(|_| !matches!(made.what, Move::Wire { .. }));
                    bill.add_tool(quality, tool.and_then(|id| rules.entity(id)), fuel, made.time);
                }
                // The first of several pourings has the whole quantity.
                Equipment::Vessel { reagent, .. }
                    if last_poured.replace(reagent) == Some(reagent) => {}
                Equipment::Vessel { reagent, quantity } => {
                    bill.entries.push(BillEntry::Reagent(reagent, quantity.whole_up()))
                }
                Equipment::Host => bill.entries.push(BillEntry::ForHost(made.what.clone())),
                Equipment::Nothing | Equipment::FreeHand => {}
            }
        }
        bill
    }

    /// Adds up the steps of a path. Fuel is that for the most ordinary tool of each quality.
    pub(crate) fn of_path(path: &[EdgeId], rules: &Rules) -> Self {
        let steps = || path.iter().flat_map(|&edge| &rules[edge].steps);
        let mut bill = Self { time: steps().map(|step| step.time).sum(), ..Self::default() };
        for step in steps() {
            match step.kind.need() {
                Some(Need::Item { filter, amount, .. }) => {
                    bill.add_items(filter.clone(), *amount, None)
                }
                Some(&Need::Tool { quality, fuel }) => {
                    bill.add_tool(quality, rules.tools(quality).first().copied(), fuel, step.time)
                }
                Some(&Need::Temperature { min, max }) => {
                    bill.entries.extend(min.or(max).map(Move::Heat).map(BillEntry::ForHost))
                }
                Some(&Need::Signal(signal)) => {
                    bill.entries.push(BillEntry::ForHost(Move::Signal(signal)))
                }
                _ => {}
            }
        }
        bill
    }

    fn add_items(&mut self, filter: ItemFilter, amount: Count, with: Option<Name>) {
        match filter {
            ItemFilter::Stack(id) => *self.materials.entry(id).or_default() += amount,
            _ => self.parts.push(filter.clone()),
        }
        self.entries.push(BillEntry::Items { filter, amount, with });
    }

    fn add_tool(&mut self, quality: Name, tool: Option<&EntityDef>, fuel: Quantity, time: Seconds) {
        self.tools.insert(quality);
        self.entries.push(BillEntry::Tool(quality));
        if let Some(welder) = tool.and_then(EntityDef::mechanism::<Welder>) {
            self.entries.push(BillEntry::Fuel { quality, amount: welder.needed(fuel, time) });
        }
    }
}
