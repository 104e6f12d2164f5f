use foldhash::HashMap;
use hullwright_content::schema::{Aspect, Schema};
use hullwright_content::{Prototype, Span};
use hullwright_core::{Name, name};
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "rare-spelling",
    level: "warning",
    summary: "A kind, a component or a component's field is written once, and nearly like a common one.",
    explanation: "Without its C#, what a fork defines is not known, so this goes by the rest of the content: a word \
        that nothing else has is a slip if it differs only in case, in a letter that is dropped or moved, or in one letter of many, from one \
        that is known or that many prototypes have.",
    reach: Reach::World,
    find,
};

/// How often a word must be written to count as right.
const COMMON: usize = 5;
/// Shorter words that differ in one letter are often both meant.
const LONG: usize = 9;

/// Where a word stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Setting {
    Kind,
    Component,
    FieldOf(Name),
}

fn words(schema: &Schema, prototype: Prototype<'_>) -> impl Iterator<Item = (Setting, Name, Span)> {
    let written = prototype.written();
    let components = written.get("components").map_or(&[][..], |list| list.items());
    let inner = components
        .iter()
        .filter_map(|fields| Some((fields.type_name()?, fields)))
        .flat_map(|(name, fields)| {
            // The fields of a known component have a rule of their own.
            let is_known =
                schema.component(name).is_some_and(|it| it.fields.len() > 2 || it.is_complete);
            fields.entries().iter().filter_map(move |entry| match entry.key == name!("type") {
                true => Some((Setting::Component, name, entry.value.span())),
                false => (!is_known).then_some((Setting::FieldOf(name), entry.key, entry.key_span)),
            })
        });
    written
        .get("type")
        .map(|kind| (Setting::Kind, prototype.kind(), kind.span()))
        .into_iter()
        .chain(inner)
}

fn is_slip(setting: Setting, typed: &str, meant: &str) -> bool {
    let is_long = meant.len() >= LONG;
    // Another letter makes another word, but one that is dropped or moved does not.
    let is_garbled = || {
        !matches!(setting, Setting::FieldOf(_))
            && typed.len() <= meant.len()
            && meant.len() >= 4
            && typed.chars().all(|c| meant.contains(c))
    };
    // Code has many pairs such as `Item` and `Items`, or `sound1` and `sound2`.
    let is_ending = |c: char| c.is_ascii_digit() || "srdXY".contains(c);
    let is_kin = || typed.trim_end_matches(is_ending) == meant.trim_end_matches(is_ending);
    typed.eq_ignore_ascii_case(meant)
        || (is_long || is_garbled())
            && typed.len() <= 200
            && typed.len().abs_diff(meant.len()) <= 1
            && strsim::osa_distance(typed, meant) == 1
            && !is_kin()
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let mut faults = rare_words(checker, |_, _| true);
    faults.retain(|fault| fault.owner.and_then(super::unknown_type::whole_code).is_none());
    faults
}

/// Those that were meant to be a kind or a component with a bearing on one of some aspects.
pub(super) fn bearing_on<'c>(checker: &Checker<'c>, aspects: &[Aspect]) -> Vec<Fault<'c>> {
    rare_words(checker, |setting, meant| {
        let known = match setting {
            Setting::Kind => checker.schema.kind(meant),
            Setting::Component => checker.schema.component(meant),
            Setting::FieldOf(_) => None,
        };
        known.is_some_and(|known| aspects.contains(&known.aspect))
    })
}

fn rare_words<'c>(
    checker: &Checker<'c>,
    matters: impl Fn(Setting, Name) -> bool + Sync,
) -> Vec<Fault<'c>> {
    let mut census =
        HashMap::<Setting, HashMap<Name, (usize, Option<(Prototype<'c>, Span)>)>>::default();
    for (setting, known) in
        [(Setting::Kind, checker.schema.kinds()), (Setting::Component, checker.schema.components())]
    {
        census
            .entry(setting)
            .or_default()
            .extend(known.into_iter().map(|class| (class.name, (COMMON, None))));
    }
    for &prototype in &checker.scope {
        for (setting, word, span) in words(checker.schema, prototype) {
            let words = census.entry(setting).or_default();
            let (count, first) = words.entry(word).or_insert((0, Some((prototype, span))));
            // The variants of one declaration have it from one place.
            *count += usize::from(*count == 0 || first.is_none_or(|(_, first)| first != span));
        }
    }
    let faults = Vec::from_iter(&census).into_par_iter().flat_map_iter(|(&setting, words)| {
        let common: Vec<_> = words
            .iter()
            .filter(|&(&word, (count, _))| *count >= COMMON && matters(setting, word))
            .map(|(&word, _)| word)
            .collect();
        words.iter().filter(|(_, (count, _))| *count == 1).filter_map(
            move |(typed, &(_, place))| {
                let (meant, (owner, span)) =
                    (common.iter().filter(|meant| is_slip(setting, typed, meant)).min()?, place?);
                let text = match setting {
                    Setting::Kind => format!("no other prototype is of the kind `{typed}`"),
                    Setting::Component => format!("no other prototype has the component `{typed}`"),
                    Setting::FieldOf(component) => {
                        format!("no other `{component}` has the field `{typed}`")
                    }
                };
                Some(Fault::warning(owner, span, text).meaning(typed, meant))
            },
        )
    });
    faults.collect()
}
