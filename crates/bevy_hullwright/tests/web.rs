//! Content from a source that lists no folders and answers late, as a web server does.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bevy::app::PluginsState;
use bevy::asset::io::{AssetReader, AssetReaderError, AssetSourceBuilder, PathStream, VecReader};
use bevy::prelude::*;
use bevy::tasks::futures_lite::future::yield_now;
use bevy_hullwright::prelude::*;

#[derive(Clone, Default)]
struct Server {
    is_answering: Arc<AtomicBool>,
}

impl AssetReader for Server {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<VecReader, AssetReaderError> {
        while !self.is_answering.load(Ordering::Relaxed) {
            yield_now().await;
        }
        let text = match path.to_str() {
            Some("content/index.txt") => "\u{feff}./index.txt\r\n\r\n.\\Prototypes\\gem.yml \r\n",
            Some("content/Prototypes/gem.yml") => "- {type: entity, id: Gem, name: ruby}",
            _ => return Err(AssetReaderError::NotFound(path.into())),
        };
        Ok(VecReader::new(text.into()))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<VecReader, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.into()))
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.into()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

#[test]
fn the_app_waits_for_the_files_of_an_index_without_blocking() {
    let (mut app, server) = (App::new(), Server::default());
    let is_answering = Arc::clone(&server.is_answering);
    app.register_asset_source("web", AssetSourceBuilder::new(move || Box::new(server.clone())));
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin::default(),
        HullwrightPlugin::default().with_folder("web://content"),
    ));
    assert_eq!([app.plugins_state(), app.plugins_state()], [PluginsState::Adding; 2]);

    is_answering.store(true, Ordering::Relaxed);
    let start = Instant::now();
    while app.plugins_state() == PluginsState::Adding {
        assert!(start.elapsed() < Duration::from_secs(60), "it never loaded");
        std::thread::sleep(Duration::from_millis(10));
    }
    // A second load would now hang.
    is_answering.store(false, Ordering::Relaxed);
    app.finish();
    app.update();
    assert_eq!(app.world().resource::<GameContent>().locale.entity_name("Gem".into()), "ruby");
}
