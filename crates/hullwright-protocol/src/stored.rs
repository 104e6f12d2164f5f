//! Values of types that this crate does not know.

mod positional;

use std::fmt;

use hullwright_core::packed;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::DataError;

/// A value that a game or a mechanism keeps on an entity. It is hashed and saved with the world.
///
/// It is stored as MessagePack with the names of its fields and variants, so a type can change without
/// spoiling old saves:
///
/// - It may gain fields that have `#[serde(default)]`, gain variants, and reorder either.
/// - A renamed field or variant needs `#[serde(alias = "...")]`.
/// - A saved field that the type lacks is a [`DataError`], as is one of another type. The value is
///   kept as it is, rather than read in part and then overwritten.
///
/// Values from saves of format 1 have no names until they are next set. They can be read as long as
/// the type has changed only by gaining defaulted fields at its end.
///
/// Avoid hash maps, whose order varies.
pub trait EntityData: Serialize + DeserializeOwned {
    /// The name that it is kept under, which no other type may have.
    const KEY: &'static str;
}

/// An encoded value. Two are equal if their bytes are.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stored {
    encoded: Encoded,
    /// Tries to read another value as the type that this one was made from.
    #[serde(skip)]
    checker: Option<Checker>,
}

type Checker = fn(&Stored, &str) -> Result<(), DataError>;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
enum Encoded {
    /// MessagePack with names.
    Named(#[serde(with = "serde_bytes")] Box<[u8]>),
    /// As format 1 wrote it. Without the type, it cannot be converted.
    Postcard(#[serde(with = "serde_bytes")] Box<[u8]>),
}

impl Stored {
    /// Encodes a value.
    ///
    /// # Panics
    /// If the value's `Serialize` fails, which is a fault of its type.
    pub fn new<T: Serialize + ?Sized>(value: &T) -> Self {
        let bytes = packed::encode(value).expect("the type can be written as MessagePack");
        Self { encoded: Encoded::Named(bytes.into()), checker: None }
    }

    /// A value in the [postcard](https://postcard.jamesmunns.com/wire-format) format, as saves of
    /// format 1 have them.
    pub fn from_postcard(bytes: Vec<u8>) -> Self {
        Self { encoded: Encoded::Postcard(bytes.into()), checker: None }
    }

    /// Encodes a value, and remembers its type for [`Stored::check_replaces`].
    pub(crate) fn checking<T: EntityData>(value: &T) -> Self {
        Self { checker: Some(|old, key| old.read::<T>(key).map(drop)), ..Self::new(value) }
    }

    /// The encoded bytes.
    pub fn bytes(&self) -> &[u8] {
        match &self.encoded {
            Encoded::Named(bytes) | Encoded::Postcard(bytes) => bytes,
        }
    }

    /// Decodes the value. `key` names it in the error.
    ///
    /// # Errors
    /// If it does not have the shape of a `T`, or has a field that `T` lacks.
    pub fn read<T: DeserializeOwned>(&self, key: &str) -> Result<T, DataError> {
        self.read_by(key, packed::decode)
    }

    /// As [`Stored::read`], but faster, as it passes over fields that `T` lacks. It is for a value
    /// that is known to have been made from a `T` or read as one.
    ///
    /// # Errors
    /// If it does not have the shape of a `T`.
    pub fn read_trusted<T: DeserializeOwned>(&self, key: &str) -> Result<T, DataError> {
        self.read_by(key, packed::decode_leniently)
    }

    fn read_by<T: DeserializeOwned>(
        &self,
        key: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, packed::Error>,
    ) -> Result<T, DataError> {
        let value = match &self.encoded {
            Encoded::Named(bytes) => decode(bytes).map_err(|error| error.to_string()),
            Encoded::Postcard(bytes) => positional::decode(bytes),
        };
        value.map_err(|reason| DataError { key: key.into(), reason })
    }

    /// Checks that nothing unread is lost if this takes the place of `old`. Only a value that comes
    /// straight from [`Command::set_data`](crate::Command::set_data) knows its type; any other passes.
    ///
    /// # Errors
    /// If `old` cannot be read as the type of this value.
    pub fn check_replaces(&self, old: &Self, key: &str) -> Result<(), DataError> {
        self.checker.map_or(Ok(()), |check| check(old, key))
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Self) -> bool {
        self.encoded == other.encoded
    }
}

impl Eq for Stored {}

/// Prints the value much as JSON would, or else its bytes.
impl fmt::Debug for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.encoded {
            Encoded::Named(bytes) => match packed::decode_leniently::<rmpv::Value>(bytes) {
                Ok(value) => write!(f, "{value}"),
                Err(_) => write!(f, "damaged {bytes:02x?}"),
            },
            Encoded::Postcard(bytes) => write!(f, "postcard {bytes:02x?}"),
        }
    }
}
