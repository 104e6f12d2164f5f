//! Who gets a click: a mechanism that outranks construction, an edge, or another mechanism.

use std::sync::Arc;

use hullwright_core::{EntityId, Name};

use crate::behaviour::{Click, Mechanism, Offer, Trigger};
use crate::rules::{EdgeId, Step};
use crate::state::{Job, Wait};
use crate::{EntityRef, Refusal, WorldState};

/// What a click would go to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// The next step of this edge.
    Edge(EdgeId),
    /// The mechanism at this index of [`EntityDef::mechanisms`](crate::rules::EntityDef::mechanisms).
    Mechanism(usize, Offer),
    /// Nothing.
    Nowhere,
}

impl<'w> EntityRef<'w> {
    /// What a click by `user` with `item` would go to, if the entity is in reach.
    pub fn route(self, user: EntityId, item: Option<EntityId>) -> Route {
        let click = Click { user, item, target: self.id() };
        let offer = |first: bool| {
            let ranked = self.def().mechanisms().enumerate();
            ranked
                .filter(|(_, mechanism)| mechanism.outranks_construction() == first)
                .find_map(|(n, mechanism)| Some(Route::Mechanism(n, mechanism.offer(self, click)?)))
        };
        let edge = || self.edges_for(Trigger::Click { user, item }).next().map(Route::Edge);
        offer(true).or_else(edge).or_else(|| offer(false)).unwrap_or(Route::Nowhere)
    }

    /// The steps that could come next, each with its edge, whether or not its conditions hold.
    pub fn next_steps(self) -> impl Iterator<Item = (EdgeId, &'w Step)> {
        let rules = self.world().rules();
        let (selected, step) = self.progress().map_or((None, 0), |(edge, step)| (Some(edge), step));
        let open =
            self.node().filter(|_| selected.is_none()).into_iter().flat_map(|node| &node.edges);
        let edges = selected.into_iter().chain(open.copied());
        edges.filter_map(move |edge| Some((edge, rules[edge].steps.get(step)?)))
    }

    /// The edges that would take a trigger, in order.
    pub(crate) fn edges_for(self, trigger: Trigger) -> impl Iterator<Item = EdgeId> + 'w {
        let rules = self.world().rules();
        let fitting = self.next_steps().filter(move |(_, step)| step.kind.accepts(self, trigger));
        let edges = fitting.map(|(edge, _)| edge);
        edges.filter(move |&edge| rules[edge].conditions.iter().all(|c| c.holds(self)))
    }

    /// Why no edge takes a trigger.
    pub(super) fn misfit(self, trigger: Trigger) -> Refusal {
        let rules = self.world().rules();
        let fitting = self.next_steps().filter(|(_, step)| step.kind.accepts(self, trigger));
        let mut conditions = fitting.flat_map(|(edge, _)| &rules[edge].conditions);
        if let Some(unmet) = conditions.find(|condition| !condition.holds(self)) {
            return Refusal::ConditionUnmet { condition: unmet.name, wanted: unmet.to_string() };
        }
        let mut wanted = Vec::new();
        for text in self.next_steps().map(|(_, step)| step.kind.to_string()) {
            if !wanted.contains(&text) {
                wanted.push(text);
            }
        }
        if wanted.is_empty() { Refusal::NothingHappens } else { Refusal::StepDoesNotFit { wanted } }
    }
}

impl WorldState {
    /// A click that is taken also turns the actor towards it.
    pub(crate) fn click(&mut self, user: EntityId, target: EntityId) -> Result<(), Refusal> {
        let facing = self.find(user)?.position().direction_to(self.find(target)?.position());
        self.deliver(user, target)?;
        if let Some(facing) = facing {
            self.rotate(user, facing.into());
        }
        Ok(())
    }

    fn deliver(&mut self, user: EntityId, target: EntityId) -> Result<(), Refusal> {
        let (actor, found) = (self.find(user)?, self.find(target)?);
        if found.ghost().is_some() {
            return self.build_ghost(user, target);
        }
        actor.reach(found)?;
        let item = actor.held().map(EntityRef::id);
        let (click, trigger) = (Click { user, item, target }, Trigger::Click { user, item });
        match found.route(user, item) {
            Route::Edge(_) => self.enqueue(target, trigger, false),
            Route::Nowhere => return Err(found.misfit(trigger)),
            Route::Mechanism(_, Offer::Refused(refusal)) => return Err(refusal),
            Route::Mechanism(index, offer) => {
                let (rules, kind) = (Arc::clone(&self.rules), found.def().kind);
                let wait = match offer {
                    Offer::Work(name, work) => {
                        self.begin_work(click, Job::Mechanism(name), work.time, Some(work.fuel))?
                    }
                    _ => Wait::None,
                };
                if let (Wait::None, Some(mechanism)) = (wait, rules[kind].mechanisms().nth(index)) {
                    mechanism.perform(self, click);
                }
            }
        }
        Ok(())
    }

    /// After a wait, the mechanism must make the same offer again.
    pub(crate) fn finish_mechanism(&mut self, work: Name, click: Click) -> Result<(), Refusal> {
        let (rules, target) = (Arc::clone(&self.rules), self.find(click.target)?);
        let mut refusal = Refusal::NothingHappens;
        let offers_it = |mechanism: &&dyn Mechanism| match mechanism.offer(target, click) {
            Some(Offer::Work(name, _)) => name == work,
            Some(Offer::Refused(reason)) => {
                refusal = reason;
                false
            }
            _ => false,
        };
        let mechanism = rules[target.def().kind].mechanisms().find(offers_it);
        mechanism.ok_or(refusal)?.perform(self, click);
        Ok(())
    }
}
