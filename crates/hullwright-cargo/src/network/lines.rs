//! The route cache: each end of a line knows the other.
//!
//! Joining two lines costs nothing, however long they are, and cutting one costs a walk to the nearer
//! end. A tick never walks. A link into an unloaded region counts as cut.

use hullwright_core::{Face, Tile};

use super::Network;
use super::pieces::PieceId;
use super::schedule::Turn;
use crate::MachineKind;

/// An end of a line: a face of a block, or a duct with a side to spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct End {
    pub(super) piece: PieceId,
    pub(super) face: Option<Face>,
}

impl End {
    pub(super) const NOWHERE: Self = Self::duct(PieceId::NONE);

    pub(super) const fn duct(piece: PieceId) -> Self {
        Self { piece, face: None }
    }
}

impl<I> Network<I> {
    /// The end that a line has at a tile when it is cut at this face.
    fn end_at(&self, tile: Tile, face: Face) -> End {
        let piece = self.pieces.id(tile);
        End { piece, face: self.pieces.station(tile).map(|_| face) }
    }

    fn far(&self, end: End) -> End {
        match (self.pieces.by_id(end.piece), end.face) {
            (Some(piece), Some(face)) if piece.live.has(face) => {
                piece.station.as_ref().map_or(end, |s| s.far[face as usize])
            }
            (Some(piece), None) => piece.far,
            _ => end,
        }
    }

    /// Makes two ends those of one line, and has their blocks look at it afresh.
    fn pair(&mut self, a: End, b: End) {
        for (end, other) in [(a, b), (b, a)] {
            let Some(piece) = self.pieces.by_id_mut(end.piece) else { continue };
            match (&mut piece.station, end.face) {
                (Some(station), Some(face)) => {
                    station.far[face as usize] = other;
                    self.schedule.wake(station.phase, Turn { tile: piece.tile, face: Some(face) });
                    // What an extractor takes depends on where its line ends.
                    if station.block.kind() == Some(MachineKind::Extractor) {
                        self.schedule.wake(station.phase, Turn { tile: piece.tile, face: None });
                    }
                }
                _ => piece.far = other,
            }
        }
    }

    fn set_live(&mut self, tile: Tile, face: Face, is_live: bool) {
        for (tile, face) in [(tile, face), (tile.beside(face), face.opposite())] {
            self.pieces.get_mut(tile).into_iter().for_each(|piece| piece.live.set(face, is_live));
        }
    }

    /// Joins the lines that end on either side of a link.
    pub(super) fn join(&mut self, tile: Tile, face: Face) {
        let (a, b) = (self.end_at(tile, face), self.end_at(tile.beside(face), face.opposite()));
        let (far_a, far_b) = (self.far(a), self.far(b));
        self.set_live(tile, face, true);
        // A ring has no ends.
        if far_a != b {
            self.pair(far_a, far_b);
        }
    }

    /// Cuts a line at a link that is live.
    pub(super) fn cut(&mut self, tile: Tile, face: Face) {
        let sides = [(tile, face), (tile.beside(face), face.opposite())];
        let near = sides.map(|(tile, face)| self.end_at(tile, face));
        let mut walkers = sides;
        let found = 'walk: loop {
            for (side, (at, came_by)) in walkers.iter_mut().enumerate() {
                let duct = self.pieces.get(*at).filter(|piece| piece.station.is_none());
                let Some(onward) =
                    duct.and_then(|duct| duct.live.iter().find(|face| face != came_by))
                else {
                    break 'walk Some((side, self.end_at(*at, *came_by)));
                };
                (*at, *came_by) = (at.beside(onward), onward.opposite());
                self.duct_steps += 1;
            }
            if walkers[0] == sides[0] {
                break None;
            }
        };
        let ends = found.map(|(side, end)| (side, end, self.far(end)));
        self.set_live(tile, face, false);
        match ends {
            Some((side, end, other_end)) => {
                self.pair(near[side], end);
                self.pair(near[1 - side], other_end);
            }
            None => self.pair(near[0], near[1]),
        }
    }
}
