use std::collections::BTreeMap;

use bevy_hullwright::hullwright::content::Content;
use serde::{Deserialize, Serialize};

/// The version of the game, and a digest of each file of prototypes. Pictures and text may differ between players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    version: String,
    files: BTreeMap<String, [u8; 16]>,
}

impl Manifest {
    pub fn of(content: &Content) -> Self {
        let mut digests = BTreeMap::<String, blake3::Hasher>::new();
        for file in content.files() {
            // A checkout and its `Resources` are the same content, as are files with either kind of line end.
            let digest =
                digests.entry(file.path().trim_start_matches("Resources/").into()).or_default();
            file.text().lines().for_each(|line| _ = digest.update(line.as_bytes()).update(b"\n"));
        }
        let files = digests
            .into_iter()
            .map(|(path, digest)| (path, std::array::from_fn(|n| digest.finalize().as_bytes()[n])));
        Self { version: env!("CARGO_PKG_VERSION").into(), files: files.collect() }
    }

    /// The first way in which a guest's differs, in words for the guest.
    pub(super) fn difference(&self, theirs: &Self) -> Option<String> {
        if self.version != theirs.version {
            return Some(format!("the host has version {} of the game", self.version));
        }
        self.files.keys().chain(theirs.files.keys()).find_map(|path| {
            match (self.files.get(path), theirs.files.get(path)) {
                (Some(ours), Some(theirs)) => {
                    (ours != theirs).then(|| format!("your `{path}` differs from the host's"))
                }
                (Some(_), None) => Some(format!("you lack the host's `{path}`")),
                (None, _) => Some(format!("the host lacks your `{path}`")),
            }
        })
    }
}
