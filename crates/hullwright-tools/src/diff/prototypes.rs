//! Prototypes after inheritance. One edit is one change, however many heirs it reaches.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::Name;
use hullwright::content::Prototype;
use rayon::prelude::*;

use super::{Change, Detail, Status, fields};
use crate::Presenter;

/// An abstract prototype means something only through its heirs.
fn usable<'r>(side: &Presenter<'r>, kind: Name, id: Name) -> Option<Prototype<'r>> {
    side.rules.content().get(kind, id).filter(|prototype| prototype.is_usable())
}

pub(super) fn compare(old: &Presenter<'_>, new: &Presenter<'_>) -> Vec<Change> {
    let all = [old.rules, new.rules].into_iter().flat_map(|rules| rules.content().prototypes());
    let all: BTreeSet<_> = all
        .filter(|prototype| prototype.is_usable())
        .map(|prototype| (prototype.kind(), prototype.id()))
        .collect();
    let compared =
        all.par_iter().map(|&(kind, id)| match (usable(old, kind, id), usable(new, kind, id)) {
            (Some(before), Some(after)) => {
                (kind, id, Status::Changed, details((old, before), (new, after)))
            }
            (before, after) => (kind, id, Status::of(before, after), Vec::new()),
        });

    let (mut reach, mut changes) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (kind, id, status, details) in Vec::from_par_iter(compared) {
        changes
            .extend((status != Status::Changed).then(|| Change::of(&kind, id, status, Vec::new())));
        for (writer, detail) in details {
            reach.entry((kind, writer, detail)).or_default().push(id);
        }
    }
    let mut edits = BTreeMap::<_, Vec<_>>::new();
    for ((kind, writer, detail), mut ids) in reach {
        ids.dedup();
        edits.entry((kind, writer, ids)).or_default().push(detail);
    }
    changes.extend(edits.into_iter().map(|((kind, writer, ids), details)| Change {
        kind,
        through: (ids != [writer]).then_some(writer),
        ids,
        status: Status::Changed,
        details,
    }));
    changes.sort_by_key(|change| (change.kind != "constructionGraph", change.kind, change.status));
    changes
}

/// Each with the prototype in which it was edited.
fn details(
    (old, before): (&Presenter<'_>, Prototype<'_>),
    (new, after): (&Presenter<'_>, Prototype<'_>),
) -> Vec<(Name, Detail)> {
    let (kind, id) = (after.kind(), after.id());
    let found = fields::compare(kind, before.fields(), after.fields()).into_iter().map(
        |(detail, [was, is])| {
            let [was, is] = [(before, was), (after, is)]
                .map(|(own, span)| own.writer_of(span?).map(Prototype::id));
            // Where an override came or went, that is the nearer of the two.
            let mut lineage = [after].into_iter().chain(after.ancestors()).map(Prototype::id);
            (lineage.find(|&id| [was, is].contains(&Some(id))).or(was).unwrap_or(id), detail)
        },
    );
    let mut found: Vec<_> = found.collect();

    let mut reworded = |writer: Name, what: &str, text: &dyn Fn(&Presenter<'_>) -> String| {
        if found.iter().all(|(_, detail)| detail.what != what) {
            found.extend(
                Detail::between(what, Some(text(old)), Some(text(new)))
                    .map(|detail| (writer, detail)),
            );
        }
    };
    if kind == "entity" {
        reworded(id, "name", &|side| side.locale.entity_name(id));
        reworded(id, "description", &|side| side.locale.entity_description(id));
    }
    found
}
