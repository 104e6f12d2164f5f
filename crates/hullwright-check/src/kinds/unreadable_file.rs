use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(crate) const KIND: Kind = Kind {
    name: "unreadable-file",
    level: "error, or warning where the game passes over it",
    summary: "A file or a prototype cannot be loaded.",
    explanation: "The game refuses or passes over such a file: its YAML is invalid, it is not UTF-8, it \
        does not end in `.yml`, or it has a prototype with no id, an id that is taken, or \
        parents that go round in a circle. In a Fluent file, a message is cut short or defined twice. \
        A C# file that is broken or too large is a warning, and its types are then passed over. \
        A map is damaged, or in a format other than 3 to 7.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    checker
        .content
        .problems()
        .iter()
        .chain(checker.assets.locale().problems())
        .chain(checker.assets.locale().doubts())
        .cloned()
        .chain(checker.content.code().into_iter().flat_map(|code| code.problems()))
        .map(Fault::from)
        .collect()
}
