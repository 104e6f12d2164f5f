//! Folders of content, on the disk while a game is made and in its package once it is exported.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use godot::classes::{DirAccess, FileAccess, Os, ProjectSettings};
use godot::prelude::*;
use hullwright_host::{ContentFile, PackSource};
use notify::{RecursiveMode, Watcher};

/// An editor saves a file in several writes.
const QUIET: Duration = Duration::from_millis(150);

/// Folders inside one another. A link to a folder above would otherwise be followed for ever.
const DEPTH: usize = 32;

pub(crate) fn global(path: &str) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

fn on_disk(folder: &str) -> Option<PathBuf> {
    Some(global(folder)).filter(|path| path.is_absolute() && path.is_dir())
}

fn is_content(path: &str) -> bool {
    ![".import", ".remap", ".uid", ".tmp", "~"].iter().any(|ending| path.ends_with(ending))
}

/// A folder and all below it, each ending in `/`.
pub(crate) fn folders_below(root: &str) -> Vec<String> {
    let mut all = vec![if root.ends_with('/') { root.to_owned() } else { format!("{root}/") }];
    let mut next = 0;
    while let Some(folder) = all.get(next).cloned() {
        let inner = DirAccess::get_directories_at(&folder);
        all.extend(
            inner
                .as_slice()
                .iter()
                .map(|name| format!("{folder}{name}/"))
                .filter(|it| it.matches('/').count() < DEPTH),
        );
        next += 1;
    }
    all
}

/// The whole paths of the files below a folder.
pub(crate) fn files_below(root: &str) -> Vec<String> {
    let files = |folder: String| {
        DirAccess::get_files_at(&folder)
            .to_vec()
            .into_iter()
            .map(move |name| format!("{folder}{name}"))
    };
    folders_below(root).into_iter().flat_map(files).filter(|path| is_content(path)).collect()
}

pub(crate) fn source(folder: &str) -> PackSource {
    match on_disk(folder) {
        Some(path) => PackSource::Folder { path: path.display().to_string() },
        None if !DirAccess::dir_exists_absolute(folder) => {
            PackSource::Folder { path: folder.into() }
        }
        None => {
            let read = |path: String| ContentFile {
                contents: FileAccess::get_file_as_bytes(&path).to_vec(),
                path: path[folder.len()..].trim_start_matches('/').into(),
            };
            PackSource::Files { files: files_below(folder).into_iter().map(read).collect() }
        }
    }
}

/// Notices saved files, in a debug build.
pub(crate) struct Watch {
    _watcher: notify::RecommendedWatcher,
    edits: Receiver<Instant>,
    last_edit: Option<Instant>,
}

impl Watch {
    pub(crate) fn new(folders: &[String]) -> Option<Self> {
        (Os::singleton().is_debug_build() && !folders.is_empty()).then_some(())?;
        let (sender, edits) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_edit = |it: notify::Event| {
                !it.kind.is_access()
                    && it.paths.iter().any(|path| is_content(&path.to_string_lossy()))
            };
            if event.is_ok_and(is_edit) {
                _ = sender.send(Instant::now());
            }
        });
        let watching = watcher.and_then(|mut watcher| {
            folders
                .iter()
                .filter_map(|it| on_disk(it))
                .try_for_each(|path| watcher.watch(&path, RecursiveMode::Recursive))?;
            Ok(Self { _watcher: watcher, edits, last_edit: None })
        });
        watching
            .inspect_err(|error| godot_warn!("Hullwright cannot watch its content: {error}"))
            .ok()
    }

    pub(crate) fn has_settled(&mut self) -> bool {
        self.last_edit = self.edits.try_iter().last().or(self.last_edit);
        self.last_edit.take_if(|last| last.elapsed() > QUIET).is_some()
    }
}
