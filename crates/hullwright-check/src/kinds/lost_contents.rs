use hullwright_content::Prototype;
use hullwright_core::Name;
use hullwright_world::Rules;
use hullwright_world::behaviour::Effect;
use hullwright_world::behaviour::Requirement;
use hullwright_world::mechanisms::{DECONSTRUCTED, Destructible, Ejector};
use hullwright_world::prelude::*;
use hullwright_world::rules::{ContainerDef, Edge, EntityDef, NodeEntity, NodeId, Spill};
use rayon::prelude::*;

use crate::graphs::{actions, edge_name, effects};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "lost-contents",
    level: "warning",
    summary: "An entity is deleted or replaced while it holds a stored part, or may hold belongings.",
    explanation: "`DeleteEntity` deletes all that is inside too. Put `EmptyAllContainers` before it, or \
        `DeleteEntitiesInContainer` if the loss is meant. A part that is spawned anew in its \
        place is not lost. In Space Station 14, replacing an entity deletes what is in all but the \
        `containers` of its `Construction`. In Hullwright's own format that drops instead.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    [on_edges(checker), on_damage(checker)].concat()
}

/// Whether some effects see to what is in a container.
fn is_minded(all: &[&Effect], def: &EntityDef, name: Name) -> bool {
    all.iter().any(|effect| match **effect {
        Effect::Empty { container, .. } => container.is_none_or(|own| own == name),
        Effect::DeleteContents { container }
        | Effect::OwnContainer { container }
        | Effect::MoveContents { from: container, .. } => container == name,
        Effect::Signal { signal, directed: true, .. } if signal == DECONSTRUCTED => {
            def.mechanisms_of().any(|Ejector(containers)| containers.contains(&name))
        }
        _ => false,
    })
}

/// The containers for belongings that are deleted with an entity when it reaches a node.
fn lost_at<'r>(
    def: &'r EntityDef,
    node: NodeId,
    rules: &Rules,
) -> impl Iterator<Item = &'r ContainerDef> {
    let is_heir = |id| {
        let ancestors = rules.content().get("entity", def.id).map(Prototype::ancestors);
        ancestors.into_iter().flatten().any(|ancestor| ancestor.id() == id)
    };
    let is_replaced = match rules[node].entity {
        NodeEntity::Keep => false,
        NodeEntity::Fixed(kind) => {
            kind != def.kind && !(rules[node].keeps_heirs && is_heir(rules[kind].id))
        }
        NodeEntity::Board(_) => true,
    };
    def.containers.iter().filter(move |own| {
        is_replaced
            && !def.drops_contents
            && def.is_store(own.name)
            && own.spill != Spill::Always
            && !def.owned.contains(&own.name)
    })
}

fn on_damage<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    let faults = checker.concrete("entity").filter_map(|owner| {
        let def = rules.entity(owner.id())?;
        let Destructible(thresholds) = def.mechanism()?;
        thresholds.iter().find_map(|threshold| {
            let all = effects(&threshold.actions)?;
            let (change, name) =
                threshold.actions.iter().find_map(|action| match action.effects()? {
                    &[Effect::ChangeNode { node }] => Some((action, node)),
                    _ => None,
                })?;
            let spills = all.iter().any(|effect| matches!(effect, Effect::Destroy));
            let lost =
                lost_at(def, rules.sibling(def.buildable()?.node, name)?, rules).find(|own| {
                    !(is_minded(&all, def, own.name) || spills && own.spill == Spill::WhenBroken)
                })?;
            let text = format!(
                "damage replaces it with belongings still in its container `{}`",
                lost.name
            );
            let help = "put `- !type:EmptyAllContainersBehaviour` before it";
            Some(Fault::warning(owner, change.written.span(), text).help(help))
        })
    });
    faults.collect()
}

fn on_edges<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let (rules, losses) =
        (checker.rules, checker.economy().map_or(&[][..], |economy| &economy.losses));
    checker.each_edge(|owner, id, edge| {
        let all = effects(actions(edge).chain(&rules[edge.to].actions))?;
        // An action that would have emptied it, but comes too late, has a finding of its own.
        let is_minded = |id, name| rules.entity(id).is_some_and(|def| is_minded(&all, def, name));
        let removal = actions(edge).find(|action| {
            action.effects().is_some_and(|own| {
                own.iter().any(|it| matches!(it, Effect::Delete | Effect::Destroy))
            })
        });
        let part = losses
            .iter()
            .find(|loss| loss.edge == id && !is_minded(loss.holder, loss.container))
            .map(|loss| (loss.holder, loss.container, "a stored part"));
        let belongings = || {
            let is_deleted = matches!(removal?.effects()?, [Effect::Delete]);
            let def = standing_at(checker, edge)?;
            let is_lost = |own: &&ContainerDef| {
                def.is_store(own.name)
                    && (own.spill == Spill::Never || is_deleted && own.spill != Spill::Always)
            };
            def.containers
                .iter()
                .filter(is_lost)
                .find(|own| !is_minded(def.id, own.name) && !must_be_empty(edge, own.name))
                .map(|own| (def.id, own.name, "belongings"))
        };
        let replaced = || {
            let standing =
                standing_at(checker, edge).into_iter().chain(rules.standing_at(edge.from));
            let mut lost = standing.filter(|_| removal.is_none()).flat_map(|def| {
                lost_at(def, edge.to, rules).map(|own| (def.id, own.name, "belongings"))
            });
            lost.find(|&(id, name, _)| !is_minded(id, name) && !must_be_empty(edge, name))
        };
        let (holder, container, what) = part.or_else(belongings).or_else(replaced)?;
        let text = format!(
            "{} {} `{holder}` with {what} still in its container `{container}`",
            edge_name(edge, rules),
            if removal.is_some() || part.is_some() { "removes" } else { "replaces" }
        );
        let help = if removal.is_some() {
            "put `- !type:EmptyAllContainers` before it"
        } else {
            "list the container under `containers` in its `Construction`, so that it is handed on"
        };
        Some(
            Fault::warning(owner, removal.map_or(edge.span, |action| action.written.span()), text)
                .help(help),
        )
    })
}

fn standing_at<'c>(checker: &Checker<'c>, edge: &Edge) -> Option<&'c EntityDef> {
    let rules = checker.rules;
    match rules[edge.from].entity {
        NodeEntity::Fixed(kind) => Some(&rules[kind]),
        _ => rules.standing_at(edge.from).next(),
    }
}

fn must_be_empty(edge: &Edge, name: Name) -> bool {
    edge.conditions.iter().any(|condition| {
        condition.requirement().is_none_or(
            |it| matches!(*it, Requirement::Container { container, filled: false } if container == name),
        )
    })
}
