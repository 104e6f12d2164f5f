//! Ticks and timers. A tick does only what is due.

use std::collections::BTreeMap;

use hullwright_core::{EntityId, Name, Tick, Ticks};
use serde::{Deserialize, Serialize};

use super::{BATCH, EntityRef, WorldState};
use crate::behaviour::Occasion;

/// Tells apart all timed actions and alarms of a world. Those due together go off oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TimerId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub(super) timer: TimerId,
    pub(super) due: Tick,
    name: Name,
}

/// An index of the timers, which are saved with their entities. A cancelled one stays until it is due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timers {
    due: BTreeMap<Tick, Vec<(TimerId, EntityId)>>,
    pub(super) last: TimerId,
}

impl Timers {
    /// A number that is above all earlier ones.
    pub(crate) fn next_serial(&mut self) -> u64 {
        self.last.0 = self.last.0.wrapping_add(1);
        self.last.0
    }

    pub(crate) fn start(&mut self, due: Tick, entity: EntityId) -> TimerId {
        self.next_serial();
        self.resume(self.last, due, entity);
        self.last
    }

    pub(crate) fn resume(&mut self, timer: TimerId, due: Tick, entity: EntityId) {
        self.due.entry(due).or_default().push((timer, entity));
    }
}

impl EntityRef<'_> {
    /// Whether an alarm of this name is set.
    pub fn has_alarm(self, name: Name) -> bool {
        self.alarm_due(name).is_some()
    }

    /// When the alarm of this name goes off.
    pub fn alarm_due(self, name: Name) -> Option<Tick> {
        self.details()?.alarms.iter().find(|alarm| alarm.name == name).map(|alarm| alarm.due)
    }
}

impl WorldState {
    /// Sends an entity's mechanisms an [`Occasion::Alarm`] after `delay`, and at least one tick. It
    /// replaces any alarm of the same name.
    pub fn set_alarm(&mut self, entity: EntityId, name: Name, delay: Ticks) {
        self.clear_alarm(entity, name);
        let due = self.now + delay.max(Ticks(1));
        let timer = self.timers.start(due, entity);
        if let Some(entity) = self.edit(entity) {
            entity.details_mut().alarms.push(Alarm { timer, due, name });
        }
    }

    /// Calls off an alarm.
    pub fn clear_alarm(&mut self, entity: EntityId, name: Name) {
        if let Some(details) = self.edit(entity).and_then(|entity| entity.details.as_mut()) {
            details.alarms.retain(|alarm| alarm.name != name);
        }
    }

    pub(crate) fn advance(&mut self) {
        // Clicks come first, so that work of one second ends one second after its click.
        self.run_queue();
        self.now = self.now + Ticks(1);
        self.tick_cargo();
        let mut due = self.timers.due.remove(&self.now).unwrap_or_default();
        due.sort_unstable();
        for batch in due.chunks(BATCH) {
            self.warm(batch.iter().map(|&(_, entity)| entity));
            for &(timer, entity) in batch {
                if !self.finish_work(entity, timer) && !self.think(entity, timer) {
                    self.ring(entity, timer);
                }
                self.settle();
            }
        }
        self.run_queue();
    }

    fn ring(&mut self, entity: EntityId, timer: TimerId) -> Option<()> {
        let alarms = &self.entity(entity)?.details()?.alarms;
        let name = alarms.iter().find(|alarm| (alarm.timer, alarm.due) == (timer, self.now))?.name;
        self.clear_alarm(entity, name);
        self.notify(entity, Occasion::Alarm(name));
        Some(())
    }
}
