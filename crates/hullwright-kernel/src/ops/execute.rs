//! Checks commands, and passes each to the code that carries it out.

use hullwright_core::view::{HANDS, Place};
use hullwright_core::{Angle, Count, EntityId, Footprint, Name};
use hullwright_protocol::{
    Act, Command, Interruption, Limit, Loss, Outcome, Refusal, Switch, Trigger, Ware,
};

use crate::SlotId;
use crate::behaviour::Occasion;
use crate::hooks::{ActorSpawned, Cancelling, Triggered};
use crate::limits;
use crate::rules::Rules;
use crate::state::{INVENTORY, WorldState};
use crate::storage::entity::Flags;

impl WorldState {
    /// Carries out a command and [settles](WorldState::settle), as a host's would be. It is for a system
    /// that acts as a player does.
    ///
    /// # Errors
    /// The reason why it was not carried out.
    #[inline(always)]
    pub fn run_command(&mut self, command: Command) -> Result<Outcome, Refusal> {
        match command {
            Command::Act { user, act } => self.run_act(user, act),
            command => {
                let outcome = self.execute(command);
                self.settle();
                outcome
            }
        }
    }

    #[inline(always)]
    fn run_act(&mut self, user: EntityId, act: Act) -> Result<Outcome, Refusal> {
        match self.execute_act(user, act) {
            // The usual answer is not kept over the settling, as copying it would stall the processor.
            Ok(Outcome::Done) => {
                self.settle();
                Ok(Outcome::Done)
            }
            outcome => {
                self.settle();
                outcome
            }
        }
    }

    fn execute(&mut self, command: Command) -> Result<Outcome, Refusal> {
        match command {
            Command::Spawn { prototype, place, rotation, count } => {
                return self.spawn_checked(prototype, place, rotation, count).map(Outcome::Spawned);
            }
            Command::SpawnActor { prototype, at, hands } => {
                let prototype = prototype.unwrap_or(Rules::ACTOR.into());
                let actor = self.spawn_checked(prototype, at.into(), Angle::default(), None)?;
                self.add_hands(actor, hands);
                self.raise(ActorSpawned { entity: actor });
                return Ok(Outcome::Spawned(actor));
            }
            Command::Unload { region } => {
                return Ok(Outcome::Unloaded(self.unload(region)?.into()));
            }
            Command::Label { label, entity } => self.label(label, entity)?,
            Command::Seal { entity } => {
                self.edit(entity).ok_or(Refusal::NoEntity(entity))?.flags.insert(Flags::SEALED);
            }
            Command::Empty { entity, container } => {
                self.empty_container(self.known(entity)?, container)
            }
            Command::Consume { entity, container, count } => {
                let items = self.find(entity)?.contents(container);
                self.consume(items.map(|item| (item.slot(), item.count())).collect(), count)?
            }
            Command::ConsumeItem { entity, item, count } => {
                let good = self.rules.good(item)?.usual;
                let items = self.find(entity)?.all_contents().filter(|it| it.def().usual == good);
                self.consume(items.map(|item| (item.slot(), item.count())).collect(), count)?
            }
            Command::Load { region } => self.load(&region)?,
            Command::Stock { prototype, count, place } => {
                let def = self.rules.find_entity(prototype)?;
                self.check_room(place, &def.usual.into())?;
                if count.0.div_ceil(def.max_count().0) > limits::CHAIN_LENGTH.into() {
                    return Err(Refusal::over_limit(Limit::StacksAtOnce, limits::CHAIN_LENGTH));
                }
                self.check_capacity()?;
                self.stock(def.kind, count, place);
            }
            Command::Delete { entity } => self.delete(self.known(entity)?, Loss::Deleted),
            Command::Move { entity, to } => {
                self.check_room(to, &self.find(entity)?.item().ware())?;
                if self.is_within(to, self.tangible(entity)?) {
                    return Err(Refusal::InsideItself);
                }
                let moved = self.find(entity)?;
                self.check_footprint(moved.footprint(), to, moved.rotation())?;
                self.move_entity(entity, to);
            }
            Command::Rotate { entity, rotation } => {
                let turned = self.find(entity)?;
                self.check_footprint(turned.footprint(), turned.place(), rotation)?;
                self.rotate(entity, rotation);
            }
            Command::SetSwitch { entity, switch, on } => {
                if (switch, on) == (Switch::Anchored, true) && !self.find(entity)?.can_be_anchored()
                {
                    return Err(Refusal::NoFloor);
                }
                self.set_switch(self.tangible(entity)?, switch, on);
            }
            Command::AddTag { entity, tag } => self.add_tag(self.known(entity)?, tag),
            Command::Attach { entity, key, value } => {
                self.attach(self.find(entity)?.slot(), key, value);
            }
            Command::SetAppearance { entity, key, value } => {
                let keeps_data = self.find(entity)?.def().appearance.is_some();
                keeps_data.then_some(()).ok_or_else(|| Refusal::Lacks("Appearance".into()))?;
                self.set_appearance(entity, key, value);
            }
            // That of a vessel's contents is for a system to keep.
            Command::SetTemperature { entity, temperature }
                if self
                    .entity(entity)
                    .is_none_or(|it| it.temperature().is_some() || it.solutions().is_empty()) =>
            {
                self.set_temperature(entity, temperature)?;
            }
            Command::AddReagent { entity, solution, reagent, quantity } => {
                self.find(entity)?.solution(solution).ok_or(Refusal::Lacks(solution))?;
                self.add_reagent(entity, solution, reagent, quantity);
            }
            Command::Signal { entity, signal, user } => {
                self.notify(self.known(entity)?, Occasion::Signal(signal));
                self.raise(Triggered { entity, trigger: Trigger::Signal { signal, user } });
            }
            Command::SetFloor { from, to, floor } => self.lay_floor(from, to, floor)?,
            Command::SetGrid { grid, pose } => _ = self.space.grids.insert(grid, pose),
            Command::SetData { entity, key, bytes } => self.set_host_data(entity, key, bytes)?,
            Command::SetWorldData { key, bytes } => {
                self.host_data.remove(&key);
                self.host_data.extend(bytes.map(|bytes| (key, bytes)));
            }
            Command::Custom(sent) => {
                let handler = self.dispatch.custom_commands.get(&sent.name()).cloned();
                handler.ok_or(Refusal::NoSystem(sent.name()))?(self, &sent)?;
            }
            command => {
                let mut systems = (0..self.dispatch.commands.len()).rev();
                let answer = systems.find_map(|n| self.dispatch.commands[n](self, &command));
                return answer.unwrap_or_else(|| Err(unhandled(&command)));
            }
        }
        Ok(Outcome::Done)
    }

