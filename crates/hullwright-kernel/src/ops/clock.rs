//! Ticks, alarms and chance. A tick does only what is due.

use hullwright_core::{Count, EntityId, Name, Tick, Ticks};
use rand_pcg::rand_core::Rng;

use crate::behaviour::Occasion;
use crate::state::WorldState;
use crate::state::dispatch::{Phase, named};
use crate::storage::timers::Alarm;

impl WorldState {
    /// A number from `min` to `max`, from the world's own seeded generator.
    pub fn random(&mut self, min: Count, max: Count) -> Count {
        if max <= min {
            return min;
        }
        let choices = u128::from(max.0 - min.0) + 1;
        min + Count(((u128::from(self.random.next_u64()) * choices) >> 64) as u64)
    }

    /// A number that is above all that this world has given out, for a system's own ids.
    pub fn next_serial(&mut self) -> u64 {
        self.timers.next_serial()
    }

    /// Sets an alarm on an entity to go off after `delay`, and at least one tick. It replaces any alarm of
    /// the same name, and is saved with the entity.
    ///
    /// It goes to the system that [takes](crate::system::Setup::on_alarm) that name, or else to the
    /// entity's mechanisms as an [`Occasion::Alarm`].
    pub fn set_alarm(&mut self, entity: EntityId, name: Name, delay: Ticks) {
        let due = self.now + delay.max(Ticks(1));
        let timer = self.timers.start(due, Some(entity));
        if let Some(alarms) = self.edit(entity).map(|entity| &mut entity.details_mut().alarms) {
            alarms.retain(|alarm| alarm.name != name);
            alarms.push(Alarm { timer, due, name });
        }
    }

    /// Calls off an alarm.
    pub fn clear_alarm(&mut self, entity: EntityId, name: Name) {
        if let Some(details) = self.edit(entity).and_then(|entity| entity.details.as_mut()) {
            details.alarms.retain(|alarm| alarm.name != name);
        }
    }

    /// As [`WorldState::set_alarm`], for an alarm that belongs to no entity. It goes to the system that
    /// [takes](crate::system::Setup::on_world_alarm) its name.
    pub fn set_world_alarm(&mut self, name: Name, delay: Ticks) {
        self.clear_world_alarm(name);
        let due = self.now + delay.max(Ticks(1));
        self.alarms.push(Alarm { timer: self.timers.start(due, None), due, name });
    }

    /// Calls off an alarm of the world.
    pub fn clear_world_alarm(&mut self, name: Name) {
        self.alarms.retain(|alarm| alarm.name != name);
    }

    /// When the world's alarm of this name goes off.
    pub fn world_alarm_due(&self, name: Name) -> Option<Tick> {
        self.alarms.iter().find(|alarm| alarm.name == name).map(|alarm| alarm.due)
    }

    pub(crate) fn advance(&mut self) {
        self.run_phase(Phase::Start);
        self.now = self.now + Ticks(1);
        self.run_phase(Phase::Update);
        if let Some(due) = self.timers.take_due(self.now) {
            for batch in due.chunks(Self::BATCH) {
                self.prefetch_actors(batch.iter().filter_map(|&(_, entity)| entity));
                for &(timer, entity) in batch {
                    match entity {
                        Some(entity) if self.finish_work(entity, timer) => None,
                        Some(entity) => self.ring(entity, timer),
                        None => self.ring_world(timer),
                    };
                    self.settle();
                }
            }
            self.timers.recycle(due);
        }
        self.run_phase(Phase::End);
    }

    fn run_phase(&mut self, phase: Phase) {
        let mut next = 0;
        while let Some(&handler) = self.dispatch.ticks[phase as usize].get(next) {
            handler(self);
            self.settle();
            next += 1;
        }
    }

    fn name_of_due(&self, alarms: &[Alarm], timer: u64) -> Option<Name> {
        Some(alarms.iter().find(|alarm| (alarm.timer, alarm.due) == (timer, self.now))?.name)
    }

    fn ring(&mut self, entity: EntityId, timer: u64) -> Option<()> {
        let name = self.name_of_due(&self.entity(entity)?.details()?.alarms, timer)?;
        self.clear_alarm(entity, name);
        match named(&self.dispatch.alarms, name) {
            Some(handler) => handler(self, entity),
            None => self.notify(entity, Occasion::Alarm(name)),
        }
        Some(())
    }

    fn ring_world(&mut self, timer: u64) -> Option<()> {
        let name = self.name_of_due(&self.alarms, timer)?;
        // One that nothing takes stays, for when its system is back.
        let handler = named(&self.dispatch.world_alarms, name)?;
        self.clear_world_alarm(name);
        handler(self);
        Some(())
    }
}
