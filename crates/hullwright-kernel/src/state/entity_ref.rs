mod item_ref;

use hullwright_core::view::{Ghost, Place};
use hullwright_core::{Angle, Count, EntityId, Footprint, Kelvin, Name, Position, Rect, Tick};
use hullwright_protocol::{Solution, Switch, Switches};
pub use item_ref::ItemRef;

use super::WorldState;
use crate::rules::{Access, Bounds, EntityDef, Fixture, KindId};
use crate::storage::entity::{Details, Entity, Flags};
use crate::storage::slots::SlotId;

/// One entity of a world, for reading.
#[derive(Clone, Copy)]
pub struct EntityRef<'w> {
    world: &'w WorldState,
    pub(crate) data: &'w Entity,
}

impl<'w> EntityRef<'w> {
    #[inline]
    pub(super) fn new(world: &'w WorldState, data: &'w Entity) -> Self {
        Self { world, data }
    }

    #[inline]
    pub(crate) fn details(self) -> Option<&'w Details> {
        self.data.details.as_deref()
    }

    /// The world that it is in.
    #[inline]
    pub fn world(self) -> &'w WorldState {
        self.world
    }

    /// Its id.
    #[inline]
    pub fn id(self) -> EntityId {
        self.data.id
    }

    /// What it has in common with all of its prototype.
    #[inline]
    pub fn def(self) -> &'w EntityDef {
        &self.world.rules[self.data.kind]
    }

    /// The index of its definition.
    #[inline]
    pub fn kind(self) -> KindId {
        self.data.kind
    }

    /// The slot that it is in.
    #[inline]
    pub fn slot(self) -> SlotId {
        self.data.slot
    }

    /// What a system keeps for it, by the [type](crate::system::Setup::entity_state).
    #[inline(always)]
    pub fn state<T: 'static>(self) -> Option<&'w T> {
        self.world.columns.find::<T, _>(|column| column.of::<T>())?.get(self.id().index())
    }

    /// Whether it is to be deleted once the actions under way are done.
    pub fn is_being_deleted(self) -> bool {
        self.data.flags.contains(Flags::BEING_DELETED)
    }

    /// Whether nothing has been done to it since it was [sealed](hullwright_protocol::Command::Seal).
    pub fn is_sealed(self) -> bool {
        self.data.flags.contains(Flags::SEALED)
    }

    /// Whether it has been given tags beyond those of its prototype.
    pub fn has_own_tags(self) -> bool {
        self.details().is_some_and(|details| !details.tags.is_empty())
    }

    /// Whether an alarm of this name is set.
    pub fn has_alarm(self, name: Name) -> bool {
        self.alarm_due(name).is_some()
    }

    /// When the alarm of this name goes off.
    pub fn alarm_due(self, name: Name) -> Option<Tick> {
        self.details()?.alarms.iter().find(|alarm| alarm.name == name).map(|alarm| alarm.due)
    }

    /// The id of its prototype.
    #[inline]
    pub fn prototype(self) -> Name {
        self.def().id
    }

    /// It, as the item in its slot.
    #[inline(always)]
    pub fn item(self) -> ItemRef<'w> {
        self.world.item_in(self.data.slot).expect("an entity fills its slot")
    }

    /// How many it is a stack of; 1 if it is no stack.
    #[inline]
    pub fn count(self) -> Count {
        self.item().count()
    }

    /// On the floor, or in which container.
    #[inline]
    pub fn place(self) -> Place {
        self.data.place
    }

    /// The entity that holds or contains it.
    #[inline]
    pub fn holder(self) -> Option<Self> {
        match self.data.place {
            Place::Floor(_) => None,
            Place::Inside(holder, _) => self.world.entity(holder),
        }
    }

    /// Where it is, or where the outermost thing that contains it is.
    #[inline(always)]
    pub fn position(self) -> Position {
        let mut place = self.data.place;
        loop {
            match place {
                Place::Floor(position) => return position,
                Place::Inside(holder, _) => match self.world.entities.get(holder) {
                    Some(holder) => place = holder.place,
                    None => return Position::default(),
                },
            }
        }
    }

    /// The tiles that it takes up while it faces south. For a ghost, those of what it is to become.
    #[inline]
    pub fn footprint(self) -> Footprint {
        if !self.data.flags.contains(Flags::LARGE) {
            return Footprint::ONE;
        }
        let plan = self.ghost().and_then(|ghost| self.world.rules.ghosts.get(&ghost.recipe));
        plan.map_or(self.def().footprint(), |plan| plan.footprint)
    }

    /// The tiles that it is on. For what is inside something, the tile of that.
    #[inline]
    pub fn covers(self) -> Rect {
        match self.data.place {
            Place::Floor(at) if self.data.flags.contains(Flags::LARGE) => {
                self.footprint().placed(at.tile(), self.rotation().direction())
            }
            _ => self.position().tile().into(),
        }
    }

    /// Its position, or for a large entity that of its tile which is nearest to another.
    #[inline]
    pub fn position_nearest(self, to: Position) -> Position {
        if self.data.flags.contains(Flags::LARGE) && self.holder().is_none() {
            self.covers().nearest(to.tile()).centre()
        } else {
            self.position()
        }
    }

    /// Whether it lies on the floor, and is neither anchored, an actor nor a ghost.
    pub fn is_loose(self) -> bool {
        let is_thing = !self.is_actor() && self.ghost().is_none();
        is_thing && self.holder().is_none() && !self.is(Switch::Anchored)
    }

    /// Its rotation on its grid.
    #[inline]
    pub fn rotation(self) -> Angle {
        self.data.rotation
    }

    /// Whether a switch is on.
    #[inline]
    pub fn is(self, switch: Switch) -> bool {
        self.data.switches.has(switch)
    }

    /// The switches that are on.
    #[inline]
    pub fn switches(self) -> Switches {
        self.data.switches
    }

    /// Whether its prototype or a command gave it this tag.
    pub fn has_tag(self, tag: impl Into<Name>) -> bool {
        let tag = tag.into();
        self.def().tags.contains(&tag) || self.details().is_some_and(|d| d.tags.contains(&tag))
    }

    /// Its present qualities as a tool.
    #[inline]
    pub fn qualities(self) -> &'w [Name] {
        let mode = self.details().map_or(0, |details| details.tool_mode as usize);
        self.def().tool.modes.get(mode).map_or(&[], Vec::as_slice)
    }

    /// Whether it is a tool with this quality at present.
    #[inline]
    pub fn has_quality(self, quality: Name) -> bool {
        self.qualities().contains(&quality)
    }

    /// Whose plan it is and for what, if it is a ghost.
    #[inline]
    pub fn ghost(self) -> Option<Ghost> {
        self.data.flags.contains(Flags::GHOST).then(|| self.details()?.ghost)?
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

    /// The names of its containers.
    pub fn containers(self) -> impl Iterator<Item = Name> + 'w {
        let def = self.def();
        let used = self.data.containers().iter().map(|container| container.name);
        let made_on_demand = used.filter(|&name| def.container(name).is_none());
        def.containers.iter().map(|container| container.name).chain(made_on_demand)
    }

    /// Whether it has a container of this name, full or empty.
    pub fn has_container(self, name: Name) -> bool {
        self.def().container(name).is_some() || self.data.container(name).is_some()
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
    #[inline]
    pub fn slots(self, container: Name) -> &'w [SlotId] {
        self.data.container(container).map_or(&[], |container| &container.slots)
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
        self.data.inner_slots().filter_map(move |slot| self.world.item_in(slot))
    }

    /// The containers whose contents pass to the entity that replaces it.
    pub fn owned_containers(self) -> impl Iterator<Item = Name> + 'w {
        let added = self.details().into_iter().flat_map(|details| &details.owned);
        self.def().owned.iter().chain(added).copied()
    }

    /// Its solid parts, each with its box on the grid. Something open or contained has none.
    pub fn solids(self) -> impl Iterator<Item = (&'w Fixture, Bounds)> {
        let (body, at) = match self.data.place {
            Place::Floor(at) if !self.is(Switch::Open) => (self.def().body.as_slice(), at),
            _ => (&[][..], Position::default()),
        };
        body.iter().map(move |part| (part, part.bounds.placed(at, self.rotation().direction())))
    }
}
