//! Reads the declarations of C# source files, with no build.
//!
//! Nearly all of a game's code is methods, which say nothing of its data. So a file is first skimmed for an
//! [`Outline`], and the parser, tree-sitter, is shown only the parts that declare types and their data.
//!
//! ```
//! use hullwright_csharp::Outline;
//!
//! let outline = Outline::of("class Lamp : Fixture { void Light() { Say(\"lamp-on\"); } }");
//! assert_eq!((outline.heads[0].name.as_str(), outline.heads[0].bases[0].as_str()), ("Lamp", "Fixture"));
//! assert_eq!(outline.strings.len(), 1);
//! ```

mod declarations;
mod doc_comment;
mod lexer;
mod outline;
#[cfg(all(feature = "parser", not(target_family = "wasm")))]
mod parse;

pub use declarations::{
    Argument, Attribute, Declarations, Member, TypeDeclaration, TypeName, TypeSort,
};
pub use doc_comment::doc_comment;
pub use lexer::arguments;
pub use outline::{Head, Outline};
