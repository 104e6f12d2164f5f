//! Timed actions. None is polled: whatever could spoil one marks its actor as disturbed, and the
//! work of those is checked again before the next thing happens.

use hullwright_core::view::Progress;
use hullwright_core::{
    Angle, EntityId, Length, Name, Position, Quantity, Seconds, Tick, Ticks, name,
};
use serde::{Deserialize, Serialize};

use super::clock::TimerId;
use super::{EntityRef, WorldState};
use crate::behaviour::Click;
use crate::mechanisms::Welder;
use crate::{Event, Interruption, Refusal, Switch, limits};

/// How far an actor may drift while working.
const DRIFT: Length = Length(300);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Work {
    pub(crate) timer: TimerId,
    pub(crate) job: Job,
    pub(crate) target: Option<EntityId>,
    item: Option<EntityId>,
    /// Present if the item is used as a tool.
    fuel: Option<Quantity>,
    hand: u8,
    origin: Position,
    distance: Length,
    start: Tick,
    pub(crate) end: Tick,
}

/// What happens when the work is done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Job {
    /// The click goes to construction again.
    Step,
    /// The click goes to the mechanism that offered work of this name.
    Mechanism(Name),
    /// The first edge of a recipe is completed.
    Craft(Craft),
    /// The craft recipe with this id is made, at the target if there is one.
    Make(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Craft {
    pub(crate) recipe: Name,
    /// The ghost, with its position and rotation. An item has none.
    pub(crate) site: Option<(EntityId, Position, Angle)>,
    /// The actor's container that holds the ingredients, one slot for each step.
    pub(crate) escrow: Name,
}

/// What became of work that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    /// It takes no time, so the caller completes it now.
    None,
    Started,
    /// The same work was under way, and has been cancelled instead.
    CalledOff,
}

impl Work {
    pub(super) fn progress(&self) -> Progress {
        let ghost = match self.job {
            Job::Craft(craft) => craft.site.map(|(ghost, ..)| ghost),
            _ => None,
        };
        Progress { target: self.target.or(ghost), start: self.start, end: self.end }
    }

    fn interruption(&self, user: EntityRef<'_>) -> Option<Interruption> {
        let (world, at) = (user.world(), user.position());
        let may_drift = self.fuel.is_some() && user.is(Switch::Weightless);
        if user.is(Switch::Incapacitated) {
            return Some(Interruption::Incapacitated);
        } else if !may_drift && !at.is_within(DRIFT, self.origin) {
            return Some(Interruption::Moved);
        }
        let Some(target) = world.entity(self.target?).filter(|&target| user.reach(target).is_ok())
        else {
            return Some(Interruption::TargetLost);
        };
        let distance = at.distance(target.position()).unwrap_or_default();
        let held = user.held();
        if !may_drift && distance.0.abs_diff(self.distance.0) > DRIFT.0.unsigned_abs() {
            Some(Interruption::Moved)
        } else if held.map(EntityRef::id) != self.item || user.active_hand() != self.hand {
            Some(Interruption::ItemLost)
        } else {
            Welder::check(held?, self.fuel?).err().map(|_| Interruption::NoFuel)
        }
    }
}

impl<'w> EntityRef<'w> {
    pub(crate) fn work(self) -> &'w [Work] {
        self.state.actor.as_ref().map_or(&[], |actor| &actor.work)
    }

    /// This actor's timed actions.
    pub fn tasks(self) -> impl Iterator<Item = Progress> + 'w {
        self.work().iter().map(Work::progress)
    }

    /// Whether this actor has a timed action under way, or a click that has not run yet.
    pub fn is_busy(self) -> bool {
        let mut queue = self.world().queue.iter();
        !self.work().is_empty() || queue.any(|queued| queued.trigger.user() == Some(self.id()))
    }
}

