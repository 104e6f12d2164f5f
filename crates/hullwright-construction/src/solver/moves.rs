//! What a move takes, and the command that makes it.

use hullwright_core::{Count, EntityId, Name, Quantity};
use hullwright_kernel::EntityRef;
use hullwright_kernel::behaviour::Move;
use hullwright_mechanisms::Wires;
use hullwright_protocol::{Act, Command, ItemFilter};

/// What a builder must hold to make a [`Move`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Equipment {
    /// Anything or nothing.
    Nothing,
    /// Nothing: the active hand must be empty.
    FreeHand,
    /// A tool with a quality. A welder must be lit and hold `fuel`.
    Tool { quality: Name, fuel: Quantity },
    /// `amount` of an item; `typical` is one that will do.
    Items { filter: ItemFilter, amount: Count, typical: Option<Name> },
    /// A vessel with this much of a reagent.
    Vessel { reagent: Name, quantity: Quantity },
    /// No builder can make the move: it is for the host.
    Host,
}

/// Carries out a [`Move`].
#[easy_ext::ext(SolverMove)]
pub impl Move {
    /// What a builder must hold to make the move.
    fn equipment(&self) -> Equipment {
        match *self {
            Self::Tool { quality, fuel } => Equipment::Tool { quality, fuel },
            Self::Wire { .. } => {
                Equipment::Tool { quality: Wires::TOOL.into(), fuel: Quantity::ZERO }
            }
            Self::Insert { ref filter, amount, typical } => {
                Equipment::Items { filter: filter.clone(), amount, typical }
            }
            Self::Pour { reagent, quantity, .. } => Equipment::Vessel { reagent, quantity },
            Self::TakeOut { .. } => Equipment::FreeHand,
            Self::Heat(_) | Self::Signal(_) => Equipment::Host,
            _ => Equipment::Nothing,
        }
    }

    /// The command by which `user` makes the move, once they hold what it takes. It is an
    /// [`Act`] unless only the host can do it.
    fn command(&self, user: EntityId, on: EntityRef<'_>) -> Command {
        let target = on.id();
        let act = match *self {
            Self::Set { switch, on } => Act::Set { target, switch, on },
            Self::Wire { wire, cut } => Act::Wire { target, wire, cut },
            Self::TakeOut { container } => {
                Act::Take { from: target, container, slot: on.first_filled(container).unwrap_or(0) }
            }
            Self::Pour { .. } => Act::Pour { target },
            Self::Drain => Act::Drain { target },
            Self::Heat(temperature) => {
                return Command::SetTemperature { entity: target, temperature };
            }
            Self::Signal(signal) => {
                return Command::Signal { entity: target, signal, user: Some(user) };
            }
            // A tool or an item is used by clicking with it.
            _ => Act::Use { target },
        };
        Command::Act { user, act }
    }
}
