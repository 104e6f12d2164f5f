//! What the cargo components make of a prototype.

use hullwright_cargo::{Machine, Role};
use hullwright_core::{Count, Face, Name};
use hullwright_kernel::rules::{EntityDef, Port};
use hullwright_protocol::{Filter, Ware};

/// The part that the entities of a prototype play in cargo.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// The groups on single edges of its footprint, which override `faces`.
    pub ports: Vec<(Port, Option<Name>)>,
    /// The items that each face may give in an interval.
    pub rate: Count,
    /// Whether an item that is clicked on it goes in.
    pub takes_clicks: bool,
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

/// The cargo components of a prototype.
#[easy_ext::ext(LogisticsDef)]
pub impl EntityDef {
    /// Its part in cargo, if it is a duct or a cargo block.
    fn cargo(&self) -> Option<&CargoDef> {
        self.part()
    }

    /// What it starts with, if it is a cargo block.
    fn cargo_block(&self) -> Option<&BlockDef> {
        match self.cargo()? {
            CargoDef::Block(block) => Some(block),
            CargoDef::Duct { .. } => None,
        }
    }
}
