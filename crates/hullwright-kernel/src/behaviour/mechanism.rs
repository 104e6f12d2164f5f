use std::any::{Any, TypeId};
use std::fmt::Debug;

use hullwright_content::Message;
use hullwright_core::appearance::Appearance;
use hullwright_core::{Count, EntityId, Face, Name, Quantity, Seconds};
use hullwright_protocol::{Refusal, Switch, Ware};

use super::condition::Requirement;
use super::moves::Move;
use crate::rules::{CraftRecipe, EntityDef, Rules};
use crate::state::{EntityRef, WorldState};
use crate::storage::slots::SlotId;

/// What a component does at run time. A component's reader adds one to an
/// [`EntityDef`], and all entities of that prototype share it, so what
/// differs between them belongs in their [data](hullwright_protocol::EntityData).
///
/// Every method is optional.
pub trait Mechanism: Any + Debug + Send + Sync {
    /// Whether it is offered a click before construction is, rather than after.
    fn outranks_construction(&self) -> bool {
        false
    }

    /// Whether all that it does with a click is to take the item, so that [`Act::Put`](hullwright_protocol::Act::Put) goes to it.
    fn stores_items(&self) -> bool {
        false
    }

    /// Whether it takes a click, and on what terms. This changes nothing.
    fn offer(&self, _target: EntityRef<'_>, _click: Click) -> Option<Offer> {
        None
    }

    /// Carries out a click for which the offer was made, and after a wait made again.
    fn perform(&self, _world: &mut WorldState, _click: Click) {}

    /// Why `user` may not set a switch of the entity, if there is a reason.
    fn objection(
        &self,
        _entity: EntityRef<'_>,
        _user: EntityId,
        _switch: Switch,
        _on: bool,
    ) -> Option<Refusal> {
        None
    }

    /// A move by which it brings the entity nearer to a requirement, for the solver.
    fn remedy(&self, _entity: EntityRef<'_>, _requirement: &Requirement) -> Option<Move> {
        None
    }

    /// Carries out an [order](hullwright_protocol::Act::Order), or gives `None` if it is meant for another.
    fn obey(
        &self,
        _world: &mut WorldState,
        _user: EntityId,
        _entity: EntityId,
        _order: Name,
    ) -> Option<Result<(), Refusal>> {
        None
    }

    /// The recipes that it adds to those of a station. It is asked once.
    fn recipes(&self, _def: &EntityDef, _rules: &Rules) -> Vec<CraftRecipe> {
        Vec::new()
    }

    /// Whether the entity, a duct or a cargo block, may be linked to the one across a face. While this
    /// is asked, neither can tell anything about its links or its machine.
    fn allows_link(&self, _entity: EntityRef<'_>, _face: Face, _other: EntityRef<'_>) -> bool {
        true
    }

    /// Whether cargo may move a ware through one of the entity's slots. After a no, it is asked again
    /// when that slot, or a switch or the data of the entity, changes.
    fn allows_cargo(
        &self,
        _entity: EntityRef<'_>,
        _slot: SlotId,
        _ware: &Ware,
        _flow: Flow,
    ) -> bool {
        true
    }

    /// Whether the entity, as a tool, can do work that costs `fuel`. It is asked when the work begins, and
    /// again whenever the tool changes.
    ///
    /// # Errors
    /// Why it cannot.
    fn check_tool(&self, _tool: EntityRef<'_>, _fuel: Quantity) -> Result<(), Refusal> {
        Ok(())
    }

    /// Pays for work that has been done with the entity as a tool.
    fn use_tool(&self, _world: &mut WorldState, _tool: EntityId, _fuel: Quantity) {}

    /// What it adds for someone who examines the entity.
    fn describe(&self, _entity: EntityRef<'_>) -> Vec<Message> {
        Vec::new()
    }

    /// Reacts to something that happened to the entity.
    fn react(&self, _world: &mut WorldState, _entity: EntityId, _occasion: Occasion) {}

