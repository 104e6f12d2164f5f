//! Behaviour trees that get items: [made](crate::Book::tree) from a book or from a plan, written and
//! read as JSON, and [run](Run).

mod grow;
mod json;
mod run;

use std::fmt;

use hullwright_core::{Count, Name};
pub use json::TreeError;
pub use run::{Run, Status};

/// A behaviour tree. In a binary format it is serialised as its JSON text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tree {
    /// `P`, with its name: it succeeds with the first child that does.
    Priority(Name, Vec<Tree>),
    /// `S`, with its name: it fails with the first child that does.
    Sequence(Name, Vec<Tree>),
    /// Something for the host to do.
    Leaf(Leaf),
}

/// Something that a tree asks its host to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Leaf {
    /// Hold `count` of `object`, fetching what is lacking from at most `dist` tiles away.
    Get { object: Name, count: Count, dist: u32 },
    /// Craft `times`. With no `recipe`, it is the one that [requires](crate::Book::combining) `items`.
    Combine { items: Vec<Name>, recipe: Option<Name>, times: Count },
    /// Find a plan for `count` of `object` now, and follow it.
    Plan { object: Name, count: Count },
    /// Any other `SUB`: one of the host's own.
    Call { btf: Name, args: serde_json::Value },
}

impl Leaf {
    /// How far a `Get` looks unless it says otherwise.
    pub const DIST: u32 = 50;

    /// A `Get` that looks as far as usual.
    pub fn get(object: Name, count: Count) -> Self {
        Self::Get { object, count, dist: Self::DIST }
    }

    /// A `Call` with no arguments.
    pub fn call(btf: impl Into<Name>) -> Self {
        Self::Call { btf: btf.into(), args: serde_json::Value::Null }
    }
}

impl From<Leaf> for Tree {
    fn from(leaf: Leaf) -> Self {
        Self::Leaf(leaf)
    }
}

impl Tree {
    /// The most levels in a tree that is read.
    pub const DEPTH: usize = 56;

    /// Its children; a leaf has none.
    pub fn children(&self) -> &[Self] {
        match self {
            Self::Priority(_, children) | Self::Sequence(_, children) => children,
            Self::Leaf(_) => &[],
        }
    }

    /// Every node with its depth, from 0, parents before children.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, &Self)> {
        let mut pending = vec![(0, self)];
        std::iter::from_fn(move || {
            let (depth, node) = pending.pop()?;
            pending.extend(node.children().iter().rev().map(|child| (depth + 1, child)));
            Some((depth, node))
        })
    }

    /// Its leaves, in order.
    pub fn leaves(&self) -> impl Iterator<Item = &Leaf> {
        self.nodes().filter_map(|(_, node)| match node {
            Self::Leaf(leaf) => Some(leaf),
            _ => None,
        })
    }

    /// Whether it is too deep to be read back.
    pub fn is_too_deep(&self) -> bool {
        self.nodes().any(|(depth, _)| depth >= Self::DEPTH)
    }
}

/// Says what it asks for: `get 2 meat`.
impl fmt::Display for Leaf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Get { object, count, .. } => write!(f, "get {count} {object}"),
            Self::Plan { object, count } => write!(f, "plan for {count} {object}"),
            Self::Call { btf, .. } => f.write_str(btf.trim_start_matches('_')),
            Self::Combine { items, recipe, times } => {
                match recipe {
                    Some(recipe) => f.write_str(recipe)?,
                    None => write!(
                        f,
                        "combine {}",
                        Vec::from_iter(items.iter().map(|i| &**i)).join(", ")
                    )?,
                }
                if *times == Count::ONE { Ok(()) } else { write!(f, " × {times}") }
            }
        }
    }
}
