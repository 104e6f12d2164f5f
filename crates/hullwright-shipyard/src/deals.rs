//! The manager: it makes purchases and takes them back, and saves after each.

use hullwright_core::Name;
use hullwright_world::prelude::*;
use hullwright_world::{Command, EntityRef, World, WorldState};

use crate::builder::deliver;
use crate::ledger::Deal;
use crate::{BuildingEvent, Denial, Held, Shipyard, Target};

/// The purchases that can be undone in a row.
const HISTORY: usize = 64;

impl Shipyard {
    /// Places what is held.
    pub(crate) fn complete(
        &mut self,
        world: &mut World,
        held: Held,
        target: Target,
    ) -> Result<(), Denial> {
        self.purchase(world, held.offer, target)?;
        self.ledger.undone.clear();
        self.conclude(world)
    }

    fn purchase(&mut self, world: &mut World, id: Name, target: Target) -> Result<(), Denial> {
        let offer = self.catalogue.offers.get(&id).ok_or(Denial::NotOffered(id))?.clone();
        let quote = self.check_target(world, &offer, target)?;
        let (price, refund) = (offer.price, quote.refund);
        let (entity, replaced) = match target {
            Target::Room(room) => {
                let replaced = self.ledger.take_out(world, room)?;
                let entity = deliver(world, &offer, quote.tile);
                if let Err(refusal) =
                    entity.clone().and_then(|new| self.ledger.fit(world, room, &offer, new))
                {
                    entity
                        .into_iter()
                        .for_each(|entity| _ = world.apply(Command::Delete { entity }));
                    replaced.map(|old| self.ledger.put_back(world, room, old)).transpose()?;
                    return Err(refusal.into());
                }
                self.publish(BuildingEvent::SystemInstalled {
                    offer: id,
                    room,
                    entity: entity.clone()?,
                    refund,
                });
                (entity?, replaced)
            }
            Target::Tile(tile) => {
                let entity = deliver(world, &offer, tile)?;
                self.ledger.sign_on(world, id, entity, tile);
                self.publish(BuildingEvent::CrewHired { offer: id, tile, entity });
                (entity, None)
            }
        };
        let accounts = &mut self.ledger.accounts;
        (accounts.spent, accounts.refunded) = (accounts.spent + price, accounts.refunded + refund);
        self.restock(id, -1);
        self.ledger.deals.push(Deal { offer: id, target, price, refund, entity, replaced });
        self.forget_deals(world, HISTORY);
        Ok(())
    }

    fn restock(&mut self, offer: Name, change: i32) {
        let lines = self.ledger.stock.iter_mut().filter(|(id, _)| *id == offer);
        lines.for_each(|(_, left)| *left = left.saturating_add_signed(change));
    }

    /// Makes all but the last few purchases final.
    pub(crate) fn forget_deals(&mut self, world: &mut World, kept: usize) {
        let old = self.ledger.deals.len().saturating_sub(kept);
        self.ledger
            .deals
            .drain(..old)
            .filter_map(|deal| deal.replaced)
            .for_each(|removed| removed.scrap(world));
    }

    fn conclude(&mut self, world: &mut World) -> Result<(), Denial> {
        self.ledger.write(world)?;
        self.hold(None);
        self.save_and_tell(world);
        Ok(())
    }

    fn check_free(&self) -> Result<(), Denial> {
        self.state.ok_or(Denial::InBattle)?;
        self.held.map_or(Ok(()), |_| Err(Denial::StillPlacing))
    }

    /// The offer whose purchase an undo would take back.
    ///
    /// # Errors
    /// Why it would be refused.
    pub fn check_undo(&self, world: &WorldState) -> Result<Name, Denial> {
        self.check_free()?;
        let deal = self.ledger.deals.last().ok_or(Denial::NothingToUndo)?;
        let returned = deal.replaced.iter().flat_map(|old| &old.returned).map(|&(item, _)| item);
        for id in [deal.entity].into_iter().chain(returned) {
            match world.entity(id) {
                None if world.exists(id) => return Err(Denial::Unloaded),
                found => found.filter(|entity| entity.is_sealed()).ok_or(Denial::Touched)?,
            };
        }
        if let Some(old) = &deal.replaced {
            let is_there = |other: EntityRef<'_>| other.id() == deal.entity;
            let tile = old.stood_at.tile();
            let has_room = world.entities_on(tile).any(is_there) || world.is_standing_room(tile);
            world.entity(old.entity).filter(|_| has_room).ok_or(Denial::Touched)?;
        }
        Ok(deal.offer)
    }

    /// The offer that a redo would buy again.
    ///
    /// # Errors
    /// Why it would be refused, as any purchase can be.
    pub fn check_redo(&self, world: &WorldState) -> Result<Name, Denial> {
        self.check_free()?;
        let &(offer, target) = self.ledger.undone.last().ok_or(Denial::NothingToRedo)?;
        self.check_target(world, self.check_offer(world, offer)?, target).map(|_| offer)
    }

    pub(crate) fn undo(&mut self, world: &mut World) -> Result<(), Denial> {
        self.check_undo(world)?;
        let Deal { offer, target, price, refund, entity, replaced } =
            self.ledger.deals.pop().ok_or(Denial::NothingToUndo)?;
        world.apply(Command::Delete { entity })?;
        self.ledger.hires.retain(|hire| hire.entity != entity);
        if let Target::Room(room) = target {
            self.ledger.vacate(world, room)?;
            replaced.map(|old| self.ledger.put_back(world, room, old)).transpose()?;
        }
        let accounts = &mut self.ledger.accounts;
        (accounts.spent, accounts.refunded) = (accounts.spent - price, accounts.refunded - refund);
        self.restock(offer, 1);
        self.ledger.undone.push((offer, target));
        self.publish(BuildingEvent::Undone(offer));
        self.conclude(world)
    }

    pub(crate) fn redo(&mut self, world: &mut World) -> Result<(), Denial> {
        self.check_redo(world)?;
        let &(offer, target) = self.ledger.undone.last().ok_or(Denial::NothingToRedo)?;
        self.purchase(world, offer, target)?;
        self.ledger.undone.pop();
        self.conclude(world)
    }
}
