//! A folder of assets as a pack. Files are read when they are first wanted, and watched from then on.

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::asset::io::{AssetReaderError, ErasedAssetReader, Reader};
use bevy::asset::{
    AssetLoader, AssetPath, AsyncReadExt, LoadContext, LoadedFolder, UntypedAssetId,
};
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::tasks::futures_lite::StreamExt;
use hullwright::content::{Pack, Source};

/// Folders inside one another. A link to a folder above would otherwise be followed for ever.
const DEPTH: usize = 32;

/// What has been read and is not watched yet, with whether it is a folder.
#[derive(Resource, Clone, Default)]
pub(super) struct Watchlist(Arc<Mutex<Vec<(AssetPath<'static>, bool)>>>);

struct AssetFolder {
    server: AssetServer,
    root: AssetPath<'static>,
    watchlist: Watchlist,
}

pub(super) fn pack(server: &AssetServer, root: &AssetPath<'static>, watchlist: &Watchlist) -> Pack {
    let folder =
        AssetFolder { server: server.clone(), root: root.clone(), watchlist: watchlist.clone() };
    if !folder.has_folder("Prototypes") && !folder.has_folder("Resources/Prototypes") {
        error!("the folder of assets `{root}` has no folder `Prototypes`");
    }
    Pack::new(folder)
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

    fn watch(&self, path: PathBuf, is_folder: bool) {
        if self.server.watching_for_changes() {
            let path = AssetPath::from_path_buf(path).with_source(self.root.source().clone_owned());
            self.watchlist.0.lock().unwrap_or_else(PoisonError::into_inner).push((path, is_folder));
        }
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
        folders.iter().for_each(|folder| self.watch(self.root.path().join(folder), true));
        while let Some(folder) = folders.pop() {
            match self.entries(&folder) {
                Ok(paths) => paths.into_iter().for_each(|path| {
                    if self.has_folder(&path) { folders.push(path) } else { files.push(Ok(path)) }
                }),
                Err(error) => files.push(Err(error)),
            }
        }
        files
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let (path, mut bytes) = (self.root.path().join(path), Vec::new());
        let file = block_on(self.reader()?.read(&path)).map_err(to_io)?;
        block_on(file.take(limit.saturating_add(1)).read_to_end(&mut bytes))?;
        self.watch(path, false);
        Ok(bytes)
    }
}

/// Stands for a file, so that the asset server says when it changes.
#[derive(Asset, TypePath)]
pub(super) struct ContentFile;

#[derive(Default, TypePath)]
struct ContentFileLoader;

impl AssetLoader for ContentFileLoader {
    type Asset = ContentFile;
    type Settings = ();
    type Error = Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<ContentFile, Infallible> {
        Ok(ContentFile)
    }

    fn extensions(&self) -> &[&str] {
        &["yml", "ftl"]
    }
}

#[derive(Resource, Default)]
pub(super) struct Watched(HashMap<AssetPath<'static>, UntypedHandle>);

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<ContentFile>()
        .init_asset_loader::<ContentFileLoader>()
        .init_resource::<Watched>();
}

pub(super) fn watch(
    watchlist: Res<Watchlist>,
    mut watched: ResMut<Watched>,
    server: Res<AssetServer>,
) {
    for (path, is_folder) in watchlist.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
        watched.0.entry(path.clone()).or_insert_with(|| match is_folder {
            true => server.load_folder(path).untyped(),
            false => server.load::<ContentFile>(path).untyped(),
        });
    }
}

#[derive(SystemParam)]
pub(super) struct Edits<'w, 's> {
    files: MessageReader<'w, 's, AssetEvent<ContentFile>>,
    folders: MessageReader<'w, 's, AssetEvent<LoadedFolder>>,
    watched: Res<'w, Watched>,
}

impl Edits<'_, '_> {
    /// Whether a file has been saved, added or removed since the last call.
    pub(super) fn any(&mut self) -> bool {
        let saved = self.files.read().filter(|event| matches!(event, AssetEvent::Modified { .. }));
        let is_watched =
            |id: UntypedAssetId| self.watched.0.values().any(|handle| handle.id() == id);
        let listed = self.folders.read().filter(
            |event| matches!(event, AssetEvent::Modified { id } if is_watched(id.untyped())),
        );
        saved.count() + listed.count() > 0
    }
}
