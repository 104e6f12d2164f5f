use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Name;

/// A small value: one entry of appearance data, or of the data attached to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Text, such as the name of a node or of an enum's member.
    Text(Name),
}

impl Value {
    /// The value that prints as exactly `text`.
    pub fn spelt(text: &str) -> Self {
        let typed =
            [Self::Bool(true), Self::Bool(false)].into_iter().chain(text.parse().map(Self::Int));
        typed.into_iter().find(|value| value.to_string() == text).unwrap_or_else(|| text.into())
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<Name> for Value {
    fn from(value: Name) -> Self {
        Self::Text(value)
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(value.into())
    }
}

/// Spells the value as content does: `True`, `-1`, `girder`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(true) => f.pad("True"),
            Self::Bool(false) => f.pad("False"),
            Self::Int(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
