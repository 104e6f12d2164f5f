//! Saves values of any serialisable type by key, in numbered slots. It is usable alone; the feature
//! `world` adds whole Hullwright worlds.
//!
//! ```
//! use hullwright_save::{Key, SaveError, Store};
//!
//! const CREDITS: Key<u64> = Key::new("credits");
//! const CREW: Key<Vec<String>> = Key::new("crew");
//!
//! // A game opens `Saves::of_game("my-game")?.open(Slot(0))?`.
//! let mut store = Store::in_memory();
//! store.edit(CREDITS, |credits| *credits += 200)?;
//! store.act(|action| {
//!     *action.edit(CREDITS)? -= 45;
//!     action.edit(CREW)?.push("cook".into());
//!     Ok::<_, SaveError>(())
//! })?;
//! assert_eq!((*store.load(CREDITS)?, store.load(CREW)?.len()), (155, 1));
//! # Ok::<(), SaveError>(())
//! ```
//!
//! What is loaded cannot be changed, so a change cannot be lost for want of writing it back:
//!
//! ```compile_fail,E0596
//! let store = hullwright_save::Store::in_memory();
//! store.load::<Vec<u8>>("crew").unwrap().push(1);
//! ```

mod action;
mod error;
mod file;
mod key;
mod slots;
mod store;
mod value;
#[cfg(feature = "world")]
mod world;

pub use action::Action;
pub use error::{Cause, SaveError};
pub use key::Key;
pub use slots::{Saves, Slot};
pub use store::Store;
pub use value::Loaded;
#[cfg(feature = "world")]
pub use world::WorldSave;

/// The version of the format that is written. A save of a later one is refused, and one of an
/// earlier one is marked with this by its first write.
pub const FORMAT: u32 = 2;
