//! The cargo library, through its public API.

mod agreement;
mod failures;
mod game;
mod machines;
mod model;
mod rules;
