//! Notices edits. The asset server tells of saved files, and folders are listed again for those that come and go,
//! since its own `load_folder` fails at any file that it has no loader for.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use hullwright::content::Source;

use super::source::AssetFolder;

const RELISTING: Duration = Duration::from_secs(1);

#[derive(Clone)]
struct Listing {
    pack: AssetFolder,
    folder: String,
    files: BTreeSet<String>,
}

/// Editors keep their own files beside those that they edit.
fn content_among(files: &[io::Result<String>]) -> BTreeSet<String> {
    files
        .iter()
        .flatten()
        .filter(|path| path.ends_with(".yml") || path.ends_with(".ftl"))
        .cloned()
        .collect()
}

#[derive(Default)]
struct Notes {
    /// Those that have been read and are not watched yet.
    files: Vec<AssetPath<'static>>,
    folders: BTreeMap<String, Listing>,
    files_read: usize,
}

#[derive(Resource, Clone, Default)]
pub(super) struct Watchlist(Arc<Mutex<Notes>>);

impl Watchlist {
    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn count_file(&self) {
        self.notes().files_read += 1;
    }

    pub(super) fn files_read(&self) -> usize {
        self.notes().files_read
    }

    pub(super) fn add_file(&self, path: AssetPath<'static>) {
        self.notes().files.push(path);
    }

    pub(super) fn add_folder(
        &self,
        key: String,
        pack: &AssetFolder,
        folder: &str,
        files: &[io::Result<String>],
    ) {
        self.notes().folders.insert(
            key,
            Listing { pack: pack.clone(), folder: folder.into(), files: content_among(files) },
        );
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
}

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<ContentFile>().init_asset_loader::<ContentFileLoader>();
}

#[derive(SystemParam)]
pub(super) struct Edits<'w, 's> {
    events: MessageReader<'w, 's, AssetEvent<ContentFile>>,
    watchlist: Res<'w, Watchlist>,
    server: Res<'w, AssetServer>,
    time: Res<'w, Time<Real>>,
    handles: Local<'s, HashMap<AssetPath<'static>, Handle<ContentFile>>>,
    relisting: Local<'s, Option<Task<bool>>>,
    waited: Local<'s, Duration>,
}

impl Edits<'_, '_> {
    /// Whether a file has been saved, added or removed since the last call.
    pub(super) fn any(&mut self) -> bool {
        for path in std::mem::take(&mut self.watchlist.notes().files) {
            self.handles.entry(path.clone()).or_insert_with(|| self.server.load(path));
        }
        let relisted = self.relisting.as_mut().and_then(check_ready);
        self.relisting.take_if(|_| relisted.is_some());
        *self.waited = if self.relisting.is_some() {
            Duration::ZERO
        } else {
            *self.waited + self.time.delta()
        };
        if *self.waited > RELISTING {
            let listings: Vec<_> = self.watchlist.notes().folders.values().cloned().collect();
            let differs = async move {
                listings.iter().any(|old| content_among(&old.pack.list(&old.folder)) != old.files)
            };
            *self.relisting = Some(AsyncComputeTaskPool::get().spawn(differs));
        }
        self.events.read().filter(|event| matches!(event, AssetEvent::Modified { .. })).count() > 0
            || relisted == Some(true)
    }
}
