//! Hands, and the acts that only move items between them and the world.

use hullwright_core::view::{HANDS, Place};
use hullwright_core::{Count, EntityId, Name, name};
use hullwright_protocol::{Loss, Refusal, Switch};

use crate::rules::KindId;
use crate::state::{EntityRef, INVENTORY, ItemRef, WorldState};
use crate::storage::entity::Actor;
use crate::storage::slots::Items;

impl EntityRef<'_> {
    /// What is in the active hand, if it can be let go of.
    fn loose_item(self) -> Result<Self, Refusal> {
        let held = self.held().ok_or(Refusal::HandEmpty)?;
        if held.def().is_unremovable {
            Err(Refusal::Unremovable(held.prototype()))
        } else {
            Ok(held)
        }
    }
}

impl WorldState {
    /// Makes items for an actor: onto the stacks that they hold, into free hands, or at their feet.
    pub fn give(&mut self, user: EntityId, kind: KindId, count: Count) {
        if self.entity(user).is_some()
            && let Some(item) = self.make_items(kind, count)
        {
            self.give_items(user, item);
        }
    }

    /// As [`WorldState::give`], for items that have been made or taken.
    pub fn give_items(&mut self, user: EntityId, mut item: Items) {
        self.merge_into(user, name!("hands"), &mut item);
        self.put_items(item, self.hands_or_feet(Place::Inside(user, name!("hands"))));
    }

    /// Hands an entity to an actor, as [`WorldState::give`] does new items.
    pub fn hand_over(&mut self, user: EntityId, entity: EntityId) {
        let (Some(hands), Some(found)) =
            (self.entity(user).map(EntityRef::hands), self.entity(entity))
        else {
            return;
        };
        if !found.def().is_item || found.is(Switch::Anchored) || self.is_within(hands, entity) {
            return;
        }
        let Some(mut item) = self.detach(found.slot()) else { return };
        self.merge_into(user, name!("hands"), &mut item);
        if item.count == Count::ZERO {
            self.destroy_items(item, Loss::Consumed);
        } else {
            self.put_items(item, self.hands_or_feet(hands));
        }
    }

    fn hands_or_feet(&self, hands: Place) -> Place {
        match hands {
            Place::Inside(user, _)
                if let Some(user) = self.entity(user).filter(|u| !u.is_actor()) =>
            {
                Place::Floor(user.position())
            }
            _ => hands,
        }
    }

    fn merge_into(&mut self, user: EntityId, container: Name, item: &mut Items) {
        let good = self.rules[item.kind].good();
        for slot in self.filled_slots(user, container) {
            let Some(held) = self.item_in(slot) else { continue };
            if held.def().good() == good && *held.attached() == item.data {
                let moved = item.count.min(held.def().max_count() - held.count());
                item.count -= moved;
                self.change_slot(slot, |held, _| *held += moved);
            }
        }
    }

    pub(crate) fn add_hands(&mut self, id: EntityId, hands: u8) {
        if self.entity(id).is_some_and(|entity| !entity.is_actor()) {
            self.touch_tile(id);
            let actor = self.entities.add_actor(Actor::default());
            self.edit(id).into_iter().for_each(|entity| entity.actor = actor);
            (0..hands.max(1)).for_each(|_| _ = self.add_slot(id, name!("hands"), true));
        }
    }

