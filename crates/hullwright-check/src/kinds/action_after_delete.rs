use hullwright_content::Prototype;
use hullwright_world::behaviour::{Action, Effect, Named};
use rayon::prelude::*;

use crate::finding::listed;
use crate::graphs::{actions, edge_name};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "action-after-delete",
    level: "warning",
    summary: "An action comes after `DeleteEntity`.",
    explanation: "No action runs once the entity is gone. Put `DeleteEntity` last. After `DestroyEntity`, \
        which waits, they do run.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    let mut faults = checker.each_edge(|owner, _, edge| {
        dead(owner, actions(edge), || format!("on {}", edge_name(edge, rules)))
    });
    faults.par_extend(checker.graphs().flat_map_iter(|(owner, graph)| {
        graph.nodes.iter().filter_map(move |&(name, node)| {
            dead(owner, rules[node].actions.iter(), || format!("at the node `{name}`"))
        })
    }));
    faults
}

fn dead<'c, 'a>(
    owner: Prototype<'c>,
    all: impl Iterator<Item = &'a Named<dyn Action>>,
    place: impl Fn() -> String,
) -> Option<Fault<'c>> {
    let deletes = |action: &&Named<dyn Action>| matches!(action.effects(), Some([Effect::Delete]));
    let dead: Vec<_> =
        all.skip_while(|action| !deletes(action)).filter(|action| !deletes(action)).collect();
    let span = dead.first()?.written.span();
    let text = format!(
        "{}, {} would come after `DeleteEntity`, and so cannot run",
        place(),
        listed(dead.iter().map(|action| action.name))
    );
    Some(Fault::warning(owner, span, text).help("put `DeleteEntity` last"))
}
