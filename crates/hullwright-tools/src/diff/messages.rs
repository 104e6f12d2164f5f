//! The Fluent messages of the two versions.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::Name;
use hullwright::content::{Definition, Piece};

use super::{Change, Detail, Status};
use crate::Presenter;

/// What a message says, with each branch and attribute in turn, however its lines are broken and indented.
fn wording(definition: &Definition<'_>) -> String {
    let piece = |piece: &Piece<'_>| match *piece {
        Piece::Text(text) | Piece::Quoted(text) => text.into(),
        Piece::Variable(name) => format!("{{${name}}}"),
        Piece::Message(id) => format!("{{{id}}}"),
        Piece::Term(id) => format!("{{-{id}}}"),
        Piece::Function(name) => format!("{name} "),
        Piece::Branch(key) => format!(" [{key}] "),
        Piece::Attribute(name) => format!(" .{name} = "),
    };
    let text: String = definition.pieces.iter().map(piece).collect();
    Vec::from_iter(text.split_whitespace()).join(" ")
}

pub(super) fn compare(old: &Presenter<'_>, new: &Presenter<'_>) -> Vec<Change> {
    let [before, after] = [old, new].map(|side| {
        let id = |it: &Definition<'_>| {
            Name::new(&format!("{}{}", if it.is_term { "-" } else { "" }, it.id))
        };
        BTreeMap::from_iter(side.locale.definitions().iter().map(|it| (id(it), wording(it))))
    });
    let changes =
        BTreeSet::from_iter(before.keys().chain(after.keys())).into_iter().filter_map(|&id| {
            let (was, is) = (before.get(&id), after.get(&id));
            let detail = Detail::between("text", was.cloned(), is.cloned())?;
            Some(Change::of("message", id, Status::of(was, is), vec![detail]))
        });
    let mut changes: Vec<_> = changes.collect();
    changes.sort_by_key(|change| change.status);
    changes
}
