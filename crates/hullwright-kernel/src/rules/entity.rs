use std::any::{Any, TypeId};
use std::fmt::Debug;

use hullwright_core::appearance::Appearance;
use hullwright_core::{Count, Decimal, Footprint, Kelvin, Name};
use hullwright_protocol::{Good, ItemFacts, Solution, Switch, Switches};

use super::KindId;
use super::body::{Fixture, Layers};
use super::unknown::Unknown;

/// What all entities of one prototype have in common. Each component's reader fills in its part.
#[derive(Debug)]
#[non_exhaustive]
pub struct EntityDef {
    /// The id of the prototype.
    pub id: Name,
    /// Its index in the rules.
    pub kind: KindId,
    /// Whether it is marked abstract, which only in 2021 content leaves it spawnable.
    pub is_abstract: bool,
    /// The names of all its components, known or not.
    pub components: Vec<Name>,
    /// Its tags.
    pub tags: Vec<Name>,
    /// Whether it can be picked up.
    pub is_item: bool,
    /// Whether it stays in the hand that holds it.
    pub is_unremovable: bool,
    /// The size class of an item.
    pub size: Option<Name>,
    /// Present if it is a stack.
    pub stack: Option<StackSize>,
    /// The prototype that stands for all of its stack, or else its own id.
    pub usual: Name,
    /// What it can do as a tool.
    pub tool: ToolDef,
    /// The switches that are on when it spawns.
    pub switches: Switches,
    /// The switches that it has at all. A condition on another one gives its own default.
    pub has_switches: Switches,
    /// Its containers.
    pub containers: Vec<ContainerDef>,
    /// The containers whose contents pass to the entity that replaces it.
    pub owned: Vec<Name>,
    /// Whether what is in its other containers drops when it is replaced, rather than being deleted.
    pub drops_contents: bool,
    /// What spawns inside it.
    pub fills: Vec<Fill>,
    /// Its solutions, as they are when it spawns.
    pub solutions: Vec<Solution>,
    /// Its temperature when it spawns, if it has one.
    pub temperature: Option<Kelvin>,
    /// Its solid parts.
    pub body: Vec<Fixture>,
    /// Whether it changes where one can walk other than by its body, as a ladder does.
    pub is_passage: bool,
    /// The appearance data that it starts with; `None` if it keeps none.
    pub appearance: Option<Appearance>,
    /// The behaviours in its components that cannot be run.
    pub unknown: Vec<Unknown>,
    /// Whether it has mechanisms that come after construction, and that outrank it. Most clicks and
    /// spawns then need not look for any.
    pub(crate) mechanism_ranks: [bool; 2],
    footprint: Footprint,
    guards: Vec<Guard>,
    parts: Vec<(TypeId, Box<dyn Part>)>,
}

/// What a system keeps in a definition.
trait Part: Any + Debug + Send + Sync {}

impl<T: Any + Debug + Send + Sync> Part for T {}

/// Setting `switch` to `on` needs `other` to be `state`.
#[derive(Clone, Copy, Debug)]
struct Guard {
    switch: Switch,
    on: bool,
    other: Switch,
    state: bool,
}

/// What makes an entity a stack.
#[derive(Clone, Copy, Debug)]
pub struct StackSize {
    /// The id of the `stack` prototype.
    pub id: Name,
    /// The count that it spawns with.
    pub count: Count,
    /// The most that it holds.
    pub max: Count,
    /// Whether taking from it leaves it as it was.
    pub unlimited: bool,
}

/// What makes an entity a tool.
#[derive(Clone, Debug)]
pub struct ToolDef {
    /// Sets of qualities, of which one is active. An entity that is no tool has none.
    pub modes: Vec<Vec<Name>>,
    /// How many times as fast as normal it works.
    pub speed: Decimal,
}

/// A container that an entity has from the start.
#[derive(Clone, Copy, Debug)]
pub struct ContainerDef {
    /// Its name.
    pub name: Name,
    /// When an actor can reach into it.
    pub access: Access,
    /// When its contents drop out by themselves.
    pub spill: Spill,
    /// Its number of slots, in which equal stacks merge; or 0, if it has one for each thing in it.
    pub slots: u32,
    /// The full stacks that each of those holds.
    pub stacks: u32,
}

/// When an actor can reach into a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Never.
    Sealed,
    /// While the entity is [open](Switch::Open).
    WhenOpen,
    /// Unless the entity is [locked](Switch::Locked).
    Free,
}

/// When the contents of a container drop to the floor instead of sharing its fate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spill {
    /// Only if an action empties it.
    Never,
    /// When the entity is destroyed or becomes an ingredient, but not when it is just deleted.
    WhenBroken,
    /// Whenever the entity ceases to be, as for someone on a seat.
    Always,
}

/// Something that spawns inside an entity.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    /// The container, which the entity must have.
    pub container: Name,
    /// What spawns.
    pub prototype: Name,
    /// When it is left out.
    pub unless: Unless,
}

/// When a [`Fill`] is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unless {
    /// Never.
    Never,
    /// When the entity replaces another on a graph, and owns the container.
    Built,
    /// When the container holds something already.
    Occupied,
}

