//! Stockpiles: what is out of place on a tile, what room a tile has, and keeping track of both.

mod room;
mod strays;
mod upkeep;

use std::sync::Arc;

use hullwright_core::Tile;
use hullwright_kernel::WorldState;
pub(crate) use room::{Space, Store};
pub(crate) use strays::strays_on;
pub(crate) use upkeep::{
    add_zone, call_haulers, check_ids, end_holds, hold, hold_alarm, list_shelf, refresh, set_zone,
    switch_index,
};

use crate::board::{Rule, job_board};

/// The stockpile on a tile: that of a zone, or else that of a shelf which stands there.
pub(crate) fn rule_on(world: &WorldState, tile: Tile) -> Option<&Arc<Rule>> {
    let all = &job_board(world).stockpiles;
    let of_shelf = || {
        (!all.shelves.is_empty()).then_some(())?;
        world.entities_on(tile).find_map(|entity| entity.def().part())
    };
    all.zone_on(tile).map(|id| &all.zones[&id].1).or_else(of_shelf)
}
