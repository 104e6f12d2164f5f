//! Changes to a cargo block that is at work.

use hullwright_cargo::CargoError;
use hullwright_core::{EntityId, Name};
use hullwright_kernel::WorldState;
use hullwright_kernel::system::State;
use hullwright_protocol::{Filter, Refit, Refusal, Setting, Switch};

use crate::def::LogisticsDef;
use crate::host::with_network;
use crate::members::update_members;
use crate::queries::{LogisticsEntity, LogisticsWorld};
use crate::records::Filters;
use crate::state::{Logistics, settle_if_pending};

/// Changes to cargo blocks.
#[easy_ext::ext(RefitWorld)]
pub impl WorldState {
    /// Changes a cargo block.
    ///
    /// # Errors
    /// If it is none or is not at work, or the change does not suit it.
    fn refit(&mut self, id: EntityId, mut refit: Refit) -> Result<(), Refusal> {
        self.try_system::<Logistics>().ok_or(Refusal::NoSystem(Logistics::NAME.into()))?;
        // What has just been anchored or deleted may not have reached the network yet.
        update_members(self);
        settle_if_pending(self);
        let (entity, tile) = self.find(id).map(|entity| (entity, entity.position().tile()))?;
        let covered = entity.covers();
        entity.def().cargo_block().ok_or(Refusal::Cargo(CargoError::NoBlock(tile)))?;
        if entity.cargo_block().is_none() {
            let rival = self.cargo_on(tile).filter(|_| entity.is(Switch::Anchored));
            let loose = Refusal::MustBe { switch: Switch::Anchored, on: true };
            return Err(rival.map_or(loose, |rival| Refusal::Obstructed(rival.prototype())));
        }
        if let Refit::Setting(Setting::Samples(samples)) = &mut refit {
            for sample in samples {
                let def = self.rules().find_entity(sample.prototype)?;
                sample.prototype =
                    def.is_item.then_some(def.usual).ok_or(Refusal::NotAnItem(def.id))?;
            }
        }
        let outcome = with_network(self, |network, host| {
            Some(match refit {
                Refit::Setting(setting) => network.configure(host, tile, setting),
                Refit::Rate(rate) => network.set_rate(host, tile, rate),
                Refit::Face(face, group) => {
                    let mut side = [&[tile], network.wings(tile)].concat();
                    side.retain(|own| !covered.contains(own.beside(face)));
                    side.into_iter().try_for_each(|own| network.set_face(host, own, face, group))
                }
                Refit::Filter(group, filter) => network
                    .set_filtered(host, tile, group, filter != Filter::default())
                    .map(|()| swap_filter(host.world_mut(), id, group, filter)),
                _ => return None,
            })
        });
        settle_if_pending(self);
        outcome.ok_or(Refusal::NothingHappens)?.map_err(Refusal::Cargo)
    }
}

fn swap_filter(world: &mut WorldState, block: EntityId, group: Name, filter: Filter) {
    let mut filters = world.take_state::<Filters>(block).unwrap_or_default();
    filters.0.insert(group, filter);
    world.set_state(block, filters);
}

/// Changes a machine's setting by an actor's hand.
pub(crate) fn configure(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
    setting: Setting,
) -> Result<(), Refusal> {
    let machine = world.find(target)?;
    world.find(user)?.reach(machine)?;
    if machine.is(Switch::Locked) {
        return Err(Refusal::MustBe { switch: Switch::Locked, on: false });
    }
    world.refit(target, Refit::Setting(setting))
}
