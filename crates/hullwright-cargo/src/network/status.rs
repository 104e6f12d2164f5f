//! Why nothing moves.

use hullwright_core::{Face, Tile};

use super::Network;
use super::schedule::Turn;
use crate::{Host, MachineKind, Status};

impl<I: Clone + PartialEq> Network<I> {
    fn status_of(&self, host: &impl Host<Item = I>, turn: Turn) -> Status {
        let outcome = self.route(turn).and_then(|route| match route.port {
            Some(_) => self.decide(host, &route, &self.rival_ports(&route)),
            None => self.extract(host, &route),
        });
        match outcome {
            Err(Status::SourceEmpty) if turn.face.is_some() => {
                self.refusal_at_end(host, turn.tile).unwrap_or(Status::SourceEmpty)
            }
            _ => outcome.err().unwrap_or(Status::Moving),
        }
    }

    /// Whether items would pass through a face of a block, and if not, why.
    ///
    /// An input face reports the status of the output face that feeds it. An extractor's back reports
    /// whether it can take from the block behind.
    pub fn status(&self, host: &impl Host<Item = I>, tile: Tile, face: Face) -> Status {
        let Some(block) = self.block(tile) else {
            return self.pieces.get(tile).map_or(Status::NotInPlace, |_duct| Status::NoGroup);
        };
        if block.kind() == Some(MachineKind::Extractor) && face == block.front.opposite() {
            return self.status_of(host, Turn { tile, face: None });
        }
        let outward = self.status_of(host, Turn { tile, face: Some(face) });
        match self.far_port(tile, face) {
            Ok((tile, face)) if outward == Status::WrongDirection => {
                self.status_of(host, Turn { tile, face: Some(face) })
            }
            _ => outward,
        }
    }
}
