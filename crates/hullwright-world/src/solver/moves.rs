//! From a move to the command that makes it.

use hullwright_core::{EntityId, Name, Seconds};

use super::{Advice, Move};
use crate::behaviour::Offer;
use crate::construction::Route;
use crate::rules::EdgeId;
use crate::{Act, Command, EntityRef, Refusal};

/// Why a click would not be the move that it is meant as.
#[derive(Clone, Debug)]
pub(crate) enum Misfire {
    Refused(Refusal),
    /// Another edge would take it before the one to this node.
    Shadowed(Name),
    Astray,
}

impl Move {
    /// The command by which `user` makes the move, once they hold what it takes. It is an
    /// [`Act`] unless only the host can do it.
    pub fn command(&self, user: EntityId, on: EntityRef<'_>) -> Command {
        let target = on.id();
        let act = match *self {
            Self::Tool { .. } | Self::Insert { .. } => Act::Use { target },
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
        };
        Command::Act { user, act }
    }
}

impl EntityRef<'_> {
    /// The time of the step that some advice is, with a tool of speed 1.
    pub(crate) fn time_of(self, advice: &Advice) -> Seconds {
        let step = self.next_steps().find(|&(edge, _)| Some(edge) == advice.step_of);
        step.map(|(_, step)| step.time).unwrap_or_default()
    }

    /// Whether a click with `item` would go to the edge `step_of`, or with none to a mechanism.
    pub(crate) fn check_aim(
        self,
        user: EntityId,
        item: EntityId,
        step_of: Option<EdgeId>,
    ) -> Result<(), Misfire> {
        let rules = self.world().rules();
        let goes_first =
            |n| self.def().mechanisms().nth(n).is_some_and(|m| m.outranks_construction());
        match self.route(user, Some(item)) {
            Route::Mechanism(_, Offer::Refused(refusal)) => Err(Misfire::Refused(refusal)),
            Route::Edge(edge) if Some(edge) == step_of => Ok(()),
            // A repair, say, has to be got out of the way before the step is taken.
            Route::Mechanism(n, _) if step_of.is_none() || goes_first(n) => Ok(()),
            Route::Edge(_) if let Some(edge) = step_of => {
                Err(Misfire::Shadowed(rules[rules[edge].to].name))
            }
            _ => Err(Misfire::Astray),
        }
    }
}
