//! The parts of a schema.

use std::ops::Range;
use std::sync::Arc;

use hullwright_core::Name;

use crate::{Location, Side, SourceFile};

/// What a field holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// Anything.
    Any,
    /// What the serializer or the type with this name reads in a way of its own.
    Hidden(Name),
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Whole,
    /// A whole number within these bounds.
    Within(i64, i64),
    /// Any number.
    Number,
    /// Seconds, or a number with `s`, `m` or `h`.
    Time,
    /// Degrees, or a number with `rad`.
    Angle,
    /// So many numbers, with commas between them.
    Numbers(u8),
    /// The name of a colour, or `#` and its digits.
    Colour,
    /// Text that is not known to refer to anything.
    Text,
    /// The id of a prototype of this kind.
    Id(Name),
    /// The id of an entity that has this component.
    EntityWith(Name),
    /// The id of a prototype of this kind, which may be abstract.
    Parent(Name),
    /// The id of a Fluent message.
    Message,
    /// Such an id, or else the text itself.
    Wording,
    /// The name of a node of the graph at hand.
    Node,
    /// The path of a file or a folder below `Resources`.
    Path,
    /// A picture: a path, `sprite` and `state`, or `entity`.
    Image,
    /// The path of an RSI.
    Rsi,
    /// A state of the RSI at hand.
    State,
    /// The path of an image.
    Texture,
    /// The name of a component.
    ComponentName,
    /// A list of components.
    Components,
    /// A value of any enum, written `enum.Type.Value`.
    EnumReference,
    /// Values of this enum in any case, alone, with commas or as a list.
    Enum(Name),
    /// The same, in their own case.
    Flags(Name),
    /// A mapping of this class, or of one that its `!type:` names.
    Class(Name),
    /// A list.
    List(Box<Type>),
    /// A mapping, with the types of its keys and of its values.
    Map(Box<[Type; 2]>),
    /// A list of two, or a mapping with one key.
    Pair(Box<[Type; 2]>),
    /// The first if a scalar is written, and else the second.
    Either(Box<[Type; 2]>),
    /// This, or null.
    Nullable(Box<Type>),
}

impl Type {
    /// The id of a prototype of a kind.
    pub fn id(kind: &str) -> Self {
        Self::Id(kind.into())
    }

    /// A mapping of a declared class, or a `!type:` of a family.
    pub fn class(name: &str) -> Self {
        Self::Class(name.into())
    }

    /// A list.
    pub fn list(items: Self) -> Self {
        Self::List(items.into())
    }

    /// A mapping.
    pub fn map(keys: Self, values: Self) -> Self {
        Self::Map([keys, values].into())
    }

    /// A mapping from ids of a kind to amounts.
    pub fn amounts(kind: &str) -> Self {
        Self::map(Self::id(kind), Self::Any)
    }

    /// A mapping from any names to mappings of a declared class.
    pub fn each(class: &str) -> Self {
        Self::map(Self::Any, Self::class(class))
    }

    /// One thing if a scalar is written, and else another.
    pub fn either(scalar: Self, other: Self) -> Self {
        Self::Either([scalar, other].into())
    }

    /// The type of its items if it is a list, and without null.
    pub fn item(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Nullable(inner) => inner.item(),
            _ => self,
        }
    }

    /// The kind of prototype that it is an id of.
    pub fn kind(&self) -> Option<Name> {
        match *self {
            // A prototype that is written inside another value has no kind, and inherits nothing.
            Self::Parent(kind) if kind.is_empty() => None,
            Self::Id(kind) | Self::Parent(kind) => Some(kind),
            Self::EntityWith(_) => Some(hullwright_core::name!("entity")),
            _ => None,
        }
    }
}

/// How a parent's field gets into an heir.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inheritance {
    /// It is copied if the heir lacks it.
    #[default]
    Fill,
    /// It is not.
    Never,
    /// A list is appended to the heir's; a mapping fills in the heir's, this many levels deep.
    Push(u8),
}

/// What the fields of a class have a bearing on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    /// What can be built and made, and how.
    #[default]
    Building,
    /// What happens when something is damaged.
    Damage,
    /// Only how things look.
    Looks,
}

