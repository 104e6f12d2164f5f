//! Tools for authors of content. They show what the libraries work out, and hold no rule of their own.
//!
//! | Module | Its job |
//! |---|---|
//! | [`site`] | A manual as static pages and JSON |
//! | [`diagram`] | A construction graph as SVG, Mermaid or DOT |
//! | [`diff`] | What changed in meaning between two versions of some content |
//! | [`lsp`] | A language server |
//! | [`watch`] | Waiting for content to be saved |
//!
//! ```
//! use hullwright::prelude::*;
//! use hullwright_tools::diagram::Diagram;
//!
//! let rules = hullwright::load(&[hullwright::built_in_pack()]);
//! let presenter = hullwright_tools::Presenter::new(&rules, rules.locale("en-US"));
//! let diagram = Diagram::new(&presenter, rules.graph("Furniture").unwrap());
//! assert!(diagram.mermaid().contains("crate"));
//! ```

pub mod diagram;
pub mod diff;
#[cfg(feature = "editor")]
pub mod lsp;
mod presenter;
pub mod site;
#[cfg(feature = "editor")]
pub mod watch;

pub use presenter::{Portrait, Presenter};
