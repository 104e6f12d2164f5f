use hullwright_world::behaviour::Effect;
use hullwright_world::rules::{Edge, EntityDef, NodeEntity, Spill};

use crate::graphs::{actions, edge_name, effects};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "lost-contents",
    level: "warning",
    summary: "An entity is deleted while it holds a stored part, or may hold belongings.",
    explanation: "`DeleteEntity` deletes all that is inside too. Put `EmptyAllContainers` before it, or \
        `DeleteEntitiesInContainer` if the loss is meant. A part that is spawned anew in its \
        place is not lost.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let (rules, losses) =
        (checker.rules, checker.economy().map_or(&[][..], |economy| &economy.losses));
    checker.each_edge(|owner, id, edge| {
        let all = effects(actions(edge).chain(&rules[edge.to].actions))?;
        // An action that would have emptied it, but comes too late, has a finding of its own.
        let is_minded = |name| {
            all.iter().any(|effect| match **effect {
                Effect::Empty { container, .. } => container.is_none_or(|own| own == name),
                Effect::DeleteContents { container }
                | Effect::MoveContents { from: container, .. } => container == name,
                _ => false,
            })
        };
        let removal = actions(edge).find(|action| {
            action.effects().is_some_and(|own| {
                own.iter().any(|it| matches!(it, Effect::Delete | Effect::Destroy))
            })
        });
        let part = losses
            .iter()
            .find(|loss| loss.edge == id && !is_minded(loss.container))
            .map(|loss| (loss.holder, loss.container, "a stored part"));
        let belongings = || {
            let is_deleted = matches!(removal?.effects()?, [Effect::Delete]);
            let def = standing_at(checker, edge)?;
            let is_lost = |own: &&hullwright_world::rules::ContainerDef| {
                def.is_store(own.name)
                    && (own.spill == Spill::Never || is_deleted && own.spill != Spill::Always)
            };
            def.containers
                .iter()
                .filter(is_lost)
                .find(|own| !is_minded(own.name) && !must_be_empty(edge, own.name))
                .map(|own| (def.id, own.name, "belongings"))
        };
        let (holder, container, what) = part.or_else(belongings)?;
        let text = format!(
            "{} removes `{holder}` with {what} still in its container `{container}`",
            edge_name(edge, rules)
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
        _ => rules
            .entities()
            .iter()
            .find(|def| def.buildable.is_some_and(|own| own.node == edge.from)),
    }
}

fn must_be_empty(edge: &Edge, name: hullwright_core::Name) -> bool {
    use hullwright_world::behaviour::Requirement::Container;
    edge.conditions.iter().any(|condition| {
        condition.requirement().is_none_or(
            |it| matches!(*it, Container { container, filled: false } if container == name),
        )
    })
}
