//! Moves for the requirements that are not switches.

use hullwright_core::Name;

use super::{Advice, Move};
use crate::behaviour::{Condition, Effect, Named, Need, Requirement};
use crate::mechanisms::{Drainable, Refillable, WireGuard, Wires};
use crate::rules::{Access, Edge};
use crate::{EntityRef, Switch};

impl EntityRef<'_> {
    pub(super) fn first_remedy(
        self,
        condition: &Named<dyn Condition>,
        may_loop: bool,
    ) -> Option<Advice> {
        match condition.requirement().filter(|_| !condition.holds(self))? {
            Requirement::All(members) | Requirement::Any(members) => {
                members.iter().find_map(|member| self.first_remedy(member, may_loop))
            }
            requirement => self.remedy(requirement, may_loop),
        }
    }

    pub(crate) fn remedy(self, requirement: &Requirement, may_loop: bool) -> Option<Advice> {
        let offered =
            self.def().mechanisms().find_map(|mechanism| mechanism.remedy(self, requirement));
        match (offered.or_else(|| self.direct_remedy(requirement)), requirement) {
            (Some(next), _) => Some(Advice { next, step_of: None }),
            (None, _) if may_loop => {
                let rules = self.world().rules();
                let loops = self
                    .next_steps()
                    .map(|(edge, _)| edge)
                    .filter(|&e| rules[e].to == rules[e].from);
                let mut serving = loops.filter(|&edge| serves(&rules[edge], requirement));
                serving.find_map(|edge| self.advise_edge(edge, false).ok())
            }
            _ => None,
        }
    }

    /// `then`, or first a move that sets a switch for it.
    pub fn once_switched(self, switch: Switch, on: bool, then: Move) -> Option<Move> {
        Some(self.search(|now| now.has(switch) == on)?.unwrap_or(then))
    }

    pub(crate) fn once_accessible(self, container: Name, then: Move) -> Option<Move> {
        match self.def().container(container)?.access {
            Access::Free => self.once_switched(Switch::Locked, false, then),
            Access::WhenOpen => self.once_switched(Switch::Open, true, then),
            Access::Sealed => None,
        }
    }

    fn once_uncapped(self, then: Move) -> Option<Move> {
        if self.def().has_component("Openable") {
            self.once_switched(Switch::Open, true, then)
        } else {
            Some(then)
        }
    }

    fn direct_remedy(self, requirement: &Requirement) -> Option<Move> {
        let def = self.def();
        let drain = |solution| {
            def.mechanism().filter(|&&Drainable(name)| name == solution)?;
            self.once_uncapped(Move::Drain)
        };
        match *requirement {
            Requirement::Wires { cut } => {
                WireGuard::of(self).is_none_or(|guard| guard.accessible).then_some(())?;
                let wire = def.mechanism::<Wires>()?.first_not(self, cut)?;
                self.once_switched(Switch::PanelOpen, true, Move::Wire { wire, cut })
            }
            Requirement::Container { container, filled: false } => {
                self.contents(container).next().filter(|item| item.def().is_item)?;
                self.once_accessible(container, Move::TakeOut { container })
            }
            Requirement::Reagent { solution, reagent, quantity } => {
                def.mechanism().filter(|&&Refillable(name)| name == solution)?;
                let held = self.solution(solution).filter(|held| held.capacity >= quantity)?;
                match quantity - held.quantity(reagent) {
                    quantity if quantity > held.room() => drain(solution),
                    quantity => self.once_uncapped(Move::Pour { solution, reagent, quantity }),
                }
            }
            Requirement::Drained { solution } => {
                self.solution(solution).and_then(|_| drain(solution))
            }
            _ => None,
        }
    }
}

/// Whether going along an edge brings a requirement about.
fn serves(edge: &Edge, requirement: &Requirement) -> bool {
    let actions = edge.steps.iter().flat_map(|step| &step.completed).chain(&edge.completed);
    let mut effects = actions.filter_map(|action| action.effects()).flatten();
    let mut needs = edge.steps.iter().filter_map(|step| step.kind.need());
    let (container, fills) = match *requirement {
        Requirement::Container { container, filled } => (container, filled),
        Requirement::Switch { switch, on } => {
            return effects.any(|effect| matches!(*effect, Effect::Set { switch: s, on: o } if (s, o) == (switch, on)));
        }
        _ => return false,
    };
    needs.any(|need| fills && matches!(need, Need::Item { store, .. } if *store == Some(container)))
        || effects.any(|effect| match *effect {
            Effect::Empty { container: which, .. } => {
                !fills && which.is_none_or(|c| c == container)
            }
            Effect::DeleteContents { container: which } => !fills && which == container,
            Effect::SpawnInside { container: which, .. } => fills && which == container,
            Effect::MoveContents { from, to } => container == if fills { to } else { from },
            _ => false,
        })
}
