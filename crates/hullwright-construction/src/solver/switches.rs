//! Searches the settings of an entity's switches, which guard one another: a door must be shut to be
//! welded, and unwelded to be opened.

use hullwright_kernel::EntityRef;
use hullwright_kernel::behaviour::{Condition, Move, Named, Requirement, ToolUse};
use hullwright_mechanisms::{Control, Means};
use hullwright_protocol::{Need, Switch, Switches};

use super::shadowing::covers;
use crate::graph::EdgeId;
use crate::node_state::GraphEntity;

/// What a search for a setting found.
pub(super) enum Search {
    /// The present setting will do.
    Reached,
    /// This is the first move of the shortest way to one that will.
    First(Move),
    /// No moves lead to one.
    Unreachable,
}

impl Search {
    pub(super) fn is_reachable(&self) -> bool {
        !matches!(self, Self::Unreachable)
    }
}

/// `then`, or first a move that sets a switch for it.
pub(super) fn once_switched(
    entity: EntityRef<'_>,
    switch: Switch,
    on: bool,
    then: Move,
) -> Option<Move> {
    match search(entity, |now| now.has(switch) == on) {
        Search::Reached => Some(then),
        Search::First(first) => Some(first),
        Search::Unreachable => None,
    }
}

/// Searches for the nearest setting that is a `goal`.
pub(super) fn search(entity: EntityRef<'_>, goal: impl Fn(Switches) -> bool) -> Search {
    let mut controls: Vec<_> = entity.def().mechanisms_of::<Control>().collect();
    controls.sort_by_key(|control| control.means.trouble());
    let mut reached: Vec<(Switches, Option<Move>)> = vec![(entity.switches(), None)];
    let mut next = 0;
    while let Some((now, first)) = reached.get(next).cloned() {
        if goal(now) {
            return first.map_or(Search::Reached, Search::First);
        }
        for &&Control { switch, on, means, .. } in &controls {
            let (own, is_taken) = match means {
                Means::Hand => (Move::Set { switch, on }, false),
                Means::Signal(signal) => (Move::Signal(signal), false),
                Means::Tool(ToolUse { quality, fuel, .. }) => {
                    let is_taken =
                        is_taken_before(entity, None, &Need::Tool { quality, fuel }, now);
                    (Move::Tool { quality, fuel }, is_taken)
                }
            };
            let after = now.with(switch, on);
            if !is_taken
                && reached.iter().all(|&(seen, _)| seen != after)
                && entity.def().unmet_guard(now, switch, on).is_none()
            {
                reached.push((after, first.clone().or(Some(own))));
            }
        }
        next += 1;
    }
    Search::Unreachable
}

/// Whether a condition would hold with these switches, if all that is `fixable` were fixed.
pub(super) fn would_hold(
    entity: EntityRef<'_>,
    condition: &Named<dyn Condition>,
    switches: Switches,
    fixable: &dyn Fn(&Requirement) -> bool,
) -> bool {
    match condition.requirement() {
        Some(Requirement::All(all)) => all.iter().all(|c| would_hold(entity, c, switches, fixable)),
        Some(Requirement::Any(any)) => any.iter().any(|c| would_hold(entity, c, switches, fixable)),
        Some(&Requirement::Switch { switch, on }) if switches.has(switch) != entity.is(switch) => {
            switches.has(switch) == on
        }
        requirement => condition.holds(entity) || requirement.is_some_and(fixable),
    }
}

/// Whether an edge before `edge`, or with none any edge, would take whatever meets `need`.
pub(super) fn is_taken_before(
    entity: EntityRef<'_>,
    edge: Option<EdgeId>,
    need: &Need,
    switches: Switches,
) -> bool {
    let rules = entity.world().rules();
    entity.next_steps().take_while(|&(other, _)| Some(other) != edge).any(|(other, step)| {
        step.kind.need().is_some_and(|earlier| covers(earlier, need, rules))
            && rules[other].conditions.iter().all(|c| would_hold(entity, c, switches, &|_| false))
    })
}
