//! Finds the known words that are one slip of the fingers from another.

use foldhash::HashMap;

/// A slip leaves either the start or the end of a word as it was.
const END: usize = 4;

/// Some words, indexed by how they start and end.
pub(crate) struct Neighbours<'w>(HashMap<(bool, &'w [u8]), Vec<&'w str>>);

fn ends(word: &str) -> impl Iterator<Item = (bool, &[u8])> {
    let bytes = Some(word.as_bytes()).filter(|bytes| bytes.len() >= 2 * END);
    bytes.into_iter().flat_map(|it| [(false, &it[..END]), (true, &it[it.len() - END..])])
}

impl<'w> Neighbours<'w> {
    pub(crate) fn new(words: impl IntoIterator<Item = &'w str>) -> Self {
        let mut index = HashMap::<_, Vec<_>>::default();
        for word in words {
            ends(word).for_each(|end| index.entry(end).or_default().push(word));
        }
        Self(index)
    }

    /// The first in order of those that a word may be a slip for.
    pub(crate) fn meant(&self, typed: &'w str) -> Option<&'w str> {
        let alike = ends(typed).filter_map(|end| self.0.get(&end)).flatten();
        alike.copied().filter(|meant| is_one_slip(typed.as_bytes(), meant.as_bytes())).min()
    }
}

/// Words that differ in a number, a dash or the ending of a plural are often both meant.
pub(crate) fn is_one_slip(typed: &[u8], meant: &[u8]) -> bool {
    if typed.len().abs_diff(meant.len()) > 1 {
        return false;
    }
    let start = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let (typed, meant) = (&typed[start..], &meant[start..]);
    let end = typed.iter().rev().zip(meant.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&typed[..typed.len() - end], &meant[..meant.len() - end]) {
        ([letter], []) | ([], [letter]) => {
            letter.is_ascii_lowercase() && (end > 0 || *letter != b's')
        }
        ([a], [b]) => a.is_ascii_lowercase() && b.is_ascii_lowercase() || a.eq_ignore_ascii_case(b),
        ([a, b], [c, d]) => (a, b) == (d, c) && a.is_ascii_alphabetic(),
        _ => false,
    }
}
