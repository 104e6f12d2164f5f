//! The files that commands read and write.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use hullwright::content::limits;

use crate::Error;

/// The bytes of a file, as far as one past the limit for text.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    read_up_to(path, limits::FILE_BYTES)
}

/// The bytes of a file, as far as one past a limit.
pub(crate) fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let outcome = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    outcome.map(|_| bytes).map_err(|error| Error::Unreadable(path.display().to_string(), error))
}

/// Writes a file, making its folder if need be.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let outcome =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    outcome.map_err(|error| Error::Unwritable(path.display().to_string(), error))
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}
