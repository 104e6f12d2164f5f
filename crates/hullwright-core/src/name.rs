use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use foldhash::fast::FixedState;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::interner::{self, Interned};

/// Interned text: an id, a tag, the name of a node or a container.
///
/// Copying and testing for equality cost as much as for a pointer. Ordering and serialisation use
/// the text, so neither depends on what was interned first. Each distinct text is stored once for
/// the life of the process, so decode what strangers send under [`Name::known_only`].
#[derive(Clone, Copy)]
pub struct Name(&'static Interned);

/// A hash map that reuses the hash stored with each [`Name`].
pub type NameMap<V> = HashMap<Name, V, FixedState>;

thread_local! {
    static IS_KNOWN_ONLY: Cell<bool> = const { Cell::new(false) };
}

impl Name {
    /// Interns `text`. For a literal in code that runs often, use [`name!`](crate::name!).
    pub fn new(text: &str) -> Self {
        Self(interner::intern(text))
    }

    /// The name with this text, if content or the program has made one.
    pub fn known(text: &str) -> Option<Self> {
        interner::find(text).map(Self)
    }

    /// Runs `decode`, in which a name that is not [known](Name::known) cannot be deserialised. No id, tag or
    /// node of any content is lost by that, and a guest cannot fill the memory with made-up names.
    pub fn known_only<T>(decode: impl FnOnce() -> T) -> T {
        struct Reset(bool);
        impl Drop for Reset {
            fn drop(&mut self) {
                IS_KNOWN_ONLY.set(self.0);
            }
        }
        let _reset = Reset(IS_KNOWN_ONLY.replace(true));
        decode()
    }

    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0.text
    }
}

impl Default for Name {
    fn default() -> Self {
        crate::name!("")
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl Ord for Name {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.as_str().cmp(other.as_str()) }
    }
}

impl PartialOrd for Name {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;
        impl de::Visitor<'_> for Text {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Name, E> {
                if !IS_KNOWN_ONLY.get() {
                    return Ok(Name::new(text));
                }
                Name::known(text).ok_or_else(|| E::custom(format!("nothing is named `{text:.80}`")))
            }
        }
        deserializer.deserialize_str(Text)
    }
}

/// The [`Name`] of a literal, interned on first use.
#[macro_export]
macro_rules! name {
    ($text:expr) => {{
        static NAME: ::std::sync::LazyLock<$crate::Name> =
            ::std::sync::LazyLock::new(|| $crate::Name::new($text));
        *NAME
    }};
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for Name {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The candidate that `typed` is most likely a misspelling of, if any is near enough.
pub fn closest<T: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    // Comparing takes time by the square of the length, and nobody types so much by mistake.
    let typed = Some(typed).filter(|typed| typed.len() <= 200)?.to_lowercase();
    let tolerance = (typed.len() / 3).max(1);
    let (letters, mut lower) = (letter_counts(&typed), String::new());
    let mut best: Option<(usize, T)> = None;
    for candidate in candidates {
        match candidate.as_ref() {
            text if text.is_ascii() => {
                lower.replace_range(.., text);
                lower.make_ascii_lowercase();
            }
            text => lower = text.to_lowercase(),
        }
        let extra = lower.len().abs_diff(typed.len());
        let bound = best.as_ref().map_or(tolerance, |best| best.0.min(tolerance));
        let is_near = extra <= bound && fewest_edits(&letters, &letter_counts(&lower)) <= bound;
        let edits = is_near.then(|| strsim::osa_distance(&typed, &lower));
        // Part of a longer id ranks below every slip of the fingers.
        let is_part = || typed.len() >= 3 && extra <= 2 * typed.len() && lower.contains(&typed);
        let score = edits.filter(|&edits| edits <= tolerance);
        let Some(score) = score.or_else(|| is_part().then_some(tolerance + 1 + extra)) else {
            continue;
        };
        if best.as_ref().is_none_or(|best| (score, candidate.as_ref()) < (best.0, best.1.as_ref()))
        {
            best = Some((score, candidate));
        }
    }
    best.map(|(_, best)| best)
}

/// How often each letter is in a text. Letters may share a place.
fn letter_counts(text: &str) -> [u8; 32] {
    let mut counts = [0_u8; 32];
    for letter in text.chars() {
        let count = &mut counts[letter as usize % 32];
        *count = count.saturating_add(1);
    }
    counts
}

/// No fewer edits lead from one text to the other. This rules most candidates out far sooner than counting the edits.
fn fewest_edits(one: &[u8; 32], other: &[u8; 32]) -> usize {
    let surplus = |a: &[u8; 32], b: &[u8; 32]| {
        a.iter().zip(b).map(|(a, b)| usize::from(a.saturating_sub(*b))).sum::<usize>()
    };
    surplus(one, other).max(surplus(other, one))
}
