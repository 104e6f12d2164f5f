//! What a file declares.

use std::ops::Range;

use hullwright_core::Name;

/// The types of one file.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    /// The namespaces of its `using` directives.
    pub usings: Vec<Name>,
    /// Each `using A = B;`.
    pub aliases: Vec<(Name, TypeName)>,
    /// Its types, outer ones first.
    pub types: Vec<TypeDeclaration>,
    /// Where the first syntax error is.
    pub error_at: Option<usize>,
}

/// A type, or one part of a partial type.
#[derive(Clone, Debug)]
pub struct TypeDeclaration {
    /// Its own name.
    pub name: Name,
    /// Where that is.
    pub place: Range<usize>,
    /// Its namespace and the types that it is within, with dots between.
    pub scope: Name,
    /// What it is.
    pub sort: TypeSort,
    /// The names of its type parameters.
    pub parameters: Vec<Name>,
    /// Its base class and interfaces.
    pub bases: Vec<TypeName>,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
    /// Its fields, properties and record parameters, of those in the outline; or an enum's values.
    pub members: Vec<Member>,
    /// Its constant strings.
    pub constants: Vec<(Name, Argument)>,
}

/// What a type is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeSort {
    /// A class, struct or record of which there can be instances.
    Concrete,
    /// An abstract or static class, or an interface.
    Abstract,
    /// An enum.
    Enum,
}

/// A field, a property, or a value of an enum.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name.
    pub name: Name,
    /// Where that is.
    pub place: Range<usize>,
    /// Its type.
    pub value: TypeName,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
}

/// A type, as it is written.
#[derive(Clone, Debug, Default)]
pub enum TypeName {
    /// A name, which may have dots, and its type arguments.
    Named(Name, Vec<TypeName>),
    /// `T[]`
    Array(Box<TypeName>),
    /// `T?`
    Nullable(Box<TypeName>),
    /// `(A, B)`
    Tuple(Vec<TypeName>),
    /// Any other, such as a pointer.
    #[default]
    Other,
}

/// An attribute.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// Its name, without a namespace or the ending `Attribute`.
    pub name: Name,
    /// Its arguments, each with its name if it has one.
    pub arguments: Vec<(Option<Name>, Argument)>,
}

/// A constant expression.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A string, or a `nameof`.
    Text(Name),
    /// `true` or `false`.
    Bool(bool),
    /// A `typeof`.
    Type(TypeName),
    /// The name of a constant, which may have dots.
    Constant(Name),
    /// `null`
    Null,
    /// Any other.
    Other,
}

impl Attribute {
    /// The argument for the parameter with this position and name.
    pub fn argument(&self, position: usize, name: &str) -> Option<&Argument> {
        let named = self.arguments.iter().find(|(own, _)| own.is_some_and(|own| own == name));
        let placed = || self.arguments.get(position).filter(|(own, _)| own.is_none());
        named.or_else(placed).map(|(_, argument)| argument)
    }
}