    fn execute_act(&mut self, user: EntityId, act: Act) -> Result<Outcome, Refusal> {
        self.find(user)?.check_can_act()?;
        match act {
            Act::Cancel => {
                self.raise(Cancelling { user });
                self.cancel_work(user, Interruption::Requested);
            }
            Act::PickUp { item } => self.take_in_hand(user, item, None)?,
            Act::Take { from, container, slot } => {
                self.take_in_hand(user, from, Some((container, slot)))?
            }
            Act::Drop => self.put_away(user, None)?,
            Act::Wear => self.put_away(user, Some(INVENTORY))?,
            Act::Stow { from, slot, count } => self.stow(user, from, slot, count)?,
            Act::Unstow { slot, count } => self.unstow(user, slot, count)?,
            Act::Split { count } => self.split_held(user, count)?,
            Act::SwitchHand { hand } => self.switch_hand(user, hand)?,
            Act::CycleTool => self.cycle_tool(user)?,
            Act::Put { target } => self.put(user, target)?,
            Act::Order { target, order } => self.order(user, target, order)?,
            Act::Custom(sent) => {
                let found = self.dispatch.custom_acts.get(&sent.name()).cloned();
                found.ok_or(Refusal::NoSystem(sent.name()))?.0(self, user, &sent)?;
            }
            act => {
                for system in (0..self.dispatch.acts.len()).rev() {
                    match self.dispatch.acts[system](self, user, &act) {
                        // Building it anew is quicker than copying what was just written.
                        Some(Ok(Outcome::Done)) => return Ok(Outcome::Done),
                        Some(answer) => return answer,
                        None => {}
                    }
                }
                match act {
                    Act::Use { target } => self.click(user, target)?,
                    act => return Err(unhandled(&act)),
                }
            }
        }
        Ok(Outcome::Done)
    }

