use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::{Folder, Location, MemoryFiles, Problem, Source, SourceFile, limits, minecraft};

/// One layer of content: a game's checkout, its `Resources`, or any tree with `Prototypes/`.
#[derive(Clone)]
pub struct Pack {
    source: Arc<dyn Source>,
    /// The path of the folder that holds `Prototypes`, empty or ending in `/`.
    resources: &'static str,
    /// Its place among those that were loaded together.
    pub(crate) number: Option<usize>,
}

/// Why a folder cannot be opened as a [`Pack`].
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    /// There is no folder at the path.
    #[error("there is no folder `{}`", .0.display())]
    NoFolder(PathBuf),
    /// The folder holds no content.
    #[error("`{}` has no folder `Prototypes` or `Resources/Prototypes`, nor `items.json` and `recipes.json`", .0.display())]
    NoPrototypes(PathBuf),
    /// A file of minecraft-data cannot be read, for this reason.
    #[error("cannot read `{0}`: {1}")]
    Minecraft(&'static str, String),
}

impl Pack {
    /// The pack in any tree of files.
    pub fn new(source: impl Source + 'static) -> Self {
        let is_checkout = source.has_folder("Resources/Prototypes");
        Self {
            source: Arc::new(source),
            resources: if is_checkout { "Resources/" } else { "" },
            number: None,
        }
    }

    /// The pack in a folder on disk, which may also be one version of minecraft-data.
    ///
    /// # Errors
    /// If the folder is missing or holds no prototypes.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, PackError> {
        let folder = folder.as_ref().to_owned();
        let pack = Self::new(Folder(folder.clone()));
        if pack.source.has_folder(&pack.path("Prototypes")) {
            Ok(pack)
        } else if let Some(folders) = minecraft::folders(&folder) {
            let converted = [("Prototypes/minecraft-data.yml", minecraft::prototypes(&folders)?)];
            Ok(Self::new(MemoryFiles::from_iter(converted)))
        } else if folder.is_dir() {
            Err(PackError::NoPrototypes(folder))
        } else {
            Err(PackError::NoFolder(folder))
        }
    }

    /// The nearest folder at or above a path that [`Pack::open`] takes.
    pub fn root_above(path: &Path) -> Option<PathBuf> {
        path.ancestors().find(|folder| Self::open(folder).is_ok()).map(PathBuf::from)
    }

    /// A pack of one file of prototypes, for examples and tests.
    pub fn from_yaml(prototypes: &str) -> Self {
        Self::new(MemoryFiles::from_iter([("Prototypes/inline.yml", prototypes)]))
    }

    /// The folders in which its C# is looked for, if it is a checkout of the game.
    pub fn code_folders(&self) -> Vec<String> {
        crate::code::projects(self)
    }

    /// Whether it is laid out as a checkout of the game is, or lies beside the game's engine.
    pub(crate) fn is_checkout(&self) -> bool {
        !self.resources.is_empty() || self.source.has_folder(&self.engine_path("EnginePrototypes"))
    }

    /// The path in the source of something that the game finds under `Resources`.
    pub(crate) fn path(&self, resource: &str) -> String {
        format!("{}{resource}", self.resources)
    }

    /// The same for the resources that the game's engine ships, if a checkout has them.
    pub(crate) fn engine_path(&self, resource: &str) -> String {
        self.checkout_path(&format!("RobustToolbox/Resources/{resource}"))
    }

    /// The same for a path from the root of a checkout.
    pub(crate) fn checkout_path(&self, path: &str) -> String {
        format!("{}{path}", if self.resources.is_empty() { "../" } else { "" })
    }

    pub(crate) fn has_folder(&self, path: &str) -> bool {
        self.source.has_folder(path)
    }

    /// The paths of the folders in one whose path is empty or ends in `/`.
    pub(crate) fn folders(&self, parent: &str) -> Vec<String> {
        self.source.folders(parent).into_iter().map(|name| format!("{parent}{name}")).collect()
    }

    /// The files below `folder` that are not hidden, sorted.
    pub(crate) fn list(&self, folder: &str, problems: &mut Vec<Problem>) -> Vec<String> {
        let mut paths = Vec::new();
        for found in self.source.list(folder) {
            match found {
                Ok(path) if path.rsplit('/').next().is_some_and(|name| name.starts_with('.')) => {}
                Ok(path) => paths.push(path),
                Err(error) => problems.push(
                    Problem::error(format!("cannot list files: {error}"))
                        .at(Location::whole_file(folder)),
                ),
            }
        }
        paths.sort_unstable();
        paths
    }

    pub(crate) fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        self.source.read(path, limit)
    }

    pub(crate) fn read_text(&self, path: &str) -> Result<Arc<SourceFile>, Problem> {
        let bytes = self.source.read(path, limits::FILE_BYTES).map_err(|error| {
            Problem::error(format!("cannot read the file: {error}")).at(Location::whole_file(path))
        })?;
        SourceFile::of_pack(self.number, path, bytes)
    }
}

/// A path with no `.`, `..` or empty parts; `None` if it would leave its root on some system.
pub(crate) fn normalised(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ if part.contains(['\\', ':']) => return None,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack").finish_non_exhaustive()
    }
}
