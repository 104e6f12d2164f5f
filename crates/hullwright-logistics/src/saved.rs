//! The network in snapshots, and regions that leave and come back.

use hullwright_cargo::{CargoError, Network, SavedBlock, SavedNetwork, SavedPiece};
use hullwright_core::view::Place;
use hullwright_core::{Region, Tile};
use hullwright_kernel::system::hooks::{Loaded, Unloaded};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Refusal, Ware};

use crate::def::{CargoDef, LogisticsDef};
use crate::host::with_network;
use crate::members::{as_block, keep_settings};
use crate::pace::network_settings;
use crate::records::{Pieces, forget_slots};
use crate::state::{Logistics, idle_network, member_id, pending, settle_if_pending};

pub(crate) fn save_pieces(world: &WorldState, region: Region) -> Option<Pieces> {
    let record = |mut piece: SavedPiece<Ware>| {
        piece.block.iter_mut().for_each(|saved| forget_slots(&mut saved.block));
        Some((member_id(world, piece.tile)?, piece))
    };
    let pieces = idle_network(world)?.save_region(region);
    let records: Vec<_> = pieces.into_iter().filter_map(record).collect();
    (!records.is_empty()).then_some(Pieces(records))
}

pub(crate) fn check_pieces(Pieces(records): &Pieces, region: Region) -> bool {
    let pieces = || records.iter().map(|(_, piece)| piece);
    pieces().all(|piece| piece.tile.region() == region && piece.check().is_ok())
        && pieces().map(|piece| piece.tile.index_in_region()).is_sorted_by(|a, b| a < b)
}

/// Makes members of a region's pieces, whose entities are in. One that edited content has made
/// something else of is left out, and joins afresh if it can.
pub(crate) fn load_pieces(world: &mut WorldState, _: Region, Pieces(records): Pieces) {
    for (id, piece) in records {
        let Some(entity) = world.entity(id) else { continue };
        if entity.def().cargo().is_none() {
            piece.block.into_iter().for_each(|saved| keep_settings(world, id, saved.block));
        } else if let Some(piece) = fit_to(entity, piece) {
            let logistics = world.system_mut::<Logistics>();
            logistics.members.insert(piece.tile, id);
            logistics.pending.loaded.push(piece);
        }
    }
}

/// A saved piece with its entity's slots and groups; `None` if the entity can no longer be that piece.
fn fit_to(entity: EntityRef<'_>, mut piece: SavedPiece<Ware>) -> Option<SavedPiece<Ware>> {
    (floor_tile(entity)? == piece.tile).then_some(())?;
    match (entity.def().cargo()?, piece.block.take()) {
        (CargoDef::Duct { .. }, None) => {}
        (CargoDef::Block(_), Some(saved)) => {
            let block = as_block(entity, Some(saved.block))?;
            piece.links =
                piece.links.iter().filter(|&face| block.group_on(face).is_some()).collect();
            piece.block = Some(Box::new(SavedBlock { block, ..*saved }));
        }
        _ => return None,
    }
    Some(piece)
}

fn floor_tile(entity: EntityRef<'_>) -> Option<Tile> {
    let Place::Floor(at) = entity.place() else { return None };
    Some(at.tile())
}

/// Hands the loaded pieces to the network.
pub(crate) fn finish_loading(world: &mut WorldState, loaded: &mut Loaded) {
    let pieces = std::mem::take(&mut pending(world).loaded);
    let result = match loaded.regions[..] {
        [region] if !loaded.is_restore => {
            with_network(world, |network, host| network.load(host, region, pieces))
        }
        _ => restore_network(world, pieces),
    };
    if let Err(error) = result {
        loaded.refusal.get_or_insert(Refusal::Cargo(error));
    }
    // Edited content may have made a duct or a block of what was none.
    let entities = loaded.entities.iter().filter_map(|&id| world.entity(id));
    let cargo = entities.filter(|entity| entity.def().cargo().is_some());
    let mut tiles: Vec<_> = cargo.filter_map(floor_tile).collect();
    pending(world).dirty_tiles.append(&mut tiles);
    settle_if_pending(world);
}

fn restore_network(
    world: &mut WorldState,
    pieces: Vec<SavedPiece<Ware>>,
) -> Result<(), CargoError> {
    let network = Network::restore(SavedNetwork {
        settings: network_settings(world),
        now: world.now(),
        unloaded: world.unloaded_regions().collect(),
        pieces,
    })?;
    world.system_mut::<Logistics>().network = Some(Box::new(network));
    Ok(())
}

pub(crate) fn unload_pieces(world: &mut WorldState, &mut Unloaded { region }: &mut Unloaded) {
    // This fails only for a region that is unloaded already, which the kernel has ruled out.
    let pieces = with_network(world, |network, _| network.unload(region)).unwrap_or_default();
    let members = &mut world.system_mut::<Logistics>().members;
    pieces.iter().for_each(|piece| _ = members.remove(&piece.tile));
}
