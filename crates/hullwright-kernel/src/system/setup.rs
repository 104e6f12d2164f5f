use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::Arc;

use hullwright_content::{Node, Problem, ValueError};
use hullwright_core::{EntityId, Name, Region};
use hullwright_protocol::{Act, Command, Custom, Event, Outcome, Payload, Refusal, Stored};

use super::System;
use super::saved::{self, RegionState, State};
use crate::behaviour::{Effect, EffectHandlers, Subject};
use crate::limits;
use crate::registry::{Compiler, Reader, Registry};
use crate::rules::{EntityDef, Rules};
use crate::state::dispatch::{Dispatch, EntityState, Handlers, Loading, Phase, SystemEntry};
use crate::state::{EntityRef, WorldState};
use crate::storage::journal::{Change, Changes};
use crate::work::WorkKind;

/// Where the system `S` says what it has and what it wants to hear of.
///
/// Handlers are plain functions, or closures that capture nothing. All that differs between games belongs
/// in content, and all that differs between worlds in state.
#[derive(Debug)]
pub struct Setup<'r, S> {
    registry: &'r mut Registry,
    number: usize,
    system: PhantomData<S>,
}

fn read_payload<C: Custom>(payload: &Payload) -> Result<C, Refusal> {
    let read = payload.read().ok_or(Refusal::NoSystem(payload.name()))?;
    read.map_err(|error| Refusal::Unreadable(error.into()))
}

impl<'r, S: System> Setup<'r, S> {
    /// Lists the system, unless it is listed.
    pub(super) fn begin(registry: &'r mut Registry) -> Option<Self> {
        let systems = &mut registry.table::<Dispatch>().systems;
        systems.position::<S>().is_none().then_some(())?;
        let number = systems.len();
        assert!(number < limits::SYSTEMS, "a registry holds at most {} systems", limits::SYSTEMS);
        assert!(systems.values().all(|s| s.name != S::NAME), "two systems are named `{}`", S::NAME);
        let entry = SystemEntry {
            name: S::NAME.into(),
            new: || Box::new(S::default()),
            save: |system| {
                let own = (system as &dyn Any).downcast_ref::<S>();
                saved::write(own.expect("a system is listed under its own type"))
            },
            load: |record| Ok(Box::new(saved::read::<S>(record)?)),
            listens: Vec::new(),
            on_change: None,
            on_settle: None,
        };
        systems.insert(TypeId::of::<S>(), entry);
        Some(Self { registry, number, system: PhantomData })
    }

    fn dispatch(&mut self) -> &mut Dispatch {
        self.registry.table()
    }

    fn entry(&mut self) -> &mut SystemEntry {
        self.registry.table::<Dispatch>().systems.at_mut(self.number)
    }

    /// The registry, for adding actions, conditions, messages and other systems.
    pub fn registry(&mut self) -> &mut Registry {
        self.registry
    }

    /// Adds a component, as [`Registry::component`] does. Content that gives it any field but these gets a
    /// warning, with a guess at what was meant.
    pub fn component(
        &mut self,
        name: &'static str,
        fields: &'static [&'static str],
        read: impl Fn(&Node, &mut EntityDef, &mut Reader<'_>) -> Result<(), ValueError>
        + Send
        + Sync
        + 'static,
    ) -> &mut Self {
        self.registry.describe(move |schema| {
            schema.declare_component(name).fields(&fields.join(" ")).complete();
        });
        self.registry.component(name, move |node, def, reader| {
            let is_known = |key: Name| key == "type" || fields.contains(&key.as_str());
            for entry in node.entries().iter().filter(|entry| !is_known(entry.key)) {
                let text = format!("component `{name}` has no field `{}`", entry.key);
                let problem = Problem::warning(text).suggesting(&entry.key, fields.iter().copied());
                reader.report(problem, entry.key_span);
            }
            read(node, def, reader)
        });
        self
    }

