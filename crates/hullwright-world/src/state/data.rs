//! What behaviours and hosts keep on an entity.

use hullwright_core::{EntityId, Kelvin, Name, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{EntityRef, WorldState};
use crate::Refusal;
use crate::behaviour::Trigger;

/// A value that a game or a mechanism keeps on an entity. It is hashed and saved with the world.
///
/// It is stored in the [postcard](https://postcard.jamesmunns.com/wire-format) format, which has no
/// field names: give a type that changes shape a new key. Avoid hash maps, whose order varies.
pub trait EntityData: Serialize + DeserializeOwned {
    /// The name that it is kept under, which no other type may have.
    const KEY: &'static str;
}

/// # Panics
/// If the value's `Serialize` fails or needs a self-describing format, which is a fault of its type.
pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("the type can be written as postcard")
}

impl EntityRef<'_> {
    /// Its value of type `T`, if one has been set.
    pub fn data<T: EntityData>(self) -> Option<T> {
        let (_, bytes) = self.details()?.data.iter().find(|(key, _)| **key == T::KEY)?;
        postcard::from_bytes(bytes).ok()
    }
}

impl WorldState {
    /// Keeps a value on an entity. It does not pass to an entity that replaces this one.
    pub fn set_data<T: EntityData>(&mut self, entity: EntityId, data: &T) {
        self.set_bytes(entity, T::KEY.into(), Some(encode(data)));
    }

    /// Removes an entity's value of type `T`.
    pub fn remove_data<T: EntityData>(&mut self, entity: EntityId) {
        self.set_bytes(entity, T::KEY.into(), None);
    }

    pub(super) fn set_bytes(&mut self, entity: EntityId, key: Name, bytes: Option<Vec<u8>>) {
        self.store_bytes(entity, key, bytes);
        self.stir_cargo(entity);
        self.note_change_in(entity);
    }

    /// For the cargo network's own data, of which it need not be told.
    pub(super) fn keep_data<T: EntityData>(&mut self, entity: EntityId, data: Option<&T>) {
        if data.is_some() || self.entity(entity).is_some_and(|found| found.details().is_some()) {
            self.store_bytes(entity, T::KEY.into(), data.map(encode));
        }
    }

    fn store_bytes(&mut self, entity: EntityId, key: Name, bytes: Option<Vec<u8>>) {
        if let Some(data) = self.edit(entity).map(|entity| &mut entity.details_mut().data) {
            match bytes {
                Some(bytes) => data.insert(key, bytes),
                None => data.remove(&key),
            };
        }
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

    pub(super) fn force_appearance(&mut self, entity: EntityId, key: Name, value: Option<Value>) {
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

    /// Heats or cools an entity, which may complete a temperature step.
    ///
    /// # Errors
    /// If it has no temperature.
    pub fn set_temperature(&mut self, id: EntityId, temperature: Kelvin) -> Result<(), Refusal> {
        self.find(id)?.temperature().ok_or_else(|| Refusal::Lacks("Temperature".into()))?;
        if let Some(entity) = self.edit(id) {
            entity.details_mut().temperature = Some(temperature);
        }
        self.trigger(id, Trigger::Temperature);
        Ok(())
    }
}
