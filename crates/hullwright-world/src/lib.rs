//! Compiles content and a [`Registry`] of behaviours into [`Rules`], and simulates a [`World`].
//!
//! A world changes only by [`Command`]s and ticks. It answers with [`Event`]s and [`Refusal`]s, and
//! the same rules, seed and commands always give the same [hash](WorldState::hash).
//!
//! | To | See |
//! |---|---|
//! | run a world | [`World`], [`Command`], [`Act`], [`Event`] |
//! | look at it | [`WorldState`], [`EntityRef`], [`ItemRef`] |
//! | read the compiled content | [`rules`] |
//! | show guides and a menu | [`construction`] |
//! | lay ducts and set up machines | [`cargo`] |
//! | make things at stations | [`station`] |
//! | find out how to get something | [`planning`] |
//! | have NPCs do the work | [`crew`] |
//! | add actions, conditions, steps and components | [`behaviour`], [`Registry`] |
//! | ask what to do next | [`solver`], [`rehearsal`] |

pub mod behaviour;
mod builtin;
pub mod cargo;
mod command;
pub mod construction;
pub mod crew;
mod event;
pub mod limits;
pub mod mechanisms;
pub mod planning;
mod refusal;
mod registry;
pub mod rehearsal;
pub mod rules;
pub mod solver;
mod state;
pub mod station;
mod switch;
mod world;

pub use command::{Act, Command, Outcome};
pub use event::{Audience, Event, Good, Interruption, Loss, Sound};
pub use refusal::Refusal;
pub use registry::{Reader, Registry};
pub use rules::Rules;
pub use state::{
    Attached, EntityData, EntityRef, HANDS, Header, INVENTORY, ItemRef, RegionSnapshot,
    RestoreError, SlotId, Snapshot, Solution, StateHash, WorldState,
};
pub use switch::{Switch, Switches};
pub use world::{Settings, World};
