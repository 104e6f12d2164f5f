//! The parts of the protocol that are used. Columns count UTF-16 units.

use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Start {
    pub(super) root_uri: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Document {
    pub(super) uri: String,
    pub(super) version: Option<i64>,
    pub(super) text: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Replacement {
    pub(super) text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Edit {
    pub(super) text_document: Document,
    #[serde(default)]
    pub(super) content_changes: Vec<Replacement>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cursor {
    pub(super) text_document: Document,
    pub(super) position: Position,
    #[serde(default)]
    pub(super) context: Context,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Selection {
    pub(super) text_document: Document,
    pub(super) range: Range<Position>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Context {
    pub(super) include_declaration: bool,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Position {
    line: usize,
    character: usize,
}

impl Position {
    fn at(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self { line: before.matches('\n').count(), character: line.encode_utf16().count() }
    }

    pub(super) fn line(self) -> usize {
        self.line
    }

    /// One that is past the end of its line is at that end.
    pub(super) fn offset(self, text: &str) -> usize {
        let start: usize = text.split_inclusive('\n').take(self.line).map(str::len).sum();
        let (line, mut units) = (text[start..].lines().next().unwrap_or_default(), 0);
        let is_before = |c: &char| {
            units += c.len_utf16();
            units <= self.character
        };
        start + line.chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
    }
}

/// The first line of a stretch, which is enough to find a value that has many.
pub(super) fn range(text: &str, bytes: Range<usize>) -> Value {
    let line =
        text.get(bytes.clone()).and_then(|all| all.lines().next()).unwrap_or_default().trim_end();
    json!({"start": Position::at(text, bytes.start), "end": Position::at(text, bytes.start + line.len())})
}

pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub(super) fn uri_of(path: PathBuf) -> Option<String> {
    // Parsing it again takes out each `..`.
    Some(Url::parse(Url::from_file_path(path).ok()?.as_str()).ok()?.into())
}
