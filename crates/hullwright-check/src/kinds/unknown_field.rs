use hullwright_content::{IgnoredField, Prototype, Rule};
use hullwright_core::Name;
use rayon::prelude::*;

use crate::schema::{self, Aspect, Field, Role, Type};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unknown-field",
    level: "warning",
    summary: "A field is misspelt, or indented into the wrong place.",
    explanation: "The game passes over a field that a type does not have, so what it was meant to set \
        keeps its default. As forks add fields, one is reported only if it is close to a known \
        field, belongs one level further in or out, or is on a sprite layer. So is a field that \
        has the name of another era than the rest of the pack, as when it is copied from another fork.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    [misspelt(checker, |_| true), of_another_era(checker)].concat()
}

/// Those that have a bearing on one of some aspects.
pub(super) fn bearing_on<'c>(checker: &Checker<'c>, aspects: &[Aspect]) -> Vec<Fault<'c>> {
    [misspelt(checker, |field| aspects.contains(&field.aspect())), of_another_era(checker)].concat()
}

fn of_another_era<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let each = |&owner: &Prototype<'c>| {
        owner.ignored_fields().into_iter().map(
            move |IgnoredField { key, span, component, meant }| {
                let text =
                    format!("`{component}` has no field `{key}` in this version of the game");
                match Fault::warning(owner, span, text) {
                    fault if component == meant.component => fault.meaning(&key, meant.key),
                    fault => {
                        fault.help(format!("the rest of the pack has it on `{}`", meant.component))
                    }
                }
            },
        )
    };
    checker.scope.par_iter().flat_map_iter(each).collect()
}

fn misspelt<'c>(
    checker: &Checker<'c>,
    is_wanted: impl Fn(&Field<'_>) -> bool + Sync,
) -> Vec<Fault<'c>> {
    // Those of these kinds are read strictly, and so have a finding already.
    let is_lax = |field: &Field<'_>| {
        !["ship", "shop", "shelf", "shopOffer", "craftRecipe"].contains(&field.of.name.as_str())
    };
    let unknown = checker
        .fields()
        .filter(|(_, field)| field.role == Role::Unknown && is_lax(field) && is_wanted(field));
    let faults = unknown.filter_map(|(owner, field)| {
        let own = field.entry;
        // A whole component in the wrong place is one fault, whatever its fields.
        let is_stray =
            field.of.role("type".into()) == Role::Unknown && field.mapping.type_name().is_some();
        if is_stray && own.key == "type" {
            let text = format!("the component `{}` is written as {}", own.value, title(field.of));
            return Some(Fault::warning(owner, own.key_span, text).help("indent it less"));
        } else if is_stray || is_of_2021(owner, &field) {
            return None;
        }
        let fault = Fault::warning(
            owner,
            field.entry.key_span,
            format!("{} has no field `{}`", title(field.of), field.entry.key),
        );
        let near = field.of.fields.iter().filter(|(known, _)| is_slip(&own.key, known));
        if let Some((meant, _)) =
            near.min_by_key(|(known, _)| strsim::osa_distance(&own.key, known))
        {
            return Some(fault.meaning(&own.key, meant));
        }
        match indentation(&field) {
            Some(help) => Some(fault.help(help)),
            None => (field.of.name == "layer").then_some(fault),
        }
    });
    faults.filter(|fault| !is_overridden(checker, fault)).collect()
}

/// Whether it is in a value of an abstract parent that each of its heirs replaces.
fn is_overridden<'c>(checker: &Checker<'c>, fault: &Fault<'c>) -> bool {
    fault.owner.zip(fault.span).is_some_and(|(owner, span)| {
        owner.is_abstract()
            && owner.written().entries().iter().all(|entry| entry.key_span != span)
            && !checker.family(owner).is_empty()
            && checker.users(owner, span).is_empty()
    })
}

/// Many fields were then written `LikeThis` or `like_this`.
fn is_of_2021(owner: Prototype<'_>, field: &Field<'_>) -> bool {
    let key = field.entry.key;
    owner.eras().follows(Rule::Of2021) && (key.starts_with(char::is_uppercase) || key.contains('_'))
}

fn title(of: &Type) -> String {
    match of.name.as_str() {
        name if name.starts_with(char::is_uppercase) => format!("`{name}`"),
        name @ ("edge" | "entity") => format!("an {name}"),
        name => format!("a {name}"),
    }
}

pub(super) fn is_slip(typed: &str, meant: &str) -> bool {
    let (typed, meant) = (typed.to_lowercase(), meant.to_lowercase());
    typed.len().abs_diff(meant.len()) <= 2
        && typed.len() <= 200
        && strsim::osa_distance(&typed, &meant) <= 1 + usize::from(meant.len() >= 9)
}

/// Advice, if the field belongs one level further in or out.
fn indentation(&Field { of, within, mapping, entry, .. }: &Field<'_>) -> Option<String> {
    let has = |other: &&Type| {
        other.role(entry.key) != Role::Unknown && other.role(Name::new("*")) == Role::Unknown
    };
    let inner = of.fields.iter().flat_map(|&(key, role)| match role {
        Role::Nested(name) => Vec::from_iter(schema::nested(name)),
        // Only a behaviour that is written here can have lost a field.
        Role::Tagged(family) => {
            let tags: Vec<_> = mapping
                .get(&key)
                .into_iter()
                .flat_map(schema::values)
                .filter_map(|node| node.tag())
                .collect();
            schema::behaviours(family)
                .into_iter()
                .filter(|behaviour| tags.contains(&behaviour.name))
                .collect()
        }
        _ if of.name == "entity" && key == "components" => {
            let own = mapping.get(&key).map_or(&[][..], |list| list.items());
            own.iter()
                .rev()
                .filter_map(|component| schema::component(component.type_name()?))
                .collect()
        }
        _ => Vec::new(),
    });
    if let Some(inner) = inner.into_iter().find(has) {
        Some(format!("{} has one; indent it further", title(inner)))
    } else {
        // Many components have a `name` or a `description` of their own.
        within
            .filter(has)
            .filter(|outer| outer.name != "entity" || entry.key == "components")
            .map(|outer| format!("{} has one; indent it less", title(outer)))
    }
}
