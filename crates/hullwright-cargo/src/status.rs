use std::fmt;

use hullwright_core::Tile;
use serde::{Deserialize, Serialize};

/// Whether items would pass through a face at its giver's next turn, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// They would.
    Moving,
    /// There is no group on the face.
    NoGroup,
    /// Nothing is linked to the face.
    NoLink,
    /// The line ends in the open, with the duct on this tile.
    DeadEnd(Tile),
    /// The line goes on at this tile, whose region is not loaded.
    Unloaded(Tile),
    /// The extractor or inserter on this tile has nothing behind it that it can use.
    NothingBehind(Tile),
    /// Both ends give, or both take.
    WrongDirection,
    /// The line leads back to the block that it comes from.
    SameBlock,
    /// The giver's rate is 0, as that of a closed valve is.
    RateZero,
    /// The giver has nothing.
    SourceEmpty,
    /// A filter stops all that the giver has.
    Filtered,
    /// There is room, but a slot or a machine refuses.
    Vetoed,
    /// There is no room for anything that the giver has.
    TargetFull,
    /// The last room, or the last items of a store, are kept for another who has waited longer.
    WaitingItsTurn,
    /// No duct or block is in place there. In a world, it is loose or its tile is taken.
    NotInPlace,
}

impl Status {
    /// The tile that it is about, if any.
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::DeadEnd(tile) | Self::Unloaded(tile) | Self::NothingBehind(tile) => Some(tile),
            _ => None,
        }
    }

    /// A word or two for it, without its tile.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::NoGroup => "no group",
            Self::NoLink => "no link",
            Self::DeadEnd(_) => "dead end",
            Self::Unloaded(_) => "unloaded",
            Self::NothingBehind(_) => "nothing behind",
            Self::WrongDirection => "wrong direction",
            Self::SameBlock => "same block",
            Self::RateZero => "rate 0",
            Self::SourceEmpty => "source empty",
            Self::Filtered => "filtered",
            Self::Vetoed => "vetoed",
            Self::TargetFull => "target full",
            Self::WaitingItsTurn => "waiting its turn",
            Self::NotInPlace => "not in place",
        }
    }
}

/// Prints as `target full`, or `dead end at 4,0`.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.tile().map_or(Ok(()), |tile| write!(f, " at {tile}"))
    }
}
