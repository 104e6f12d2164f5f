//! The world in which a rehearsal or a scenario plays.

use foldhash::{HashMap, HashSet};
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Tile};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, Rules, World};
use hullwright_protocol::{Act, Command, Event, Limit, Outcome, Refusal, Shortage, Switch};

use super::failure::Failure;
use super::observer::Observer;
use super::stage::Stage;
use crate::extensions::ConstructionEntity;
use crate::graph::ConstructionDef;
use crate::limits::{REHEARSAL_ENTITIES, REHEARSAL_REGIONS, REHEARSAL_TICKS};
use crate::node_state::GraphEntity;

/// A world for trying things out. It hands actors what they need, keeps the events, and follows each
/// entity through its replacements.
#[doc(alias = "Set")]
pub struct Sandbox<'o> {
    /// The world. Change it through the sandbox, which otherwise misses the events.
    pub world: World,
    /// Who is watching.
    pub observer: &'o mut dyn Observer,
    /// The events since this was last cleared.
    pub events: Vec<Event>,
    /// How the thing being built has looked, move by move.
    pub(crate) stages: Vec<Stage>,
    /// What each entity or ghost turned into.
    successors: HashMap<EntityId, EntityId>,
    /// What was handed over for one use, and is taken away again before the next.
    props: HashSet<EntityId>,
}

impl<'o> Sandbox<'o> {
    /// A sandbox around a world.
    pub fn new(world: World, observer: &'o mut dyn Observer) -> Self {
        Self {
            world,
            observer,
            events: Vec::new(),
            stages: Vec::new(),
            successors: HashMap::default(),
            props: HashSet::default(),
        }
    }

    /// The entity that `id` has become.
    pub fn latest(&self, id: EntityId) -> EntityId {
        std::iter::successors(Some(id), |id| self.successors.get(id).copied()).last().unwrap_or(id)
    }

