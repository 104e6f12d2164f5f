//! The paths of pages and pictures.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use hullwright::Name;

use crate::Portrait;

const LONGEST_STEM: usize = 80;

/// Gives out paths that are safe on any system, and differ even where case does not count.
#[derive(Default)]
pub(super) struct Addresses(HashSet<String>);

impl Addresses {
    /// `folder/Id.html`, with a hash of the id if that alone will not do.
    pub(super) fn claim(&mut self, folder: &str, id: &str) -> String {
        let stem: String = id
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || "_-".contains(c))
            .take(LONGEST_STEM)
            .collect();
        let lower = stem.to_lowercase();
        let is_device = matches!(
            (lower.get(..3), lower.len()),
            (Some("con" | "prn" | "aux" | "nul"), 3) | (Some("com" | "lpt"), 4)
        );
        let plain =
            (stem == id && !stem.is_empty() && !is_device).then(|| format!("{folder}/{stem}.html"));
        let hash = |seed| xxhash_rust::xxh3::xxh3_64_with_seed(id.as_bytes(), seed) as u32;
        let hashed = (0..).map(|seed| format!("{folder}/{stem}-{:08x}.html", hash(seed)));
        plain
            .into_iter()
            .chain(hashed)
            .find(|path| self.0.insert(path.to_lowercase()))
            .unwrap_or_default()
    }
}

/// The pictures that the pages show.
#[derive(Default)]
pub(super) struct Gallery(Mutex<Shown>);

#[derive(Clone, Default)]
struct Shown {
    pictures: BTreeMap<String, Arc<Portrait>>,
    sources: BTreeSet<Name>,
}

impl Gallery {
    pub(super) fn path(portrait: &Portrait) -> String {
        format!("pictures/{}", portrait.file_name())
    }

    /// Adds a picture, and gives its path.
    pub(super) fn add(&self, portrait: Option<Arc<Portrait>>) -> Option<String> {
        let portrait = portrait?;
        let (path, mut shown) =
            (Self::path(&portrait), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        shown.sources.extend(&portrait.sources);
        shown.pictures.insert(path.clone(), portrait);
        Some(path)
    }

    /// Notes files that other pictures are made of.
    pub(super) fn credit(&self, sources: impl Iterator<Item = Name>) {
        let distinct = foldhash::HashSet::from_iter(sources);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).sources.extend(distinct);
    }

    fn shown(&self) -> Shown {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The content's files that they are made of.
    pub(super) fn sources(&self) -> BTreeSet<Name> {
        self.shown().sources
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.shown().pictures.into_iter().map(|(path, portrait)| (path, portrait.png.clone()))
    }
}
