//! Spawning, switching, replacing and deleting.

use std::sync::Arc;

use hullwright_core::view::{Ghost, Place};
use hullwright_core::{Angle, Count, EntityId, Name, Position};
use hullwright_protocol::{Attached, Event, Interruption, Limit, Loss, Refusal, Switch};

use crate::behaviour::{Action, Named, Occasion, Subject};
use crate::hooks::{ActorDeleting, GhostOrphaned, Replaced, Starting};
use crate::rules::{KindId, Spill, Unless};
use crate::state::dispatch::Removal;
use crate::state::{EntityRef, WorldState};
use crate::storage::column;
use crate::storage::entity::{Entity, Flags};
use crate::storage::journal::{Change, Changes};
use crate::storage::slots::{Items, SlotId};

impl WorldState {
    /// Makes one entity. For a stack, `count` replaces the count of the prototype.
    ///
    /// Systems and mechanisms start it at once, and may delete it again. There is no entity if a
    /// [limit](crate::limits) has been reached.
    pub fn spawn(&mut self, kind: KindId, place: Place, count: Option<Count>) -> Option<EntityId> {
        self.spawn_facing(kind, place, count, Angle::default())
    }

    /// As [`WorldState::spawn`], turned to a rotation.
    pub fn spawn_facing(
        &mut self,
        kind: KindId,
        place: Place,
        count: Option<Count>,
        rotation: Angle,
    ) -> Option<EntityId> {
        let entity = self.spawn_unstarted(kind, place, count, rotation)?;
        self.start(entity, false);
        if let Some(count) = count {
            self.set_count(entity, count);
        }
        Some(entity)
    }

    /// Makes an entity, which is to be [started](WorldState::start) once it has been set up.
    #[inline]
    pub fn spawn_unstarted(
        &mut self,
        kind: KindId,
        place: Place,
        count: Option<Count>,
        rotation: Angle,
    ) -> Option<EntityId> {
        let stack = self.rules[kind].stack;
        let count = stack.map_or(Count::ONE, |stack| count.unwrap_or(stack.count).min(stack.max));
        let item = self.make_items(kind, count)?;
        Some(self.create_entity(item, place, rotation))
    }

    /// Turns items that were only a number into one entity.
    pub(crate) fn spawn_from_items(&mut self, item: Items, place: Place) -> EntityId {
        let count = item.count;
        let entity = self.create_entity(item, place, Angle::default());
        self.start(entity, false);
        self.set_count(entity, count);
        entity
    }

    /// The entity in a slot. Of items that are only a number, one is made an entity for this.
    pub fn entity_for_slot(&mut self, slot: SlotId) -> Option<EntityId> {
        if let Some(entity) = self.item_in(slot)?.entity() {
            return Some(entity.id());
        }
        let holder = self.slot_holder(slot)?;
        let place = Place::Inside(holder.id(), holder.container_of(slot)?);
        let item = self.split(slot, Count::ONE)?;
        Some(self.spawn_from_items(item, place))
    }

    #[inline]
    pub(crate) fn create_entity(&mut self, item: Items, place: Place, rotation: Angle) -> EntityId {
        let (id, place) = (self.entities.next_id(), self.room_at(place));
        let def = &self.rules[item.kind];
        let (prototype, has_shelves) = (def.id, def.containers.iter().any(|c| c.slots > 0));
        let mut entity = Entity { rotation, ..Entity::new(id, def, place) };
        let dispatch = &*self.dispatch;
        for &number in &dispatch.at_spawn {
            let own = &mut **self.columns.at_mut(number);
            if dispatch.entity_states.at(number).spawn(def, own, id.index()) {
                entity.columns |= column::bit(number);
            }
        }
        self.entities.insert(entity);
        self.note(Changes::SPAWNED, id, |_| Change::Spawned { entity: id });
        if has_shelves {
            self.add_shelves(id);
        }
        self.emit(Event::Spawned { entity: id, prototype });
        self.place_items(Items { entity: Some(id), ..item }, place);
        id
    }

