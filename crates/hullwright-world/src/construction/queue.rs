//! Triggers wait in a queue, and are judged again when their turn comes.

use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId};

use crate::behaviour::{Click, ItemFilter, Need, Subject, Trigger};
use crate::rules::{EdgeId, Rules};
use crate::state::{BATCH, Building, Job, Wait};
use crate::{EntityRef, Event, Loss, Refusal, WorldState};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Queued {
    pub(crate) entity: EntityId,
    pub(crate) trigger: Trigger,
    /// Whether this is a click that comes back after its wait.
    has_waited: bool,
    /// The entry before this one for the same entity.
    previous: Option<u32>,
}

impl Queued {
    pub(crate) fn new(entity: EntityId, trigger: Trigger) -> Self {
        Self { entity, trigger, has_waited: false, previous: None }
    }
}

/// How much to split off for a step, or `None` if it takes a whole entity.
pub(super) fn split_amount(filter: &ItemFilter, amount: Count) -> Option<Count> {
    (matches!(filter, ItemFilter::Stack(_)) || amount > Count::ONE).then_some(amount)
}

impl WorldState {
    /// Offers a trigger to an entity's graph, and says whether a step will take it.
    pub fn trigger(&mut self, entity: EntityId, trigger: Trigger) -> bool {
        let is_taken = self.entity(entity).is_some_and(|e| e.edges_for(trigger).next().is_some());
        if is_taken {
            self.enqueue(entity, trigger, false);
        }
        is_taken
    }

    pub(super) fn enqueue(&mut self, entity: EntityId, trigger: Trigger, has_waited: bool) {
        let index = self.queue.len() as u32;
        let previous = self.entities.get_mut(entity).and_then(|e| e.last_queued.replace(index));
        self.queue.push(Queued { entity, trigger, has_waited, previous });
    }

    pub(crate) fn relink_queue(&mut self) {
        for queued in self.unlink_queue() {
            self.enqueue(queued.entity, queued.trigger, queued.has_waited);
        }
    }

    fn unlink_queue(&mut self) -> Vec<Queued> {
        for queued in &self.queue {
            self.entities.get_mut(queued.entity).into_iter().for_each(|e| e.last_queued = None);
        }
        std::mem::take(&mut self.queue)
    }

    pub(crate) fn drop_queued_clicks(&mut self, user: EntityId) {
        let is_theirs =
            |q: &Queued| matches!(q.trigger, Trigger::Click { user: by, .. } if by == user);
        if self.queue.iter().any(is_theirs) {
            self.queue = self.unlink_queue();
            self.queue.retain(|queued| !is_theirs(queued));
            self.relink_queue();
        }
    }

    /// Passes what is queued for an entity to the one that replaces it.
    pub(super) fn move_queued(&mut self, old: EntityId, new: EntityId) {
        let last = self.entities.get_mut(old).and_then(|old| old.last_queued.take());
        self.entities.get_mut(new).into_iter().for_each(|new| new.last_queued = last);
        let mut next = last;
        while let Some(queued) = next.and_then(|index| self.queue.get_mut(index as usize)) {
            queued.entity = new;
            next = queued.previous;
        }
    }

    pub(crate) fn finish_step(&mut self, click: Click) -> Result<(), Refusal> {
        let trigger = Trigger::Click { user: click.user, item: click.item };
        let target = self.find(click.target)?;
        if target.edges_for(trigger).next().is_none() {
            let refusal = target.misfit(trigger);
            self.release_edge(click.target);
            return Err(refusal);
        }
        self.enqueue(click.target, trigger, true);
        Ok(())
    }

    pub(crate) fn run_queue(&mut self) {
        if self.queue.is_empty() {
            return;
        }
        let rules = Arc::clone(&self.rules);
        let mut index = 0;
        while let Some(&queued) = self.queue.get(index as usize) {
            if (index as usize).is_multiple_of(BATCH) {
                let batch = self.queue[index as usize..].iter().take(BATCH);
                self.warm_sites(batch.clone().map(|queued| queued.entity));
                self.warm(batch.filter_map(|queued| queued.trigger.user()));
            }
            if let Some(entity) = self.entities.get_mut(queued.entity) {
                entity.last_queued.take_if(|last| *last == index);
            }
            let outcome = self.run_queued(&rules, queued);
            self.release_edge(queued.entity);
            self.report(queued.trigger.user(), outcome);
            self.settle();
            index += 1;
        }
        self.queue.clear();
    }

