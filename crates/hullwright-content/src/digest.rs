//! Tells whether two sets of files hold the same prototypes.

use std::fmt;

use xxhash_rust::xxh3::Xxh3;

use crate::Content;

/// What [`Content::digest`] gives, the same on every machine. Prints as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContentDigest(pub u64);

impl fmt::Display for ContentDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Content {
    /// A digest of the prototypes as parsed and patched, with the [rules](crate::Eras) that each is read by.
    ///
    /// Line endings, byte-order marks, comments, the style of YAML, the names and order of files, pictures
    /// and translations do not change it. It finds accidents, and is no defence against forgery.
    pub fn digest(&self) -> ContentDigest {
        let mut prototypes = Vec::from_iter(self.prototypes());
        prototypes.sort_by_key(|prototype| (prototype.kind(), prototype.id()));
        let mut hasher = Xxh3::new();
        for prototype in prototypes {
            hasher.update(prototype.written().to_yaml().as_bytes());
            // A file can be made abstract from outside, by `IgnoredPrototypes`.
            hasher.update(&[u8::from(prototype.is_abstract())]);
            prototype.eras().rules().iter().for_each(|&rule| hasher.update(&[rule as u8]));
        }
        ContentDigest(hasher.digest())
    }
}
