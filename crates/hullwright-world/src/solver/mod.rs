//! Works out the next move that brings an entity towards a node, from what behaviours declare.
//!
//! Ask [`EntityRef::advise`], make the move, and ask again. The answer allows for what happened in
//! between, so there is no plan to go stale.

mod moves;
mod remedy;
mod switches;

use hullwright_core::{Count, Kelvin, Name, Quantity};

pub(crate) use self::moves::Misfire;
use crate::behaviour::{ItemFilter, Need, Unknown};
use crate::mechanisms::PartAssembly;
use crate::rules::{EdgeId, NodeId};
use crate::{EntityRef, Switch};

/// One thing for a builder to do to an entity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Move {
    /// [Use](crate::Act::Use) a tool on it. A welder must be lit and hold `fuel`.
    Tool { quality: Name, fuel: Quantity },
    /// [Use](crate::Act::Use) `amount` of an item on it; `typical` is one that will do.
    Insert { filter: ItemFilter, amount: Count, typical: Option<Name> },
    /// [Set](crate::Act::Set) a switch by hand.
    Set { switch: Switch, on: bool },
    /// Cut or mend a [wire](crate::Act::Wire).
    Wire { wire: u32, cut: bool },
    /// [Take](crate::Act::Take) the first thing out of a container.
    TakeOut { container: Name },
    /// [Pour](crate::Act::Pour) in this much of a reagent.
    Pour { solution: Name, reagent: Name, quantity: Quantity },
    /// [Drain](crate::Act::Drain) it.
    Drain,
    /// Bring it to this temperature.
    Heat(Kelvin),
    /// Have the host send this signal.
    Signal(Name),
}

/// The next move, and what it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// What to do.
    pub next: Move,
    /// The edge whose step this move is. A move that only meets a condition has none.
    pub step_of: Option<EdgeId>,
}

/// Why there is no next move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Stuck {
    #[error("no edges lead from where it is to `{0}`")]
    NoPath(Name),
    #[error("the edge to `{0}` has no steps, so it can never be taken")]
    NoSteps(Name),
    #[error("the edge to `{to}` depends on {unknown}")]
    Unknown { to: Name, unknown: Unknown },
    #[error("the edge to `{to}` depends on `{name}`, which does not say what it needs")]
    Opaque { to: Name, name: Name },
    #[error("for the edge to `{to}` {wanted}, and no move brings that about")]
    Unmeetable { to: Name, wanted: String },
    #[error("no entity that can be held will do as {0}")]
    NoSupply(String),
    #[error("an earlier edge takes every click that the edge to `{0}` would")]
    Shadowed(Name),
}

