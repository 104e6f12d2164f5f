//! Hands, and the acts that only move items between them and the world.

use std::collections::BTreeSet;

use hullwright_core::view::{HANDS, Place};
use hullwright_core::{Count, EntityId, Name, name};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::work::Work;
use super::{EntityRef, Item, ItemRef, SlotId, WorldState};
use crate::crew::Crew;
use crate::rules::KindId;
use crate::{Loss, Refusal, Switch};

/// The name of the container for what an actor wears or has in pockets.
pub const INVENTORY: &str = "inventory";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Actor {
    pub(super) active_hand: u8,
    pub(super) work: SmallVec<[Work; 1]>,
    pub(crate) ghosts: BTreeSet<EntityId>,
    /// Counts the crafts that they have made or had made, by which crew tell that one has worked.
    pub(crate) crafts: u32,
    /// Absent from a crew member only while they think.
    pub(crate) crew: Option<Box<Crew>>,
}

impl<'w> EntityRef<'w> {
    /// Whether it has hands.
    pub fn is_actor(self) -> bool {
        self.state.actor.is_some()
    }

    /// The number of the active hand, from 0.
    pub fn active_hand(self) -> u8 {
        self.state.actor.as_ref().map_or(0, |actor| actor.active_hand)
    }

    /// What is in the active hand.
    pub fn held(self) -> Option<Self> {
        let slot = self.slots(name!("hands")).get(usize::from(self.active_hand()))?;
        self.world().item_in(*slot)?.entity()
    }

    /// The place that is its hands.
    pub fn hands(self) -> Place {
        Place::Inside(self.id(), name!("hands"))
    }

    /// The first empty slot of a container with fixed slots. Of hands, the active one comes first.
    pub(super) fn free_slot(self, container: Name) -> Option<SlotId> {
        let slots = &self.state.container(container).filter(|found| found.is_fixed)?.slots;
        let active =
            slots.get(usize::from(self.active_hand())).filter(|_| container == name!("hands"));
        active.into_iter().chain(slots).copied().find(|&slot| self.world().item_in(slot).is_none())
    }

    pub(crate) fn check_can_act(self) -> Result<(), Refusal> {
        if !self.is_actor() {
            Err(Refusal::NoHands(self.id()))
        } else if self.is(Switch::Incapacitated) {
            Err(Refusal::Incapacitated)
        } else {
            Ok(())
        }
    }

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
            && let Some(item) = self.make(kind, count)
        {
            self.give_items(user, item);
        }
    }

    pub(crate) fn give_items(&mut self, user: EntityId, mut item: Item) {
        self.merge_into(user, name!("hands"), &mut item);
        self.put(item, self.hands_or_feet(Place::Inside(user, name!("hands"))));
    }

    pub(crate) fn note_craft(&mut self, user: Option<EntityId>) {
        if let Some(actor) = user.and_then(|user| self.edit(user)?.actor.as_mut()) {
            actor.crafts = actor.crafts.wrapping_add(1);
        }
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
        let Some(mut item) = self.detach(found.state.slot) else { return };
        self.merge_into(user, name!("hands"), &mut item);
        if item.count == Count::ZERO {
            self.unmake(item, Loss::Consumed);
        } else {
            self.put(item, self.hands_or_feet(hands));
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

    fn merge_into(&mut self, user: EntityId, container: Name, item: &mut Item) {
        let good = self.rules[item.kind].good();
        for slot in self.filled_slots(user, container) {
            let Some(held) = self.item_in(slot) else { continue };
            if held.def().good() == good && *held.attached() == item.data {
                let moved = item.count.min(held.def().max_count() - held.count());
                item.count -= moved;
                self.write(slot, |held| held.iter_mut().for_each(|held| held.count += moved));
            }
        }
    }

    pub(super) fn add_hands(&mut self, id: EntityId, hands: u8) {
        if let Some(entity) = self.edit(id) {
            entity.actor = Some(Box::default());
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
            (None, _) => found.state.slot,
        };
        let item = self.item_in(slot).ok_or(Refusal::NoSuchPart)?;
        if item.entity().is_some_and(|entity| self.is_within(actor.hands(), entity.id())) {
            Err(Refusal::InsideItself)
        } else if !item.def().is_item {
            Err(Refusal::NotAnItem(item.def().id))
        } else if item.def().is_unremovable && self.slots.holder(slot).is_some() {
            Err(Refusal::Unremovable(item.def().id))
        } else {
            Ok(item)
        }
    }

    pub(super) fn take_in_hand(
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

    pub(super) fn stow(
        &mut self,
        user: EntityId,
        from: EntityId,
        slot: Option<(Name, u32)>,
        count: Count,
    ) -> Result<(), Refusal> {
        let source = self.source(user, from, slot)?;
        let (max, is_endless) =
            (source.def().max_count(), source.def().stack.is_some_and(|s| s.unlimited));
        let mut item =
            self.take(source.slot(), count.min(max)).ok_or(Refusal::BadCount { count, max })?;
        if !is_endless {
            self.merge_into(user, name!("inventory"), &mut item);
        }
        match item.count {
            Count::ZERO => self.unmake(item, Loss::Consumed),
            _ => self.put(item, Place::Inside(user, name!("inventory"))),
        }
        Ok(())
    }

    pub(super) fn unstow(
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
    pub(super) fn put_away(
        &mut self,
        user: EntityId,
        container: Option<&str>,
    ) -> Result<(), Refusal> {
        let actor = self.find(user)?;
        let to = container.map_or(actor.position().into(), |name| Place::Inside(user, name.into()));
        self.move_entity(actor.loose_item()?.id(), to);
        Ok(())
    }

    pub(super) fn split_held(&mut self, user: EntityId, count: Count) -> Result<(), Refusal> {
        let actor = self.find(user)?;
        let (held, hands) = (actor.loose_item()?, actor.hands());
        if count == Count::ZERO || count >= held.count() {
            return Err(Refusal::BadCount { count, max: held.count() - Count::ONE });
        }
        self.move_items(held.state.slot, count, hands);
        Ok(())
    }

    pub(super) fn switch_hand(&mut self, user: EntityId, hand: u8) -> Result<(), Refusal> {
        self.find(user)?.slots(name!("hands")).get(usize::from(hand)).ok_or(Refusal::NoSuchPart)?;
        if let Some(actor) = self.edit(user).and_then(|user| user.actor.as_mut()) {
            actor.active_hand = hand;
        }
        self.disturb_worker(user);
        Ok(())
    }

    pub(super) fn cycle_tool(&mut self, user: EntityId) -> Result<(), Refusal> {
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
