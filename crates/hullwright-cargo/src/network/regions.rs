//! Saving, and regions that leave and come back.

use std::collections::BTreeSet;

use hullwright_core::{Face, Faces, Region, Tick, Tile};
use serde::{Deserialize, Serialize};

use super::pieces::{Piece, Station};
use super::{Network, Settings};
use crate::{Block, CargoError, Host, Link};

/// A whole [`Network`], as serialisable data. The slots are the host's to save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedNetwork<I> {
    /// What it was made with.
    pub settings: Settings,
    /// The last tick that it ran.
    pub now: Tick,
    /// The regions that are not loaded.
    pub unloaded: Vec<Region>,
    /// The pieces that are.
    pub pieces: Vec<SavedPiece<I>>,
}

/// All that is saved of a duct or a block. Links depend on the order of building, so they are in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedPiece<I> {
    /// Where it is.
    pub tile: Tile,
    /// Its linked faces.
    pub links: Faces,
    /// The faces that it has yet to look across, because they were not loaded.
    pub unseen: Faces,
    /// Present if it is a block.
    pub block: Option<Box<SavedBlock<I>>>,
}

/// The part of a [`SavedPiece`] that only blocks have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedBlock<I> {
    /// The block. A host whose slot ids do not last puts new ones in its groups before loading it.
    pub block: Block<I>,
    /// Its turns come at the ticks that leave this remainder when divided by the interval.
    pub phase: u32,
    /// When each face last took items while others shared its group.
    pub served: [Tick; 6],
}

impl<I> SavedPiece<I> {
    /// Whether it holds together, for a host that wants to know before it loads a region.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn check(&self) -> Result<(), CargoError> {
        let are_links_sound = match self.block.as_deref() {
            Some(SavedBlock { block, .. }) => {
                block.check()?;
                self.links.iter().all(|face| block.group_on(face).is_some())
            }
            None => self.links.count() <= 2,
        };
        are_links_sound.then_some(()).ok_or(CargoError::Damaged(self.tile))
    }
}

fn saved<I: Clone>(piece: &Piece<I>) -> SavedPiece<I> {
    let block = piece.station.as_ref().map(|station| SavedBlock {
        block: station.block.clone(),
        phase: station.phase,
        served: Face::ALL.map(|face| station.served(face)),
    });
    SavedPiece {
        tile: piece.tile,
        links: piece.links,
        unseen: piece.unseen,
        block: block.map(Box::new),
    }
}

/// The links that could cross from a region to its neighbours.
fn border(region: Region) -> impl Iterator<Item = Link> {
    let all = region.tiles().flat_map(|tile| Face::ALL.map(|face| Link { tile, face }));
    all.filter(move |link| link.other().region() != region)
}

fn reversed(link: Link) -> Link {
    Link { tile: link.other(), face: link.face.opposite() }
}

impl<I: Clone + PartialEq> Network<I> {
    /// The pieces of one region, row by row.
    pub fn save_region(&self, region: Region) -> Vec<SavedPiece<I>> {
        self.pieces
            .tiles_in(region)
            .into_iter()
            .filter_map(|tile| self.pieces.get(tile))
            .map(saved)
            .collect()
    }

    /// All of it, with the pieces sorted by tile.
    pub fn save(&self) -> SavedNetwork<I> {
        let mut pieces: Vec<_> = self.pieces.iter().map(saved).collect();
        pieces.sort_unstable_by_key(|piece| piece.tile);
        SavedNetwork {
            settings: self.settings,
            now: self.now,
            unloaded: self.unloaded.iter().copied().collect(),
            pieces,
        }
    }

    /// The network that was [saved](Network::save). It goes on exactly.
    ///
    /// # Errors
    /// If the pieces do not fit together.
    pub fn restore(
        SavedNetwork { settings, now, unloaded, pieces }: SavedNetwork<I>,
    ) -> Result<Self, CargoError> {
        let mut network =
            Self { now, unloaded: unloaded.into_iter().collect(), ..Self::new(settings) };
        network.check_saved(&pieces, |tile| network.is_loaded(tile))?;
        network.install(pieces);
        Ok(network)
    }

    /// Takes a region out, and gives its pieces for the host to keep. Lines through it carry nothing,
    /// and no event is raised.
    ///
    /// # Errors
    /// If it is not loaded.
    pub fn unload(&mut self, region: Region) -> Result<Vec<SavedPiece<I>>, CargoError> {
        if self.unloaded.contains(&region) {
            return Err(CargoError::Unloaded(region));
        }
        let (pieces, tiles) = (self.save_region(region), self.pieces.tiles_in(region));
        let is_live =
            |link: &Link| self.pieces.get(link.tile).is_some_and(|piece| piece.live.has(link.face));
        let crossing: Vec<_> = border(region).filter(is_live).collect();
        self.cover_all(&tiles, |tile| tile.region() == region, false);
        crossing.iter().for_each(|link| self.cut(link.tile, link.face));
        // Lines within the region are simply forgotten, so nothing may follow one while they go.
        tiles.iter().for_each(|&tile| self.wake_around(tile));
        tiles.iter().for_each(|&tile| {
            self.pieces.get_mut(tile).into_iter().for_each(|piece| piece.live = Faces::default())
        });
        tiles.into_iter().for_each(|tile| _ = self.take_out(tile));
        self.unloaded.insert(region);
        crossing.into_iter().for_each(|link| self.cover(reversed(link), true));
        Ok(pieces)
    }

