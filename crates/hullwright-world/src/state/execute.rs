//! Checks commands, and passes each to the code that carries it out.

use hullwright_core::view::Place;
use hullwright_core::{Angle, Count, EntityId, Name, Tile};

use super::{HANDS, INVENTORY, WorldState};
use crate::behaviour::{Occasion, Trigger};
use crate::cargo::Ware;
use crate::rules::unknown_id;
use crate::{Act, Command, Interruption, Loss, Outcome, Refusal, Rules, Switch, limits};

impl WorldState {
    pub(crate) fn execute(&mut self, command: Command) -> Result<Outcome, Refusal> {
        match command {
            Command::Act { user, act } => return self.execute_act(user, act),
            Command::Spawn { prototype, place, rotation, count } => {
                return self.spawn_checked(prototype, place, rotation, count).map(Outcome::Spawned);
            }
            Command::SpawnActor { prototype, at, hands } => {
                let prototype = prototype.unwrap_or(Rules::ACTOR.into());
                let actor = self.spawn_checked(prototype, at.into(), Angle::default(), None)?;
                self.add_hands(actor, hands);
                if let Some(traits) = self.entity(actor).and_then(|actor| actor.def().crew) {
                    self.set_traits(actor, Some(traits))?;
                }
                return Ok(Outcome::Spawned(actor));
            }
            Command::Unload { region } => {
                return Ok(Outcome::Unloaded(self.unload(region)?.into()));
            }
            Command::Assign { to, request } => {
                return self.assign(to, *request).map(Outcome::Posted);
            }
            Command::SetWorldData { key, bytes } => self.set_world_data(key, bytes),
            Command::Label { label, entity } => self.label(label, entity)?,
            Command::Seal { entity } => {
                self.edit(entity).ok_or(Refusal::NoEntity(entity))?.details_mut().is_sealed = true;
            }
            Command::SetNode { entity, node } => {
                let here = self
                    .find(entity)?
                    .node()
                    .ok_or_else(|| Refusal::Lacks("Construction".into()))?;
                let graph = &self.rules[here.graph];
                let found =
                    graph.node(node).ok_or_else(|| unknown_id("node", node, graph.node_names()))?;
                self.change_node(entity, found, None);
            }
            Command::Empty { entity, container } => {
                self.empty_container(self.known(entity)?, container)
            }
            Command::Consume { entity, container, count } => {
                self.consume(entity, container, count)?
            }
            Command::CancelJob { job } => self.cancel_job(job)?,
            Command::Enlist { entity, traits } => self.set_traits(entity, traits)?,
            Command::Load { region } => self.load(&region)?,
            Command::Stock { prototype, count, place } => {
                let def = self.rules.find_entity(prototype)?;
                self.check_room(place, &def.usual.into())?;
                if count.0.div_ceil(def.max_count().0) > limits::CHAIN_LENGTH.into() {
                    return Err(Refusal::over_limit("stacks at once", limits::CHAIN_LENGTH));
                }
                self.stock(def.kind, count, place);
            }
            Command::Delete { entity } => self.delete(self.known(entity)?, Loss::Deleted),
            Command::Move { entity, to } => {
                self.check_room(to, &self.find(entity)?.item().ware())?;
                if self.is_within(to, self.tangible(entity)?) {
                    return Err(Refusal::InsideItself);
                }
                self.move_entity(entity, to);
            }
            Command::Rotate { entity, rotation } => self.rotate(self.known(entity)?, rotation),
            Command::SetSwitch { entity, switch, on } => {
                if (switch, on) == (Switch::Anchored, true) && !self.find(entity)?.can_be_anchored()
                {
                    return Err(Refusal::NoFloor);
                }
                self.set_switch(self.tangible(entity)?, switch, on);
            }
            Command::AddTag { entity, tag } => self.add_tag(self.known(entity)?, tag),
            Command::Attach { entity, key, value } => {
                self.attach(self.find(entity)?.state.slot, key, value);
            }
            Command::SetAppearance { entity, key, value } => {
                let keeps_data = self.find(entity)?.def().appearance.is_some();
                keeps_data.then_some(()).ok_or_else(|| Refusal::Lacks("Appearance".into()))?;
                self.set_appearance(entity, key, value);
            }
            Command::SetData { entity, key, bytes } => {
                self.set_bytes(self.known(entity)?, key, bytes)
            }
            Command::SetTemperature { entity, temperature } => {
                self.set_temperature(entity, temperature)?;
            }
            Command::AddReagent { entity, solution, reagent, quantity } => {
                self.find(entity)?.solution(solution).ok_or(Refusal::Lacks(solution))?;
                self.add_reagent(entity, solution, reagent, quantity);
            }
            Command::Damage { entity, damage, ignore_resistances } => {
                self.damage(entity, &damage, ignore_resistances)?;
            }
            Command::Signal { entity, signal, user } => {
                self.notify(self.known(entity)?, Occasion::Signal(signal));
                self.trigger(entity, Trigger::Signal { signal, user });
            }
            Command::Refit { entity, refit } => self.refit(entity, refit)?,
            Command::SetFloor { from, to, floor } => self.lay_floor(from, to, floor)?,
            Command::SetGrid { grid, pose } => _ = self.space.grids.insert(grid, pose),
        }
        Ok(Outcome::Done)
    }