    /// What `id` has become.
    pub fn entity(&self, id: EntityId) -> Result<EntityRef<'_>, Refusal> {
        self.world.entity(self.latest(id)).ok_or(Refusal::NoEntity(id))
    }

    /// Applies a command, and notes its events.
    pub fn apply(&mut self, command: Command) -> Result<Outcome, Refusal> {
        self.check_size()?;
        self.lend(|world| world.apply(command))
    }

    /// Lends the world to something that changes it, and notes its events.
    pub fn lend<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        let outcome = change(&mut self.world);
        self.collect();
        self.observer.changed(&mut self.world);
        outcome
    }

    /// As [`World::create`].
    pub fn create(&mut self, command: Command) -> Result<EntityId, Refusal> {
        self.apply(command)?.entity().ok_or(Refusal::NothingHappens)
    }

    /// As [`World::act`].
    pub fn act(&mut self, user: EntityId, act: Act) -> Result<Outcome, Refusal> {
        self.apply(Command::Act { user, act })
    }

    /// Advances by one tick, unless that is past the limit.
    pub fn tick(&mut self) -> Result<(), Failure> {
        if self.world.now().0 >= REHEARSAL_TICKS {
            return Err(Failure::TooLong);
        }
        self.check_size()?;
        self.observer.tick_begins();
        let events: Vec<_> = self.world.tick().collect();
        self.observer.tick_ends();
        self.note(events);
        self.observer.changed(&mut self.world);
        Ok(())
    }

    /// Keeps a scenario or a rehearsal within the memory of a small machine.
    fn check_size(&self) -> Result<(), Refusal> {
        if self.world.entity_count() > REHEARSAL_ENTITIES {
            Err(Refusal::over_limit(Limit::Entities, REHEARSAL_ENTITIES))
        } else if self.world.region_count() > REHEARSAL_REGIONS {
            Err(Refusal::over_limit(Limit::Regions, REHEARSAL_REGIONS))
        } else {
            Ok(())
        }
    }

    fn collect(&mut self) {
        let events: Vec<_> = self.world.drain_events().collect();
        self.note(events);
    }

    fn note(&mut self, events: Vec<Event>) {
        self.observer.happened(&events);
        for event in &events {
            if let Event::Replaced { old, new }
            | Event::Built { ghost: Some(old), entity: new, .. } = *event
            {
                self.successors.insert(old, new);
            }
        }
        // A long wait beside busy ducts would otherwise fill the memory with these.
        let is_flow = |e: &Event| {
            matches!(e, Event::Carried { .. } | Event::Made { .. } | Event::Unmade { .. })
        };
        self.events.extend(events.into_iter().filter(|event| !is_flow(event)));
    }

    /// Lays a plain floor on a tile that has none.
    pub fn provide_floor(&mut self, tile: Tile) -> Result<(), Refusal> {
        if self.world.floor(tile).is_none() {
            self.apply(Command::lay_floor(Rules::FLOOR, tile, tile))?;
        }
        Ok(())
    }

    /// Goes on in a world that is restored from a snapshot of this one.
    pub fn reload(&mut self) -> Result<(), Refusal> {
        let (rules, snapshot) = (self.world.rules().clone(), self.world.snapshot());
        self.world.replace_with(World::from_snapshot(rules, snapshot).map_err(Refusal::Restore)?);
        Ok(())
    }

    /// Goes on in the world as it was some time ago, which will give the ids made since to other entities.
    pub fn rewind(&mut self, earlier: World) {
        self.successors.retain(|_, new| earlier.has_issued(*new));
        self.props.retain(|&prop| earlier.exists(prop));
        self.lend(|world| world.replace_with(earlier));
    }

    /// Runs for at least one tick, until an actor is idle, and tells if what they did came to nothing.
    pub fn wait_for(&mut self, actor: EntityId) -> Result<(), Failure> {
        self.tick()?;
        while self.world.entity(actor).is_some_and(EntityRef::is_busy) {
            self.tick()?;
        }
        self.mishap(actor).map_or(Ok(()), Err)
    }

    pub(crate) fn note_stage(&mut self, entity: EntityId) {
        self.stages.extend(self.entity(entity).ok().and_then(Stage::of));
    }

    /// The first of the recent events that spoilt what an actor did.
    pub(crate) fn mishap(&self, actor: EntityId) -> Option<Failure> {
        self.events.iter().find_map(|event| match *event {
            Event::Refused { user, ref refusal } if user == actor => {
                Some((**refusal).clone().into())
            }
            Event::WorkCancelled { user, cause, .. } if user == actor => {
                Some(Failure::Interrupted(cause))
            }
            Event::Runaway { prototype, graph } => Some(Failure::Runaway { prototype, graph }),
            _ => None,
        })
    }

    /// Empties the active hand: a prop vanishes, and anything else is dropped.
    pub fn free_hand(&mut self, actor: EntityId) -> Result<(), Refusal> {
        match self.entity(actor)?.held().map(EntityRef::id) {
            Some(entity) if self.props.remove(&entity) => {
                self.apply(Command::Delete { entity }).map(drop)
            }
            Some(_) => self.act(actor, Act::Drop).map(drop),
            None => Ok(()),
        }
    }

    /// Puts a new item in the active hand for one use. A welder comes lit.
    pub fn hand_prop(
        &mut self,
        actor: EntityId,
        prototype: Name,
        count: Option<Count>,
    ) -> Result<EntityId, Refusal> {
        self.free_hand(actor)?;
        let place: Place = self.entity(actor)?.hands();
        let item =
            self.create(Command::Spawn { prototype, place, rotation: Default::default(), count })?;
        self.props.insert(item);
        if self.entity(item)?.def().has_switches.has(Switch::Lit) {
            self.act(actor, Act::Set { target: item, switch: Switch::Lit, on: true })?;
        }
        Ok(item)
    }

    /// What is on the floor and as good as a new entity of a prototype, oldest first.
    fn spares(&self, def: &EntityDef) -> Vec<EntityRef<'_>> {
        let is_as_new = |it: &EntityRef<'_>| {
            it.node_id() == it.def().buildable().map(|start| start.node) && it.progress().is_none()
        };
        let alike = self
            .world
            .entities()
            .filter(|it| it.def().good() == def.good() && it.holder().is_none() && !it.is_actor());
        alike.filter(|it| def.stack.is_some() || is_as_new(it)).collect()
    }

    pub(super) fn spare(&self, def: &EntityDef) -> Count {
        self.spares(def).into_iter().map(EntityRef::count).sum()
    }

    /// Brings one entity of a prototype, or a stack of `count`, from anywhere on the floor. One that is anchored stays where it is.
    ///
    /// # Errors
    /// If there is not that much.
    pub fn fetch(&mut self, def: &EntityDef, count: Count, to: Place) -> Result<EntityId, Refusal> {
        let (spares, total) = (self.spares(def), self.spare(def));
        let first = spares
            .first()
            .filter(|_| total >= count)
            .ok_or_else(|| Refusal::no_materials(Shortage::Prototype(def.id, count)))?;
        let (entity, heap) = (first.id(), first.position().into());
        if def.stack.is_none() {
            let is_loose = first.is_loose();
            return is_loose
                .then(|| self.apply(Command::Move { entity, to }))
                .transpose()
                .map(|_| entity);
        }
        // Stacks are merged and split by making them anew.
        let stacks: Vec<_> = spares.into_iter().map(EntityRef::id).collect();
        let fetched = self.create(Command::spawn_stack(def.id, count.0, to))?;
        stacks
            .into_iter()
            .try_for_each(|entity| self.apply(Command::Delete { entity }).map(drop))?;
        self.apply(Command::Stock { prototype: def.usual, count: total - count, place: heap })?;
        Ok(fetched)
    }
}
