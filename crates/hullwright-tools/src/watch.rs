//! Waiting for content to be saved.
//!
//! The system reports changes within a folder, but not that another folder has taken its path: any folder or link above
//! it may have been replaced. So the few paths are also looked at now and then.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io, iter, thread};

use crossbeam_channel::{Receiver, Sender, select};
use hullwright::content::{self, Pack};
use notify::event::ModifyKind;
use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// The folders of a pack that a check reads. A checkout has far more, such as its build.
const FOLDERS: [&str; 7] = [
    "Audio",
    "Prototypes",
    "PartialPrototypes",
    "IgnoredPrototypes",
    "OptionalPrototypes",
    "Textures",
    "Locale",
];
/// The same for the game's engine, which is in a checkout and so beside its `Resources`.
const ENGINE_FOLDERS: [&str; 3] = ["EnginePrototypes", "Textures", "Locale"];
/// An editor or Git writes several files within this time, or one in several steps.
const SETTLING: Duration = Duration::from_millis(60);
/// How often to look for folders that are new or replaced.
pub(crate) const POLLING: Duration = Duration::from_millis(500);

/// Why folders cannot be watched.
#[derive(Debug, thiserror::Error)]
pub enum WatchError {
    /// The system refused, as it may when too many folders are watched.
    #[error("cannot watch for changes: {0}")]
    Refused(#[from] notify::Error),
}

/// Notices changes to the files of some packs, for as long as it is kept.
///
/// The packs and their folders need not exist yet, and may be deleted or replaced.
#[derive(Debug)]
pub struct Watch {
    pub(crate) changes: Receiver<BTreeSet<PathBuf>>,
    failures: Receiver<WatchError>,
    /// Dropping it ends the thread.
    _stop: Sender<()>,
}

impl Watch {
    /// Starts on the packs in these folders.
    ///
    /// # Errors
    /// If the system refuses, as it may when too many folders are watched.
    pub fn new(packs: &[PathBuf]) -> Result<Self, WatchError> {
        let (sender, events) = crossbeam_channel::unbounded();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                _ = sender.send(event);
            }
        })?;
        let paths = BTreeSet::from_iter(packs.iter().flat_map(|pack| folders_of(pack)));
        let mut folders: Vec<_> =
            paths.into_iter().map(|path| Folder { path, watched: None, is_stale: false }).collect();
        folders.iter_mut().try_for_each(|folder| folder.watch(&mut watcher))?;

        let (changed, changes) = crossbeam_channel::unbounded();
        let (failed, failures) = crossbeam_channel::bounded(1);
        let (stop, stopped) = crossbeam_channel::bounded(0);
        let worker = Worker { watcher, folders, changed, failed, has_just_overflowed: false };
        thread::spawn(move || worker.run(&events, &stopped));
        Ok(Self { changes, failures, _stop: stop })
    }

    /// Waits for a change, and then until no more follow. Gives the paths.
    ///
    /// A folder among them stands for all that is in it, or was.
    pub fn wait(&self) -> BTreeSet<PathBuf> {
        self.changes.recv().into_iter().chain(self.changes.try_iter()).flatten().collect()
    }

    /// Why a new folder could not be watched, if that has happened since the last call. The others still are.
    pub fn take_failure(&self) -> Option<WatchError> {
        self.failures.try_recv().ok()
    }
}

fn folders_of(pack: &Path) -> impl Iterator<Item = PathBuf> {
    let pack = path::absolute(pack).unwrap_or_else(|_| pack.into());
    let own = [pack.clone(), pack.join("Resources")].map(|root| FOLDERS.map(|it| root.join(it)));
    let engine = ["RobustToolbox/Resources", "../RobustToolbox/Resources"]
        .map(|root| ENGINE_FOLDERS.map(|name| pack.join(root).join(name)));
    let code = Pack::new(content::Folder(pack.clone())).code_folders();
    let code = Vec::from_iter(code.into_iter().map(|project| pack.join(project)));
    own.into_iter().flatten().chain(engine.into_iter().flatten()).chain(code)
}

/// Tells a folder from another that has taken its path.
#[derive(PartialEq)]
struct Identity {
    created: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Identity {
    fn of(path: &Path) -> Option<Self> {
        let found = fs::metadata(path).ok().filter(fs::Metadata::is_dir)?;
        Some(Self {
            created: found.created().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&found),
        })
    }
}