impl WorldState {
    /// Starts work on the target of a click. With `fuel`, the item is used as a tool.
    pub(crate) fn begin_work(
        &mut self,
        click: Click,
        job: Job,
        time: Seconds,
        fuel: Option<Quantity>,
    ) -> Result<Wait, Refusal> {
        let user = self.find(click.user)?;
        let is_same =
            |w: &&Work| (w.job, w.target, w.item) == (job, Some(click.target), click.item);
        if let Some(timer) = user.work().iter().find(is_same).map(|work| work.timer) {
            self.interrupt(click.user, timer, Interruption::Requested);
            return Ok(Wait::CalledOff);
        }
        let ticks = match click.item.and_then(|item| self.entity(item)).zip(fuel) {
            Some((tool, fuel)) => {
                Welder::check(tool, fuel)?;
                self.rate().ticks_at_speed(time, tool.def().tool.speed)
            }
            None => self.rate().ticks(time),
        };
        user.check_free_for(ticks)?;
        let wait = self.schedule(click.user, job, ticks, Some((click, fuel)));
        if let (Wait::None, Some((tool, fuel))) = (wait, click.item.zip(fuel)) {
            Welder::burn(self, tool, fuel);
        }
        Ok(wait)
    }

    /// Starts work that has been checked.
    pub(crate) fn schedule(
        &mut self,
        id: EntityId,
        job: Job,
        ticks: Ticks,
        click: Option<(Click, Option<Quantity>)>,
    ) -> Wait {
        let Some(user) = self.entity(id) else { return Wait::CalledOff };
        if ticks == Ticks(0) || user.has_tag(name!("InstantDoAfters")) {
            return Wait::None;
        }
        let (origin, hand, end) = (user.position(), user.active_hand(), self.now + ticks);
        let target = click.map(|(click, _)| click.target);
        let distance = target.and_then(|target| origin.distance(self.entity(target)?.position()));
        let work = Work {
            timer: self.timers.start(end, id),
            job,
            target,
            item: click.and_then(|(click, _)| click.item),
            fuel: click.and_then(|(_, fuel)| fuel),
            hand,
            origin,
            distance: distance.unwrap_or_default(),
            start: self.now,
            end,
        };
        if let Some(actor) = self.edit(id).and_then(|user| user.actor.as_mut()) {
            actor.work.push(work);
        }
        self.watch(id, target);
        self.show_work(&work);
        self.emit(Event::WorkStarted { user: id, target: work.progress().target, until: end });
        Wait::Started
    }

    pub(super) fn watch(&mut self, user: EntityId, target: Option<EntityId>) {
        if let Some(target) = target.and_then(|target| self.entities.get_mut(target)) {
            target.watchers.push(user);
        }
    }

    fn end_work(&mut self, user: EntityId, timer: TimerId) -> Option<Work> {
        let index = self.entity(user)?.work().iter().position(|work| work.timer == timer)?;
        let work = self.edit(user)?.actor.as_mut()?.work.remove(index);
        if let Some(target) = work.target.and_then(|target| self.entities.get_mut(target))
            && let Some(index) = target.watchers.iter().position(|&watcher| watcher == user)
        {
            target.watchers.swap_remove(index);
        }
        self.show_work(&work);
        Some(work)
    }

    /// A station shows that it is being worked at.
    fn show_work(&mut self, work: &Work) {
        if let (Job::Make(_), Some(station)) = (work.job, work.target) {
            self.touch(station);
            self.break_seal(station);
        }
    }

    /// Finishes the work of a timer, and says whether there was any.
    pub(super) fn finish_work(&mut self, user: EntityId, timer: TimerId) -> bool {
        let Some(work) = self.end_work(user, timer) else { return false };
        self.emit(Event::WorkFinished { user, target: work.progress().target });
        if let Some((tool, fuel)) = work.item.zip(work.fuel) {
            Welder::burn(self, tool, fuel);
        }
        let click = work.target.map(|target| Click { user, item: work.item, target });
        let outcome = match (work.job, click) {
            (Job::Craft(craft), _) => self.finish_craft(user, craft),
            (Job::Make(recipe), _) => self.finish_making(user, work.target, recipe),
            (Job::Step, Some(click)) => self.finish_step(click),
            (Job::Mechanism(name), Some(click)) => self.finish_mechanism(name, click),
            (_, None) => Ok(()),
        };
        self.report(Some(user), outcome);
        true
    }

    /// Passes on a refusal that came too late to be the answer to a command.
    pub(crate) fn report(&mut self, user: Option<EntityId>, outcome: Result<(), Refusal>) {
        if let (Some(user), Err(refusal)) = (user, outcome) {
            self.emit(Event::Refused { user, refusal: Box::new(refusal) });
        }
    }

    fn interrupt(&mut self, user: EntityId, timer: TimerId, cause: Interruption) {
        let Some(work) = self.end_work(user, timer) else { return };
        self.emit(Event::WorkCancelled { user, target: work.progress().target, cause });
        match (work.job, work.target) {
            (Job::Craft(craft), _) => self.drop_escrow(user, craft.escrow),
            (Job::Step, Some(target)) => self.release_edge(target),
            _ => {}
        }
    }

