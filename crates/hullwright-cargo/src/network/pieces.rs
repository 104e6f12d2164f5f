//! Where pieces are kept.

use foldhash::HashMap;
use hullwright_core::{Face, Faces, Name, Region, Tick, Tile};

use super::lines::End;
use super::schedule::Turn;
use crate::Block;

/// A duct, or a block.
#[derive(Clone, Debug)]
pub(super) struct Piece<I> {
    pub(super) tile: Tile,
    pub(super) links: Faces,
    /// The faces whose neighbours were not loaded when it looked for links.
    pub(super) unseen: Faces,
    /// The links whose other side is loaded too.
    pub(super) live: Faces,
    /// For a duct at the end of a line, the other end.
    pub(super) far: End,
    pub(super) station: Option<Box<Station<I>>>,
}

/// A block in its place.
#[derive(Clone, Debug)]
pub(super) struct Station<I> {
    pub(super) block: Block<I>,
    pub(super) phase: u32,
    /// When each face last took items while others shared its group.
    pub(super) served: Option<Box<[Tick; 6]>>,
    /// For each live face, the other end of its line.
    pub(super) far: [End; 6],
    /// The sleeping turns that wait on each of its groups.
    pub(super) waiters: Vec<(Name, Turn)>,
}

impl<I> Station<I> {
    pub(super) fn new(block: Block<I>, phase: u32) -> Box<Self> {
        Box::new(Self { block, phase, served: None, far: [End::NOWHERE; 6], waiters: Vec::new() })
    }

    pub(super) fn served(&self, face: Face) -> Tick {
        self.served.as_ref().map_or(Tick(0), |served| served[face as usize])
    }
}

impl<I> Piece<I> {
    /// Whether it could take one more link, on this face.
    pub(super) fn is_open(&self, face: Face) -> bool {
        let most = match &self.station {
            None => 2,
            Some(station) if station.block.faces[face as usize].is_none() => 0,
            Some(station) if station.block.kind().is_some_and(|kind| kind.reaches_behind()) => 1,
            Some(_) => 6,
        };
        !self.links.has(face) && self.links.count() < most
    }
}

/// Names a piece for as long as it is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceId(u32);

impl PieceId {
    pub(super) const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Debug)]
pub(super) struct Pieces<I> {
    all: Vec<Option<Piece<I>>>,
    free: Vec<PieceId>,
    regions: HashMap<Region, Box<[PieceId; Region::AREA]>>,
}

impl<I> Default for Pieces<I> {
    fn default() -> Self {
        Self { all: Vec::new(), free: Vec::new(), regions: HashMap::default() }
    }
}

impl<I> Pieces<I> {
    pub(super) fn id(&self, tile: Tile) -> PieceId {
        self.regions.get(&tile.region()).map_or(PieceId::NONE, |ids| ids[tile.index_in_region()])
    }

    pub(super) fn by_id(&self, id: PieceId) -> Option<&Piece<I>> {
        self.all.get(id.0 as usize)?.as_ref()
    }

    pub(super) fn by_id_mut(&mut self, id: PieceId) -> Option<&mut Piece<I>> {
        self.all.get_mut(id.0 as usize)?.as_mut()
    }

    pub(super) fn get(&self, tile: Tile) -> Option<&Piece<I>> {
        self.by_id(self.id(tile))
    }

    pub(super) fn get_mut(&mut self, tile: Tile) -> Option<&mut Piece<I>> {
        self.by_id_mut(self.id(tile))
    }

    pub(super) fn station(&self, tile: Tile) -> Option<&Station<I>> {
        self.get(tile)?.station.as_deref()
    }

    pub(super) fn station_mut(&mut self, tile: Tile) -> Option<&mut Station<I>> {
        self.get_mut(tile)?.station.as_deref_mut()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Piece<I>> {
        self.all.iter().flatten()
    }

    /// The occupied tiles of a region, row by row.
    pub(super) fn tiles_in(&self, region: Region) -> Vec<Tile> {
        let ids = self.regions.get(&region).into_iter().flat_map(|ids| ids.iter());
        ids.filter_map(|&id| Some(self.by_id(id)?.tile)).collect()
    }

    /// Adds a piece with no links, on a tile that is free.
    pub(super) fn insert(&mut self, tile: Tile, station: Option<Box<Station<I>>>) -> PieceId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.all.push(None);
            PieceId(self.all.len() as u32 - 1)
        });
        let (links, unseen, live) = Default::default();
        self.all[id.0 as usize] =
            Some(Piece { tile, links, unseen, live, far: End::duct(id), station });
        let blank = || Box::new([PieceId::NONE; Region::AREA]);
        self.regions.entry(tile.region()).or_insert_with(blank)[tile.index_in_region()] = id;
        id
    }

    pub(super) fn remove(&mut self, tile: Tile) -> Option<Piece<I>> {
        let ids = self.regions.get_mut(&tile.region())?;
        let id = std::mem::replace(&mut ids[tile.index_in_region()], PieceId::NONE);
        let piece = self.all.get_mut(id.0 as usize)?.take()?;
        self.free.push(id);
        if ids.iter().all(|&other| other == PieceId::NONE) {
            self.regions.remove(&tile.region());
        }
        Some(piece)
    }
}
