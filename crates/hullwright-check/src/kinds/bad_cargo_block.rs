use hullwright_world::Switch;
use hullwright_world::prelude::*;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "bad-cargo-block",
    level: "warning",
    summary: "A duct or a cargo block can never move anything.",
    explanation: "It takes part only while it is anchored, and a group needs something that its filter \
        lets in.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    let faults = checker.concrete("entity").filter_map(|entity| {
        let def = rules.entity(entity.id()).filter(|def| def.cargo().is_some())?;
        let span = ["Logistics", "CargoMachine", "CargoDuct"]
            .into_iter()
            .find_map(|name| entity.component(name))?
            .span();
        if !def.switches.has(Switch::Anchored)
            && !def.has_component("Anchorable")
            && def.station().is_none()
        {
            return Some(
                Fault::warning(entity, span, "it is never anchored, so it carries nothing")
                    .help("give it `Anchorable`, or a `Transform` with `anchored: true`"),
            );
        }
        let mut groups = def.cargo_block()?.groups.iter();
        let closed = groups.find(|group| {
            !rules.entities().iter().any(|item| item.is_item && group.filter.admits(item))
        })?;
        Some(Fault::warning(
            entity,
            span,
            format!("the filter of its group `{}` lets no item in", closed.name),
        ))
    });
    faults.collect()
}
