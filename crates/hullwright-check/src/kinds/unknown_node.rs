use hullwright_content::{Node, Prototype};
use hullwright_world::behaviour::Effect;
use hullwright_world::mechanisms::Destructible;
use hullwright_world::prelude::*;
use hullwright_world::rules::Graph;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unknown-node",
    level: "error",
    summary: "An entity, a recipe or a damage threshold names a node that its graph lacks.",
    explanation: "No tool works on an entity at such a node, and a threshold that leads to one changes \
        nothing. An heir that is on another graph than its parent often inherits such a \
        threshold.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let starts = checker.graphs().filter_map(|(owner, graph)| {
        missing(owner, graph, owner.fields().get("start")?, "`start` is")
    });
    let recipes = checker.concrete("construction").flat_map_iter(|recipe| {
        named(checker, recipe, recipe.fields(), &["startNode", "targetNode"])
    });
    let entities = checker.concrete("entity").flat_map_iter(|entity| {
        let Some(component) = entity.component("Construction") else { return Vec::new() };
        let mut faults =
            named(checker, entity, component, &["node", "defaultTarget", "deconstructionTarget"]);
        let thresholds = checker
            .rules
            .entity(entity.id())
            .and_then(|def| def.mechanism())
            .into_iter()
            .flat_map(|Destructible(all)| all);
        let changes = thresholds
            .flat_map(|threshold| &threshold.actions)
            .filter(|action| matches!(action.effects(), Some([Effect::ChangeNode { .. }])));
        faults.extend(changes.filter_map(|action| {
            missing(
                entity,
                graph_of(checker, component)?,
                action.written.get("node")?,
                "damage leads to",
            )
        }));
        faults
    });
    starts.chain(recipes).chain(entities).collect()
}

fn graph_of<'c>(checker: &Checker<'c>, fields: &Node) -> Option<&'c Graph> {
    checker.rules.graph(fields.get("graph")?.text()?)
}

fn named<'c>(
    checker: &Checker<'c>,
    owner: Prototype<'c>,
    fields: &Node,
    keys: &[&str],
) -> Vec<Fault<'c>> {
    keys.iter()
        .filter_map(|key| {
            missing(owner, graph_of(checker, fields)?, fields.get(key)?, &format!("`{key}` is"))
        })
        .collect()
}

fn missing<'c>(
    owner: Prototype<'c>,
    graph: &Graph,
    written: &Node,
    what: &str,
) -> Option<Fault<'c>> {
    let name = written.text().filter(|&name| !name.is_empty() && graph.node(name).is_none())?;
    let text = format!("{what} `{name}`, and the graph `{}` has no such node", graph.id);
    Some(Fault::error(owner, written.span(), text).suggesting(&name, graph.node_names()))
}
