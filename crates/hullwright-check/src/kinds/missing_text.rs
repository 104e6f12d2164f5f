use hullwright_content::schema::Type;
use hullwright_content::{Problem, Rule};
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::literals::Named;
use crate::survey::Value;

pub(super) const KIND: Kind = Kind {
    name: "missing-text",
    level: "warning",
    summary: "A prototype or the C# names a message that the English locale lacks.",
    explanation: "Players then see the id itself. In a field that takes either an id or the text, and in C#, only \
        what looks like an id is reported: words in lower case with hyphens between them.",
    reach: Reach::Prototype,
    find,
};

/// With more missing messages than this a folder is missing, and searching for what each was meant to be would be slow.
const MOST_GUESSES: usize = 300;

fn looks_like_an_id(text: &str, hyphens: usize) -> bool {
    text.matches('-').count() >= hyphens
        && text.starts_with(char::is_lowercase)
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

fn is_id(value: &Value<'_>, text: &str) -> bool {
    // Older games wrote such text out, and a word may have a hyphen.
    let hyphens = if value.writer.eras().follows(Rule::Of2021) { 2 } else { 1 };
    *value.expected == Type::Message
        || *value.expected == Type::Wording && looks_like_an_id(text, hyphens)
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let is_missing = |id: &str| !checker.assets.has_message(id);
    let written = checker.values(|part| &part.references).filter_map(|value| {
        let id = value.node.text().filter(|id| is_id(value, id) && is_missing(id))?;
        let is_kept = !checker.users(value.writer, value.node.span()).is_empty()
            || value.writer.code().is_some() && checker.family(value.writer).is_empty();
        is_kept.then_some((id.as_str(), Ok(value)))
    });
    // Code uses the engine's messages too.
    let has_engine = checker.content.code().is_some_and(|code| code.has_engine());
    let in_code = checker.literals.par_iter().filter(|_| has_engine).filter(|literal| {
        matches!(literal.names, Named::Message | Named::Formatted)
            && looks_like_an_id(literal.text(), 1)
            && is_missing(literal.text())
    });
    let all: Vec<_> = written.chain(in_code.map(|it| (it.text(), Err(it.location())))).collect();
    let known = || checker.assets.messages().keys().filter(|_| all.len() <= MOST_GUESSES);
    let faults = all.par_iter().map(|(id, place)| {
        let problem = Problem::warning(format!("`Locale/en-US` has no message `{id}`"));
        let problem =
            problem.suggesting(id, known().filter(|it| super::unknown_field::is_slip(id, it)));
        match place {
            Ok(value) => Fault::of(value.writer, value.node.span(), problem),
            Err(location) => problem.at(location.clone()).into(),
        }
    });
    faults.collect()
}
