use std::cell::LazyCell;

use hullwright_content::Prototype;
use hullwright_content::schema::Schema;
use hullwright_core::Count;
use hullwright_ss14::{MEAL_KINDS, Uncookable, uncookable};
use hullwright_world::prelude::*;
use rayon::prelude::*;

use crate::finding::listed;
use crate::graphs::span_of;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "bad-station",
    level: "error, or warning for a microwave",
    summary: "A recipe can be made at no station.",
    explanation: "It draws on a store, such as heat, that no recipe fills at its station, or on more \
        than fits there. Or it is for a microwave, and takes more things than fit, or a time of which no \
        setting of the timer is a multiple.",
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
    faults.chain(meals(checker)).collect()
}

fn meals<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let all = Vec::from_par_iter(MEAL_KINDS.par_iter().flat_map(|kind| checker.concrete(kind)));
    let faults = LazyCell::new(|| uncookable(checker.rules));
    let fault = |owner: Prototype<'c>| {
        let (key, text) = match *faults.get(&owner.id())? {
            Uncookable::Time(most) => (
                "time",
                format!(
                    "no setting of a microwave, in fives up to {most}, is a multiple of its time"
                ),
            ),
            // An older game's microwave holds any number.
            Uncookable::TooMuch(_) if !has_capacity(checker.schema_of(owner)) => return None,
            Uncookable::TooMuch(most) => {
                ("solids", format!("it takes more than the {most} things that a microwave holds"))
            }
        };
        Some(Fault::warning(owner, span_of(owner, key), text))
    };
    all.into_iter().filter_map(fault).collect()
}

fn has_capacity(schema: &Schema) -> bool {
    schema.component("Microwave".into()).is_some_and(|own| own.get("capacity".into()).is_some())
}
