//! What is for sale, and why not.

use hullwright_core::Name;
use hullwright_world::WorldState;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{Catalogue, Denial, Offer, Shipyard, Shop};

/// One line of the shop window.
#[derive(Clone, Debug)]
pub struct Listing<'y> {
    /// What is offered.
    pub offer: &'y Offer,
    /// How many are left.
    pub left: u32,
    /// Why it cannot be bought, if it cannot.
    pub denial: Option<Denial>,
}

impl Shop {
    /// The stock of one visit, in the order in which it is written.
    pub(crate) fn roll(&self, catalogue: &Catalogue, seed: u64, visit: u32) -> Vec<(Name, u32)> {
        let (mut random, mut stock) = (Pcg32::new(seed, visit.into()), Vec::<(Name, u32)>::new());
        for shelf in &self.shelves {
            let offers: Vec<_> =
                shelf.offers.iter().filter_map(|id| catalogue.offers.get(id)).collect();
            let is_new = |offer: &Offer| stock.iter().all(|&(id, _)| id != offer.id);
            let mut weights: Vec<u64> =
                offers.iter().map(|o| if is_new(o) { o.weight.into() } else { 0 }).collect();
            let mut is_picked = vec![false; offers.len()];
            for _ in 0..shelf.pick {
                let Some(mut roll) = random.next_u64().checked_rem(weights.iter().sum()) else {
                    break;
                };
                let hit = weights
                    .iter()
                    .position(|&weight| roll.checked_sub(weight).map(|rest| roll = rest).is_none());
                let Some(hit) = hit else { break };
                is_picked[hit] = true;
                weights
                    .iter_mut()
                    .zip(&offers)
                    .filter(|(_, o)| o.id == offers[hit].id)
                    .for_each(|(w, _)| *w = 0);
            }
            let picked = offers.iter().zip(is_picked).filter(|&(_, is_picked)| is_picked);
            stock.extend(picked.map(|(offer, _)| (offer.id, offer.stock)));
        }
        stock
    }
}

impl Shipyard {
    /// The offers of this visit, those that cannot be bought included.
    pub fn listings(&self, world: &WorldState) -> Vec<Listing<'_>> {
        let listings = self.ledger.stock.iter().filter_map(|&(id, _)| {
            let offer = self.catalogue.offers.get(&id)?;
            Some(Listing {
                offer,
                left: self.left_of(id)?,
                denial: self.check_offer(world, id).err(),
            })
        });
        listings.collect()
    }

    fn left_of(&self, offer: Name) -> Option<u32> {
        let &(_, left) = self.ledger.stock.iter().find(|&&(id, _)| id == offer)?;
        Some(left.saturating_sub(self.held.is_some_and(|held| held.offer == offer).into()))
    }

    /// The offer, if it could be bought now.
    pub(crate) fn check_offer(&self, world: &WorldState, id: Name) -> Result<&Offer, Denial> {
        let (offer, left) =
            self.catalogue.offers.get(&id).zip(self.left_of(id)).ok_or(Denial::NotOffered(id))?;
        let (_, max_crew) = self.limits();
        if offer.is_system()
            && self.ledger.systems(world).any(|aboard| aboard.system == offer.entity)
        {
            Err(Denial::AlreadyAboard)
        } else if left == 0 {
            Err(Denial::SoldOut)
        } else if !offer.is_system() && self.ledger.crew(world).count() >= max_crew as usize {
            Err(Denial::CrewLimit(max_crew))
        } else if offer.price > self.credits() {
            Err(Denial::TooDear { price: offer.price, credits: self.credits() })
        } else if self.targets(offer).all(|target| self.check_target(world, offer, target).is_err())
        {
            Err(Denial::NoTarget)
        } else {
            Ok(offer)
        }
    }
}
