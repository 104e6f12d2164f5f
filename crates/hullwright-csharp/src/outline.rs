//! A quick look at a file: which types it declares, and which of its parts the parser must see.

use std::ops::Range;

use hullwright_core::Name;

use crate::lexer::Lexer;

/// How deep namespaces and types may lie within each other.
const DEPTH: usize = 32;

#[rustfmt::skip]
const MODIFIERS: [&str; 14] = [
    "public", "private", "internal", "protected", "sealed", "partial", "static", "abstract",
    "readonly", "ref", "unsafe", "new", "file", "global",
];

/// What skimming a file shows.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The types that it declares.
    pub heads: Vec<Head>,
    /// What is between the quotes of each string that is neither raw nor interpolated.
    pub strings: Vec<Range<usize>>,
    /// Where its brackets stop making sense, if they do.
    pub break_at: Option<usize>,
    /// The parts that declare types, enums, constant strings, and members with attributes.
    pub(crate) parts: Vec<Range<usize>>,
}

/// The start of a type's declaration.
#[derive(Clone, Debug)]
pub struct Head {
    /// Its name, without namespace or type parameters.
    pub name: Name,
    /// Whether it is an `enum`.
    pub is_enum: bool,
    /// The last word in the name of each base class and interface.
    pub bases: Vec<Name>,
    /// The words in its attributes and in those of its fields and properties.
    pub marks: Vec<Name>,
}

impl Outline {
    /// Skims a file. Any text has an outline.
    pub fn of(text: &str) -> Self {
        let mut skimmer = Skimmer { text, lexer: Lexer::new(text, 0), outline: Self::default() };
        skimmer.members(None, 0);
        let Skimmer { lexer, outline, .. } = skimmer;
        Self { parts: without(&outline.parts, &lexer.trivia), strings: lexer.strings, ..outline }
    }

    /// The parts of the text that the parser is shown.
    pub fn parts(&self) -> &[Range<usize>] {
        &self.parts
    }
}

struct Skimmer<'t> {
    text: &'t str,
    lexer: Lexer<'t>,
    outline: Outline,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !(c.is_alphanumeric() || c == '_')).filter(|word| !word.is_empty())
}

