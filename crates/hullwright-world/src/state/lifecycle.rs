//! Spawning and deleting, and the guard against content that does either for ever.

use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{Angle, Count, EntityId};

use super::{Entity, Item, SlotId, WorldState};
use crate::behaviour::{Action, Named, Occasion, Subject};
use crate::rules::{KindId, Spill, Unless};
use crate::{Event, Interruption, Loss, Switch, limits};

/// How much one command, step or timer has set off so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain {
    length: u64,
    depth: u32,
    is_stopped: bool,
}

impl WorldState {
    /// Makes one entity. For a stack, `count` replaces the count of the prototype.
    ///
    /// Its node's actions run at once, and may delete it again. There is no entity if a
    /// [limit](crate::limits) has been reached.
    pub fn spawn(&mut self, kind: KindId, place: Place, count: Option<Count>) -> Option<EntityId> {
        self.spawn_facing(kind, place, count, Angle::default())
    }

    pub(crate) fn spawn_facing(
        &mut self,
        kind: KindId,
        place: Place,
        count: Option<Count>,
        rotation: Angle,
    ) -> Option<EntityId> {
        let entity = self.create(kind, place, count, rotation)?;
        self.start(entity, false);
        if let Some(count) = count {
            self.set_count(entity, count);
        }
        Some(entity)
    }

    /// Makes an entity that has not started yet.
    pub(crate) fn create(
        &mut self,
        kind: KindId,
        place: Place,
        count: Option<Count>,
        rotation: Angle,
    ) -> Option<EntityId> {
        let stack = self.rules[kind].stack;
        let count = stack.map_or(Count::ONE, |stack| count.unwrap_or(stack.count).min(stack.max));
        let item = self.make(kind, count)?;
        Some(self.embody(item, place, rotation))
    }

    /// Turns items that were only a number into one entity.
    pub(super) fn materialise(&mut self, item: Item, place: Place) -> EntityId {
        let count = item.count;
        let entity = self.embody(item, place, Angle::default());
        self.start(entity, false);
        self.set_count(entity, count);
        entity
    }

    /// The entity in a slot. Of items that are only a number, one is made an entity for this.
    pub(crate) fn single_out(&mut self, slot: SlotId) -> Option<EntityId> {
        if let Some(entity) = self.item_in(slot)?.entity() {
            return Some(entity.id());
        }
        let holder = self.slot_holder(slot)?;
        let place = Place::Inside(holder.id(), holder.container_of(slot)?);
        let item = self.split(slot, Count::ONE)?;
        Some(self.materialise(item, place))
    }

    pub(crate) fn embody(&mut self, item: Item, place: Place, rotation: Angle) -> EntityId {
        let (id, place) = (self.entities.next_id(), self.room_at(place));
        let def = &self.rules[item.kind];
        let (prototype, has_shelves) = (def.id, def.containers.iter().any(|c| c.slots > 0));
        self.entities.insert(Entity { rotation, ..Entity::new(id, def, place) });
        if has_shelves {
            self.add_shelves(id);
        }
        self.emit(Event::Spawned { entity: id, prototype });
        self.lodge(Item { entity: Some(id), ..item }, place);
        id
    }

    /// Runs a new entity's node actions, fills its containers, and starts its mechanisms.
    pub(crate) fn start(&mut self, id: EntityId, was_built: bool) {
        self.nested(id, |world| {
            let rules = Arc::clone(&world.rules);
            let entity = world.entities.get(id)?;
            let def = &rules[entity.kind];
            if let Some(building) = entity.building {
                world
                    .run_actions(&rules[building.node].actions, Subject { entity: id, user: None });
            }
            for fill in &def.fills {
                let entity = world.entity(id)?;
                let is_left_out = match fill.unless {
                    Unless::Never => false,
                    Unless::Built => {
                        was_built && entity.owned_containers().any(|c| c == fill.container)
                    }
                    Unless::Occupied => entity.contents(fill.container).next().is_some(),
                };
                if entity.has_container(fill.container)
                    && !is_left_out
                    && let Some(filling) = rules.entity(fill.prototype)
                {
                    world.spawn(filling.kind, Place::Inside(id, fill.container), None);
                }
            }
            def.mechanisms().for_each(|mechanism| mechanism.react(world, id, Occasion::Started));
            Some(())
        });
    }

    /// Runs actions in order, until the entity is gone.
    pub fn run_actions(&mut self, actions: &[Named<dyn Action>], subject: Subject) {
        for action in actions {
            let Some(kind) = self.entities.get(subject.entity).map(|e| e.kind) else { return };
            if self.spend(kind, 1) {
                action.run(self, subject);
            }
        }
    }

    /// Tells an entity's mechanisms of something.
    pub fn notify(&mut self, entity: EntityId, occasion: Occasion) {
        self.nested(entity, |world| {
            let rules = Arc::clone(&world.rules);
            let def = &rules[world.entities.get(entity)?.kind];
            def.mechanisms().for_each(|mechanism| mechanism.react(world, entity, occasion));
            Some(())
        });
    }

    /// Sets a switch, with no tool and no check. Only what stands on a floor can be anchored.
    pub fn set_switch(&mut self, entity: EntityId, switch: Switch, on: bool) {
        self.set_switch_by(entity, switch, on, None);
    }

