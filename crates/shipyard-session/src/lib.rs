//! The rules and content of the game Shipyard.
//!
//! A player sends a [`Session`](session::Session) [requests](protocol::Request), and sees only the world's view stream
//! and a [`Board`](protocol::Board). So the window is the same for one who plays alone, hosts or joins.

#![expect(missing_docs, reason = "only the game and its tests use these names")]

mod battle;
pub mod designs;
mod packs;
pub mod protocol;
pub mod session;
mod ship;

pub use packs::{campaign_pack, players_pack};