    fn interrupt_where(
        &mut self,
        user: EntityId,
        cause: impl Fn(&Work, EntityRef<'_>) -> Option<Interruption>,
    ) {
        while let Some((timer, cause)) = self.entity(user).and_then(|user| {
            user.work().iter().find_map(|work| Some((work.timer, cause(work, user)?)))
        }) {
            self.interrupt(user, timer, cause);
        }
    }

    /// Stops all timed actions of an actor.
    pub fn cancel_work(&mut self, user: EntityId, cause: Interruption) {
        self.interrupt_where(user, |_, _| Some(cause));
    }

    /// Stops the work that a blow spoils: all but putting something in.
    pub(crate) fn flinch(&mut self, user: EntityId) {
        let is_delicate =
            |work: &Work| work.fuel.is_some() || matches!(work.job, Job::Craft(_) | Job::Make(_));
        self.interrupt_where(user, |work, _| is_delicate(work).then_some(Interruption::Hurt));
    }

    /// Stops all work that has an entity as its target.
    pub(super) fn cancel_work_on(&mut self, target: EntityId) {
        let mut watchers =
            self.entities.get(target).map(|e| e.watchers.clone()).unwrap_or_default();
        watchers.sort_unstable();
        for user in watchers {
            self.interrupt_where(user, |work, _| {
                (work.target == Some(target)).then_some(Interruption::TargetLost)
            });
        }
    }

    pub(super) fn recheck_work(&mut self) {
        let mut users = std::mem::take(&mut self.disturbed);
        users.sort_unstable();
        users.dedup();
        for user in users.drain(..) {
            self.interrupt_where(user, Work::interruption);
        }
        if self.disturbed.is_empty() {
            self.disturbed = users;
        }
    }

    pub(super) fn disturb_worker(&mut self, id: EntityId) {
        if self.entity(id).is_some_and(|entity| !entity.work().is_empty()) {
            self.disturbed.push(id);
        }
    }

    pub(super) fn disturb_holder(&mut self, id: EntityId) {
        if let Some(holder) = self.entity(id).and_then(EntityRef::holder).map(EntityRef::id) {
            self.disturb_worker(holder);
        }
    }

    /// Marks all who work on or are this entity, or anything inside it.
    pub(super) fn disturb(&mut self, id: EntityId) {
        let mut pending = Vec::new();
        let mut next = Some(id);
        while let Some(id) = next {
            self.disturb_worker(id);
            if let Some(entity) = self.entities.get(id) {
                self.disturbed.extend_from_slice(&entity.watchers);
                let slots = entity.containers.iter().flat_map(|container| &container.slots);
                let inside =
                    slots.filter_map(|&slot| self.entities.get(self.slots.item(slot)?.entity?));
                let matters =
                    |e: &&super::Entity| !(e.watchers.is_empty() && e.containers.is_empty());
                pending.extend(inside.filter(matters).map(|entity| entity.id));
            }
            next = pending.pop();
        }
    }

    /// Marks all whose reach an obstacle may now cross. One end of a reach is always this near.
    pub(super) fn disturb_around(&mut self, id: EntityId) {
        let Some(obstacle) = self.entity(id).filter(|entity| entity.is_obstacle()) else { return };
        let tile = obstacle.position().tile();
        for near in tile.offset(-1, -1).through(tile.offset(1, 1)) {
            let mut index = 0;
            while let Some(&other) = self.space.ids_on(near).get(index) {
                match self.entities.get(other) {
                    // Nothing that an actor carries is reached by anyone else, or reaches out.
                    Some(actor)
                        if actor.actor.is_some()
                            && self.rules[actor.kind].containers.is_empty() =>
                    {
                        self.disturbed.extend_from_slice(&actor.watchers);
                        self.disturb_worker(other);
                    }
                    _ => self.disturb(other),
                }
                index += 1;
            }
        }
    }
}

impl EntityRef<'_> {
    /// Whether this actor can take on work of this length.
    pub(crate) fn check_free_for(self, ticks: Ticks) -> Result<(), Refusal> {
        if ticks > Ticks(0) && self.work().len() >= limits::TASKS {
            return Err(Refusal::over_limit("timed actions at once", limits::TASKS));
        }
        Ok(())
    }
}
