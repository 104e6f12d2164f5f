//! What a game asks of its [`Host`](crate::Host).

use hullwright::plan::tree::Tree;
use hullwright::world::Command;
use hullwright::world::blueprint::PlanId;
use hullwright::world::crew::Priority;
use hullwright::world::power::PowerSetting;
use hullwright::{Count, Direction, EntityId, Name, Ticks, Tile};
use serde::{Deserialize, Serialize};

use crate::scripts::ScriptNames;

/// One request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
#[non_exhaustive]
pub enum Call {
    /// Loads packs, or with none the built-in one, and gives their findings. A world goes on under the new content.
    /// Content that brings a new error is turned down, unless it is the first or `is_forced`.
    LoadContent {
        packs: Vec<PackSource>,
        language: Option<String>,
        scripts: ScriptNames,
        is_forced: bool,
    },
    /// Replaces the world with an empty one. It has 20 ticks a second unless `tick_rate` says otherwise.
    Start { seed: u64, tick_rate: Option<u16> },
    /// Carries out a command. As JSON, a command is a call by itself.
    Apply { command: Command },
    /// Advances the world, and gives the events and the changes in view since the last step. It may be by no ticks.
    Step { ticks: Ticks },
    /// Reads the world. As JSON, a query is a call by itself.
    Ask { query: Query },
    /// Has crew build a `blueprint` of the content, with its origin `at` a tile.
    Paste { blueprint: Name, at: Tile, facing: Direction, is_mirrored: bool, priority: Priority },
    /// Removes what is left of the ghosts of a paste.
    CancelPaste { plan: PlanId },
    /// Switches a generator, a battery or a consumer, or sets its priority.
    ConfigurePower { target: EntityId, setting: PowerSetting },
    /// Posts a job whose goal is a script's. Crew get the `needs`, and then run the `tree`, or else the leaf named `goal`.
    AssignScript {
        to: EntityId,
        goal: Name,
        needs: Vec<Amount>,
        tree: Option<Tree>,
        priority: Priority,
        is_standing: bool,
    },
    /// Writes the world to a slot in a folder of saves.
    Save { folder: String, slot: u32 },
    /// Goes on with the world in a slot.
    Open { folder: String, slot: u32 },
    /// Gives the layers that show a part of the world, `lead` seconds after its last tick.
    Frame { viewport: Viewport, lead: f64 },
    /// Gives the picture that layers name by this number. Numbers hold until content is loaded.
    GetPicture { picture: u32 },
    /// Draws the same in software.
    Render { viewport: Viewport, lead: f64 },
    /// Draws an entity prototype as it spawns.
    RenderIcon { prototype: Name },
    /// Plays the first scenario in a file, or with none the tour. The world is then as the scenario left it.
    Play { scenario: Option<ContentFile> },
    /// Draws the scenario that was last played, as it was at a time.
    RenderFilm { seconds: f64 },
    /// Gives all that the checker finds in the content.
    Check,
    /// Draws a construction graph as SVG.
    DrawGraph { graph: Name },
    /// Gives the planner a book of recipes, to use in place of the content's. It needs no content.
    SetBook { recipes: Vec<PlannerRecipe> },
    /// Finds the cheapest way to end up with some items.
    Solve { want: Vec<Amount>, have: Vec<Amount> },
}

/// A question about the world or its content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
#[non_exhaustive]
pub enum Query {
    /// The time, and a hash of the whole state.
    GetState,
    /// All about one entity.
    GetEntity { entity: EntityId },
    /// The entities on a tile: first those that are anchored.
    GetEntitiesOn { tile: Tile },
    /// The entities of a prototype, or all of them, oldest first.
    GetEntities { prototype: Option<Name> },
    /// The entity that has a label, if any.
    GetLabelled { label: Name },
    /// Every job, and why any of them waits.
    GetJobs,
    /// The construction menu, or the part that an actor could start now.
    GetRecipes { affordable_by: Option<EntityId> },
    /// What a construction recipe uses up, and its tools.
    GetRequisites { recipe: Name },
    /// The ids of the prototypes of a kind, such as `entity`, that are not abstract.
    GetIds { kind: Name },
    /// A Fluent message, such as that of a popup, in the player's language.
    GetText { message: Name },
}

/// Where a pack of content is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum PackSource {
    /// Hullwright's own.
    BuiltIn,
    /// In a folder on disk.
    Folder { path: String },
    /// In memory, by paths such as `Prototypes/walls.yml`.
    Files { files: Vec<ContentFile> },
}

/// A file in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContentFile {
    /// Its path, with `/`.
    pub path: String,
    /// What is in it. As JSON this is text, or `{"base64": …}`.
    #[serde(with = "serde_bytes")]
    pub contents: Vec<u8>,
}

/// Some of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount {
    /// Its id.
    pub item: Name,
    /// How many.
    pub count: Count,
}

/// A recipe for the planner alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlannerRecipe {
    /// What plans call it.
    pub name: Name,
    /// What one craft uses up.
    pub takes: Vec<Amount>,
    /// What it makes.
    pub gives: Vec<Amount>,
    /// Tools and stations, which must be there and are kept.
    pub needs: Vec<Name>,
    /// What a plan keeps low.
    pub cost: u64,
}

/// A part of the world to draw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    /// One corner, whose deck is the one that is shown.
    pub from: Tile,
    /// The opposite corner.
    pub to: Tile,
    /// The light where no lamp shines, from 0 to 1.
    pub ambient: f32,
    /// An actor through whose eyes to look: only their ghosts show, and walls hide what is behind.
    pub eye: Option<EntityId>,
}

impl Call {
    /// The most ticks of one step. Its events are all kept until it ends.
    pub const MOST_TICKS: Ticks = Ticks(1_000_000);
}

impl From<Command> for Call {
    fn from(command: Command) -> Self {
        Self::Apply { command }
    }
}

impl From<Query> for Call {
    fn from(query: Query) -> Self {
        Self::Ask { query }
    }
}
