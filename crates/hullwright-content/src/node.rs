use std::fmt;
use std::sync::Arc;

use hullwright_core::Name;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Span;
use crate::file::FileId;
use crate::patch::PatchTag;

/// A YAML value with its `!type:` tag and the place where it was written. Cheap to clone.
///
/// It serialises with scalars as strings, and with a tag as the key `!type`.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) shape: Shape,
    pub(crate) tag: Option<Name>,
    pub(crate) span: Span,
    pub(crate) mark: Option<Mark>,
}

/// What a value is to the loader. It is one small enum so that a [`Node`] is no larger for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Patch(PatchTag),
    /// It was picked from the list of a `!type:CreateVariants`.
    Variant,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub enum Shape {
    /// An unquoted `null` in any case, or nothing at all.
    Null,
    /// A scalar, as typed.
    Text(Name),
    /// A list.
    List(Arc<[Node]>),
    /// A mapping, in the order written. A tag on nothing at all is an empty one.
    Map(Arc<[Entry]>),
}

/// One key of a mapping, with its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: Name,
    /// Where the key was written.
    pub key_span: Span,
    /// The value.
    pub value: Node,
    pub(crate) key_tag: Option<PatchTag>,
}

impl Entry {
    /// Where to send someone who asks where it was set: its key, or a variant's own value.
    pub fn origin(&self) -> Span {
        if self.value.is_variant() { self.value.span } else { self.key_span }
    }

    /// The key, as a value to be read.
    pub fn key_node(&self) -> Node {
        Node::new(Shape::Text(self.key), self.key_span)
    }
}

impl Node {
    pub(crate) fn new(shape: Shape, span: Span) -> Self {
        Self { shape, tag: None, span, mark: None }
    }

    pub(crate) fn patch_tag(&self) -> Option<PatchTag> {
        if let Some(Mark::Patch(tag)) = self.mark { Some(tag) } else { None }
    }

    /// Whether it was chosen from the values of a `!type:CreateVariants`.
    pub fn is_variant(&self) -> bool {
        self.mark == Some(Mark::Variant)
    }

    /// A node with the same tag and place that holds something else.
    pub(crate) fn reshaped(&self, shape: Shape) -> Self {
        Self { shape, ..*self }
    }

    /// What the node holds.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The `X` of a tag `!type:X`.
    pub fn tag(&self) -> Option<Name> {
        self.tag
    }

    /// Where the value was written, which for an inherited value is in the parent.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Whether the value is null.
    pub fn is_null(&self) -> bool {
        matches!(self.shape, Shape::Null)
    }

    /// The text of a scalar.
    pub fn text(&self) -> Option<Name> {
        match self.shape {
            Shape::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list; none for any other shape.
    pub fn items(&self) -> &[Node] {
        match &self.shape {
            Shape::List(items) => items,
            _ => &[],
        }
    }

    /// The entries of a mapping; none for any other shape.
    pub fn entries(&self) -> &[Entry] {
        match &self.shape {
            Shape::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The items of a list, or else this value alone.
    pub fn values(&self) -> &[Node] {
        if let Shape::List(items) = &self.shape { items } else { std::slice::from_ref(self) }
    }

    /// The items of a list, or the values of a mapping.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.items().iter().chain(self.entries().iter().map(|entry| &entry.value))
    }

    /// This value and all that are inside it, in the order written.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children().rev());
            Some(next)
        })
    }

    /// Whether two values say the same, wherever they are written and in whatever order their keys are.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let has =
            |entry: &Entry| other.get_named(entry.key).is_some_and(|v| v.is_same(&entry.value));
        self.tag == other.tag
            && match (&self.shape, &other.shape) {
                (Shape::Null, Shape::Null) => true,
                (Shape::Text(a), Shape::Text(b)) => a == b,
                (Shape::List(a), Shape::List(b)) => {
                    a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.is_same(b))
                }
                (Shape::Map(a), Shape::Map(b)) => a.len() == b.len() && a.iter().all(has),
                _ => false,
            }
    }

    /// The value of `key` in a mapping, even if it is null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// As [`Node::get`], without comparing text.
    pub(crate) fn get_named(&self, key: Name) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// The `type` of a prototype or a component.
    pub fn type_name(&self) -> Option<Name> {
        self.get_named(hullwright_core::name!("type"))?.text()
    }

    /// A deep copy whose spans point into another file.
    pub(crate) fn moved_to(&self, file: FileId) -> Self {
        let shape = match &self.shape {
            Shape::List(items) => Shape::List(items.iter().map(|i| i.moved_to(file)).collect()),
            Shape::Map(entries) => Shape::Map(
                entries
                    .iter()
                    .map(|entry| Entry {
                        key_span: Span { file, ..entry.key_span },
                        value: entry.value.moved_to(file),
                        ..*entry
                    })
                    .collect(),
            ),
            scalar => scalar.clone(),
        };
        Self { shape, span: Span { file, ..self.span }, ..*self }
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (&self.shape, self.tag) {
            (Shape::Null, _) => serializer.serialize_none(),
            (Shape::Text(text), None) => text.serialize(serializer),
            (Shape::List(items), None) => serializer.collect_seq(items.iter()),
            (shape, tag) => {
                let mut map = serializer.serialize_map(None)?;
                if let Some(tag) = tag {
                    map.serialize_entry("!type", &tag)?;
                }
                match shape {
                    Shape::Map(entries) => {
                        entries.iter().try_for_each(|e| map.serialize_entry(&e.key, &e.value))?;
                    }
                    _ => map.serialize_entry("value", &Node::new(shape.clone(), self.span))?,
                }
                map.end()
            }
        }
    }
}

/// Prints the value on one line, in YAML's flow style.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(tag) = self.tag {
            write!(f, "!type:{tag} ")?;
        }
        let is_plain = |text: &str| {
            !(text.is_empty() || text.eq_ignore_ascii_case("null"))
                && text.chars().all(|c| c.is_alphanumeric() || " ._-/".contains(c))
        };
        match &self.shape {
            Shape::Null => f.write_str("null"),
            Shape::Text(text) if is_plain(text) => f.write_str(text),
            Shape::Text(text) => write!(f, "{text:?}"),
            Shape::List(items) => {
                write!(f, "[{}]", items.iter().map(Node::to_string).collect::<Vec<_>>().join(", "))
            }
            Shape::Map(entries) => {
                let pairs = entries.iter().map(|entry| format!("{}: {}", entry.key, entry.value));
                write!(f, "{{{}}}", pairs.collect::<Vec<_>>().join(", "))
            }
        }
    }
}
