//! Turns content files into an immutable [`Content`]: prototypes with their inheritance resolved,
//! every value with the place where it was written, and a list of [`Problem`]s.
//!
//! Nothing is typed here. Scalars stay text until a reader asks for a number, and kinds, components
//! and fields that nobody reads are kept all the same.
//!
//! ```
//! use hullwright_content::{Content, Pack};
//!
//! let content = Content::load(&[Pack::from_yaml(
//!     "
//! - {type: entity, id: Seat, abstract: true, name: seat}
//! - {type: entity, id: Stool, parent: Seat}
//! ",
//! )]);
//! let name = content.get("entity", "Stool").unwrap().fields().get("name").unwrap();
//! assert_eq!(name.text().unwrap(), "seat");
//! assert_eq!(content.locate(name.span()).line(), 2);
//! ```

mod budget;
mod code;
mod colour;
mod content;
mod declaration;
mod digest;
mod edit;
mod eras;
mod file;
mod index;
mod inherit;
pub mod limits;
mod listing;
mod load;
mod locale;
mod minecraft;
mod node;
mod optional;
mod pack;
mod patch;
mod path_list;
mod problem;
mod prototype;
mod read;
mod rewrite;
pub mod schema;
mod source;
mod variants;
mod yaml;

pub use code::{Code, CodeFile, Side};
pub use colour::parse_colour;
pub use content::Content;
pub use digest::ContentDigest;
pub use eras::facts::{FieldName, RENAMES, Rename};
pub use eras::{Eras, IgnoredField, Rule, Spelling};
pub use file::{Location, SourceFile, Span};
pub use locale::{Argument, Definition, Locale, Message, Piece, strip_markup};
pub use node::{Entry, Node, Shape};
pub use pack::{Pack, PackError};
pub use problem::{Problem, Severity, Slip};
pub use prototype::Prototype;
pub use read::{FromNode, Image, ValueError, ValueFault};
pub use source::{Folder, MemoryFiles, Source};
pub use yaml::parse_documents;
