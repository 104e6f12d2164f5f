//! Where actors can walk: connected areas, rooms, routes, and the walking itself.
//!
//! [`WorldState::map`](prelude::NavigationWorld::map) gives a [`Map`] that is always up to date. It is made
//! when it is first asked for, and after that a change costs only what it touches.
//! [`Command::Walk`](hullwright_protocol::Command::Walk) sends any actor along a route.

mod cell;
mod content;
mod cordon;
mod map;
mod system;
mod walker;

pub use cell::{Obstruction, is_door, lets_through, opens_by_hand};
pub use map::{Area, Cut, Distances, Effort, Map, Route, distance, span};
pub use system::{WalkEnded, register};
pub use walker::{Stride, Walker};

/// The traits that add this crate's methods to the kernel's types.
pub mod prelude {
    pub use crate::cordon::CordonWorld;
    pub use crate::map::NavigationWorld;
    pub use crate::system::NavigationEntity;
}
