//! Searches the settings of an entity's switches, which guard one another: a door must be shut to be
//! welded, and unwelded to be opened.

use super::Move;
use crate::behaviour::{Condition, Named, Need, Requirement, ToolUse};
use crate::mechanisms::{Control, Means};
use crate::rules::EdgeId;
use crate::{EntityRef, Switches};

impl EntityRef<'_> {
    /// The first move of the shortest way to a setting that is a `goal`: `Some(None)` if the present
    /// one is, and `None` if there is no way.
    pub(super) fn search(self, goal: impl Fn(Switches) -> bool) -> Option<Option<Move>> {
        let mut controls: Vec<_> = self.def().mechanisms_of::<Control>().collect();
        controls.sort_by_key(|control| control.means.trouble());
        let mut reached = vec![(self.switches(), None)];
        let mut next = 0;
        loop {
            let (now, first): (Switches, Option<Move>) = reached.get(next)?.clone();
            if goal(now) {
                return Some(first);
            }
            for &&Control { switch, on, means, .. } in &controls {
                let (own, is_taken) = match means {
                    Means::Hand => (Move::Set { switch, on }, false),
                    Means::Signal(signal) => (Move::Signal(signal), false),
                    Means::Tool(ToolUse { quality, fuel, .. }) => {
                        let is_taken =
                            self.is_taken_before(None, &Need::Tool { quality, fuel }, now);
                        (Move::Tool { quality, fuel }, is_taken)
                    }
                };
                let after = now.with(switch, on);
                if !is_taken
                    && reached.iter().all(|&(seen, _)| seen != after)
                    && self.def().unmet_guard(now, switch, on).is_none()
                {
                    reached.push((after, first.clone().or(Some(own))));
                }
            }
            next += 1;
        }
    }

    /// Whether a condition would hold with these switches, if all that is `fixable` were fixed.
    pub(super) fn would_hold(
        self,
        condition: &Named<dyn Condition>,
        switches: Switches,
        fixable: &dyn Fn(&Requirement) -> bool,
    ) -> bool {
        match condition.requirement() {
            Some(Requirement::All(all)) => {
                all.iter().all(|c| self.would_hold(c, switches, fixable))
            }
            Some(Requirement::Any(any)) => {
                any.iter().any(|c| self.would_hold(c, switches, fixable))
            }
            Some(&Requirement::Switch { switch, on })
                if switches.has(switch) != self.is(switch) =>
            {
                switches.has(switch) == on
            }
            requirement => condition.holds(self) || requirement.is_some_and(fixable),
        }
    }

    /// Whether an edge before `edge`, or with none any edge, would take whatever meets `need`.
    pub(super) fn is_taken_before(
        self,
        edge: Option<EdgeId>,
        need: &Need,
        switches: Switches,
    ) -> bool {
        let rules = self.world().rules();
        self.next_steps().take_while(|&(other, _)| Some(other) != edge).any(|(other, step)| {
            let is_alike = match (step.kind.need(), need) {
                (Some(Need::Tool { quality: a, .. }), Need::Tool { quality: b, .. }) => a == b,
                (
                    Some(Need::Item { filter: a, amount: m, .. }),
                    Need::Item { filter: b, amount: n, .. },
                ) => a == b && m <= n,
                _ => false,
            };
            is_alike
                && rules[other].conditions.iter().all(|c| self.would_hold(c, switches, &|_| false))
        })
    }
}
