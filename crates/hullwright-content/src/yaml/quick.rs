//! A reader for the plain YAML that nearly all prototypes are written in, several times as fast as a
//! full parser: a block list or the mapping of a map, one-line scalars, flow collections and `!type:` tags.
//!
//! It gives up at anything else, errors included, so it has no say in what a file means. Tests hold
//! its nodes and positions equal to the full parser's.

use hullwright_core::Name;
use memchr::{memchr, memchr_iter, memchr3};

use super::full;
use super::tree::{Style, Tree};
use crate::Span;

/// Reads a whole file into `tree`, or gives `None` and leaves it half built.
pub(super) fn read(text: &str, tree: &mut Tree<'_>) -> Option<()> {
    let is_odd_byte = |byte: u8| (byte < b' ' && byte != b'\n' && byte != b'\r') || byte == 0x7f;
    let is_odd = |c: char| {
        matches!(
            c,
            '\u{80}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
    };
    // A fold has no early exit, which lets it look at many bytes at once.
    if text.bytes().fold(false, |any, byte| any | is_odd_byte(byte))
        || (!text.is_ascii() && text.contains(is_odd))
        || memchr_iter(b'\r', text.as_bytes()).any(|at| text.as_bytes().get(at + 1) != Some(&b'\n'))
    {
        return None;
    }
    // The game ends each map with the mark of a document's end.
    let is_map = text.starts_with("meta:");
    let body = text.trim_ascii_end().strip_suffix("...").filter(|it| is_map && it.ends_with('\n'));
    let text = body.unwrap_or(text);
    let mut reader = Reader { text, at: 0, line: 0, is_map, tree };
    reader.skip();
    let start = reader.at;
    match reader.is_at_dash() {
        true => reader.list(None, start)?,
        false if is_map => {
            let key = reader.scalar(false)?;
            reader.map(None, start, key)?;
        }
        false => return None,
    }
    (reader.at == text.len()).then(|| reader.tree.end_document())
}

struct Reader<'a, 't> {
    text: &'a str,
    at: usize,
    /// Where the current line starts.
    line: usize,
    is_map: bool,
    tree: &'a mut Tree<'t>,
}

#[derive(Clone, Copy)]
struct Scalar<'a> {
    text: &'a str,
    style: Style,
    start: usize,
    end: usize,
}

/// Keys beyond this length are an error in YAML.
const LONGEST_KEY: usize = 1000;

/// The end of the text reads as 0.
fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// Counts up to 16 at once. A loop would end at a place that the processor cannot foresee.
fn leading_spaces(line: &[u8]) -> usize {
    let differing =
        |start: &[u8; 16]| u128::from_le_bytes(*start) ^ u128::from_le_bytes([b' '; 16]);
    line.first_chunk().map_or(0, |start| differing(start).trailing_zeros() as usize / 8)
}

fn is_flow_mark(byte: u8) -> bool {
    matches!(byte, b',' | b'[' | b']' | b'{' | b'}')
}

