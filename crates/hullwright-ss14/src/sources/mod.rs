//! Where things come from when nobody makes them: what is dispensed, grown, mined, bought or found.
//!
//! None of this is simulated. It is read from the content, so that a plan can say where to get what it starts from.

mod shopping;
mod survey;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use hullwright_core::{Count, Name};
use hullwright_plan::ItemId;
use hullwright_world::Rules;
use hullwright_world::prelude::*;
pub use shopping::Lack;

/// A way to come by something, the most dependable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Origin {
    /// A dispenser or a sink has it.
    Dispensed,
    /// A packet of seeds grows it.
    Grown,
    /// A rock has it as ore.
    Mined,
    /// A vending machine sells it.
    Sold,
    /// It is what a `cargoProduct` delivers.
    Ordered,
    /// An animal lays it, gives it as milk or wool, or has it as blood or as an organ.
    Animal,
    /// It is condensed from a `gas`.
    Condensed,
    /// Something leaves it when it is broken.
    Broken,
    /// A `startingGear` or a `loadout` has it.
    Issued,
    /// A vending machine sells it once it is hacked.
    Contraband,
    /// A `listing` of an uplink or another store has it.
    Listed,
    /// It is in something that nobody sells, such as a locker.
    Found,
    /// Something may give it, or a plant may mutate into what grows it.
    Chance,
}

impl Origin {
    /// Whether any amount can be had in the ordinary course of a shift.
    pub fn is_usual(self) -> bool {
        self <= Self::Ordered
    }
}

/// One place to get something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Source {
    /// The way.
    pub origin: Origin,
    /// The box or the vessel that it comes in, if it does.
    pub within: Option<Name>,
    /// The entity that has it, or the id of the gas or the gear.
    pub place: Name,
    /// How many items that has of it, at the least.
    pub count: Count,
}

impl Source {
    /// Says it in a few words, with a name for each id.
    pub fn describe(self, name: impl Fn(Name) -> String) -> String {
        let (before, after) = self.origin.words();
        let within =
            self.within.filter(|&own| own != self.place).map(|own| format!(", in {}", name(own)));
        format!("{before} {}{after}{}", name(self.place), within.unwrap_or_default())
    }
}

impl Origin {
    /// Whether its place is an entity.
    pub fn is_of_entity(self) -> bool {
        !matches!(self, Self::Condensed | Self::Issued)
    }

    /// The words before and after the name of the place.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Dispensed => ("dispensed by", ""),
            Self::Grown => ("grown from", ""),
            Self::Mined => ("mined from", ""),
            Self::Sold => ("bought from", ""),
            Self::Ordered => ("ordered from cargo as", ""),
            Self::Animal => ("taken from", ""),
            Self::Condensed => ("condensed from the gas", ""),
            Self::Broken => ("got by breaking", ""),
            Self::Issued => ("issued with", ""),
            Self::Contraband => ("bought from", " once it is hacked"),
            Self::Listed => ("bought from an uplink or a like store as", ""),
            Self::Found => ("found in", ""),
            Self::Chance => ("by chance, from", ""),
        }
    }
}

/// Such as `bought from VendingMachineChefvend, in FoodContainerEgg`.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|id| id.to_string()))
    }
}

/// The sources of the items of a [recipe book](hullwright_world::planning::RecipeBook).
#[derive(Debug)]
pub struct Sources<'r> {
    rules: &'r Arc<Rules>,
    by_item: BTreeMap<ItemId, Vec<Source>>,
}

impl<'r> Sources<'r> {
    /// Reads them from the content.
    pub fn new(rules: &'r Arc<Rules>) -> Self {
        let mut by_item = survey::all(rules, rules.recipe_book());
        for sources in by_item.values_mut() {
            sources.sort_by_key(|own| {
                (own.origin, Reverse(own.count), own.within.is_some(), own.place.len(), own.place)
            });
            let mut seen = BTreeSet::new();
            sources.retain(|own| seen.insert((own.origin, own.place)));
        }
        Self { rules, by_item }
    }

    /// Whether the content says where anything is usually got.
    pub fn are_known(&self) -> bool {
        self.by_item.values().flatten().any(|own| own.origin.is_usual())
    }

    /// Where an item is to be had, the most dependable first.
    pub fn of(&self, item: ItemId) -> &[Source] {
        self.by_item.get(&item).map_or(&[], Vec::as_slice)
    }
}
