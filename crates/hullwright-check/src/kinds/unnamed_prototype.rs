use rayon::prelude::*;

use super::{Kind, Reach};
use crate::finding::Fault;
use crate::{Checker, MessagePattern};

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

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let all = MessagePattern::all(&checker.assets).into_par_iter();
    let faults = all.flat_map(|pattern| {
        checker.concrete(pattern.kind.as_str()).filter_map(move |prototype| {
            let id = prototype.id();
            let has = |id: &str| checker.assets.has_message(&pattern.message(id));
            // A variant such as `TailAnimated` of `Tail` is one that code switches to, and players do not pick.
            let is_variant = || id.match_indices(char::is_uppercase).any(|(at, _)| has(&id[..at]));
            (!has(&id) && !is_variant()).then_some(())?;
            let text = format!("`Locale/en-US` has no message `{}`", pattern.message(&id));
            let fault = Fault::warning(prototype, prototype.written().get("id")?.span(), text);
            let file = pattern.file.source.path().rsplit('/').next()?;
            Some(fault.help(format!("`{file}` asks for it")))
        })
    });
    faults.collect()
}
