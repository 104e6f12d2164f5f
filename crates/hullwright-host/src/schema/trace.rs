//! Finds the shape of a type by deserialising it from nothing, again and again, until every variant has been seen.
//!
//! `serde-reflection` must be told of each nested enum, which leaves out private ones and lets a new one slip by.

use std::any::type_name;

use serde::de::value::{Error, U32Deserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

use super::{DefinitionId, Idiom, Shape};

/// The fields of a struct or of a variant, with their names if they have any.
pub(super) type Fields = Vec<(Option<&'static str>, Shape)>;

pub(super) struct Found {
    pub(super) rust_type: &'static str,
    pub(super) name: &'static str,
    pub(super) is_enum: bool,
    pub(super) variants: Vec<(&'static str, Option<Fields>)>,
}

#[derive(Default)]
pub(super) struct Traced {
    pub(super) found: Vec<Found>,
    /// The types that are being deserialised.
    open: Vec<usize>,
    /// Whether one of them is there twice. The smallest values are then given, so that it ends.
    is_closing: bool,
}

impl Traced {
    pub(super) fn add<T: DeserializeOwned>(&mut self) {
        loop {
            let mut shape = Shape::Bool;
            T::deserialize(Tracer { traced: self, shape: &mut shape })
                .expect("every type takes the samples");
            if !self.has_unseen(&shape, &mut Vec::new()) {
                return;
            }
        }
    }

    fn has_unseen(&self, shape: &Shape, met: &mut Vec<usize>) -> bool {
        match shape {
            Shape::Option(inner) | Shape::List(inner) => self.has_unseen(inner, met),
            Shape::Map(key, value) => self.has_unseen(key, met) || self.has_unseen(value, met),
            Shape::Tuple(parts) => parts.iter().any(|part| self.has_unseen(part, met)),
            &Shape::Defined(DefinitionId(id)) if !met.contains(&id) => {
                met.push(id);
                self.next_variant(id, met).is_some()
            }
            _ => false,
        }
    }

    /// A variant that has not been seen, or that leads to one.
    fn next_variant(&self, id: usize, met: &mut Vec<usize>) -> Option<usize> {
        let leads_on =
            |fields: &Fields, met: &mut _| fields.iter().any(|own| self.has_unseen(&own.1, met));
        self.found[id]
            .variants
            .iter()
            .position(|own| own.1.as_ref().is_none_or(|it| leads_on(it, met)))
    }
}

struct Tracer<'a> {
    traced: &'a mut Traced,
    shape: &'a mut Shape,
}

/// Gives a sample for each of some parts, and notes their shapes.
struct Parts<'a> {
    traced: &'a mut Traced,
    left: usize,
    shapes: Vec<Shape>,
}

impl<'a> Parts<'a> {
    fn new(traced: &'a mut Traced, left: usize) -> Self {
        Self { traced, left, shapes: Vec::new() }
    }

    fn part<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let mut shape = Shape::Bool;
        let value = seed.deserialize(Tracer { traced: self.traced, shape: &mut shape })?;
        // An angle is stored as a bare number, so only the type that is asked for tells.
        let is_angle = type_name::<S::Value>() == type_name::<hullwright::Angle>();
        self.shapes.push(if is_angle {
            Shape::Idiom(Idiom::Fixed { bits: 64, parts: 1000 })
        } else {
            shape
        });
        Ok(value)
    }

    fn named(self, names: &'static [&'static str]) -> Fields {
        self.shapes
            .into_iter()
            .enumerate()
            .map(|(n, shape)| (names.get(n).copied(), shape))
            .collect()
    }

    fn boxed(&mut self) -> Box<Shape> {
        Box::new(self.shapes.pop().unwrap_or(Shape::Bool))
    }
}

impl Tracer<'_> {
    fn define<T>(
        self,
        (rust_type, name): (&'static str, &'static str),
        variants: Option<&'static [&'static str]>,
        read: impl FnOnce(&mut Traced, usize) -> Result<(T, Fields), Error>,
    ) -> Result<T, Error> {
        let traced = self.traced;
        let id = traced
            .found
            .iter()
            .position(|own| (own.rust_type, own.name) == (rust_type, name))
            .unwrap_or_else(|| {
                let all =
                    variants.unwrap_or(std::slice::from_ref(&name)).iter().map(|&own| (own, None));
                traced.found.push(Found {
                    rust_type,
                    name,
                    is_enum: variants.is_some(),
                    variants: all.collect(),
                });
                traced.found.len() - 1
            });
        let was_closing = traced.is_closing;
        traced.is_closing |= traced.open.contains(&id);
        traced.open.push(id);
        let next = (!traced.is_closing).then(|| traced.next_variant(id, &mut traced.open.clone()));
        let variant = next.flatten().unwrap_or(0);
        let (value, fields) = read(traced, variant)?;
        if !traced.is_closing {
            traced.found[id].variants[variant].1 = Some(fields);
        }
        traced.open.pop();
        (traced.is_closing, *self.shape) = (was_closing, Shape::Defined(DefinitionId(id)));
        Ok(value)
    }
}

