//! Recordings of a world that can be kept in a file, played again and checked tick by tick.
//!
//! Call [`World::record`] before the first command, and [`Replay::of`] after the last.
//! [`Replay::to_text`] and [`Replay::parse`] write and read the file, and [`Replay::play`] names the first
//! tick at which the world differs from the recorded one.

mod file;
mod play;

use std::sync::Arc;

pub use file::{FileError, FileFault};
use hullwright_content::{Content, ContentDigest, Node, SourceFile};
use hullwright_core::Tick;
use hullwright_kernel::{Entry, Registry, Rules, World};
use hullwright_protocol::{Command, Settings, Snapshot, StateHash};
pub use play::{Difference, Divergence, Replayed};

/// All that was done to a world, with the checksums by which to tell where another run differs.
#[derive(Clone, Debug)]
pub struct Replay {
    content: ContentDigest,
    settings: Settings,
    /// Each list of prototypes that was added to the packs.
    prototypes: Vec<(Arc<SourceFile>, Node)>,
    /// The last one is an [`Action::End`], and no other.
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    /// Its line in the file, from 1.
    line: usize,
    /// The world's time when it is due. Only a restore turns that back.
    tick: Tick,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Command(Command),
    /// The checksum at the end of this tick, and of each later one until the next checksum.
    Checksum(StateHash),
    Restore(Box<Snapshot>),
    End(StateHash),
}

impl Replay {
    /// The version of the file format that is written, and the newest that is read.
    pub const VERSION: u32 = 1;
    /// The most ticks that a file may run.
    pub const MAX_TICKS: u64 = 10_000_000;
    /// The most bytes that a file may have.
    pub const MAX_BYTES: u64 = 256 << 20;
    /// The most lists of added prototypes that a file may have.
    pub const MAX_PROTOTYPE_LISTS: usize = 16;

    /// What has been done to a world since [`World::record`] was called, if it was.
    ///
    /// A replay has one content, the world's present one. Record afresh after reloading edited content.
    pub fn of(world: &World) -> Option<Self> {
        let content = world.rules().content();
        let prototypes = content.added_prototypes().to_vec();
        let (mut steps, mut tick) = (Vec::new(), Tick(0));
        let mut add = |tick, action| {
            steps.push(Step { line: 2 + prototypes.len() + steps.len(), tick, action });
        };
        for entry in world.recording()? {
            match entry {
                Entry::Ticks(ticks) => tick = Tick(tick.0 + ticks.0),
                Entry::Command(command) => add(tick, Action::Command(command.clone())),
                Entry::Checksum(checksum) => add(tick, Action::Checksum(*checksum)),
                Entry::Restore(snapshot) => {
                    add(tick, Action::Restore(snapshot.clone()));
                    tick = snapshot.header.now;
                }
            }
        }
        add(tick, Action::End(world.hash()));
        let settings = world.recording_settings()?;
        Some(Self { content: content.digest(), settings, prototypes, steps })
    }

    /// The [digest](Content::digest) of the content that it was recorded on.
    pub fn content(&self) -> ContentDigest {
        self.content
    }

    /// The seed and the tick rate that the world began with.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The commands in order, refused ones included, each with the world's time when it was applied.
    pub fn commands(&self) -> impl Iterator<Item = (Tick, &Command)> {
        self.steps.iter().filter_map(|step| match &step.action {
            Action::Command(command) => Some((step.tick, command)),
            _ => None,
        })
    }

    /// The time and the [hash](crate::WorldState::hash) of the recorded world at its end.
    pub fn end(&self) -> (Tick, StateHash) {
        match self.steps.last() {
            Some(&Step { tick, action: Action::End(hash), .. }) => (tick, hash),
            _ => unreachable!("every replay is made with an end"),
        }
    }

    /// The rules to [play](Replay::play) it on: `base`, with the prototypes that the replay carries.
    /// Only that of a scenario with its own prototypes has any, and only then is the registry used.
    pub fn rules(&self, base: &Arc<Rules>, registry: &Registry) -> Arc<Rules> {
        let mut content = None::<Content>;
        for (file, list) in &self.prototypes {
            content = Some(content.as_ref().unwrap_or(base.content()).with_prototypes(file, list));
        }
        content.map_or_else(|| Arc::clone(base), |own| Arc::new(Rules::compile(own, registry)))
    }
}