    /// Lets systems see to a new entity, fills its containers, and starts its mechanisms. `was_built` says
    /// that it replaces another.
    pub fn start(&mut self, id: EntityId, was_built: bool) {
        self.nested(id, |world| {
            let kind = world.entities.get(id)?.kind;
            world.raise(Starting { entity: id });
            let def = &world.rules[kind];
            if def.fills.is_empty() && def.mechanism_ranks == [false; 2] {
                return None;
            }
            let rules = Arc::clone(&world.rules);
            let def = &rules[kind];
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
    #[inline]
    pub fn run_actions(&mut self, actions: &[Named<dyn Action>], subject: Subject) {
        for action in actions {
            let Some(kind) = self.entities.get(subject.entity).map(|e| e.kind) else { return };
            if self.charge_chain(kind, 1) {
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

    /// As [`WorldState::set_switch`], and tells the mechanisms whose doing it is.
    pub fn set_switch_by(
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
        self.touch_tile(id);
        self.emit(Event::Switched { entity: id, switch, on });
        self.check_work_within(id);
        self.check_work_of_holder(id);
        self.break_seal(id);
        let change = |tile| Change::Switched { entity: id, tile, switch, on };
        self.note(Changes::SWITCHED, id, |entity| change(entity.position().tile()));
        match switch {
            Switch::Open => self.check_work_around(id),
            Switch::Anchored => self.tell_neighbours_of(id),
            _ => {}
        }
        self.notify(id, Occasion::Switched { switch, on, user });
    }

    /// Turns an entity.
    #[inline]
    pub fn rotate(&mut self, id: EntityId, rotation: Angle) {
        if let Some(entity) = self.edit(id).filter(|entity| entity.rotation != rotation) {
            if entity.flags.contains(Flags::LARGE) && matches!(entity.place, Place::Floor(_)) {
                // It comes off some tiles and onto others.
                self.check_work_within(id);
                self.leave_tile(id);
                self.edit(id).into_iter().for_each(|entity| entity.rotation = rotation);
                self.enter_tile(id);
            } else {
                entity.rotation = rotation;
                self.touch_tile(id);
            }
            self.note(Changes::TURNED, id, |e| Change::Turned {
                entity: id,
                tile: e.position().tile(),
            });
            self.check_work_around(id);
        }
    }

    /// Deletes an entity at once, with all that is in it.
    #[inline]
    pub fn delete(&mut self, entity: EntityId, cause: Loss) {
        if let Some(slot) = self.slot_of(entity) {
            self.remove_items(slot, Count::MAX, cause);
        }
    }

    /// Deletes an entity once the actions under way are done.
    #[inline]
    pub fn delete_later(&mut self, id: EntityId, cause: Loss) {
        if let Some(entity) = self.entities.get_mut(id)
            && !entity.flags.contains(Flags::BEING_DELETED)
        {
            entity.flags.insert(Flags::BEING_DELETED);
            self.deferred_deletes.push((id, cause));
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
    pub fn destroy_items(&mut self, item: Items, cause: Loss) {
        if let Some(entity) = item.entity {
            self.release_dependants(entity);
        }
        let mut inside = Vec::new();
        self.destroy_one(item, cause, &mut inside);
        while let Some(item) = inside.pop() {
            self.destroy_one(item, Loss::WithContainer, &mut inside);
        }
    }

    /// Lets go of what must outlive an entity: escrow, occupants. Ghosts go with their owner.
    fn release_dependants(&mut self, outermost: EntityId) {
        if self.entities.get(outermost).is_none_or(|e| e.containers.is_none()) {
            return;
        }
        for id in self.family(outermost) {
            // An occupant who has been set down is no longer going with it.
            let place = self.entities.get(id).map(|entity| entity.place);
            if id == outermost || place.is_some_and(|place| self.is_within(place, outermost)) {
                self.cancel_work(id, Interruption::Incapacitated);
                self.spill(id, Spill::Always);
                if self.entities.get(id).is_some_and(Entity::is_actor) {
                    self.raise(ActorDeleting { entity: id });
                }
                let ghosts = self.entity(id).into_iter().flat_map(EntityRef::ghosts);
                for ghost in Vec::from_iter(ghosts.map(EntityRef::id)) {
                    self.orphan(ghost, id);
                }
            }
        }
    }

    /// Deletes a ghost whose owner is gone, unless a system wants it kept.
    pub(crate) fn orphan(&mut self, ghost: EntityId, owner: EntityId) {
        if !self.raise(GhostOrphaned { ghost, owner, is_kept: false }).is_kept {
            return self.delete(ghost, Loss::Deleted);
        }
        let plan = self.edit(ghost).and_then(|entity| entity.details_mut().ghost.as_mut());
        plan.into_iter().for_each(|plan| plan.owner = ghost);
    }

    fn destroy_one(&mut self, items: Items, cause: Loss, inside: &mut Vec<Items>) {
        let Some(entity) = items.entity.and_then(|id| self.entities.withdraw(id)) else {
            return self.note_unmade(items.kind, items.count, cause);
        };
        let Entity { id, kind, .. } = entity;
        match entity.details.as_ref().and_then(|details| details.ghost) {
            Some(Ghost { owner, .. }) => {
                let owner = self.edit(owner).and_then(|owner| owner.details.as_mut());
                owner.into_iter().for_each(|owner| _ = owner.ghosts.remove(&id));
            }
            None => self.note_unmade(items.kind, items.count, cause),
        }
        self.emit(Event::Deleted { entity: id });
        let audience = self.journal.audience(Changes::DELETED, kind);
        self.journal.note(audience, Change::Deleted { entity: id, kind });
        for slot in entity.inner_slots().rev() {
            inside.extend(self.drain_slot(slot));
            self.slots.remove(slot);
        }
        self.forget(&entity, false);
        self.entities.release(id);
    }

    /// Lets go of what belonged to an entity that has been withdrawn.
    #[inline]
    pub(crate) fn forget(&mut self, entity: &Entity, is_unloaded: bool) {
        self.mark_gone(entity);
        if entity.has_workers() {
            self.work_to_check.extend(entity.workers());
        }
        let removal = Removal { entity: entity.id, place: entity.place, is_unloaded };
        for number in column::numbers(entity.columns, self.columns.len()) {
            let state = self.dispatch.entity_states.at(number);
            if state.has_on_removed() {
                Arc::clone(state).remove(self, number, removal);
            } else {
                self.columns.at_mut(number).clear(entity.id.index());
            }
        }
    }

    /// Whether the world may grow.
    #[inline]
    pub(crate) fn check_capacity(&self) -> Result<(), Refusal> {
        let most = self.rules.capacity();
        if self.entities.len() >= most.entities {
            Err(Refusal::over_limit(Limit::Entities, most.entities))
        } else if self.slots.len() >= most.slots {
            Err(Refusal::over_limit(Limit::Slots, most.slots))
        } else {
            Ok(())
        }
    }

    /// Sets a switch of an entity that has not been [started](WorldState::start), with no event.
    #[inline]
    pub fn init_switch(&mut self, id: EntityId, switch: Switch, on: bool) {
        let Some(entity) = self.edit(id).filter(|e| e.switches.has(switch) != on) else { return };
        entity.switches = entity.switches.with(switch, on);
        if switch == Switch::Anchored {
            self.tell_neighbours_of(id);
        }
        self.touch_tile(id);
    }

    /// Makes a ghost: a plan that takes up no room, and goes when its owner does. With no owner it is its own, and
    /// belongs to everybody.
    ///
    /// # Errors
    /// If the world is full.
    pub fn spawn_ghost(
        &mut self,
        owner: Option<EntityId>,
        recipe: Name,
        at: Position,
        rotation: Angle,
    ) -> Result<EntityId, Refusal> {
        self.check_capacity()?;
        let blank = Items::new(KindId::GHOST, Count::ONE, Attached::default());
        let ghost = self.create_entity(blank, at.into(), rotation);
        let is_large = self.rules.ghosts.get(&recipe).is_some_and(|own| own.footprint.is_large());
        if let Some(entity) = self.edit(ghost) {
            entity.flags.insert(Flags::GHOST);
            entity.flags.set(Flags::LARGE, is_large);
            entity.details_mut().ghost = Some(Ghost { owner: owner.unwrap_or(ghost), recipe });
        }
        self.cover(ghost, true);
        if let Some(owner) = owner.and_then(|id| self.edit(id)).filter(|owner| owner.is_actor()) {
            owner.details_mut().ghosts.insert(ghost);
        }
        Ok(ghost)
    }

    /// Has labels, and whatever systems keep, follow an entity or a ghost that turns into another.
    #[inline]
    pub fn hand_on(&mut self, old: EntityId, new: EntityId) {
        self.raise(Replaced { old, new });
        self.labels.values_mut().filter(|id| **id == old).for_each(|id| *id = new);
    }

    /// Drops what an entity that is being replaced has not handed on, unless its content says to lose it.
    #[inline]
    pub fn drop_leftovers(&mut self, old: EntityId) {
        let holds_any = |found: &EntityRef<'_>| found.data.containers.is_some();
        let Some(found) = self.entity(old).filter(|e| holds_any(e) && e.def().drops_contents)
        else {
            return;
        };
        // These are emptied as it is deleted.
        let spills =
            |&name: &Name| found.def().container(name).is_some_and(|c| c.spill == Spill::Always);
        for container in found.containers().filter(|name| !spills(name)).collect::<Vec<_>>() {
            self.empty_container(old, container);
        }
    }
}
