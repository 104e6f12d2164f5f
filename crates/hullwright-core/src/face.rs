use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Direction, Tile};

/// One of the six sides of a tile, in the order that settles every tie. A flat game uses the last four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "up is the next deck, and the rest are points of the compass")]
pub enum Face {
    Up,
    Down,
    East,
    West,
    South,
    North,
}

impl Face {
    /// Every face, in order.
    pub const ALL: [Self; 6] =
        [Self::Up, Self::Down, Self::East, Self::West, Self::South, Self::North];

    /// The face across from it.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// What is on the left of someone who heads this way; nothing, up or down.
    pub fn left(self) -> Option<Self> {
        [None, None, Some(Self::North), Some(Self::South), Some(Self::East), Some(Self::West)]
            [self as usize]
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["up", "down", "east", "west", "south", "north"][self as usize]
    }
}

impl From<Direction> for Face {
    fn from(direction: Direction) -> Self {
        [Self::South, Self::East, Self::North, Self::West][direction as usize]
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of [`Face`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faces(u8);

impl Faces {
    /// Whether `face` is in the set.
    pub fn has(self, face: Face) -> bool {
        self.0 & (1 << face as u8) != 0
    }

    /// Puts `face` in, or takes it out.
    pub fn set(&mut self, face: Face, is_in: bool) {
        self.0 = self.0 & !(1 << face as u8) | (u8::from(is_in) << face as u8);
    }

    /// The faces, in order.
    pub fn iter(self) -> impl Iterator<Item = Face> {
        Face::ALL.into_iter().filter(move |&face| self.has(face))
    }

    /// How many there are.
    pub fn count(self) -> usize {
        (self.0 & 0b11_1111).count_ones() as usize
    }
}

impl FromIterator<Face> for Faces {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        Self(faces.into_iter().fold(0, |bits, face| bits | 1 << face as u8))
    }
}

impl fmt::Debug for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Tile {
    /// The tile across a face. At the very edge of the numbers, they wrap round.
    pub fn beside(self, face: Face) -> Self {
        let (up, east, north) =
            [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1)][face as usize];
        Self {
            deck: self.deck.wrapping_add(up),
            x: self.x.wrapping_add(east),
            y: self.y.wrapping_add(north),
            ..self
        }
    }
}
