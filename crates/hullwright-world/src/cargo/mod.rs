//! Ducts and cargo blocks as content. The routing itself is [`hullwright_cargo`]'s.
//!
//! An entity with one of the components `CargoDuct`, `CargoMachine` or `Logistics` takes part while it
//! is anchored, unless another on its tile already does.

mod components;
mod mechanism;
mod settings;

pub(crate) use components::register;
pub use hullwright_cargo::{
    Block, CargoError, Display, DisplayChanges, Hand, Machine, MachineKind, Role, Side, Stats,
    Status, Width,
};
use hullwright_core::{Count, Face, Name};
use serde::{Deserialize, Serialize};
pub use settings::{SETTING_KEYS, read_face, read_settings};

use crate::behaviour::Whitelist;
use crate::rules::EntityDef;
use crate::{Attached, ItemRef};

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

impl ItemRef<'_> {
    /// What cargo takes them for, to use as a sample.
    pub fn ware(self) -> Ware {
        Ware { prototype: self.def().usual, data: self.attached().clone() }
    }
}

/// A change that the host makes to a cargo block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub fn admits(&self, def: &EntityDef) -> bool {
        self.whitelist.as_ref().is_none_or(|list| list.admits_def(def))
            && !self.blacklist.as_ref().is_some_and(|list| list.admits_def(def))
    }
}

/// Which way cargo would move items through a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Into it.
    In,
    /// Out of it.
    Out,
}

/// The part that the entities of a prototype play in cargo.
#[derive(Clone, Debug)]
pub enum CargoDef {
    /// A length of duct.
    Duct {
        /// It links to no duct of another channel, so that lines can run side by side.
        channel: Option<Name>,
    },
    /// Something with slots.
    Block(BlockDef),
}

/// What all cargo blocks of one prototype start with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockDef {
    /// Its logistic groups.
    pub groups: Vec<GroupDef>,
    /// The group on each of [`Face::ALL`] while it faces south.
    pub faces: [Option<Name>; 6],
    /// The items that each face may give in an interval.
    pub rate: Count,
    /// The machine that it is, with its first settings.
    pub machine: Option<Machine<Ware>>,
    /// Up or down, if its front is there however it is turned.
    pub tilt: Option<Face>,
}

/// A logistic group.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GroupDef {
    /// Its name.
    pub name: Name,
    /// Whether it gives, takes or both.
    pub role: Role,
    /// The containers whose slots it has, in order.
    pub containers: Vec<Name>,
    /// What may go in.
    pub filter: Filter,
}

impl EntityDef {
    /// What it starts with, if it is a cargo block.
    pub fn cargo_block(&self) -> Option<&BlockDef> {
        match self.cargo.as_deref()? {
            CargoDef::Block(block) => Some(block),
            CargoDef::Duct { .. } => None,
        }
    }
}
