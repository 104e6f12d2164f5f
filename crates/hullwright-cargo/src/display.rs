//! Boxes for drawing ducts in three dimensions. They never affect the simulation.

use std::collections::BTreeMap;

use foldhash::HashMap;
use hullwright_core::{Face, Tile};
use serde::{Deserialize, Serialize};

/// One of three widths, so close that they look alike but do not z-fight where two runs meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "from widest to narrowest")]
pub enum Width {
    First,
    Second,
    Third,
}

/// One box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Display {
    /// A longest straight run, from the middle of a tile to that of a greater one. Either end may be
    /// in a cargo block, or in a region that is not loaded.
    Run { from: Tile, to: Tile, width: Width },
    /// A duct with no links.
    Cube(Tile),
    /// Two cargo blocks that touch. It belongs to the lesser tile.
    Joint { owner: Tile, other: Tile },
}

impl Display {
    /// Its thickness, in tiles. A machine's fittings are expected to have 0.35.
    pub fn width(self) -> f64 {
        match self {
            Self::Run { width, .. } => [0.3495, 0.3490, 0.3485][width as usize],
            Self::Cube(_) => 0.3495,
            Self::Joint { .. } => 0.3505,
        }
    }

    /// Its middle and its size, as x, y and deck. It is lengthened by its width, to fill corners.
    pub fn centre_and_size(self) -> ([f64; 3], [f64; 3]) {
        let ends = match self {
            Self::Run { from, to, .. } | Self::Joint { owner: from, other: to } => [from, to],
            Self::Cube(tile) => [tile; 2],
        };
        let [a, b] =
            ends.map(|tile| [tile.x, tile.y, tile.deck.into()].map(|cell| f64::from(cell) + 0.5));
        (
            std::array::from_fn(|n| a[n].midpoint(b[n])),
            std::array::from_fn(|n| (a[n] - b[n]).abs() + self.width()),
        )
    }
}

/// What to stop drawing and what to start drawing, each sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DisplayChanges {
    /// Those that are outdated.
    pub removed: Vec<Display>,
    /// Those that are new.
    pub added: Vec<Display>,
}

/// What is on a tile, as far as runs care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Duct,
    Block,
    Unloaded,
}

#[derive(Clone, Copy, Debug)]
struct RunEnd {
    far: Tile,
    width: Width,
}

/// A run is kept only at its two ends, so lengthening one costs the same however long it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Displays {
    /// By the tile of an end, and the face by which the run leaves it.
    ends: HashMap<(Tile, Face), RunEnd>,
    /// Whether each has come or gone since the changes were last taken.
    changes: BTreeMap<Display, bool>,
}

impl Displays {
    pub(crate) fn take_changes(&mut self) -> DisplayChanges {
        let (added, removed): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.changes).into_iter().partition(|&(_, came)| came);
        let bare =
            |list: Vec<(Display, bool)>| list.into_iter().map(|(display, _)| display).collect();
        DisplayChanges { removed: bare(removed), added: bare(added) }
    }

    pub(crate) fn note(&mut self, display: Display, has_come: bool) {
        if self.changes.remove(&display).is_none() {
            self.changes.insert(display, has_come);
        }
    }

    /// Covers a link, or uncovers it.
    pub(crate) fn cover(
        &mut self,
        tile: Tile,
        face: Face,
        is_linked: bool,
        shape: &impl Fn(Tile) -> Shape,
    ) {
        let (other, back) = (tile.beside(face), face.opposite());
        if (shape(tile), shape(other)) == (Shape::Block, Shape::Block) {
            self.note(Display::Joint { owner: tile.min(other), other: tile.max(other) }, is_linked);
        } else if is_linked {
            // A run that arrives at a duct from straight behind goes on through it.
            let mut start = |at: Tile, away: Face| {
                if shape(at) == Shape::Duct { self.remove(at, away).unwrap_or(at) } else { at }
            };
            let (from, to) = (start(tile, back), start(other, face));
            self.add(from, face, to, shape);
        } else {
            let (from, to) = self.run_through(tile, face);
            self.remove(from, face);
            self.add(from, face, tile, shape);
            self.add(other, face, to, shape);
        }
    }

    /// The ends of the run over a link, found by walking to the nearer one.
    fn run_through(&self, tile: Tile, face: Face) -> (Tile, Tile) {
        let (mut behind, mut ahead) = (tile, tile.beside(face));
        loop {
            if let Some(end) = self.ends.get(&(behind, face)) {
                return (behind, end.far);
            } else if let Some(end) = self.ends.get(&(ahead, face.opposite())) {
                return (end.far, ahead);
            }
            (behind, ahead) = (behind.beside(face.opposite()), ahead.beside(face));
        }
    }

    fn add(&mut self, from: Tile, face: Face, to: Tile, shape: &impl Fn(Tile) -> Shape) {
        if from == to {
            return;
        }
        let is_free_at = |width: Width, counts: fn(Shape) -> bool| {
            let mut others = [from, to]
                .into_iter()
                .filter(|&end| counts(shape(end)))
                .flat_map(|end| Face::ALL.map(|f| (end, f)));
            others.all(|key| self.ends.get(&key).is_none_or(|other| other.width != width))
        };
        // Each duct rules out one at most. What is unloaded may be a duct too.
        let first = |counts| {
            [Width::First, Width::Second, Width::Third]
                .into_iter()
                .find(|&width| is_free_at(width, counts))
        };
        let width = first(|end| end != Shape::Block)
            .or_else(|| first(|end| end == Shape::Duct))
            .unwrap_or(Width::First);
        self.ends.insert((from, face), RunEnd { far: to, width });
        self.ends.insert((to, face.opposite()), RunEnd { far: from, width });
        self.note(Display::Run { from: from.min(to), to: from.max(to), width }, true);
    }

    /// Removes the run that leaves a tile by a face, and gives its far end.
    fn remove(&mut self, tile: Tile, face: Face) -> Option<Tile> {
        let RunEnd { far, width } = self.ends.remove(&(tile, face))?;
        self.ends.remove(&(far, face.opposite()));
        self.note(Display::Run { from: tile.min(far), to: tile.max(far), width }, false);
        Some(far)
    }
}
