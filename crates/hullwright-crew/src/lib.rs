//! NPCs who take jobs, work out how to do them, and do them by the acts that a player has.
//!
//! A job is [posted](hullwright_protocol::Command::Assign) on the entity that it is about. A crew
//! member takes the most urgent one in range that can be done, reserves all that the plan for it
//! uses, and runs the plan's behaviour tree. One with nothing to do sleeps until something near
//! changes.
//!
//! [`register`] adds the system to a registry, and the traits in [`prelude`] show what crew are
//! doing. [`planning`] has the recipes that they plan with, which a game can also ask by itself.

mod agent;
mod board;
mod choose;
mod ext;
mod flood;
mod items;
mod jobs;
pub mod limits;
mod map;
mod members;
mod offers;
pub mod planning;
mod records;
mod state;
mod status;
mod survey;
mod system;
mod wake;

pub use board::JobRef;
pub use hullwright_protocol::{Goal, JobId, Priority, Request, Stall, Traits};
pub use status::{JobStatus, Status};
pub use system::register;

/// The traits that add crew's methods to the kernel's types.
pub mod prelude {
    pub use crate::ext::{CrewDef, CrewEntity, CrewWorld};
    pub use crate::planning::CrewRules;
}
