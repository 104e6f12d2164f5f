//! The client's side: from appearance data to layers, and from layers to pixels. It knows no world.
//!
//! ```text
//! ViewBatch ──> Scene ──(visualizers)──> Sprite ──(time)──> Frame of DrawLayers ──> any renderer
//! ```
//!
//! [`Art`] holds what prototypes look like. A [`Scene`] follows a world's view stream, and a
//! [`Figure`] is one entity on its own. Both resolve to a [`Frame`], which [`render`] draws in software.

pub mod animation;
mod art;
mod clip;
mod colour;
mod figure;
mod frame;
mod layer;
pub mod limits;
mod look;
pub mod render;
mod resolve;
mod rsi;
mod scene;
mod schema;
mod smooth;
mod sprite;
mod textures;
pub mod visualizer;

pub use art::Art;
pub use clip::Clip;
pub use colour::Colour;
pub use figure::Figure;
pub use frame::{Area, DrawLayer, Frame, Light, LightMap, Picture, Texels};
pub use glam::{DAffine2, DVec2};
pub use image::RgbaImage;
pub use layer::{Layer, Patch, Playback, Turning};
pub use look::Look;
pub use rsi::{Facing, Rsi, RsiState};
pub use scene::{Camera, Decal, Ground, Scene, TileLook};
pub use schema::describe;
pub use sprite::{Depth, Lamp, Sprite};
pub use textures::Textures;
