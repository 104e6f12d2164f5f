//! Changes to a cargo block that is at work.

use std::collections::BTreeMap;

use hullwright_core::{EntityId, Name};
use serde::{Deserialize, Serialize};

use crate::cargo::{CargoError, Filter, Machine, Refit, Setting, Ware};
use crate::rules::EntityDef;
use crate::{EntityData, EntityRef, Refusal, Switch, WorldState};

/// The filters that the host has swapped in, by group.
#[derive(Default, Serialize, Deserialize)]
struct Filters(BTreeMap<Name, Filter>);

impl EntityData for Filters {
    const KEY: &'static str = "hullwright.cargo.filters";
}

impl EntityRef<'_> {
    fn ask_filter(self, group: Name, ask: impl FnOnce(&Filter) -> bool) -> bool {
        let swapped = self.data().and_then(|Filters(mut all)| all.remove(&group));
        let mut groups = self.def().cargo_block().into_iter().flat_map(|block| &block.groups);
        let declared = groups.find(|def| def.name == group).map(|def| &def.filter);
        swapped.as_ref().or(declared).is_some_and(ask)
    }

    /// Whether the filter of one of its logistic groups lets in items of a prototype.
    pub fn admits(self, group: Name, item: &EntityDef) -> bool {
        self.ask_filter(group, |filter| filter.admits(item))
    }

    pub(super) fn is_filtered(self, group: Name) -> bool {
        self.ask_filter(group, |filter| *filter != Filter::default())
    }
}

impl WorldState {
    /// Changes a cargo block.
    ///
    /// # Errors
    /// If it is none or is not at work, or the change does not suit it.
    pub fn refit(&mut self, id: EntityId, mut refit: Refit) -> Result<(), Refusal> {
        // What has just been anchored or deleted may not have reached the network yet.
        self.update_members();
        let (entity, tile) = self.find(id).map(|entity| (entity, entity.position().tile()))?;
        entity.def().cargo_block().ok_or(Refusal::Cargo(CargoError::NoBlock(tile)))?;
        if entity.cargo_block().is_none() {
            let rival = self.cargo_on(tile).filter(|_| entity.is(Switch::Anchored));
            let loose = Refusal::MustBe { switch: Switch::Anchored, on: true };
            return Err(rival.map_or(loose, |rival| Refusal::Obstructed(rival.prototype())));
        }
        if let Refit::Setting(Setting::Samples(samples)) = &mut refit {
            for sample in samples {
                let def = self.rules.find_entity(sample.prototype)?;
                sample.prototype =
                    def.is_item.then_some(def.usual).ok_or(Refusal::NotAnItem(def.id))?;
            }
        }
        let mut filters: Filters = entity.data().unwrap_or_default();
        let outcome = self.with_network(|network, world| match refit {
            Refit::Setting(setting) => network.configure(world, tile, setting),
            Refit::Rate(rate) => network.set_rate(world, tile, rate),
            Refit::Face(face, group) => network.set_face(world, tile, face, group),
            Refit::Filter(group, filter) => {
                network.set_filtered(world, tile, group, filter != Filter::default())?;
                filters.0.insert(group, filter);
                world.keep_data(id, Some(&filters));
                Ok(())
            }
        });
        outcome.map_err(Refusal::Cargo)
    }

    pub(crate) fn configure(
        &mut self,
        user: EntityId,
        target: EntityId,
        setting: Setting,
    ) -> Result<(), Refusal> {
        let machine = self.find(target)?;
        self.find(user)?.reach(machine)?;
        if machine.is(Switch::Locked) {
            return Err(Refusal::MustBe { switch: Switch::Locked, on: false });
        }
        self.refit(target, Refit::Setting(setting))
    }

    /// A machine from content, with its samples named as cargo names items.
    pub(super) fn usual(&self, mut machine: Machine<Ware>) -> Machine<Ware> {
        let samples = match &mut machine {
            Machine::Extractor { samples, .. } | Machine::Filter { samples } => samples,
            Machine::Source { sample } => sample.as_mut_slice(),
            _ => &mut [],
        };
        for Ware { prototype, .. } in samples {
            *prototype = self.rules.entity(*prototype).map_or(*prototype, |def| def.usual);
        }
        machine
    }
}
