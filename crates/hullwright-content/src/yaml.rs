//! Builds [`Node`]s from the events of the YAML parser, which no other module knows.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, Tag};
use hullwright_core::Name;

use crate::file::FileId;
use crate::{Entry, Location, Node, Problem, Shape, SourceFile, Span, limits};

/// Parses the documents of a file that is not part of a pack, such as a scenario.
///
/// Faults go to `problems`. After a syntax error there are no documents.
pub fn parse_documents(file: &Arc<SourceFile>, problems: &mut Vec<Problem>) -> Vec<Node> {
    parse(file, FileId::default(), problems)
}

pub(crate) fn parse(file: &Arc<SourceFile>, id: FileId, problems: &mut Vec<Problem>) -> Vec<Node> {
    // The game lets an alias come before its anchor. Each further pass resolves one more link.
    let mut known = Anchors::default();
    let mut passes_left = limits::FORWARD_ALIAS_CHAIN;
    loop {
        let mut pass = Pass::new(file, id, &known);
        let outcome = pass.run();
        let failure = match (outcome, pass.unresolved.first()) {
            (Err(problem), _) => problem,
            (Ok(()), None) => {
                problems.append(&mut pass.problems);
                return pass.documents;
            }
            (Ok(()), Some(&(name, span)))
                if pass.anchors.len() == known.len() || passes_left == 0 =>
            {
                pass.error(format!("the alias `*{name}` has no anchor that it can stand for"), span)
            }
            (Ok(()), Some(_)) => {
                known = pass.anchors;
                passes_left -= 1;
                continue;
            }
        };
        problems.push(failure);
        return Vec::new();
    }
}

/// The finished anchors of a file, by document and name.
type Anchors = HashMap<(usize, Name), Anchored>;

#[derive(Clone)]
struct Anchored {
    node: Node,
    values: u64,
    height: usize,
}

/// A list or mapping whose end has not come yet.
struct Open {
    tag: Option<Name>,
    start: u32,
    first_child: usize,
    anchor: Option<Name>,
    values_before: u64,
    unresolved_before: usize,
    height: usize,
}

struct Pass<'a> {
    file: &'a Arc<SourceFile>,
    id: FileId,
    earlier_pass: &'a Anchors,
    documents: Vec<Node>,
    problems: Vec<Problem>,
    /// The children so far of every open collection; keys and values alternate in a mapping.
    children: Vec<Node>,
    open: Vec<Open>,
    anchors: Anchors,
    anchor_names: HashMap<usize, Name>,
    unresolved: Vec<(Name, Span)>,
    values: u64,
    aliased_values: u64,
}

impl<'a> Pass<'a> {
    fn new(file: &'a Arc<SourceFile>, id: FileId, earlier_pass: &'a Anchors) -> Self {
        Self {
            file,
            id,
            earlier_pass,
            documents: Vec::new(),
            problems: Vec::new(),
            children: Vec::with_capacity(64),
            open: Vec::with_capacity(16),
            anchors: Anchors::default(),
            anchor_names: HashMap::default(),
            unresolved: Vec::new(),
            values: 0,
            aliased_values: 0,
        }
    }

