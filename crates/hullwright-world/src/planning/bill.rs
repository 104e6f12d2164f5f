//! What some moves take, in the items of a book.

use hullwright_core::{Count, Name, Quantity, Seconds};
use hullwright_plan::ItemId;

use super::{RecipeBook, Thing};
use crate::Rules;
use crate::behaviour::{ItemFilter, Want};
use crate::mechanisms::{Board, Welder, Wires};
use crate::rehearsal::{Failure, Made};
use crate::solver::{Move, Stuck};

/// All that a piece of construction takes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bill {
    /// What it uses up.
    pub takes: Vec<(ItemId, Count)>,
    /// What it needs and leaves.
    pub tools: Vec<ItemId>,
    /// What it ends as, if that is known.
    pub result: Option<Name>,
    /// What will do as the board that decides that, if it takes one.
    pub board: Option<ItemFilter>,
}

impl Welder {
    /// The whole units that it must hold to be lit and do work of this cost and length.
    pub(crate) fn needed(&self, fuel: Quantity, time: Seconds) -> Count {
        (self.ignition + fuel + self.per_second.scaled(time.0)).whole_down() + Count::ONE
    }
}

impl Bill {
    /// Adds up moves. `item` gives the item for a thing, or else for the prototype that was used as it.
    pub(super) fn of(
        moves: &[Made],
        rules: &Rules,
        mut item: impl FnMut(Thing, Option<Name>) -> Option<ItemId>,
    ) -> Result<Self, Failure> {
        let (mut bill, mut last) = (Self::default(), None);
        for Made { what, with, time } in moves {
            let def = with.and_then(|id| rules.entity(id));
            let tool = |quality| (Thing::Carried(Want::Tool(quality)), None);
            let things = match *what {
                Move::Insert { ref filter, amount, .. } => {
                    let product = def.and_then(|def| def.mechanism::<Board>()?.prototype);
                    let deciding = def.filter(|_| product.is_some() && bill.board.is_none());
                    bill.board = bill.board.or(deciding.map(|_| filter.clone()));
                    let filter = deciding.map_or(filter.clone(), ItemFilter::like);
                    vec![(Thing::Carried(Want::Item(filter)), Some(amount))]
                }
                Move::Tool { quality, fuel } => {
                    let welder = def.and_then(|def| def.mechanism::<Welder>());
                    let burn = welder.map(|w| (Thing::Burn(quality), Some(w.needed(fuel, *time))));
                    [tool(quality)].into_iter().chain(burn).collect()
                }
                Move::Wire { .. } => vec![tool(Wires::TOOL.into())],
                // The first of several pourings has the whole quantity.
                Move::Pour { reagent, .. } if last.replace(reagent) == Some(reagent) => Vec::new(),
                Move::Pour { reagent, quantity, .. } => {
                    vec![(Thing::Carried(Want::Reagent(reagent)), Some(quantity.whole_up()))]
                }
                Move::Set { .. } | Move::TakeOut { .. } | Move::Drain => Vec::new(),
                Move::Heat(_) => return Err(Failure::ForHost("a change of temperature".into())),
                Move::Signal(signal) => {
                    return Err(Failure::ForHost(format!("the signal `{signal}`")));
                }
            };
            for (thing, amount) in things {
                let unknown = Stuck::NoSupply(format!("{thing:?}"));
                bill.add(item(thing, *with).ok_or(unknown)?, amount);
            }
        }
        Ok(bill)
    }

    fn add(&mut self, item: ItemId, amount: Option<Count>) {
        match (amount, self.takes.iter_mut().find(|(other, _)| *other == item)) {
            (Some(amount), Some((_, sum))) => *sum += amount,
            (Some(amount), None) => self.takes.push((item, amount)),
            (None, _) if self.tools.contains(&item) => {}
            (None, _) => self.tools.push(item),
        }
    }

    /// What must be held before it is begun, as a goal for the planner.
    pub fn goal(&self) -> Vec<(ItemId, Count)> {
        self.takes
            .iter()
            .copied()
            .chain(self.tools.iter().map(|&tool| (tool, Count::ONE)))
            .collect()
    }
}

impl RecipeBook {
    /// What some moves take.
    ///
    /// # Errors
    /// If one of them is for the host, or takes what no recipe knows.
    pub(crate) fn bill_of(&self, moves: &[Made], rules: &Rules) -> Result<Bill, Failure> {
        Bill::of(moves, rules, |thing, with| {
            self.item_for(&thing).or_else(|| match thing {
                Thing::Carried(Want::Item(_)) => Some(self.item_of(rules.entity(with?)?)),
                _ => None,
            })
        })
    }
}
