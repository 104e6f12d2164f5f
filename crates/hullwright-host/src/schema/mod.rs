//! The shapes of all that crosses to a host, worked out from the types' own `Deserialize`.

mod idioms;
mod trace;

use std::ops::Index;
use std::sync::LazyLock;

use serde_json::Value;

use crate::scripts::Chore;
use crate::{Call, Reply};

/// The form of a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "they are serde's")]
pub enum Shape {
    Bool,
    Int {
        bits: u8,
        is_signed: bool,
    },
    F32,
    F64,
    Text,
    Bytes,
    Option(Box<Shape>),
    List(Box<Shape>),
    Map(Box<Shape>, Box<Shape>),
    Tuple(Vec<Shape>),
    /// A struct or an enum.
    Defined(DefinitionId),
    /// A type that hosts see in a form of their own.
    Idiom(Idiom),
}

/// A type that is not shown as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Idiom {
    /// A signed integer of so many bits that counts parts of a unit. It is shown as a number of units.
    Fixed {
        /// Its width.
        bits: u8,
        /// The parts in a unit.
        parts: u32,
    },
    /// A serial and an index, shown as one number with the index in its upper half.
    Entity,
    /// A grid, a deck, x and y.
    Tile,
    /// The same with x and y in thousandths from a corner. It is shown in tiles, from the middle of the tile 0,0.
    Position,
    /// 64 bits, shown as 16 hex digits.
    Hash,
    /// A behaviour tree, stored as JSON text.
    Tree,
}

/// A place among the [`Schema`]'s definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId(usize);

/// A struct, which has one variant, or an enum.
#[derive(Clone, Debug)]
pub struct Definition {
    /// A name that no other has.
    pub name: String,
    /// Which it is.
    pub sort: Sort,
    /// Its variants, in the order of their numbers.
    pub variants: Vec<Variant>,
}

/// What sort of type a [`Definition`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// A struct with named fields.
    Struct,
    /// An id that is a number.
    Id,
    /// An enum with no fields.
    Word,
    /// Any other enum.
    Union,
}

/// A variant of an enum.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its name in Rust.
    pub name: &'static str,
    /// The same in snake case.
    pub key: String,
    /// Its fields, in order.
    pub fields: Vec<Field>,
}

/// A field. One that has no name in Rust is given one.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name, in snake case.
    pub key: String,
    /// Its form.
    pub shape: Shape,
    /// What it is if it is left out, as JSON.
    pub default: Option<Value>,
}

/// Every type that a [`Call`], a [`Reply`] or a [`Chore`] can hold.
#[derive(Debug)]
pub struct Schema {
    definitions: Vec<Definition>,
    /// The Rust type of each.
    types: Vec<&'static str>,
}

impl Schema {
    /// The one schema.
    pub fn get() -> &'static Self {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
            let mut traced = trace::Traced::default();
            traced.add::<Call>();
            traced.add::<Reply>();
            traced.add::<Chore>();
            idioms::dress(&traced)
        });
        &SCHEMA
    }

    /// Its structs and enums.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// The shape of a struct or an enum that it has.
    ///
    /// # Panics
    /// If it lacks the type.
    pub fn shape_of<T>(&self) -> Shape {
        Shape::Defined(self.id_of::<T>())
    }

    /// The variants of an enum that it has.
    ///
    /// # Panics
    /// If it lacks the type.
    pub fn variants_of<T>(&self) -> &[Variant] {
        &self[self.id_of::<T>()].variants
    }

    fn id_of<T>(&self) -> DefinitionId {
        let place = self.types.iter().position(|&own| own == std::any::type_name::<T>());
        DefinitionId(place.expect("only types of the schema cross to a host"))
    }

    /// A number that changes with any of the types, by which bindings know their library.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(format!("{:?}", self.definitions).as_bytes())
    }
}

impl Index<DefinitionId> for Schema {
    type Output = Definition;

    fn index(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id.0]
    }
}
