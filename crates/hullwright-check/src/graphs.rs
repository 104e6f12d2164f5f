//! Questions about graphs that several rules ask.

use hullwright_content::{Node, Prototype, Span};
use hullwright_core::Name;
use hullwright_world::Rules;
use hullwright_world::behaviour::{Action, Effect, Named};
use hullwright_world::prelude::*;
use hullwright_world::rules::{Edge, EdgeId, Graph, NodeEntity, NodeId, Recipe};
use rayon::prelude::*;

use crate::Checker;
use crate::finding::Fault;

/// A graph's nodes as they are written, also those that a later one replaces.
pub(crate) fn written_nodes(graph: Prototype<'_>) -> impl Iterator<Item = (Name, &Node)> {
    let nodes = graph.fields().get("graph").map_or(&[][..], Node::items);
    nodes.iter().filter_map(|node| Some((node.get("node")?.text()?, node)))
}

/// The `to` of each edge of a written node that names no node of its graph.
pub(crate) fn lost_edges<'n>(graph: &Graph, node: &'n Node) -> impl Iterator<Item = &'n Node> {
    let targets =
        node.get("edges").map_or(&[][..], Node::items).iter().filter_map(|edge| edge.get("to"));
    targets.filter(|to| to.text().is_some_and(|name| graph.node(name).is_none()))
}

/// Whether a graph as it is written has edges that were left out. Nothing can then be said of what leads where.
pub(crate) fn is_torn(prototype: Prototype<'_>, graph: &Graph, rules: &Rules) -> bool {
    let written: usize = written_nodes(prototype)
        .map(|(_, node)| node.get("edges").map_or(0, |edges| edges.items().len()))
        .sum();
    written != edges(graph, rules).count()
}

pub(crate) fn edges<'r>(
    graph: &'r Graph,
    rules: &'r Rules,
) -> impl Iterator<Item = (EdgeId, &'r Edge)> {
    graph.nodes.iter().flat_map(|&(_, node)| &rules[node].edges).map(|&edge| (edge, &rules[edge]))
}

/// The actions of an edge's steps, and then its own.
pub(crate) fn actions(edge: &Edge) -> impl Iterator<Item = &Named<dyn Action>> {
    edge.steps.iter().flat_map(|step| &step.completed).chain(&edge.completed)
}

/// All that some actions may do, in either branch of a condition; `None` if one of them is opaque.
pub(crate) fn effects<'a>(
    actions: impl IntoIterator<Item = &'a Named<dyn Action>>,
) -> Option<Vec<&'a Effect>> {
    let mut all = Vec::new();
    for action in actions {
        for effect in action.effects()? {
            all.push(effect);
            if let Effect::If { then, otherwise, .. } = effect {
                all.extend(effects([then].into_iter().chain(otherwise).collect::<Vec<_>>())?);
            }
        }
    }
    Some(all)
}

/// The entity that an effect makes.
pub(crate) fn product(effect: &Effect) -> Option<Name> {
    match *effect {
        Effect::Spawn { prototype, .. }
        | Effect::Give { prototype, .. }
        | Effect::Scatter { prototype, .. }
        | Effect::SpawnInside { prototype, .. } => Some(prototype),
        _ => None,
    }
}

fn outcome<'r>(rules: &'r Rules, edge: &'r Edge) -> Vec<&'r Effect> {
    effects(actions(edge).chain(&rules[edge.to].actions)).unwrap_or_default()
}

/// Whether taking an edge does away with the entity, or moves it on to another node.
pub(crate) fn removes(rules: &Rules, edge: &Edge) -> bool {
    use Effect::*;
    let mut all = outcome(rules, edge).into_iter();
    all.any(|it| {
        matches!(it, Delete | Destroy | Become { .. } | BuildFromBoard { .. } | ChangeNode { .. })
    })
}

/// The entities that taking an edge makes.
pub(crate) fn payouts(rules: &Rules, edge: &Edge) -> Vec<Name> {
    outcome(rules, edge).into_iter().filter_map(product).collect()
}

pub(crate) fn edge_name(edge: &Edge, rules: &Rules) -> String {
    format!("the edge from `{}` to `{}`", rules[edge.from].name, rules[edge.to].name)
}

/// Where the value of a field is written, or else its prototype.
pub(crate) fn span_of(prototype: Prototype<'_>, key: &str) -> Span {
    prototype.fields().get(key).unwrap_or(prototype.written()).span()
}

impl<'c> Checker<'c> {
    /// All that a rule has to say of each edge.
    pub(crate) fn each_edge<I: IntoIterator<Item = Fault<'c>>>(
        &self,
        look: impl Fn(Prototype<'c>, EdgeId, &'c Edge) -> I + Sync,
    ) -> Vec<Fault<'c>> {
        let rules: &'c Rules = self.rules;
        let each = |(owner, graph)| {
            Vec::from_iter(edges(graph, rules).flat_map(|(id, edge)| look(owner, id, edge)))
        };
        self.graphs().flat_map_iter(each).collect()
    }

    /// What a rule has to say of each recipe whose graph or own text is in scope. It gets the recipe's prototype and the graph's.
    pub(crate) fn each_recipe(
        &self,
        look: impl Fn(Prototype<'c>, Prototype<'c>, &'c Recipe) -> Option<Fault<'c>>,
    ) -> Vec<Fault<'c>> {
        let rules: &'c Rules = self.rules;
        let each = |recipe: &'c Recipe| {
            look(
                self.content.get("construction", recipe.id)?,
                self.content.get("constructionGraph", recipe.graph)?,
                recipe,
            )
        };
        rules.recipes().iter().filter_map(each).collect()
    }

    /// The recipes that have no way round an edge.
    pub(crate) fn recipes_needing(&self, edge: EdgeId) -> Vec<Name> {
        let rules = self.rules;
        let needs_it = |recipe: &&Recipe| match recipe
            .path
            .iter()
            .position(|&own| own == edge)
            .zip(recipe.target)
        {
            Some((0, _)) => true,
            Some((_, target)) => {
                rules.path_where(rules[recipe.path[0]].to, target, |other| other != edge).is_none()
            }
            None => false,
        };
        rules.recipes().iter().filter(needs_it).map(|recipe| recipe.id).collect()
    }

    /// Whether a node is where building begins, and nothing ever stands.
    pub(crate) fn is_bare_start(&self, node: NodeId) -> bool {
        let (rules, here) = (self.rules, &self.rules[node]);
        let is_start = rules[here.graph].start == Some(node) || here.name == "start";
        is_start && here.entity == NodeEntity::Keep && rules.standing_at(node).next().is_none()
    }
}

/// Ends a message with the recipes that a fault stops.
pub(crate) fn stops(recipes: &[Name]) -> String {
    match recipes {
        [] => String::new(),
        [_] => format!(", and the recipe {} cannot be finished", crate::finding::listed(recipes)),
        _ => format!(", and the recipes {} cannot be finished", crate::finding::listed(recipes)),
    }
}
