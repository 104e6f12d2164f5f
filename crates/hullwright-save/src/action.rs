use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::file::Writes;
use crate::{Cause, Key, SaveError, Store, value};

/// A value that is out for editing.
trait Draft: Any {
    fn encode(&self) -> Result<Vec<u8>, Cause>;
}

impl<T: Serialize + 'static> Draft for T {
    fn encode(&self) -> Result<Vec<u8>, Cause> {
        value::encode(self)
    }
}

/// The changes of one [action](Store::act), which are committed together or not at all.
pub struct Action<'s> {
    store: &'s Store,
    writes: Writes,
    /// Each with its bytes from before, by which to tell that it has not changed.
    drafts: BTreeMap<String, (Box<dyn Draft>, Vec<u8>)>,
}

impl<'s> Action<'s> {
    pub(crate) fn new(store: &'s Store) -> Self {
        Self { store, writes: Writes::new(), drafts: BTreeMap::new() }
    }

    /// The store, as it was before the action.
    pub fn before(&self) -> &'s Store {
        self.store
    }

    /// Saves a value in place of whatever the key has.
    ///
    /// # Errors
    /// If it cannot be serialised.
    pub fn save<T: Serialize>(
        &mut self,
        key: impl Into<Key<T>>,
        value: &T,
    ) -> Result<(), SaveError> {
        let key = key.into();
        let bytes =
            value::encode(value).map_err(|cause| self.store.error(Some(key.name()), cause))?;
        self.drafts.remove(key.name());
        self.writes.insert(key.name().into(), Some(bytes));
        Ok(())
    }

    /// Deletes a key.
    pub fn delete(&mut self, key: &str) {
        self.drafts.remove(key);
        self.writes.insert(key.into(), None);
    }

    /// The value under a key, or the default, to be used like any variable. It is saved if it changes.
    ///
    /// # Errors
    /// If it is of another type, or cannot be read.
    pub fn edit<T>(&mut self, key: impl Into<Key<T>>) -> Result<&mut T, SaveError>
    where
        T: Serialize + DeserializeOwned + Default + 'static,
    {
        let (key, store) = (key.into(), self.store);
        let (name, fail) = (key.name(), |cause| store.error(Some(key.name()), cause));
        if !self.drafts.contains_key(name) {
            let bytes = self.writes.get(name).cloned().map_or_else(|| store.bytes(name), Ok)?;
            let value: T = bytes
                .map_or_else(|| Ok(T::default()), |bytes| value::decode(&bytes))
                .map_err(fail)?;
            let before = value::encode(&value).map_err(fail)?;
            self.drafts.insert(name.into(), (Box::new(value), before));
        }
        let draft = self
            .drafts
            .get_mut(name)
            .and_then(|(draft, _)| (&mut **draft as &mut dyn Any).downcast_mut());
        draft.ok_or_else(|| {
            let detail = "this action is editing it as another type".into();
            fail(Cause::WrongType { wanted: std::any::type_name::<T>(), detail })
        })
    }

    pub(crate) fn into_writes(mut self) -> Result<Writes, SaveError> {
        for (key, (draft, before)) in self.drafts {
            let after = (*draft).encode().map_err(|cause| self.store.error(Some(&key), cause))?;
            if after != before {
                self.writes.insert(key, Some(after));
            }
        }
        Ok(self.writes)
    }
}

impl fmt::Debug for Action<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.writes.keys().chain(self.drafts.keys())).finish()
    }
}
