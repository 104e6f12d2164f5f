use hullwright_core::Tile;

/// The most tiles that are kept.
const KEPT: usize = 1 << 14;

/// A moment in the history of a world's floors and solid things. It is not saved, so it means nothing to
/// a world that was restored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LayoutVersion(u64);

/// The tiles whose floor or solid things changed last, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayoutLog {
    tiles: Vec<Tile>,
    forgotten: u64,
}

impl LayoutLog {
    #[inline]
    pub(crate) fn push(&mut self, tile: Tile) {
        if self.tiles.len() == KEPT {
            self.tiles.drain(..KEPT / 2);
            self.forgotten += (KEPT / 2) as u64;
        }
        self.tiles.push(tile);
    }

    #[inline]
    pub(crate) fn version(&self) -> LayoutVersion {
        LayoutVersion(self.forgotten + self.tiles.len() as u64)
    }

    pub(crate) fn since(&self, LayoutVersion(seen): LayoutVersion) -> Option<&[Tile]> {
        self.tiles.get(usize::try_from(seen.checked_sub(self.forgotten)?).ok()?..)
    }
}
