//! Values as bytes: MessagePack with the names of fields and variants, so that a wrong type is seen and
//! a type can gain fields, compressed with LZ4.

use std::ops::Deref;

use hullwright_core::packed;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Cause;

/// LZ4 cannot shrink anything further than this, so a larger claim is not worth its memory.
const BEST_COMPRESSION: usize = 256;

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
    let bytes = packed::encode(value).map_err(|e| Cause::Unserialisable(e.to_string()))?;
    Ok(lz4_flex::block::compress_prepend_size(&bytes))
}

/// A field that the type lacks is an error too, as saving the value again would lose it.
pub(crate) fn decode<T: DeserializeOwned>(stored: &[u8]) -> Result<T, Cause> {
    let (size, compressed) = stored
        .split_first_chunk()
        .map(|(&size, rest)| (u32::from_le_bytes(size) as usize, rest))
        .filter(|(size, _)| size / BEST_COMPRESSION <= stored.len())
        .ok_or_else(|| Cause::Damaged("a value has an impossible size".into()))?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size).map_err(|_| Cause::OutOfMemory)?;
    bytes.resize(size, 0);
    let length = lz4_flex::block::decompress_into(compressed, &mut bytes)
        .map_err(|e| Cause::Damaged(e.to_string()))?;
    packed::decode(&bytes[..length])
        .map_err(|e| Cause::WrongType { wanted: std::any::type_name::<T>(), detail: e.to_string() })
}
