use hullwright_world::Rules;
use hullwright_world::prelude::*;
use hullwright_world::rules::Edge;
use hullwright_world::solver::covers;

use crate::graphs::{edge_name, stops};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "shadowed-edge",
    level: "error if a recipe needs it, else warning",
    summary: "An earlier edge takes every click that this one would.",
    explanation: "A click goes to the first edge of the node whose conditions hold and whose first step \
        accepts it. Give one of the two another first step, or give the earlier one a condition.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules: &Rules = checker.rules;
    checker.each_edge(|owner, id, edge| {
        let mut earlier = rules[edge.from]
            .edges
            .iter()
            .take_while(|&&other| other != id)
            .map(|&other| &rules[other]);
        // The menu chooses among first edges, not a click.
        let is_chosen = || {
            checker.is_bare_start(edge.from)
                || rules.recipes().iter().any(|recipe| recipe.path.first() == Some(&id))
        };
        let first = earlier
            .find(|other| is_as_open(other, edge) && accepts_all(other, edge, rules))
            .filter(|_| !is_chosen())?;
        let (recipes, wanted) = (checker.recipes_needing(id), &edge.steps[0].kind);
        let text = format!(
            "{} is never taken: the earlier one to `{}` also begins with {wanted}{}",
            edge_name(edge, rules),
            rules[first.to].name,
            stops(&recipes)
        );
        Some(Fault::error(owner, edge.span, text).error_if(!recipes.is_empty()))
    })
}

/// Whether an edge is allowed whenever another is.
fn is_as_open(edge: &Edge, other: &Edge) -> bool {
    edge.conditions.iter().all(|own| {
        own.requirement().is_some()
            && other.conditions.iter().any(|theirs| theirs.to_string() == own.to_string())
    })
}

fn accepts_all(edge: &Edge, other: &Edge, rules: &Rules) -> bool {
    let [wide, narrow] =
        [edge, other].map(|edge| edge.steps.first().and_then(|step| step.kind.need()));
    wide.zip(narrow).is_some_and(|(wide, narrow)| covers(wide, narrow, rules))
}
