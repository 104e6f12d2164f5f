//! All that systems have registered, as the kernel calls it.

mod entity_state;

use std::sync::{Arc, LazyLock, OnceLock};

pub(crate) use entity_state::{AnyEntityState, MissingIds};
pub use entity_state::{EntityState, Loading, Removal};
use hullwright_core::{EntityId, Name, NameMap, Region};
use hullwright_protocol::records::StateRecord;
use hullwright_protocol::{
    Act, Command, DataError, Event, Outcome, Payload, Refusal, RestoreError,
};

use crate::behaviour::{Effect, Subject};
use crate::rules::{EntityDef, Rules};
use crate::state::{AnySystem, EntityRef, WorldState};
use crate::storage::journal::{Change, Changes, Interest};
use crate::type_map::TypeMap;
use crate::work::WorkKind;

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
    pub(crate) starts: Vec<Run>,
    pub(crate) ticks: [Vec<Run>; 3],
    pub(crate) alarms: Vec<(Name, RunOn)>,
    pub(crate) world_alarms: Vec<(Name, Run)>,
    pub(crate) work: Vec<(Name, WorkKind)>,
    pub(crate) commands: Vec<fn(&mut WorldState, &Command) -> Answer>,
    pub(crate) acts: Vec<fn(&mut WorldState, EntityId, &Act) -> Answer>,
    pub(crate) custom_commands: NameMap<CustomCommand>,
    pub(crate) custom_acts: NameMap<(CustomAct, CheckPayload)>,
    pub(crate) events: Vec<fn(&mut WorldState, &Event)>,
    pub(crate) effects: Vec<fn(&mut WorldState, &Effect, Subject)>,
    pub(crate) captions: Vec<fn(EntityRef<'_>) -> Option<Name>>,
    derived: OnceLock<Derived>,
}

/// What is worked out once the rules are whole.
#[derive(Clone)]
pub(crate) struct Derived {
    pub(crate) interests: Vec<Arc<Interest>>,
    /// The numbers of the entity states that entities can spawn with.
    pub(crate) at_spawn: Vec<usize>,
}

#[derive(Clone)]
pub(crate) struct SystemEntry {
    pub(crate) name: Name,
    pub(crate) new: fn() -> Box<dyn AnySystem>,
    pub(crate) save: fn(&dyn AnySystem) -> StateRecord,
    pub(crate) load: fn(&StateRecord) -> Result<Box<dyn AnySystem>, DataError>,
    /// The record of its default, which is not saved.
    pub(crate) blank: StateRecord,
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
    #[inline]
    pub(crate) fn dispatch(&self) -> &Dispatch {
        static NO_SYSTEMS: LazyLock<Dispatch> = LazyLock::new(Dispatch::default);
        match self.part() {
            Some(own) => own,
            None => &NO_SYSTEMS,
        }
    }
}

impl Dispatch {
    #[inline]
    pub(crate) fn derived(&self, rules: &Rules) -> &Derived {
        self.derived.get_or_init(|| {
            let interest = |system: &SystemEntry| {
                let wanted = |def| {
                    let fitting = system.listens.iter().filter(move |(_, filter)| filter(def));
                    fitting.map(|&(changes, _)| changes).collect()
                };
                let by_kind: Vec<Changes> = rules.entities().iter().map(wanted).collect();
                // What no definition is listened to for then costs nothing.
                let asked: Changes = system.listens.iter().map(|&(changes, _)| changes).collect();
                let placeless = asked & (Changes::FLOORS | Changes::REGIONS);
                let all = by_kind.iter().copied().collect::<Changes>() | placeless;
                Arc::new(Interest { all, by_kind })
            };
            let states = self.entity_states.values().enumerate();
            Derived {
                interests: self.systems.values().map(interest).collect(),
                at_spawn: states
                    .filter(|(_, state)| state.has_at_spawn())
                    .map(|(n, _)| n)
                    .collect(),
            }
        })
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
