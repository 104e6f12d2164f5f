//! The kernel of a Hullwright world: entities, slots, space, timers, the journal, the view stream and
//! snapshots. What makes it a game comes from [systems](system) and [behaviours](behaviour).
//!
//! A [`World`] changes only by commands and ticks, and answers with events and refusals. The same
//! [`Rules`], seed and commands always give the same [hash](WorldState::hash).
//!
//! | To | See |
//! |---|---|
//! | run a world | [`World`] |
//! | look at it | [`WorldState`], [`EntityRef`], [`ItemRef`] |
//! | read the compiled content | [`rules`] |
//! | add a component, an action or a condition | [`Registry`], [`behaviour`] |
//! | add a system with its own state, commands and events | [`system`] |
//! | have actors take time over something | [`work`] |

pub mod behaviour;
mod hooks;
pub mod limits;
mod ops;
mod registry;
pub mod rules;
mod state;
mod storage;
pub mod system;
mod type_map;
pub mod work;
mod world;

pub use hullwright_core::view::HANDS;
pub use registry::{Factory, Reader, Registry};
pub use rules::Rules;
pub use state::{EntityRef, INVENTORY, ItemRef, TileRef, WorldState};
pub use storage::layout_log::LayoutVersion;
pub use storage::slots::{Items, SlotId};
pub use world::{Entry, World};
