use std::sync::Arc;

use bevy::asset::AssetPath;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use hullwright::content::{Locale, Pack};
use hullwright::sprite::visualizer::Visualizers;
use hullwright::world::{Registry, Settings};

use crate::content::{ContentRecipe, Layer};
use crate::{content, cursor, draw, mirror, popup, simulation, sound, view};

/// Loads content, runs a world on it, mirrors that world's entities, and draws them.
///
/// Add it after `DefaultPlugins`. With no renderer, as on a server, it draws nothing. [`GameContent`](crate::GameContent)
/// and the [`Simulation`](crate::Simulation) are there from `Startup` on.
pub struct HullwrightPlugin {
    recipe: ContentRecipe,
    settings: Settings,
    schedule: InternedScheduleLabel,
    simulates: bool,
}

/// The plugin's systems, to order your own against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HullwrightSystems {
    /// Loads content in `PreStartup`, and takes in edits in `PreUpdate`.
    Content,
    /// Finds what is under the mouse, in `PreUpdate`.
    Cursor,
    /// Carries out what was submitted: in [`WorldTick`], and in `PostUpdate` so that a paused game answers too.
    Commands,
    /// Advances the world by one tick, in [`WorldTick`].
    Step,
    /// Brings the view and the mirrored entities up to date, in `PostUpdate`.
    Writeback,
    /// Draws the world and its popups and plays its sounds, in `PostUpdate`.
    Draw,
}

/// Runs once for each tick of the world, which is 20 times a second unless the settings say otherwise.
///
/// It keeps its own count of time within `FixedPostUpdate`, so a game's fixed rate stays as it is. A frame may have no tick or
/// several. Pausing `Time<Virtual>` or changing its speed does the same to the world.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WorldTick;

/// With Hullwright's built-in pack.
impl Default for HullwrightPlugin {
    fn default() -> Self {
        Self::empty().with_pack(hullwright::built_in_pack())
    }
}

impl HullwrightPlugin {
    /// With no content yet.
    pub fn empty() -> Self {
        let recipe = ContentRecipe {
            layers: Vec::new(),
            registry: Arc::new(hullwright::registry),
            visualizers: Arc::new(hullwright::ss14::visualizers),
            culture: Locale::ENGLISH.into(),
            defers_folders: false,
        };
        Self {
            recipe,
            settings: Settings::default(),
            schedule: FixedPostUpdate.intern(),
            simulates: true,
        }
    }

    /// Adds the pack in a folder of assets: `"content"` is the one with `assets/content/Prototypes`.
    ///
    /// With Bevy's feature `file_watcher`, it is loaded again whenever one of its files is saved.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<AssetPath<'static>>) -> Self {
        self.recipe.layers.push(Layer::Folder(folder.into()));
        self
    }

    /// Starts the app before its folders have been read, so that it can show a loading screen.
    ///
    /// Meanwhile there is the resource [`ContentLoading`](crate::ContentLoading), and the content is only that of the other packs.
    /// Set your world up once that resource is gone.
    #[must_use]
    pub fn with_loading_screen(mut self) -> Self {
        self.recipe.defers_folders = true;
        self
    }

    /// Adds a pack from anywhere else.
    #[must_use]
    pub fn with_pack(mut self, pack: Pack) -> Self {
        self.recipe.layers.push(Layer::Pack(pack));
        self
    }

    /// Adds actions, conditions, steps and components of the game's own.
    #[must_use]
    pub fn with_behaviours(mut self, add: impl Fn(&mut Registry) + Send + Sync + 'static) -> Self {
        self.recipe.registry = extended(self.recipe.registry, add);
        self
    }

    /// Adds visualizers of the game's own.
    #[must_use]
    pub fn with_visualizers(
        mut self,
        add: impl Fn(&mut Visualizers) + Send + Sync + 'static,
    ) -> Self {
        self.recipe.visualizers = extended(self.recipe.visualizers, add);
        self
    }

    /// Sets the language of popups and of [`GameContent::locale`](crate::GameContent::locale), such as `de-DE`.
    #[must_use]
    pub fn with_culture(mut self, culture: impl Into<String>) -> Self {
        self.recipe.culture = culture.into();
        self
    }

    /// Sets the world's seed and tick rate.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Counts time towards each [`WorldTick`] in another schedule than `FixedPostUpdate`.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Runs no world, for the client of a server. The game writes the [`ViewChanged`](crate::ViewChanged) and
    /// [`Happened`](crate::Happened) messages that it receives, and all else works from those.
    #[must_use]
    pub fn without_simulation(self) -> Self {
        Self { simulates: false, ..self }
    }
}

pub(crate) type Maker<T> = Arc<dyn Fn() -> T + Send + Sync>;

fn extended<T: 'static>(make: Maker<T>, add: impl Fn(&mut T) + Send + Sync + 'static) -> Maker<T> {
    Arc::new(move || {
        let mut table = make();
        add(&mut table);
        table
    })
}

impl Plugin for HullwrightPlugin {
    fn ready(&self, app: &App) -> bool {
        content::is_ready(app.world())
    }

    fn build(&self, app: &mut App) {
        use HullwrightSystems::{Commands, Content, Cursor, Draw, Step, Writeback};

        app.configure_sets(PreUpdate, (Content, Cursor).chain())
            .configure_sets(WorldTick, (Commands, Step).chain())
            .configure_sets(PostUpdate, (Commands, Writeback, Draw).chain())
            .configure_sets(PostUpdate, Writeback.before(TransformSystems::Propagate));
        content::add(app, self.recipe.clone());
        simulation::add(app, self.simulates.then_some((self.settings, self.schedule)));
        view::add(app, self.settings.rate);
        app.add_plugins((mirror::plugin, sound::plugin)).add_message::<popup::ShowPopup>();
        if app.is_plugin_added::<RenderPlugin>() {
            app.add_plugins((draw::plugin, cursor::plugin, popup::plugin, content::banner::plugin));
        }
    }
}
