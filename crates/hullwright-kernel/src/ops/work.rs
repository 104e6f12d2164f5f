//! Timed actions. None is polled: whatever could spoil one marks its actor, and the work of those is
//! checked again before the next thing happens.

use std::num::NonZeroU32;
use std::sync::Arc;

use hullwright_core::{Decimal, EntityId, Length, Name, Quantity, Seconds, Ticks, name};
use hullwright_protocol::{Event, Interruption, Refusal, Switch};
use smallvec::SmallVec;

use crate::behaviour::Click;
use crate::state::dispatch::named;
use crate::state::{EntityRef, WorldState};
use crate::storage::entity::Flags;
use crate::work::{MECHANISM, Wait, Work, WorkKind, WorkStart};

/// How far an actor may drift while working.
const DRIFT: Length = Length(300);

fn check_tool(tool: EntityRef<'_>, fuel: Quantity) -> Result<(), Refusal> {
    tool.def().mechanisms().try_for_each(|mechanism| mechanism.check_tool(tool, fuel))
}

/// Why some work cannot go on.
fn interruption(work: &Work, user: EntityRef<'_>) -> Option<Interruption> {
    let (world, at) = (user.world(), user.position());
    let may_drift = work.uses_tool && user.is(Switch::Weightless);
    if user.is(Switch::Incapacitated) {
        return Some(Interruption::Incapacitated);
    } else if !may_drift && !at.is_within(DRIFT, work.origin) {
        return Some(Interruption::Moved);
    }
    let target = world.entity(work.bound_target()?);
    let Some(target) = target.filter(|&target| user.reach(target).is_ok()) else {
        return Some(Interruption::TargetLost);
    };
    let distance = at.distance(target.position()).unwrap_or_default();
    let held = user.held();
    if !may_drift && distance.0.abs_diff(work.distance.0) > DRIFT.0.unsigned_abs() {
        Some(Interruption::Moved)
    } else if held.map(EntityRef::id) != work.item || user.active_hand() != work.hand {
        Some(Interruption::ItemLost)
    } else {
        check_tool(held?, work.tool_fuel()?).err().map(|_| Interruption::NoFuel)
    }
}

impl WorldState {
    #[inline]
    fn kind_of(&self, work: &Work) -> Option<WorkKind> {
        named(&self.dispatch.work, work.kind)
    }

    /// Starts work on the target of a click, or calls it off if the same is under way. With `fuel`, the
    /// item is used as a tool: its speed counts, and it pays at the end.
    ///
    /// # Errors
    /// If the tool cannot do it, or the actor has too much under way.
    pub fn begin_work(
        &mut self,
        click: Click,
        kind: Name,
        name: Name,
        time: Seconds,
        fuel: Option<Quantity>,
    ) -> Result<Wait, Refusal> {
        let user = self.find(click.user)?;
        let is_same =
            |w: &&Work| (w.kind, w.name, w.click(click.user)) == (kind, name, Some(click));
        if let Some(timer) = user.work().iter().find(is_same).map(|work| work.timer) {
            self.interrupt(click.user, timer, Interruption::Requested);
            return Ok(Wait::CalledOff);
        }
        let ticks = match fuel.and_then(|fuel| Some((self.entity(click.item?)?, fuel))) {
            Some((tool, fuel)) => {
                check_tool(tool, fuel)?;
                self.rate().ticks_at_speed(time, tool.def().tool.speed)
            }
            None => self.rate().ticks(time),
        };
        user.check_free_for(ticks)?;
        let start = WorkStart { kind, name, ticks, click: Some(click), fuel, shown_on: None };
        let wait = self.schedule_work(click.user, start);
        if let (Wait::None, Some((tool, fuel))) = (wait, click.item.zip(fuel)) {
            self.use_tool(tool, fuel);
        }
        Ok(wait)
    }

    fn use_tool(&mut self, tool: EntityId, fuel: Quantity) {
        let Some(found) = self.entity(tool).filter(|t| t.def().mechanisms().next().is_some())
        else {
            return;
        };
        let (kind, rules) = (found.kind(), Arc::clone(&self.rules));
        rules[kind].mechanisms().for_each(|mechanism| mechanism.use_tool(self, tool, fuel));
    }