    /// Compiles kinds of prototype that components refer to.
    pub fn before_entities(&mut self, pass: fn(&mut Compiler<'_>)) -> &mut Self {
        self.registry.before_entities.push(pass);
        self
    }

    /// Compiles kinds of prototype that refer to entities.
    pub fn after_entities(&mut self, pass: fn(&mut Compiler<'_>)) -> &mut Self {
        self.registry.after_entities.push(pass);
        self
    }

    /// Lets entities have state of type `T`. It is saved with its entity, and goes when that does.
    ///
    /// # Panics
    /// If other entity state has its type or its name.
    pub fn entity_state<T: State + Clone + Debug + Send + Sync>(&mut self) -> &mut EntityState<T> {
        self.add_entity_state(EntityState::new(
            T::NAME.into(),
            T::VERSION,
            Box::new(|state, _| Stored::new(state)),
            Box::new(|record, _| saved::read(record)),
        ))
    }

    /// As [`Setup::entity_state`], for a type that is saved as the record `R`. That lets it hold indices
    /// into the rules, and change with no change to saves.
    ///
    /// # Panics
    /// If other entity state has its type or its name.
    pub fn entity_state_as<T: Clone + Debug + Send + Sync + 'static, R: State>(
        &mut self,
        save: fn(&T, &Rules) -> R,
        load: fn(R, &mut Loading<'_>) -> T,
    ) -> &mut EntityState<T> {
        self.add_entity_state(EntityState::new(
            R::NAME.into(),
            R::VERSION,
            Box::new(move |state, rules| Stored::new(&save(state, rules))),
            Box::new(move |record, loading| Ok(load(saved::read(record)?, loading))),
        ))
    }

    fn add_entity_state<T: Clone + Debug + Send + Sync + 'static>(
        &mut self,
        state: EntityState<T>,
    ) -> &mut EntityState<T> {
        let (all, name) = (&mut self.dispatch().entity_states, state.saved_name());
        let is_new = all.position::<T>().is_none() && all.values().all(|old| old.name() != name);
        assert!(is_new, "the entity state `{name}` has the name or the type of another");
        let shared = all.insert(TypeId::of::<T>(), Arc::new(state));
        let own = Arc::get_mut(shared).and_then(|state| (state as &mut dyn Any).downcast_mut());
        own.expect("it has just been made")
    }

    /// Saves a part of the system's own tables with each region. Call
    /// [`WorldState::mark_region_changed`] when that part changes, and drop it on the hook
    /// [`Unloaded`](super::hooks::Unloaded).
    ///
    /// `check` says whether what was read holds together. `load` runs once the region's entities are in.
    pub fn region_state<R: State>(
        &mut self,
        save: fn(&WorldState, Region) -> Option<R>,
        check: fn(&R, Region) -> bool,
        load: fn(&mut WorldState, Region, R),
    ) -> &mut Self {
        self.dispatch().region_states.push(Arc::new(RegionState { save, check, load }));
        self
    }

    /// Runs in a world that is new or about to be restored, to build tables that depend on the rules.
    ///
    /// In a restore, the system's own state has been read and no entity is in yet. Events that it emits
    /// are dropped then. So are alarms that it sets, unless the save is from before the system was added.
    pub fn on_start(&mut self, handler: fn(&mut WorldState)) -> &mut Self {
        self.dispatch().starts.push((S::NAME.into(), handler));
        self
    }

    /// Runs in every tick. An [alarm](Setup::on_alarm) costs nothing until it is due, so prefer one.
    pub fn on_tick(&mut self, phase: Phase, handler: fn(&mut WorldState)) -> &mut Self {
        self.dispatch().ticks[phase as usize].push(handler);
        self
    }

    /// Takes the entities' [alarms](WorldState::set_alarm) of this name.
    pub fn on_alarm(&mut self, name: &str, handler: fn(&mut WorldState, EntityId)) -> &mut Self {
        self.dispatch().alarms.push((name.into(), handler));
        self
    }

    /// Takes the [world's alarm](WorldState::set_world_alarm) of this name.
    pub fn on_world_alarm(&mut self, name: &str, handler: fn(&mut WorldState)) -> &mut Self {
        self.dispatch().world_alarms.push((name.into(), handler));
        self
    }

    /// Adds a kind of [timed action](crate::work).
    pub fn work(&mut self, name: &str, kind: WorkKind) -> &mut Self {
        self.dispatch().work.push((name.into(), kind));
        self
    }

    /// Takes the host's [commands](Command::custom) of type `C`. Change nothing before refusing one.
    pub fn command<C: Custom + 'static>(
        &mut self,
        handler: fn(&mut WorldState, C) -> Result<(), Refusal>,
    ) -> &mut Self {
        let run = move |world: &mut WorldState, sent: &Payload| handler(world, read_payload(sent)?);
        self.dispatch().custom_commands.insert(C::NAME.into(), Arc::new(run));
        self
    }

