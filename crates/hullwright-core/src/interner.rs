//! Keeps one copy of each text for the life of the process.
//!
//! All cores intern at once while content loads, and an interner with locks took a quarter of that time.
//! This one is a hash trie that only grows, so a link is set once and read without a lock.

use std::hash::{BuildHasher, Hasher};
use std::sync::LazyLock;

use bumpalo::Bump;
use foldhash::fast::FixedState;
use once_cell::race::OnceRef;

/// The one copy of a text.
pub(crate) struct Interned {
    pub(crate) hash: u64,
    pub(crate) text: &'static str,
}

struct Branch {
    interned: Interned,
    below: [Link; 1 << BRANCH_BITS],
}

type Link = OnceRef<'static, Branch>;

/// A whole game has about this many texts, so most are found in one step.
const ROOT_BITS: u32 = 17;
const BRANCH_BITS: u32 = 1;

static ROOTS: LazyLock<Box<[Link]>> =
    LazyLock::new(|| (0..1 << ROOT_BITS).map(|_| Link::new()).collect());

thread_local! {
    /// Puts each text beside its branch, so that finding it waits for memory once.
    static ARENA: &'static Bump = Box::leak(Box::default());
}

/// The copy of `text`, which is made if there is none.
#[inline]
pub(crate) fn intern(text: &str) -> &'static Interned {
    let hash = hash(text);
    search(text, hash).unwrap_or_else(|free| insert(text, hash, free))
}

/// The copy of `text`, if one was made.
pub(crate) fn find(text: &str) -> Option<&'static Interned> {
    search(text, hash(text)).ok()
}

#[inline]
fn hash(text: &str) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// Fails with the link at which the text belongs.
#[inline]
fn search(text: &str, hash: u64) -> Result<&'static Interned, &'static Link> {
    let mut link = &ROOTS[hash as usize % (1 << ROOT_BITS)];
    let mut turns = hash.rotate_right(ROOT_BITS);
    while let Some(Branch { interned, below }) = link.get() {
        if interned.hash == hash && interned.text == text {
            return Ok(interned);
        }
        link = &below[turns as usize % below.len()];
        turns = turns.rotate_right(BRANCH_BITS);
    }
    Err(link)
}

#[inline(never)]
fn insert(text: &str, hash: u64, mut free: &'static Link) -> &'static Interned {
    let arena = ARENA.with(|arena| *arena);
    let interned = Interned { hash, text: arena.alloc_str(text) };
    let new = &*arena.alloc(Branch { interned, below: Default::default() });
    // Another thread may have taken the link meanwhile, perhaps for the same text.
    while free.set(new).is_err() {
        match search(text, hash) {
            Ok(theirs) => return theirs,
            Err(further) => free = further,
        }
    }
    &new.interned
}
