//! The items on a tile that a hauler may take, if there is a better place for them.

use hullwright_core::{Count, Name, Tile};
use hullwright_kernel::WorldState;
use hullwright_stations::prelude::*;

use super::{Store, rule_on};
use crate::board::Lot;
use crate::supply::{Stock, piles_on};

pub(crate) struct Stray<'w> {
    pub(crate) stock: Stock<'w>,
    pub(crate) lot: Lot,
    pub(crate) count: Count,
    /// The output of a station, if that is what they are in.
    pub(crate) output: Option<Name>,
}

/// What lies loose, what is in a store of a stockpile, and what a station has made.
pub(crate) fn strays_on(world: &WorldState, tile: Tile) -> Vec<Stray<'_>> {
    let piles = piles_on(world, tile, |item| !item.def().stack.is_some_and(|own| own.unlimited));
    let rule = rule_on(world, tile).filter(|_| !piles.is_empty());
    let stockpile = rule.and_then(|rule| Some((rule, Store::on(world, tile)?)));
    let store = stockpile.and_then(|(_, store)| store.entity()).map(|entity| entity.id());
    let strays = piles.into_iter().filter_map(|stock| {
        let (holder, good) = (stock.holder, world.rules().entity(stock.item.def().usual)?);
        let container = holder.container_of(stock.item.slot());
        let output =
            holder.def().station().and_then(|own| own.output).filter(|&own| Some(own) == container);
        (container.is_none() || output.is_some() || store == Some(holder.id())).then_some(())?;
        let home =
            stockpile.filter(|(rule, _)| output.is_none() && rule.accepts(good, world.rules()));
        let lot = Lot { good: good.id, level: home.map(|(rule, _)| rule.storage.priority) };
        Some(Stray { stock, lot, count: stock.free - stock.kept, output })
    });
    strays.filter(|stray| stray.count > Count::ZERO).collect()
}
