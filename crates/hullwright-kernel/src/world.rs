mod recording;

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use hullwright_core::view::ViewBatch;
use hullwright_core::{EntityId, Region, Ticks};
use hullwright_protocol::{
    Act, Command, Event, Outcome, Refusal, RestoreError, Settings, Snapshot,
};
pub use recording::Entry;
use recording::{Checksums, Recording};

use crate::hooks::RulesChanged;
use crate::rules::Rules;
use crate::state::{EntityRef, WorldState};

/// A running simulation: commands go in and events come out.
///
/// It can be read through [`WorldState`], but changed only by [`World::apply`] and [`World::tick`],
/// so a list of those calls is a complete replay.
#[derive(Clone, Debug)]
pub struct World {
    state: WorldState,
    checksums: Checksums,
    recording: Option<Recording>,
}

impl World {
    fn around(state: WorldState) -> Self {
        Self { state, checksums: Checksums::default(), recording: None }
    }

    /// An empty world with the default settings.
    pub fn new(rules: impl Into<Arc<Rules>>) -> Self {
        Self::with_settings(rules, Settings::default())
    }

    /// An empty world.
    pub fn with_settings(rules: impl Into<Arc<Rules>>, settings: Settings) -> Self {
        let mut state = WorldState::new(rules.into(), settings);
        state.start_systems(|_| true);
        state.settle();
        Self::around(state)
    }

    /// The world that a snapshot was taken of, on rules that may have been edited since.
    ///
    /// # Errors
    /// If the snapshot is damaged, or has state that its system cannot read. What it names and the rules lack is kept, and [reported](Event::Missing).
    pub fn restore(rules: impl Into<Arc<Rules>>, from: &Snapshot) -> Result<Self, RestoreError> {
        WorldState::restore(rules.into(), Cow::Borrowed(from)).map(Self::around)
    }

    /// As [`World::restore`], in less memory: each region of the snapshot is freed once it is in.
    ///
    /// # Errors
    /// As [`World::restore`].
    pub fn from_snapshot(
        rules: impl Into<Arc<Rules>>,
        from: Snapshot,
    ) -> Result<Self, RestoreError> {
        WorldState::restore(rules.into(), Cow::Owned(from)).map(Self::around)
    }

    /// Becomes the world that a snapshot was taken of. Unlike a [restored](World::restore) one, it goes
    /// on with the same view stream, so this is the way to load a save or edited content in front of
    /// a viewer. [`World::take_changed_regions`], and what systems give out in the same way, start afresh.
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

    /// Becomes another world, but goes on with the same view stream and [recording](World::record).
    pub fn replace_with(&mut self, other: Self) {
        let old = std::mem::replace(&mut self.state, other.state);
        self.checksums = Checksums::default();
        self.state.dirty.iter_mut().for_each(|dirty| dirty.unhashed = None);
        if !Arc::ptr_eq(old.rules(), self.rules()) {
            self.state.raise(RulesChanged);
            self.state.settle();
        }
        self.state.take_over_view(old);
        self.record_state();
    }

    /// A new world with a copy of an entity, for trying things out. It also has the entity's floor and what
    /// is anchored on its tile.
    ///
    /// # Errors
    /// If the tile is none that a world can have.
    pub fn excerpt(entity: EntityRef<'_>) -> Result<(Self, EntityId), Refusal> {
        let (source, at) = (entity.world(), entity.position());
        let (mut world, tile) = (Self::new(Arc::clone(source.rules())), at.tile());
        world.apply(Command::SetGrid { grid: at.grid, pose: Default::default() })?;
        let floor = source.floor(tile).map(|floor| floor.id);
        let covered = entity.covers();
        world.apply(Command::SetFloor { from: covered.low(), to: covered.high(), floor })?;
        for other in source.anchored_on(tile).filter(|other| other.id() != entity.id()) {
            world.state.copy_in(other.item(), other.position().into());
        }
        let copy = world.state.copy_in(entity.item(), at.into());
        Ok((world, copy.ok_or(Refusal::NoEntity(entity.id()))?))
    }

    /// Lends the state for taking what a system has gathered for the host. Change nothing that is saved:
    /// that would be in no replay.
    pub fn lend_state<T>(&mut self, take: impl FnOnce(&mut WorldState) -> T) -> T {
        take(&mut self.state)
    }

    fn advance(&mut self) {
        self.state.advance();
        if self.recording.is_some() {
            self.record_tick();
        }
    }

    /// Carries out a command. A system may only queue it, as construction does a click.
    ///
    /// # Errors
    /// The reason why it was not carried out. Nothing has changed then, except that a recipe which
    /// lacks an ingredient drops those that it had gathered, and that a region which a system refuses on
    /// the hook [`Loaded`](crate::system::hooks::Loaded) is in the world.
    #[inline]
    pub fn apply(&mut self, command: Command) -> Result<Outcome, Refusal> {
        match self.recording {
            None => self.state.run_command(command),
            Some(_) => self.apply_and_record(command),
        }
    }

    /// Short for applying a [`Command::Act`].
    ///
    /// # Errors
    /// As [`World::apply`].
    #[inline]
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
        self.advance();
        self.drain_events()
    }

    /// Advances by some ticks, and gives their events.
    pub fn run(&mut self, ticks: Ticks) -> Vec<Event> {
        (0..ticks.0).for_each(|_| self.advance());
        self.drain_events().collect()
    }

    /// Gives the events that have not been handed out yet, without advancing.
    pub fn drain_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.state.events_heard = self.state.events_heard.map(|_| 0);
        self.state.events.drain(..)
    }

    /// What has changed in view since the last call. The first call gives everything.
    pub fn take_view(&mut self) -> ViewBatch {
        self.state.take_view()
    }

    /// Counts [changed regions](World::take_changed_regions) from now, beginning with any that restoring the world changed.
    pub fn track_changes(&mut self) {
        let dirty = self.state.dirty();
        dirty.unsaved = Some(std::mem::take(&mut dirty.upgraded));
    }

    /// The regions that have changed since the last call, sorted. The first call gives all.
    pub fn take_changed_regions(&mut self) -> Vec<Region> {
        self.state.take_changed_regions()
    }
}

impl Deref for World {
    type Target = WorldState;

    #[inline]
    fn deref(&self) -> &WorldState {
        &self.state
    }
}
