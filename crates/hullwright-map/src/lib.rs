//! The maps of Space Station 14, in its formats 3 to 7: grids with their tiles and decals, and entities with their overrides.
//!
//! [`Map::read`] reads a file, and [`Map::lay_out`] puts it into a world.

mod grid;
mod lay_out;
pub mod limits;
mod map;
mod migrations;
mod rebuild;
mod references;

pub use grid::{Decal, Grid, MapTile};
pub use lay_out::Layout;
pub use map::{Map, MapEntity, Uid};
pub use migrations::Migrations;
pub use rebuild::{Obstacle, Part, PartKind, Rebuild, with_placers};
pub use references::references;