    /// Takes players' [acts](Act::custom) of type `A`. The actor is able to act; reach is for the handler
    /// to check.
    pub fn act<A: Custom + 'static>(
        &mut self,
        handler: fn(&mut WorldState, EntityId, A) -> Result<(), Refusal>,
    ) -> &mut Self {
        let run = move |world: &mut WorldState, user, sent: &Payload| {
            handler(world, user, read_payload(sent)?)
        };
        let check = |sent: &Payload| read_payload::<A>(sent).map(drop);
        self.dispatch().custom_acts.insert(A::NAME.into(), (Arc::new(run), check));
        self
    }

    /// Is offered the standard commands that the kernel does not carry out, and gives `None` for those
    /// that are not its own. The system that was added last is asked first.
    pub fn on_command(
        &mut self,
        handler: fn(&mut WorldState, &Command) -> Option<Result<Outcome, Refusal>>,
    ) -> &mut Self {
        self.dispatch().commands.push(handler);
        self
    }

    /// As [`Setup::on_command`], for the standard acts.
    pub fn on_act(
        &mut self,
        handler: fn(&mut WorldState, EntityId, &Act) -> Option<Result<Outcome, Refusal>>,
    ) -> &mut Self {
        self.dispatch().acts.push(handler);
        self
    }

    /// Is offered the effects that the kernel does not carry out.
    pub fn on_effect(&mut self, handler: fn(&mut WorldState, &Effect, Subject)) -> &mut Self {
        self.registry.table::<EffectHandlers>().0.push(handler);
        self
    }

    /// Hears every event, once the command, step or timer that raised it is over.
    pub fn on_event(&mut self, handler: fn(&mut WorldState, &Event)) -> &mut Self {
        self.dispatch().events.push(handler);
        self
    }

    /// Takes each [hook](super::hooks) of type `H`, at once.
    pub fn on<H: 'static>(&mut self, handler: fn(&mut WorldState, &mut H)) -> &mut Self {
        self.registry.table::<Handlers<H>>().0.push(handler);
        self
    }

    /// Has the journal keep these changes for the system. Of changes to entities, it keeps only those to
    /// entities whose definition passes `filter`.
    pub fn listen(&mut self, changes: Changes, filter: fn(&EntityDef) -> bool) -> &mut Self {
        self.entry().listens.push((changes, filter));
        self
    }

    /// Hears each change that it [listens](Setup::listen) to, in order, once the command, step or timer
    /// that made it is over.
    pub fn on_change(&mut self, handler: fn(&mut WorldState, Change)) -> &mut Self {
        self.entry().on_change = Some(handler);
        self
    }

    /// Runs after a command, step or timer that made a change that the system listens to, or in which it
    /// [asked](WorldState::request_settle) to. With no [`Setup::on_change`], it is to
    /// [take](WorldState::take_changes) the changes itself.
    pub fn on_settle(&mut self, handler: fn(&mut WorldState)) -> &mut Self {
        self.entry().on_settle = Some(handler);
        self
    }

    /// Has the system hear of changes only once the other systems have nothing more to do.
    pub fn settle_last(&mut self) -> &mut Self {
        self.dispatch().last_to_settle |= 1 << self.number;
        self
    }

    /// Gives the word that follows the `@` when an entity is printed.
    pub fn caption(&mut self, caption: fn(EntityRef<'_>) -> Option<Name>) -> &mut Self {
        self.dispatch().captions.push(caption);
        self
    }

    /// Gives the prototype that a ghost is drawn as, where the system knows more of it than its recipe does.
    pub fn ghost_look(&mut self, look: fn(EntityRef<'_>) -> Option<Name>) -> &mut Self {
        self.dispatch().ghost_looks.push(look);
        self
    }
}
