use hullwright_content::{Node, Prototype, Rule};
use hullwright_core::Name;
use rayon::prelude::*;

use crate::schema::{Field, Role};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unknown-prototype",
    level: "error",
    summary: "An id is undefined, or is abstract where something is spawned.",
    explanation: "Ids are case-sensitive. An abstract prototype can only be a parent. A value in an \
        abstract parent counts only if an heir keeps it.",
    reach: Reach::Prototype,
    find,
};

/// Kinds that were code in older games, or that come with the game's engine. A pack with none is not held to them.
const OPTIONAL: [&str; 5] = ["Tag", "tool", "shader", "material", "reagent"];

/// With more undefined ids than this a pack is missing, and searching for what each was meant to be would take minutes.
const MOST_GUESSES: usize = 500;

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let is_undefined = |&(kind, ref id): &(Name, Node)| {
        id.text().is_some_and(|id| {
            !OPTIONAL.contains(&kind.as_str()) && checker.content.get(kind, id).is_none()
        })
    };
    let guesses =
        checker.fields().flat_map_iter(|(_, field)| field.ids()).filter(is_undefined).count()
            <= MOST_GUESSES;
    let each = |(writer, field): (Prototype<'c>, Field<'c>)| {
        field.ids().into_iter().flat_map(move |(kind, id)| {
            faults(checker, (writer, &field), kind, &id, guesses).unwrap_or_default()
        })
    };
    checker.fields().flat_map_iter(each).collect()
}

fn faults<'c>(
    checker: &Checker<'c>,
    (writer, field): (Prototype<'c>, &Field<'_>),
    kind: Name,
    written: &Node,
    guesses: bool,
) -> Option<Vec<Fault<'c>>> {
    let (id, is_parent) =
        (written.text()?, matches!(field.role, Role::Id { may_be_abstract: true, .. }));
    let all = || checker.content.of_kind(kind);
    let fault = match checker.content.get(kind, id) {
        Some(found) if is_parent || found.is_usable() => return None,
        Some(_) => format!("the {kind} `{id}` is abstract, so it can only be a parent"),
        None if OPTIONAL.contains(&kind.as_str())
            && (all().next().is_none() || writer.eras().follows(Rule::Of2021)) =>
        {
            return None;
        }
        // The game does not look up the tag of a step. One that nothing has is an unobtainable ingredient.
        None if kind == "Tag" && field.of.name == "step" => return None,
        None if kind == "shader" && ["shaded", "unshaded"].contains(&id.as_str()) => return None,
        None => format!("`{}` names the {kind} `{id}`, which is not defined", field.entry.key),
    };
    let users = if is_parent { vec![writer] } else { checker.users(writer, written.span()) };
    let known = all().filter(|other| {
        (is_parent || other.is_usable())
            && other.id() != id
            && !(is_parent && other.id() == writer.id())
    });
    let mut faults: Vec<_> =
        users.into_iter().map(|user| Fault::error(user, written.span(), &fault)).collect();
    // The search is slow, and one answer serves the whole finding.
    let last = match stands_for(checker, kind, id) {
        Some(meant) => {
            faults.pop()?.help(format!("`{id}` is an entity; did you mean its {kind}, `{meant}`?"))
        }
        None if !guesses => faults.pop()?,
        None => faults.pop()?.suggesting(&id, known.map(Prototype::id)),
    };
    Some(faults.into_iter().chain([last]).collect())
}

/// The stack or the tool quality of an entity that was named in its place.
fn stands_for(checker: &Checker<'_>, kind: Name, id: Name) -> Option<Name> {
    let def = checker.rules.entity(id)?;
    match kind.as_str() {
        "stack" => Some(def.stack?.id),
        "tool" => def.tool.modes.first()?.first().copied(),
        _ => None,
    }
}
