//! Values as a script writes them: JSON, or a host's own dictionaries.
//!
//! An enum is `{"type": "place_ghost", …}`, or only `"south"` if it has no fields. A tile or a position is `[x, y]`,
//! with the deck and the grid after those if they are not 0. An entity is a number.

mod json;
mod read;
mod write;

use serde::Serialize;

use crate::schema::Schema;

pub use json::to_json;
pub use read::{PlainError, read, read_call};
pub use write::{Point, Sink, write};

pub(crate) fn to_bytes<T: Serialize>(value: &T) -> Vec<u8> {
    postcard::to_extend(value, Vec::with_capacity(128)).expect("it is plain data")
}

/// The number by which hosts know an entity.
pub fn entity_number(entity: hullwright::EntityId) -> u64 {
    (entity.index() as u64) << 32 | u64::from(entity.serial())
}

/// A position as hosts see it: in tiles, from the middle of the tile 0,0.
pub fn tiles(thousandths: i32) -> f64 {
    (f64::from(thousandths) - 500.0) / 1000.0
}

/// The entity that a number stands for. 0 is none.
pub fn entity_of(number: u64) -> Option<hullwright::EntityId> {
    Some(hullwright::EntityId::new(
        std::num::NonZeroU32::new(number as u32)?,
        (number >> 32) as u32,
    ))
}

/// The `type` of each of some values of an enum, with none of their fields read.
///
/// # Panics
/// If the [`Schema`] lacks the enum.
pub fn types_of<T: Serialize>(all: &[T]) -> impl Iterator<Item = &'static str> {
    let (variants, mut buffer) = (Schema::get().variants_of::<T>(), Vec::new());
    all.iter().map(move |value| {
        buffer.clear();
        buffer = postcard::to_extend(value, std::mem::take(&mut buffer)).expect("it is plain data");
        &*variants[postcard::from_bytes::<usize>(&buffer).expect("an enum starts with its number")]
            .key
    })
}
