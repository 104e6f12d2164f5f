//! Chooses an edge, and the next move on it.

use hullwright_core::Count;
use hullwright_kernel::EntityRef;
use hullwright_kernel::behaviour::{Condition, Effect, Move, Named, Requirement};
use hullwright_mechanisms::PartAssembly;
use hullwright_protocol::{ItemFilter, Need};

use super::advice::{Advice, Stuck};
use super::remedy::{direct_remedy, offered_by};
use super::switches::{Search, is_taken_before, search, would_hold};
use crate::graph::{Edge, EdgeId, GraphRules, NodeId, unknown_on};
use crate::node_state::GraphEntity;

pub(super) fn advise_avoiding(
    entity: EntityRef<'_>,
    target: NodeId,
    blocked: &mut Vec<(EdgeId, Stuck)>,
) -> Result<Advice, Stuck> {
    let rules = entity.world().rules();
    if let Some((edge, _)) = entity.progress() {
        return advise_edge(entity, edge, true)
            .inspect_err(|stuck| blocked.push((edge, stuck.clone())));
    }
    let no_path = Stuck::NoPath(rules[target].name);
    let Some(here) = entity.node_id() else { return Err(no_path) };
    let is_open =
        |edge: EdgeId| rules[edge].to != here && blocked.iter().all(|(other, _)| *other != edge);
    let is_playable =
        |edge: EdgeId| unknown_on(rules, edge).is_none() && !rules[edge].steps.is_empty();
    let length = |edge: EdgeId, usable: &dyn Fn(EdgeId) -> bool| {
        Some(rules.path_where(rules[edge].to, target, |e| is_open(e) && usable(e))?.len())
    };
    let mut ways = rules[here].edges.clone();
    ways.retain(|&edge| is_open(edge) && length(edge, &|_| true).is_some());
    ways.sort_by_cached_key(|&edge| {
        (length(edge, &is_playable).unwrap_or(usize::MAX), length(edge, &|_| true))
    });
    for edge in ways {
        match advise_edge(entity, edge, true) {
            Ok(advice) => return Ok(advice),
            Err(stuck) => blocked.push((edge, stuck)),
        }
    }
    Err(blocked.first().map_or(no_path, |(_, stuck)| stuck.clone()))
}

/// The next move on one edge. With `may_loop`, an edge that returns to this node may serve it.
pub(crate) fn advise_edge(
    entity: EntityRef<'_>,
    id: EdgeId,
    may_loop: bool,
) -> Result<Advice, Stuck> {
    let rules = entity.world().rules();
    let (edge, to) = (&rules[id], rules[rules[id].to].name);
    if let Some(unknown) = unknown_on(rules, id) {
        return Err(Stuck::Unknown { to, unknown });
    }
    let step =
        edge.steps.get(entity.progress().map_or(0, |(_, step)| step)).ok_or(Stuck::NoSteps(to))?;
    let need = step.kind.need().ok_or(Stuck::Opaque { to, name: step.kind.name })?;
    let own = move_for(entity, need)
        .ok_or_else(|| Stuck::Unmeetable { to, wanted: format!("it takes {need}") })?;

    let can_fix = |requirement: &_| remedy(entity, requirement, may_loop).is_some();
    let is_clear = |now| !is_taken_before(entity, Some(id), need, now);
    let holds = |now, fixable: &dyn Fn(&_) -> bool| {
        edge.conditions.iter().all(|condition| would_hold(entity, condition, now, fixable))
    };
    match search(entity, |now| holds(now, &|_| false) && is_clear(now)) {
        Search::Reached => {
            let step_of = Some(id).filter(|_| !matches!(need, Need::Assembly(_)));
            return Ok(Advice { next: own, step_of });
        }
        Search::First(next) => return Ok(Advice { next, step_of: None }),
        Search::Unreachable => {}
    }
    if search(entity, |now| holds(now, &can_fix)).is_reachable() {
        let first = edge.conditions.iter().find_map(|c| first_remedy(entity, c, may_loop));
        return first.ok_or(Stuck::Shadowed(to));
    }
    let mut unmet = edge.conditions.iter().filter(|condition| !condition.holds(entity));
    let is_hopeless =
        |c: &&_| !search(entity, |now| would_hold(entity, c, now, &can_fix)).is_reachable();
    Err(match unmet.clone().find(is_hopeless).or(unmet.next()) {
        Some(c) if c.requirement().is_none() => Stuck::Opaque { to, name: c.name },
        Some(condition) => Stuck::Unmeetable { to, wanted: condition.to_string() },
        None => Stuck::Shadowed(to),
    })
}

fn move_for(entity: EntityRef<'_>, need: &Need) -> Option<Move> {
    Some(match *need {
        Need::Item { ref filter, amount, .. } => {
            Move::Insert { filter: filter.clone(), amount, typical: None }
        }
        Need::Tool { quality, fuel } => Move::Tool { quality, fuel },
        Need::Temperature { min, max } => {
            Move::Heat(entity.temperature().map(|now| min.or(max).unwrap_or(now))?)
        }
        Need::Assembly(id) => {
            let tag = *entity.def().mechanism::<PartAssembly>()?.missing(entity, id)?.first()?;
            Move::Insert { filter: ItemFilter::tag(tag), amount: Count::ONE, typical: None }
        }
        Need::Signal(signal) => Move::Signal(signal),
        _ => return None,
    })
}

fn first_remedy(
    entity: EntityRef<'_>,
    condition: &Named<dyn Condition>,
    may_loop: bool,
) -> Option<Advice> {
    match condition.requirement().filter(|_| !condition.holds(entity))? {
        Requirement::All(members) | Requirement::Any(members) => {
            members.iter().find_map(|member| first_remedy(entity, member, may_loop))
        }
        requirement => remedy(entity, requirement, may_loop),
    }
}

pub(super) fn remedy(
    entity: EntityRef<'_>,
    requirement: &Requirement,
    may_loop: bool,
) -> Option<Advice> {
    let offered =
        entity.def().mechanisms().find_map(|mechanism| offered_by(mechanism, entity, requirement));
    match (offered.or_else(|| direct_remedy(entity, requirement)), requirement) {
        (Some(next), _) => Some(Advice { next, step_of: None }),
        (None, _) if may_loop => {
            let rules = entity.world().rules();
            let loops =
                entity.next_steps().map(|(edge, _)| edge).filter(|&e| rules[e].to == rules[e].from);
            let mut serving = loops.filter(|&edge| serves(&rules[edge], requirement));
            serving.find_map(|edge| advise_edge(entity, edge, false).ok())
        }
        _ => None,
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
