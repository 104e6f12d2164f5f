use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use redb::Database;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::file::{self, Writes};
use crate::{Action, Cause, Key, Loaded, SaveError, Slot, value};

/// One open save. A method that changes it returns once the change is on the disk.
#[derive(Debug)]
pub struct Store {
    /// A database is of no more use after a failed write, so it is dropped then and opened again.
    database: Mutex<Option<Database>>,
    /// It comes after the database, so that it is let go of last.
    file: Option<(PathBuf, file::Lock)>,
    slot: Slot,
}

impl Store {
    pub(crate) fn open(path: PathBuf, slot: Slot) -> Result<Self, SaveError> {
        let opened = file::lock(&path).and_then(|lock| Ok((lock, file::open(&path)?)));
        let (lock, database) = opened.map_err(|cause| cause.at(Some(&path), None))?;
        Ok(Self { database: Some(database).into(), file: Some((path, lock)), slot })
    }

    /// A store that lasts only as long as it is kept, for tests and for games that are not to be saved.
    pub fn in_memory() -> Self {
        Self { database: None.into(), file: None, slot: Slot::default() }
    }

    /// Its slot.
    pub fn slot(&self) -> Slot {
        self.slot
    }

    /// Its file, unless it is in memory.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    pub(crate) fn error(&self, key: Option<&str>, cause: Cause) -> SaveError {
        cause.at(self.path(), key)
    }

    fn with<T>(
        &self,
        key: Option<&str>,
        job: impl FnOnce(&Database) -> Result<T, Cause>,
    ) -> Result<T, SaveError> {
        let mut kept = self.database.lock().unwrap_or_else(PoisonError::into_inner);
        let database =
            kept.take().map_or_else(|| self.path().map_or_else(file::in_memory, file::open), Ok);
        let outcome = database.and_then(|database| {
            let outcome = job(&database);
            *kept = Some(database).filter(|_| outcome.is_ok() || self.file.is_none());
            outcome
        });
        outcome.map_err(|cause| self.error(key, cause))
    }

    pub(crate) fn bytes(&self, key: &str) -> Result<Option<Vec<u8>>, SaveError> {
        self.with(Some(key), |database| file::read(database, key))
    }

    pub(crate) fn commit(&self, writes: &Writes) -> Result<(), SaveError> {
        match writes.keys().next() {
            Some(first) => self.with(Some(first), |database| file::write(database, writes)),
            None => Ok(()),
        }
    }

    /// The value under a key, if there is one.
    ///
    /// # Errors
    /// If it is of another type, or cannot be read.
    pub fn find<T: DeserializeOwned>(
        &self,
        key: impl Into<Key<T>>,
    ) -> Result<Option<Loaded<T>>, SaveError> {
        let key = key.into();
        let value =
            self.bytes(key.name())?.map(|bytes| value::decode(&bytes).map(Loaded)).transpose();
        value.map_err(|cause| self.error(Some(key.name()), cause))
    }

    /// The value under a key, or the default if there is none. This writes nothing.
    ///
    /// # Errors
    /// As [`Store::find`]. A value that cannot be read is never taken for a missing one.
    pub fn load<T: DeserializeOwned + Default>(
        &self,
        key: impl Into<Key<T>>,
    ) -> Result<Loaded<T>, SaveError> {
        Ok(self.find(key)?.unwrap_or_else(|| Loaded(T::default())))
    }

    /// The keys that start with `prefix`, sorted.
    ///
    /// # Errors
    /// If the save cannot be read.
    pub fn keys(&self, prefix: &str) -> Result<Vec<String>, SaveError> {
        self.with(None, |database| file::keys(database, prefix))
    }

    /// Saves a value in place of whatever the key has.
    ///
    /// # Errors
    /// As [`Store::act`].
    pub fn save<T: Serialize>(
        &mut self,
        key: impl Into<Key<T>>,
        value: &T,
    ) -> Result<(), SaveError> {
        self.act(|action| action.save(key, value))
    }

    /// Deletes a key.
    ///
    /// # Errors
    /// As [`Store::act`].
    pub fn delete(&mut self, key: &str) -> Result<(), SaveError> {
        self.act(|action| {
            action.delete(key);
            Ok(())
        })
    }

    /// Changes a value in place, starting from the default if there is none, and saves it.
    ///
    /// # Errors
    /// As [`Store::find`] and [`Store::act`].
    pub fn edit<T, R>(
        &mut self,
        key: impl Into<Key<T>>,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R, SaveError>
    where
        T: Serialize + DeserializeOwned + Default + 'static,
    {
        self.act(|action| action.edit(key).map(change))
    }

    /// Runs an action, and commits all that it changed together. If it fails or panics, nothing is.
    ///
    /// # Errors
    /// The action's own, or why the commit failed. The store can be tried again after either.
    pub fn act<R, E: From<SaveError>>(
        &mut self,
        run: impl FnOnce(&mut Action<'_>) -> Result<R, E>,
    ) -> Result<R, E> {
        let mut action = Action::new(self);
        let result = run(&mut action)?;
        self.commit(&action.into_writes()?)?;
        Ok(result)
    }
}
