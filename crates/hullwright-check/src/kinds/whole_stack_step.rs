use hullwright_core::Count;
use hullwright_world::behaviour::{ItemFilter, Need};
use hullwright_world::rules::EntityDef;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::graphs::edge_name;

pub(super) const KIND: Kind = Kind {
    name: "whole-stack-step",
    level: "warning",
    summary: "A step asks for one entity, and all that will do are stacks.",
    explanation: "A step with a `tag` or a `component` takes the entity that the player holds, so the game \
        uses up a whole stack for it. A step with a `material` takes only its `amount`.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    checker.each_edge(|owner, _, edge| {
        edge.steps.iter().filter_map(move |step| {
            let Need::Item { filter, .. } = step.kind.need()? else { return None };
            (!matches!(filter, ItemFilter::Stack(_))).then_some(())?;
            let items = rules.matching(filter);
            let stack = items.first()?.stack?.id;
            let is_stack = |def: &&EntityDef| {
                def.stack.is_some_and(|own| own.id == stack) && def.max_count() > Count::ONE
            };
            let text = format!(
                "{} takes {filter}, which is always a stack of `{stack}`, and takes all of it",
                edge_name(edge, rules)
            );
            items.iter().all(is_stack).then(|| {
                Fault::warning(owner, step.kind.written.span(), text)
                    .help(format!("write `material: {stack}` and an `amount`"))
            })
        })
    })
}
