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
use bevy_hullwright::{ContentLoading, hullwright};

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

/// An app whose server says nothing until the flag is set.
fn app_with(plugin: HullwrightPlugin) -> (App, Arc<AtomicBool>) {
    let (mut app, server) = (App::new(), Server::default());
    let is_answering = Arc::clone(&server.is_answering);
    app.register_asset_source("web", AssetSourceBuilder::new(move || Box::new(server.clone())));
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), plugin.with_folder("web://content")));
    (app, is_answering)
}

fn wait_while(mut is_loading: impl FnMut() -> bool) {
    let start = Instant::now();
    while is_loading() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never loaded");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_app_waits_for_the_files_of_an_index_without_blocking() {
    let (mut app, is_answering) = app_with(HullwrightPlugin::default());
    assert_eq!([app.plugins_state(), app.plugins_state()], [PluginsState::Adding; 2]);

    is_answering.store(true, Ordering::Relaxed);
    wait_while(|| app.plugins_state() == PluginsState::Adding);
    // A second load would now hang.
    is_answering.store(false, Ordering::Relaxed);
    app.finish();
    app.update();
    assert_eq!(app.world().resource::<GameContent>().locale.entity_name("Gem".into()), "ruby");
}

#[test]
fn with_a_loading_screen_frames_run_before_the_files_have_come() {
    let (mut app, is_answering) = app_with(HullwrightPlugin::default().with_loading_screen());
    let spawns_gem = |app: &mut App| {
        let spawn = hullwright::prelude::Command::spawn("Gem", Tile::new(0, 0));
        app.world_mut().resource_mut::<Simulation>().apply(spawn).is_ok()
    };
    wait_while(|| app.plugins_state() == PluginsState::Adding);
    app.finish();
    (0..3).for_each(|_| app.update());
    assert!(app.world().contains_resource::<ContentLoading>() && !spawns_gem(&mut app));

    is_answering.store(true, Ordering::Relaxed);
    wait_while(|| {
        app.update();
        app.world().contains_resource::<ContentLoading>()
    });
    assert!(spawns_gem(&mut app));
}
