//! Positions as the protocol has them. A line ends with LF, CRLF or a lone CR, and columns count UTF-16 units.

use gen_lsp_types::{Position, Range};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The position of a byte.
pub(super) fn at(text: &str, offset: usize) -> Position {
    let (mut before, after) = text.split_at(text.floor_char_boundary(offset));
    if after.starts_with('\n') {
        // There is no position within a CRLF.
        before = before.strip_suffix('\r').unwrap_or(before);
    }
    let lone = before.match_indices('\r').filter(|(at, _)| !before[at + 1..].starts_with('\n'));
    let line = before.matches('\n').count() + lone.count();
    let character = before.rsplit(LINE_ENDS).next().unwrap_or_default().encode_utf16().count();
    Position { line: line as u32, character: character as u32 }
}

/// The byte at a position. One that is past the end of its line, or of the text, is at that end.
pub(super) fn offset(text: &str, position: Position) -> usize {
    let mut rest = text;
    for _ in 0..position.line {
        let Some(end) = rest.find(LINE_ENDS) else { return text.len() };
        rest = rest[end..].strip_prefix("\r\n").unwrap_or(&rest[end + 1..]);
    }
    let mut units = 0;
    let is_before = |c: &char| {
        units += c.len_utf16();
        units <= position.character as usize
    };
    let column: usize = first_line(rest).chars().take_while(is_before).map(char::len_utf8).sum();
    text.len() - rest.len() + column
}

/// The first line of a stretch, which is enough to find a value that has many.
pub(super) fn range(text: &str, bytes: std::ops::Range<usize>) -> Range {
    let line = first_line(text.get(bytes.clone()).unwrap_or_default()).trim_end();
    Range { start: at(text, bytes.start), end: at(text, bytes.start + line.len()) }
}

fn first_line(text: &str) -> &str {
    text.split(LINE_ENDS).next().unwrap_or_default()
}