    /// Adds the appearance data that follows from the entity's own state and contents.
    fn show(&self, _entity: EntityRef<'_>, _appearance: &mut Appearance) {}
}

/// The mechanisms of a definition, each with its type and whether it outranks construction.
#[derive(Debug, Default)]
struct Mechanisms(Vec<(TypeId, bool, Box<dyn Mechanism>)>);

impl EntityDef {
    /// Adds run-time behaviour.
    pub fn add_mechanism<M: Mechanism>(&mut self, mechanism: M) {
        let entry: (_, _, Box<dyn Mechanism>) =
            (TypeId::of::<M>(), mechanism.outranks_construction(), Box::new(mechanism));
        self.mechanism_ranks[usize::from(entry.1)] = true;
        match self.part_mut::<Mechanisms>() {
            Some(Mechanisms(all)) => all.push(entry),
            None => self.insert_part(Mechanisms(vec![entry])),
        }
    }

    #[inline]
    fn typed_mechanisms(&self) -> &[(TypeId, bool, Box<dyn Mechanism>)] {
        let found = (self.mechanism_ranks != [false; 2]).then(|| self.part()).flatten();
        found.map_or(&[], |Mechanisms(all)| all)
    }

    /// Its first mechanism of type `M`.
    pub fn mechanism<M: Mechanism>(&self) -> Option<&M> {
        self.mechanisms_of().next()
    }

    /// All its mechanisms of type `M`.
    pub fn mechanisms_of<M: Mechanism>(&self) -> impl Iterator<Item = &M> {
        let fitting = self.typed_mechanisms().iter().filter(|(id, ..)| *id == TypeId::of::<M>());
        fitting.filter_map(|(.., mechanism)| (&**mechanism as &dyn Any).downcast_ref())
    }

    /// Those that do or do not outrank construction, each with its index.
    #[inline]
    pub(crate) fn ranked_mechanisms(
        &self,
        outranks: bool,
    ) -> impl Iterator<Item = (usize, &dyn Mechanism)> {
        let has_any = self.mechanism_ranks[usize::from(outranks)];
        let all = if has_any { self.typed_mechanisms() } else { &[] }.iter().enumerate();
        all.filter(move |(_, own)| own.1 == outranks).map(|(index, own)| (index, &*own.2))
    }

    /// All its mechanisms, in the order in which they are offered a click.
    #[inline]
    pub fn mechanisms(&self) -> impl Iterator<Item = &dyn Mechanism> {
        self.typed_mechanisms().iter().map(|(.., mechanism)| &**mechanism)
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

/// An actor's click on an entity that is in reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Click {
    /// Who clicks.
    pub user: EntityId,
    /// What is in their active hand.
    pub item: Option<EntityId>,
    /// What they click on.
    pub target: EntityId,
}

impl Click {
    /// The item of the click, if it can be parted with and is not, or around, the target.
    pub fn loose_item(self, target: EntityRef<'_>) -> Option<EntityRef<'_>> {
        let world = target.world();
        let item = world.entity(self.item?).filter(|item| item.item().can_give(Count::ONE))?;
        let is_around = item.id() == target.id() || world.is_within(target.place(), item.id());
        (!is_around).then_some(item)
    }
}

/// A mechanism's answer to a click that is meant for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offer {
    /// It is done at once.
    Now,
    /// It is done after work with the held tool. The name tells this work from the entity's others.
    Work(Name, ToolUse),
    /// It cannot be done.
    Refused(Refusal),
}

/// A spell of work with a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToolUse {
    /// The quality that the tool must have.
    pub quality: Name,
    /// How long it takes with a tool of speed 1.
    pub time: Seconds,
    /// What it costs, if the tool is a welder.
    pub fuel: Quantity,
}

impl ToolUse {
    /// Whether the item of `click` is the right tool.
    pub fn fits(self, world: &WorldState, click: Click) -> bool {
        let tool = click.item.and_then(|item| world.entity(item));
        tool.is_some_and(|tool| tool.has_quality(self.quality))
    }
}

/// Something that happened to an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Occasion {
    /// It has spawned, its node's actions have run and its containers are filled.
    Started,
    /// A switch changed: by `user`'s own hand or tool, or else by an action or the host.
    Switched { switch: Switch, on: bool, user: Option<EntityId> },
    /// An action or the host sent it a signal.
    Signal(Name),
    /// An [alarm](WorldState::set_alarm) of this name is due.
    Alarm(Name),
    /// It is an automatic station, and its contents or its data changed.
    Restocked,
    /// It was destroyed, and is about to be deleted.
    Destroyed,
    /// It was linked to the duct or cargo block across this face.
    Linked(Face),
    /// That link was broken.
    Unlinked(Face),
}
