//! The one layer under Godot, C, C# and the browser. A [`Host`] answers each [`Call`] with a [`Reply`], and both are
//! plain data, as [bytes](Host::call_bytes) or as [JSON](Host::call_json). It holds no rule of the game.
//!
//! ```
//! let mut host = hullwright_host::Host::default();
//! host.call_json(r#"{"type": "load_content"}"#);
//! let reply = host.call_json(r#"{"type": "spawn", "prototype": "Girder", "place": [1, 0]}"#);
//! assert!(reply.contains(r#""type":"spawned""#));
//! ```
//!
//! The [`schema`] is worked out from the Rust types, so bindings that are generated from it cannot drift.

mod call;
mod content;
mod drawing;
mod error;
mod host;
pub mod plain;
mod planner;
mod query;
mod reply;
pub mod schema;
pub mod scripts;

pub use call::{Amount, Call, ContentFile, PackSource, PlannerRecipe, Query, Viewport};
pub use error::HostError;
pub use host::Host;
pub use reply::{
    Craft, EntityInfo, Failure, Finding, Item, JobInfo, Layer, Moved, Pixels, PlanStatus,
    RecipeInfo, Reply, Requisite,
};
