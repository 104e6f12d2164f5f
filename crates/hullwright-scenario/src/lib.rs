//! Plays worlds without a player: hand-written [`Scenario`]s, and the driver that [`build`]s any
//! recipe by the commands that a player would send.

mod build;
mod builder;
mod observer;
mod play;
mod scenario;
mod set;
mod site;
mod stages;
mod verbs;

pub use build::{BuildOptions, BuildReport, Teardown, build};
pub use builder::Failure;
pub use observer::{Observer, Unobserved};
pub use play::Playback;
pub use scenario::Scenario;
pub use stages::{Stage, stages};

/// The most ticks that a scenario or a build may run: over five days at the usual rate.
pub const TICK_LIMIT: u64 = 10_000_000;
