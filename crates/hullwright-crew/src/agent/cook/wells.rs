//! Where a cook can get a reagent from: the vessels that they carry or have reserved.

use hullwright_core::{EntityId, Kelvin, Name, Quantity};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{ItemRef, SlotId, WorldState};
use hullwright_kitchen::prelude::*;
use hullwright_kitchen::{Appliance, Treatment};
use hullwright_mechanisms::prelude::*;
use hullwright_stations::prelude::*;

use crate::agent::carry::left_of;
use crate::agent::{Agent, Step};
use crate::items::{carried_by, is_tank};

/// The most vessels of one pile that a batch draws on.
const OF_A_PILE: u64 = 64;

/// What fills a vessel that is brought to it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tap {
    Dispenser(EntityId),
    Tank(EntityId),
}

impl Tap {
    pub(super) fn of(item: ItemRef<'_>, world: &WorldState) -> Option<Self> {
        match world.slot_holder(item.slot()) {
            _ if is_tank(item.def()) => Some(Self::Tank(item.entity()?.id())),
            Some(holder) if holder.vessel().is_none_or(|own| own.slot() != item.slot()) => {
                Appliance::of(holder.def(), Treatment::Dispense)
                    .map(|_| Self::Dispenser(holder.id()))
            }
            _ => None,
        }
    }

    /// Whether it can fill a vessel now. If a dispenser cannot, its jug is taken out.
    pub(super) fn serves(self, world: &WorldState, vessel: &EntityDef) -> bool {
        let Self::Dispenser(id) = self else { return true };
        world.entity(id).filter(|own| own.check_station().is_ok()).is_some_and(|own| {
            Appliance::of(own.def(), Treatment::Dispense)
                .is_some_and(|it| it.admits(own.def(), vessel))
        })
    }
}

/// One vessel with some of a reagent in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Well {
    pub(super) slot: SlotId,
    pub(super) quantity: Quantity,
    pub(super) temperature: Kelvin,
    /// Its place among the reservations, if it is not carried.
    pub(super) reservation: Option<usize>,
    pub(super) tap: Option<Tap>,
}

impl Agent<'_> {
    /// What they carry, and then what they have reserved with its place among the reservations. Each
    /// comes with how many there are.
    pub(super) fn at_hand(&self) -> Step<impl Iterator<Item = (ItemRef<'_>, u64, Option<usize>)>> {
        let carried = carried_by(self.me()?).map(|item| (item, item.count().0, None));
        let reservations =
            self.crew.active_job.iter().flat_map(|own| &own.reservations).enumerate();
        let reserved = reservations.filter_map(|(index, &reservation)| {
            left_of(self.world, reservation).map(|(_, item, count)| (item, count.0, Some(index)))
        });
        Ok(carried.chain(reserved).filter(|own| !own.0.is_shunned()))
    }

    /// The wells of a reagent that suit, the fullest first.
    pub(super) fn wells(
        &self,
        reagent: Name,
        suits: impl Fn(ItemRef<'_>) -> bool,
    ) -> Step<Vec<Well>> {
        let mut wells = Vec::<Well>::new();
        for (item, count, reservation) in self.at_hand()?.filter(|own| suits(own.0)) {
            let Some(mixture) = item.tank().and_then(|tank| item.mixture(tank.name)) else {
                continue;
            };
            let (quantity, temperature) = (mixture.quantity(reagent), mixture.temperature);
            let well = Well {
                slot: item.slot(),
                quantity,
                temperature,
                reservation,
                tap: Tap::of(item, self.world),
            };
            if quantity > Quantity::ZERO && wells.iter().all(|other| other.slot != well.slot) {
                wells.extend((0..count.min(OF_A_PILE)).map(|_| well));
            }
        }
        wells.sort_by_key(|well| std::cmp::Reverse(well.quantity));
        Ok(wells)
    }
}
