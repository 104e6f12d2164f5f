use hullwright_core::Count;
use hullwright_world::prelude::*;
use rayon::prelude::*;

use crate::finding::listed;
use crate::graphs::span_of;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "bad-station",
    level: "error",
    summary: "A craft recipe can be made at no station.",
    explanation: "It draws on a store, such as heat, that no recipe fills at its station, or on more \
        than fits there.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    let faults = checker.concrete("craftRecipe").filter_map(|owner| {
        let recipe = rules.craft(owner.id()).filter(|recipe| !recipe.draws.is_empty())?;
        let stations: Vec<_> = rules
            .entities()
            .iter()
            .filter(|def| {
                def.station().is_some()
                    && rules.crafts_at(def).iter().any(|own| own.id == recipe.id)
            })
            .collect();
        stations.first()?;
        let can_hold = |store, amount: Count| {
            stations.iter().any(|def| {
                let is_filled = rules
                    .crafts_at(def)
                    .iter()
                    .any(|other| other.stores.iter().any(|&(own, _)| own == store));
                is_filled
                    && def.station().as_ref().is_some_and(|station| station.capacity >= amount)
            })
        };
        let (store, amount) =
            recipe.draws.iter().find(|&&(store, amount)| !can_hold(store, amount))?;
        Some(Fault::error(
            owner,
            span_of(owner, "draws"),
            format!(
                "it draws {amount} `{store}`, and no recipe can put that much into {}",
                listed(&recipe.stations)
            ),
        ))
    });
    faults.collect()
}
