use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::listing;

/// A tree of files: a folder, an archive, an asset server. Paths are relative and use `/`.
pub trait Source: Send + Sync {
    /// Whether there is a folder at `path`.
    fn has_folder(&self, path: &str) -> bool;

    /// The paths of all files at or below `folder`, in any order, with an error in place of each
    /// part that cannot be listed. A missing folder has none.
    fn list(&self, folder: &str) -> Vec<io::Result<String>>;

    /// The names of the folders in one whose path is empty or ends in `/`. This finds the C# projects that a
    /// fork has added, so a source with no C# can leave it out.
    fn folders(&self, _parent: &str) -> Vec<String> {
        Vec::new()
    }

    /// The bytes of a file. It may stop reading once it has more than `limit` of them.
    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>>;
}

/// A folder on disk. Links are followed.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Source for Folder {
    fn has_folder(&self, path: &str) -> bool {
        self.0.join(path).is_dir()
    }

    fn list(&self, folder: &str) -> Vec<io::Result<String>> {
        if !self.has_folder(folder) {
            return Vec::new();
        }
        listing::files_below(self.0.join(folder), folder)
    }

    fn folders(&self, parent: &str) -> Vec<String> {
        let entries = self.0.join(parent).read_dir().into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.path().is_dir());
        folders.map(|entry| entry.file_name().to_string_lossy().into()).collect()
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let file = File::open(self.0.join(path))?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Files held in memory, collected from pairs of a path and its bytes.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<String, Vec<u8>>);

impl<P: Into<String>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect())
    }
}

impl MemoryFiles {
    fn below(&self, folder: &str) -> impl Iterator<Item = &String> {
        let prefix = format!("{folder}/");
        let from_prefix = self.0.range(prefix.clone()..).map(|(path, _)| path);
        from_prefix.take_while(move |path| path.starts_with(&prefix))
    }
}

impl Source for MemoryFiles {
    fn has_folder(&self, path: &str) -> bool {
        self.below(path).next().is_some()
    }

    fn list(&self, folder: &str) -> Vec<io::Result<String>> {
        self.below(folder).cloned().map(Ok).collect()
    }

    fn folders(&self, parent: &str) -> Vec<String> {
        let below = self.0.keys().filter_map(|path| path.strip_prefix(parent)?.split_once('/'));
        let mut names: Vec<_> = below.map(|(name, _)| name.to_owned()).collect();
        names.dedup();
        names
    }

    fn read(&self, path: &str, _limit: u64) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
