//! Who is awake, by the tick of the interval at which their turn comes.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::ops::{Bound, Range};

use hullwright_core::{Count, Face, Tick, Tile};

/// One face's go at giving, or with no face a machine's chore. Those of one tick run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    pub(super) tile: Tile,
    pub(super) face: Option<Face>,
}

/// A turn that is awake.
#[derive(Clone, Debug)]
pub(super) struct Lane {
    pub(super) turn: Turn,
    /// If it is a plain one, all that it needs, so that a busy tick reads one array and the slots.
    pub(super) plain: Option<Plain>,
}

/// A route with no filter, rival or special machine, between slots that are numbered in a row.
#[derive(Clone, Debug)]
pub(super) struct Plain {
    pub(super) from: Range<u32>,
    pub(super) to: Range<u32>,
    pub(super) budget: Count,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Phase {
    /// In order.
    pub(super) lanes: Vec<Lane>,
    /// Those to be worked out afresh, whether or not they are among the lanes.
    woken: BTreeSet<Turn>,
}

impl Phase {
    pub(super) fn is_empty(&self) -> bool {
        self.lanes.is_empty() && self.woken.is_empty()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub(super) phases: Vec<Phase>,
    /// A list to reuse.
    pub(super) spare: Vec<Lane>,
    /// Whether anything was woken since this was last cleared.
    pub(super) has_woken: bool,
}

impl Schedule {
    pub(super) fn new(interval: NonZeroU32) -> Self {
        Self {
            phases: vec![Phase::default(); interval.get() as usize],
            spare: Vec::new(),
            has_woken: false,
        }
    }

    pub(super) fn phase_of(&self, tick: Tick) -> u32 {
        (tick.0 % self.phases.len() as u64) as u32
    }

    pub(super) fn len(&self) -> usize {
        let count = |phase: &Phase| {
            phase.woken.len()
                + phase.lanes.iter().filter(|l| !phase.woken.contains(&l.turn)).count()
        };
        self.phases.iter().map(count).sum()
    }

    /// Has a turn run when it is next due, with nothing that was cached about it.
    pub(super) fn wake(&mut self, phase: u32, turn: Turn) {
        self.phases[phase as usize].woken.insert(turn);
        self.has_woken = true;
    }

    pub(super) fn next_woken(&self, phase: u32, after: Option<Turn>) -> Option<Turn> {
        let start = after.map_or(Bound::Unbounded, Bound::Excluded);
        self.phases[phase as usize].woken.range((start, Bound::Unbounded)).next().copied()
    }

    pub(super) fn forget(&mut self, phase: u32, turn: Turn) {
        self.phases[phase as usize].woken.remove(&turn);
    }
}