    fn execute_act(&mut self, user: EntityId, act: Act) -> Result<Outcome, Refusal> {
        self.find(user)?.check_can_act()?;
        match act {
            Act::PlaceGhost { recipe, at, facing } => {
                return self.place_ghost(user, recipe, at, facing, true).map(Outcome::Spawned);
            }
            Act::Assign { to, request } => {
                if self.find(to)?.ghost().is_some_and(|ghost| ghost.owner != user) {
                    return Err(Refusal::NotOwnGhost);
                }
                return self.assign(to, *request).map(Outcome::Posted);
            }
            Act::Use { target } => self.click(user, target)?,
            Act::RemoveGhost { ghost } => self.remove_ghost(user, ghost)?,
            Act::Craft { recipe }
                if self.rules.craft(recipe).is_some() && !self.rules.has_recipe(recipe) =>
            {
                self.begin_making(user, None, recipe)?;
            }
            Act::Craft { recipe } => self.craft(user, recipe)?,
            Act::Deconstruct { target } => self.aim_at_teardown(user, target)?,
            Act::Cancel => {
                self.drop_queued_clicks(user);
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
            Act::Set { target, switch, on } => self.set_by_hand(user, target, switch, on)?,
            Act::Wire { target, wire, cut } => self.work_wire(user, target, wire, cut)?,
            Act::Pour { target } => self.pour(user, target)?,
            Act::Drain { target } => self.drain(user, target)?,
            Act::Configure { target, setting } => self.configure(user, target, setting)?,
            Act::Order { target, order } => {
                let (rules, found) = (self.rules.clone(), self.find(target)?);
                self.find(user)?.reach(found)?;
                let mut mechanisms = rules[found.state.kind].mechanisms();
                let answer =
                    mechanisms.find_map(|mechanism| mechanism.obey(self, user, target, order));
                answer.unwrap_or(Err(Refusal::NothingHappens))?;
            }
        }
        Ok(Outcome::Done)
    }

    fn consume(&mut self, entity: EntityId, container: Name, count: Count) -> Result<(), Refusal> {
        let items: Vec<_> = self
            .find(entity)?
            .contents(container)
            .map(|item| (item.slot(), item.count()))
            .collect();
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
        let max = def.max_count();
        if let Some(count) = count.filter(|count| !(Count::ONE..=max).contains(count)) {
            return Err(Refusal::BadCount { count, max });
        }
        let spawned = self.spawn_facing(def.kind, place, count, rotation);
        spawned.ok_or_else(|| Refusal::over_limit("entities", limits::ENTITIES))
    }

    fn lay_floor(&mut self, from: Tile, to: Tile, floor: Option<Name>) -> Result<(), Refusal> {
        let catalog = self.rules.catalog();
        if let Some(id) = floor.filter(|&id| catalog.floor(id).is_none()) {
            return Err(unknown_id("tile", id, catalog.floor_ids().into_iter()));
        }
        let side = |a: i32, b: i32| u64::from(a.abs_diff(b)) + 1;
        if side(from.x, to.x).saturating_mul(side(from.y, to.y)) > limits::FLOOR_AREA {
            return Err(Refusal::over_limit("tiles at once", limits::FLOOR_AREA));
        }
        from.through(to).try_for_each(|tile| self.check_tile(tile))?;
        from.through(to).for_each(|tile| self.set_floor(tile, floor));
        Ok(())
    }
}
