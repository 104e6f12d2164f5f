//! Loads content through the asset server, and again when it is edited.

pub(crate) mod banner;
mod source;
mod watch;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use hullwright::content::{Content, Locale, Pack, Problem};
use hullwright::sprite::Art;
use hullwright::sprite::visualizer::Visualizers;
use hullwright::world::{Registry, Rules};

use self::watch::{Edits, Watchlist};
use crate::plugin::Maker;
use crate::{HullwrightSystems, Simulation};

/// The content that is in use.
#[derive(Resource, Clone, Debug)]
pub struct GameContent {
    /// Entities, graphs and recipes.
    pub rules: Arc<Rules>,
    /// Their pictures.
    pub art: Art,
    /// Their text.
    pub locale: Arc<Locale>,
}

/// The errors for which the last edit was turned down, which are also shown on the screen. It is empty after a good one.
///
/// An edit is broken if it brings an error that the content in use does not have.
#[derive(Resource, Clone, Debug, Default, Deref)]
pub struct ContentProblems(Vec<Problem>);

/// Edited content has been taken in, and the world goes on under it.
#[derive(Message, Clone, Copy, Debug)]
pub struct ContentReloaded;

/// Is there while the folders of a plugin [with a loading screen](crate::HullwrightPlugin::with_loading_screen) are being read.
#[derive(Resource, Clone, Debug, Default)]
pub struct ContentLoading {
    /// The files that have been read so far.
    pub files: usize,
}

#[derive(Clone)]
pub(crate) enum Layer {
    Pack(Pack),
    Folder(AssetPath<'static>),
}

#[derive(Resource, Clone)]
pub(crate) struct ContentRecipe {
    pub(crate) layers: Vec<Layer>,
    pub(crate) registry: Maker<Registry>,
    pub(crate) visualizers: Maker<Visualizers>,
    pub(crate) culture: String,
    /// Whether the app starts without its folders.
    pub(crate) defers_folders: bool,
}

impl ContentRecipe {
    /// What is loaded before the app starts.
    fn first(&self) -> Self {
        let mut first = self.clone();
        first.layers.retain(|layer| !self.defers_folders || matches!(layer, Layer::Pack(_)));
        first
    }

    async fn load(self, server: Option<AssetServer>, watchlist: Watchlist) -> GameContent {
        let mut packs = Vec::new();
        for layer in &self.layers {
            packs.push(match layer {
                Layer::Pack(pack) => pack.clone(),
                Layer::Folder(folder) => {
                    let server =
                        server.as_ref().expect("a folder of content needs Bevy's `AssetPlugin`");
                    source::pack(server, folder, &watchlist).await
                }
            });
        }
        // This gets its own thread. Bevy's task pool may have only one, and compiles the shaders that
        // a loading screen needs.
        #[cfg(not(target_family = "wasm"))]
        return blocking::unblock(move || self.compile(&packs)).await;
        #[cfg(target_family = "wasm")]
        self.compile(&packs)
    }

    fn compile(&self, packs: &[Pack]) -> GameContent {
        let rules = Arc::new(Rules::compile(Content::load(packs), &(self.registry)()));
        let art = Art::with_visualizers(rules.content(), (self.visualizers)());
        GameContent { art, locale: Arc::new(rules.locale(&self.culture)), rules }
    }
}

pub(crate) fn add(app: &mut App, recipe: ContentRecipe) {
    if recipe.layers.iter().any(|layer| matches!(layer, Layer::Folder(_))) {
        app.add_plugins(watch::plugin)
            .add_systems(PreUpdate, reload.in_set(HullwrightSystems::Content));
        if recipe.defers_folders {
            app.init_resource::<ContentLoading>();
        }
    }
    app.insert_resource(recipe)
        .init_resource::<Watchlist>()
        .init_resource::<FirstLoad>()
        .init_resource::<ContentProblems>()
        .add_message::<ContentReloaded>()
        .add_systems(PreStartup, load.in_set(HullwrightSystems::Content));
}

/// The load that goes on while the app waits for its plugins to be ready.
#[derive(Resource, Default)]
struct FirstLoad(Mutex<Option<Task<GameContent>>>);

/// Starts the first load, and says whether it is over.
pub(crate) fn is_ready(world: &World) -> bool {
    let mut task = world.resource::<FirstLoad>().0.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(pool) = AsyncComputeTaskPool::try_get() else { return true };
    let start = || {
        let (recipe, watchlist) =
            (world.resource::<ContentRecipe>().first(), world.resource::<Watchlist>().clone());
        pool.spawn(recipe.load(world.get_resource().cloned(), watchlist))
    };
    task.get_or_insert_with(start).is_finished()
}

fn load(
    mut commands: Commands,
    mut first: ResMut<FirstLoad>,
    (recipe, server, watchlist): (Res<ContentRecipe>, Option<Res<AssetServer>>, Res<Watchlist>),
) {
    let task = first.0.get_mut().unwrap_or_else(PoisonError::into_inner).take();
    // An app that is updated by hand, as in a test, has not waited.
    let content = task.and_then(|mut task| check_ready(&mut task)).unwrap_or_else(|| {
        block_on(recipe.first().load(server.as_deref().cloned(), watchlist.clone()))
    });
    content
        .rules
        .problems()
        .iter()
        .filter(|problem| problem.is_error())
        .for_each(|problem| error!("{problem}"));
    commands.insert_resource(content);
}

fn errors(content: &GameContent) -> impl Iterator<Item = &Problem> {
    content
        .rules
        .problems()
        .iter()
        .chain(content.locale.problems())
        .filter(|problem| problem.is_error())
}

fn reload(
    mut commands: Commands,
    mut edits: Edits,
    mut loading: Local<Option<Task<GameContent>>>,
    (recipe, server, watchlist): (Res<ContentRecipe>, Res<AssetServer>, Res<Watchlist>),
    (mut content, mut problems): (ResMut<GameContent>, ResMut<ContentProblems>),
    (world, mut first): (Option<ResMut<Simulation>>, Option<ResMut<ContentLoading>>),
) {
    first.iter_mut().for_each(|first| first.files = watchlist.files_read());
    if edits.any() || first.is_some() && loading.is_none() {
        let (recipe, server, watchlist) = (recipe.clone(), server.clone(), watchlist.clone());
        *loading = Some(AsyncComputeTaskPool::get().spawn(recipe.load(Some(server), watchlist)));
    }
    let Some(edited) = loading.as_mut().and_then(check_ready) else { return };
    *loading = None;
    if first.is_some() {
        commands.remove_resource::<ContentLoading>();
        errors(&edited).for_each(|problem| error!("{problem}"));
    }
    // The first load is taken whatever its errors, as it is at startup.
    let accepted = if first.is_some() { &edited } else { &*content };
    let known: HashSet<_> = errors(accepted).map(Problem::identity).collect();
    problems.0 =
        errors(&edited).filter(|problem| !known.contains(&problem.identity())).cloned().collect();
    if let Some(mut world) = world.filter(|_| problems.is_empty()) {
        let snapshot = world.snapshot();
        problems.0.extend(
            world
                .reload(edited.rules.clone(), &snapshot)
                .err()
                .map(|error| Problem::error(error.to_string())),
        );
    }
    problems.iter().for_each(|problem| error!("{problem}"));
    if problems.is_empty() {
        *content = edited;
        commands.write_message(ContentReloaded);
    }
}