    /// Puts a region back. That raises no event, except to finish an edit that was made beside it
    /// while it was away.
    ///
    /// # Errors
    /// If it is loaded, or the pieces do not fit. Nothing has changed then.
    pub fn load(
        &mut self,
        host: &mut impl Host<Item = I>,
        region: Region,
        pieces: Vec<SavedPiece<I>>,
    ) -> Result<(), CargoError> {
        if !self.unloaded.contains(&region) {
            return Err(CargoError::Loaded(region));
        }
        self.check_saved(&pieces, |tile| tile.region() == region)?;
        let inward: Vec<_> = border(region)
            .map(reversed)
            .filter(|link| self.links(link.tile).has(link.face))
            .collect();
        inward.iter().for_each(|&link| self.cover(link, false));
        self.unloaded.remove(&region);
        let mut unsettled = self.install(pieces);
        let tiles = self.pieces.tiles_in(region);
        self.cover_all(&tiles, |tile| tile.region() == region, true);

        for link in inward {
            if !self.links(link.other()).has(link.face.opposite()) {
                self.drop_stale(link);
                unsettled.insert(link.tile);
            }
        }
        for Link { tile, face } in border(region).flat_map(|link| [link, reversed(link)]) {
            let is_in_sight = self.is_loaded(tile.beside(face));
            if let Some(piece) =
                self.pieces.get_mut(tile).filter(|piece| is_in_sight && piece.unseen.has(face))
            {
                piece.unseen.set(face, false);
                unsettled.insert(tile);
            }
        }
        for tile in unsettled {
            host.changed(tile);
            self.look(host, tile);
        }
        tiles.into_iter().for_each(|tile| self.work(host, tile));
        Ok(())
    }

    /// Drops a link that is neither live nor covered, because its other side was broken unseen.
    fn drop_stale(&mut self, Link { tile, face }: Link) {
        self.pieces.get_mut(tile).into_iter().for_each(|piece| piece.links.set(face, false));
        if self.links(tile).count() == 0 {
            self.cover_all(&[tile], |_| false, true);
        }
        self.wake_around(tile);
    }

    /// Puts in pieces that have been checked, and gives those that have lost a link meanwhile.
    fn install(&mut self, pieces: Vec<SavedPiece<I>>) -> BTreeSet<Tile> {
        let tiles: Vec<_> = pieces.iter().map(|piece| piece.tile).collect();
        for SavedPiece { tile, links, unseen, block } in pieces {
            match block.map(|saved| *saved) {
                Some(SavedBlock { block, phase, served }) => {
                    let mut station =
                        Station::new(block, self.schedule.phase_of(Tick(phase.into())));
                    station.served = (served != [Tick(0); 6]).then(|| Box::new(served));
                    self.add_station(tile, station);
                }
                None => _ = self.pieces.insert(tile, None),
            }
            self.pieces
                .get_mut(tile)
                .into_iter()
                .for_each(|piece| (piece.links, piece.unseen) = (links, unseen));
        }
        let mut bereft = BTreeSet::new();
        for &tile in &tiles {
            for face in self.links(tile).iter() {
                let other = tile.beside(face);
                match self.pieces.get(other) {
                    Some(piece) if piece.live.has(face.opposite()) => {}
                    Some(piece) if piece.links.has(face.opposite()) => self.join(tile, face),
                    None if !self.is_loaded(other) => {}
                    _ => {
                        self.pieces
                            .get_mut(tile)
                            .into_iter()
                            .for_each(|piece| piece.links.set(face, false));
                        bereft.insert(tile);
                    }
                }
            }
        }
        tiles.into_iter().for_each(|tile| self.wake_around(tile));
        bereft
    }

    fn check_saved(
        &self,
        pieces: &[SavedPiece<I>],
        belongs: impl Fn(Tile) -> bool,
    ) -> Result<(), CargoError> {
        let (mut tiles, mut owners) = (foldhash::HashSet::default(), foldhash::HashMap::default());
        for piece in pieces {
            let block = piece.block.as_ref().map(|saved| &saved.block);
            piece.check()?;
            if !(piece.tile.is_within_limit() && belongs(piece.tile) && tiles.insert(piece.tile)) {
                return Err(CargoError::Damaged(piece.tile));
            }
            block.map(|block| self.check_block(block)).transpose()?;
            for slot in block.into_iter().flat_map(Block::slots) {
                if *owners.entry(slot).or_insert(piece.tile) != piece.tile {
                    return Err(CargoError::SharedSlot(slot));
                }
            }
        }
        Ok(())
    }
}
