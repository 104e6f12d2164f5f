//! Plays worlds without a player, from hand-written [`Scenario`]s. The driver that [`build`]s any recipe
//! is here too, from [`hullwright_world::rehearsal`].

mod play;
mod scenario;
mod verbs;

pub use hullwright_world::rehearsal::{
    BuildOptions, BuildReport, Failure, Observer, Stage, Teardown, Unobserved, build, stages,
};
pub use play::Playback;
pub use scenario::Scenario;
