use hullwright_world::Rules;
use hullwright_world::prelude::*;
use hullwright_world::rules::{NodeEntity, NodeId, Recipe};
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "wrong-node-on-entity",
    level: "error if the recipe is cut off, else warning",
    summary: "The entity that a recipe begins with, or that a node names, declares another node or graph.",
    explanation: "An entity that is spawned starts at the node of its own `Construction`, and follows the \
        edges from there. That is fine if both nodes name the same entity, or if it is handed \
        over to another graph at a node with no edges.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let mut faults = of_recipes(checker);
    let of_nodes = checker.graphs().flat_map_iter(|(_, graph)| {
        graph.nodes.iter().filter_map(|&(_, node)| of_node(checker, node))
    });
    let mut of_nodes: Vec<_> = of_nodes.collect();
    of_nodes.retain(|own| faults.iter().all(|other| other.span != own.span));
    faults.extend(of_nodes);
    faults
}

/// One that a map has placed is taken apart as the other, though what is built is at the right node.
fn of_node<'c>(checker: &Checker<'c>, node: NodeId) -> Option<Fault<'c>> {
    let rules = checker.rules;
    let NodeEntity::Fixed(kind) = rules[node].entity else { return None };
    let declared = &rules[rules[kind].buildable()?.node];
    let NodeEntity::Fixed(other) = declared.entity else { return None };
    (declared.graph == rules[node].graph && other != kind).then_some(())?;
    let entity = checker.content.get("entity", rules[kind].id)?;
    let written = entity.component("Construction")?.get("node")?;
    let text = format!(
        "it is the entity of the node `{}`, but declares the node `{}`, which stands for `{}`",
        rules[node].name, declared.name, rules[other].id
    );
    Some(Fault::warning(entity, written.span(), text))
}

fn of_recipes<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker.each_recipe(|_, _, recipe| {
        let (text, is_cut_off) = astray(checker.rules, recipe)?;
        let entity = checker.content.get("entity", checker.rules[recipe.first.clone().ok()?].id)?;
        let component = entity.component("Construction")?;
        let is_same_graph = component.get("graph")?.text() == Some(recipe.graph);
        Some(
            Fault::error(
                entity,
                component.get(if is_same_graph { "node" } else { "graph" })?.span(),
                text,
            )
            .error_if(is_cut_off),
        )
    })
}

/// What is wrong, and whether that keeps the recipe from its end.
pub(crate) fn astray(rules: &Rules, recipe: &Recipe) -> Option<(String, bool)> {
    let (kind, target) = (recipe.first.clone().ok()?, recipe.target?);
    let (meant, declared) = (rules[recipe.path[0]].to, rules[kind].buildable()?.node);
    let is_cut_off =
        recipe.path.len() > 1 && rules.path(declared, target).is_none_or(|path| path.is_empty());
    let fault = match rules[declared].entity {
        _ if rules[declared].graph != rules[meant].graph => {
            Some(format!("the graph `{}`", rules[rules[declared].graph].id))
                .filter(|_| !rules[meant].edges.is_empty())
        }
        NodeEntity::Fixed(other) if other != kind => Some(format!(
            "the node `{}`, which stands for `{}`",
            rules[declared].name, rules[other].id
        )),
        _ => is_cut_off.then(|| format!("the node `{}`", rules[declared].name)),
    };
    let end = if is_cut_off {
        format!(", and so never gets to `{}`", rules[target].name)
    } else {
        String::new()
    };
    let text = format!(
        "the recipe `{}` spawns it for the node `{}` of `{}`, but it declares {}{end}",
        recipe.id, rules[meant].name, recipe.graph, fault?
    );
    Some((text, is_cut_off))
}