/// Where C# declares something.
#[derive(Clone, Debug)]
pub struct Origin {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) name: Range<usize>,
    pub(crate) side: Side,
}

impl Origin {
    /// The place of its name.
    pub fn location(&self) -> Location {
        Location::of_bytes(&self.file, self.name.clone())
    }

    /// Its name in the C#.
    pub fn name(&self) -> &str {
        self.file.text().get(self.name.clone()).unwrap_or_default()
    }

    /// Which of the game's programs has it.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Its doc comment, as plain text.
    pub fn doc(&self) -> Option<String> {
        hullwright_csharp::doc_comment(self.file.text(), self.name.start)
    }
}

/// A field of a class, or a value of an enum.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its key.
    pub key: Name,
    /// What it holds.
    pub value: Type,
    /// Whether it must be written.
    pub is_required: bool,
    /// How it gets into an heir.
    pub inheritance: Inheritance,
    /// Where the C# has it.
    pub origin: Option<Origin>,
}

impl Field {
    pub(crate) fn new(key: Name, value: Type) -> Self {
        Self { key, value, is_required: false, inheritance: Inheritance::Fill, origin: None }
    }
}

/// A kind of prototype, a component, a mapping within one, or an enum.
#[derive(Clone, Debug, Default)]
pub struct Class {
    /// The name that content knows it by.
    pub name: Name,
    /// Its fields, with those that it inherits or includes.
    pub fields: Vec<Field>,
    /// What its other keys and their values are, if it is a mapping of any keys.
    pub others: Option<[Type; 2]>,
    /// Whether it is sure to have no more fields.
    pub is_complete: bool,
    /// Whether only its heirs can be written.
    pub is_abstract: bool,
    /// Whether it is an enum.
    pub is_enum: bool,
    /// What it has a bearing on.
    pub aspect: Aspect,
    /// Where the C# has it. A component may be on both the client and the server.
    pub origins: Vec<Origin>,
    /// The heirs of which a serializer picks one by the keys that are written.
    pub choices: Vec<Name>,
    /// Whether a serializer reads it, so that it needs no `!type:`.
    pub has_serializer: bool,
    /// What its heirs have among their `ancestors`.
    pub(crate) family: Name,
    pub(crate) ancestors: Vec<Name>,
}

impl Class {
    pub(crate) fn new(name: Name) -> Self {
        Self { name, family: name, ..Self::default() }
    }

    /// The field with a key.
    pub fn get(&self, key: Name) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }

    /// Whether it was read from C#.
    pub fn is_from_code(&self) -> bool {
        !self.origins.is_empty()
    }

    /// Whether it is another class, or an heir of it.
    pub fn is_a(&self, other: &Self) -> bool {
        self.family == other.family || self.ancestors.contains(&other.family)
    }

    /// Adds a field, or says anew what one holds.
    pub fn field(&mut self, key: &str, value: Type) -> &mut Self {
        self.put(Field::new(key.into(), value))
    }

    /// Adds a field that must be written.
    pub fn required(&mut self, key: &str, value: Type) -> &mut Self {
        self.put(Field { is_required: true, ..Field::new(key.into(), value) })
    }

    pub(crate) fn put(&mut self, field: Field) -> &mut Self {
        match self.fields.iter_mut().find(|own| own.key == field.key) {
            Some(own) => *own = field,
            None => self.fields.push(field),
        }
        self
    }

    /// Adds fields that may hold anything, given their keys with spaces between.
    pub fn fields(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace().map(Name::new) {
            self.fields.extend(self.get(key).is_none().then(|| Field::new(key, Type::Any)));
        }
        self
    }

    /// Lets it have any other keys, with such values.
    pub fn others(&mut self, values: Type) -> &mut Self {
        self.others = Some([Type::Any, values]);
        self
    }

    /// Says that it has no more fields, so that any other is reported. Otherwise only near misses are.
    pub fn complete(&mut self) -> &mut Self {
        self.is_complete = true;
        self
    }

    /// Says what it has a bearing on.
    pub fn aspect(&mut self, aspect: Aspect) -> &mut Self {
        self.aspect = aspect;
        self
    }
}
