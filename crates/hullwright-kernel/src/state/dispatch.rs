//! All that systems have registered, as the kernel calls it.

mod entity_state;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use entity_state::{AnyEntityState, MissingIds};
pub use entity_state::{EntityState, Loading, Removal};
use hullwright_core::{EntityId, Name, NameMap, Region};
use hullwright_protocol::records::StateRecord;
use hullwright_protocol::{
    Act, Command, DataError, Event, Outcome, Payload, Refusal, RestoreError,
};

use crate::rules::{EntityDef, Rules};
use crate::state::{AnySystem, EntityRef, WorldState};
use crate::storage::entity::Work;
use crate::storage::journal::{Change, Changes, Interests};
use crate::type_map::TypeMap;

/// A part of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before the clock moves on.
    Start,
    /// After that, and before the timers that are due.
    Update,
    /// After the timers.
    End,
}

/// How one kind of work ends. Each function gets the actor.
#[derive(Clone, Copy, Debug)]
pub struct WorkKind {
    /// Runs when the time is over. A refusal reaches the actor as an event.
    pub finish: fn(&mut WorldState, EntityId, Work) -> Result<(), Refusal>,
    /// Runs when it is cut short.
    pub cancel: fn(&mut WorldState, EntityId, Work),
    /// Whether a blow stops it. One always stops work with a tool.
    pub is_delicate: bool,
    /// Whether the target looks different while it is worked on.
    pub changes_target: bool,
}

pub(crate) type Run = fn(&mut WorldState);
pub(crate) type RunOn = fn(&mut WorldState, EntityId);
/// `None` if the command is for another system.
pub(crate) type Answer = Option<Result<Outcome, Refusal>>;
pub(crate) type DefFilter = fn(&EntityDef) -> bool;
type CustomCommand = Arc<dyn Fn(&mut WorldState, &Payload) -> Result<(), Refusal> + Send + Sync>;
type CustomAct =
    Arc<dyn Fn(&mut WorldState, EntityId, &Payload) -> Result<(), Refusal> + Send + Sync>;
type CheckPayload = fn(&Payload) -> Result<(), Refusal>;

#[derive(Clone, Default)]
pub(crate) struct Dispatch {
    pub(crate) systems: TypeMap<SystemEntry>,
    /// A bit for each system that settles only once the others are quiet.
    pub(crate) last_to_settle: u64,
    pub(crate) entity_states: TypeMap<Arc<dyn AnyEntityState>>,
    pub(crate) region_states: Vec<Arc<dyn AnyRegionState>>,
    pub(crate) starts: Vec<(Name, Run)>,
    pub(crate) ticks: [Vec<Run>; 3],
    pub(crate) alarms: Vec<(Name, RunOn)>,
    pub(crate) world_alarms: Vec<(Name, Run)>,
    pub(crate) work: Vec<(Name, WorkKind)>,
    pub(crate) commands: Vec<fn(&mut WorldState, &Command) -> Answer>,
    pub(crate) acts: Vec<fn(&mut WorldState, EntityId, &Act) -> Answer>,
    pub(crate) custom_commands: NameMap<CustomCommand>,
    pub(crate) custom_acts: NameMap<(CustomAct, CheckPayload)>,
    pub(crate) events: Vec<fn(&mut WorldState, &Event)>,
    pub(crate) captions: Vec<fn(EntityRef<'_>) -> Option<Name>>,
    pub(crate) ghost_looks: Vec<fn(EntityRef<'_>) -> Option<Name>>,

    // These are worked out once the rules are whole.
    pub(crate) interests: Arc<Interests>,
    /// The numbers of the entity states that entities can spawn with.
    pub(crate) at_spawn: Vec<usize>,
    finished: OnceLock<Arc<Self>>,
}

impl fmt::Debug for Dispatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.systems.values().map(|system| system.name)).finish()
    }
}

#[derive(Clone)]
pub(crate) struct SystemEntry {
    pub(crate) name: Name,
    pub(crate) new: fn() -> Box<dyn AnySystem>,
    pub(crate) save: fn(&dyn AnySystem) -> StateRecord,
    pub(crate) load: fn(&StateRecord) -> Result<Box<dyn AnySystem>, DataError>,
    pub(crate) listens: Vec<(Changes, DefFilter)>,
    pub(crate) on_change: Option<fn(&mut WorldState, Change)>,
    pub(crate) on_settle: Option<Run>,
}

/// State that a system saves with each region.
pub(crate) trait AnyRegionState: Send + Sync {
    fn name(&self) -> Name;
    fn save(&self, world: &WorldState, region: Region) -> Option<StateRecord>;
    fn check(&self, record: &StateRecord, region: Region) -> Result<(), RestoreError>;
    fn load(
        &self,
        world: &mut WorldState,
        record: &StateRecord,
        region: Region,
    ) -> Result<(), RestoreError>;
}

/// The handlers of one type of hook.
pub(crate) struct Handlers<H>(pub(crate) Vec<fn(&mut WorldState, &mut H)>);

impl<H> Default for Handlers<H> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<H> Clone for Handlers<H> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl Rules {
    pub(crate) fn dispatch(&self) -> Arc<Dispatch> {
        match self.part::<Dispatch>() {
            Some(registered) => {
                Arc::clone(registered.finished.get_or_init(|| registered.finish(self)))
            }
            None => Dispatch::default().finish(self),
        }
    }
}

impl Dispatch {
    fn finish(&self, rules: &Rules) -> Arc<Self> {
        // What no definition is listened to for then costs nothing.
        let placeless =
            |own: &SystemEntry| own.wanted(|_| true) & (Changes::FLOORS | Changes::REGIONS);
        let wanted =
            |def| self.systems.values().map(|own| own.wanted(|filter| filter(def))).collect();
        let placeless = self.systems.values().map(placeless).collect();
        let interests = Arc::new(Interests::new(placeless, rules.entities().iter().map(wanted)));
        let states = self.entity_states.values().enumerate();
        Arc::new(Self {
            at_spawn: states.filter(|(_, state)| state.has_at_spawn()).map(|(n, _)| n).collect(),
            interests,
            ..self.clone()
        })
    }
}

impl SystemEntry {
    fn wanted(&self, passes: impl Fn(DefFilter) -> bool) -> Changes {
        let fitting = self.listens.iter().filter(|&&(_, filter)| passes(filter));
        fitting.map(|&(changes, _)| changes).collect()
    }
}

/// The entry for a name that was registered last.
#[inline]
pub(crate) fn named<T: Copy>(table: &[(Name, T)], name: Name) -> Option<T> {
    table.iter().rfind(|(own, _)| *own == name).map(|&(_, entry)| entry)
}

impl WorldState {
    /// Passes a [hook](crate::system::hooks) to each system that asked for its type, in the order of
    /// registration, and gives it back.
    #[inline]
    pub fn raise<H: 'static>(&mut self, mut hook: H) -> H {
        let mut next = 0;
        while let Some(Handlers::<H>(all)) = self.rules.part()
            && let Some(&handler) = all.get(next)
        {
            next += 1;
            let is_last = next == all.len();
            handler(self, &mut hook);
            if is_last {
                break;
            }
        }
        hook
    }
}
