//! The vocabulary that every Hullwright crate shares: names, ids, units of time, space and amount,
//! and the [view stream](view) by which a world tells its clients what can be seen.
//!
//! Everything here is plain data, and no arithmetic uses floating point.

mod amount;
pub mod appearance;
mod face;
mod footprint;
mod id;
mod interner;
mod name;
pub mod packed;
mod space;
mod time;
mod value;
pub mod view;
pub mod wire;

pub use amount::{Count, Decimal, Kelvin, NotANumber, Quantity};
pub use face::{Face, Faces};
pub use footprint::{Footprint, Rect};
pub use id::{EntityId, GridId};
pub use name::{Name, NameMap, closest};
pub use space::{Angle, Direction, GridPose, Length, Position, Region, Tile};
pub use time::{Seconds, Tick, TickRate, Ticks};
pub use value::Value;
