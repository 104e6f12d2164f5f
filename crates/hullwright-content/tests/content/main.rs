//! Loading, through the public API.

mod budget;
mod digest;
mod eras;
mod files;
mod inheritance;
#[cfg(unix)]
mod links;
mod locale;
mod partials;
mod readers;
mod values;
mod variants;

use hullwright_content::{Content, MemoryFiles, Pack};

fn pack(files: &[(&str, &str)]) -> Pack {
    Pack::new(files.iter().copied().collect::<MemoryFiles>())
}

/// Content that must be clean.
fn load(yaml: &str) -> Content {
    let content = Content::load(&[Pack::from_yaml(yaml)]);
    assert_eq!(content.problems(), []);
    content
}

/// One component of an entity as a game reads it, on one line.
fn component(content: &Content, id: &str, name: &str) -> String {
    content.get("entity", id).unwrap().component(name).unwrap().to_string()
}
