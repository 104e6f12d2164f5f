//! Changes to cargo blocks.

use hullwright_core::{Count, Face, Name};
use serde::{Deserialize, Serialize};

use crate::filter::Filter;
use crate::item::Attached;

/// A change that a player may make to a cargo machine.
pub type Setting = hullwright_cargo::Setting<Ware>;

/// A kind of item, as cargo tells them apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ware {
    /// Its prototype. All prototypes of one stack count as the one that the stack spawns.
    pub prototype: Name,
    /// The data that rides along with it.
    pub data: Attached,
}

impl From<Name> for Ware {
    fn from(prototype: Name) -> Self {
        Self { prototype, data: Attached::default() }
    }
}

impl From<&str> for Ware {
    fn from(prototype: &str) -> Self {
        Name::new(prototype).into()
    }
}

/// A change that the host makes to a cargo block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refit {
    /// What a player could do, from any distance.
    Setting(Setting),
    /// The items that each face may give in an interval.
    Rate(Count),
    /// Puts a group on a face, or takes it off.
    Face(Face, Option<Name>),
    /// Swaps the filter of a group.
    Filter(Name, Filter),
}
