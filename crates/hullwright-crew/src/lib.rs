//! NPCs who take jobs, work out how to do them, and do them by the acts that a player has.
//!
//! A job is [posted](hullwright_protocol::Command::Assign) on the entity that it is about. A crew
//! member takes the most urgent one that can be done and others like it nearby, reserves all that the
//! plan for them uses, and runs the plan's behaviour tree. A job that nobody can do sleeps on its cause,
//! and crew with nothing to do sleep until there is a job for them.
//!
//! [`register`] adds the system to a registry, and the traits in [`prelude`] show what crew are
//! doing. [`planning`] has the recipes that they plan with, which a game can also ask by itself.

mod agent;
mod board;
mod capacity;
mod choose;
mod closing;
mod demand;
mod duties;
mod ext;
mod extend;
mod filing;
mod floors;
mod goals;
mod items;
mod jobs;
mod limiter;
pub mod limits;
mod members;
mod needed;
mod notice;
pub mod planning;
mod reach;
mod records;
mod schema;
mod sleep;
mod state;
mod status;
mod stockpile;
mod supply;
mod system;

pub use agent::{Pause, Step, Worker};
pub use board::JobRef;
pub use duties::WorkPermit;
pub use extend::CustomGoal;
pub use hullwright_protocol::{
    Duties, Goal, JobId, Priority, Repeat, Request, Stall, StockLimits, Storage, Traits, WorkType,
    Zone, ZoneId,
};
pub use status::{JobStatus, Status};
pub use system::register;

/// The traits that add crew's methods to the kernel's types.
pub mod prelude {
    pub use crate::ext::{CrewDef, CrewEntity, CrewWorld};
    pub use crate::extend::CrewRegistry;
    pub use crate::planning::CrewRules;
}
