//! Which neighbours are linked, and the displays that cover the links.

use hullwright_core::{Face, Tile};

use super::Network;
use crate::display::{Displays, Shape};
use crate::{Display, DisplayChanges, Host, Link};

impl<I> Network<I> {
    /// Fills the free links of a piece: with blocks, then ducts with one link, then ducts with none.
    pub(super) fn look(&mut self, host: &mut impl Host, tile: Tile) {
        let Some(piece) = self.pieces.get(tile) else { return };
        let mut candidates = [(u8::MAX, Face::Up); 6];
        let mut unseen = piece.unseen;
        for face in Face::ALL.into_iter().filter(|&face| piece.is_open(face)) {
            let other =
                self.pieces.get(tile.beside(face)).filter(|other| other.is_open(face.opposite()));
            let class =
                other.map(
                    |other| if other.station.is_some() { 0 } else { 2 - other.links.count() as u8 },
                );
            candidates[face as usize] = (class.unwrap_or(u8::MAX), face);
            unseen.set(face, !self.is_loaded(tile.beside(face)));
        }
        if let Some(piece) = self.pieces.get_mut(tile).filter(|piece| piece.unseen != unseen) {
            piece.unseen = unseen;
            host.changed(tile);
        }
        candidates.sort_unstable();
        for (_, face) in candidates.into_iter().take_while(|&(class, _)| class != u8::MAX) {
            if self.pieces.get(tile).is_some_and(|piece| piece.is_open(face))
                && host.connect(Link { tile, face })
            {
                self.set_link(host, Link { tile, face }, true);
            }
        }
    }

    /// Makes or drops a link, on each side that has it loaded.
    pub(super) fn set_link(&mut self, host: &mut impl Host, link: Link, is_linked: bool) {
        let Link { tile, face } = link;
        if self.pieces.get(tile).is_some_and(|piece| piece.live.has(face)) {
            self.cut(tile, face);
        }
        for (tile, face) in [(tile, face), (link.other(), face.opposite())] {
            let Some(piece) =
                self.pieces.get_mut(tile).filter(|piece| piece.links.has(face) != is_linked)
            else {
                continue;
            };
            let was_bare = piece.links.count() == 0;
            piece.links.set(face, is_linked);
            if piece.station.is_none() && (was_bare || piece.links.count() == 0) {
                self.displays
                    .iter_mut()
                    .for_each(|displays| displays.note(Display::Cube(tile), !is_linked));
            }
            host.changed(tile);
            self.wake_around(tile);
        }
        self.cover(link, is_linked);
        if is_linked {
            self.join(tile, face);
        }
    }

    pub(super) fn cover(&mut self, Link { tile, face }: Link, is_linked: bool) {
        let shape = |tile| match self.pieces.get(tile) {
            Some(piece) if piece.station.is_none() => Shape::Duct,
            Some(_) => Shape::Block,
            None => Shape::Unloaded,
        };
        self.displays.iter_mut().for_each(|displays| displays.cover(tile, face, is_linked, &shape));
    }

    /// Covers or uncovers all the links of some pieces, each once, and the cubes among them.
    pub(super) fn cover_all(
        &mut self,
        tiles: &[Tile],
        is_among: impl Fn(Tile) -> bool,
        is_shown: bool,
    ) {
        for &tile in tiles.iter().take(if self.displays.is_some() { usize::MAX } else { 0 }) {
            let links = self.links(tile);
            if links.count() == 0 && self.block(tile).is_none() {
                self.displays
                    .iter_mut()
                    .for_each(|displays| displays.note(Display::Cube(tile), is_shown));
            }
            for face in links
                .iter()
                .filter(|&face| tile < tile.beside(face) || !is_among(tile.beside(face)))
            {
                self.cover(Link { tile, face }, is_shown);
            }
        }
    }

    /// How the boxes that draw the ducts have changed since the last call. The first call gives all.
    pub fn take_displays(&mut self) -> DisplayChanges {
        if self.displays.is_none() {
            self.displays = Some(Displays::default());
            let mut tiles: Vec<_> = self.pieces.iter().map(|piece| piece.tile).collect();
            tiles.sort_unstable();
            self.cover_all(&tiles, |tile| tiles.binary_search(&tile).is_ok(), true);
        }
        self.displays.get_or_insert_default().take_changes()
    }
}
