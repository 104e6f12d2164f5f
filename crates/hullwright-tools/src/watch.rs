//! Waiting for content to be saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crossbeam_channel::Receiver;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// The folders of a pack that a check reads. A checkout has far more, such as its build.
const FOLDERS: [&str; 4] = ["Prototypes", "IgnoredPrototypes", "Textures", "Locale"];
/// An editor or Git writes several files within this time, or one in several steps.
const SETTLING: Duration = Duration::from_millis(60);

/// Why folders cannot be watched.
#[derive(Debug, thiserror::Error)]
#[error("cannot watch for changes: {0}")]
pub struct WatchError(#[from] notify::Error);

/// Notices changes to the files of some packs, for as long as it is kept.
#[derive(Debug)]
pub struct Watch {
    _watcher: RecommendedWatcher,
    pub(crate) changes: Receiver<PathBuf>,
}

impl Watch {
    /// Starts on the packs in these folders.
    ///
    /// # Errors
    /// If the system refuses, as it may when too many folders are watched.
    pub fn new(packs: &[PathBuf]) -> Result<Self, WatchError> {
        let (sender, changes) = crossbeam_channel::unbounded();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let paths = event
                    .into_iter()
                    .filter(|event| !event.kind.is_access())
                    .flat_map(|event| event.paths);
                paths.filter(|path| is_content(path)).for_each(|path| _ = sender.send(path));
            })?;
        let roots = packs.iter().flat_map(|pack| [pack.clone(), pack.join("Resources")]);
        for folder in roots
            .flat_map(|root| FOLDERS.map(|name| root.join(name)))
            .filter(|folder| folder.is_dir())
        {
            watcher.watch(&folder, RecursiveMode::Recursive)?;
        }
        Ok(Self { _watcher: watcher, changes })
    }

    /// Waits for a change, and then until no more follow. Gives the paths.
    pub fn wait(&self) -> BTreeSet<PathBuf> {
        self.settle(self.changes.recv().ok())
    }

    pub(crate) fn settle(&self, first: Option<PathBuf>) -> BTreeSet<PathBuf> {
        first
            .into_iter()
            .chain(std::iter::from_fn(|| self.changes.recv_timeout(SETTLING).ok()))
            .collect()
    }
}

/// Editors keep hidden files and backups beside what they edit.
fn is_content(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !(name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name.ends_with(".tmp")
        || name.bytes().all(|byte| byte.is_ascii_digit()))
}
