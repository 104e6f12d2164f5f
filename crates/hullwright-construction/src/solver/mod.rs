//! Works out the next move that brings an entity towards a node, from what behaviours declare.
//!
//! Ask [`SolverEntity::advise`], make the move, and ask again. The answer allows for what happened in
//! between, so there is no plan to go stale.

mod advice;
mod edges;
mod moves;
mod remedy;
mod shadowing;
mod switches;

use hullwright_core::{EntityId, Seconds};
use hullwright_kernel::EntityRef;
use hullwright_kernel::behaviour::{Offer, Requirement};
use hullwright_protocol::Switch;

use crate::click::Route;
use crate::extensions::ConstructionEntity;
use crate::graph::{EdgeId, NodeId};
use crate::node_state::GraphEntity;

pub use advice::{Advice, ClickError, Stuck};
pub(crate) use edges::advise_edge;
pub use hullwright_kernel::behaviour::Move;
pub use moves::{Equipment, SolverMove};
pub use shadowing::covers;

/// Asks the solver about an entity.
#[easy_ext::ext(SolverEntity)]
pub impl EntityRef<'_> {
    /// The next move towards `target`, by the shortest way on which a move can be made.
    ///
    /// # Errors
    /// If there is none: what stands in the way of the shortest.
    fn advise(self, target: NodeId) -> Result<Advice, Stuck> {
        self.advise_avoiding(target, &mut Vec::new())
    }

    /// As [`SolverEntity::advise`], with a memory: the edges in `blocked` are left out of every way, and
    /// those on which no move can be made are added to it. That keeps a builder from going back and
    /// forth between a dead end and the node before it.
    ///
    /// # Errors
    /// If there is no move: the first reason in `blocked`.
    fn advise_avoiding(
        self,
        target: NodeId,
        blocked: &mut Vec<(EdgeId, Stuck)>,
    ) -> Result<Advice, Stuck> {
        edges::advise_avoiding(self, target, blocked)
    }

    /// A move that brings it nearer to a requirement. With `may_loop`, that may be a step of an edge
    /// that returns to its node.
    fn remedy(self, requirement: &Requirement, may_loop: bool) -> Option<Advice> {
        edges::remedy(self, requirement, may_loop)
    }

    /// `then`, or first a move that sets a switch for it; `None` if no moves set that switch.
    fn once_switched(self, switch: Switch, on: bool, then: Move) -> Option<Move> {
        switches::once_switched(self, switch, on, then)
    }

    /// The time of the step that some advice is, with a tool of speed 1.
    fn time_of(self, advice: &Advice) -> Seconds {
        let step = self.next_steps().find(|&(edge, _)| Some(edge) == advice.step_of);
        step.map(|(_, step)| step.time).unwrap_or_default()
    }

    /// Whether a click with `item` would go to the edge `step_of`, or with none to a mechanism.
    ///
    /// # Errors
    /// Where it would go instead.
    fn check_aim(
        self,
        user: EntityId,
        item: EntityId,
        step_of: Option<EdgeId>,
    ) -> Result<(), ClickError> {
        let rules = self.world().rules();
        let goes_first =
            |n| self.def().mechanisms().nth(n).is_some_and(|m| m.outranks_construction());
        match self.route(user, Some(item)) {
            Route::Mechanism(_, Offer::Refused(refusal)) => Err(ClickError::Refused(refusal)),
            Route::Edge(edge) if Some(edge) == step_of => Ok(()),
            // A repair, say, has to be got out of the way before the step is taken.
            Route::Mechanism(n, _) if step_of.is_none() || goes_first(n) => Ok(()),
            Route::Edge(_) if let Some(edge) = step_of => {
                Err(ClickError::Shadowed(rules[rules[edge].to].name))
            }
            _ => Err(ClickError::Astray),
        }
    }
}
