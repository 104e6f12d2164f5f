use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::{Problem, limits};

/// The text of one file.
#[derive(Debug, Eq)]
pub struct SourceFile {
    path: String,
    text: String,
    pack: Option<usize>,
    /// Where each line but the first starts, once a line has been asked for.
    lines: OnceLock<Vec<u32>>,
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, &self.text) == (&other.path, &other.text)
    }
}

fn not_utf8(path: &str) -> Problem {
    Problem::error("the file is not UTF-8 text")
        .with_help("save it again with the encoding UTF-8")
        .at(Location::whole_file(path))
}

impl SourceFile {
    /// Decodes a file, which is known in messages as `path`.
    ///
    /// # Errors
    /// If it is too large or not UTF-8.
    pub fn decode(path: &str, bytes: Vec<u8>) -> Result<Arc<Self>, Problem> {
        Self::of_pack(None, path, bytes)
    }

    pub(crate) fn of_pack(
        pack: Option<usize>,
        path: &str,
        bytes: Vec<u8>,
    ) -> Result<Arc<Self>, Problem> {
        if bytes.len() as u64 > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            return Err(Problem::error(format!("the file is over the limit of {limit} MiB"))
                .at(Location::whole_file(path)));
        }
        Self::of_text(pack, path, String::from_utf8(bytes).map_err(|_| not_utf8(path))?)
    }

    pub(crate) fn of_text(
        pack: Option<usize>,
        path: &str,
        mut text: String,
    ) -> Result<Arc<Self>, Problem> {
        // UTF-16 without a byte-order mark is valid UTF-8, but full of zeros.
        if text.contains('\0') {
            return Err(not_utf8(path));
        }
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(Arc::new(Self { path: path.to_owned(), text, pack, lines: OnceLock::new() }))
    }

    /// The path, with `/`, from the folder that was given.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Which of the packs that were loaded has it, counted from 0, if it is a file of prototypes.
    pub fn pack(&self) -> Option<usize> {
        self.pack
    }

    /// The text, without a byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A position among the files of one [`Content`](crate::Content).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(pub(crate) u32);

/// Where a value was written, in short form. [`Content::locate`](crate::Content::locate) makes it
/// readable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub(crate) file: FileId,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// Whether `inner` is written within this.
    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// A file, and usually a stretch of its text. Prints as `path:line`.
#[derive(Clone, PartialEq, Eq)]
pub struct Location {
    file: Arc<SourceFile>,
    bytes: Option<Range<usize>>,
}

impl Location {
    /// The place of `span`, which belongs to a value parsed from `file`.
    pub fn new(file: &Arc<SourceFile>, span: Span) -> Self {
        Self::of_bytes(file, span.start as usize..span.end as usize)
    }

    /// A stretch of a file's text.
    pub fn of_bytes(file: &Arc<SourceFile>, bytes: Range<usize>) -> Self {
        let clamp = |offset| file.text.floor_char_boundary(offset);
        Self {
            file: Arc::clone(file),
            bytes: Some(clamp(bytes.start)..clamp(bytes.end.max(bytes.start))),
        }
    }

    /// A file or folder as a whole.
    pub fn whole_file(path: &str) -> Self {
        Self {
            file: Arc::new(SourceFile {
                path: path.into(),
                text: String::new(),
                pack: None,
                lines: OnceLock::new(),
            }),
            bytes: None,
        }
    }

    /// The file.
    pub fn file(&self) -> &SourceFile {
        &self.file
    }

    /// The stretch of the file's text, unless the whole file is meant.
    pub fn bytes(&self) -> Option<Range<usize>> {
        self.bytes.clone()
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        // As in YAML, a CR ends a line too, unless an LF follows it.
        let (text, breaks) = (&self.file.text, self.file.text.match_indices(['\n', '\r']));
        let ends = breaks.map(|(at, _)| at).filter(|&at| !text[at..].starts_with("\r\n"));
        let starts = || ends.map(|at| at as u32 + 1).collect();
        let start = self.bytes.as_ref().map_or(0, |bytes| bytes.start);
        1 + self.file.lines.get_or_init(starts).partition_point(|&line| line as usize <= start)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bytes {
            Some(_) => write!(f, "{}:{}", self.file.path, self.line()),
            None => f.write_str(&self.file.path),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
