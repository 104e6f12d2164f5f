//! Builds things in a world apart, by the commands that a player would send and with all that it takes
//! supplied. That tells whether a recipe works, what it really takes, and how each stage looks.

mod build;
mod builder;
mod copy;
mod errand;
mod failure;
mod observer;
mod sandbox;
mod site;
mod stage;
mod stages;

pub use build::{BuildOptions, BuildReport, Teardown, build};
pub use builder::{Builder, MoveMade};
pub use copy::{rehearse_from, rehearse_rest};
pub use errand::Supply;
pub use failure::Failure;
pub use observer::{Observer, Unobserved};
pub use sandbox::Sandbox;
pub use stage::Stage;
pub use stages::stages;
