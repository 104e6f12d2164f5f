use std::ops::Range;
use std::sync::Arc;

use hullwright_content::{Location, Problem, Prototype, SourceFile};
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::pictures::text;

pub(super) const KIND: Kind = Kind {
    name: "bad-guide",
    level: "warning",
    summary: "A page of the guidebook has a tag that is not closed, or shows a prototype that is not defined.",
    explanation: "The game then shows an error in place of the page, or leaves out the picture. The pages are \
        those that a `guideEntry` names.",
    reach: Reach::World,
    find,
};

const PAGE_BYTES: u64 = 1 << 20;

/// A tag, its attribute that is an id, and the kind of that.
const EMBEDS: [(&str, &str, &str); 3] = [
    ("GuideEntityEmbed", "Entity", "entity"),
    ("GuideReagentEmbed", "Reagent", "reagent"),
    ("GuideTechDisciplineEmbed", "Discipline", "techDiscipline"),
];

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let paths = checker.concrete("guideEntry").filter_map(|it| Some(text(it.fields(), "text")?.0));
    let paths: std::collections::BTreeSet<_> = paths.collect();
    let pages = paths.into_par_iter().filter_map(|path| {
        // A page that is absent has a finding of its own.
        let (path, bytes) =
            checker.content.resource(path.trim_start_matches('/'), PAGE_BYTES).ok()?;
        Some(SourceFile::decode(&path, bytes))
    });
    let problems =
        pages.flat_map_iter(|page| page.map_or_else(|it| vec![it], |it| problems(checker, &it)));
    problems.map(|problem| Fault::from(problem).error_if(false)).collect()
}

/// What is between the angle brackets of each tag. The game's pages are not XML: text may hold a bare `&`.
fn tags(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find('<')? + 1;
            let (rest, is_escaped) = (&text[start..], text[..start - 1].ends_with('\\'));
            at = start;
            if rest.starts_with("!--") {
                at += rest.find("-->")?;
            } else if !is_escaped && rest.trim_start_matches('/').starts_with(char::is_alphabetic) {
                let mut is_quoted = false;
                at += rest.find(|c| {
                    is_quoted ^= c == '"';
                    c == '>' && !is_quoted
                })?;
                return Some(start..at);
            }
        }
    })
}

fn problems(checker: &Checker<'_>, page: &Arc<SourceFile>) -> Vec<Problem> {
    let (text, mut open, mut found) = (page.text(), Vec::new(), Vec::new());
    let at = |bytes| Location::of_bytes(page, bytes);
    for bytes in tags(text) {
        let inside = &text[bytes.clone()];
        let name = inside.split(|c: char| !c.is_alphanumeric()).find(|it| !it.is_empty());
        let name = name.unwrap_or_default();
        if inside.starts_with('/') {
            match open.pop() {
                Some((own, _)) if own == name => {}
                Some(unclosed) => {
                    open.push(unclosed);
                    break;
                }
                // The game reads no further than the end of the first element.
                None => break,
            }
        } else if !inside.trim_end().ends_with('/') {
            open.push((name, bytes.clone()));
        }
        let embed = EMBEDS.iter().find(|own| own.0 == name).and_then(|&(_, attribute, kind)| {
            let value = inside.find(&format!("{attribute}=\""))? + attribute.len() + 2;
            let id = inside[value..].split('"').next()?;
            Some((kind, id, bytes.start + value))
        });
        if let Some((kind, id, start)) = embed
            && checker.content.get(kind, id).is_none_or(Prototype::is_abstract)
        {
            let known =
                checker.content.of_kind(kind).filter(|it| it.is_usable()).map(Prototype::id);
            let near = known.filter(|it| super::unknown_field::is_slip(id, it));
            let problem = Problem::warning(format!("there is no {kind} `{id}` to show"));
            found.push(problem.suggesting(id, near).at(at(start..start + id.len())));
        }
    }
    found.extend(open.pop().map(|(name, bytes)| {
        Problem::warning(format!("`<{name}>` is never closed by `</{name}>`")).at(at(bytes))
    }));
    found
}
