//! Clicks that go to an entity's mechanisms.

use std::sync::Arc;

use hullwright_core::{EntityId, Name, name};
use hullwright_protocol::Refusal;

use crate::behaviour::{Click, Mechanism, Offer};
use crate::state::{EntityRef, WorldState};
use crate::work::{MECHANISM, Wait};

impl EntityRef<'_> {
    /// The first of its mechanisms that takes a click, by its index, with its offer. Only those are asked
    /// that do, or that do not, [outrank construction](Mechanism::outranks_construction).
    #[inline(always)]
    pub fn offer_for(self, click: Click, outranks: bool) -> Option<(usize, Offer)> {
        let mut ranked = self.def().ranked_mechanisms(outranks);
        ranked.find_map(|(index, mechanism)| Some((index, mechanism.offer(self, click)?)))
    }
}

impl WorldState {
    /// Delivers a click, and if that succeeds turns the actor towards where its target was.
    ///
    /// # Errors
    /// If either is gone, or what `deliver` gives.
    #[inline]
    pub fn face_after(
        &mut self,
        user: EntityId,
        target: EntityId,
        deliver: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let from = self.find(user)?.position();
        let facing = from.direction_to(self.find(target)?.position_nearest(from));
        deliver(self)?;
        if let Some(facing) = facing {
            self.rotate(user, facing.into());
        }
        Ok(())
    }

    /// Takes up the [offer](EntityRef::offer_for) of a mechanism: at once, or after its work.
    ///
    /// # Errors
    /// If the offer is a refusal, or the work cannot be begun.
    pub fn accept_offer(
        &mut self,
        click: Click,
        index: usize,
        offer: Offer,
    ) -> Result<(), Refusal> {
        let (rules, kind) = (Arc::clone(&self.rules), self.find(click.target)?.kind());
        let wait = match offer {
            Offer::Refused(refusal) => return Err(refusal),
            Offer::Work(name, work) => {
                self.begin_work(click, name!(MECHANISM), name, work.time, Some(work.fuel))?
            }
            Offer::Now => Wait::None,
        };
        if let (Wait::None, Some(mechanism)) = (wait, rules[kind].mechanisms().nth(index)) {
            mechanism.perform(self, click);
        }
        Ok(())
    }

    /// A click, in a world where no system routes them.
    pub(crate) fn click(&mut self, user: EntityId, target: EntityId) -> Result<(), Refusal> {
        self.face_after(user, target, |world| {
            let (actor, found) = (world.find(user)?, world.find(target)?);
            actor.reach(found)?;
            let click = Click { user, item: actor.held().map(EntityRef::id), target };
            let offer = found.offer_for(click, true).or_else(|| found.offer_for(click, false));
            let (index, offer) = offer.ok_or(Refusal::NothingHappens)?;
            world.accept_offer(click, index, offer)
        })
    }

    pub(crate) fn put(&mut self, user: EntityId, target: EntityId) -> Result<(), Refusal> {
        self.face_after(user, target, |world| {
            let (actor, found) = (world.find(user)?, world.find(target)?);
            actor.reach(found)?;
            let item = actor.held().ok_or(Refusal::NothingHappens)?;
            let click = Click { user, item: Some(item.id()), target };
            let offer = (found.def().mechanisms().enumerate())
                .filter(|(_, own)| own.stores_items())
                .find_map(|(index, own)| Some((index, own.offer(found, click)?)));
            let (index, offer) = offer.ok_or(Refusal::NoRoomFor(item.prototype()))?;
            world.accept_offer(click, index, offer)
        })
    }

    pub(crate) fn order(
        &mut self,
        user: EntityId,
        id: EntityId,
        order: Name,
    ) -> Result<(), Refusal> {
        let (rules, target) = (Arc::clone(&self.rules), self.find(id)?);
        self.find(user)?.reach(target)?;
        let mut mechanisms = rules[target.kind()].mechanisms();
        let answer = mechanisms.find_map(|mechanism| mechanism.obey(self, user, id, order));
        answer.unwrap_or(Err(Refusal::NothingHappens))
    }

    /// After a wait, the mechanism must make the same offer again.
    pub(crate) fn finish_mechanism(&mut self, work: Name, click: Click) -> Result<(), Refusal> {
        let (rules, target) = (Arc::clone(&self.rules), self.find(click.target)?);
        let mut refusal = Refusal::NothingHappens;
        let offers_it = |mechanism: &&dyn Mechanism| match mechanism.offer(target, click) {
            Some(Offer::Work(name, _)) => name == work,
            Some(Offer::Refused(reason)) => {
                refusal = reason;
                false
            }
            _ => false,
        };
        let mechanism = rules[target.def().kind].mechanisms().find(offers_it);
        mechanism.ok_or(refusal)?.perform(self, click);
        Ok(())
    }
}