    /// Has an actor do the timed work that they begin from now on `speed` times as fast. This is not saved, so
    /// a system sets it again on the hook `Loaded`.
    pub fn set_work_speed(&mut self, id: EntityId, speed: Decimal) {
        if let Some(actor) = self.entities.actor_mut(id) {
            let thousandths = (speed.millionths() / 1000).clamp(1, u32::MAX.into()) as u32;
            actor.speed = NonZeroU32::new(thousandths).filter(|_| thousandths != 1000);
        }
    }

    /// Starts work that has been checked.
    pub fn schedule_work(&mut self, id: EntityId, start: WorkStart) -> Wait {
        let Some(user) = self.entity(id) else { return Wait::CalledOff };
        if start.ticks == Ticks(0) || user.has_tag(name!("InstantDoAfters")) {
            return Wait::None;
        }
        let ticks = match self.entities.actor(user.data).and_then(|actor| actor.speed) {
            Some(speed) => Ticks(start.ticks.0.saturating_mul(1000).div_ceil(speed.get().into())),
            None => start.ticks,
        };
        let (origin, hand, end) = (user.position(), user.active_hand(), self.now + ticks);
        let bound = start.click.map(|click| click.target);
        let distance = bound.and_then(|target| origin.distance(self.entity(target)?.position()));
        let work = Work {
            timer: self.timers.start(end, Some(id)),
            kind: start.kind,
            name: start.name,
            target: bound.or(start.shown_on),
            is_bound: bound.is_some(),
            item: start.click.and_then(|click| click.item),
            start: self.now,
            end,
            uses_tool: start.fuel.is_some(),
            changes_target: named(&self.dispatch.work, start.kind)
                .is_some_and(|k| k.changes_target),
            fuel: start.fuel.unwrap_or_default(),
            hand,
            origin,
            distance: distance.unwrap_or_default(),
        };
        self.mark_changed(id);
        if let Some(actor) = self.entities.actor_mut(id) {
            actor.work.push(work);
            self.link_worker(id, &work);
        }
        self.show_work(&work);
        self.emit(Event::WorkStarted { user: id, target: work.target, until: end });
        Wait::Started
    }

    #[inline]
    pub(crate) fn link_worker(&mut self, user: EntityId, work: &Work) {
        if let Some(target) = work.bound_target().and_then(|target| self.entities.get_mut(target)) {
            target.add_worker(user.index() as u32);
        }
    }

    #[inline(always)]
    fn end_work(&mut self, user: EntityId, timer: u64) -> Option<Work> {
        let all = &mut self.entities.actor_mut(user)?.work;
        let index = all.iter().position(|work| work.timer == timer)?;
        let work = if index + 1 == all.len() { all.pop()? } else { all.remove(index) };
        self.mark_changed(user);
        if let Some(target) = work.bound_target().and_then(|target| self.entities.get_mut(target)) {
            target.remove_worker(user.index() as u32);
        }
        self.show_work(&work);
        Some(work)
    }

    #[inline]
    fn show_work(&mut self, work: &Work) {
        if let Some(target) = work.bound_target().filter(|_| work.changes_target) {
            self.break_seal(target);
        }
    }

    /// Finishes the work of a timer, and says whether there was any.
    pub(crate) fn finish_work(&mut self, user: EntityId, timer: u64) -> bool {
        let Some(work) = self.end_work(user, timer) else { return false };
        self.emit(Event::WorkFinished { user, target: work.target });
        if let Some((tool, fuel)) = work.item.zip(work.tool_fuel()) {
            self.use_tool(tool, fuel);
        }
        let outcome = match (self.kind_of(&work), work.click(user)) {
            (Some(kind), _) => (kind.finish)(self, user, work),
            (None, Some(click)) if work.kind == name!(MECHANISM) => {
                self.finish_mechanism(work.name, click)
            }
            (None, _) => Err(Refusal::NoSystem(work.kind)),
        };
        self.report_refusal(Some(user), outcome);
        true
    }

    /// Passes on a refusal that came too late to be the answer to a command.
    #[inline]
    pub fn report_refusal(&mut self, user: Option<EntityId>, outcome: Result<(), Refusal>) {
        if let (Some(user), Err(refusal)) = (user, outcome) {
            self.emit(Event::Refused { user, refusal: Box::new(refusal) });
        }
    }

