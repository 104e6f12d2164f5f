use std::fmt;

use hullwright_core::{Count, Name};

use super::ItemFilter;
use crate::mechanisms::{Drainable, Welder};
use crate::{ItemRef, Solution};

/// A sort of thing that an actor may have to bring.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Want {
    /// Items.
    Item(ItemFilter),
    /// A tool that has this quality in one of its modes.
    Tool(Name),
    /// Whole units of a reagent, in vessels or in the tanks of welders.
    Reagent(Name),
    /// The crafts that tools of this prototype have left in them.
    Uses(Name),
}

impl Want {
    /// How much of it each one of some items is.
    pub fn worth(&self, item: ItemRef<'_>) -> Count {
        let one_if = |fits: bool| Count(fits.into());
        match *self {
            Self::Item(ref filter) => one_if(filter.matches(item)),
            Self::Tool(quality) => {
                one_if(item.def().tool.modes.iter().any(|m| m.contains(&quality)))
            }
            Self::Reagent(id) => {
                item.tank().map(|t| t.quantity(id).whole_down()).unwrap_or_default()
            }
            Self::Uses(id) => item.uses_left().filter(|_| item.def().id == id).unwrap_or_default(),
        }
    }
}

impl<'w> ItemRef<'w> {
    /// The solution of each that a recipe or a weld can draw on.
    pub fn tank(self) -> Option<&'w Solution> {
        let def = self.def();
        let solutions = self.entity().map_or(&def.solutions[..], |entity| entity.solutions());
        solutions.first()?;
        let spout = def.mechanism().map(|&Drainable(name)| name);
        let name = def.mechanism::<Welder>().map(|welder| welder.tank).or(spout)?;
        solutions.iter().find(|solution| solution.name == name)
    }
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
        }
    }
}
