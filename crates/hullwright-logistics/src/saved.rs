//! The network in snapshots, and regions that leave and come back.

use hullwright_cargo::{Block, CargoError, Network, SavedBlock, SavedNetwork, SavedPiece};
use hullwright_core::view::Place;
use hullwright_core::{EntityId, Region, Tile};
use hullwright_kernel::system::hooks::{Loaded, Unloaded};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Refusal, Ware};

use crate::def::{CargoDef, LogisticsDef};
use crate::host::with_network;
use crate::members::{as_block, keep_settings};
use crate::pace::network_settings;
use crate::records::{Pieces, forget_slots};
use crate::state::{Logistics, idle_network, member_id, pending, settle_if_pending};
use crate::wings::{as_wing, attach_wing, has_no_slots, wing_tiles};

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

/// Keeps a region's pieces until all entities are in, as a wing's may be in another region.
pub(crate) fn load_pieces(world: &mut WorldState, _: Region, Pieces(mut records): Pieces) {
    pending(world).loaded.append(&mut records);
}

/// Makes a member of a saved piece. One that edited content has made something else of is left out, and
/// joins afresh if it can.
fn admit(
    world: &mut WorldState,
    id: EntityId,
    piece: SavedPiece<Ware>,
) -> Option<SavedPiece<Ware>> {
    let is_wing = piece.block.as_ref().is_some_and(|saved| has_no_slots(&saved.block));
    let piece = match world.entity(id) {
        None => Some(piece).filter(|_| is_wing && world.exists(id))?,
        Some(entity) if entity.def().cargo().is_some() => fit_to(entity, piece)?,
        Some(_) => {
            let own = piece.block.filter(|_| !is_wing);
            own.into_iter().for_each(|saved| keep_settings(world, id, saved.block));
            return None;
        }
    };
    world.system_mut::<Logistics>().members.insert(piece.tile, id);
    Some(piece)
}

/// A saved piece with its entity's slots and groups; `None` if the entity can no longer be that piece.
fn fit_to(entity: EntityRef<'_>, mut piece: SavedPiece<Ware>) -> Option<SavedPiece<Ware>> {
    let is_home = floor_tile(entity)? == piece.tile;
    match (entity.def().cargo()?, piece.block.take()) {
        (CargoDef::Duct { .. }, None) if is_home => {}
        (CargoDef::Block(_), Some(saved)) => {
            let block = match is_home {
                true => as_block(entity, Some(saved.block))?,
                false => {
                    let wing = as_wing(entity, piece.tile)?;
                    let fits =
                        |own: &Block<Ware>| (&own.groups, own.front) == (&wing.groups, wing.front);
                    Some(saved.block).filter(fits)?
                }
            };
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
    let records = std::mem::take(&mut pending(world).loaded);
    let pieces =
        Vec::from_iter(records.into_iter().filter_map(|(id, piece)| admit(world, id, piece)));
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
    if world.rules().has_footprints() {
        let here = loaded.regions.iter().flat_map(|region| region.tiles());
        let near =
            here.flat_map(|tile| world.entities_on(tile)).filter(|it| it.def().cargo().is_some());
        let mut wings = Vec::from_iter(near.flat_map(wing_tiles));
        wings.sort_unstable();
        wings.dedup();
        wings.iter().for_each(|&tile| _ = attach_wing(world, tile));
        tiles.append(&mut wings);
    }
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
