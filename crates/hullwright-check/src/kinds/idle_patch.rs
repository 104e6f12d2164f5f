use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "idle-patch",
    level: "warning",
    summary: "A part of a partial prototype has no effect.",
    explanation: "A patch works on what the prototype has itself, before inheritance. So `!Remove` and \
        `!Clear` leave alone what it inherits, and `!CombineIndex` counts only its own items. In a \
        prototype that patches nothing, the game ignores the tags and keeps their values.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker.content.idle_patches().into_iter().map(Fault::from).collect()
}