    fn consume(&mut self, items: Vec<(SlotId, Count)>, count: Count) -> Result<(), Refusal> {
        let max = items.iter().map(|&(_, count)| count).sum();
        if count > max {
            return Err(Refusal::BadCount { count, max });
        }
        let mut left = count;
        for (slot, there) in items {
            if left > Count::ZERO {
                self.remove_items(slot, left.min(there), Loss::Consumed);
            }
            left -= there;
        }
        Ok(())
    }

    fn known(&self, entity: EntityId) -> Result<EntityId, Refusal> {
        self.find(entity).map(|_| entity)
    }

    /// An entity that is no ghost.
    fn tangible(&self, id: EntityId) -> Result<EntityId, Refusal> {
        self.find(id)?.ghost().map_or(Ok(id), |_| Err(Refusal::NothingHappens))
    }

    fn check_place(&self, place: Place) -> Result<(), Refusal> {
        match place {
            Place::Floor(position) => self.check_tile(position.tile()),
            Place::Inside(holder, container) => {
                if !self.find(self.tangible(holder)?)?.is_actor() && container == HANDS {
                    Err(Refusal::NoHands(holder))
                } else if self.room_at(place) == place {
                    Ok(())
                } else {
                    Err(if container == HANDS {
                        Refusal::HandsFull
                    } else {
                        Refusal::Full(container)
                    })
                }
            }
        }
    }

    fn check_footprint(&self, size: Footprint, place: Place, turn: Angle) -> Result<(), Refusal> {
        match place {
            Place::Floor(at) if size.is_large() => size
                .placed(at.tile(), turn.direction())
                .tiles()
                .try_for_each(|it| self.check_tile(it)),
            _ => Ok(()),
        }
    }

    /// As [`Self::check_place`], but room on top of a stack will do.
    fn check_room(&self, place: Place, ware: &Ware) -> Result<(), Refusal> {
        match (self.check_place(place), place) {
            (Err(Refusal::Full(_)), Place::Inside(holder, container))
                if self.find(holder)?.room_for(container, ware) > Count::ZERO =>
            {
                Ok(())
            }
            (outcome, _) => outcome,
        }
    }

    fn spawn_checked(
        &mut self,
        prototype: Name,
        place: Place,
        rotation: Angle,
        count: Option<Count>,
    ) -> Result<EntityId, Refusal> {
        self.check_place(place)?;
        let def = self.rules.find_entity(prototype)?;
        self.check_footprint(def.footprint(), place, rotation)?;
        let max = def.max_count();
        if let Some(count) = count.filter(|count| !(Count::ONE..=max).contains(count)) {
            return Err(Refusal::BadCount { count, max });
        }
        self.check_capacity()?;
        let spawned = self.spawn_facing(def.kind, place, count, rotation);
        spawned.ok_or_else(|| Refusal::over_limit(Limit::Entities, self.rules.capacity().entities))
    }
}

/// The refusal of a command or an act that no system takes, by the name of its variant.
fn unhandled(command: &impl std::fmt::Debug) -> Refusal {
    let text = format!("{command:?}");
    Refusal::NoSystem(text.split([' ', '(']).next().unwrap_or_default().into())
}

impl Rules {
    /// Reads an act that a guest has sent. `decode` turns the guest's bytes into one, in any format.
    ///
    /// A [`Name`] is otherwise kept for as long as the program runs, so a guest could use up its memory.
    /// Here a name that neither content nor the program has [makes `decode` fail](Name::known_only).
    ///
    /// # Errors
    /// What `decode` gives, or that the act is a game's own and cannot be read.
    pub fn read_act<E: From<Refusal>>(
        &self,
        decode: impl FnOnce() -> Result<Act, E>,
    ) -> Result<Act, E> {
        Name::known_only(|| {
            let act = decode()?;
            self.check_act(&act)?;
            Ok(act)
        })
    }

    /// Whether an act that is a game's own can be read, with no name that is new to the program. Use it on
    /// acts that come inside other messages, which are decoded under [`Name::known_only`].
    ///
    /// # Errors
    /// That no system takes it, or why it cannot be read.
    pub fn check_act(&self, act: &Act) -> Result<(), Refusal> {
        let Act::Custom(sent) = act else { return Ok(()) };
        let dispatch = self.dispatch();
        let found = dispatch.custom_acts.get(&sent.name());
        let (_, check) = found.ok_or(Refusal::NoSystem(sent.name()))?;
        Name::known_only(|| check(sent))
    }
}
