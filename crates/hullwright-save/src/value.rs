//! Values as bytes: MessagePack with the names of fields and variants, so that a wrong type is seen and
//! a type can gain fields, compressed with LZ4.

use std::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Cause;

/// LZ4 cannot shrink anything further than this, so a larger claim is not worth its memory.
const BEST_COMPRESSION: usize = 256;

/// The most levels of nesting that are read.
const DEPTH: usize = 256;

/// A value that has been loaded. It can be read but not changed, as a change to it would not be saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loaded<T>(pub(crate) T);

impl<T> Loaded<T> {
    /// The value, as a copy that has nothing more to do with the store.
    pub fn into_copy(self) -> T {
        self.0
    }
}

impl<T> Deref for Loaded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub(crate) fn encode<T: Serialize>(value: &T) -> Result<Vec<u8>, Cause> {
    let bytes = rmp_serde::to_vec_named(value).map_err(|e| Cause::Unserialisable(e.to_string()))?;
    Ok(lz4_flex::block::compress_prepend_size(&bytes))
}

/// A field that the type lacks is an error too, as saving the value again would lose it.
pub(crate) fn decode<T: DeserializeOwned>(stored: &[u8]) -> Result<T, Cause> {
    let size = stored.first_chunk().map(|&size| u32::from_le_bytes(size) as usize);
    if size.is_none_or(|size| size / BEST_COMPRESSION > stored.len()) {
        return Err(Cause::Damaged("a value has an impossible size".into()));
    }
    let bytes = lz4_flex::block::decompress_size_prepended(stored)
        .map_err(|e| Cause::Damaged(e.to_string()))?;
    let wrong = |detail| Cause::WrongType { wanted: std::any::type_name::<T>(), detail };
    let (mut reader, mut unknown) = (rmp_serde::Deserializer::from_read_ref(&bytes), None);
    reader.set_max_depth(DEPTH);
    let value =
        serde_ignored::deserialize(&mut reader, |path| _ = unknown.get_or_insert(path.to_string()));
    let value = value.map_err(|error| wrong(error.to_string()))?;
    unknown.map_or(Ok(value), |field| Err(wrong(format!("it has a field `{field}`"))))
}