    fn interrupt(&mut self, user: EntityId, timer: u64, cause: Interruption) {
        let Some(work) = self.end_work(user, timer) else { return };
        self.emit(Event::WorkCancelled { user, target: work.target, cause });
        if let Some(kind) = self.kind_of(&work) {
            (kind.cancel)(self, user, work);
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

    /// Stops the work that a blow spoils: that with a tool, and the [delicate](WorkKind::is_delicate).
    pub fn interrupt_for_damage(&mut self, user: EntityId) {
        self.interrupt_where(user, |work, user| {
            let is_delicate = user.world().kind_of(work).is_some_and(|kind| kind.is_delicate);
            (work.uses_tool || is_delicate).then_some(Interruption::Hurt)
        });
    }

    /// Stops all work that has an entity as its target.
    pub(crate) fn cancel_work_on(&mut self, target: EntityId) {
        let workers = self.entity(target).into_iter().flat_map(EntityRef::workers);
        let mut workers = Vec::from_iter(workers.map(EntityRef::id));
        workers.sort_unstable();
        for user in workers {
            self.interrupt_where(user, |work, _| {
                (work.bound_target() == Some(target)).then_some(Interruption::TargetLost)
            });
        }
    }

    #[inline]
    pub(crate) fn recheck_work(&mut self) {
        if self.work_to_check.is_empty() {
            return;
        }
        let marked = self.work_to_check.drain(..).filter_map(|index| self.entities.at(index));
        let mut users: SmallVec<[EntityId; 8]> = marked.map(|user| user.id).collect();
        users.sort_unstable();
        users.dedup();
        users.into_iter().for_each(|user| self.interrupt_where(user, interruption));
    }

    /// Marks an actor's work to be checked again.
    #[inline]
    pub(crate) fn check_work_of(&mut self, id: EntityId) {
        if self.entity(id).is_some_and(|entity| !entity.work().is_empty()) {
            self.work_to_check.push(id.index() as u32);
        }
    }

    pub(crate) fn check_work_of_holder(&mut self, id: EntityId) {
        if let Some(holder) = self.entity(id).and_then(EntityRef::holder).map(EntityRef::id) {
            self.check_work_of(holder);
        }
    }

    /// Marks all who work on or are this entity, or anything inside it.
    #[inline]
    pub(crate) fn check_work_within(&mut self, id: EntityId) {
        let mut marked = std::mem::take(&mut self.work_to_check);
        self.entity(id).into_iter().for_each(|entity| mark_within(entity, &mut marked));
        self.work_to_check = marked;
    }

    /// Marks all whose reach an obstacle may now cross. One end of a reach is always this near.
    pub(crate) fn check_work_around(&mut self, id: EntityId) {
        let obstacle = self.entity(id).filter(|entity| entity.data.flags.contains(Flags::OBSTACLE));
        let Some(near) = obstacle.map(|obstacle| obstacle.covers().grown()) else { return };
        let mut marked = std::mem::take(&mut self.work_to_check);
        self.space.find_between(near.low(), near.high(), |cell| {
            for near in self.space.entities_in(cell).iter().filter_map(|&n| self.entity_at(n)) {
                // Nothing that an actor carries is reached by anyone else, or reaches out.
                if near.is_actor() && near.def().containers.is_empty() {
                    mark(near, &mut marked);
                } else {
                    mark_within(near, &mut marked);
                }
            }
            None::<()>
        });
        self.work_to_check = marked;
    }
}

#[inline]
fn mark(entity: EntityRef<'_>, marked: &mut Vec<u32>) {
    if !entity.work().is_empty() {
        marked.push(entity.id().index() as u32);
    }
    if entity.data.has_workers() {
        marked.extend(entity.data.workers());
    }
}

#[inline]
fn mark_within(outermost: EntityRef<'_>, marked: &mut Vec<u32>) {
    mark(outermost, marked);
    let mut holders = SmallVec::<[_; 4]>::new();
    let mut next = Some(outermost).filter(|entity| entity.data.containers.is_some());
    while let Some(holder) = next {
        for inner in holder.all_contents().filter_map(|item| item.entity()) {
            mark(inner, marked);
            holders.extend(Some(inner).filter(|inner| inner.data.containers.is_some()));
        }
        next = holders.pop();
    }
}
