use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

/// Names one entity of one world, across saves and while its region is unloaded.
///
/// Ids sort by age. The id of a deleted entity finds nothing, unless 2³² more entities have been
/// made since and one of them got the same index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId {
    serial: NonZeroU32,
    index: u32,
}

impl EntityId {
    /// Puts an id together. Only a world has reason to.
    pub fn new(serial: NonZeroU32, index: u32) -> Self {
        Self { serial, index }
    }

    /// Its place in the order in which its world made entities, from 1.
    #[inline]
    pub fn serial(self) -> u32 {
        self.serial.get()
    }

    /// A small number that no other living entity has, for keeping data in arrays.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.serial)
    }
}

impl fmt::Debug for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Names one grid of a world: a ship, a station, a level.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct GridId(pub u16);

impl GridId {
    /// The grid that every world starts with.
    pub const MAIN: Self = Self(0);
}