/// A path at which content may be.
struct Folder {
    path: PathBuf,
    /// What was there when it was last watched.
    watched: Option<Identity>,
    /// Whether the system may be watching only a part of it.
    is_stale: bool,
}

impl Folder {
    fn watch(&mut self, watcher: &mut RecommendedWatcher) -> Result<(), WatchError> {
        self.watched = Identity::of(&self.path);
        self.is_stale = false;
        if self.watched.is_some() {
            match watcher.watch(&self.path, RecursiveMode::Recursive) {
                // Something in it was deleted just now, so the next round tries again.
                Err(error) if is_not_found(&error) => self.is_stale = true,
                outcome => outcome?,
            }
        }
        Ok(())
    }
}

fn is_not_found(error: &notify::Error) -> bool {
    match &error.kind {
        ErrorKind::Io(error) => error.kind() == io::ErrorKind::NotFound,
        kind => matches!(kind, ErrorKind::PathNotFound),
    }
}

/// The thread of a [`Watch`].
struct Worker {
    watcher: RecommendedWatcher,
    folders: Vec<Folder>,
    changed: Sender<BTreeSet<PathBuf>>,
    failed: Sender<WatchError>,
    has_just_overflowed: bool,
}

impl Worker {
    fn run(mut self, events: &Receiver<notify::Result<Event>>, stopped: &Receiver<()>) {
        loop {
            let first = select! {
                recv(stopped) -> _ => return,
                recv(events) -> event => match event {
                    Ok(event) => Some(event),
                    Err(_) => return,
                },
                default(POLLING) => None,
            };
            let mut paths = BTreeSet::new();
            for event in iter::successors(first, |_| events.recv_timeout(SETTLING).ok()) {
                match event {
                    Ok(event) => self.note(event, &mut paths),
                    Err(error) => _ = self.failed.try_send(error.into()),
                }
            }
            // This comes before the report, so that a write is either seen by the reader or reported again.
            self.renew(&mut paths);
            if !paths.is_empty() {
                _ = self.changed.send(paths);
            }
        }
    }

    fn note(&mut self, event: Event, paths: &mut BTreeSet<PathBuf>) {
        if event.need_rescan() {
            for folder in self.folders.iter_mut().filter(|folder| folder.watched.is_some()) {
                paths.insert(folder.path.clone());
                // Watching a huge tree anew can itself overflow the system's queue.
                folder.is_stale |= !self.has_just_overflowed;
            }
        }
        self.has_just_overflowed = event.need_rescan();
        let comes_or_goes = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        for path in event.paths {
            // The system follows a new folder only after it has told of it, and a new link never.
            let is_new_folder = comes_or_goes && path.is_dir();
            for folder in &mut self.folders {
                folder.is_stale |= comes_or_goes && path == folder.path
                    || is_new_folder && path.starts_with(&folder.path);
            }
            if (is_new_folder || is_content(&path)) && !is_built(&path) {
                paths.insert(path);
            }
        }
    }

    /// Watches anew each folder that is new, replaced or stale, and counts it as changed.
    fn renew(&mut self, paths: &mut BTreeSet<PathBuf>) {
        let is_due = |it: &&mut Folder| it.is_stale || it.watched != Identity::of(&it.path);
        let due: Vec<_> = self.folders.iter_mut().filter(is_due).collect();
        // All are let go first, because one may have moved to the path of another.
        for folder in &due {
            _ = self.watcher.unwatch(&folder.path);
        }
        for folder in due {
            if let Err(error) = folder.watch(&mut self.watcher) {
                _ = self.failed.try_send(error);
            }
            paths.insert(folder.path.clone());
        }
    }
}

/// Whether it is what building a C# project leaves within that.
fn is_built(path: &Path) -> bool {
    let parts = Vec::from_iter(path.iter().map(|part| part.to_string_lossy()));
    parts.windows(2).any(|pair| {
        (pair[0].starts_with("Content.") || pair[0].starts_with("Robust."))
            && ["obj", "bin"].contains(&&*pair[1])
    })
}

/// Editors keep hidden files and backups beside what they edit.
fn is_content(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Vim tests a folder with a file `4913`, or the next free name in steps of 123.
    let is_vims = name.parse::<u32>().is_ok_and(|n| n >= 4913 && (n - 4913).is_multiple_of(123));
    !(name.starts_with(['.', '#']) || name.ends_with('~') || name.ends_with(".tmp") || is_vims)
}
