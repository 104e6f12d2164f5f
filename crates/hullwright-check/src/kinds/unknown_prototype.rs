use hullwright_content::schema::Type;
use hullwright_content::{Problem, Prototype, Rule};
use hullwright_core::Name;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::literals::Named;
use crate::survey::Value;

pub(crate) const KIND: Kind = Kind {
    name: "unknown-prototype",
    level: "error, or warning in C#",
    summary: "An id is undefined, or is abstract where something is spawned.",
    explanation: "Ids are case-sensitive. An abstract prototype can only be a parent. A value in an \
        abstract parent counts only if an heir keeps it. In C#, a string counts as an id where its type or \
        its call says so, as for a `ProtoId<T>`. A map is held to the ids of its entities, tiles and decals, \
        after migrations, and a migration to the id that it leads to.",
    reach: Reach::Prototype,
    find,
};

/// Kinds that were code in older games, or that come with the game's engine. A pack with none is not held to them.
const OPTIONAL: [&str; 5] = ["Tag", "tool", "shader", "material", "reagent"];

/// With more undefined ids than this a pack is missing, and searching for what each was meant to be would take minutes.
const MOST_GUESSES: usize = 500;

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let is_sound = |value: &Value<'c>, kind, id| {
        checker.content.get(kind, id).is_some_and(|found| match *value.expected {
            Type::Parent(_) => true,
            Type::EntityWith(component) => has(found, component),
            _ => found.is_usable(),
        })
    };
    let doubted = checker.values(|part| &part.references).filter_map(|value| {
        let (kind, id) = (value.expected.kind()?, value.node.text()?);
        (!is_sound(value, kind, id) && !is_excused(checker, value, kind, id))
            .then_some((value, kind, id))
    });
    let doubted: Vec<_> = doubted.collect();
    let guesses = doubted.len() <= MOST_GUESSES;
    let written = doubted.into_par_iter().flat_map_iter(|(value, kind, id)| {
        faults(checker, value, (kind, id), guesses).unwrap_or_default()
    });
    let in_code = checker.literals.par_iter().filter_map(|literal| {
        let (Named::Id(kind), id) = (literal.names, literal.text()) else { return None };
        let mut known = checker.content.of_kind(kind).map(Prototype::id).peekable();
        (checker.content.get(kind, id).is_none() && known.peek().is_some()).then_some(())?;
        let problem =
            Problem::warning(format!("the C# names the {kind} `{id}`, which is not defined"));
        Some(Fault::from(problem.suggesting(id, known.filter(|_| guesses)).at(literal.location())))
    });
    written.chain(in_code).collect()
}

fn has(entity: Prototype<'_>, component: Name) -> bool {
    let all = entity.inherited().get("components").map_or(&[][..], |list| list.items());
    all.iter().any(|own| own.type_name() == Some(component))
}

fn is_excused(checker: &Checker<'_>, value: &Value<'_>, kind: Name, id: Name) -> bool {
    let has_none = || checker.content.of_kind(kind).next().is_none();
    OPTIONAL.contains(&kind.as_str()) && (has_none() || value.writer.eras().follows(Rule::Of2021))
        // The game does not look up the tag of a step. One that nothing has is an unobtainable ingredient.
        || kind == "Tag" && value.site.class.name.to_lowercase().ends_with("step")
        || kind == "shader" && ["shaded", "unshaded"].contains(&id.as_str())
}

fn faults<'c>(
    checker: &Checker<'c>,
    value: &Value<'c>,
    (kind, id): (Name, Name),
    guesses: bool,
) -> Option<Vec<Fault<'c>>> {
    let (writer, span, key) = (value.writer, value.node.span(), value.site.entry.key);
    let (found, is_parent) =
        (checker.content.get(kind, id), matches!(value.expected, Type::Parent(_)));
    let text = match (found, value.expected) {
        (Some(_), Type::EntityWith(component)) => {
            format!("`{key}` names the entity `{id}`, which has no `{component}`")
        }
        (Some(_), _) => format!("the {kind} `{id}` is abstract, so it can only be a parent"),
        (None, _) => format!("`{key}` names the {kind} `{id}`, which is not defined"),
    };
    let mut users = if is_parent { vec![writer] } else { checker.users(writer, span) };
    // A parent with no heirs yet is wrong for the first that it gets.
    let is_unused = found.is_none() && writer.code().is_some() && checker.family(writer).is_empty();
    users.extend(is_unused.then_some(writer).filter(|_| !is_parent));
    let fault = |user| Fault::error(user, span, &text).error_if(!is_unused || is_parent);
    let mut faults: Vec<_> = users.into_iter().map(fault).collect();
    let known = checker.content.of_kind(kind).filter(|other| {
        (is_parent || other.is_usable())
            && other.id() != id
            && !(is_parent && other.id() == writer.id())
    });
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
