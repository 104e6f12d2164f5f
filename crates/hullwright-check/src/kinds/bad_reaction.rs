use std::cell::LazyCell;

use hullwright_content::{Node, Prototype};
use hullwright_world::kitchen::Treatment;
use hullwright_world::kitchen::prepare::{Cupboard, Obstacle, Preparation};
use hullwright_world::prelude::*;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::graphs::span_of;

pub(super) const KIND: Kind = Kind {
    name: "bad-reaction",
    level: "error for an id that is not defined, else warning",
    summary: "A reaction names a reagent that there is not, or no cook can bring it about.",
    explanation: "Each reaction is tried in one vessel, with its reactants poured in every order. It is \
        reported if another reaction always runs too, if nothing mixes in the way that it needs, or if it \
        can never run.",
    reach: Reach::Prototype,
    find,
};

/// The reagents and mixing categories that a reaction names, and that are not defined.
fn undefined<'c>(checker: &Checker<'c>, owner: Prototype<'c>) -> Vec<Fault<'c>> {
    let field = |key| owner.fields().get(key).into_iter();
    let reagents = ["reactants", "products"].into_iter().flat_map(field).flat_map(Node::entries);
    let ways = field("requiredMixerCategories").flat_map(Node::items);
    let named = reagents
        .map(|entry| ("reagent", entry.key, entry.key_span))
        .chain(ways.filter_map(|way| Some(("mixingCategory", way.text()?, way.span()))));
    let faults = named.filter(|&(kind, id, _)| checker.content.get(kind, id).is_none()).filter_map(
        |(kind, id, span)| {
            // A pack that defines none of a kind takes any name for one.
            checker.content.of_kind(kind).next()?;
            let known = checker.content.of_kind(kind).map(Prototype::id);
            Some(
                Fault::error(owner, span, format!("there is no {kind} `{id}`"))
                    .suggesting(&id, known),
            )
        },
    );
    faults.collect()
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let owners: Vec<_> = checker.concrete("reaction").collect();
    let cupboard = LazyCell::new(|| Cupboard::new(checker.rules));
    let faults = owners.into_iter().flat_map(|owner| {
        let mut faults = undefined(checker, owner);
        let reaction = checker.rules.chemistry().reaction(owner.id()).filter(|_| faults.is_empty());
        let fault = match reaction.map(|own| Preparation::of_reaction(own, &cupboard)) {
            Some(Err(why @ Obstacle::NoAppliance(Treatment::Mix(_)))) => {
                Some(("requiredMixerCategories", why))
            }
            Some(Err(why @ (Obstacle::Forms(_) | Obstacle::Inert))) => Some(("reactants", why)),
            // A game may heat, cool and hold things by means of its own.
            _ => None,
        };
        faults.extend(fault.map(|(key, why)| {
            Fault::warning(owner, span_of(owner, key), format!("nobody can mix it cleanly: {why}"))
        }));
        faults
    });
    faults.collect()
}