    fn run_queued(&mut self, rules: &Rules, queued: Queued) -> Result<(), Refusal> {
        let Queued { entity, trigger, has_waited, .. } = queued;
        let target = self.find(entity)?;
        if let Trigger::Click { user, item } = trigger {
            let actor = self.find(user)?;
            actor.check_can_act()?;
            if actor.held().map(EntityRef::id) != item {
                return Err(Refusal::HandEmpty);
            } else if !has_waited {
                actor.reach(target)?;
            }
        }
        let mut failure = None;
        for attempt in 0.. {
            let target = self.find(entity)?;
            let Some(edge) = target.edges_for(trigger).nth(attempt) else { break };
            let step = target.progress().map_or(0, |(_, step)| step);
            let wait = match trigger {
                Trigger::Click { user, item } if !has_waited => {
                    let step = &rules[edge].steps[step];
                    let fuel = match step.kind.need() {
                        Some(&Need::Tool { fuel, .. }) => Some(fuel),
                        _ => None,
                    };
                    self.begin_work(
                        Click { user, item, target: entity },
                        Job::Step,
                        step.time,
                        fuel,
                    )
                }
                _ => Ok(Wait::None),
            };
            match wait {
                Ok(Wait::None) => self.complete_step(rules, entity, (edge, step), trigger),
                Ok(Wait::Started) => self.select(entity, Some((edge, step))),
                Ok(Wait::CalledOff) => {}
                Err(refusal) => {
                    failure.get_or_insert(refusal);
                    continue;
                }
            }
            return Ok(());
        }
        Err(failure.map_or_else(|| self.find(entity).map(|e| e.misfit(trigger)), Ok)?)
    }

    pub(crate) fn select(&mut self, entity: EntityId, progress: Option<(EdgeId, usize)>) {
        if let Some(building) = self.edit(entity).and_then(|entity| entity.building.as_mut()) {
            building.edge = progress.map(|(edge, _)| edge);
            building.step = progress.map_or(0, |(_, step)| step as u32);
        }
        self.break_seal(entity);
    }

    /// Opens all edges again, if no step has been done and nobody is at work on the first.
    pub(crate) fn release_edge(&mut self, id: EntityId) {
        let Some(entity) = self.entity(id) else { return };
        let Some(Building { edge: Some(_), step: 0, .. }) = entity.state.building else { return };
        let watchers = entity.state.watchers.iter().filter_map(|&user| self.entity(user));
        let mut work = watchers.flat_map(EntityRef::work);
        if !work.any(|work| (work.job, work.target) == (Job::Step, Some(id))) {
            self.select(id, None);
        }
    }

    fn complete_step(
        &mut self,
        rules: &Rules,
        entity: EntityId,
        (edge_id, index): (EdgeId, usize),
        trigger: Trigger,
    ) {
        let (edge, user) = (&rules[edge_id], trigger.user());
        let (step, subject) = (&edge.steps[index], Subject { entity, user });
        let (from, to) = (rules[edge.from].name, rules[edge.to].name);
        self.select(entity, Some((edge_id, index)));
        if let Some(need) = step.kind.need() {
            self.pay(entity, need, trigger);
        }
        step.kind.complete(self, entity, trigger);
        self.emit(Event::StepCompleted { entity, user, to, step: index as u32 });
        self.run_actions(&step.completed, subject);

        // Any action may have deleted the entity, or moved it to another node.
        let is_on_edge = |world: &Self| {
            world.entity(entity).and_then(EntityRef::progress) == Some((edge_id, index))
        };
        if index + 1 < edge.steps.len() {
            if is_on_edge(self) {
                self.select(entity, Some((edge_id, index + 1)));
            }
        } else if is_on_edge(self) {
            self.emit(Event::EdgeCompleted { entity, user, from, to });
            self.note_arrival(entity, to);
            self.run_actions(&edge.completed, subject);
            if is_on_edge(self) {
                self.change_node(entity, edge.to, user);
            }
        }
    }

    /// Takes the ingredient of a step from the hand that clicked.
    fn pay(&mut self, entity: EntityId, need: &Need, trigger: Trigger) -> Option<()> {
        let Need::Item { filter, amount, store } = need else { return None };
        let slot = self.entities.get(trigger.item()?)?.slot;
        let item = self.take_ingredient(slot, split_amount(filter, *amount))?;
        match *store {
            Some(container) => {
                self.own_container(entity, container);
                self.put(item, Place::Inside(entity, container));
            }
            None => self.unmake(item, Loss::Consumed),
        }
        Some(())
    }
}
