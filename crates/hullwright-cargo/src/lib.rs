//! Ducts, routes and machines that move items between slots. It is usable alone: the slots and what
//! is in them belong to a [`Host`].
//!
//! ```
//! use hullwright_cargo::{Block, Count, Face, Group, Network, Role, Settings, Shelves, Tile};
//!
//! let (mut shelves, mut network) = (Shelves::new(Count(64)), Network::new(Settings::default()));
//! let (source, target) = (shelves.add(1), shelves.add(1));
//! shelves.set(source[0], Some(("ore", Count(10))));
//!
//! let end = |role, slots, face| Block::new([Group::new("items", role, slots)]).with_face(face, "items");
//! network.place_block(&mut shelves, Tile::new(0, 0), end(Role::Output, source, Face::East))?;
//! network.place_duct(&mut shelves, Tile::new(1, 0))?;
//! network.place_block(&mut shelves, Tile::new(2, 0), end(Role::Input, target.clone(), Face::West))?;
//!
//! (0..60).for_each(|_| network.tick(&mut shelves));
//! assert_eq!(shelves.get(target[0]), Some(("ore", Count(3))));
//! # Ok::<(), hullwright_cargo::CargoError>(())
//! ```
//!
//! A tick costs only the transfers that happen. A face that cannot give goes to sleep until one of
//! the slots that it waits on is written, so the host must [say](Network::slot_changed) when it
//! writes one itself.

mod block;
mod display;
mod error;
mod host;
mod machine;
mod network;
mod shelves;
mod status;
mod transfer;

pub use block::{Block, Group, Role, Side};
pub use display::{Display, DisplayChanges, Width};
pub use error::CargoError;
pub use host::{Host, Link, SlotId};
pub use hullwright_core::{Count, Face, Faces, GridId, Name, Region, Tick, Ticks, Tile};
pub use machine::{Hand, Machine, MachineKind, Setting};
pub use network::{Network, SavedBlock, SavedNetwork, SavedPiece, Settings, Stats};
pub use shelves::Shelves;
pub use status::Status;
