use std::fmt;

use hullwright_content::{FromNode, Node, ValueError};
use hullwright_core::Name;
use serde::{Deserialize, Serialize};

use crate::ItemRef;
use crate::rules::EntityDef;

/// Which items will do as an ingredient.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ItemFilter {
    /// A stack of this `stack` prototype.
    Stack(Name),
    /// An entity of exactly this prototype.
    Prototype(Name),
    /// An entity with a component of this name.
    Component(Name),
    /// An entity with tags. With both lists empty, nothing matches.
    Tags {
        /// It has each of these.
        all: Vec<Name>,
        /// It has one of these, if any are listed.
        any: Vec<Name>,
    },
}

impl ItemFilter {
    /// An entity with one tag.
    pub fn tag(tag: Name) -> Self {
        Self::Tags { all: vec![tag], any: Vec::new() }
    }

    /// Whatever is counted as the same good as an entity.
    pub fn like(def: &EntityDef) -> Self {
        def.stack.map_or(Self::Prototype(def.id), |stack| Self::Stack(stack.id))
    }

    /// Whether an item matches.
    pub fn matches(&self, item: ItemRef<'_>) -> bool {
        self.test(item.def(), |tag| item.has_tag(tag))
    }

    /// Whether a newly spawned entity of this definition would match.
    pub fn matches_def(&self, def: &EntityDef) -> bool {
        self.test(def, |tag| def.tags.contains(&tag))
    }

    fn test(&self, def: &EntityDef, has_tag: impl Fn(Name) -> bool) -> bool {
        match self {
            Self::Stack(id) => def.stack.is_some_and(|stack| stack.id == *id),
            Self::Prototype(id) => def.id == *id,
            Self::Component(name) => def.has_component(*name),
            Self::Tags { all, any } => {
                all.iter().all(|&tag| has_tag(tag))
                    && if any.is_empty() {
                        !all.is_empty()
                    } else {
                        any.iter().any(|&t| has_tag(t))
                    }
            }
        }
    }
}

impl fmt::Display for ItemFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stack(id) => f.write_str(id),
            Self::Prototype(id) => write!(f, "a `{id}`"),
            Self::Component(name) => write!(f, "something with the component `{name}`"),
            Self::Tags { all, any } => {
                let join = |tags: &[Name], word| {
                    tags.iter().map(|tag| format!("`{tag}`")).collect::<Vec<_>>().join(word)
                };
                let both = if all.is_empty() || any.is_empty() { "" } else { " and " };
                write!(f, "something tagged {}{both}{}", join(all, " and "), join(any, " or "))
            }
        }
    }
}

/// A list of components, tags and item sizes, of which an entity must have one, or all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Whitelist {
    /// Names of components.
    pub components: Vec<Name>,
    /// Tags.
    pub tags: Vec<Name>,
    /// Values of `Item.size`.
    pub sizes: Vec<Name>,
    /// Whether it needs all the components and tags.
    pub require_all: bool,
}

impl Whitelist {
    /// Whether an item or an entity passes.
    pub fn admits(&self, item: ItemRef<'_>) -> bool {
        self.test(item.def(), |tag| item.has_tag(tag))
    }

    /// Whether a newly spawned entity of this definition would pass.
    pub fn admits_def(&self, def: &EntityDef) -> bool {
        self.test(def, |tag| def.tags.contains(&tag))
    }

    fn test(&self, def: &EntityDef, has_tag: impl Fn(Name) -> bool) -> bool {
        let size = def.size.is_some_and(|size| self.sizes.contains(&size));
        let components = self.components.iter().map(|&name| def.has_component(name));
        let tags = self.tags.iter().map(|&tag| has_tag(tag));
        let mut tests = components.chain(tags).chain((!self.sizes.is_empty()).then_some(size));
        if self.require_all { tests.all(|passed| passed) } else { tests.any(|passed| passed) }
    }
}

impl FromNode for Whitelist {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        Ok(Self {
            components: node.field("components")?,
            tags: node.field("tags")?,
            sizes: node.field("sizes")?,
            require_all: node.field("requireAll")?,
        })
    }
}
