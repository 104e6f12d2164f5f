//! What happens when a command, a step or a timer is over, and the guard against one that never is.

use std::mem::ManuallyDrop;

use hullwright_core::EntityId;
use hullwright_protocol::Event;

use crate::limits;
use crate::rules::KindId;
use crate::state::{Chain, EntityRef, WorldState};
use crate::storage::journal::{Change, Changes, bits};

impl WorldState {
    /// Tells the host, and the systems that listen, that something happened.
    #[inline(always)]
    pub fn emit(&mut self, event: Event) {
        // With nothing to drop if growing panics, the event is built in its place and never copied.
        let event = ManuallyDrop::new(event);
        while self.events.len() == self.events.capacity() {
            self.events.reserve(1);
        }
        self.events.push(ManuallyDrop::into_inner(event));
    }

    /// Puts a change to an entity in the journal, if any system listens to it.
    #[inline]
    pub(crate) fn note(
        &mut self,
        what: Changes,
        id: EntityId,
        change: impl FnOnce(EntityRef<'_>) -> Change,
    ) {
        if self.journal.is_heard(what)
            && let Some(entity) = self.entity(id)
            && let audience @ 1.. = self.journal.audience(what, entity.kind())
        {
            let change = change(entity);
            self.journal.note(audience, change);
        }
    }

    #[inline]
    fn is_quiet(&self) -> bool {
        self.deferred_deletes.is_empty()
            && self.work_to_check.is_empty()
            && self.events_heard.is_none_or(|heard| heard == self.events.len())
    }

    /// Finishes a command, a step or a timer: deletes what was to be deleted later, checks timed actions
    /// that may have been spoilt, and lets systems hear what has changed, until nothing more does.
    ///
    /// The kernel calls it. A system that does many things in one tick calls it after each. Inside a
    /// mechanism or while the world is settling already, it does nothing.
    #[inline]
    pub fn settle(&mut self) {
        if self.chain.is_settling || self.chain.depth > 0 {
            return;
        } else if !self.is_quiet() || self.journal.pending != 0 {
            self.run_until_quiet();
        }
        self.chain = Chain::default();
    }

    #[inline(never)]
    fn run_until_quiet(&mut self) {
        self.chain.is_settling = true;
        let mut most_unheard = usize::MAX;
        for round in 0..=limits::CHAIN_LENGTH {
            let mut next = 0;
            while let Some(&(entity, cause)) = self.deferred_deletes.get(next) {
                self.delete(entity, cause);
                next += 1;
            }
            self.deferred_deletes.clear();
            self.recheck_work();
            self.tell_events();
            if self.journal.pending != 0 {
                let last = self.dispatch.last_to_settle;
                self.settle_systems(!last);
                if self.is_quiet() && self.journal.pending & !last == 0 {
                    self.settle_systems(last);
                }
            }
            if self.is_quiet() && self.journal.pending == 0 {
                return;
            }
            // What multiplies would fill the memory long before the rounds are over. One large command
            // may leave any amount, so the first rounds set the measure.
            if round == 3 {
                most_unheard = 2 * self.unheard() + limits::UNHEARD;
            } else if round > 3 && self.unheard() > most_unheard {
                break;
            }
        }
        self.give_up_settling();
    }

    /// How many changes and events the systems have yet to hear.
    #[cold]
    fn unheard(&self) -> usize {
        let changes: usize = bits(self.journal.pending).map(|n| self.journal.inbox(n).len()).sum();
        changes + self.events_heard.map_or(0, |heard| self.events.len().saturating_sub(heard))
    }

    /// Gives each of some systems one turn, if it has something pending when that comes.
    fn settle_systems(&mut self, mut among: u64) {
        while let Some(number) = bits(self.journal.pending & among).next() {
            among &= u64::MAX << number << 1;
            self.journal.pending &= !(1 << number);
            let system = self.dispatch.systems.at(number);
            let (on_change, on_settle) = (system.on_change, system.on_settle);
            if on_change.is_some() || on_settle.is_none() {
                let changes = std::mem::take(self.journal.inbox_mut(number));
                on_change.into_iter().for_each(|hear| changes.iter().for_each(|&c| hear(self, c)));
                self.journal.recycle(number, changes);
            }
            on_settle.into_iter().for_each(|settle| settle(self));
        }
    }

    fn tell_events(&mut self) {
        let Some(heard) = self.events_heard else { return };
        self.events_heard = Some(self.events.len());
        for number in heard..self.events.len() {
            let event = self.events[number].clone();
            for listener in 0..self.dispatch.events.len() {
                self.dispatch.events[listener](self, &event);
            }
        }
    }

    /// Drops what systems that set each other off without end have yet to hear.
    #[cold]
    fn give_up_settling(&mut self) {
        let pending = std::mem::take(&mut self.journal.pending);
        bits(pending).for_each(|number| self.journal.inbox_mut(number).clear());
        let system = bits(pending).next().map(|n| self.dispatch.systems.at(n).name);
        if !std::mem::replace(&mut self.chain.is_stopped, true) {
            self.emit(Event::Runaway { prototype: system.unwrap_or("events".into()), graph: None });
        }
        self.skip_events();
    }

    pub(crate) fn skip_events(&mut self) {
        self.events_heard = self.events_heard.map(|_| self.events.len());
    }

    /// Counts towards the [limit](limits::CHAIN_LENGTH) on what one command, step or timer sets off, and
    /// says whether that may go on. `blame` is named if it may not.
    #[inline]
    pub fn charge_chain(&mut self, blame: KindId, cost: u64) -> bool {
        self.chain.length = self.chain.length.saturating_add(cost);
        if self.chain.length > limits::CHAIN_LENGTH.into() {
            self.stop_chain(blame);
        }
        !self.chain.is_stopped
    }

    /// Runs something that can set itself off again, unless the chain is [too deep](limits::CHAIN_DEPTH).
    #[inline]
    pub fn nested(&mut self, entity: EntityId, run: impl FnOnce(&mut Self) -> Option<()>) {
        if self.chain.depth < limits::CHAIN_DEPTH {
            self.chain.depth += 1;
            run(self);
            self.chain.depth -= 1;
        } else if let Some(kind) = self.entities.get(entity).map(|entity| entity.kind) {
            self.stop_chain(kind);
        }
    }

    #[cold]
    pub(crate) fn stop_chain(&mut self, blame: KindId) {
        if !std::mem::replace(&mut self.chain.is_stopped, true) {
            let prototype = self.rules[blame].id;
            let hook = self.raise(crate::hooks::Runaway { kind: blame, graph: None });
            self.emit(Event::Runaway { prototype, graph: hook.graph });
        }
    }
}
