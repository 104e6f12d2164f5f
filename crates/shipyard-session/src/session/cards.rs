//! Says what a thing is, what it needs next, and why it is stuck.

use std::collections::BTreeMap;

use hullwright::content::{Argument, Message};
use hullwright::plan::tree::{self, Tree};
use hullwright::prelude::*;
use hullwright::world::crew::{JobRef, JobStatus, Stall, Status};

use hullwright::world::rules::Access;

use super::campaign::Campaign;
use super::power::readiness;
use crate::protocol::{Card, Readiness, Tone};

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

pub fn capital(text: &str) -> String {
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
        JobStatus::Stalled(Stall::NoCrew | Stall::NoWay) => (
            Tone::Bad,
            format!("the crew cannot get there to {job}: they need a floor, or a gap in a wall"),
        ),
        JobStatus::Stalled(stall) => (Tone::Bad, format!("cannot {job}: {stall}")),
    };
    Some((tone, sentence(words(text))))
}

/// What a gun or a shield has and lacks.
fn system_lines(entity: EntityRef<'_>, campaign: &Campaign) -> Vec<(Tone, String)> {
    let combat = campaign.stats.of(entity.prototype());
    if !combat.is_system() || entity.power().is_none() {
        return Vec::new();
    }
    let feed = match entity.cargo_links().count() {
        0 => "The crew load it by hand, as no duct is linked to it.",
        _ => "A duct feeds it, and the crew help.",
    };
    let shells =
        combat.loaded(entity).map(|count| (Tone::Plain, format!("Shells: {count}. {feed}")));
    let readiness = readiness(entity, &campaign.stats, campaign.is_at_war());
    let state = match readiness {
        Readiness::Ready => "It is ready.",
        Readiness::Unbuilt => "It is not finished.",
        Readiness::Off => "It is switched off.",
        Readiness::NoCable => "It lacks a power cable, under it or beside it.",
        Readiness::CutOff => "It lacks power: its cable leads to no generator.",
        Readiness::ShortOfPower => "It lacks power: too much draws on its cable.",
        Readiness::NoShells => "It lacks shells.",
    };
    shells.into_iter().chain([(readiness.words().0, state.into())]).collect()
}

/// What the engine says of it, but for what the game shows in a better way.
fn examined(entity: EntityRef<'_>, locale: &Locale, is_system: bool) -> Vec<(Tone, String)> {
    let is_idle_face = |line: &Message| {
        let is_unlinked = |(_, value): &(_, Argument)| matches!(value, Argument::Message(status) if status.id == "cargo-status-no-link");
        line.arguments.iter().any(is_unlinked)
    };
    let is_told =
        |line: &Message| !(is_idle_face(line) || is_system && line.id.starts_with("power-"));
    // The first line for a ghost only names it.
    let lines = entity.examine().into_iter().skip(entity.ghost().is_some().into()).filter(is_told);
    let mut lines = Vec::from_iter(lines.map(|line| (Tone::Plain, locale.plain(&line))));
    let is_closed = entity
        .def()
        .cargo_block()
        .is_some_and(|block| block.ports.is_empty() && block.faces.iter().all(Option::is_none));
    if is_closed && entity.def().station().is_none() {
        let rule = "A duct does not link to it. Put an inserter or an extractor between them, with its back to this.";
        lines.push((Tone::Busy, rule.into()));
    }
    lines
}

pub(super) fn describe(
    entity: EntityRef<'_>,
    locale: &Locale,
    campaign: Option<&Campaign>,
) -> Card {
    let prototype = entity.view().prototype;
    let name = locale.entity_name(prototype);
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
    let own = campaign.map(|campaign| system_lines(entity, campaign)).unwrap_or_default();
    let is_system = !own.is_empty();
    lines.extend(own.into_iter().chain(examined(entity, locale, is_system)));
    if entity.damage() > Quantity::ZERO {
        lines.push((Tone::Bad, format!("Damage: {}.", entity.damage())));
    }
    let mut contents = BTreeMap::<String, Count>::new();
    // The parts that a finished machine was built from are of no use to a player.
    let is_open = |&container: &Name| {
        let is_part =
            entity.def().container(container).is_some_and(|it| it.access == Access::Sealed);
        !(is_system || is_part && entity.def().has_component("Machine"))
    };
    entity.containers().filter(is_open).flat_map(|container| entity.contents(container)).for_each(
        |item| *contents.entry(locale.entity_name(item.def().usual)).or_default() += item.count(),
    );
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
