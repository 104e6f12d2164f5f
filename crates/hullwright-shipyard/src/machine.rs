//! The four states, and the ten ways between them.

use std::fmt;

use hullwright_core::{Name, Tile};
use hullwright_world::World;

use crate::{BuildingEvent, Credits, Denial, Shipyard, StateUpdate, Target};

/// What the player is doing in the phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Nothing in particular.
    Idle,
    /// The shop window is open.
    InShop,
    /// Choosing a room.
    PlacingSystem,
    /// Choosing a tile.
    PlacingCrew,
}

/// Something that changes the [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Opens the shop.
    OpenShop,
    /// Closes it.
    CloseShop,
    /// Sets aside the price of the offer with this id.
    Buy(Name),
    /// Gives that back.
    Cancel,
    /// Installs the system in this room, in place of any that it has.
    ChooseRoom(Name),
    /// Has the crew member join on this tile.
    ChooseTile(Tile),
    /// Saves, and leaves the phase.
    ProceedToBattle,
}

/// The refund record: what is being placed, and what is set aside for it. It is never saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// The id of the offer.
    pub offer: Name,
    /// Its price.
    pub price: Credits,
}

impl Shipyard {
    /// Checks an action against the table, and has it done as one whole.
    pub(crate) fn request(&mut self, world: &mut World, action: Action) -> Result<(), Denial> {
        use State::{Idle, InShop, PlacingCrew, PlacingSystem};
        let state = self.state.ok_or(Denial::InBattle)?;
        let new = match (state, action, self.held) {
            (Idle, Action::OpenShop, _) => Some(InShop),
            (Idle, Action::ProceedToBattle, _) => self.cast_off(world).map(|()| None)?,
            (InShop, Action::CloseShop, _) => Some(Idle),
            (InShop, Action::Buy(id), _) => {
                let offer = self.check_offer(world, id)?;
                let placing = if offer.is_system() { PlacingSystem } else { PlacingCrew };
                self.hold(Some(Held { offer: id, price: offer.price }));
                Some(placing)
            }
            (PlacingSystem | PlacingCrew, Action::Cancel, _) => {
                self.hold(None);
                Some(InShop)
            }
            (PlacingSystem, Action::ChooseRoom(room), Some(held)) => {
                self.complete(world, held, Target::Room(room)).map(|()| Some(InShop))?
            }
            (PlacingCrew, Action::ChooseTile(tile), Some(held)) => {
                self.complete(world, held, Target::Tile(tile)).map(|()| Some(InShop))?
            }
            _ => return Err(Denial::NotNow { state, action }),
        };
        self.enter(new);
        Ok(())
    }

    pub(crate) fn enter(&mut self, new: Option<State>) {
        let old = std::mem::replace(&mut self.state, new);
        self.publish(BuildingEvent::StateUpdate(StateUpdate::Changed { old, new }));
    }

    pub(crate) fn hold(&mut self, held: Option<Held>) {
        self.held = held;
        let held = held.map(|held| held.price).unwrap_or_default();
        self.publish(BuildingEvent::CreditsChanged { credits: self.credits(), held });
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Idle => "the shop is closed",
            Self::InShop => "the shop is open",
            Self::PlacingSystem => "placing a system",
            Self::PlacingCrew => "placing a crew member",
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OpenShop => "open the shop",
            Self::CloseShop => "close the shop",
            Self::Buy(_) => "buy",
            Self::Cancel => "cancel",
            Self::ChooseRoom(_) => "choose a room",
            Self::ChooseTile(_) => "choose a tile",
            Self::ProceedToBattle => "go to battle",
        })
    }
}
