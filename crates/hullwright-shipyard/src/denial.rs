use hullwright_core::{Name, Tile};
use hullwright_save::SaveError;
use hullwright_world::Refusal;

use crate::{Action, Credits, State};

/// Why the phase would not do something. Nothing has changed then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Denial {
    #[error("you cannot {action} while {state}")]
    NotNow { state: State, action: Action },
    #[error("the ship is in battle")]
    InBattle,
    #[error("the ship is not in battle")]
    NotInBattle,
    #[error("place or cancel the purchase first")]
    StillPlacing,
    #[error("the shop has no `{0}`")]
    NotOffered(Name),
    #[error("it is sold out")]
    SoldOut,
    #[error("it costs {price}, and you have {credits}")]
    TooDear { price: Credits, credits: Credits },
    #[error("the ship has one already")]
    AlreadyAboard,
    #[error("the ship carries at most {0} crew")]
    CrewLimit(u32),
    #[error("the ship carries at most {0} systems, so it must replace one")]
    SystemLimit(u32),
    #[error("there is nowhere to put it")]
    NoTarget,
    #[error("that is no room of the ship")]
    OffShip,
    #[error("it does not go in that room")]
    WrongRoom,
    #[error("that room has no free tile")]
    RoomFull,
    #[error("someone is standing at {0}")]
    TileTaken(Tile),
    #[error("nobody can stand at {0}")]
    TileBlocked(Tile),
    #[error("that part of the ship is not loaded")]
    Unloaded,
    #[error("there is no crew aboard")]
    NoCrew,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("work has touched that purchase")]
    Touched,
    #[error("the game could not be saved: {0}")]
    Unsaved(SaveError),
    #[error("{0}")]
    Refused(#[from] Refusal),
}
