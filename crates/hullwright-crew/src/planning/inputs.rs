//! What some moves take, in the items of a book.

use hullwright_construction::rehearsal::{Failure, MoveMade};
use hullwright_construction::solver::Stuck;
use hullwright_construction::{Bill, BillEntry};
use hullwright_core::{Count, Kelvin, Name, Seconds};
use hullwright_kernel::Rules;
use hullwright_kernel::behaviour::Move;
use hullwright_mechanisms::Board;
use hullwright_plan::ItemId;
use hullwright_protocol::{ItemFilter, Want};

use super::{RecipeBook, Thing};

/// About how long food takes on a grill. A rehearsal sets its temperature at once.
const GRILLING: Seconds = Seconds::whole(5);

/// All that a piece of construction takes, as items of the book.
#[doc(alias = "Bill")]
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inputs {
    /// What it uses up.
    pub takes: Vec<(ItemId, Count)>,
    /// What it needs and leaves.
    pub tools: Vec<ItemId>,
    /// What it ends as, if that is known.
    pub result: Option<Name>,
    /// What will do as the board that decides that, if it takes one.
    pub board: Option<ItemFilter>,
    /// How long the work takes, with ordinary tools.
    pub time: Seconds,
    /// The quality of each tool that is used, with how long for at speed 1.
    pub(crate) tool_times: Vec<(Name, Seconds)>,
}

impl Inputs {
    /// Adds up moves. `item` gives the item for a thing, or else for the prototype that was used as it.
    pub(super) fn of(
        moves: &[MoveMade],
        rules: &Rules,
        mut item: impl FnMut(Thing, Option<Name>) -> Option<ItemId>,
    ) -> Result<Self, Failure> {
        let bill = Bill::of_moves(moves, rules);
        let tool_times = moves.iter().filter_map(|made| match made.what {
            Move::Tool { quality, .. } => Some((quality, made.time)),
            _ => None,
        });
        let mut inputs =
            Self { time: bill.time, tool_times: tool_times.collect(), ..Self::default() };
        for entry in bill.entries {
            let (thing, with, amount) = match entry {
                BillEntry::Items { mut filter, amount, with } => {
                    // The first board decides what is built, so no other will do in its place.
                    if let Some(def) = with.and_then(|id| rules.entity(id))
                        && def.mechanism::<Board>().is_some_and(|board| board.prototype.is_some())
                        && inputs.board.is_none()
                    {
                        inputs.board = Some(std::mem::replace(&mut filter, ItemFilter::like(def)));
                    }
                    (Thing::Carried(Want::Item(filter)), with, Some(amount))
                }
                BillEntry::Tool(quality) => (Thing::Carried(Want::Tool(quality)), None, None),
                BillEntry::Fuel { quality, amount } => (Thing::Burn(quality), None, Some(amount)),
                BillEntry::Reagent(id, amount) => {
                    (Thing::Carried(Want::Reagent(id)), None, Some(amount))
                }
                BillEntry::ForHost(Move::Signal(signal)) => {
                    return Err(Failure::ForHost(format!("the signal `{signal}`")));
                }
                BillEntry::ForHost(Move::Heat(goal)) if goal > Kelvin::ROOM => {
                    let grill = item(Thing::Kit(Thing::grill()), None);
                    inputs.add(
                        grill.ok_or_else(|| Failure::ForHost("a change of temperature".into()))?,
                        None,
                    );
                    inputs.time = [inputs.time, GRILLING].into_iter().sum();
                    continue;
                }
                BillEntry::ForHost(_) => {
                    return Err(Failure::ForHost("a change of temperature".into()));
                }
            };
            let unknown = Stuck::NoSupply(format!("{thing:?}"));
            inputs.add(item(thing, with).ok_or(unknown)?, amount);
        }
        Ok(inputs)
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
    pub(crate) fn inputs_of(&self, moves: &[MoveMade], rules: &Rules) -> Result<Inputs, Failure> {
        Inputs::of(moves, rules, |thing, with| {
            self.item_for(&thing).or_else(|| match thing {
                Thing::Carried(Want::Item(_)) => Some(self.item_of(rules.entity(with?)?)),
                _ => None,
            })
        })
    }
}
