use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use serde::{Deserialize, Serialize};

use crate::{Cause, SaveError, Store, file};

/// The number of a save. The first is 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Slot(pub u32);

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "slot-{}", self.0)
    }
}

/// A folder of saves, with one file for each slot.
#[derive(Clone, Debug)]
pub struct Saves(PathBuf);

impl Saves {
    /// The saves in a folder, which is made when the first is opened.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// The saves in `<game>/saves` in the platform's folder for data.
    ///
    /// # Errors
    /// If the name is no plain name of a folder, or there is no such place.
    pub fn of_game(game: &str) -> Result<Self, SaveError> {
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_.".contains(letter);
        if !game.chars().all(is_plain) || game.trim_matches(['.', ' ']) != game || game.is_empty() {
            return Err(Cause::BadName(game.into()).at(None, None));
        }
        let data = dirs::data_dir().ok_or(Cause::NoDataFolder.at(None, None))?;
        Ok(Self(data.join(game).join("saves")))
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The file of a slot.
    pub fn path(&self, slot: Slot) -> PathBuf {
        self.0.join(format!("{slot}.redb"))
    }

    /// Opens a slot, making it if it is new. Nobody else can open it until the store is dropped.
    ///
    /// # Errors
    /// If it is in use, damaged, newer than this program, or cannot be read or made.
    pub fn open(&self, slot: Slot) -> Result<Store, SaveError> {
        Store::open(self.path(slot), slot)
    }

    /// The slots that have been opened before, sorted.
    ///
    /// # Errors
    /// If the folder cannot be listed.
    pub fn slots(&self) -> Result<Vec<Slot>, SaveError> {
        let names =
            fs::read_dir(&self.0).and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect());
        let names: Vec<_> = match names {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            names => names.map_err(|error| Cause::from(error).at(Some(&self.0), None))?,
        };
        let slot =
            |name: &str| name.strip_prefix("slot-")?.strip_suffix(".redb")?.parse().ok().map(Slot);
        let mut slots: Vec<_> = names.iter().filter_map(|name| slot(name.to_str()?)).collect();
        slots.sort_unstable();
        Ok(slots)
    }

    /// Deletes a slot with all that is in it.
    ///
    /// # Errors
    /// If it is in use, or cannot be deleted.
    pub fn delete(&self, slot: Slot) -> Result<(), SaveError> {
        let path = self.path(slot);
        let deleted = file::lock(&path).and_then(|_lock| match fs::remove_file(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        });
        deleted.map_err(|cause| cause.at(Some(&path), None))
    }
}
