//! [Hullwright](hullwright) for Bevy: construction, sprites, cargo ducts and planning NPCs, from data files.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_hullwright::prelude::*;
//!
//! fn main() {
//!     App::new().add_plugins((DefaultPlugins, HullwrightPlugin::default())).add_systems(Startup, setup).run();
//! }
//!
//! fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
//!     commands.spawn(Camera2d);
//!     world.apply(WorldCommand::lay_floor("Deck", Tile::new(-4, -3), Tile::new(4, 3)))?;
//!     world.apply(WorldCommand::spawn("Airlock", Tile::new(0, 0)))?;
//!     Ok(())
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | choose content, behaviours and visualizers | [`HullwrightPlugin`], then [`GameContent`] |
//! | change the world | [`Submit`], or [`Simulation`] directly |
//! | hear what happens | [`Happened`], [`Answered`] |
//! | add components to the world's entities | [`Mirrored`], [`View::entity`] |
//! | move an actor with your own controller | [`Controlled`] |
//! | set the light, the deck and whose eyes to use | [`WorldCamera`] |
//! | see what is under the mouse | [`WorldCursor`] |
//! | draw an entity with your own sprite or model | [`WorldSprite`], [`WorldModel`], [`WorldCamera3d`] |
//! | show zones, rooms, networks, or a plan at the cursor | [`Overlays`], [`CursorGhost`] |
//! | order your systems | [`HullwrightSystems`], [`WorldTick`] |

mod content;
mod cursor;
mod draw;
mod mirror;
mod models;
mod overlay;
mod own_sprites;
mod plugin;
mod popup;
mod simulation;
mod sound;
mod view;

pub use content::{ContentLoading, ContentProblems, ContentReloaded, GameContent};
pub use cursor::WorldCursor;
pub use draw::{DrawnFrame, WorldCamera};
pub use hullwright;
pub use mirror::{Controlled, Mirrored};
pub use models::{DeckHeight, WorldCamera3d, WorldModel};
pub use overlay::{CursorGhost, Overlays};
pub use own_sprites::WorldSprite;
pub use plugin::{HullwrightPlugin, HullwrightSystems, WorldTick};
pub use popup::{Popup, ShowPopup};
pub use simulation::{Answered, Happened, Simulation, Submit};
pub use sound::PlaySound;
pub use view::{TILE, View, ViewChanged};

/// The names that most games need, of which none clashes with Bevy's prelude.
pub mod prelude {
    pub use hullwright::view::Place;
    pub use hullwright::world::crew::Goal;
    pub use hullwright::world::prelude::*;
    pub use hullwright::world::{
        Act, Command as WorldCommand, Event as WorldEvent, HANDS, Refusal, Switch,
    };
    pub use hullwright::{Count, Direction, EntityId, Name as Id, Position, Tile};

    pub use crate::{
        Answered, Controlled, CursorGhost, GameContent, Happened, HullwrightPlugin,
        HullwrightSystems, Mirrored, Overlays, ShowPopup, Simulation, Submit, TILE, View,
        WorldCamera, WorldCamera3d, WorldCursor, WorldModel, WorldSprite, WorldTick,
    };
}
