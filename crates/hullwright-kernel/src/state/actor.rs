//! What an actor holds, carries and is doing.

use hullwright_core::view::{Place, Progress};
use hullwright_core::{Length, Name, Ticks, name};
use hullwright_protocol::{Limit, Refusal, Switch};

use super::entity_ref::{EntityRef, ItemRef};
use crate::limits;
use crate::storage::entity::Work;
use crate::storage::slots::SlotId;

/// The name of the container for what an actor wears or has in pockets.
pub const INVENTORY: &str = "inventory";

/// How far from the actor ingredients are taken.
const GATHERING_RANGE: Length = Length(2000);

impl<'w> EntityRef<'w> {
    /// Whether it has hands.
    #[inline]
    pub fn is_actor(self) -> bool {
        self.data.is_actor()
    }

    /// The number of the active hand, from 0.
    #[inline]
    pub fn active_hand(self) -> u8 {
        self.world().entities.actor(self.data).map_or(0, |actor| actor.active_hand)
    }

    /// What is in the active hand.
    #[inline(always)]
    pub fn held(self) -> Option<Self> {
        let slot = self.slots(name!("hands")).get(usize::from(self.active_hand()))?;
        self.world().item_in(*slot)?.entity()
    }

    /// The place that is its hands.
    pub fn hands(self) -> Place {
        Place::Inside(self.id(), name!("hands"))
    }

    /// The first empty slot of a container with fixed slots. Of hands, the active one comes first.
    pub(crate) fn free_slot(self, container: Name) -> Option<SlotId> {
        let slots = &self.data.container(container).filter(|found| found.is_fixed)?.slots;
        let active =
            slots.get(usize::from(self.active_hand())).filter(|_| container == name!("hands"));
        active.into_iter().chain(slots).copied().find(|&slot| self.world().item_in(slot).is_none())
    }

    /// Whether it is an actor who is able to act.
    ///
    /// # Errors
    /// That it has no hands, or is incapacitated.
    #[inline(always)]
    pub fn check_can_act(self) -> Result<(), Refusal> {
        if !self.is_actor() {
            Err(Refusal::NoHands(self.id()))
        } else if self.is(Switch::Incapacitated) {
            Err(Refusal::Incapacitated)
        } else {
            Ok(())
        }
    }

    /// This actor's timed actions.
    #[inline]
    pub fn work(self) -> &'w [Work] {
        self.world().entities.actor(self.data).map_or(&[], |actor| &actor.work)
    }

    /// The progress bars of this actor's timed actions.
    pub fn tasks(self) -> impl Iterator<Item = Progress> + 'w {
        let bar = |work: &Work| Progress { target: work.target, start: work.start, end: work.end };
        self.work().iter().map(bar)
    }

    /// The actors who are working on it, once for each timed action and in no set order.
    #[inline]
    pub fn workers(self) -> impl Iterator<Item = Self> {
        self.data.workers().filter_map(move |index| self.world().entity_at(index))
    }

    /// Whether this actor can take on work of this length.
    ///
    /// # Errors
    /// That they have too many timed actions.
    pub fn check_free_for(self, ticks: Ticks) -> Result<(), Refusal> {
        if ticks > Ticks(0) && self.work().len() >= limits::TASKS {
            return Err(Refusal::over_limit(Limit::TimedActions, limits::TASKS));
        }
        Ok(())
    }

    /// This actor's ghosts, oldest first.
    pub fn ghosts(self) -> impl Iterator<Item = Self> {
        let ids = self.details().into_iter().flat_map(|details| &details.ghosts);
        ids.filter_map(move |&id| self.world().entity(id))
    }

    /// What this actor can take ingredients from, in order: what they [carry](EntityRef::carried), then
    /// what [lies near](EntityRef::loose_near).
    pub fn supplies(self) -> impl Iterator<Item = ItemRef<'w>> {
        self.carried().chain(std::iter::once_with(move || self.loose_near()).flatten())
    }

    /// Each thing that this actor holds or wears, after what it stores.
    pub fn carried(self) -> impl Iterator<Item = ItemRef<'w>> {
        let carried = self.contents(name!("hands")).chain(self.contents(name!("inventory")));
        carried.flat_map(|item| {
            let bag = item.entity().filter(|bag| bag.is_accessible(name!("storagebase")));
            bag.into_iter().flat_map(|bag| bag.contents(name!("storagebase"))).chain([item])
        })
    }

    /// What lies loose within two tiles of this actor and can be reached, nearest first.
    pub fn loose_near(self) -> Vec<ItemRef<'w>> {
        let (at, tile) = (self.position(), self.position().tile());
        let tiles = tile.offset(-2, -2).through(tile.offset(2, 2));
        let mut near: Vec<_> = tiles.flat_map(|tile| self.world().entities_on(tile)).collect();
        near.retain(|&other| {
            other.is_loose()
                && !self.world().is_within(self.place(), other.id())
                && self.reach_within(GATHERING_RANGE, other).is_ok()
        });
        near.sort_by_key(|other| (at.distance(other.position()), other.id()));
        near.dedup_by_key(|other| other.id());
        near.into_iter().map(EntityRef::item).collect()
    }
}
