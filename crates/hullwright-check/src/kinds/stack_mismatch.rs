use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::pictures::text;

pub(super) const KIND: Kind = Kind {
    name: "stack-mismatch",
    level: "warning",
    summary: "The entity that a stack spawns belongs to another stack, or to none.",
    explanation: "Splitting a stack spawns its `spawn`, so the player is handed another item.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let faults = checker.concrete("stack").filter_map(|stack| {
        let (id, written) = text(stack.fields(), "spawn")?;
        let def = checker.rules.entity(id)?;
        let what = match def.stack.map(|own| own.id) {
            Some(own) if own == stack.id() => return None,
            Some(own) => format!("is of the stack `{own}`"),
            // An undefined `stackType` has a finding of its own.
            None if def.has_component("Stack") => return None,
            None => "has no `Stack`".into(),
        };
        Some(Fault::warning(stack, written.span(), format!("it splits into `{id}`, which {what}")))
    });
    faults.collect()
}
