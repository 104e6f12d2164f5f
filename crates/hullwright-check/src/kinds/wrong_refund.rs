use std::collections::BTreeSet;

use hullwright_content::Prototype;
use hullwright_core::Name;
use hullwright_world::Good;
use hullwright_world::behaviour::{ItemFilter, Need};
use hullwright_world::prelude::*;
use hullwright_world::rehearsal::{BuildOptions, build};
use hullwright_world::rules::{Edge, Recipe};
use rayon::prelude::*;

use super::wrong_node_on_entity::astray;
use crate::finding::listed;
use crate::graphs::{actions, edge_name, edges, effects, payouts, product};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "wrong-refund",
    level: "warning",
    summary: "A round trip, or the undoing of one stage, returns another material in place of one that went in.",
    explanation: "The recipe is built and taken apart in the engine. Returning less, or returning what the \
        ingredients are made of, is fine.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let recipes = checker.rules.recipes().par_iter();
    let sound = recipes.filter(|recipe| astray(checker.rules, recipe).is_none());
    let mut faults: Vec<_> = sound.filter_map(|recipe| fault(checker, recipe)).collect();
    let mut of_stages = checker.each_edge(|owner, _, edge| of_stage(checker, owner, edge));
    of_stages.retain(|own| faults.iter().all(|other| other.span != own.span));
    faults.extend(of_stages);
    faults
}

/// The raw materials of an entity, or of the usual one of a stack.
fn made_of(checker: &Checker<'_>, id: Name) -> BTreeSet<Name> {
    checker
        .composition(checker.rules.catalog().stack(id).and_then(|stack| stack.spawn).unwrap_or(id))
}

/// The fault of an edge that undoes one stage, and pays a stack in place of those that the stage took.
fn of_stage<'c>(checker: &Checker<'c>, owner: Prototype<'c>, edge: &Edge) -> Option<Fault<'c>> {
    let rules = checker.rules;
    // The first stage is judged with the whole of its recipe.
    (!checker.is_bare_start(edge.to)).then_some(())?;
    let stack_of = |id| Some(rules.entity(id)?.stack?.id);
    let built =
        rules[edge.to].edges.iter().map(|&own| &rules[own]).filter(|own| own.to == edge.from);
    let needs = built.flat_map(|own| &own.steps).filter_map(|step| match step.kind.need()? {
        Need::Item { filter: ItemFilter::Stack(id), store: None, .. } => Some(Some(*id)),
        Need::Item { .. } => Some(None),
        _ => None,
    });
    let taken = needs.collect::<Option<BTreeSet<_>>>().filter(|taken| !taken.is_empty())?;
    // Stages often give back each other's materials, which comes to the same in the end.
    let all = edges(&rules[rules[edge.to].graph], rules).flat_map(|(_, own)| payouts(rules, own));
    all.filter_map(stack_of).all(|paid| !taken.contains(&paid)).then_some(())?;
    let raw: BTreeSet<_> = taken.iter().flat_map(|&id| made_of(checker, id)).collect();
    let (paid, span) = actions(edge).find_map(|action| {
        let paid = stack_of(effects([action])?.into_iter().find_map(product)?)?;
        let parts = made_of(checker, paid);
        (parts.is_empty() || !parts.is_subset(&raw)).then(|| (paid, action.written.span()))
    })?;
    let text = format!(
        "{} gives back `{paid}`, where the stage took {}",
        edge_name(edge, rules),
        listed(&taken)
    );
    Some(Fault::warning(owner, span, text))
}

fn fault<'c>(checker: &Checker<'c>, recipe: &Recipe) -> Option<Fault<'c>> {
    let rules = checker.rules;
    let (graph, bill) = (rules.graph(recipe.graph)?, rules.bill(&recipe.path));
    // Playing is slow, so it is only done where some action pays a stack that the steps do not take.
    let ends =
        rules[recipe.display?].buildable().map_or(graph, |own| &rules[rules[own.node].graph]);
    let paying = [graph, ends].into_iter().flat_map(|graph| {
        let own = edges(graph, rules)
            .filter(|(id, _)| !recipe.path.contains(id))
            .flat_map(|(_, edge)| actions(edge));
        own.chain(graph.nodes.iter().flat_map(|&(_, node)| &rules[node].actions))
            .map(|action| (graph.id, action))
    });
    let foreign = paying.filter_map(|(graph, action)| {
        let stack = rules.entity(effects([action])?.into_iter().find_map(product)?)?.stack?.id;
        (!bill.materials.contains_key(&stack)).then_some((stack, graph, action.written.span()))
    });
    let foreign = Some(foreign.collect::<Vec<_>>()).filter(|foreign| !foreign.is_empty())?;

    let report = build(rules, recipe, &BuildOptions { teardown: true, ..BuildOptions::default() });
    let back = report
        .teardown
        .filter(|teardown| teardown.failure.is_none() && teardown.remains.is_none())?
        .refund;
    let inputs: Vec<_> = report
        .moves
        .iter()
        .filter(|made| matches!(made.what, hullwright_world::solver::Move::Insert { .. }))
        .filter_map(|made| made.with)
        .collect();
    let raw: BTreeSet<_> = inputs.iter().flat_map(|&id| made_of(checker, id)).collect();
    let is_new = |stack: Name| {
        !report.used.contains_key(&stack)
            && (made_of(checker, stack).is_empty() || !made_of(checker, stack).is_subset(&raw))
    };
    let &(stack, graph, span) = foreign
        .iter()
        .find(|&&(stack, ..)| back.contains_key(&Good::Stack(stack)) && is_new(stack))?;
    let lost: Vec<_> =
        report.used.keys().filter(|&&used| !back.contains_key(&Good::Stack(used))).collect();
    let text = format!(
        "what the recipe `{}` builds comes apart into `{stack}`, which never went in, and gives back no {}",
        recipe.id,
        listed(&lost)
    );
    (!lost.is_empty()).then_some(Fault::warning(
        checker.content.get("constructionGraph", graph)?,
        span,
        text,
    ))
}
