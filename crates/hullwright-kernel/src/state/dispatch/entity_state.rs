//! How one type of entity state is made, saved, loaded and dropped.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt::{self, Debug};

use hullwright_core::view::Place;
use hullwright_core::{EntityId, Name};
use hullwright_protocol::records::StateRecord;
use hullwright_protocol::{DataError, Stored};

use crate::rules::{EntityDef, KindId, Rules};
use crate::state::WorldState;
use crate::storage::column::{AnyColumn, Column};

/// The kinds and ids that a snapshot names and the content lacks.
pub(crate) type MissingIds = BTreeSet<(Name, Name)>;

/// What a system has at hand while the saved state of one entity is read.
#[derive(Debug)]
pub struct Loading<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) def: &'a EntityDef,
    pub(crate) missing: &'a mut MissingIds,
}

impl<'a> Loading<'a> {
    /// The rules, which may have been edited since it was saved.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The entity's definition.
    pub fn def(&self) -> &'a EntityDef {
        self.def
    }

    /// Whether the content lacks the entity's prototype.
    pub fn is_stand_in(&self) -> bool {
        self.def.kind == KindId::MISSING
    }

    /// Has the host [told](hullwright_protocol::Event::Missing) that the content lacks something.
    pub fn report_missing(&mut self, kind: &str, id: Name) {
        self.missing.insert((kind.into(), id));
    }
}

/// An entity that has just left the world.
#[derive(Clone, Copy, Debug)]
pub struct Removal {
    /// Its id.
    pub entity: EntityId,
    /// Where it was.
    pub place: Place,
    /// Whether it went with its region, and was not deleted.
    pub is_unloaded: bool,
}

type Save<T> = Box<dyn Fn(&T, &Rules) -> Stored + Send + Sync>;
type Load<T> = Box<dyn Fn(&StateRecord, &mut Loading<'_>) -> Result<T, DataError> + Send + Sync>;

/// The options of a type of [entity state](crate::system::Setup::entity_state).
pub struct EntityState<T> {
    name: Name,
    version: u32,
    save: Save<T>,
    load: Load<T>,
    at_spawn: Option<fn(&EntityDef) -> Option<T>>,
    on_removed: Option<fn(&mut WorldState, Removal, T)>,
    is_copied: bool,
}

impl<T> EntityState<T> {
    pub(crate) fn new(name: Name, version: u32, save: Save<T>, load: Load<T>) -> Self {
        Self { name, version, save, load, at_spawn: None, on_removed: None, is_copied: true }
    }

    pub(crate) fn saved_name(&self) -> Name {
        self.name
    }

    /// Gives new entities the state that their definition calls for. So it does entities that were saved
    /// before they had any.
    pub fn at_spawn(&mut self, first: fn(&EntityDef) -> Option<T>) -> &mut Self {
        self.at_spawn = Some(first);
        self
    }

    /// Hands over the state of an entity that has been deleted or unloaded.
    pub fn on_removed(&mut self, handler: fn(&mut WorldState, Removal, T)) -> &mut Self {
        self.on_removed = Some(handler);
        self
    }

    /// Leaves the state out of [excerpts](crate::World::excerpt).
    pub fn not_copied(&mut self) -> &mut Self {
        self.is_copied = false;
        self
    }
}

impl<T> Debug for EntityState<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EntityState({})", self.name)
    }
}

/// An [`EntityState`] of any type. Each column that it is given is its own.
pub(crate) trait AnyEntityState: Any + Send + Sync {
    fn name(&self) -> Name;
    fn new_column(&self) -> Box<dyn AnyColumn>;
    fn has_at_spawn(&self) -> bool;
    fn has_on_removed(&self) -> bool;
    /// Says whether the entity has been given state.
    fn spawn(&self, def: &EntityDef, column: &mut dyn AnyColumn, index: usize) -> bool;
    fn remove(&self, world: &mut WorldState, column: usize, removal: Removal);
    fn copy(&self, from: (&dyn AnyColumn, usize), to: (&mut dyn AnyColumn, usize));
    fn save(
        &self,
        rules: &Rules,
        def: &EntityDef,
        at: (&dyn AnyColumn, usize),
    ) -> Option<StateRecord>;
    /// With no column, it only checks that the record can be read.
    fn load(
        &self,
        record: &StateRecord,
        loading: &mut Loading<'_>,
        at: Option<(&mut dyn AnyColumn, usize)>,
    ) -> Result<(), DataError>;
}

impl<T: Clone + Debug + Send + Sync + 'static> AnyEntityState for EntityState<T> {
    fn name(&self) -> Name {
        self.name
    }

    fn new_column(&self) -> Box<dyn AnyColumn> {
        Box::new(Column::<T>::new())
    }

    fn has_at_spawn(&self) -> bool {
        self.at_spawn.is_some()
    }

    fn has_on_removed(&self) -> bool {
        self.on_removed.is_some()
    }

    fn spawn(&self, def: &EntityDef, column: &mut dyn AnyColumn, index: usize) -> bool {
        let first = self.at_spawn.and_then(|first| first(def));
        first.and_then(|first| column.of_mut().map(|own| own.insert(index, first))).is_some()
    }

    fn remove(&self, world: &mut WorldState, column: usize, removal: Removal) {
        let column = world.columns.at_mut(column).of_mut();
        let state = column.and_then(|column| column.take(removal.entity.index()));
        if let Some((handler, state)) = self.on_removed.zip(state) {
            handler(world, removal, state);
        }
    }

    fn copy(&self, from: (&dyn AnyColumn, usize), (to, index): (&mut dyn AnyColumn, usize)) {
        if self.is_copied {
            to.clear(index);
            let state = from.0.of::<T>().and_then(|column| column.get(from.1));
            state.zip(to.of_mut()).into_iter().for_each(|(own, to)| to.insert(index, own.clone()));
        }
    }

    fn save(
        &self,
        rules: &Rules,
        def: &EntityDef,
        (column, index): (&dyn AnyColumn, usize),
    ) -> Option<StateRecord> {
        let value = column.of()?.get(index).map(|state| (self.save)(state, rules));
        // State that was taken away is recorded as such, or else loading would bring it back.
        (value.is_some() || self.at_spawn?(def).is_some()).then_some(StateRecord {
            name: self.name,
            version: self.version,
            value,
        })
    }

    fn load(
        &self,
        record: &StateRecord,
        loading: &mut Loading<'_>,
        at: Option<(&mut dyn AnyColumn, usize)>,
    ) -> Result<(), DataError> {
        if record.value.is_some() {
            let state = (self.load)(record, loading)?;
            if let Some((column, index)) = at {
                column
                    .of_mut()
                    .into_iter()
                    .zip([state])
                    .for_each(|(to, own)| to.insert(index, own));
            }
        }
        Ok(())
    }
}
