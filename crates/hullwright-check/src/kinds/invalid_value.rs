use hullwright_content::Problem;
use hullwright_sprite::Art;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "invalid-value",
    level: "error, or warning where a fork may differ",
    summary: "A value cannot be read as the type of its field.",
    explanation: "A number is not one, a required field is absent, or a list stands where one value \
        belongs. A `!type:` that is unknown is reported only if it is close to a known one, as \
        forks have their own. With the C# of a checkout, `wrong-type` and its like take the place of this.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let compiled = &checker.rules.problems()[checker.content.problems().len()..];
    let is_a_forks =
        |problem: &&Problem| problem.message.contains("unknown ") && problem.slip.is_none();
    let art = Art::new(checker.rules.content());
    let looks =
        checker.concrete("entity").flat_map_iter(|entity| art.look(entity.id()).problems.clone());
    let mut problems: Vec<_> =
        looks.filter(|problem| problem.is_error() || problem.help.is_some()).collect();
    // A parent's value is met once for each heir.
    problems.sort_by(|a, b| crate::finding::place(a).cmp(&crate::finding::place(b)));
    problems.dedup_by(|a, b| a.location == b.location);
    compiled
        .iter()
        .filter(|problem| problem.is_error() || !is_a_forks(problem))
        .cloned()
        .chain(problems)
        .filter(|problem| !is_ruled_by_code(checker, problem))
        .map(|problem| with_owner(checker, problem).into())
        .collect()
}

/// Where the C# says what a prototype may hold, it is no fault of that if our own readers differ.
fn is_ruled_by_code(checker: &Checker<'_>, problem: &Problem) -> bool {
    let code = checker.content.code().filter(|code| code.has_engine());
    code.zip(problem.location.as_ref())
        .is_some_and(|(code, at)| at.file().pack() == Some(code.pack()))
}

/// Names the prototype that the value is written in, unless the message does.
fn with_owner(checker: &Checker<'_>, problem: Problem) -> Problem {
    match problem.location.as_ref().and_then(|at| checker.content.prototype_at(at)) {
        Some(owner) if !problem.message.contains(&format!("`{}`:", owner.id())) => Problem {
            message: format!("{} `{}`: {}", owner.kind(), owner.id(), problem.message),
            ..problem
        },
        _ => problem,
    }
}
