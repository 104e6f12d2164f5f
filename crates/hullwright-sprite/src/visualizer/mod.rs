//! Visualizers: code that changes a sprite to suit its entity's appearance data.

mod animated;
mod cabinet;
mod display;
mod door;
mod generic;
mod links;
mod stack;
mod subfloor;
mod toggle;

use std::fmt::{self, Debug};

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Direction, Name};

use crate::Sprite;

/// A side of an entity's tile, and what sort of joint it has there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Socket {
    /// The side, on its grid.
    pub side: Direction,
    /// Only sockets of one sort join.
    pub sort: Name,
}

/// Changes a sprite to suit appearance data. All entities of a prototype share one.
pub trait Visualizer: Debug + Send + Sync {
    /// Runs when an entity comes into view, with no `before`, and after each change to its data.
    ///
    /// Values that lasted less than one batch are never seen.
    fn update(&self, sprite: &mut Sprite, data: &Appearance, before: Option<&Appearance>);

    /// Entries of data that between them show all that it does, for a sheet of states.
    fn samples(&self) -> Vec<Appearance> {
        Vec::new()
    }

    /// The sides on which an anchored entity joins a neighbour that has a like socket towards it, as a pipe does.
    fn sockets(&self, _data: &Appearance, _facing: Direction) -> Vec<Socket> {
        Vec::new()
    }

    /// Runs in a [`Scene`](crate::Scene), with those of its sockets that are joined.
    fn join(&self, _sprite: &mut Sprite, _data: &Appearance, _joined: &[Socket]) {}

    /// The values in its component that it could not read, and works without.
    fn faults(&self) -> &[ValueError] {
        &[]
    }
}

type Factory =
    Box<dyn Fn(&Node, Prototype<'_>) -> Result<Box<dyn Visualizer>, ValueError> + Send + Sync>;

/// The table from names of components to visualizers.
#[derive(Default)]
pub struct Visualizers(Vec<(Name, Factory)>);

impl Visualizers {
    /// All that this crate has. [`Visualizers::default`] is an empty table.
    pub fn standard() -> Self {
        let mut all = Self::default();
        all.add("SubFloorHide", subfloor::read);
        door::register(&mut all);
        toggle::register(&mut all);
        all.add("Stack", stack::read)
            .add("ItemCounter", stack::read)
            .add("ItemCabinetVisuals", cabinet::read)
            .add("GenericVisualizer", generic::read)
            .add("CargoLinkVisuals", links::read)
            .add("ItemDisplay", display::item)
            .add("Readout", display::readout)
            .add("AnimationVisualizer", animated::read);
        all
    }

    /// Gives a visualizer to each entity with a component of this name. `read` gets that component,
    /// and the whole prototype. Visualizers run in the order in which they were added, and one takes
    /// the place of an earlier one of the same name.
    pub fn add<V: Visualizer + 'static>(
        &mut self,
        component: &str,
        read: impl Fn(&Node, Prototype<'_>) -> Result<V, ValueError> + Send + Sync + 'static,
    ) -> &mut Self {
        let factory: Factory = Box::new(move |node, entity| Ok(Box::new(read(node, entity)?)));
        match self.0.iter_mut().find(|(name, _)| *name == component) {
            Some((_, earlier)) => *earlier = factory,
            None => self.0.push((component.into(), factory)),
        }
        self
    }

    /// Whether there is one for a component.
    pub fn has(&self, component: Name) -> bool {
        self.0.iter().any(|own| own.0 == component)
    }

    pub(crate) fn read(
        &self,
        entity: Prototype<'_>,
        report: &mut dyn FnMut(ValueError),
    ) -> Vec<Box<dyn Visualizer>> {
        let read = self
            .0
            .iter()
            .filter_map(|(name, factory)| Some(factory(entity.component(name)?, entity)));
        let all: Vec<_> = read.filter_map(|outcome| outcome.map_err(&mut *report).ok()).collect();
        all.iter().flat_map(|visualizer| visualizer.faults()).cloned().for_each(report);
        all
    }
}

impl Debug for Visualizers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

/// A sample with one entry.
fn sample(key: impl Into<Name>, value: impl Into<hullwright_core::Value>) -> Appearance {
    Appearance::default().with(key, value)
}
