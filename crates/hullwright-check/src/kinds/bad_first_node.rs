use hullwright_world::rules::RecipeFault;

use crate::graphs::written_nodes;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "bad-first-node",
    level: "error",
    summary: "The first node of a recipe has no entity, or one with no `Construction`.",
    explanation: "The first edge of a recipe spawns the entity of the node that it leads to, and the game \
        then needs that entity to be on a graph.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    checker.each_recipe(|_, graph, recipe| {
        let node = &rules[rules[*recipe.path.first()?].to];
        let entity =
            written_nodes(graph).filter(|&(name, _)| name == node.name).last()?.1.get("entity");
        let fault = match recipe.first {
            // An entity that is unknown has a finding of its own.
            Err(RecipeFault::NoEntity(_))
                if entity.is_some_and(|entity| {
                    entity.text().is_some() || entity.get("id").is_some()
                }) =>
            {
                return None;
            }
            Err(RecipeFault::NoEntity(_)) if node.unknown.is_empty() => {
                "names no entity to spawn".into()
            }
            Err(RecipeFault::NotBuildable(id)) => {
                format!("spawns `{id}`, which has no `Construction` component")
            }
            _ => return None,
        };
        Some(Fault::error(
            graph,
            node.span,
            format!(
                "the recipe `{}` begins with the node `{}`, which {fault}",
                recipe.id, node.name
            ),
        ))
    })
}
