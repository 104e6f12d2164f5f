//! An engine for building things in games. Data files describe what can be built and how; a
//! deterministic [`World`](world::World) plays them, and knows nothing of any game engine.
//!
//! ```
//! use hullwright::prelude::*;
//!
//! let mut world = World::new(hullwright::load(&[hullwright::built_in_pack()]));
//! let (here, site) = (Tile::new(0, 0), Tile::new(1, 0));
//! world.apply(Command::lay_floor("Plating", here, site))?;
//! let builder = world.create(Command::spawn_actor(here))?;
//! world.apply(Command::spawn_stack("SteelSheet", 10, Place::Inside(builder, HANDS.into())))?;
//!
//! let plan = Act::PlaceGhost { recipe: "Wall".into(), at: site.centre(), facing: Direction::South };
//! let ghost = world.create(Command::Act { user: builder, act: plan })?;
//! world.act(builder, Act::Use { target: ghost })?;
//! world.run(Ticks(40));
//!
//! let girder = world.anchored_on(site).next().unwrap();
//! assert_eq!(girder.to_string(), "Girder@girder");
//! # Ok::<(), Refusal>(())
//! ```
//!
//! | Module | Its job |
//! |---|---|
//! | [`content`] | Files to prototypes, with inheritance and source positions |
//! | [`world`] | Rules, the simulation, construction, and the traits for extending it |
//! | [`sprite`] | Appearance data to layers, and layers to pixels |
//! | [`cargo`] | Ducts and machines over slots of your own; [`world::cargo`] has them in a world |
//! | [`plan`] | Least-cost plans and behaviour trees over recipes of your own; [`world::crew`] runs them |
//! | [`save`] | Typed values and whole worlds, in save slots |
//! | [`shipyard`] | The ship-building phase: shop, rooms, crew, undo and battle |
//! | [`pictures`] | An entity as it spawns, and films of scenarios |
//! | [`overlay`] | Zones, rooms, networks and plans, as layers to draw over a world |
//! | [`scenario`] | Scripts that test content, and the driver that builds any recipe |
//! | [`check`] | Finds faults in content |
//! | [`ss14`] | What only Space Station 14 has |
//!
//! # Features
//!
//! All are on by default. With `default-features = false` a server still has content, the world with all
//! its systems, snapshots, [replays](world::replay), the planner and the built-in pack.
//!
//! | Feature | Adds | Also turns on |
//! |---|---|---|
//! | `save` | [`save`], with the store `redb` | |
//! | `sprite` | [`sprite`], [`pictures`] and [`overlay`], with the image codecs | |
//! | `shipyard` | [`shipyard`] | `save` |
//! | `scenario` | [`scenario`] and [`tour`] | `shipyard`, `save` |
//! | `check` | [`check`] | all the others |

// The tables above link to modules that a feature may leave out, and `check` turns on every feature.
#![cfg_attr(not(feature = "check"), allow(rustdoc::broken_intra_doc_links))]

#[cfg(feature = "sprite")]
mod map_picture;
#[cfg(feature = "sprite")]
pub mod overlay;
mod pack;
#[cfg(feature = "sprite")]
pub mod pictures;
#[cfg(feature = "sprite")]
mod time_lapse;

use std::sync::Arc;

pub use hullwright_cargo as cargo;
#[cfg(feature = "check")]
pub use hullwright_check as check;
pub use hullwright_content as content;
pub use hullwright_core::*;
pub use hullwright_map as map;
pub use hullwright_plan as plan;
#[cfg(feature = "save")]
pub use hullwright_save as save;
#[cfg(feature = "scenario")]
pub use hullwright_scenario as scenario;
#[cfg(feature = "shipyard")]
pub use hullwright_shipyard as shipyard;
#[cfg(feature = "sprite")]
pub use hullwright_sprite as sprite;
pub use hullwright_ss14 as ss14;
pub use hullwright_world as world;
#[cfg(feature = "scenario")]
pub use pack::tour;
pub use pack::{built_in_files, built_in_pack};

use crate::content::{Content, Pack};
use crate::world::{Registry, Rules, StandardRegistry};

/// The names that most programs need.
pub mod prelude {
    pub use crate::content::{Content, Locale, Pack};
    pub use crate::view::Place;
    pub use crate::world::crew::Goal;
    pub use crate::world::prelude::*;
    pub use crate::world::{
        Act, Command, EntityData, EntityRef, Event, Good, HANDS, Refusal, Registry, Rules, Switch,
        World, WorldState,
    };
    pub use crate::{
        Count, Direction, EntityId, Name, Position, Quantity, Seconds, Tick, Ticks, Tile,
    };
}

/// Every behaviour that Hullwright has, Space Station 14's included. Add a game's own to it.
pub fn registry() -> Registry {
    let mut registry = Registry::standard();
    ss14::register(&mut registry);
    registry
}

/// Loads packs, of which later ones add to earlier ones, and compiles them with [`registry`].
///
/// This never fails: what could not be loaded is listed in [`Rules::problems`].
pub fn load(packs: &[Pack]) -> Arc<Rules> {
    Arc::new(Rules::compile(Content::load(packs), &registry()))
}
