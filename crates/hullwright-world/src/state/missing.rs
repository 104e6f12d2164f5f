//! Keeps what a snapshot names and the content lacks, so that it comes back when the content does.
//!
//! An entity or item of a missing prototype is a [`Rules::MISSING`] that remembers its id. An entity
//! whose graph or node is missing is on none, and remembers where it was. A missing floor is a plain one.

use std::collections::BTreeSet;

use hullwright_core::{Name, Value, name};

use super::snapshot::{BuildingRecord, ItemRecord, SlotRecord};
use super::{Building, Item, ItemRef, RegionSnapshot, WorldState};
use crate::{Event, Rules};

/// The attached data in which a stand-in keeps the id.
pub(super) fn lost_key() -> Name {
    name!("hullwright.missing")
}

impl ItemRef<'_> {
    /// The prototype that they were saved as, if the content lacks it.
    pub fn stands_for(self) -> Option<Name> {
        (self.def().id == name!("HullwrightMissing")).then_some(())?;
        match self.attached().get(lost_key())? {
            Value::Text(prototype) => Some(prototype),
            _ => None,
        }
    }
}

pub(super) fn read_item(rules: &Rules, record: &ItemRecord) -> Item {
    let (kind, data) = match rules.entity(record.prototype) {
        Some(def) => (def.kind, record.data.clone()),
        None => (rules.missing().kind, record.data.with(lost_key(), Some(record.prototype.into()))),
    };
    Item { kind, count: record.count, data, entity: None }
}

/// An edge or a target that was edited away is let go of: the entity is then simply at its node.
pub(super) fn read_building(rules: &Rules, record: BuildingRecord) -> Option<Building> {
    let graph = rules.graph(record.graph)?;
    let node = graph.node(record.node)?;
    let edge = record.edge.and_then(|(to, ordinal)| {
        let parallel = rules[node].edges.iter().filter(|&&edge| rules[rules[edge].to].name == to);
        let edge = parallel.copied().nth(ordinal as usize);
        edge.filter(|&edge| (record.step as usize) < rules[edge].steps.len())
    });
    let target = record.target.and_then(|target| graph.node(target));
    Some(Building { node, edge, step: edge.map_or(0, |_| record.step), target })
}

impl WorldState {
    /// Emits one event for each id in some regions that the content lacks.
    pub(super) fn report_missing(&mut self, regions: &[RegionSnapshot]) {
        let (rules, mut missing) = (&self.rules, BTreeSet::new());
        let floors =
            regions.iter().flat_map(|region| &region.floors).filter_map(|&(_, floor)| floor);
        missing.extend(
            floors.filter(|&id| rules.catalog().floor(id).is_none()).map(|id| ("tile", id)),
        );
        for record in regions.iter().flat_map(|region| &region.entities) {
            let slots = record.containers.iter().flat_map(|container| &container.slots);
            let numbers = slots.filter_map(|slot| {
                if let SlotRecord::Items(items) = slot { Some(items) } else { None }
            });
            let prototypes = numbers.chain([&record.item]).map(|item| item.prototype);
            missing.extend(
                prototypes.filter(|&id| rules.entity(id).is_none()).map(|id| ("entity", id)),
            );
            missing.extend(record.building.and_then(|BuildingRecord { graph, node, .. }| {
                match rules.graph(graph) {
                    None => Some(("constructionGraph", graph)),
                    Some(found) => found
                        .node(node)
                        .is_none()
                        .then(|| ("node", Name::new(&format!("{graph}/{node}")))),
                }
            }));
            let Some(details) = &record.details else { continue };
            let recipe = details.ghost.map(|ghost| ghost.recipe);
            missing
                .extend(recipe.filter(|&id| !rules.has_recipe(id)).map(|id| ("construction", id)));
            let wanted = details.jobs.iter().filter_map(|job| job.subject());
            missing.extend(wanted.filter(|&id| rules.good(id).is_err()).map(|id| ("entity", id)));
        }
        missing
            .into_iter()
            .for_each(|(kind, id)| self.emit(Event::Missing { kind: kind.into(), id }));
    }
}
