//! Loads content through the asset server, and again when it is edited.

pub(crate) mod banner;
mod source;
mod watch;

use std::collections::HashSet;
use std::sync::Arc;

use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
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
}

impl ContentRecipe {
    fn load(&self, server: Option<&AssetServer>, watchlist: &Watchlist) -> GameContent {
        let packs = self.layers.iter().map(|layer| match layer {
            Layer::Pack(pack) => pack.clone(),
            Layer::Folder(folder) => source::pack(
                server.expect("a folder of content needs Bevy's `AssetPlugin`"),
                folder,
                watchlist,
            ),
        });
        let rules =
            Arc::new(Rules::compile(Content::load(&packs.collect::<Vec<_>>()), &(self.registry)()));
        let art = Art::with_visualizers(rules.content(), (self.visualizers)());
        GameContent { art, locale: Arc::new(rules.locale(&self.culture)), rules }
    }
}

pub(crate) fn add(app: &mut App, recipe: ContentRecipe) {
    if recipe.layers.iter().any(|layer| matches!(layer, Layer::Folder(_))) {
        app.add_plugins(watch::plugin)
            .add_systems(PreUpdate, reload.in_set(HullwrightSystems::Content));
    }
    app.insert_resource(recipe)
        .init_resource::<Watchlist>()
        .init_resource::<ContentProblems>()
        .add_message::<ContentReloaded>()
        .add_systems(PreStartup, load.in_set(HullwrightSystems::Content));
}

fn load(
    mut commands: Commands,
    recipe: Res<ContentRecipe>,
    server: Option<Res<AssetServer>>,
    watchlist: Res<Watchlist>,
) {
    let content = recipe.load(server.as_deref(), &watchlist);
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

/// Lines move with every edit, so they do not tell errors apart.
fn identity(problem: &Problem) -> (Option<&str>, &str) {
    (problem.location.as_ref().map(|at| at.file().path()), &problem.message)
}

fn reload(
    mut commands: Commands,
    mut edits: Edits,
    mut loading: Local<Option<Task<GameContent>>>,
    (recipe, server, watchlist): (Res<ContentRecipe>, Res<AssetServer>, Res<Watchlist>),
    (mut content, mut problems): (ResMut<GameContent>, ResMut<ContentProblems>),
    world: Option<ResMut<Simulation>>,
) {
    if edits.any() {
        let (recipe, server, watchlist) = (recipe.clone(), server.clone(), watchlist.clone());
        *loading = Some(
            AsyncComputeTaskPool::get()
                .spawn(async move { recipe.load(Some(&server), &watchlist) }),
        );
    }
    let Some(edited) = loading.as_mut().and_then(check_ready) else { return };
    *loading = None;
    let known: HashSet<_> = errors(&content).map(identity).collect();
    problems.0 =
        errors(&edited).filter(|problem| !known.contains(&identity(problem))).cloned().collect();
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
