//! The folders of the packs, with the editor's unsaved text over them.

use std::collections::BTreeMap;
use std::io;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hullwright::content::{Content, Folder, Pack, Source, SourceFile};

/// A file of one of the packs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FileKey {
    pub(super) pack: usize,
    pub(super) path: String,
}

impl FileKey {
    fn is_in(&self, folder: &str) -> bool {
        Path::new(self.path.trim_start_matches("Resources/")).starts_with(folder)
    }

    pub(super) fn holds_prototypes(&self) -> bool {
        self.path.ends_with(".yml") && self.is_in("Prototypes")
    }

    /// Whether it changes the prototypes of other files, so that reading it again alone is not enough.
    pub(super) fn needs_full_load(&self) -> bool {
        ["PartialPrototypes", "IgnoredPrototypes", "OptionalPrototypes"]
            .iter()
            .any(|list| self.is_in(list))
    }
}

#[derive(Clone)]
pub(super) struct Files {
    pub(super) folders: Vec<PathBuf>,
    /// If there is one, it is pack 0, and has an empty path as its folder.
    beneath: Option<Pack>,
    unsaved: Arc<Mutex<BTreeMap<FileKey, String>>>,
}

impl Files {
    pub(super) fn new(folders: Vec<PathBuf>, beneath: Option<Pack>) -> Self {
        let folders = folders.into_iter().map(|folder| path::absolute(&folder).unwrap_or(folder));
        Self {
            folders: beneath.iter().map(|_| PathBuf::new()).chain(folders).collect(),
            beneath,
            unsaved: Arc::default(),
        }
    }

    pub(super) fn unsaved(&self) -> MutexGuard<'_, BTreeMap<FileKey, String>> {
        self.unsaved.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn packs(&self) -> Vec<Pack> {
        let pack = |(pack, folder): (usize, &PathBuf)| {
            Pack::new(Overlay { pack, disk: Folder(folder.clone()), files: self.clone() })
        };
        self.beneath
            .iter()
            .cloned()
            .chain(self.folders.iter().enumerate().skip(self.beneath.iter().len()).map(pack))
            .collect()
    }

    pub(super) fn on_disk(&self, key: &FileKey) -> PathBuf {
        self.folders[key.pack].join(&key.path)
    }

    /// The file that a message is about.
    pub(super) fn key_of(&self, file: &SourceFile) -> FileKey {
        let last_with_it =
            || self.folders.iter().rposition(|folder| folder.join(file.path()).exists());
        FileKey {
            pack: file.pack().or_else(last_with_it).unwrap_or(self.folders.len() - 1),
            path: file.path().into(),
        }
    }

    /// Which file a path means. An editor may have followed a link on the way, or not.
    pub(super) fn find(&self, path: &Path, content: &Content) -> Option<FileKey> {
        let roots: Vec<_> = self.folders.iter().map(|folder| folder.canonicalize().ok()).collect();
        let below_a_root = path.ancestors().find_map(|ancestor| {
            // A pack that does not exist has no real path.
            let pack = self.folders.iter().position(|folder| folder == ancestor).or_else(|| {
                let real = ancestor.canonicalize().ok()?;
                roots.iter().position(|root| root.as_ref() == Some(&real))
            })?;
            let parts: Vec<_> = path
                .strip_prefix(ancestor)
                .ok()?
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            Some(FileKey { pack, path: parts.join("/") })
        });
        let linked = || {
            let real = path.canonicalize().ok()?;
            let namesakes = content
                .files()
                .filter(|file| Path::new(file.path()).file_name() == path.file_name());
            namesakes
                .map(|file| self.key_of(file))
                .find(|key| self.on_disk(key).canonicalize().is_ok_and(|own| own == real))
        };
        below_a_root.clone().filter(FileKey::holds_prototypes).or_else(linked).or(below_a_root)
    }
}

struct Overlay {
    pack: usize,
    disk: Folder,
    files: Files,
}

impl Source for Overlay {
    fn has_folder(&self, path: &str) -> bool {
        self.disk.has_folder(path)
    }

    fn list(&self, folder: &str) -> Vec<io::Result<String>> {
        let is_new = |key: &&FileKey| {
            key.pack == self.pack
                && Path::new(&key.path).starts_with(folder)
                && !self.files.on_disk(key).exists()
        };
        let new: Vec<_> =
            self.files.unsaved().keys().filter(is_new).map(|key| Ok(key.path.clone())).collect();
        self.disk.list(folder).into_iter().chain(new).collect()
    }

    fn folders(&self, parent: &str) -> Vec<String> {
        self.disk.folders(parent)
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let unsaved =
            self.files.unsaved().get(&FileKey { pack: self.pack, path: path.into() }).cloned();
        unsaved.map_or_else(|| self.disk.read(path, limit), |text| Ok(text.into_bytes()))
    }
}
