use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why something could not be saved or loaded. What was committed before is still there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveError {
    /// The file or folder, unless the store is in memory.
    pub path: Option<PathBuf>,
    /// The key that was being read or written; of several, the first.
    pub key: Option<String>,
    /// What went wrong.
    pub cause: Cause,
}

/// What went wrong in a [`SaveError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Cause {
    #[error("it does not hold a `{wanted}`: {detail}")]
    WrongType { wanted: &'static str, detail: String },
    #[error("the value cannot be serialised: {0}")]
    Unserialisable(String),
    #[error("the save is damaged: {0}")]
    Damaged(String),
    #[error("it was saved by a newer version, in format {0}; this one reads up to {max}", max = crate::FORMAT)]
    Newer(u32),
    #[error("there is no room for it on the disk: {0}")]
    DiskFull(String),
    #[error("there is not enough memory for it")]
    OutOfMemory,
    #[error("it holds state that this version cannot read: {0}")]
    Unreadable(String),
    #[error("the save is open already, in this program or another")]
    InUse,
    #[error("`{0}` cannot be the name of a folder")]
    BadName(String),
    #[error("this system has no folder for data; choose one")]
    NoDataFolder,
    #[error("{0} was unloaded, and its snapshot was not handed to the save")]
    RegionNotKept(String),
    #[error("the world refuses: {0}")]
    Refused(String),
    #[error("{1}")]
    Io(io::ErrorKind, String),
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{FileTooLarge, InvalidData, QuotaExceeded, StorageFull, UnexpectedEof};
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Self::DiskFull(error.to_string()),
            InvalidData | UnexpectedEof => Self::Damaged(error.to_string()),
            io::ErrorKind::OutOfMemory => Self::OutOfMemory,
            kind => Self::Io(kind, error.to_string()),
        }
    }
}

impl Cause {
    pub(crate) fn of(error: impl Into<redb::Error>) -> Self {
        match error.into() {
            redb::Error::DatabaseAlreadyOpen => Self::InUse,
            redb::Error::Io(error) => error.into(),
            error @ (redb::Error::Corrupted(_)
            | redb::Error::UpgradeRequired(_)
            | redb::Error::TableDoesNotExist(_)
            | redb::Error::TableTypeMismatch(_)) => Self::Damaged(error.to_string()),
            error => Self::Io(io::ErrorKind::Other, error.to_string()),
        }
    }

    pub(crate) fn at(self, path: Option<&Path>, key: Option<&str>) -> SaveError {
        SaveError { path: path.map(Path::to_owned), key: key.map(str::to_owned), cause: self }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "`{}`: ", path.display())?;
        }
        if let Some(key) = &self.key {
            write!(f, "key `{key}`: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for SaveError {}
