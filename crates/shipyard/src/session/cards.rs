//! Says what a thing is, what it needs next, and why it is stuck.

use std::collections::BTreeMap;

use bevy_hullwright::hullwright::plan::tree::{self, Tree};
use bevy_hullwright::hullwright::prelude::*;
use bevy_hullwright::hullwright::world::crew::{JobRef, JobStatus, Status};

use crate::protocol::{Card, Tone};

/// The nodes of a tree that are shown.
const NODES: usize = 200;

/// Text with its ids as words: `build the ShieldGenerator` becomes `build the shield generator`.
pub(super) fn words(text: impl ToString) -> String {
    let mut words = String::new();
    for letter in text.to_string().chars().filter(|&letter| letter != '`') {
        words
            .extend((letter.is_uppercase() && words.ends_with(char::is_alphabetic)).then_some(' '));
        words.extend(letter.to_lowercase());
    }
    words
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn sentence(text: impl ToString) -> String {
    capital(text.to_string().trim_end_matches('.')) + "."
}

pub(super) fn job_line(job: JobRef<'_>) -> Option<(Tone, String)> {
    let (tone, text) = match job.status() {
        JobStatus::Met => return None,
        JobStatus::Taken(_) => (Tone::Busy, format!("the crew are working to {job}")),
        JobStatus::Open => (Tone::Plain, format!("waiting for someone to {job}")),
        JobStatus::Stalled(stall) => (Tone::Bad, format!("cannot {job}: {stall}")),
    };
    Some((tone, sentence(words(text))))
}

pub(super) fn describe(entity: EntityRef<'_>, locale: &Locale) -> Card {
    let planned = entity.jobs().find_map(|job| {
        if let Goal::Build { result } = job.request().goal { result } else { None }
    });
    let prototype = planned.filter(|_| entity.ghost().is_some()).unwrap_or(entity.view().prototype);
    let name =
        if prototype == Rules::ACTOR { "builder".into() } else { locale.entity_name(prototype) };
    let title = capital(&match entity.count() {
        _ if entity.ghost().is_some() => format!("{name} (planned)"),
        Count::ONE => name,
        count => format!("{name} × {count}"),
    });

    let mut lines = vec![(Tone::Faint, locale.entity_description(prototype))];
    lines.extend(entity.status().map(|status| match status {
        Status::Busy { job, .. } => (Tone::Busy, sentence(words(format!("working to {job}")))),
        Status::Idle(ref stalls) if !stalls.is_empty() => (Tone::Bad, sentence(words(status))),
        _ => (Tone::Plain, "Has nothing to do.".into()),
    }));
    lines.extend(entity.jobs().filter_map(job_line));
    // The first line for a ghost only names it.
    let hints = entity.examine().into_iter().skip(entity.ghost().is_some().into());
    lines.extend(hints.map(|line| (Tone::Plain, locale.plain(&line))));
    if entity.damage() > Quantity::ZERO {
        lines.push((Tone::Bad, format!("Damage: {}.", entity.damage())));
    }
    let mut contents = BTreeMap::<String, Count>::new();
    entity.all_contents().for_each(|item| {
        *contents.entry(locale.entity_name(item.def().usual)).or_default() += item.count()
    });
    if !contents.is_empty() {
        let list: Vec<_> =
            contents.iter().map(|(name, count)| format!("{count} × {name}")).collect();
        lines.push((
            Tone::Faint,
            format!(
                "{}: {}.",
                if entity.is_actor() { "Carries" } else { "Holds" },
                list.join(", ")
            ),
        ));
    }
    lines.retain(|(_, line)| !line.trim().is_empty());
    Card { title, lines }
}

pub(super) fn tree(entity: EntityRef<'_>) -> Vec<(usize, Tone, String)> {
    let nodes = entity.behaviour().map(tree::Run::nodes).unwrap_or_default();
    // A branch with one child says nothing that the child does not.
    let mut are_shown = Vec::new();
    let nodes = nodes.into_iter().filter_map(|(depth, node, status)| {
        are_shown.truncate(depth);
        let indent = are_shown.iter().filter(|&&is_shown| is_shown).count();
        are_shown.push(node.children().len() != 1);
        (node.children().len() != 1).then_some((indent, node, status))
    });
    let shown = nodes.take(NODES).map(|(depth, node, status)| {
        let tone = match status {
            None => Tone::Faint,
            Some(tree::Status::Running) => Tone::Busy,
            Some(tree::Status::Success) => Tone::Good,
            Some(tree::Status::Failure) => Tone::Bad,
        };
        let text = match node {
            Tree::Priority(name, _) => format!("{name}, by any of"),
            Tree::Sequence(name, _) => format!("{name}, in order"),
            Tree::Leaf(leaf) => leaf.to_string(),
        };
        (depth, tone, words(text).replace('_', " ").trim().to_owned())
    });
    shown.collect()
}
