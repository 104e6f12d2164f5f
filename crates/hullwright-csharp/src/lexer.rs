//! Finds the brackets and separators of C#, past its comments, strings and directives.

use std::ops::Range;

use memchr::{memchr, memmem};

/// How deep strings may lie within the holes of other strings.
const NESTED_STRINGS: usize = 16;

const IS_NOTABLE: [bool; 256] = {
    let (mut table, marks, mut n) = ([false; 256], b"{}()[];,=\"'/#", 0);
    while n < marks.len() {
        table[marks[n] as usize] = true;
        n += 1;
    }
    table
};

pub(crate) struct Lexer<'t> {
    bytes: &'t [u8],
    pub(crate) at: usize,
    /// Comments and directives, with the branches of `#if` but the first.
    pub(crate) trivia: Vec<Range<usize>>,
    /// What is between the quotes of each plain string.
    pub(crate) strings: Vec<Range<usize>>,
    holes: usize,
}

impl<'t> Lexer<'t> {
    pub(crate) fn new(text: &'t str, at: usize) -> Self {
        Self { bytes: text.as_bytes(), at, trivia: Vec::new(), strings: Vec::new(), holes: 0 }
    }

    fn rest(&self) -> &'t [u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }

    fn skip_line(&mut self) {
        let rest = self.rest();
        self.at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }

    fn past(&mut self, closer: &[u8]) {
        let rest = self.rest();
        self.at += memmem::find(rest, closer).map_or(rest.len(), |found| found + closer.len());
    }

    /// Goes just past the next of `{}()[];,=`, and gives it.
    pub(crate) fn mark(&mut self) -> Option<u8> {
        loop {
            let Some(skipped) = self.rest().iter().position(|&byte| IS_NOTABLE[byte as usize])
            else {
                self.at = self.bytes.len();
                return None;
            };
            let start = self.at + skipped;
            self.at = start + 1;
            match (self.bytes[start], self.rest().first()) {
                (b'/', Some(b'/')) => self.skip_line(),
                (b'/', Some(b'*')) => {
                    self.at += 1;
                    self.past(b"*/");
                }
                (b'#', _) if self.holes == 0 => self.directive(),
                (b'/' | b'#', _) => continue,
                (b'\'', first) => {
                    self.at += 1 + usize::from(first == Some(&b'\\'));
                    let near = &self.rest()[..self.rest().len().min(10)];
                    self.at += memchr(b'\'', near).map_or(0, |found| found + 1);
                    continue;
                }
                (b'"', _) => {
                    self.string(start);
                    continue;
                }
                (mark, _) => return Some(mark),
            }
            self.trivia.push(start..self.at);
        }
    }

    /// Only the first branch of an `#if` is read, as each may open the same bracket.
    fn directive(&mut self) {
        let mut depth = usize::from(self.rest().trim_ascii_start().starts_with(b"el"));
        self.skip_line();
        while depth > 0 && !self.rest().is_empty() {
            self.at += 1;
            let start = self.at;
            self.skip_line();
            let word = self.bytes[start..self.at].trim_ascii_start().strip_prefix(b"#");
            let word = word.unwrap_or_default().trim_ascii_start();
            depth = depth + usize::from(word.starts_with(b"if"))
                - usize::from(word.starts_with(b"endif"));
        }
    }

    fn string(&mut self, quote: usize) {
        let prefix = &self.bytes[quote.saturating_sub(2)..quote];
        let prefix = prefix.rsplit(|byte| !b"@$".contains(byte)).next().unwrap_or_default();
        let (is_verbatim, has_holes) = (prefix.contains(&b'@'), prefix.contains(&b'$'));
        if !is_verbatim && self.rest().starts_with(b"\"\"") {
            self.at += self.rest().iter().take_while(|&&byte| byte == b'"').count();
            return self.past(&self.bytes[quote..self.at]);
        }
        while let Some(&byte) = self.rest().first() {
            self.at += 1;
            let is_doubled = self.rest().first() == Some(&byte);
            match byte {
                b'\\' if !is_verbatim => self.at += 1,
                b'"' if is_verbatim && is_doubled => self.at += 1,
                b'{' if has_holes && is_doubled => self.at += 1,
                b'{' if has_holes && self.holes < NESTED_STRINGS => {
                    self.holes += 1;
                    self.close();
                    self.holes -= 1;
                }
                b'"' if has_holes => return,
                b'"' => return self.strings.push(quote + 1..self.at - 1),
                b'\n' if !is_verbatim => return,
                _ => {}
            }
        }
    }

    /// Goes past the `}` of a `{` that has been read. False if there is none.
    pub(crate) fn close(&mut self) -> bool {
        let mut depth = 1usize;
        while depth > 0 {
            match self.mark() {
                Some(b'{') => depth += 1,
                Some(b'}') => depth -= 1,
                Some(_) => {}
                None => return false,
            }
        }
        true
    }

    /// Goes past the first of some marks that is in no bracket, or past a bracket that closes none.
    pub(crate) fn until(&mut self, marks: &[u8]) -> Option<u8> {
        let mut depth = 0usize;
        loop {
            match self.mark()? {
                mark if depth == 0 && marks.contains(&mark) => return Some(mark),
                b'{' | b'(' | b'[' => depth += 1,
                mark @ (b'}' | b')' | b']') if depth == 0 => return Some(mark),
                b'}' | b')' | b']' => depth -= 1,
                _ => {}
            }
        }
    }
}

/// The text of each argument of a call, from an offset in the first. `None` if the call is not closed.
pub fn arguments(text: &str, from: usize) -> Option<Vec<&str>> {
    let (mut lexer, mut found) = (Lexer::new(text, from), Vec::new());
    loop {
        let (start, mark) = (lexer.at, lexer.until(b",;")?);
        found.push(text.get(start..lexer.at - 1)?.trim());
        if mark != b',' {
            return (mark == b')').then_some(found);
        }
    }
}
