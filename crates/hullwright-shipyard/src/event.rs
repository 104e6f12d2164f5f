use hullwright_core::{EntityId, Name, Tile};
use hullwright_save::{SaveError, Slot};

use crate::{Action, Credits, Denial, Highlights, Preview, State};

/// What the parts of the phase, and the game around it, say to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PhaseEvent {
    /// From the game's input controller.
    Input(InputEvent),
    /// All else.
    Building(BuildingEvent),
}

/// What the player does with the mouse, outside any window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    /// A click on a tile.
    LeftClick(Tile),
    /// A click that cancels.
    RightClick,
    /// The cursor is now over this tile, or over none.
    Hover(Option<Tile>),
}

/// A request to the state machine, or its announcement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateUpdate {
    /// A part asks for an action.
    Request(Action),
    /// The state has changed. `None` is the battle.
    Changed {
        /// The state before.
        old: Option<State>,
        /// The state now.
        new: Option<State>,
    },
}

/// Something that is asked for or has happened in the phase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum BuildingEvent {
    /// The one event that drives the state machine.
    StateUpdate(StateUpdate),
    /// A click while placing a system was on this room.
    RoomSelected(Name),
    /// A click while placing crew was on this tile of a room.
    TileSelected(Tile),
    /// Asks to take back the last purchase.
    Undo,
    /// Asks to make again the one that was taken back last.
    Redo,
    /// The shop window is to be shown, or hidden.
    ShopShown(bool),
    /// The legal targets are now these.
    Highlighted(Highlights),
    /// What a click under the cursor would do is now this.
    Previewed(Option<Preview>),
    /// There are now `credits` to spend, and `held` set aside for what is being placed.
    CreditsChanged { credits: Credits, held: Credits },
    /// A system was bought, and `refund` given for the one that it replaced.
    SystemInstalled { offer: Name, room: Name, entity: EntityId, refund: Credits },
    /// A crew member joined.
    CrewHired { offer: Name, tile: Tile, entity: EntityId },
    /// The purchase of this offer was taken back.
    Undone(Name),
    /// Something that was asked for was not done.
    Denied(Denial),
    /// The phase has opened on this slot.
    SlotChosen(Slot),
    /// The save names content that there is none of. What refers to it is kept.
    Missing { kind: Name, id: Name },
    /// All so far is on the disk.
    Saved,
    /// It could not be put there. The next save makes up for it.
    SaveFailed(SaveError),
}

impl From<InputEvent> for PhaseEvent {
    fn from(event: InputEvent) -> Self {
        Self::Input(event)
    }
}

impl From<BuildingEvent> for PhaseEvent {
    fn from(event: BuildingEvent) -> Self {
        Self::Building(event)
    }
}

/// The request for it.
impl From<Action> for PhaseEvent {
    fn from(action: Action) -> Self {
        BuildingEvent::StateUpdate(StateUpdate::Request(action)).into()
    }
}

impl PhaseEvent {
    /// The reason, if it says that something was not done.
    pub fn denial(&self) -> Option<&Denial> {
        match self {
            Self::Building(BuildingEvent::Denied(denial)) => Some(denial),
            _ => None,
        }
    }
}
