//! Construction: how entities move along their graphs, and the text that explains it to players.
//!
//! See [`Rules::guide`](crate::Rules::guide), [`EntityRef::examine`](crate::EntityRef::examine)
//! and [`Menu`].

mod click;
mod examine;
mod ghost;
mod guide;
mod initial;
mod menu;
mod node_change;
mod queue;

pub use click::Route;
pub use guide::{Bill, GuideLine};
pub(crate) use initial::ingredients;
pub use menu::{Menu, MenuEntry};
pub(crate) use queue::Queued;
