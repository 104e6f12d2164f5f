use std::fmt;

use hullwright_core::Count;

use crate::{Cost, ItemId, RecipeId};

/// An amount of a planner's work. One step is about one row of arithmetic, or under 0.1 microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Steps(pub u64);

impl Steps {
    /// What a task may take unless it says otherwise.
    pub const USUAL: Self = Self(20_000_000);

    /// Takes some away, and says whether there were enough.
    pub(crate) fn spend(&mut self, steps: usize) -> bool {
        let left = self.0.checked_sub(steps as u64);
        self.0 = left.unwrap_or(0);
        left.is_some()
    }

    /// Lets some work use up to `most` of them.
    pub(crate) fn lend<T>(&mut self, most: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut share = Self(most.min(self.0));
        self.0 -= share.0;
        let outcome = work(&mut share);
        self.0 += share.0;
        outcome
    }
}

/// Items that are not at hand, but can be had at a price, such as the walk to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// What they are.
    pub item: ItemId,
    /// How many come in one lot.
    pub lot: Count,
    /// How many lots there are; [`Count::MAX`] for no end.
    pub count: Count,
    /// The cost of each lot.
    pub price: Cost,
}

impl Offer {
    /// Any number of an item, at a price each.
    pub fn endless(item: ItemId, price: Cost) -> Self {
        Self { item, lot: Count::ONE, count: Count::MAX, price }
    }

    /// One pile, which costs the same however much of it is used.
    pub fn pile(item: ItemId, size: impl Into<Count>, price: Cost) -> Self {
        Self { item, lot: size.into(), count: Count::ONE, price }
    }
}

/// What is wanted, and what there is to get it with.
#[derive(Clone)]
#[non_exhaustive]
pub struct Task<'a> {
    /// What must be held at the end. What is held already counts.
    pub goal: Vec<(ItemId, Count)>,
    /// What is at hand.
    pub stock: Vec<(ItemId, Count)>,
    /// What can be fetched or bought.
    pub offers: Vec<Offer>,
    /// The cost of each recipe in place of the book's, or `None` for one that may not be used.
    pub prices: Option<&'a dyn Fn(RecipeId) -> Option<Cost>>,
    /// The most work to do.
    pub budget: Steps,
    /// Whether to find out what an impossible task lacks, which is a second search. It is on by default.
    pub explains: bool,
}

impl Default for Task<'_> {
    fn default() -> Self {
        let (goal, stock, offers) = Default::default();
        Self { goal, stock, offers, prices: None, budget: Steps::USUAL, explains: true }
    }
}

impl Task<'_> {
    /// The task of ending up with some of an item, from nothing.
    pub fn want(item: ItemId, count: impl Into<Count>) -> Self {
        Self { goal: vec![(item, count.into())], ..Self::default() }
    }

    /// Adds to what is at hand.
    #[must_use]
    pub fn have(mut self, item: ItemId, count: impl Into<Count>) -> Self {
        self.stock.push((item, count.into()));
        self
    }

    /// Adds to what can be fetched or bought.
    #[must_use]
    pub fn offer(mut self, offer: Offer) -> Self {
        self.offers.push(offer);
        self
    }

    /// Sets the most work to do.
    #[must_use]
    pub fn within(self, budget: Steps) -> Self {
        Self { budget, ..self }
    }
}

impl fmt::Debug for Task<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Task");
        fields.field("goal", &self.goal).field("stock", &self.stock).field("offers", &self.offers);
        fields.finish_non_exhaustive()
    }
}
