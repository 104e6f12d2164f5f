use std::ops::Deref;
use std::sync::Arc;

use hullwright_core::view::ViewBatch;
use hullwright_core::{EntityId, Region, TickRate, Ticks};
use serde::{Deserialize, Serialize};

use crate::cargo::DisplayChanges;
use crate::{
    Act, Command, EntityRef, Event, Outcome, Refusal, RestoreError, Rules, Snapshot, WorldState,
};

/// What a world is started with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The seed of its random numbers.
    pub seed: u64,
    /// Its ticks in a second.
    pub rate: TickRate,
}

/// A running simulation: commands go in and events come out.
///
/// It can be read through [`WorldState`], but changed only by [`World::apply`] and [`World::tick`],
/// so a list of those calls is a complete replay.
#[derive(Clone, Debug)]
pub struct World(WorldState);

impl World {
    /// An empty world with the default settings.
    pub fn new(rules: impl Into<Arc<Rules>>) -> Self {
        Self::with_settings(rules, Settings::default())
    }

    /// An empty world.
    pub fn with_settings(rules: impl Into<Arc<Rules>>, settings: Settings) -> Self {
        Self(WorldState::new(rules.into(), settings))
    }

    /// The world that a snapshot was taken of, on rules that may have been edited since.
    ///
    /// # Errors
    /// If the snapshot is damaged. What it names and the rules lack is kept, and [reported](Event::Missing).
    pub fn restore(rules: impl Into<Arc<Rules>>, from: &Snapshot) -> Result<Self, RestoreError> {
        WorldState::restore(rules.into(), from).map(Self)
    }

    /// Becomes the world that a snapshot was taken of. Unlike a [restored](World::restore) one, it goes
    /// on with the same view stream, so this is the way to load a save or edited content in front of
    /// a viewer. [`World::take_duct_displays`] and [`World::take_changed_regions`] start afresh.
    ///
    /// # Errors
    /// As [`World::restore`]. Nothing has changed then.
    pub fn reload(
        &mut self,
        rules: impl Into<Arc<Rules>>,
        from: &Snapshot,
    ) -> Result<(), RestoreError> {
        self.replace_with(Self::restore(rules, from)?);
        Ok(())
    }

    /// Becomes another world, but goes on with the same view stream.
    pub fn replace_with(&mut self, other: Self) {
        let old = std::mem::replace(&mut self.0, other.0);
        if !Arc::ptr_eq(old.rules(), self.rules()) {
            self.0.wake_all_crew();
        }
        self.0.take_over_view(old);
    }

    pub(crate) fn copy_in(&mut self, entity: EntityRef<'_>) -> Option<EntityId> {
        self.0.copy_in(entity.item(), entity.position().into())
    }

    /// Carries out a command. A click that construction takes is queued, and runs at the next tick.
    ///
    /// # Errors
    /// The reason why it was not carried out. Nothing has changed then, except that a recipe which
    /// lacks an ingredient drops those that it had gathered.
    pub fn apply(&mut self, command: Command) -> Result<Outcome, Refusal> {
        let outcome = self.0.execute(command);
        self.0.settle();
        outcome
    }

    /// Short for applying a [`Command::Act`].
    ///
    /// # Errors
    /// As [`World::apply`].
    pub fn act(&mut self, user: EntityId, act: Act) -> Result<Outcome, Refusal> {
        self.apply(Command::Act { user, act })
    }

    /// Applies a command that makes an entity or a ghost, and gives its id.
    ///
    /// # Errors
    /// As [`World::apply`], and [`Refusal::NothingHappens`] after a command that makes none.
    pub fn create(&mut self, command: Command) -> Result<EntityId, Refusal> {
        self.apply(command)?.entity().ok_or(Refusal::NothingHappens)
    }

    /// Advances by one tick, and gives all events since the tick before, in order.
    pub fn tick(&mut self) -> std::vec::Drain<'_, Event> {
        self.0.advance();
        self.drain_events()
    }

    /// Advances by some ticks, and gives their events.
    pub fn run(&mut self, ticks: Ticks) -> Vec<Event> {
        (0..ticks.0).for_each(|_| self.0.advance());
        self.drain_events().collect()
    }

    /// Gives the events that have not been handed out yet, without advancing.
    pub fn drain_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.0.events.drain(..)
    }

    /// What has changed in view since the last call. The first call gives everything.
    pub fn take_view(&mut self) -> ViewBatch {
        self.0.take_view()
    }

    /// How the boxes that draw ducts in three dimensions have changed since the last call. The first
    /// call gives all.
    pub fn take_duct_displays(&mut self) -> DisplayChanges {
        self.0.take_duct_displays()
    }

    /// Counts [changed regions](World::take_changed_regions) from now.
    pub fn track_changes(&mut self) {
        self.0.track_changes();
    }

    /// The regions that have changed since the last call, sorted. The first call gives all.
    pub fn take_changed_regions(&mut self) -> Vec<Region> {
        self.0.take_changed_regions()
    }
}

impl Deref for World {
    type Target = WorldState;

    fn deref(&self) -> &WorldState {
        &self.0
    }
}
