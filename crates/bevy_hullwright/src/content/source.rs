//! A folder of assets as a pack. Files are read when they are first wanted.

use std::io;
use std::path::{Path, PathBuf};

use bevy::asset::io::{AssetReaderError, ErasedAssetReader};
use bevy::asset::{AssetPath, AsyncReadExt};
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::tasks::futures_lite::StreamExt;
use futures_util::future::try_join_all;
use hullwright::content::{MemoryFiles, Pack, Source, SourceFile};

use super::watch::Watchlist;

/// Folders inside one another. A link to a folder above would otherwise be followed for ever.
const DEPTH: usize = 32;

/// The list of the files of a folder that cannot be listed.
const INDEX: &str = "index.txt";

#[derive(Clone)]
pub(super) struct AssetFolder {
    server: AssetServer,
    root: AssetPath<'static>,
}

/// Notes all that is asked of a folder.
struct Noted(AssetFolder, Watchlist);

pub(super) async fn pack(
    server: &AssetServer,
    root: &AssetPath<'static>,
    watchlist: &Watchlist,
) -> Pack {
    let folder = AssetFolder { server: server.clone(), root: root.clone() };
    // A web server lists no folders, and a browser cannot wait for a file.
    let is_listed = !cfg!(target_family = "wasm")
        && (folder.has_folder("Prototypes") || folder.has_folder("Resources/Prototypes"));
    if !is_listed {
        match folder.fetch_index().await {
            Ok(files) => return Pack::new(files),
            Err(error) => error!(
                "the folder of assets `{root}` has no folder `Prototypes`, and {error}; the path is from within `assets`"
            ),
        }
        if cfg!(target_family = "wasm") {
            return Pack::new(MemoryFiles::default());
        }
    }
    Pack::new(Noted(folder, watchlist.clone()))
}

fn to_io(error: AssetReaderError) -> io::Error {
    match error {
        AssetReaderError::NotFound(_) => io::ErrorKind::NotFound.into(),
        error => io::Error::other(error),
    }
}

impl AssetFolder {
    fn reader(&self) -> io::Result<&dyn ErasedAssetReader> {
        Ok(self.server.get_source(self.root.source()).map_err(io::Error::other)?.reader())
    }

    async fn fetch(self, path: String) -> io::Result<(String, Vec<u8>)> {
        let (whole, mut bytes) = (self.root.path().join(&path), Vec::new());
        let read = async {
            self.reader()?.read(&whole).await.map_err(to_io)?.read_to_end(&mut bytes).await
        };
        read.await
            .map_err(|error| io::Error::other(format!("`{path}` cannot be read: {error}")))?;
        Ok((path, bytes))
    }

    /// Reads all the files that `index.txt` lists, side by side.
    async fn fetch_index(&self) -> io::Result<MemoryFiles> {
        let index = SourceFile::decode(INDEX, self.clone().fetch(INDEX.into()).await?.1)
            .map_err(io::Error::other)?;
        let paths = index.text().lines().map(|line| line.trim().replace('\\', "/"));
        let paths = paths
            .map(|path| path.trim_start_matches("./").to_owned())
            .filter(|path| !path.is_empty());
        Ok(MemoryFiles::from_iter(try_join_all(paths.map(|path| self.clone().fetch(path))).await?))
    }

    fn entries(&self, folder: &str) -> io::Result<Vec<String>> {
        if folder.matches('/').count() > DEPTH {
            return Err(io::Error::other(format!("`{folder}` is more than {DEPTH} folders deep")));
        }
        let (reader, path) = (self.reader()?, self.root.path().join(folder));
        let paths: Vec<_> =
            block_on(block_on(reader.read_directory(&path)).map_err(to_io)?.collect());
        let names = paths.iter().map(PathBuf::as_path).filter_map(Path::file_name);
        Ok(names.map(|name| format!("{folder}/{}", name.display())).collect())
    }
}

impl Source for AssetFolder {
    fn has_folder(&self, path: &str) -> bool {
        self.reader().is_ok_and(|reader| {
            block_on(reader.is_directory(&self.root.path().join(path))).unwrap_or(false)
        })
    }

    fn list(&self, folder: &str) -> Vec<io::Result<String>> {
        let (mut folders, mut files) =
            (Vec::from_iter(self.has_folder(folder).then(|| folder.to_owned())), Vec::new());
        while let Some(folder) = folders.pop() {
            match self.entries(&folder) {
                Ok(paths) => {
                    let (inner, own): (Vec<_>, Vec<_>) =
                        paths.into_iter().partition(|path| self.has_folder(path));
                    folders.extend(inner);
                    files.extend(own.into_iter().map(Ok));
                }
                Err(error) => files.push(Err(error)),
            }
        }
        files
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let (path, mut bytes) = (self.root.path().join(path), Vec::new());
        let file = block_on(self.reader()?.read(&path)).map_err(to_io)?;
        block_on(file.take(limit.saturating_add(1)).read_to_end(&mut bytes))?;
        Ok(bytes)
    }
}

impl Source for Noted {
    fn has_folder(&self, path: &str) -> bool {
        self.0.has_folder(path)
    }

    fn list(&self, folder: &str) -> Vec<io::Result<String>> {
        let files = self.0.list(folder);
        if self.0.server.watching_for_changes() {
            self.1.add_folder(format!("{}/{folder}", self.0.root), &self.0, folder, &files);
        }
        files
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let (bytes, root) = (self.0.read(path, limit)?, &self.0.root);
        self.1.count_file();
        if self.0.server.watching_for_changes() {
            let path = AssetPath::from_path_buf(root.path().join(path));
            self.1.add_file(path.with_source(root.source().clone_owned()));
        }
        Ok(bytes)
    }
}
