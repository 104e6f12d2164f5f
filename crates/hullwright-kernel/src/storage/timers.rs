use std::collections::BTreeMap;

use hullwright_core::{EntityId, Name, Tick};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    pub(crate) timer: u64,
    pub(crate) due: Tick,
    pub(crate) name: Name,
}

/// A timer's serial, and its entity unless it is the world's.
pub(crate) type Timer = (u64, Option<EntityId>);

/// An index of the timers, which are saved with their entities. A cancelled one stays until it is due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timers {
    due: BTreeMap<Tick, Vec<Timer>>,
    /// The list of a tick that is over, to be used again.
    spare: Vec<Timer>,
    pub(crate) last_serial: u64,
}

impl Timers {
    #[inline]
    pub(crate) fn next_serial(&mut self) -> u64 {
        self.last_serial = self.last_serial.wrapping_add(1);
        self.last_serial
    }

    pub(crate) fn start(&mut self, due: Tick, entity: Option<EntityId>) -> u64 {
        let serial = self.next_serial();
        self.resume(serial, due, entity);
        serial
    }

    pub(crate) fn resume(&mut self, serial: u64, due: Tick, entity: Option<EntityId>) {
        let list = self.due.entry(due).or_insert_with(|| std::mem::take(&mut self.spare));
        list.push((serial, entity));
    }

    /// The timers of a tick, oldest first.
    pub(crate) fn take_due(&mut self, now: Tick) -> Option<Vec<Timer>> {
        let mut due = self.due.remove(&now)?;
        due.sort_unstable();
        Some(due)
    }

    pub(crate) fn recycle(&mut self, mut list: Vec<Timer>) {
        list.clear();
        // A long list that is kept for a short one would waste its memory.
        self.spare = if list.capacity() <= 1024 { list } else { Vec::new() };
    }
}
