use hullwright_world::behaviour::{ItemFilter, Need};

use crate::graphs::edge_name;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "amount-over-stack-limit",
    level: "error",
    summary: "A step takes more than one stack can hold.",
    explanation: "A step takes its whole amount from a single stack. Split it into several steps.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let rules = checker.rules;
    checker.each_edge(|owner, _, edge| {
        edge.steps.iter().filter_map(move |step| {
            let Some(Need::Item { filter: filter @ ItemFilter::Stack(id), amount, .. }) =
                step.kind.need()
            else {
                return None;
            };
            let usual =
                rules.catalog().stack(*id).map(|stack| stack.max).filter(|max| max < amount)?;
            let most =
                rules.ingredients(filter).iter().map(|def| def.max_count()).fold(usual, Ord::max);
            let text = format!(
                "{} takes {amount} `{id}` in one step, and a stack holds at most {most}",
                edge_name(edge, rules)
            );
            (most < *amount).then(|| {
                Fault::error(
                    owner,
                    step.kind.written.get("amount").unwrap_or(&step.kind.written).span(),
                    text,
                )
            })
        })
    })
}
