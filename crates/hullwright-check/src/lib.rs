//! Finds faults in content: broken graphs, missing pictures and text, and loops that make something from nothing.
//!
//! ```
//! use std::sync::Arc;
//! use hullwright_check::Checker;
//! use hullwright_content::{Content, Pack};
//! use hullwright_world::{Registry, Rules, StandardRegistry};
//!
//! let pack = Pack::from_yaml("- {type: entity, id: Stool, parent: Set}\n- {type: entity, id: Seat}");
//! let rules = Arc::new(Rules::compile(Content::load(&[pack]), &Registry::standard()));
//! let findings = Checker::new(&rules).check();
//! assert_eq!(findings[0].kind.name, "unknown-prototype");
//! assert_eq!(findings[0].problem.help.as_deref(), Some("did you mean `Seat`?"));
//! ```

mod assets;
mod baseline;
mod checker;
mod damage_states;
mod economy;
mod finding;
mod graphs;
mod kinds;
mod literals;
mod maps;
mod markup;
mod near;
mod patterns;
mod pictures;
mod survey;

pub use assets::Assets;
pub use baseline::Baseline;
pub use checker::{Checker, Unchecked};
pub use finding::{Charge, Finding};
pub use kinds::{KINDS, Kind};
pub use literals::{Literal, Named};
pub use patterns::MessagePattern;
