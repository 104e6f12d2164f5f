use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use hullwright_core::{Name, closest};

use crate::Location;

/// The most bytes of a line that are shown on either side of a place.
const EXCERPT: usize = 2000;

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Suspicious, or beyond what this engine knows.
    Warning,
    /// The game would refuse it, or something was left out because of it.
    Error,
}

/// Something wrong with a file. Prints as a report with an excerpt of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Error or warning.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Where.
    pub location: Option<Location>,
    /// The word that looks mistyped, if changing it is all that the problem takes.
    pub slip: Option<Slip>,
}

/// A word that was probably meant to be another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// What is written.
    pub typed: Name,
    /// What would be right.
    pub meant: Name,
}

impl Problem {
    /// An error, as yet without a place.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            location: None,
            slip: None,
        }
    }

    /// A warning, as yet without a place.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Says where it is.
    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), slip: None, ..self }
    }

    /// Adds a "did you mean".
    #[must_use]
    pub fn meaning(self, typed: &str, meant: &str) -> Self {
        let slip = Some(Slip { typed: typed.into(), meant: meant.into() });
        Self { slip, ..self.with_help(format!("did you mean `{meant}`?")) }
    }

    /// Adds a "did you mean" if one of `known` is close to `typed`.
    #[must_use]
    pub fn suggesting(self, typed: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        match closest(typed, known) {
            Some(meant) => self.meaning(typed, meant.as_ref()),
            None => self,
        }
    }

    /// The bytes of its file to replace, and the word to put there. There are none unless its place starts with just the mistyped word.
    pub fn fix(&self) -> Option<(Range<usize>, Name)> {
        let (Slip { typed, meant }, at) = (self.slip?, self.location.as_ref()?);
        let is_of_word = |c: char| c.is_alphanumeric() || "_-./".contains(c);
        let text = at.file().text();
        let word = text.get(at.bytes()?.start..)?.trim_start_matches(['"', '\'']);
        let word = word.strip_prefix("!type:").unwrap_or(word);
        let start = text.len() - word.len();
        // Any other word might need quotes.
        (!word.strip_prefix(typed.as_str())?.starts_with(is_of_word)
            && meant.chars().all(is_of_word))
        .then(|| (start..start + typed.len(), meant))
    }

    /// What tells it from other problems across edits: its file and its message. Lines move with every edit.
    pub fn identity(&self) -> (Option<&str>, &str) {
        (self.location.as_ref().map(|at| at.file().path()), &self.message)
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The report, with ANSI colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(location) = &self.location {
            let (path, text) = (location.file().path(), location.file().text());
            group = match location.bytes() {
                Some(bytes) => {
                    // The first line is enough to find a value that has many, and a part of a line that is very long.
                    let near = text.floor_char_boundary(bytes.start.saturating_sub(EXCERPT))
                        ..text.floor_char_boundary(bytes.start + EXCERPT);
                    let start = text[near.start..bytes.start]
                        .rfind(['\r', '\n'])
                        .map_or(near.start, |at| near.start + at + 1);
                    let end = text[bytes.start..near.end]
                        .find(['\r', '\n'])
                        .map_or(near.end, |at| bytes.start + at);
                    let marked = text[bytes.start..bytes.end.min(end)].trim_end();
                    let mark = AnnotationKind::Primary
                        .span(bytes.start - start..bytes.start - start + marked.len());
                    group.element(
                        Snippet::source(&text[start..end])
                            .line_start(location.line())
                            .path(path)
                            .annotation(mark)
                            .fold(false),
                    )
                }
                None => group.element(Origin::path(path)),
            };
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Problem {}