    fn run(&mut self) -> Result<(), Problem> {
        let options =
            granit_parser::options! { emit_unresolved_aliases: true, emit_anchor_events: true };
        let mut after_scalar = false;
        for event in Parser::new_from_str_with_options(self.file.text(), options) {
            let (event, place) = event.map_err(|error| self.syntax_error(&error))?;
            let offset = |marker: granit_parser::Marker| marker.byte_offset().unwrap_or(0) as u32;
            let (start, end) = (offset(place.tag_start.unwrap_or(place.start)), offset(place.end));
            let span = Span { file: self.id, start, end: end.max(start) };
            let is_scalar = matches!(event, Event::Scalar { .. });
            match event {
                Event::Scalar { value, style, tag, .. } => {
                    let tag = tag.and_then(|tag| self.type_tag(&tag, span));
                    self.scalar(&value, style, tag, span);
                }
                Event::SequenceStart { tag, .. } | Event::MappingStart { tag, .. } => {
                    let tag = tag.and_then(|tag| self.type_tag(&tag, span));
                    self.begin(tag, span)?;
                }
                Event::SequenceEnd { .. } => self.end(false, span),
                Event::MappingEnd { .. } => self.end(true, span),
                Event::Anchor { anchor_id, name, .. } => {
                    self.anchor(anchor_id, Name::new(&name), after_scalar, span);
                }
                Event::Alias { anchor_id, .. } => {
                    self.alias(
                        self.anchor_names.get(&anchor_id).copied().unwrap_or_default(),
                        span,
                    )?;
                }
                Event::UnresolvedAlias { name, .. } => self.alias(Name::new(&name), span)?,
                Event::DocumentEnd { .. } => self.documents.extend(self.children.pop()),
                _ => {}
            }
            after_scalar = is_scalar;
        }
        Ok(())
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, tag: Option<Name>, mut span: Span) {
        let is_plain = matches!(style, ScalarStyle::Plain { .. });
        let shape = if style.is_omitted() || (is_plain && text.is_empty()) {
            // The parser places an omitted value at the next token, which may be lines away.
            match (tag, self.children.last()) {
                (Some(tag), _) => span.end = span.start + ("!type:".len() + tag.len()) as u32,
                (None, Some(key)) if key.text().is_some() => span = key.span,
                (None, _) => {}
            }
            if tag.is_some() { Shape::Map(Arc::default()) } else { Shape::Null }
        } else if is_plain && tag.is_none() && text.eq_ignore_ascii_case("null") {
            Shape::Null
        } else {
            Shape::Text(Name::new(text))
        };
        self.values += 1;
        self.children.push(Node { shape, tag, span });
    }

    fn begin(&mut self, tag: Option<Name>, span: Span) -> Result<(), Problem> {
        self.check_nesting(1, span)?;
        self.open.push(Open {
            tag,
            start: span.start,
            first_child: self.children.len(),
            anchor: None,
            values_before: self.values,
            unresolved_before: self.unresolved.len(),
            height: 1,
        });
        self.values += 1;
        Ok(())
    }

    fn end(&mut self, is_map: bool, closer: Span) {
        let Some(open) = self.open.pop() else { return };
        let shape = if is_map {
            Shape::Map(self.take_entries(open.first_child))
        } else {
            Shape::List(self.children.drain(open.first_child..).collect())
        };
        let span = Span { file: self.id, start: open.start, end: closer.end.max(open.start) };
        let node = Node { shape, tag: open.tag, span };
        if let Some(name) = open.anchor
            && self.unresolved.len() == open.unresolved_before
        {
            let values = self.values - open.values_before;
            let anchored = Anchored { node: node.clone(), values, height: open.height };
            self.anchors.insert((self.documents.len(), name), anchored);
        }
        self.add_child(node, open.height);
    }

    fn add_child(&mut self, node: Node, height: usize) {
        if let Some(parent) = self.open.last_mut() {
            parent.height = parent.height.max(height + 1);
        }
        self.children.push(node);
    }

    fn take_entries(&mut self, first: usize) -> Arc<[Entry]> {
        if !has_distinct_keys(&self.children[first..]) {
            self.drop_bad_keys(first);
        }
        let take = |node: &mut Node| std::mem::replace(node, Node::new(Shape::Null, node.span));
        let entries = self.children[first..].chunks_exact_mut(2).map(|pair| Entry {
            key: pair[0].text().unwrap_or_default(),
            key_span: pair[0].span,
            value: take(&mut pair[1]),
        });
        let entries = entries.collect();
        self.children.truncate(first);
        entries
    }

