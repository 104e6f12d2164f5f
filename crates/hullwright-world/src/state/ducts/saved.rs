//! The network in snapshots.

use hullwright_cargo::{CargoError, Network, SavedBlock, SavedNetwork, SavedPiece};
use hullwright_core::{EntityId, Region};

use super::members::{Mothballed, anonymous};
use crate::cargo::{CargoDef, Ware};
use crate::{RegionSnapshot, RestoreError, WorldState};

/// A duct or a block, with the entity that it is.
pub(in crate::state) type PieceRecord = (EntityId, SavedPiece<Ware>);

pub(in crate::state) fn check_pieces(snapshot: &RegionSnapshot) -> Result<(), RestoreError> {
    let pieces = || snapshot.cargo.iter().map(|(_, piece)| piece);
    let is_sound = pieces().all(|p| p.tile.region() == snapshot.region && p.check().is_ok())
        && pieces().map(|piece| piece.tile.index_in_region()).is_sorted_by(|a, b| a < b);
    is_sound.then_some(()).ok_or(RestoreError::Damaged)
}

impl WorldState {
    pub(in crate::state) fn save_pieces(&self, region: Region) -> Vec<PieceRecord> {
        let pieces = self.ducts.network.iter().flat_map(|network| network.save_region(region));
        let record = |mut piece: SavedPiece<Ware>| {
            piece.block = piece.block.map(|old| SavedBlock { block: anonymous(old.block), ..old });
            Some((*self.ducts.members.get(&piece.tile)?, piece))
        };
        pieces.filter_map(record).collect()
    }

    /// Makes members of a region's pieces, whose entities are in. One that edited content has made
    /// something else of is left out, and joins afresh if it can.
    fn enlist(&mut self, snapshot: &RegionSnapshot) -> Vec<SavedPiece<Ware>> {
        let revive = |(id, mut piece): PieceRecord| {
            let entity = self.entities_on(piece.tile).find(|entity| entity.id() == id)?;
            match (entity.def().cargo.as_deref()?, &mut piece.block) {
                (CargoDef::Duct { .. }, None) => {}
                (CargoDef::Block(_), Some(SavedBlock { block, .. })) => {
                    *block = entity.as_block(Some(block.clone()))?;
                    piece.links =
                        piece.links.iter().filter(|&f| block.group_on(f).is_some()).collect();
                }
                _ => return None,
            }
            Some((id, piece))
        };
        let records: Vec<_> = snapshot.cargo.iter().cloned().filter_map(revive).collect();
        for (id, piece) in &snapshot.cargo {
            let is_no_cargo = self.entity(*id).is_some_and(|entity| entity.def().cargo.is_none());
            if let Some(saved) = piece.block.as_ref().filter(|_| is_no_cargo) {
                self.keep_data(*id, Some(&Mothballed(saved.block.clone())));
            }
        }
        self.ducts.members.extend(records.iter().map(|(id, piece)| (piece.tile, *id)));
        records.into_iter().map(|(_, piece)| piece).collect()
    }

    pub(in crate::state) fn restore_pieces(
        &mut self,
        regions: &[RegionSnapshot],
    ) -> Result<(), CargoError> {
        let pieces = regions.iter().flat_map(|region| self.enlist(region)).collect();
        let (settings, unloaded) = (
            super::settings(&self.rules, self.rate()),
            self.space.unloaded.keys().copied().collect(),
        );
        self.ducts.network = Some(Box::new(Network::restore(SavedNetwork {
            settings,
            now: self.now,
            unloaded,
            pieces,
        })?));
        Ok(())
    }

    pub(in crate::state) fn load_pieces(
        &mut self,
        snapshot: &RegionSnapshot,
    ) -> Result<(), CargoError> {
        let pieces = self.enlist(snapshot);
        self.with_network(|network, world| network.load(world, snapshot.region, pieces))
    }

    pub(in crate::state) fn unload_pieces(&mut self, region: Region) -> Result<(), CargoError> {
        let pieces = self.with_network(|network, _| network.unload(region))?;
        pieces.iter().for_each(|piece| _ = self.ducts.members.remove(&piece.tile));
        Ok(())
    }
}
