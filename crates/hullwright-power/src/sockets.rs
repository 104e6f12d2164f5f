//! Where a device looks for a conductor.

use hullwright_core::{Face, Name, Tile};
use hullwright_kernel::EntityRef;

use crate::def::DeviceDef;

/// The sides at which a device looks for a conductor, in order.
const SIDES: [Face; 4] = [Face::East, Face::West, Face::South, Face::North];

/// A tile, as one kind of network sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub(crate) tile: Tile,
    pub(crate) kind: Option<Name>,
}

impl Spot {
    pub(crate) fn beside(self, face: Face) -> Self {
        Self { tile: self.tile.beside(face), ..self }
    }
}

/// Where a device looks for a conductor: under a spot, or across one of its faces.
pub(crate) type Socket = (Spot, Option<Face>);

/// Those of a device, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sockets {
    /// Under this spot, and then at its sides.
    Around(Spot),
    Listed(Box<[Socket]>),
}

impl Sockets {
    /// Those of a device that is anchored.
    pub(crate) fn of(entity: EntityRef<'_>, def: &DeviceDef) -> Self {
        let (home, covered) = (entity.position().tile(), entity.covers());
        let spot = |tile| Spot { tile, kind: def.network };
        if def.ports.is_empty() && !entity.footprint().is_large() {
            return Self::Around(spot(home));
        }
        let mut edges = Vec::from_iter(
            def.ports.iter().map(|port| port.placed(home, entity.rotation().direction())),
        );
        if edges.is_empty() {
            edges.extend(covered.tiles().flat_map(|tile| SIDES.map(|face| (tile, face))));
        }
        let mut under = Vec::from_iter(edges.iter().map(|&(tile, _)| (spot(tile), None)));
        under.dedup();
        edges.retain(|&(tile, face)| !covered.contains(tile.beside(face)));
        Self::Listed(
            under
                .into_iter()
                .chain(edges.into_iter().map(|(tile, face)| (spot(tile), Some(face))))
                .collect(),
        )
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Socket> {
        let (around, listed) = match self {
            Self::Around(spot) => (Some(*spot), &[][..]),
            Self::Listed(all) => (None, &all[..]),
        };
        let faces = |spot| [None].into_iter().chain(SIDES.map(Some)).map(move |face| (spot, face));
        around.into_iter().flat_map(faces).chain(listed.iter().copied())
    }

    /// The spots of the device that have any.
    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.iter().filter(|socket| socket.1.is_none()).map(|socket| socket.0)
    }
}

pub(crate) fn reached((spot, face): Socket) -> Spot {
    face.map_or(spot, |face| spot.beside(face))
}
