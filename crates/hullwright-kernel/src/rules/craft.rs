//! Recipes that turn items into others in one go, by hand or at a station.

use hullwright_core::{Count, Name, Quantity, Seconds, Value};
use hullwright_protocol::{ItemFilter, Want};

use super::KindId;

/// A way to turn items into others: a `craftRecipe` prototype, or one that a mechanism
/// [offers](crate::behaviour::Mechanism::recipes). Planners reason from it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CraftRecipe {
    /// Its id.
    pub id: Name,
    /// The items that it uses up.
    pub takes: Vec<Ingredient>,
    /// What must be at hand, and survives unless it wears out.
    pub tools: Vec<Want>,
    /// The reagents that it uses up, from vessels.
    pub reagents: Vec<(Name, Quantity)>,
    /// What it uses up of the station's stores, such as heat.
    pub draws: Vec<(Name, Count)>,
    /// Its result, then any by-products.
    pub gives: Vec<(KindId, Count)>,
    /// What it adds to the station's stores.
    pub stores: Vec<(Name, Count)>,
    /// The reagents that it makes, which go into the station's vessel or are spilt.
    pub pours: Vec<(Name, Quantity)>,
    /// Data that is attached to its result.
    pub attaches: Vec<(Name, Value)>,
    /// How long it takes at speed 1.
    pub time: Seconds,
    /// The prototypes, or their ancestors, at which it is made. With none, it is made by hand.
    pub stations: Vec<Name>,
    /// Whether a station makes it only once it is unlocked there.
    pub is_locked: bool,
}

/// Items that a [`CraftRecipe`] uses up.
#[derive(Clone, Debug)]
pub struct Ingredient {
    /// What will do.
    pub filter: ItemFilter,
    /// How many, from any number of stacks.
    pub amount: Count,
    /// Whether their attached data passes to the result.
    pub passes_on: bool,
}

impl CraftRecipe {
    /// A recipe that takes and gives nothing yet.
    pub fn new(id: Name, time: Seconds) -> Self {
        Self { id, time, ..Self::default() }
    }

    /// Whether all that it does is fill a station's stores.
    pub fn is_stoking(&self) -> bool {
        !self.stores.is_empty() && self.gives.is_empty()
    }

    /// All that its maker has to bring, with reagents in whole units.
    pub fn wants(&self) -> Vec<(Want, Count)> {
        let items = self.takes.iter().map(|part| (Want::Item(part.filter.clone()), part.amount));
        let reagents =
            self.reagents.iter().map(|&(id, amount)| (Want::Reagent(id), amount.whole_up()));
        items
            .chain(reagents)
            .chain(self.tools.iter().map(|tool| (tool.clone(), Count::ONE)))
            .collect()
    }
}
