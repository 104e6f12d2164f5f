//! Builds things in a world apart, by the commands that a player would send and with all that it takes
//! supplied. That tells whether a recipe works, what it really takes, and how each stage looks.

mod build;
mod builder;
mod copy;
mod errand;
mod observer;
mod set;
mod site;
mod stages;

pub use build::{BuildOptions, BuildReport, Teardown, build};
pub use builder::{Builder, Failure, Made};
pub(crate) use copy::rehearse_rest;
pub use errand::Supply;
pub use observer::{Observer, Unobserved};
pub use set::Set;
pub use stages::{Stage, stages};
