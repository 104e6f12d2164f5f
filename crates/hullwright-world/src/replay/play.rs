//! Plays a replay, and compares the world with it after every tick.

use std::fmt;
use std::sync::Arc;

use hullwright_construction::rehearsal::Observer;
use hullwright_core::Tick;
use hullwright_kernel::{Rules, World};
use hullwright_protocol::{RestoreError, StateHash};

use super::{Action, Replay, Step};

/// A replay that has played to its end with every checksum and the final hash as recorded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// The world at the end.
    pub world: World,
    /// Whether the content was the recorded one. If not, its differences did not matter here.
    pub is_same_content: bool,
}

/// Where a replay first went otherwise than it was recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick that differs. What a command changes is seen at the end of the next tick, or else in
    /// the final hash.
    pub tick: Tick,
    /// The line of the file that play had come to. After a restore, this tells equal ticks apart.
    pub line: usize,
    /// What differs.
    pub difference: Difference,
    /// The hash of the played world then.
    pub hash: StateHash,
    /// Whether the content was the recorded one. If not, that is the likely cause.
    pub is_same_content: bool,
}

/// What a [`Divergence`] was seen in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Difference {
    /// The checksum at the end of the tick.
    Checksum,
    /// The hash at the end of the replay.
    FinalHash,
    /// A recorded snapshot could not be restored.
    Restore(RestoreError),
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the replay first differs at tick {}", self.tick.0)?;
        match &self.difference {
            Difference::Checksum => {}
            Difference::FinalHash => f.write_str(", in its final hash")?,
            Difference::Restore(error) => write!(f, ", where a restore fails: {error}")?,
        }
        if self.is_same_content {
            Ok(())
        } else {
            f.write_str("; the content is not the recorded one")
        }
    }
}

impl std::error::Error for Divergence {}

impl Replay {
    /// Plays it in a new world, also if the content is not the recorded one. [`Replay::rules`] gives the
    /// rules for a replay that may carry prototypes. The observer sees every command and tick.
    ///
    /// # Errors
    /// The first tick that differs. Play stops there.
    pub fn play(
        &self,
        rules: &Arc<Rules>,
        observer: &mut dyn Observer,
    ) -> Result<Replayed, Divergence> {
        let is_same_content = rules.content().digest() == self.content;
        let world = World::with_settings(Arc::clone(rules), self.settings);
        let mut player = Player { world, observer, checksum: None };
        player.show();
        for step in &self.steps {
            if let Err(difference) = player.play(step) {
                let (tick, hash) = (player.world.now(), player.world.hash());
                return Err(Divergence {
                    tick,
                    line: step.line,
                    difference,
                    hash,
                    is_same_content,
                });
            }
        }
        Ok(Replayed { world: player.world, is_same_content })
    }
}

struct Player<'a> {
    world: World,
    observer: &'a mut dyn Observer,
    /// The last one that was recorded.
    checksum: Option<StateHash>,
}

impl Player<'_> {
    fn play(&mut self, step: &Step) -> Result<(), Difference> {
        while self.world.now() < step.tick {
            let events: Vec<_> = self.world.tick().collect();
            if let Action::Checksum(checksum) = step.action
                && self.world.now() == step.tick
            {
                self.checksum = Some(checksum);
            }
            let holds = self.checksum == Some(self.world.checksum());
            self.observer.happened(&events);
            self.observer.changed(&mut self.world);
            if !holds {
                return Err(Difference::Checksum);
            }
        }
        match &step.action {
            // Refused commands are recorded too. One that fares otherwise now shows in the state.
            Action::Command(command) => _ = self.world.apply(command.clone()),
            Action::Restore(snapshot) => {
                let rules = Arc::clone(self.world.rules());
                self.world.reload(rules, snapshot).map_err(Difference::Restore)?;
            }
            Action::End(hash) if *hash != self.world.hash() => return Err(Difference::FinalHash),
            Action::End(_) | Action::Checksum(_) => return Ok(()),
        }
        self.show();
        Ok(())
    }

    fn show(&mut self) {
        let events: Vec<_> = self.world.drain_events().collect();
        self.observer.happened(&events);
        self.observer.changed(&mut self.world);
    }
}
