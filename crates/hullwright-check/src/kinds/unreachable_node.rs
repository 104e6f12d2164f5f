use foldhash::{HashMap, HashSet};
use hullwright_content::{Node, Prototype};
use hullwright_core::{Name, closest};
use hullwright_world::Rules;
use hullwright_world::behaviour::Effect;
use hullwright_world::prelude::*;
use hullwright_world::rules::{Graph, NodeId};
use rayon::prelude::*;

use crate::finding::listed;
use crate::graphs::{actions, effects, is_torn};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unreachable-node",
    level: "warning",
    summary: "Nothing leads to a node, and nothing starts there.",
    explanation: "The start of the graph, the nodes of recipes, the nodes at which entities spawn and \
        those that damage or a component leads to all count as ways in. Of several that only \
        lead to each other, the first is reported.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let graphs: Vec<_> =
        checker.graphs().filter(|&(owner, graph)| !is_torn(owner, graph, checker.rules)).collect();
    if graphs.is_empty() {
        return Vec::new();
    }
    let mut users = HashMap::<Name, Vec<&Node>>::default();
    for prototype in
        checker.content.of_kind("entity").chain(checker.content.of_kind("construction"))
    {
        let naming = prototype.component("Construction").unwrap_or(prototype.fields());
        naming
            .get("graph")
            .and_then(Node::text)
            .into_iter()
            .for_each(|graph| users.entry(graph).or_default().push(prototype.fields()));
    }
    graphs
        .into_par_iter()
        .flat_map_iter(|(owner, graph)| {
            faults(checker.rules, owner, graph, users.get(&graph.id).map_or(&[], Vec::as_slice))
        })
        .collect()
}

/// The values of all fields that could name a node, as code also moves entities: `securityLevel`, say.
fn named_nodes(node: &Node, names: &mut HashSet<Name>) {
    for entry in node.entries() {
        let is_naming =
            ["node", "Node", "Level", "Target"].iter().any(|ending| entry.key.ends_with(ending));
        names.extend(entry.value.text().filter(|_| is_naming));
    }
    node.items()
        .iter()
        .chain(node.entries().iter().map(|entry| &entry.value))
        .for_each(|inner| named_nodes(inner, names));
}

fn spread(rules: &Rules, mut next: Vec<NodeId>, reached: &mut HashSet<NodeId>) {
    while let Some(node) = next.pop() {
        if reached.insert(node) {
            let edges = rules[node].edges.iter().map(|&edge| &rules[edge]);
            let all = effects(edges.clone().flat_map(actions).chain(&rules[node].actions))
                .unwrap_or_default();
            let jumps = all.into_iter().filter_map(|effect| {
                if let Effect::ChangeNode { node: to } = *effect {
                    rules.sibling(node, to)
                } else {
                    None
                }
            });
            next.extend(edges.map(|edge| edge.to).chain(jumps));
        }
    }
}

fn faults<'c>(
    rules: &Rules,
    owner: Prototype<'c>,
    graph: &Graph,
    users: &[&Node],
) -> Vec<Fault<'c>> {
    let mut reached = HashSet::default();
    spread(rules, graph.start.into_iter().collect(), &mut reached);
    if reached.len() == graph.nodes.len() || graph.start.is_none() {
        return Vec::new();
    }
    let mut names = HashSet::default();
    users.iter().for_each(|user| named_nodes(user, &mut names));
    // A misspelt name has a finding of its own.
    let entries = names.iter().filter_map(|&name| {
        graph.node(name).or_else(|| graph.node(closest(&name, graph.node_names())?))
    });
    spread(rules, entries.collect(), &mut reached);

    let lost: Vec<_> =
        graph.nodes.iter().map(|&(_, node)| node).filter(|node| !reached.contains(node)).collect();
    let is_led_to = |node: &NodeId| {
        lost.iter().any(|other| {
            other != node && rules[*other].edges.iter().any(|&edge| rules[edge].to == *node)
        })
    };
    let mut faults = Vec::new();
    for &root in lost.iter().filter(|node| !is_led_to(node)).chain(&lost) {
        let before = reached.clone();
        spread(rules, vec![root], &mut reached);
        let behind: Vec<_> = lost
            .iter()
            .filter(|&node| *node != root && reached.contains(node) && !before.contains(node))
            .map(|&node| rules[node].name)
            .collect();
        let more = if behind.is_empty() {
            String::new()
        } else {
            format!(", nor to {} behind it", listed(behind))
        };
        faults.extend((!before.contains(&root)).then(|| {
            Fault::warning(
                owner,
                rules[root].span,
                format!("nothing leads to the node `{}`{more}", rules[root].name),
            )
        }));
    }
    faults
}
