//! What an entity can say about itself as a station.

use std::sync::Arc;

use hullwright_core::{Count, Name, Tick, name};
use hullwright_kernel::rules::CraftRecipe;
use hullwright_kernel::{EntityRef, ItemRef};
use hullwright_protocol::{Refusal, Switch};

use crate::gather::gather;
use crate::recipes::StationRules;
use crate::records::Orders;
use crate::station::{Station, StationDef};

/// The [kind](hullwright_kernel::work::Work::kind) of the timed action in which an actor makes a craft
/// recipe. The work's name is the recipe's id.
pub const CRAFT_WORK: &str = "hullwright.stations.craft";

/// The alarm at which the order that is under way is done.
pub(crate) fn alarm() -> Name {
    name!("hullwright.station")
}

/// An entity as a station.
#[easy_ext::ext(StationEntity)]
pub impl<'w> EntityRef<'w> {
    /// What can be made at it, locked recipes included.
    fn crafts_here(self) -> &'w [Arc<CraftRecipe>] {
        self.world().rules().crafts_at(self.def())
    }

    /// Its recipe with this id.
    fn craft_here(self, id: Name) -> Option<&'w Arc<CraftRecipe>> {
        self.crafts_here().iter().find(|recipe| recipe.id == id)
    }

    /// It as a station that is in working order.
    ///
    /// # Errors
    /// That it is none, or is shut away, loose or unpowered.
    fn check_station(self) -> Result<&'w Station, Refusal> {
        let def = self.def();
        let station = def.station().ok_or_else(|| Refusal::Lacks("Station".into()))?;
        let needed = [(Switch::Anchored, def.switches), (Switch::Powered, def.has_switches)];
        match needed.into_iter().find(|&(switch, set)| set.has(switch) && !self.is(switch)) {
            Some((switch, _)) => Err(Refusal::MustBe { switch, on: true }),
            None if self.holder().is_some() => Err(Refusal::ShutAway),
            None => Ok(station),
        }
    }

    /// What is in the input containers of this station.
    fn inputs(self) -> impl Iterator<Item = ItemRef<'w>> {
        let containers = self.def().station().into_iter().flat_map(|station| &station.inputs);
        containers.flat_map(move |&container| self.contents(container))
    }

    /// The recipes that this station has yet to make alone. The first is under way.
    fn orders(self) -> Vec<Name> {
        self.data().iter().flat_map(|Orders(orders)| orders).map(|order| order.recipe).collect()
    }

    /// Whether this station is working alone.
    #[allow(clippy::wrong_self_convention, reason = "an `EntityRef` is a reference")]
    fn is_working(self) -> bool {
        self.ready_at().is_some()
    }

    /// When this station will have done the order that is under way.
    fn ready_at(self) -> Option<Tick> {
        self.alarm_due(alarm())
    }

    /// Whether this station's inputs hold the items and reagents for some crafts of a recipe.
    fn has_inputs_for(self, recipe: &CraftRecipe, times: Count) -> bool {
        let mut all = recipe.clone();
        all.takes.iter_mut().for_each(|part| part.amount = part.amount * times);
        let factor = i64::try_from(times.0).unwrap_or(i64::MAX);
        all.reagents.iter_mut().for_each(|(_, quantity)| *quantity = quantity.share(factor, 1));
        gather(&all, &self.inputs().collect::<Vec<_>>()).is_ok()
    }

    /// What this station is making, alone or under an actor's hands.
    fn making(self) -> Option<&'w Arc<CraftRecipe>> {
        let work = self.workers().flat_map(EntityRef::work);
        let here = work.filter(|work| work.kind == CRAFT_WORK && work.target == Some(self.id()));
        let attended = here.map(|work| (work.timer, work.name));
        let own = self.is_working().then(|| self.orders().first().copied()).flatten();
        self.craft_here(own.or(attended.min().map(|(_, recipe)| recipe))?)
    }
}
