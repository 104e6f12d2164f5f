//! What behaviours and hosts keep on an entity.

use std::any::type_name;

use hullwright_core::{EntityId, Kelvin, Name, Value};
use hullwright_protocol::{DataError, EntityData, Event, Limit, Refusal, Stored, Trigger};

use crate::hooks::Triggered;
use crate::limits;
use crate::state::{EntityRef, WorldState};
use crate::storage::entity::{Data, Flags};
use crate::storage::journal::{Change, Changes};

impl<'w> EntityRef<'w> {
    fn stored(self, key: &str) -> Option<&'w Data> {
        self.details()?.data.iter().find(|data| data.key == key)
    }

    /// Its value of type `T`, if one has been set and can be read. [`EntityRef::try_data`] tells the two
    /// apart. One that cannot be read is never written over.
    pub fn data<T: EntityData>(self) -> Option<T> {
        self.try_data().ok()?
    }

    /// Its value of type `T`, if one has been set.
    ///
    /// # Errors
    /// If it was saved from a type that `T` cannot be read from. The value is still there.
    pub fn try_data<T: EntityData>(self) -> Result<Option<T>, DataError> {
        let read = |data: &Data| match data.writer == Some(type_name::<T>()) {
            true => data.value.read_trusted(T::KEY),
            false => data.value.read(T::KEY),
        };
        self.stored(T::KEY).map(read).transpose()
    }
}

impl WorldState {
    /// Keeps a value on an entity. It does not pass to an entity that replaces this one.
    ///
    /// If the entity has a value under that key that cannot be read as a `T`, that one stays, and the host
    /// gets an [`Event::Unreadable`]. Remove it first if it is not wanted.
    pub fn set_data<T: EntityData>(&mut self, entity: EntityId, data: &T) {
        let writer = Some(type_name::<T>());
        let old = self.entity(entity).and_then(|found| found.stored(T::KEY));
        match old.filter(|old| old.writer != writer).map(|old| old.value.read::<T>(T::KEY)) {
            Some(Err(error)) => self.emit(Event::Unreadable { entity, error: error.into() }),
            _ => self.store(entity, T::KEY.into(), Some(Stored::new(data)), writer),
        }
    }

    /// Removes an entity's value of type `T`.
    pub fn remove_data<T: EntityData>(&mut self, entity: EntityId) {
        self.store(entity, T::KEY.into(), None, None);
    }

    pub(crate) fn set_host_data(
        &mut self,
        entity: EntityId,
        key: Name,
        value: Option<Stored>,
    ) -> Result<(), Refusal> {
        if let Some((old, new)) = self.find(entity)?.stored(&key).zip(value.as_ref()) {
            new.check_replaces(&old.value, &key).map_err(|e| Refusal::Unreadable(e.into()))?;
        }
        self.store(entity, key, value, None);
        Ok(())
    }

    fn store(
        &mut self,
        id: EntityId,
        key: Name,
        value: Option<Stored>,
        writer: Option<&'static str>,
    ) {
        let Some(all) = self.edit(id).map(|entity| &mut entity.details_mut().data) else { return };
        all.retain(|data| data.key != key);
        if let Some(value) = value {
            all.insert(all.partition_point(|data| data.key < key), Data { key, value, writer });
        }
        self.break_seal(id);
        self.check_work_of(id);
        self.note(Changes::DATA, id, |e| Change::Data { entity: id, tile: e.position().tile() });
    }

    pub(crate) fn label(&mut self, label: Name, entity: Option<EntityId>) -> Result<(), Refusal> {
        entity.map(|entity| self.find(entity)).transpose()?;
        if self.labels.remove(&label).is_none() && self.labels.len() >= limits::LABELS {
            return entity
                .map_or(Ok(()), |_| Err(Refusal::over_limit(Limit::Labels, limits::LABELS)));
        }
        self.labels.extend(entity.map(|entity| (label, entity)));
        Ok(())
    }

    /// Notes that an entity has been worked on, so that it is no longer [sealed](EntityRef::is_sealed).
    #[inline]
    pub fn break_seal(&mut self, id: EntityId) {
        self.edit(id).into_iter().for_each(|entity| entity.flags.remove(Flags::SEALED));
    }

    /// Gives an entity a tag.
    pub fn add_tag(&mut self, entity: EntityId, tag: Name) {
        if let Some(entity) = self.edit(entity) {
            entity.details_mut().tags.insert(tag);
        }
    }

    /// Sets or removes appearance data. As in the game, an entity with no `Appearance` keeps none.
    pub fn set_appearance(&mut self, entity: EntityId, key: Name, value: Option<Value>) {
        if self.entity(entity).is_some_and(|entity| entity.def().appearance.is_some()) {
            self.force_appearance(entity, key, value);
        }
    }

    pub(crate) fn force_appearance(&mut self, entity: EntityId, key: Name, value: Option<Value>) {
        if let Some(entity) = self.edit(entity) {
            entity.details_mut().appearance.insert(key, value);
        }
    }

    /// Makes a container's contents pass to the entity that replaces this one.
    pub fn own_container(&mut self, id: EntityId, container: Name) {
        if self.entity(id).is_some_and(|entity| entity.owned_containers().all(|c| c != container))
            && let Some(entity) = self.edit(id)
        {
            entity.details_mut().owned.insert(container);
        }
    }

    /// Heats or cools an entity, and raises the hook [`Triggered`].
    ///
    /// # Errors
    /// If it has no temperature.
    pub fn set_temperature(&mut self, id: EntityId, temperature: Kelvin) -> Result<(), Refusal> {
        self.find(id)?.temperature().ok_or_else(|| Refusal::Lacks("Temperature".into()))?;
        if let Some(entity) = self.edit(id) {
            entity.details_mut().temperature = Some(temperature);
        }
        self.raise(Triggered { entity: id, trigger: Trigger::Temperature });
        Ok(())
    }
}
