//! Keeps all that is done to a world, with checksums by which to tell where another run differs.

use foldhash::HashMap;
use hullwright_core::{Region, Tick, Ticks};
use hullwright_protocol::{Command, Outcome, Refusal, Settings, Snapshot, StateHash};

use super::World;
use crate::ops::digest;

/// One thing that was done to a world while it was [recorded](World::record).
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// A command was applied. It may have been refused.
    Command(Command),
    /// Some ticks were run.
    Ticks(Ticks),
    /// The world became this one.
    Restore(Box<Snapshot>),
    /// After the tick before this entry, and until the next such entry, the world had this
    /// [checksum](World::checksum) at the end of every tick.
    Checksum(StateHash),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Recording {
    settings: Settings,
    entries: Vec<Entry>,
    last_checksum: Option<StateHash>,
}

/// The digest of each region, so that only those that change are hashed again.
#[derive(Clone, Debug, Default)]
pub(super) struct Checksums {
    regions: HashMap<Region, u64>,
    sum: u64,
}

impl World {
    /// Starts a new recording. Unless the world is new, its first entry is the world as it is now.
    pub fn record(&mut self) {
        self.recording = Some(Recording { settings: self.settings(), ..Recording::default() });
        if self.snapshot() != Self::with_settings(self.rules().clone(), self.settings()).snapshot()
        {
            self.record_state();
        }
    }

    /// What has been recorded, if [`World::record`] has been called.
    pub fn recording(&self) -> Option<&[Entry]> {
        Some(&self.recording.as_ref()?.entries)
    }

    /// Ends the recording, and gives what it holds.
    pub fn stop_recording(&mut self) -> Option<Vec<Entry>> {
        Some(self.recording.take()?.entries)
    }

    /// The settings that the world had when the recording began. A restore may have changed them since.
    pub fn recording_settings(&self) -> Option<Settings> {
        Some(self.recording.as_ref()?.settings)
    }

    /// A digest of the whole state but for the time. Unlike the [hash](crate::WorldState::hash), it costs
    /// only as much as has changed since the last call, so it can be taken every tick.
    pub fn checksum(&mut self) -> StateHash {
        let state = &mut self.state;
        let changed = match state.dirty().unhashed.replace(Default::default()) {
            Some(changed) => Vec::from_iter(changed),
            None => state.regions().into_iter().chain(state.unloaded_regions()).collect(),
        };
        for region in changed {
            let own = match state.space.unloaded.get(&region) {
                Some(ids) => Some(digest(&(region, ids))),
                None => Some(state.snapshot_region(region))
                    .filter(|r| !r.is_blank())
                    .map(|r| digest(&r)),
            };
            let old = self.checksums.regions.insert(region, own.unwrap_or(0));
            let sum = self.checksums.sum.wrapping_sub(old.unwrap_or(0));
            self.checksums.sum = sum.wrapping_add(own.unwrap_or(0));
        }
        let mut header = state.header();
        header.now = Tick(0);
        StateHash(digest(&(header, self.checksums.sum)))
    }

    pub(super) fn record_state(&mut self) {
        if let Some(recording) = &mut self.recording {
            recording.entries.push(Entry::Restore(self.state.snapshot().into()));
        }
    }

    #[inline(never)]
    pub(super) fn apply_and_record(&mut self, command: Command) -> Result<Outcome, Refusal> {
        let outcome = self.state.run_command(command.clone());
        // Only this program knows the type that could not be read, so a replay would write over the value.
        let is_left_out =
            matches!((&command, &outcome), (Command::SetData { .. }, Err(Refusal::Unreadable(_))));
        if let Some(recording) = self.recording.as_mut().filter(|_| !is_left_out) {
            recording.entries.push(Entry::Command(command));
        }
        outcome
    }

    pub(super) fn record_tick(&mut self) {
        let checksum = self.checksum();
        let Some(Recording { entries, last_checksum, .. }) = &mut self.recording else { return };
        match entries.last_mut() {
            Some(Entry::Ticks(ticks)) => ticks.0 += 1,
            _ => entries.push(Entry::Ticks(Ticks(1))),
        }
        if last_checksum.replace(checksum) != Some(checksum) {
            entries.push(Entry::Checksum(checksum));
        }
    }
}
