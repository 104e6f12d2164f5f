use std::fmt;

use hullwright_core::appearance::Appearance;
use hullwright_core::view::{Ghost, Place};
use hullwright_core::{Angle, Count, EntityId, Kelvin, Name, Position};

use super::entity::Details;
use super::{Entity, ItemRef, SlotId, Solution, WorldState};
use crate::rules::{Access, Bounds, EdgeId, EntityDef, Fixture, GraphNode, NodeId};
use crate::{Switch, Switches};

/// One entity of a world, for reading.
#[derive(Clone, Copy)]
pub struct EntityRef<'w> {
    world: &'w WorldState,
    pub(crate) state: &'w Entity,
}

impl<'w> EntityRef<'w> {
    pub(super) fn new(world: &'w WorldState, state: &'w Entity) -> Self {
        Self { world, state }
    }

    pub(crate) fn details(self) -> Option<&'w Details> {
        self.state.details.as_deref()
    }

    /// The world that it is in.
    pub fn world(self) -> &'w WorldState {
        self.world
    }

    /// Its id.
    pub fn id(self) -> EntityId {
        self.state.id
    }

    /// What it has in common with all of its prototype.
    pub fn def(self) -> &'w EntityDef {
        &self.world.rules[self.state.kind]
    }

    /// The id of its prototype.
    pub fn prototype(self) -> Name {
        self.def().id
    }

    /// It, as the item in its slot.
    pub fn item(self) -> ItemRef<'w> {
        self.world.item_in(self.state.slot).expect("an entity fills its slot")
    }

    /// How many it is a stack of; 1 if it is no stack.
    pub fn count(self) -> Count {
        self.item().count()
    }

    /// On the floor, or in which container.
    pub fn place(self) -> Place {
        self.state.place
    }

    /// The entity that holds or contains it.
    pub fn holder(self) -> Option<Self> {
        match self.state.place {
            Place::Floor(_) => None,
            Place::Inside(holder, _) => self.world.entity(holder),
        }
    }

    /// Where it is, or where the outermost thing that contains it is.
    pub fn position(self) -> Position {
        let mut outer = self;
        loop {
            match (outer.state.place, outer.holder()) {
                (Place::Floor(position), _) => return position,
                (_, Some(holder)) => outer = holder,
                (_, None) => return Position::default(),
            }
        }
    }

    /// Whether it lies on the floor, and is neither anchored, an actor nor a ghost.
    pub fn is_loose(self) -> bool {
        let is_thing = !self.is_actor() && self.ghost().is_none();
        is_thing && self.holder().is_none() && !self.is(Switch::Anchored)
    }

    /// Its rotation on its grid.
    pub fn rotation(self) -> Angle {
        self.state.rotation
    }

    /// Whether a switch is on.
    pub fn is(self, switch: Switch) -> bool {
        self.state.switches.has(switch)
    }

    /// The switches that are on.
    pub fn switches(self) -> Switches {
        self.state.switches
    }

    /// Whether its prototype or a command gave it this tag.
    pub fn has_tag(self, tag: impl Into<Name>) -> bool {
        let tag = tag.into();
        self.def().tags.contains(&tag) || self.details().is_some_and(|d| d.tags.contains(&tag))
    }

    /// Its present qualities as a tool.
    pub fn qualities(self) -> &'w [Name] {
        let mode = self.details().map_or(0, |details| details.tool_mode as usize);
        self.def().tool.modes.get(mode).map_or(&[], Vec::as_slice)
    }

    /// Whether it is a tool with this quality at present.
    pub fn has_quality(self, quality: Name) -> bool {
        self.qualities().contains(&quality)
    }

    /// Whose plan it is and for what, if it is a ghost.
    pub fn ghost(self) -> Option<Ghost> {
        self.details()?.ghost
    }

    /// Its temperature, if it has one.
    pub fn temperature(self) -> Option<Kelvin> {
        self.details().and_then(|details| details.temperature).or(self.def().temperature)
    }

    /// Its solutions.
    pub fn solutions(self) -> &'w [Solution] {
        self.details().and_then(|d| d.solutions.as_deref()).unwrap_or(&self.def().solutions)
    }

    /// Its solution of this name.
    pub fn solution(self, name: impl Into<Name>) -> Option<&'w Solution> {
        let name = name.into();
        self.solutions().iter().find(|solution| solution.name == name)
    }

    /// The index of its node.
    pub fn node_id(self) -> Option<NodeId> {
        Some(self.state.building?.node)
    }

    /// Its node, if it is on a construction graph.
    pub fn node(self) -> Option<&'w GraphNode> {
        Some(&self.world.rules[self.node_id()?])
    }

    /// The edge that it is committed to, and the number from 0 of the step that is next.
    pub fn progress(self) -> Option<(EdgeId, usize)> {
        let building = self.state.building?;
        Some((building.edge?, building.step as usize))
    }

    /// The node that its hints lead to, if that can still be reached.
    pub fn target(self) -> Option<NodeId> {
        let building = self.state.building?;
        building.target.filter(|&target| self.world.rules.path(building.node, target).is_some())
    }

    /// The names of its containers.
    pub fn containers(self) -> impl Iterator<Item = Name> + 'w {
        let def = self.def();
        let used = self.state.containers.iter().map(|container| container.name);
        let made_on_demand = used.filter(|&name| def.container(name).is_none());
        def.containers.iter().map(|container| container.name).chain(made_on_demand)
    }

    /// Whether it has a container of this name, full or empty.
    pub fn has_container(self, name: Name) -> bool {
        self.def().container(name).is_some() || self.state.container(name).is_some()
    }

    /// Whether an actor could reach into a container as things stand.
    pub fn is_accessible(self, container: Name) -> bool {
        match self.def().container(container).map(|container| container.access) {
            Some(Access::Free) => !self.is(Switch::Locked),
            Some(Access::WhenOpen) => self.is(Switch::Open),
            Some(Access::Sealed) | None => false,
        }
    }

    /// The slots of a container, empty ones included.
    pub fn slots(self, container: Name) -> &'w [SlotId] {
        self.state.container(container).map_or(&[], |container| &container.slots)
    }

    /// The number of the first slot of a container that has something in it.
    pub fn first_filled(self, container: Name) -> Option<u32> {
        let mut numbered = (0..).zip(self.slots(container));
        numbered.find(|&(_, &slot)| self.world.item_in(slot).is_some()).map(|(number, _)| number)
    }

    /// What is in a container.
    pub fn contents(self, container: impl Into<Name>) -> impl Iterator<Item = ItemRef<'w>> {
        self.slots(container.into()).iter().filter_map(move |&slot| self.world.item_in(slot))
    }

    /// What is in all its containers.
    pub fn all_contents(self) -> impl Iterator<Item = ItemRef<'w>> {
        let slots = self.state.containers.iter().flat_map(|container| &container.slots);
        slots.filter_map(move |&slot| self.world.item_in(slot))
    }

    /// The containers whose contents pass to the entity that replaces it.
    pub(crate) fn owned_containers(self) -> impl Iterator<Item = Name> + 'w {
        let added = self.details().into_iter().flat_map(|details| &details.owned);
        self.def().owned.iter().chain(added).copied()
    }

    /// Its appearance data: what it starts with, what its state shows, and what was set on it.
    pub fn appearance(self) -> Appearance {
        let mut appearance = self.def().appearance.clone().unwrap_or_default();
        if self.def().appearance.is_some() {
            self.def().mechanisms().for_each(|mechanism| mechanism.show(self, &mut appearance));
        }
        for (&key, &value) in self.details().into_iter().flat_map(|details| &details.appearance) {
            appearance.put(key, value);
        }
        appearance
    }

    /// Its solid parts, each with its box on the grid. Something open or contained has none.
    pub fn solids(self) -> impl Iterator<Item = (&'w Fixture, Bounds)> {
        let (body, at) = match self.state.place {
            Place::Floor(at) if !self.is(Switch::Open) => (self.def().body.as_slice(), at),
            _ => (&[][..], Position::default()),
        };
        body.iter().map(move |part| (part, part.bounds.placed(at, self.rotation().direction())))
    }
}

/// Prints as `Girder@girder`: the prototype, and the node if there is one.
impl fmt::Display for EntityRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.ghost(), self.node()) {
            (Some(ghost), _) => write!(f, "a ghost of {}", ghost.recipe),
            (_, Some(node)) => write!(f, "{}@{}", self.prototype(), node.name),
            _ => f.write_str(&self.prototype()),
        }
    }
}

impl fmt::Debug for EntityRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} {}", self.id())
    }
}
