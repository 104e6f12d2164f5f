use std::collections::BTreeMap;

use hullwright_content::{CodeFile, Prototype};
use hullwright_core::Name;
use memchr::memmem;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "unnamed-prototype",
    level: "warning",
    summary: "The C# makes the id of a message from that of a prototype, and the English locale lacks it.",
    explanation: "A call such as `Loc.GetString($\"trait-name-{trait.ID}\")` needs a message for each prototype. \
        The call does not say of which kind, so it is taken to be the one of which most prototypes have \
        such a message.",
    reach: Reach::World,
    find,
};

/// How many prototypes of a kind must have the message, for the others to need it.
const EVIDENCE: usize = 4;

/// The id of a message, with a hole for that of a prototype.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern<'c> {
    before: &'c str,
    after: &'c str,
    is_lower_case: bool,
}

impl Pattern<'_> {
    fn message(self, id: Name) -> String {
        let id = if self.is_lower_case { id.to_lowercase() } else { id.to_string() };
        [self.before, &id, self.after].concat()
    }
}

fn patterns(file: &CodeFile) -> impl Iterator<Item = Pattern<'_>> {
    const CALL: &str = ".GetString($\"";
    let text = file.source.text();
    memmem::find_iter(text.as_bytes(), CALL).filter_map(|start| {
        let (own, rest) = text[start + CALL.len()..].split_once('"')?;
        let (before, (hole, after)) = own.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))?;
        let lowered = hole.strip_suffix(".ToLower()");
        let is_id = lowered.unwrap_or(hole).to_lowercase().ends_with("id");
        // Code that compares the result with its id has another text to fall back on.
        let statement = rest.split(';').next()?;
        let has_fallback = statement.contains(own) || statement.contains("??");
        (is_id && !before.is_empty() && !after.contains('{') && !has_fallback)
            .then_some(Pattern { before, after, is_lower_case: lowered.is_some() })
    })
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let Some(code) = checker.content.code() else { return Vec::new() };
    let own = code.files().par_iter().filter(|file| !file.is_engines());
    let all: BTreeMap<_, _> = own.flat_map_iter(|file| patterns(file).map(move |it| (it, file))).collect();
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    let concrete = checker.scope.iter().filter(|it| !it.is_abstract() && it.kind() != "entity");
    concrete.for_each(|&it| kinds.entry(it.kind()).or_default().push(it));
    let each = all.into_par_iter().flat_map_iter(|(pattern, file)| {
        let name = file.source.path().rsplit('/').next().unwrap_or_default();
        lacking(checker, pattern, &kinds).into_iter().filter_map(move |prototype| {
            let message = pattern.message(prototype.id());
            let text = format!("`Locale/en-US` has no message `{message}`");
            let fault = Fault::warning(prototype, prototype.written().get("id")?.span(), text);
            Some(fault.help(format!("`{name}` asks for it")))
        })
    });
    each.collect()
}

fn lacking<'c>(
    checker: &Checker<'c>,
    pattern: Pattern<'_>,
    kinds: &BTreeMap<Name, Vec<Prototype<'c>>>,
) -> Vec<Prototype<'c>> {
    let holes = checker.assets.messages().keys().filter_map(|id| {
        id.as_str().strip_prefix(pattern.before)?.strip_suffix(pattern.after)
    });
    let holes: foldhash::HashSet<_> = holes.collect();
    let is_named = |it: &Prototype<'_>| match pattern.is_lower_case {
        true => holes.contains(it.id().to_lowercase().as_str()),
        false => holes.contains(it.id().as_str()),
    };
    let counted = kinds.values().map(|all| (all.iter().filter(|it| is_named(it)).count(), all));
    let likely = counted.filter(|&(named, all)| named >= EVIDENCE && named * 3 >= all.len() * 2);
    let best = likely.max_by_key(|&(named, all)| (named, std::cmp::Reverse(all.len())));
    // A variant such as `TailAnimated` of `Tail` is one that code switches to, and players do not pick.
    let is_variant = |id: &str| id.match_indices(char::is_uppercase).any(|(at, _)| holes.contains(&id[..at]));
    let all = best.into_iter().flat_map(|(_, all)| all).copied();
    all.filter(|it| !is_named(it) && !is_variant(&it.id())).collect()
}
