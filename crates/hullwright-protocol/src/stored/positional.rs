//! Reads postcard, which has no field names, into a type that may have gained fields at its end.

use std::cell::Cell;

use postcard::de_flavors::{Flavor, Slice};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, SeqAccess, Visitor};

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let left = Cell::new(bytes.len());
    // The value is read as it stands if it can be. A struct that has grown runs out of bytes.
    let value = match postcard::take_from_bytes(bytes) {
        Ok((value, rest)) => {
            left.set(rest.len());
            Ok(value)
        }
        Err(postcard::Error::DeserializeUnexpectedEnd) => {
            let source = Counting { bytes: Slice::new(bytes), left: &left };
            T::deserialize(Grown {
                reader: postcard::Deserializer::from_flavor(source),
                left: &left,
            })
        }
        Err(error) => Err(error),
    };
    match (value, left.get()) {
        (Ok(value), 0) => Ok(value),
        (Ok(_), left) => Err(format!("it has {left} more bytes than the type takes")),
        (Err(_), _) => Err("it was saved without field names, from a type of another shape".into()),
    }
}

/// A source that tells how many bytes it has left while a deserialiser owns it.
struct Counting<'de> {
    bytes: Slice<'de>,
    left: &'de Cell<usize>,
}

impl<'de> Flavor<'de> for Counting<'de> {
    type Remainder = &'de [u8];
    type Source = &'de [u8];

    fn pop(&mut self) -> postcard::Result<u8> {
        self.bytes.pop().inspect(|_| self.left.set(self.left.get() - 1))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left.get())
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'de [u8]> {
        self.bytes.try_take_n(count).inspect(|_| self.left.set(self.left.get() - count))
    }

    fn finalize(self) -> postcard::Result<&'de [u8]> {
        self.bytes.finalize()
    }
}

/// Reads one struct, whose fields end where the bytes do. Serde fills in the defaults of the rest.
struct Grown<'de> {
    reader: postcard::Deserializer<'de, Counting<'de>>,
    left: &'de Cell<usize>,
}

impl<'de> SeqAccess<'de> for Grown<'de> {
    type Error = postcard::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> postcard::Result<Option<T::Value>> {
        (self.left.get() > 0).then(|| seed.deserialize(&mut self.reader)).transpose()
    }
}

impl<'de> Deserializer<'de> for Grown<'de> {
    type Error = postcard::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> postcard::Result<V::Value> {
        Err(postcard::Error::DeserializeUnexpectedEnd)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> postcard::Result<V::Value> {
        visitor.visit_seq(self)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> postcard::Result<V::Value> {
        visitor.visit_seq(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> postcard::Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct seq tuple map enum identifier ignored_any
    }
}
