//! The game Shipyard: its window, its console and its network. The rules are in `shipyard-session`.

#![expect(missing_docs, reason = "this is a program, and only its tests use these names")]

mod app;
mod console;
mod link;
pub mod net;
mod ui;

pub use app::run;
use shipyard_session::{designs, protocol, session};