macro_rules! samples {
    ($($method:ident $visit:ident $sample:expr => $shape:expr,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            *self.shape = $shape;
            visitor.$visit($sample)
        }
    )*};
}

const fn int(bits: u8, is_signed: bool) -> Shape {
    Shape::Int { bits, is_signed }
}

impl<'de> Deserializer<'de> for Tracer<'_> {
    type Error = Error;

    samples! {
        deserialize_bool visit_bool false => Shape::Bool,
        deserialize_u8 visit_u8 1 => int(8, false),
        deserialize_u16 visit_u16 1 => int(16, false),
        deserialize_u32 visit_u32 1 => int(32, false),
        deserialize_u64 visit_u64 1 => int(64, false),
        deserialize_i8 visit_i8 1 => int(8, true),
        deserialize_i16 visit_i16 1 => int(16, true),
        deserialize_i32 visit_i32 1 => int(32, true),
        deserialize_i64 visit_i64 1 => int(64, true),
        deserialize_f32 visit_f32 0.0 => Shape::F32,
        deserialize_f64 visit_f64 0.0 => Shape::F64,
        deserialize_str visit_str "" => Shape::Text,
        // The one string that must mean something is a tree.
        deserialize_string visit_str r#"{"type": "S", "children": []}"# => Shape::Text,
        deserialize_bytes visit_bytes &[] => Shape::Bytes,
        deserialize_byte_buf visit_bytes &[] => Shape::Bytes,
    }

    serde::forward_to_deserialize_any! { char unit unit_struct identifier ignored_any }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(de::Error::custom(format!("`{}` has no fixed shape", type_name::<V::Value>())))
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.traced.is_closing {
            return visitor.visit_none();
        }
        let mut inner = Shape::Bool;
        let value = visitor.visit_some(Tracer { traced: self.traced, shape: &mut inner })?;
        let is_tree =
            type_name::<V::Value>() == type_name::<Option<hullwright::plan::tree::Tree>>();
        *self.shape =
            Shape::Option(Box::new(if is_tree { Shape::Idiom(Idiom::Tree) } else { inner }));
        Ok(value)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut parts = Parts::new(self.traced, 0);
        parts.left = (!parts.traced.is_closing).into();
        let value = visitor.visit_seq(&mut parts)?;
        *self.shape = match parts.boxed() {
            byte if *byte == int(8, false) => Shape::Bytes,
            item => Shape::List(item),
        };
        Ok(value)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut parts = Parts::new(self.traced, 0);
        parts.left = (!parts.traced.is_closing).into();
        let map = visitor.visit_map(&mut parts)?;
        let value = parts.boxed();
        *self.shape = Shape::Map(parts.boxed(), value);
        Ok(map)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut parts = Parts::new(self.traced, length);
        let value = visitor.visit_seq(&mut parts)?;
        *self.shape = Shape::Tuple(parts.shapes);
        Ok(value)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.define((type_name::<V::Value>(), name), None, |traced, _| {
            let mut shape = Shape::Bool;
            let value = visitor.visit_newtype_struct(Tracer { traced, shape: &mut shape })?;
            Ok((value, vec![(None, shape)]))
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.define((type_name::<V::Value>(), name), None, |traced, _| {
            let mut parts = Parts::new(traced, fields.len());
            Ok((visitor.visit_seq(&mut parts)?, parts.named(fields)))
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.define((type_name::<V::Value>(), name), Some(variants), |traced, number| {
            let mut choice = Choice { parts: Parts::new(traced, 0), number, names: &[] };
            Ok((visitor.visit_enum(&mut choice)?, choice.parts.named(choice.names)))
        })
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.part(seed).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.part(seed)
    }
}

struct Choice<'a> {
    parts: Parts<'a>,
    number: usize,
    names: &'static [&'static str],
}

impl<'de> de::EnumAccess<'de> for &mut Choice<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(U32Deserializer::new(self.number as u32))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Choice<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        let value = self.parts.part(seed)?;
        if type_name::<S::Value>() == type_name::<hullwright::plan::tree::Tree>() {
            self.parts.shapes = vec![Shape::Idiom(Idiom::Tree)];
        }
        Ok(value)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.parts.left = length;
        visitor.visit_seq(&mut self.parts)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.names = names;
        self.tuple_variant(names.len(), visitor)
    }
}
