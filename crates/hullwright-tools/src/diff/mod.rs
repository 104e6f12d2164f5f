//! What changed in meaning between two versions of some content. Where and how it is written does not count.

mod fields;
mod lathes;
mod maps;
mod messages;
mod prototypes;
mod recipes;
mod report;
mod sprites;

use std::sync::Arc;

use hullwright::Name;
use hullwright::check::{Baseline, Checker, Finding};
pub use maps::{Edit, MapChange, PlaceChange};
pub use report::Style;
use serde::Serialize;

use crate::{Portrait, Presenter};

/// All that differs.
#[derive(Debug)]
pub struct Diff {
    /// Prototypes whose values differ after inheritance.
    pub prototypes: Vec<Change>,
    /// Construction recipes that turn out differently when they are built and taken apart.
    pub recipes: Vec<Change>,
    /// Lathe recipes whose cost differs, or the lathes that offer them.
    pub lathes: Vec<Change>,
    /// Fluent messages.
    pub messages: Vec<Change>,
    /// Images and RSIs, whether or not anything shows them.
    pub images: Vec<Change>,
    /// Entities that look different.
    pub sprites: Vec<SpriteChange>,
    /// Maps, place by place.
    pub maps: Vec<MapChange>,
    /// Faults that only the new version has.
    pub new_findings: Vec<Finding>,
    /// Faults that only the old version has.
    pub gone_findings: Vec<Finding>,
}

/// One change, with all that it reaches.
#[derive(Debug, Serialize)]
pub struct Change {
    /// The kind of prototype, or `message`, `image` or `RSI`.
    pub kind: Name,
    /// Their ids or paths, sorted.
    pub ids: Vec<Name>,
    /// The parent in which it is written, if it reaches heirs.
    pub through: Option<Name>,
    /// What became of them.
    pub status: Status,
    /// The values that differ.
    pub details: Vec<Detail>,
}

/// What became of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Both versions have it.
    Changed,
    /// Only the new one does.
    Added,
    /// Only the old one does.
    Removed,
}

/// One value that differs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Detail {
    /// Which, such as `Sprite › state`.
    pub what: String,
    /// What it was, if it was there.
    pub old: Option<String>,
    /// What it is, if it is there.
    pub new: Option<String>,
}

/// Entities that went from one look to another.
#[derive(Debug)]
pub struct SpriteChange {
    /// Their ids, sorted.
    pub entities: Vec<Name>,
    /// The data and direction with which the first of them differs, unless it does as it spawns.
    pub when: Option<String>,
    /// The old picture, unless there was none.
    pub old: Option<Arc<Portrait>>,
    /// The new one.
    pub new: Option<Arc<Portrait>>,
}

impl Change {
    fn of(kind: &str, id: Name, status: Status, details: Vec<Detail>) -> Self {
        Self { kind: kind.into(), ids: vec![id], through: None, status, details }
    }
}

impl Status {
    fn of<T>(old: Option<T>, new: Option<T>) -> Self {
        match (old, new) {
            (None, _) => Self::Added,
            (_, None) => Self::Removed,
            _ => Self::Changed,
        }
    }
}

impl Detail {
    /// None if the two are the same.
    fn between(what: &str, old: Option<String>, new: Option<String>) -> Option<Self> {
        (old != new).then(|| Self { what: what.into(), old, new })
    }
}

impl Diff {
    /// Compares two versions, on all cores.
    pub fn new(old: &Presenter<'_>, new: &Presenter<'_>) -> Self {
        let check = |side: &Presenter<'_>| Checker::new(side.rules).check();
        // Each of these has stretches on one core, which the others fill.
        let ((before, after), changes) = rayon::join(
            || rayon::join(|| check(old), || check(new)),
            || Self::without_findings(old, new),
        );
        let only_in = |findings: &[Finding], others: &[Finding]| {
            let known = Baseline::of(others);
            findings.iter().filter(|finding| !known.has(finding)).cloned().collect()
        };
        Self {
            new_findings: only_in(&after, &before),
            gone_findings: only_in(&before, &after),
            ..changes
        }
    }

    fn without_findings(old: &Presenter<'_>, new: &Presenter<'_>) -> Self {
        let (prototypes, images) =
            (prototypes::compare(old, new), sprites::compare_files(old, new));
        Self {
            recipes: recipes::compare(old, new),
            lathes: lathes::compare(old, new),
            messages: messages::compare(old, new),
            maps: maps::compare(old, new),
            sprites: sprites::compare(old, new, &prototypes, &images),
            new_findings: Vec::new(),
            gone_findings: Vec::new(),
            prototypes,
            images,
        }
    }

    /// Whether the two mean the same.
    pub fn is_empty(&self) -> bool {
        [&self.prototypes, &self.recipes, &self.lathes, &self.messages, &self.images]
            .iter()
            .all(|changes| changes.is_empty())
            && self.sprites.is_empty()
            && self.maps.is_empty()
            && self.new_findings.is_empty()
            && self.gone_findings.is_empty()
    }
}
