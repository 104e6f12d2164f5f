use hullwright_content::Rule;
use rayon::prelude::*;

use crate::schema::Role;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "missing-text",
    level: "warning",
    summary: "Construction text names a message that the English locale lacks.",
    explanation: "Players then see the id itself. Only text that looks like an id is reported: words in \
        lower case with hyphens between them.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let texts = checker.fields().filter(|(_, field)| field.role == Role::Text);
    let faults = texts.filter_map(|(owner, field)| {
        let (written, id) = (&field.entry.value, field.entry.value.text()?);
        // Older games wrote such text out, and a word may have a hyphen.
        let hyphens = if owner.eras().follows(Rule::Of2021) { 2 } else { 1 };
        let is_id = id.matches('-').count() >= hyphens
            && id.starts_with(char::is_lowercase)
            && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        (is_id
            && !checker.assets.locale().has(&id)
            && !checker.users(owner, written.span()).is_empty())
        .then(|| {
            Fault::warning(owner, written.span(), format!("`Locale/en-US` has no message `{id}`"))
        })
    });
    faults.collect()
}