impl EntityRef<'_> {
    /// The next move towards `target`, by the shortest way on which a move can be made.
    ///
    /// # Errors
    /// If there is none: what stands in the way of the shortest.
    pub fn advise(self, target: NodeId) -> Result<Advice, Stuck> {
        self.advise_avoiding(target, &mut Vec::new())
    }

    /// As [`EntityRef::advise`], with a memory: the edges in `blocked` are left out of every way, and
    /// those on which no move can be made are added to it. That keeps a builder from going back and
    /// forth between a dead end and the node before it.
    ///
    /// # Errors
    /// If there is no move: the first reason in `blocked`.
    pub(crate) fn advise_avoiding(
        self,
        target: NodeId,
        blocked: &mut Vec<(EdgeId, Stuck)>,
    ) -> Result<Advice, Stuck> {
        let rules = self.world().rules();
        if let Some((edge, _)) = self.progress() {
            return self
                .advise_edge(edge, true)
                .inspect_err(|stuck| blocked.push((edge, stuck.clone())));
        }
        let no_path = Stuck::NoPath(rules[target].name);
        let Some(here) = self.node_id() else { return Err(no_path) };
        let is_open = |edge: EdgeId| {
            rules[edge].to != here && blocked.iter().all(|(other, _)| *other != edge)
        };
        let is_playable =
            |edge: EdgeId| rules.unknown_on(edge).is_none() && !rules[edge].steps.is_empty();
        let length = |edge: EdgeId, usable: &dyn Fn(EdgeId) -> bool| {
            Some(rules.path_where(rules[edge].to, target, |e| is_open(e) && usable(e))?.len())
        };
        let mut ways = rules[here].edges.clone();
        ways.retain(|&edge| is_open(edge) && length(edge, &|_| true).is_some());
        ways.sort_by_cached_key(|&edge| {
            (length(edge, &is_playable).unwrap_or(usize::MAX), length(edge, &|_| true))
        });
        for edge in ways {
            match self.advise_edge(edge, true) {
                Ok(advice) => return Ok(advice),
                Err(stuck) => blocked.push((edge, stuck)),
            }
        }
        Err(blocked.first().map_or(no_path, |(_, stuck)| stuck.clone()))
    }

    /// The next move on one edge. With `may_loop`, an edge that returns to this node may serve it.
    pub(crate) fn advise_edge(self, id: EdgeId, may_loop: bool) -> Result<Advice, Stuck> {
        let rules = self.world().rules();
        let (edge, to) = (&rules[id], rules[rules[id].to].name);
        if let Some(unknown) = rules.unknown_on(id) {
            return Err(Stuck::Unknown { to, unknown });
        }
        let step = edge
            .steps
            .get(self.progress().map_or(0, |(_, step)| step))
            .ok_or(Stuck::NoSteps(to))?;
        let need = step.kind.need().ok_or(Stuck::Opaque { to, name: step.kind.name })?;
        let own = self
            .move_for(need)
            .ok_or_else(|| Stuck::Unmeetable { to, wanted: format!("it takes {need}") })?;

        let can_fix = |requirement: &_| self.remedy(requirement, may_loop).is_some();
        let is_clear = |now| !self.is_taken_before(Some(id), need, now);
        let holds = |now, fixable: &dyn Fn(&_) -> bool| {
            edge.conditions.iter().all(|condition| self.would_hold(condition, now, fixable))
        };
        if let Some(first) = self.search(|now| holds(now, &|_| false) && is_clear(now)) {
            let step = Advice {
                next: own,
                step_of: Some(id).filter(|_| !matches!(need, Need::Assembly(_))),
            };
            return Ok(first.map_or(step, |next| Advice { next, step_of: None }));
        }
        if self.search(|now| holds(now, &can_fix)).is_some() {
            let remedy = edge.conditions.iter().find_map(|c| self.first_remedy(c, may_loop));
            return remedy.ok_or(Stuck::Shadowed(to));
        }
        let mut unmet = edge.conditions.iter().filter(|condition| !condition.holds(self));
        let is_hopeless = |c: &&_| self.search(|now| self.would_hold(c, now, &can_fix)).is_none();
        Err(match unmet.clone().find(is_hopeless).or(unmet.next()) {
            Some(c) if c.requirement().is_none() => Stuck::Opaque { to, name: c.name },
            Some(condition) => Stuck::Unmeetable { to, wanted: condition.to_string() },
            None => Stuck::Shadowed(to),
        })
    }

    fn move_for(self, need: &Need) -> Option<Move> {
        Some(match *need {
            Need::Item { ref filter, amount, .. } => {
                Move::Insert { filter: filter.clone(), amount, typical: None }
            }
            Need::Tool { quality, fuel } => Move::Tool { quality, fuel },
            Need::Temperature { min, max } => {
                Move::Heat(self.temperature().map(|now| min.or(max).unwrap_or(now))?)
            }
            Need::Assembly(id) => {
                let tag = *self.def().mechanism::<PartAssembly>()?.missing(self, id)?.first()?;
                Move::Insert { filter: ItemFilter::tag(tag), amount: Count::ONE, typical: None }
            }
            Need::Signal(signal) => Move::Signal(signal),
        })
    }
}
