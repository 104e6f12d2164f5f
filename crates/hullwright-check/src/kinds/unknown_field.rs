use hullwright_content::schema::{Aspect, Class, Schema, Site, Type};
use hullwright_content::{IgnoredField, Node, Prototype, Rule};
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unknown-field",
    level: "warning, or error if it was meant to be a required one",
    summary: "A field is misspelt, is indented into the wrong place, or is none that the C# has.",
    explanation: "The game passes over a field that a type does not have, so what it was meant to set \
        keeps its default. Where the C# or a system lists all fields of a type, any other is reported. \
        Elsewhere a fork may have added fields, so one is reported only if it is close to a known \
        field, belongs one level further in or out, or has the name of another era than the rest of the pack.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let mut faults = misspelt(checker, |_, _| true);
    let of_eras = of_another_era(checker);
    faults.retain(|fault| of_eras.iter().all(|other| other.span != fault.span));
    [faults, of_eras].concat()
}

/// Those that have a bearing on one of some aspects.
pub(super) fn bearing_on<'c>(checker: &Checker<'c>, aspects: &[Aspect]) -> Vec<Fault<'c>> {
    // A component that is written in the wrong place has its own bearing.
    let bears = |schema: &Schema, site: &Site<'_, '_>| {
        let stray = site.mapping.type_name().and_then(|name| schema.component(name));
        let own = site.within.map_or(site.class.aspect, |it| it.aspect.max(site.class.aspect));
        aspects.contains(&stray.map_or(own, |component| component.aspect))
    };
    [misspelt(checker, bears), of_another_era(checker)].concat()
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
    is_wanted: impl Fn(&Schema, &Site<'_, '_>) -> bool + Sync,
) -> Vec<Fault<'c>> {
    let faults = checker.unknown_fields().filter_map(|(owner, site)| {
        let (schema, own, class) = (checker.schema_of(owner), site.entry, site.class);
        // Those of these kinds are read strictly, and so have a finding already.
        let is_strict =
            ["ship", "shop", "shelf", "shopOffer", "craftRecipe"].contains(&&*class.name);
        (is_wanted(schema, &site) && (class.is_from_code() || !is_strict)).then_some(())?;
        // A whole component in the wrong place is one fault, whatever its fields.
        let stray = site.mapping.type_name().filter(|_| class.get("type".into()).is_none());
        let is_stray =
            stray.is_some_and(|name| !class.is_from_code() || schema.component(name).is_some());
        if is_stray && own.key == "type" {
            let text = format!("the component `{}` is written as {}", own.value, title(class));
            return Some(Fault::warning(owner, own.key_span, text).help("indent it less"));
        } else if is_stray || is_of_2021(owner, &site) {
            return None;
        }
        let text = format!("{} has no field `{}`", title(class), own.key);
        let fault = Fault::warning(owner, own.key_span, text);
        let is_unset = |key: &str| site.mapping.get(key).is_none();
        // A component's `type` is there already, so `types` is no slip for it.
        let near = class.fields.iter().filter(|known| known.key != "type" || is_unset("type"));
        let near = near.filter(|known| is_slip(&own.key, &known.key));
        if let Some(meant) =
            near.min_by_key(|it| (!is_unset(&it.key), strsim::osa_distance(&own.key, &it.key)))
        {
            return Some(match is_unset(&meant.key) {
                true => fault
                    .meaning(&own.key, &meant.key)
                    .error_if(meant.is_required && owner.parents().next().is_none()),
                false => fault,
            });
        }
        let unset = class.fields.iter().map(|field| field.key).filter(|key| is_unset(key));
        match indentation(schema, &site) {
            Some(help) => Some(fault.help(help)),
            None if class.is_complete => Some(fault.suggesting(&own.key, unset)),
            None => (class.name == "layer").then_some(fault),
        }
    });
    faults.filter(|fault| !is_overridden(checker, fault)).collect()
}

/// Whether it is in a value of an abstract parent that each of its heirs replaces.
fn is_overridden<'c>(checker: &Checker<'c>, fault: &Fault<'c>) -> bool {
    fault.owner.zip(fault.span).is_some_and(|(owner, span)| {
        owner.is_abstract()
            && owner.code().is_none()
            && owner.written().entries().iter().all(|entry| entry.key_span != span)
            && !checker.family(owner).is_empty()
            && checker.users(owner, span).is_empty()
    })
}

/// Many fields were then written `LikeThis` or `like_this`.
fn is_of_2021(owner: Prototype<'_>, site: &Site<'_, '_>) -> bool {
    let key = site.entry.key;
    owner.eras().follows(Rule::Of2021) && (key.starts_with(char::is_uppercase) || key.contains('_'))
}

fn title(of: &Class) -> String {
    match of.name.as_str() {
        name if name.starts_with(char::is_uppercase) => format!("`{name}`"),
        name if name.starts_with(['a', 'e', 'i', 'o']) => format!("an {name}"),
        name => format!("a {name}"),
    }
}

pub(super) fn is_slip(typed: &str, meant: &str) -> bool {
    let same = |a: &u8, b: &u8| a.eq_ignore_ascii_case(b);
    let (own, other) = (typed.as_bytes(), meant.as_bytes());
    // Two edits leave all but a few letters with a like one nearby, and that is far quicker to see.
    let is_near = |(at, letter): &(usize, &u8)| {
        other.iter().skip(at.saturating_sub(2)).take(5).any(|it| same(it, letter))
    };
    own.len().abs_diff(other.len()) <= 2
        && own.len() <= 200
        && own.iter().enumerate().filter(|letter| !is_near(letter)).nth(2).is_none()
        && strsim::osa_distance(&typed.to_lowercase(), &meant.to_lowercase())
            <= 1 + usize::from(meant.len() >= 9)
}

/// Advice, if the field belongs one level further in or out, and is not set there already.
fn indentation(
    schema: &Schema,
    &Site { class, within, mapping, entry, .. }: &Site<'_, '_>,
) -> Option<String> {
    let inner = class.fields.iter().flat_map(|field| {
        let written = mapping.get(&field.key).map_or(&[][..], Node::values);
        let unset = written.iter().rev().filter(|node| node.get(&entry.key).is_none());
        match *field.value.item() {
            Type::Components => unset.filter_map(|it| schema.component(it.type_name()?)).collect(),
            Type::Class(key) => match schema.class(key) {
                // Its fields may be all that it has, and so it is empty.
                Some(own) if !own.is_abstract && !own.is_from_code() && written.is_empty() => {
                    vec![own]
                }
                Some(own) => unset.filter_map(|node| schema.class_of(node, own)).collect(),
                None => Vec::new(),
            },
            _ => Vec::new(),
        }
    });
    let has = |other: &&Class| other.get(entry.key).is_some();
    if let Some(inner) = inner.into_iter().find(has) {
        Some(format!("{} has one; indent it further", title(inner)))
    } else {
        // Many components have a `name` or a `description` of their own.
        within
            .filter(has)
            .filter(|outer| {
                outer.name != "entity" || entry.key == "components" || class.is_complete
            })
            .map(|outer| format!("{} has one; indent it less", title(outer)))
    }
}
