//! Ways to pick out items.

use std::fmt;

use hullwright_content::{FromNode, Node, ValueError};
use hullwright_core::Name;
use serde::{Deserialize, Serialize};

/// What a filter can ask about an item, or about a prototype's newly spawned entities.
pub trait ItemFacts: Copy {
    /// The id of its entity prototype.
    fn prototype(self) -> Name;
    /// The id of its `stack` prototype, if it stacks.
    fn stack(self) -> Option<Name>;
    /// Its `Item.size`, if it can be picked up.
    fn size(self) -> Option<Name>;
    /// Whether it has a component.
    fn has_component(self, name: Name) -> bool;
    /// Whether it has a tag.
    fn has_tag(self, tag: Name) -> bool;
}

/// Which items will do as an ingredient.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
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
    pub fn like(def: impl ItemFacts) -> Self {
        def.stack().map_or(Self::Prototype(def.prototype()), Self::Stack)
    }

    /// Whether an item matches.
    pub fn matches(&self, item: impl ItemFacts) -> bool {
        self.test(item)
    }

    /// Whether a newly spawned entity of this definition would match.
    pub fn matches_def(&self, def: impl ItemFacts) -> bool {
        self.test(def)
    }

    fn test(&self, item: impl ItemFacts) -> bool {
        match self {
            Self::Stack(id) => item.stack() == Some(*id),
            Self::Prototype(id) => item.prototype() == *id,
            Self::Component(name) => item.has_component(*name),
            Self::Tags { all, any } => {
                all.iter().all(|&tag| item.has_tag(tag))
                    && if any.is_empty() {
                        !all.is_empty()
                    } else {
                        any.iter().any(|&t| item.has_tag(t))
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
    pub fn admits(&self, item: impl ItemFacts) -> bool {
        self.test(item)
    }

    /// Whether a newly spawned entity of this definition would pass.
    pub fn admits_def(&self, def: impl ItemFacts) -> bool {
        self.test(def)
    }

    fn test(&self, item: impl ItemFacts) -> bool {
        let size = item.size().is_some_and(|size| self.sizes.contains(&size));
        let components = self.components.iter().map(|&name| item.has_component(name));
        let tags = self.tags.iter().map(|&tag| item.has_tag(tag));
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

/// What may go into a group. The default lets in everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    /// What alone may go in.
    pub whitelist: Option<Whitelist>,
    /// What may not.
    pub blacklist: Option<Whitelist>,
}

impl Filter {
    /// Whether items of a prototype may go in.
    pub fn admits(&self, def: impl ItemFacts) -> bool {
        self.whitelist.as_ref().is_none_or(|list| list.admits_def(def))
            && !self.blacklist.as_ref().is_some_and(|list| list.admits_def(def))
    }
}

impl FromNode for Filter {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        Ok(Self { whitelist: node.optional("whitelist")?, blacklist: node.optional("blacklist")? })
    }
}