    pub(crate) fn set_switch_by(
        &mut self,
        id: EntityId,
        switch: Switch,
        on: bool,
        user: Option<EntityId>,
    ) {
        let Some(entity) = self.entity(id).filter(|entity| entity.is(switch) != on) else { return };
        if (switch, on) == (Switch::Anchored, true) && !entity.can_be_anchored() {
            return;
        }
        if let Some(entity) = self.edit(id) {
            entity.switches = entity.switches.with(switch, on);
        }
        self.emit(Event::Switched { entity: id, switch, on });
        self.disturb(id);
        self.disturb_holder(id);
        self.stir_cargo(id);
        self.break_seal(id);
        self.stir_crew(id);
        if switch == Switch::Open {
            self.disturb_around(id);
        }
        self.notify(id, Occasion::Switched { switch, on, user });
    }

    /// Turns an entity.
    pub fn rotate(&mut self, id: EntityId, rotation: Angle) {
        if let Some(entity) = self.edit(id).filter(|entity| entity.rotation != rotation) {
            entity.rotation = rotation;
            self.stir_cargo(id);
            self.disturb_around(id);
        }
    }

    /// Deletes an entity at once, with all that is in it.
    pub fn delete(&mut self, entity: EntityId, cause: Loss) {
        if let Some(slot) = self.entities.get(entity).map(|entity| entity.slot) {
            self.remove_items(slot, Count::MAX, cause);
        }
    }

    /// Deletes an entity once the actions under way are done.
    pub fn delete_later(&mut self, id: EntityId, cause: Loss) {
        if let Some(entity) = self.entities.get_mut(id).filter(|entity| !entity.is_doomed) {
            entity.is_doomed = true;
            self.doomed.push((id, cause));
        }
    }

    /// Destroys an entity: what it stores falls out, and it is deleted once the actions under way
    /// are done.
    pub fn destroy(&mut self, entity: EntityId) {
        if self.entities.get(entity).is_some() {
            self.emit(Event::Destroyed { entity });
            self.spill(entity, Spill::WhenBroken);
            self.notify(entity, Occasion::Destroyed);
            self.delete_later(entity, Loss::Deleted);
        }
    }

    /// Ends items that have been taken from their slot, and all that is inside them.
    pub(crate) fn unmake(&mut self, item: Item, cause: Loss) {
        if let Some(entity) = item.entity {
            self.release_dependants(entity);
        }
        let mut inside = Vec::new();
        self.unmake_one(item, cause, &mut inside);
        while let Some(item) = inside.pop() {
            self.unmake_one(item, Loss::WithContainer, &mut inside);
        }
    }

    /// Lets go of what must outlive an entity: escrow, occupants. Ghosts go with their owner.
    fn release_dependants(&mut self, outermost: EntityId) {
        if self.entities.get(outermost).is_none_or(|e| e.containers.is_empty() && e.actor.is_none())
        {
            return;
        }
        for id in self.family(outermost) {
            // An occupant who has been set down is no longer going with it.
            let place = self.entities.get(id).map(|entity| entity.place);
            if id == outermost || place.is_some_and(|place| self.is_within(place, outermost)) {
                self.cancel_work(id, Interruption::Incapacitated);
                self.spill(id, Spill::Always);
                self.remove_ghosts_of(id);
            }
        }
    }

    fn unmake_one(&mut self, item: Item, cause: Loss, inside: &mut Vec<Item>) {
        let Some(entity) = item.entity.and_then(|id| self.entities.remove(id)) else {
            return self.note_unmade(item.kind, item.count, cause);
        };
        match entity.details.as_ref().and_then(|details| details.ghost) {
            Some(ghost) => self.forget_ghost(ghost.owner, entity.id),
            None => self.note_unmade(item.kind, item.count, cause),
        }
        self.emit(Event::Deleted { entity: entity.id });
        self.mark_gone(&entity);
        self.strike_off(&entity);
        let slots = entity.containers.iter().flat_map(|container| &container.slots);
        inside.extend(slots.rev().filter_map(|&slot| self.slots.remove(slot)));
    }

    /// An entity and all entities inside it, each after its holder.
    pub(super) fn family(&self, outermost: EntityId) -> Vec<EntityId> {
        let mut family = vec![outermost];
        let mut next = 0;
        while let Some(&id) = family.get(next) {
            let contents = self.entity(id).into_iter().flat_map(|entity| entity.all_contents());
            family.extend(contents.filter_map(|item| Some(item.entity()?.id())));
            next += 1;
        }
        family
    }

    /// Counts towards the limit on one chain, and says whether it may go on.
    pub(super) fn spend(&mut self, blame: KindId, cost: u64) -> bool {
        self.chain.length = self.chain.length.saturating_add(cost);
        if self.chain.length > limits::CHAIN_LENGTH.into() || self.entities.is_full() {
            self.stop_chain(blame);
        }
        !self.chain.is_stopped
    }

    /// Runs something that can set itself off again, unless the chain is too deep.
    pub(crate) fn nested(&mut self, entity: EntityId, run: impl FnOnce(&mut Self) -> Option<()>) {
        if self.chain.depth < limits::CHAIN_DEPTH {
            self.chain.depth += 1;
            run(self);
            self.chain.depth -= 1;
        } else if let Some(kind) = self.entities.get(entity).map(|entity| entity.kind) {
            self.stop_chain(kind);
        }
    }

    fn stop_chain(&mut self, blame: KindId) {
        if !std::mem::replace(&mut self.chain.is_stopped, true) {
            let (rules, def) = (&self.rules, &self.rules[blame]);
            let graph = def.buildable.map(|buildable| rules[rules[buildable.node].graph].id);
            self.emit(Event::Runaway { prototype: def.id, graph });
        }
    }
}
