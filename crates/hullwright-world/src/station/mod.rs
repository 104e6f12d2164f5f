//! Crafting by [`CraftRecipe`]: by hand with [`Act::Craft`](crate::Act::Craft),
//! and at a station with [`Act::Order`](crate::Act::Order).
//!
//! An actor works at a recipe that has tools, that stokes, or whose station is attended. Any other is
//! loaded into its station, which then works alone. Either way the ingredients stay where they are
//! until the end, so work that is cut short loses nothing.

mod by_hand;
mod components;
mod gather;
mod mechanism;
mod queue;
mod stores;

use std::sync::{Arc, OnceLock};

pub(crate) use components::register;
use hullwright_core::{Count, Decimal, Name};
pub use stores::Unlocked;

use crate::rules::{CraftRecipe, EntityDef};
use crate::{EntityRef, Refusal, Rules, Switch};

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
    /// Whether a click with a fuel stokes it.
    pub stokes_on_click: bool,
    recipes: OnceLock<Vec<Arc<CraftRecipe>>>,
}

impl Station {
    /// Whether a recipe takes an actor's time here.
    pub(crate) fn needs_hands(&self, recipe: &CraftRecipe) -> bool {
        self.is_attended || !recipe.tools.is_empty() || recipe.is_stoking()
    }
}

impl EntityDef {
    /// Makes it a station if it is none yet.
    pub fn make_station(&mut self) -> &mut Station {
        if self.station.is_none() {
            self.add_mechanism(mechanism::Works);
        }
        self.station.get_or_insert_with(|| {
            Box::new(Station {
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
            })
        })
    }
}

impl Rules {
    /// What can be made at an entity of these rules: by the `craftRecipe`s that name it, then by its
    /// mechanisms' own.
    pub fn crafts_at<'r>(&'r self, def: &'r EntityDef) -> &'r [Arc<CraftRecipe>] {
        let Some(station) = &def.station else { return &[] };
        station.recipes.get_or_init(|| {
            let is_it = |&id: &Name| id == def.id || self.inherits(def.id, id);
            let named = self.crafts().iter().filter(|recipe| recipe.stations.iter().any(is_it));
            let own = def.mechanisms().flat_map(|mechanism| mechanism.recipes(def, self));
            named.cloned().chain(own.map(Arc::new)).collect()
        })
    }
}

impl<'w> EntityRef<'w> {
    /// What can be made at it, locked recipes included.
    pub fn crafts_here(self) -> &'w [Arc<CraftRecipe>] {
        self.world().rules().crafts_at(self.def())
    }

    /// Its recipe with this id.
    pub fn craft_here(self, id: Name) -> Option<&'w Arc<CraftRecipe>> {
        self.crafts_here().iter().find(|recipe| recipe.id == id)
    }

    /// It as a station that is in working order.
    ///
    /// # Errors
    /// That it is none, or is shut away, loose or unpowered.
    pub fn check_station(self) -> Result<&'w Station, Refusal> {
        let def = self.def();
        let station = def.station.as_deref().ok_or_else(|| Refusal::Lacks("Station".into()))?;
        let needed = [(Switch::Anchored, def.switches), (Switch::Powered, def.has_switches)];
        match needed.into_iter().find(|&(switch, set)| set.has(switch) && !self.is(switch)) {
            Some((switch, _)) => Err(Refusal::MustBe { switch, on: true }),
            None if self.holder().is_some() => Err(Refusal::ShutAway),
            None => Ok(station),
        }
    }
}
