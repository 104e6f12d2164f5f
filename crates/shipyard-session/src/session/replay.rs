//! Shows the last battle again, from the world's own recording of it, and then puts the present back.

use hullwright::prelude::*;
use hullwright::world::{Entry, Snapshot};

use crate::protocol::BattleView;

/// What was done to the world in a battle, and what the players were shown after each tick.
#[derive(Debug, Default)]
pub(super) struct Recording {
    pub(super) entries: Vec<Entry>,
    pub(super) views: Vec<BattleView>,
}

#[derive(Debug)]
pub(super) struct Replay {
    present: Snapshot,
    next_entry: usize,
    /// The ticks that have been shown, and the number at which the next entry is due.
    ticks: u64,
    due: u64,
}

impl Replay {
    pub(super) fn start(world: &mut World, recording: &Recording) -> Self {
        let mut replay = Self { present: world.snapshot(), next_entry: 0, ticks: 0, due: 0 };
        replay.catch_up(world, recording);
        replay
    }

    /// Follows a tick of the world, and says whether there is more to show.
    pub(super) fn tick(&mut self, world: &mut World, recording: &Recording) -> bool {
        self.ticks += 1;
        self.catch_up(world, recording);
        self.ticks < self.due
    }

    fn catch_up(&mut self, world: &mut World, recording: &Recording) {
        while self.due <= self.ticks
            && let Some(entry) = recording.entries.get(self.next_entry)
        {
            self.next_entry += 1;
            match entry {
                // It fares as it did then.
                Entry::Command(command) => _ = world.apply(command.clone()),
                Entry::Restore(snapshot) => restore(world, snapshot),
                Entry::Ticks(ticks) => self.due += ticks.0,
                Entry::Checksum(_) => {}
            }
        }
    }

    pub(super) fn view(&self, recording: &Recording) -> Option<BattleView> {
        let view = recording.views.get(self.ticks as usize).or(recording.views.last())?;
        Some(BattleView { is_replay: true, ..view.clone() })
    }

    pub(super) fn stop(self, world: &mut World) {
        restore(world, &self.present);
    }
}

fn restore(world: &mut World, snapshot: &Snapshot) {
    world.reload(world.rules().clone(), snapshot).expect("a world opens its own snapshot");
}