    #[cold]
    fn drop_bad_keys(&mut self, first: usize) {
        let mut seen = HashSet::default();
        for pair in self.children.split_off(first).chunks_exact(2) {
            let written = &self.file.text()[pair[0].span.start as usize..pair[0].span.end as usize];
            let key = match pair[0].shape {
                Shape::Text(key) => key,
                Shape::Null => Name::new(written),
                _ => {
                    self.problems.push(self.error("a key must be a single value", pair[0].span));
                    continue;
                }
            };
            if seen.insert(key) {
                self.children.extend([pair[0].reshaped(Shape::Text(key)), pair[1].clone()]);
            } else {
                let problem = self.error(format!("the key `{key}` is given twice"), pair[0].span);
                self.problems.push(problem.with_help("the first one is used; remove one of them"));
            }
        }
    }

    fn anchor(&mut self, id: usize, name: Name, on_scalar: bool, span: Span) {
        let key = (self.documents.len(), name);
        if self.anchors.contains_key(&key) {
            self.problems.push(self.error(format!("the anchor `&{name}` is defined twice"), span));
        }
        self.anchor_names.insert(id, name);
        if on_scalar && let Some(node) = self.children.last() {
            self.anchors.insert(key, Anchored { node: node.clone(), values: 1, height: 0 });
        } else if let Some(open) = self.open.last_mut() {
            open.anchor = Some(name);
        }
    }

    fn alias(&mut self, name: Name, span: Span) -> Result<(), Problem> {
        let key = (self.documents.len(), name);
        let Some(found) = self.anchors.get(&key).or(self.earlier_pass.get(&key)).cloned() else {
            self.unresolved.push((name, span));
            self.children.push(Node::new(Shape::Null, span));
            return Ok(());
        };
        self.values += found.values;
        self.aliased_values += found.values;
        if self.aliased_values > limits::ALIAS_EXPANSION {
            let limit = limits::ALIAS_EXPANSION;
            return Err(
                self.error(format!("aliases stand for over {limit} values, the limit"), span)
            );
        }
        self.check_nesting(found.height, span)?;
        self.add_child(found.node, found.height);
        Ok(())
    }

    fn check_nesting(&self, added: usize, span: Span) -> Result<(), Problem> {
        if self.open.len() + added <= limits::NESTING {
            return Ok(());
        }
        Err(self.error(format!("values are nested over {} deep, the limit", limits::NESTING), span))
    }

    fn type_tag(&mut self, tag: &Tag, span: Span) -> Option<Name> {
        let name = tag.suffix().strip_prefix("type:");
        if name.is_none() && !tag.is_yaml_core_schema() {
            let problem =
                self.error(format!("the tag `{}` is not supported", tag.original()), span);
            self.problems.push(problem.with_help("only tags of the form `!type:Name` are"));
        }
        name.map(Name::new)
    }

    fn syntax_error(&self, error: &ScanError) -> Problem {
        let at = self.file.text().floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
        let problem = |at: usize| {
            let span = Span { file: self.id, start: at as u32, end: at as u32 };
            self.error(format!("invalid YAML: {}", error.info()), span)
        };
        let help = "indent with spaces, not tabs";
        match error.kind() {
            ErrorKind::TabNotAllowed | ErrorKind::TabInBlockIndentation => {
                problem(at).with_help(help)
            }
            // The parser points at the scalar before the tab.
            ErrorKind::TabInPlainScalar => {
                problem(at + self.file.text()[at..].find('\t').unwrap_or(0)).with_help(help)
            }
            _ => problem(at),
        }
    }

    fn error(&self, message: impl Into<String>, span: Span) -> Problem {
        Problem::error(message).at(Location::new(self.file, span))
    }
}

/// Whether the keys among alternating keys and values are all text and all different.
fn has_distinct_keys(children: &[Node]) -> bool {
    let keys = || children.iter().step_by(2).map(Node::text);
    if children.len() > 64 {
        let mut seen = HashSet::default();
        return keys().all(|key| key.is_some() && seen.insert(key));
    }
    keys().enumerate().all(|(n, key)| key.is_some() && keys().take(n).all(|other| other != key))
}
