//! The ship-building phase: a shop, a ship whose rooms take systems and whose tiles take crew, undo, saving,
//! and the way to battle and back. It needs no window.
//!
//! A [`Shipyard`] works on the same [`World`](hullwright_world::World) as the rest of a game, which it is
//! lent for each call. [Publish](Shipyard::publish) input and requests, and [update](Shipyard::update)
//! it once a frame to get all that followed.

mod battle;
mod builder;
mod bus;
mod catalogue;
mod deals;
mod denial;
mod event;
mod ledger;
mod machine;
mod records;
mod schema;
mod shop;
mod targets;
mod yard;

pub use battle::Aftermath;
pub use catalogue::{Catalogue, Merchandise, Offer, Room, Shelf, Ship, Shop};
pub use denial::Denial;
pub use event::{BuildingEvent, InputEvent, PhaseEvent, StateUpdate};
pub use ledger::{Accounts, Credits};
pub use machine::{Action, Held, State};
pub use records::{CREDITS, CREW, CrewRecord, ROOMS, RoomRecord};
pub use schema::describe;
pub use shop::Listing;
pub use targets::{Highlights, Preview, RoomLight, Target};
pub use yard::{OpenError, Shipyard};
