//! What goes into a Hullwright world and what comes out, as plain data: [`Command`]s, [`Event`]s,
//! [`Refusal`]s and [`Snapshot`]s.
//!
//! A client, a save store or a replay tool needs no more than this crate to speak of a world. A game
//! adds commands, events and refusals of its own by implementing [`Custom`].

mod cargo;
mod colony;
mod command;
mod custom;
mod error;
mod event;
mod filter;
mod format;
mod format1;
mod item;
mod job;
mod message;
mod need;
mod priority;
pub mod records;
mod refusal;
mod requirement;
mod stored;
mod switch;
mod trigger;

pub use cargo::{Refit, Setting, Ware};
pub use colony::{Duties, Repeat, StockLimits, Storage, WorkType, Zone, ZoneId};
pub use command::{Act, Command, Outcome};
pub use custom::{Custom, CustomRefusal, Payload, PlayerMessage};
pub use error::{DataError, Limit, RecipeFault, RestoreError};
pub use event::{Audience, Event, Interruption, Loss, Sound};
pub use filter::{Filter, ItemFacts, ItemFilter, Whitelist};
pub use item::{Attached, Good, Solution};
pub use job::{Goal, JobId, Request, Stall, Traits};
pub use message::LOCALE;
pub use need::{Need, Shortage, Want, Wanted};
pub use priority::Priority;
pub use records::{Header, RegionSnapshot, Settings, Snapshot, StateHash};
pub use refusal::Refusal;
pub use requirement::{Requirement, SiteRule, Unmet};
pub use stored::{EntityData, Stored};
pub use switch::{Switch, Switches};
pub use trigger::Trigger;
