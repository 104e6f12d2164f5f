//! What steps and recipes take.

use std::fmt;

use hullwright_core::{Count, Kelvin, Name, Quantity};
use serde::{Deserialize, Serialize};

use crate::filter::ItemFilter;

/// What satisfies a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Need {
    /// `amount` from one stack, or one whole entity, which goes into `store` or is used up.
    Item { filter: ItemFilter, amount: Count, store: Option<Name> },
    /// A tool with a quality. A welder pays `fuel`.
    Tool { quality: Name, fuel: Quantity },
    /// A change of temperature that ends in this range.
    Temperature { min: Option<Kelvin>, max: Option<Kelvin> },
    /// The last part of this assembly.
    Assembly(Name),
    /// This [signal](crate::Command::Signal) from the host.
    Signal(Name),
}

/// Names what is needed: `2 Steel`, `a tool for Welding`.
impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item { filter: ItemFilter::Stack(id), amount, .. } => {
                write!(f, "a stack of {amount} {id}")
            }
            Self::Item { filter, .. } => fmt::Display::fmt(filter, f),
            Self::Tool { quality, .. } => write!(f, "a tool for {quality}"),
            Self::Temperature { min: Some(min), .. } => write!(f, "heating to {min}"),
            Self::Temperature { max: Some(max), .. } => write!(f, "cooling to {max}"),
            Self::Temperature { .. } => f.write_str("a change of temperature"),
            Self::Assembly(id) => write!(f, "the parts of the assembly `{id}`"),
            Self::Signal(signal) => write!(f, "the signal `{signal}`"),
        }
    }
}

/// A sort of thing that an actor may have to bring.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Want {
    /// Items.
    Item(ItemFilter),
    /// A tool that has this quality in one of its modes.
    Tool(Name),
    /// Whole units of a reagent, in vessels or in the tanks of welders.
    Reagent(Name),
    /// The crafts that tools of this prototype have left in them.
    Uses(Name),
    /// Whole units of a reagent that can be poured, with nothing else mixed in.
    Pure(Name),
}

/// Names it, with no commas, as plans and trees do.
impl fmt::Display for Want {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item(ItemFilter::Stack(id) | ItemFilter::Prototype(id)) => f.write_str(id),
            Self::Item(ItemFilter::Component(name)) => write!(f, "item with {name}"),
            Self::Item(ItemFilter::Tags { all, any }) => {
                let any = Vec::from_iter(any.iter().map(|tag| tag.as_str())).join(" or ");
                let tags = all.iter().map(|tag| tag.as_str()).chain([&*any]);
                let tags: Vec<_> = tags.filter(|tag| !tag.is_empty()).collect();
                write!(f, "item tagged {}", tags.join(" and "))
            }
            Self::Tool(quality) => write!(f, "tool for {quality}"),
            Self::Reagent(id) => write!(f, "unit of {id}"),
            Self::Uses(id) => write!(f, "use of {id}"),
            Self::Pure(id) => write!(f, "unit of pure {id}"),
        }
    }
}

/// What a step takes, as a refusal tells it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// What the step says that it needs.
    Need(Need),
    /// The name of a step that does not describe itself.
    Step(Name),
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Need(need) => fmt::Display::fmt(need, f),
            Self::Step(name) => write!(f, "the step `{name}`"),
        }
    }
}

/// The first thing that a recipe takes and that is not in reach. Amounts are those of the whole need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shortage {
    /// What a step of a construction recipe's first edge takes.
    Step(Need),
    /// An ingredient of a craft recipe.
    Items(Want, Count),
    /// A tool of a craft recipe.
    Tool(Want),
    /// A reagent of a craft recipe.
    Reagent(Name, Quantity),
    /// Items of an entity prototype that a plan counts on. Prints as ``2 `SheetSteel` ``.
    Prototype(Name, Count),
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(need) => fmt::Display::fmt(need, f),
            Self::Items(want, count) => write!(f, "{count} {want}"),
            Self::Tool(want) => write!(f, "a {want}"),
            Self::Reagent(id, quantity) => write!(f, "{quantity} {}", Want::Reagent(*id)),
            Self::Prototype(id, count) => write!(f, "{count} `{id}`"),
        }
    }
}