impl<'a> Reader<'a, '_> {
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    fn column(&self) -> usize {
        self.at - self.line
    }

    fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    fn is_at_dash(&self) -> bool {
        self.byte(self.at) == b'-' && is_blank(self.byte(self.at + 1))
    }

    fn span(&self, start: usize, end: usize) -> Span {
        self.tree.span(start, end)
    }

    /// Passes over spaces, comments and line ends.
    #[inline]
    fn skip(&mut self) {
        loop {
            match self.byte(self.at) {
                b' ' | b'\r' => self.at += 1,
                b'\n' => {
                    self.line = self.at + 1;
                    self.at = self.line + leading_spaces(&self.text.as_bytes()[self.line..]);
                }
                b'#' if self.at == 0 || is_blank(self.byte(self.at - 1)) => {
                    let rest = &self.text.as_bytes()[self.at..];
                    self.at += memchr(b'\n', rest).unwrap_or(rest.len());
                }
                _ => return,
            }
        }
    }

    /// Moves on to the next line, if this one has nothing more on it.
    fn finish_line(&mut self) -> Option<()> {
        let line = self.line;
        self.skip();
        (self.line != line || self.is_at_end()).then_some(())
    }

    fn list(&mut self, tag: Option<Name>, start: usize) -> Option<()> {
        let indent = self.column();
        self.tree.begin(tag, self.span(start, start)).ok()?;
        while self.column() == indent && self.is_at_dash() {
            self.at += 1;
            self.value(indent, false)?;
        }
        self.end_block(indent, false)
    }

    fn map(&mut self, tag: Option<Name>, start: usize, first: Scalar<'a>) -> Option<()> {
        let (indent, mut key) = (first.start - self.line, first);
        self.tree.begin(tag, self.span(start, start)).ok()?;
        loop {
            self.key(key)?;
            self.value(indent, true)?;
            if self.is_at_end() || self.column() != indent {
                return self.end_block(indent, true);
            }
            key = self.scalar(false)?;
        }
    }

    fn end_block(&mut self, indent: usize, is_map: bool) -> Option<()> {
        (self.is_at_end() || self.column() <= indent).then(|| self.tree.end(is_map, None))
    }

    fn is_at_colon(&self) -> bool {
        self.byte(self.at) == b':' && is_blank(self.byte(self.at + 1))
    }

    fn key(&mut self, key: Scalar<'a>) -> Option<()> {
        let is_marker = key.start == self.line && key.text.starts_with(['-', '.']);
        (self.is_at_colon() && !is_marker && self.at - key.start < LONGEST_KEY).then_some(())?;
        self.at += 1;
        self.tree.scalar(key.text, key.style, None, self.span(key.start, key.end));
        Some(())
    }

    /// Reads what follows a dash or a colon in a block that is indented by `indent`.
    fn value(&mut self, indent: usize, after_key: bool) -> Option<()> {
        let first_line = self.line;
        self.skip();
        let is_omitted = |reader: &Self| {
            // A list may be indented no further than its key.
            let own_list = after_key && reader.column() == indent && reader.is_at_dash();
            reader.is_at_end()
                || (reader.line != first_line && reader.column() <= indent && !own_list)
        };
        let (start, tag_line) = (self.at, self.line);
        let tag =
            if !is_omitted(self) && self.byte(start) == b'!' { Some(self.tag()?) } else { None };
        if is_omitted(self) {
            (after_key || tag.is_some()).then_some(())?;
            self.tree.scalar("", Style::Omitted, tag, self.span(start, start));
            return Some(());
        }
        let may_be_block = if tag.is_some() {
            self.line != tag_line
        } else {
            !after_key || self.line != first_line
        };
        if self.is_at_dash() {
            return may_be_block.then(|| self.list(tag, start))?;
        } else if matches!(self.byte(self.at), b'[' | b'{') {
            self.flow(tag, start, indent)?;
            return self.finish_line();
        } else if self.is_map
            && after_key
            && tag.is_none()
            && self.line == first_line
            && matches!(self.byte(self.at), b'>' | b'|')
        {
            return self.block_scalar(indent);
        }
        let scalar = self.scalar(false)?;
        if self.is_at_colon() {
            return may_be_block.then(|| self.map(tag, start, scalar))?;
        }
        self.tree.scalar(scalar.text, scalar.style, tag, self.span(start, scalar.end));
        self.finish_line()
    }

    /// Has the full parser read just these lines. One letter on a desk would otherwise slow down a whole station.
    fn block_scalar(&mut self, indent: usize) -> Option<()> {
        let mut lines = self.text[self.line..].split_inclusive('\n');
        let is_inside = |line: &&str| {
            line.trim_ascii().is_empty()
                || line.bytes().take_while(|&it| it == b' ').count() > indent
        };
        let end = self.line
            + lines.next()?.len()
            + lines.take_while(is_inside).map(str::len).sum::<usize>();
        let (text, place) = full::last_scalar(&self.text[self.line..end])?;
        self.tree.scalar(
            &text,
            Style::Quoted,
            None,
            self.span(self.line + place.start, self.line + place.end),
        );
        (self.at, self.line) = (end, end);
        self.skip();
        Some(())
    }

    fn tag(&mut self) -> Option<Name> {
        let rest = self.text[self.at..].strip_prefix("!type:")?;
        let length =
            rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
        self.at += "!type:".len() + length;
        (length > 0 && is_blank(self.byte(self.at))).then_some(())?;
        self.skip();
        Some(Name::new(&rest[..length]))
    }

    fn flow(&mut self, tag: Option<Name>, start: usize, indent: usize) -> Option<()> {
        let is_map = self.byte(self.at) == b'{';
        let closer = if is_map { b'}' } else { b']' };
        self.tree.begin(tag, self.span(start, start)).ok()?;
        self.at += 1;
        self.skip_in_flow(indent)?;
        while self.byte(self.at) != closer {
            if is_map {
                let key = self.scalar(true)?;
                self.key(key)?;
                self.skip_in_flow(indent)?;
            }
            self.flow_value(indent)?;
            self.skip_in_flow(indent)?;
            if self.byte(self.at) != closer {
                (self.byte(self.at) == b',').then_some(())?;
                self.at += 1;
                self.skip_in_flow(indent)?;
            }
        }
        self.at += 1;
        self.tree.end(is_map, Some(self.at as u32));
        Some(())
    }

    fn flow_value(&mut self, indent: usize) -> Option<()> {
        let start = self.at;
        let tag = if self.byte(start) == b'!' { Some(self.tag()?) } else { None };
        self.skip_in_flow(indent)?;
        if matches!(self.byte(self.at), b'[' | b'{') {
            return self.flow(tag, start, indent);
        }
        let scalar = self.scalar(true)?;
        self.tree.scalar(scalar.text, scalar.style, tag, self.span(start, scalar.end));
        Some(())
    }

    fn skip_in_flow(&mut self, indent: usize) -> Option<()> {
        self.skip();
        (self.column() > indent).then_some(())
    }

    /// Reads a scalar as far as this line goes, and the spaces after it.
    fn scalar(&mut self, in_flow: bool) -> Option<Scalar<'a>> {
        let (start, next) = (self.at, self.byte(self.at + 1));
        let scalar = match self.byte(start) {
            quote @ (b'"' | b'\'') => self.quoted(quote)?,
            b'-' if is_blank(next) || is_flow_mark(next) => return None,
            0 | b'&' | b'*' | b'!' | b'|' | b'>' | b'%' | b'@' | b'`' | b'#' | b'?' | b':' => {
                return None;
            }
            byte if is_flow_mark(byte) => return None,
            _ => self.plain(in_flow)?,
        };
        self.at = scalar.end;
        while self.byte(self.at) == b' ' {
            self.at += 1;
        }
        Some(scalar)
    }

    fn quoted(&self, quote: u8) -> Option<Scalar<'a>> {
        let (start, rest) = (self.at, &self.text[self.at + 1..]);
        let (mut length, mut has_escape) = (0, false);
        loop {
            length += memchr3(quote, b'\\', b'\n', &rest.as_bytes()[length..])?;
            match (quote, &rest.as_bytes()[length..]) {
                (_, [b'\n', ..] | [b'\\'] | [b'\\', b'\r' | b'\n', ..]) => return None,
                (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => {
                    (length, has_escape) = (length + 2, true)
                }
                (_, [b'\\', ..]) => length += 1,
                _ => break,
            }
        }
        let end = start + length + 2;
        let text = match has_escape {
            true => Name::new(&full::last_scalar(&self.text[start..end])?.0).as_str(),
            false => &rest[..length],
        };
        Some(Scalar { text, style: Style::Quoted, start, end })
    }

    fn plain(&self, in_flow: bool) -> Option<Scalar<'a>> {
        let (start, mut at) = (self.at, self.at);
        loop {
            if !in_flow {
                let rest = &self.text.as_bytes()[at..];
                at += memchr3(b':', b'\n', b'#', rest).unwrap_or(rest.len());
            }
            match self.byte(at) {
                0 | b'\n' | b'\r' => break,
                b':' if is_blank(self.byte(at + 1)) => break,
                b'#' if self.byte(at - 1) == b' ' => break,
                b':' | b'-' if in_flow && is_flow_mark(self.byte(at + 1)) => return None,
                byte if in_flow && is_flow_mark(byte) => break,
                _ => {}
            }
            at += 1;
        }
        let text = self.text[start..at].trim_ascii_end();
        Some(Scalar { text, style: Style::Plain, start, end: start + text.len() })
    }
}
