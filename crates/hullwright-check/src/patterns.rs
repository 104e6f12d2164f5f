//! The ids of messages that a game's C# makes from the ids of prototypes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;
use hullwright_content::CodeFile;
use hullwright_core::Name;
use memchr::memmem;
use rayon::prelude::*;

use crate::Assets;

/// How many prototypes of a kind must have the message, for it to be theirs.
const EVIDENCE: usize = 4;

/// The id of a message with a hole for that of a prototype, as in `$"trait-name-{trait.ID}"`.
#[derive(Clone, Copy, Debug)]
pub struct MessagePattern<'c> {
    /// The kind of which most prototypes have such a message.
    pub kind: Name,
    /// A file that asks for it.
    pub file: &'c CodeFile,
    form: Form<'c>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Form<'c> {
    before: &'c str,
    after: &'c str,
    is_lower_case: bool,
}

impl<'c> MessagePattern<'c> {
    /// All in the game's own code.
    pub fn all(assets: &'c Assets) -> Vec<Self> {
        let Some(code) = assets.content().code() else { return Vec::new() };
        let own = code.files().par_iter().filter(|file| !file.is_engines());
        let all: BTreeMap<_, _> =
            own.flat_map_iter(|file| forms(file).map(move |it| (it, file))).collect();
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        let concrete =
            assets.content().prototypes().filter(|it| it.kind() != "entity" && !it.is_abstract());
        concrete.for_each(|it| kinds.entry(it.kind()).or_default().push(it.id()));
        let messages = Vec::from_iter(assets.messages().keys().map(|id| id.as_str()));
        let each = all.into_par_iter().filter_map(|(form, file)| {
            Some(Self { kind: form.kind(&messages, &kinds)?, file, form })
        });
        each.collect()
    }

    /// The id of the message for a prototype.
    pub fn message(&self, id: &str) -> String {
        let Form { before, after, is_lower_case } = self.form;
        [before, &if is_lower_case { id.to_lowercase() } else { id.into() }, after].concat()
    }
}

impl Form<'_> {
    fn kind(self, messages: &[&str], kinds: &BTreeMap<Name, Vec<Name>>) -> Option<Name> {
        let holes =
            messages.iter().filter_map(|id| id.strip_prefix(self.before)?.strip_suffix(self.after));
        let holes = Some(HashSet::from_iter(holes)).filter(|all| all.len() >= EVIDENCE)?;
        let is_named = |id: &&Name| match self.is_lower_case {
            true => holes.contains(id.to_lowercase().as_str()),
            false => holes.contains(id.as_str()),
        };
        let kinds = kinds.iter().filter(|(_, ids)| holes.len() * 3 >= ids.len() * 2);
        let counted = kinds
            .map(|(&kind, ids)| (ids.iter().filter(is_named).count(), Reverse(ids.len()), kind));
        let likely = counted.filter(|&(named, all, _)| named >= EVIDENCE && named * 3 >= all.0 * 2);
        Some(likely.max()?.2)
    }
}

fn forms(file: &CodeFile) -> impl Iterator<Item = Form<'_>> {
    const CALL: &str = ".GetString($\"";
    let text = file.source.text();
    memmem::find_iter(text.as_bytes(), CALL).filter_map(|start| {
        let (own, rest) = text[start + CALL.len()..].split_once('"')?;
        let (before, (hole, after)) =
            own.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))?;
        let lowered = hole.strip_suffix(".ToLower()");
        // Code that compares the result with its id has another text to fall back on.
        let statement = rest.split(';').next()?;
        let has_fallback = statement.contains(own) || statement.contains("??");
        (!before.is_empty() && !after.contains('{') && !has_fallback).then_some(Form {
            before,
            after,
            is_lower_case: lowered.is_some(),
        })
    })
}