impl EntityDef {
    pub(crate) fn blank(id: Name, kind: KindId) -> Self {
        Self {
            id,
            kind,
            is_abstract: false,
            components: Vec::new(),
            tags: Vec::new(),
            is_item: false,
            is_unremovable: false,
            size: None,
            stack: None,
            usual: id,
            tool: ToolDef { modes: Vec::new(), speed: Decimal::ONE },
            switches: Switches::default(),
            has_switches: Switches::default().with(Switch::Anchored, true),
            containers: Vec::new(),
            owned: Vec::new(),
            drops_contents: true,
            fills: Vec::new(),
            solutions: Vec::new(),
            temperature: None,
            body: Vec::new(),
            is_passage: false,
            appearance: None,
            unknown: Vec::new(),
            mechanism_ranks: [false; 2],
            footprint: Footprint::ONE,
            guards: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// What it is counted as.
    #[inline]
    pub fn good(&self) -> Good {
        self.stack.map_or(Good::Entity(self.id), |stack| Good::Stack(stack.id))
    }

    /// The most that one entity can be a stack of.
    #[inline]
    pub fn max_count(&self) -> Count {
        self.stack.map_or(Count::ONE, |stack| stack.max)
    }

    /// Whether it lists a component of this name.
    pub fn has_component(&self, name: impl Into<Name>) -> bool {
        self.components.contains(&name.into())
    }

    /// The layers of all its solid parts.
    #[inline]
    pub fn layers(&self) -> Layers {
        self.body.iter().fold(Layers::NONE, |all, fixture| all | fixture.layer)
    }

    /// The tiles that it covers.
    #[inline]
    pub fn footprint(&self) -> Footprint {
        self.footprint
    }

    /// Has it cover more tiles. The solid parts that it has so far are stretched over them.
    pub fn set_footprint(&mut self, footprint: Footprint) {
        self.footprint = footprint;
        self.body.iter_mut().for_each(|part| part.bounds = part.bounds.stretched(footprint));
    }

    /// Gives it a switch, which starts `on` or off.
    pub fn add_switch(&mut self, switch: Switch, on: bool) {
        self.has_switches = self.has_switches.with(switch, true);
        self.switches = self.switches.with(switch, on);
    }

    /// Lets an actor set `switch` to `on` only while `other` is `state`.
    pub fn guard(&mut self, (switch, on): (Switch, bool), (other, state): (Switch, bool)) {
        self.guards.push(Guard { switch, on, other, state });
    }

    /// The first switch that is not as it must be for an actor to set `switch` to `on`.
    pub fn unmet_guard(&self, now: Switches, switch: Switch, on: bool) -> Option<(Switch, bool)> {
        let mut guards =
            self.guards.iter().filter(|guard| (guard.switch, guard.on) == (switch, on));
        guards.find(|guard| now.has(guard.other) != guard.state).map(|g| (g.other, g.state))
    }

    /// The container of this name.
    #[inline]
    pub fn container(&self, name: Name) -> Option<&ContainerDef> {
        self.containers.iter().find(|container| container.name == name)
    }

    /// Whether a container is for keeping things in, as a bag's, a crate's or a cabinet's is, rather than
    /// a part of the entity such as the slot for its battery.
    pub fn is_store(&self, container: Name) -> bool {
        self.container(container).is_some_and(|found| {
            found.access == Access::WhenOpen
                || found.access == Access::Free && container == "storagebase"
        })
    }

    /// The container of this name, which is added, sealed, if there is none.
    pub fn add_container(&mut self, name: impl Into<Name>) -> &mut ContainerDef {
        let name = name.into();
        let index =
            self.containers.iter().position(|known| known.name == name).unwrap_or_else(|| {
                self.containers.push(ContainerDef {
                    name,
                    access: Access::Sealed,
                    spill: Spill::Never,
                    slots: 0,
                    stacks: 1,
                });
                self.containers.len() - 1
            });
        &mut self.containers[index]
    }

    /// Makes a container's contents pass to the entity that replaces this one.
    pub fn own_container(&mut self, name: Name) {
        if !self.owned.contains(&name) {
            self.owned.push(name);
        }
    }

    /// Whether it has a bearing on where one can walk.
    #[inline]
    pub fn shapes_layout(&self) -> bool {
        self.is_passage || self.layers().meets(Layers::WALKING)
    }

    /// Whether it stops a reach or a view.
    #[inline]
    pub(crate) fn is_obstacle(&self) -> bool {
        self.layers().meets(Layers::REACH | Layers::SIGHT)
    }

    /// Keeps a value of a system's own, such as a component's fields. It replaces any of the same type.
    pub fn insert_part<T: Any + Debug + Send + Sync>(&mut self, part: T) {
        self.parts.retain(|(id, _)| *id != TypeId::of::<T>());
        self.parts.push((TypeId::of::<T>(), Box::new(part)));
    }

    /// Its [part](EntityDef::insert_part) of type `T`.
    #[inline]
    pub fn part<T: Any>(&self) -> Option<&T> {
        let (_, part) = self.parts.iter().find(|(id, _)| *id == TypeId::of::<T>())?;
        (&**part as &dyn Any).downcast_ref()
    }

    /// As [`EntityDef::part`], for a later component to change.
    pub fn part_mut<T: Any>(&mut self) -> Option<&mut T> {
        let (_, part) = self.parts.iter_mut().find(|(id, _)| *id == TypeId::of::<T>())?;
        (&mut **part as &mut dyn Any).downcast_mut()
    }
}

macro_rules! item_facts {
    ($($reference:ty),*) => {$(
        /// An entity of this definition, as it spawns.
        impl ItemFacts for $reference {
            fn prototype(self) -> Name {
                self.id
            }

            fn stack(self) -> Option<Name> {
                self.stack.map(|stack| stack.id)
            }

            fn size(self) -> Option<Name> {
                self.size
            }

            fn has_component(self, name: Name) -> bool {
                self.components.contains(&name)
            }

            fn has_tag(self, tag: Name) -> bool {
                self.tags.contains(&tag)
            }
        }
    )*};
}

// The second is what closures over iterators of definitions have.
item_facts!(&EntityDef, &&EntityDef);