impl Skimmer<'_> {
    fn keep(&mut self, part: Range<usize>) {
        // In a broken file, the last byte that was read may be no mark.
        let part =
            self.text.floor_char_boundary(part.start)..self.text.floor_char_boundary(part.end);
        match self.outline.parts.last_mut() {
            Some(last) if last.end == part.start => last.end = part.end,
            _ => self.outline.parts.push(part),
        }
    }

    fn keep_mark(&mut self) {
        self.keep(self.lexer.at - 1..self.lexer.at);
    }

    fn give_up(&mut self) {
        self.outline.break_at.get_or_insert(self.lexer.at.min(self.text.len()));
    }

    /// Reads up to the mark that ends the first part of a declaration, and leaves its text in `head`.
    fn head(&mut self, head: &mut String) -> Option<u8> {
        let (mut start, comments) = (self.lexer.at, self.lexer.trivia.len());
        let mark = loop {
            let mark = self.lexer.until(b"{;=")?;
            let before = &self.text.as_bytes()[..self.lexer.at];
            let signs = before.iter().rev().take(5).take_while(|b| b"=!<>+-*/%&|^ ".contains(b));
            if mark != b'=' || !before[..before.len() - signs.count()].ends_with(b"operator") {
                break mark;
            }
        };
        head.clear();
        for comment in &self.lexer.trivia[comments..] {
            head.push_str(&self.text[start..comment.start]);
            start = comment.end;
        }
        head.push_str(&self.text[start..self.lexer.at - 1]);
        Some(mark)
    }

    /// Reads the members of a namespace, or of the type with this head, and the `}` after them.
    fn members(&mut self, owner: Option<usize>, depth: usize) {
        let mut head = String::new();
        let is_record = owner.is_some_and(|owner| {
            self.outline.heads[owner].marks.iter().any(|mark| mark.starts_with("DataRecord"))
        });
        loop {
            let start = self.lexer.at;
            let mark = match self.head(&mut head) {
                Some(mark @ (b'{' | b';' | b'=')) => mark,
                Some(b'}') if depth > 0 => return self.keep_mark(),
                None if depth == 0 => return,
                None => return self.give_up(),
                Some(_) => {
                    self.give_up();
                    continue;
                }
            };
            let (attributes, rest) = split_attributes(&head);
            let mut own = words(rest).skip_while(|word| MODIFIERS.contains(word));
            match own.next().unwrap_or_default() {
                "namespace" | "class" | "struct" | "interface" | "record" if depth >= DEPTH => {
                    self.give_up();
                    self.rest_of_member(mark);
                }
                "namespace" => {
                    self.keep(start..self.lexer.at);
                    if mark == b'{' {
                        self.members(None, depth + 1);
                    }
                }
                "using" if owner.is_none() => {
                    self.rest_of_member(mark);
                    self.keep(start..self.lexer.at);
                }
                sort @ ("class" | "struct" | "interface" | "record" | "enum") if mark != b'=' => {
                    let name = own.find(|word| !["class", "struct"].contains(word));
                    self.outline.heads.push(Head {
                        name: name.unwrap_or_default().into(),
                        is_enum: sort == "enum",
                        bases: bases(rest),
                        marks: words(attributes).map(Name::new).collect(),
                    });
                    if sort == "enum" {
                        self.rest_of_member(mark);
                    }
                    self.keep(start..self.lexer.at);
                    if mark == b'{' && sort != "enum" {
                        self.members(Some(self.outline.heads.len() - 1), depth + 1);
                    }
                }
                first => {
                    let is_constant = first == "const" && own.next() == Some("string");
                    let is_method = rest.trim_end().ends_with(')') || first.is_empty();
                    let is_data = !is_method && (attributes.contains("DataField") || is_record);
                    let end = self.lexer.at - 1;
                    let has_several = self.rest_of_member(mark);
                    let Some(owner) = owner.filter(|_| is_data || is_constant) else { continue };
                    let marks = &mut self.outline.heads[owner].marks;
                    for word in words(attributes).map(Name::new) {
                        if marks.len() < 1000 && !marks.contains(&word) {
                            marks.push(word);
                        }
                    }
                    // Neither an initial value nor what a property does is of use.
                    self.keep(start..end + usize::from(mark == b'{'));
                    match is_constant || has_several {
                        true => self.keep(end..self.lexer.at),
                        false if self.lexer.at > end + usize::from(mark == b'{') => {
                            self.keep_mark()
                        }
                        false => {}
                    }
                }
            }
        }
    }

    /// Goes to the end of a member. True if it may declare several, as `int A = 1, B = 2;` does.
    fn rest_of_member(&mut self, mark: u8) -> bool {
        let mut has_comma = false;
        let is_closed = match mark {
            b'{' => self.lexer.close(),
            b'=' => loop {
                match self.lexer.until(b",;") {
                    Some(b',') => has_comma = true,
                    end => break end == Some(b';'),
                }
            },
            _ => true,
        };
        if !is_closed {
            self.give_up();
        }
        has_comma
    }
}

fn split_attributes(head: &str) -> (&str, &str) {
    let mut lexer = Lexer::new(head, 0);
    while head[lexer.at..].trim_start().starts_with('[') {
        lexer.mark();
        lexer.until(b"");
    }
    head.split_at(lexer.at)
}

fn bases(head: &str) -> Vec<Name> {
    let mut depth = 0usize;
    let outermost = head.chars().filter(|&c| {
        depth += usize::from("<(".contains(c));
        let is_outside = depth == 0;
        depth -= usize::from(">)".contains(c) && depth > 0);
        is_outside
    });
    let outermost: String = outermost.map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
    let unconstrained = outermost.split(" where ").next().unwrap_or_default();
    let list = unconstrained.split_once(':').map_or("", |(_, list)| list);
    list.split(',').filter_map(|base| words(base).last()).map(Name::new).collect()
}

/// Both lists are in order.
fn without(parts: &[Range<usize>], gaps: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut left, mut gaps) = (Vec::new(), gaps.iter().peekable());
    for part in parts {
        let mut start = part.start;
        while let Some(gap) = gaps.next_if(|gap| gap.start < part.end) {
            left.extend((gap.start > start).then_some(start..gap.start));
            start = start.max(gap.end);
        }
        left.extend((start < part.end).then_some(start..part.end));
    }
    left
}
