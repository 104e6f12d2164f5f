//! What crew can get hold of, and the quickest plan for it. Nothing here changes the world.

mod causes;
mod offers;
mod piles;
mod survey;

use hullwright_core::{Count, EntityId, Name};
use hullwright_plan::ItemId;
pub(crate) use offers::{Supplies, station_planned};
pub(crate) use piles::{Stock, items_on, items_with, piles_on};
pub(crate) use survey::{Scope, Survey};

/// What is to be got for a job.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fetch {
    pub(crate) goal: Vec<(ItemId, Count)>,
    /// The good that is to be delivered, and to what. What is there already is not fetched.
    pub(crate) delivery: Option<(Name, EntityId)>,
    /// Whether it is for a standing job, which must not use up what another makes from its own result.
    pub(crate) is_standing: bool,
    /// The item of a bill, which is to be made and not fetched, with the station at which if that is fixed.
    pub(crate) made: Option<(ItemId, Option<EntityId>)>,
}
