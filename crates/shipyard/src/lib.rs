//! The game Shipyard.
//!
//! A [`Session`](session::Session) has all the rules. A player sends it [requests](protocol::Request), and sees only the world's view
//! stream and a [`Board`](protocol::Board). So the window is the same for one who plays alone, hosts or joins.

#![expect(missing_docs, reason = "this is a program, and only its tests use these names")]

mod app;
mod battle;
mod blueprints;
mod console;
mod link;
pub mod net;
pub mod protocol;
pub mod session;
mod ui;

pub use app::run;
