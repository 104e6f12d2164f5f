//! What makes an entity a station.

use std::sync::{Arc, OnceLock};

use hullwright_core::{Count, Decimal, Name};
use hullwright_kernel::rules::{CraftRecipe, EntityDef};

/// What makes an entity a place where things are made.
#[derive(Debug)]
#[non_exhaustive]
pub struct Station {
    /// The containers that ingredients and fuel are taken from.
    pub inputs: Vec<Name>,
    /// The container for what it makes alone. With none, that drops.
    pub output: Option<Name>,
    /// The container of the vessel for the reagents that it makes.
    pub vessel: Option<Name>,
    /// How many times as fast as normal it works.
    pub speed: Decimal,
    /// The most that its stores hold together.
    pub capacity: Count,
    /// Whether all work at it takes an actor, as at an anvil.
    pub is_attended: bool,
    /// Whether it makes whatever its inputs allow with no order, and stokes itself for that.
    pub is_automatic: bool,
    /// Whether it drops what is left in its inputs when it is done.
    pub ejects: bool,
    /// Whether clicking it while holding fuel adds that fuel to it.
    pub stokes_on_click: bool,
    pub(crate) recipes: OnceLock<Vec<Arc<CraftRecipe>>>,
}

impl Station {
    pub(crate) fn new() -> Self {
        Self {
            inputs: Vec::new(),
            output: None,
            vessel: None,
            speed: Decimal::ONE,
            capacity: Count::MAX,
            is_attended: false,
            is_automatic: false,
            ejects: false,
            stokes_on_click: false,
            recipes: OnceLock::new(),
        }
    }

    /// Whether a recipe takes an actor's time here.
    pub fn needs_hands(&self, recipe: &CraftRecipe) -> bool {
        self.is_attended || !recipe.tools.is_empty() || recipe.is_stoking()
    }
}

/// The `Station` of a prototype.
#[easy_ext::ext(StationDef)]
pub impl EntityDef {
    /// Present if things are made at it.
    fn station(&self) -> Option<&Station> {
        self.part()
    }

    /// The same, for the reader of a later component to change.
    fn station_mut(&mut self) -> Option<&mut Station> {
        self.part_mut()
    }
}
