use hullwright_core::{Count, Name};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::ItemId;

/// What a plan keeps low: crafts, ticks or anything else that adds up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cost(pub u64);

type Amounts = SmallVec<[(ItemId, Count); 3]>;

/// One way to turn items into others.
///
/// Anything that must be there and survives is a tool, a station too; anything that is used up is an
/// input, fuel too. A fire that several things can stoke is an item, such as `heat`, with a recipe for each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// What trees call it.
    pub name: Name,
    /// What one craft uses up.
    pub inputs: Amounts,
    /// What must be at hand beside that, and is kept.
    pub tools: SmallVec<[ItemId; 2]>,
    /// What one craft makes: its result, then any by-products.
    pub outputs: Amounts,
    /// What one craft costs; 1 unless it is set.
    pub cost: Cost,
    /// Whether it only counts something as something else, so that there is nothing to do.
    pub is_bookkeeping: bool,
}

fn add(amounts: &mut Amounts, item: ItemId, count: Count) {
    match amounts.iter_mut().find(|(other, _)| *other == item) {
        Some((_, sum)) => *sum += count,
        None if count > Count::ZERO => amounts.push((item, count)),
        None => {}
    }
}

fn amount_of(amounts: &Amounts, item: ItemId) -> Count {
    amounts.iter().find(|(other, _)| *other == item).map_or(Count::ZERO, |&(_, count)| count)
}

impl Recipe {
    /// A recipe that takes and gives nothing yet.
    pub fn new(name: impl Into<Name>) -> Self {
        let (inputs, tools, outputs) = Default::default();
        Self { name: name.into(), inputs, tools, outputs, cost: Cost(1), is_bookkeeping: false }
    }

    /// A recipe that is free and takes no doing, such as counting oak as wood.
    pub fn bookkeeping(name: impl Into<Name>) -> Self {
        Self { cost: Cost(0), is_bookkeeping: true, ..Self::new(name) }
    }

    /// Adds an input.
    #[must_use]
    pub fn takes(mut self, item: ItemId, count: impl Into<Count>) -> Self {
        add(&mut self.inputs, item, count.into());
        self
    }

    /// Adds a tool or a station. For a tool that wears out, take its [uses](crate::BookBuilder::uses).
    #[must_use]
    pub fn needs(mut self, tool: ItemId) -> Self {
        if !self.tools.contains(&tool) {
            self.tools.push(tool);
        }
        self
    }

    /// Adds an output.
    #[must_use]
    pub fn gives(mut self, item: ItemId, count: impl Into<Count>) -> Self {
        add(&mut self.outputs, item, count.into());
        self
    }

    /// Sets its cost.
    #[must_use]
    pub fn costs(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    /// How many of an item one craft uses up.
    pub fn taken(&self, item: ItemId) -> Count {
        amount_of(&self.inputs, item)
    }

    /// How many of an item one craft makes.
    pub fn given(&self, item: ItemId) -> Count {
        amount_of(&self.outputs, item)
    }

    /// What must be at hand for some crafts in a row, which may use what the earlier ones make.
    pub fn required_for(&self, times: Count) -> impl Iterator<Item = (ItemId, Count)> {
        self.required().map(move |(item, first)| {
            let Count(drain) = self.taken(item) - self.given(item);
            (item, first + Count(drain.saturating_mul((times - Count::ONE).0)))
        })
    }

    /// What must be at hand for a craft to begin: its inputs, then its tools.
    pub fn required(&self) -> impl Iterator<Item = (ItemId, Count)> {
        let inputs = self.inputs.iter().map(|&(item, count)| {
            (item, if self.tools.contains(&item) { count + Count::ONE } else { count })
        });
        let tools = self.tools.iter().filter(|&&tool| self.taken(tool) == Count::ZERO);
        inputs.chain(tools.map(|&tool| (tool, Count::ONE)))
    }
}