    /// The slot of an item, or a numbered one of a container, if an actor may take what is in it.
    fn source(
        &self,
        user: EntityId,
        from: EntityId,
        slot: Option<(Name, u32)>,
    ) -> Result<ItemRef<'_>, Refusal> {
        let (actor, found) = (self.find(user)?, self.find(from)?);
        actor.reach(found)?;
        let is_own =
            |holder, container: Name| holder == user && [HANDS, INVENTORY].contains(&&*container);
        let slot = match (slot, found.place()) {
            (Some((name, _)), _) if !found.is_accessible(name) && !is_own(from, name) => {
                return Err(Refusal::ShutAway);
            }
            (Some((name, n)), _) => {
                *found.slots(name).get(n as usize).ok_or(Refusal::NoSuchPart)?
            }
            (None, _) if found.is(Switch::Anchored) => {
                return Err(Refusal::MustBe { switch: Switch::Anchored, on: false });
            }
            (None, Place::Inside(holder, name)) if holder == user && !is_own(holder, name) => {
                return Err(Refusal::ShutAway);
            }
            (None, _) => found.slot(),
        };
        let item = self.item_in(slot).ok_or(Refusal::NoSuchPart)?;
        if item.entity().is_some_and(|entity| self.is_within(actor.hands(), entity.id())) {
            Err(Refusal::InsideItself)
        } else if !item.def().is_item {
            Err(Refusal::NotAnItem(item.def().id))
        } else if item.def().is_unremovable && self.slot_holder(slot).is_some() {
            Err(Refusal::Unremovable(item.def().id))
        } else {
            Ok(item)
        }
    }

    pub(crate) fn take_in_hand(
        &mut self,
        user: EntityId,
        from: EntityId,
        slot: Option<(Name, u32)>,
    ) -> Result<(), Refusal> {
        let (actor, item) = (self.find(user)?, self.source(user, from, slot)?);
        if item.entity().is_some_and(|item| item.place() == actor.hands()) {
            return Err(Refusal::NothingHappens);
        }
        actor.free_slot(name!("hands")).ok_or(Refusal::HandsFull)?;
        self.move_items(item.slot(), item.def().max_count(), actor.hands());
        Ok(())
    }

    pub(crate) fn stow(
        &mut self,
        user: EntityId,
        from: EntityId,
        slot: Option<(Name, u32)>,
        count: Count,
    ) -> Result<(), Refusal> {
        let source = self.source(user, from, slot)?;
        let (max, is_endless) =
            (source.def().max_count(), source.def().stack.is_some_and(|s| s.unlimited));
        let mut item = self
            .take_items(source.slot(), count.min(max))
            .ok_or(Refusal::BadCount { count, max })?;
        if !is_endless {
            self.merge_into(user, name!("inventory"), &mut item);
        }
        match item.count {
            Count::ZERO => self.destroy_items(item, Loss::Consumed),
            _ => self.put_items(item, Place::Inside(user, name!("inventory"))),
        }
        Ok(())
    }

    pub(crate) fn unstow(
        &mut self,
        user: EntityId,
        slot: u32,
        count: Count,
    ) -> Result<(), Refusal> {
        let item = self.source(user, user, Some((name!("inventory"), slot)))?;
        let (count, at) = (count.min(item.def().max_count()), self.find(user)?.position());
        self.move_items(item.slot(), count, at.into());
        Ok(())
    }

    /// Moves the held item to a container of the actor, or to the floor.
    pub(crate) fn put_away(
        &mut self,
        user: EntityId,
        container: Option<&str>,
    ) -> Result<(), Refusal> {
        let actor = self.find(user)?;
        let to = container.map_or(actor.position().into(), |name| Place::Inside(user, name.into()));
        self.move_entity(actor.loose_item()?.id(), to);
        Ok(())
    }

    pub(crate) fn split_held(&mut self, user: EntityId, count: Count) -> Result<(), Refusal> {
        let actor = self.find(user)?;
        let (held, hands) = (actor.loose_item()?, actor.hands());
        if count == Count::ZERO || count >= held.count() {
            return Err(Refusal::BadCount { count, max: held.count() - Count::ONE });
        }
        self.move_items(held.slot(), count, hands);
        Ok(())
    }

    pub(crate) fn switch_hand(&mut self, user: EntityId, hand: u8) -> Result<(), Refusal> {
        self.find(user)?.slots(name!("hands")).get(usize::from(hand)).ok_or(Refusal::NoSuchPart)?;
        self.mark_changed(user);
        if let Some(actor) = self.entities.actor_mut(user) {
            actor.active_hand = hand;
        }
        self.check_work_of(user);
        Ok(())
    }

    pub(crate) fn cycle_tool(&mut self, user: EntityId) -> Result<(), Refusal> {
        let tool = self.find(user)?.held().ok_or(Refusal::HandEmpty)?;
        let modes = tool.def().tool.modes.len() as u32;
        if modes < 2 {
            return Err(Refusal::NothingHappens);
        }
        if let Some(details) = self.edit(tool.id()).map(|tool| tool.details_mut()) {
            details.tool_mode = details.tool_mode.wrapping_add(1) % modes;
        }
        Ok(())
    }
}
