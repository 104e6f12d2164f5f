//! Keeps a little text from standing for a great many values.
//!
//! Aliases, variants and heirs share what they repeat, but whatever reads a prototype pays for all of it.

use std::fmt;
use std::sync::Arc;

use crate::limits;
use crate::load::ParsedFile;

/// How many values the prototypes of some content may hold, and how many they do so far.
pub(crate) struct Budget {
    limit: u64,
    spent: u64,
}

impl Budget {
    pub(crate) fn of(files: &[Arc<ParsedFile>]) -> Self {
        let sources = files.iter().filter_map(|file| file.source.as_ref());
        let earned = sources.map(|file| limits::VALUES_FOR_A_FILE.min(file.text().len() as u64));
        Self { limit: limits::VALUES + earned.sum::<u64>(), spent: 0 }
    }

    /// Takes these values if there is room for them, and tells if there was.
    pub(crate) fn spend(&mut self, values: u64) -> bool {
        let has_room = values <= self.limit - self.spent;
        self.spent += if has_room { values } else { 0 };
        has_room
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} values, the limit for content of this size", self.limit)
    }
}
