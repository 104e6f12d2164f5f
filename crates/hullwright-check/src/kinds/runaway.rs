use hullwright_core::Tile;
use hullwright_world::behaviour::Effect;
use hullwright_world::prelude::*;
use hullwright_world::{Command, Event, Rules, World, limits};
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "runaway",
    level: "error",
    summary: "Actions spawn each other for ever, or spawn more than a world takes at once.",
    explanation: "A node's actions also run when an entity spawns at it, so one that spawns that entity \
        never ends. The game hangs; a world here stops the chain.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    let spawned = |effect: &Effect| match *effect {
        Effect::Spawn { prototype, amount }
        | Effect::Give { prototype, amount }
        | Effect::SpawnInside { prototype, amount, .. } => Some((rules.entity(prototype)?, amount)),
        _ => None,
    };
    let is_endless = |id| {
        let (mut world, tile) = (World::new(rules.clone()), Tile::new(0, 0));
        _ = world
            .apply(Command::lay_floor(Rules::FLOOR, tile, tile))
            .and_then(|_| world.apply(Command::spawn(id, tile)));
        world.drain_events().any(|event| matches!(event, Event::Runaway { .. }))
    };
    let each = checker.graphs().flat_map_iter(|(owner, graph)| {
        let nodes = graph.nodes.iter().map(|&(_, node)| &rules[node]);
        let on_edges = nodes.clone().flat_map(|node| &node.edges).flat_map(|&edge| {
            rules[edge].steps.iter().flat_map(|step| &step.completed).chain(&rules[edge].completed)
        });
        let actions = nodes
            .flat_map(|node| &node.actions)
            .map(|action| (action, true))
            .chain(on_edges.map(|action| (action, false)));
        actions.filter_map(move |(action, is_on_a_node)| {
            let (def, amount) = action.effects()?.iter().find_map(spawned)?;
            let text = if amount.0.div_ceil(def.max_count().0) > limits::CHAIN_LENGTH.into() {
                format!(
                    "{amount} `{}` are over the limit of {} entities at once",
                    def.id,
                    limits::CHAIN_LENGTH
                )
            } else {
                (is_on_a_node && def.buildable().is_some() && is_endless(def.id))
                    .then(|| format!("spawning `{}` sets off more spawning, without end", def.id))?
            };
            Some(Fault::error(owner, action.written.span(), text))
        })
    });
    each.collect()
}
