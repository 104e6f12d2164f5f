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

/// The buckets of the wheel. Most timers are due within this many ticks.
const WHEEL: usize = 256;

/// An index of the timers, which are saved with their entities. A cancelled one stays until it is due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timers {
    /// The timers of one tick in each bucket, by the tick's remainder.
    wheel: Vec<(Tick, Vec<Timer>)>,
    /// Those whose bucket was taken.
    overflow: BTreeMap<Tick, Vec<Timer>>,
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

    #[inline]
    pub(crate) fn start(&mut self, due: Tick, entity: Option<EntityId>) -> u64 {
        let serial = self.next_serial();
        self.resume(serial, due, entity);
        serial
    }

    #[inline]
    pub(crate) fn resume(&mut self, serial: u64, due: Tick, entity: Option<EntityId>) {
        match self.wheel.get_mut(due.0 as usize % WHEEL) {
            Some((tick, list)) if *tick == due && !list.is_empty() => list.push((serial, entity)),
            _ => self.list_for(due).push((serial, entity)),
        }
    }

    #[inline(never)]
    fn list_for(&mut self, due: Tick) -> &mut Vec<Timer> {
        self.wheel.resize_with(WHEEL, Default::default);
        let bucket = &mut self.wheel[due.0 as usize % WHEEL];
        if bucket.1.is_empty() {
            *bucket = (due, std::mem::take(&mut self.spare));
            return &mut bucket.1;
        }
        self.overflow.entry(due).or_default()
    }

    /// The timers of a tick, oldest first.
    pub(crate) fn take_due(&mut self, now: Tick) -> Option<Vec<Timer>> {
        let bucket = self.wheel.get_mut(now.0 as usize % WHEEL).filter(|(tick, _)| *tick == now);
        let mut due = bucket.map(|(_, list)| std::mem::take(list)).unwrap_or_default();
        due.extend(self.overflow.remove(&now).into_iter().flatten());
        due.sort_unstable();
        (!due.is_empty()).then_some(due)
    }

    pub(crate) fn recycle(&mut self, mut list: Vec<Timer>) {
        list.clear();
        // A long list that is kept for a short one would waste its memory.
        self.spare = if list.capacity() <= 1024 { list } else { Vec::new() };
    }
}
