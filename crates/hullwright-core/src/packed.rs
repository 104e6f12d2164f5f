//! Values as MessagePack with the names of fields and variants, so that a wrong type is seen and a
//! type can gain fields. Saves and the data on entities are kept this way.

mod strict;

use std::cell::Cell;

use rmp_serde::decode::ReadRefReader;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::strict::Strict;

/// The most levels of nesting that are read.
const DEPTH: usize = 256;

/// Why a value cannot be written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Writes a value.
///
/// # Errors
/// If its `Serialize` fails.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, Error> {
    rmp_serde::to_vec_named(value).map_err(|error| Error(error.to_string()))
}

/// Reads a value.
///
/// # Errors
/// If it is not a `T`. A field that `T` lacks is an error too, as writing the value again would lose it.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let strict = Strict { inner: &mut reader(bytes), last_text: &Cell::new("") };
    T::deserialize(strict).map_err(|error| Error(error.to_string()))
}

/// Reads a value, and passes over any field that `T` lacks.
///
/// # Errors
/// If it is not a `T`.
pub fn decode_leniently<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    T::deserialize(&mut reader(bytes)).map_err(|error| Error(error.to_string()))
}

fn reader(bytes: &[u8]) -> rmp_serde::Deserializer<ReadRefReader<'_, [u8]>> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(DEPTH);
    reader
}
