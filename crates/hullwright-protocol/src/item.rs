//! What items carry, and what they are counted as.

use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright_core::{Name, Quantity, Value};
use serde::{Deserialize, Serialize};

/// Data that rides along with items, such as a poison. Items stack only if theirs is equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attached(Option<Arc<BTreeMap<Name, Value>>>);

impl Attached {
    /// The value under `key`.
    pub fn get(&self, key: impl Into<Name>) -> Option<Value> {
        self.0.as_ref()?.get(&key.into()).copied()
    }

    /// All entries, sorted by key.
    pub fn iter(&self) -> impl Iterator<Item = (Name, Value)> {
        self.0.iter().flat_map(|entries| entries.iter()).map(|(&key, &value)| (key, value))
    }

    /// A copy with one entry set or removed.
    #[must_use]
    pub fn with(&self, key: Name, value: Option<Value>) -> Self {
        let others = self.iter().filter(|&(other, _)| other != key);
        let entries: BTreeMap<_, _> = others.chain(value.map(|value| (key, value))).collect();
        Self((!entries.is_empty()).then(|| Arc::new(entries)))
    }
}

/// What items are counted as: stacks by their stack id, all else by prototype.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Good {
    /// Items of a `stack` prototype.
    Stack(Name),
    /// Entities of an `entity` prototype.
    Entity(Name),
}

impl Good {
    /// The id of the prototype.
    pub fn id(self) -> Name {
        match self {
            Self::Stack(id) | Self::Entity(id) => id,
        }
    }
}

/// Reagents in one compartment of a vessel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    /// The name of the compartment.
    pub name: Name,
    /// The most that it holds.
    pub capacity: Quantity,
    /// Each reagent with its quantity.
    pub reagents: Vec<(Name, Quantity)>,
}

impl Solution {
    /// How much it holds in all.
    pub fn volume(&self) -> Quantity {
        self.reagents.iter().map(|&(_, quantity)| quantity).sum()
    }

    /// How much more fits.
    pub fn room(&self) -> Quantity {
        (self.capacity - self.volume()).max(Quantity::ZERO)
    }

    /// How much it holds of one reagent.
    pub fn quantity(&self, reagent: impl Into<Name>) -> Quantity {
        let reagent = reagent.into();
        self.reagents.iter().filter(|&&(id, _)| id == reagent).map(|&(_, quantity)| quantity).sum()
    }
}
