//! Builds [`Node`]s from what a reader finds, and keeps to the limits.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use hullwright_core::Name;

use crate::file::FileId;
use crate::node::Mark;
use crate::patch::PatchTag;
use crate::{Entry, Location, Node, Problem, Shape, SourceFile, Span, limits};

/// How a scalar is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Omitted,
    Plain,
    Quoted,
}

/// The finished anchors of a file, by document and name.
pub(super) type Anchors = HashMap<(usize, Name), Anchored>;

#[derive(Clone)]
pub(super) struct Anchored {
    node: Node,
    values: u64,
    height: usize,
}

/// A list or mapping whose end has not come yet.
struct Open {
    tag: Option<Name>,
    patch_tag: Option<PatchTag>,
    start: u32,
    first_item: Option<u32>,
    first_child: usize,
    anchor: Option<Name>,
    values_before: u64,
    unresolved_before: usize,
    height: usize,
}

pub(super) struct Tree<'a> {
    pub(super) file: &'a Arc<SourceFile>,
    id: FileId,
    earlier_pass: &'a Anchors,
    pub(super) documents: Vec<Node>,
    pub(super) problems: Vec<Problem>,
    /// The children so far of every open collection; keys and values alternate in a mapping.
    children: Vec<Node>,
    open: Vec<Open>,
    pub(super) anchors: Anchors,
    /// Where the last value ended, which is where a block ends.
    last_end: u32,
    pub(super) unresolved: Vec<(Name, Span)>,
    values: u64,
    aliased_values: u64,
}

impl<'a> Tree<'a> {
    pub(super) fn new(file: &'a Arc<SourceFile>, id: FileId, earlier_pass: &'a Anchors) -> Self {
        Self {
            file,
            id,
            earlier_pass,
            documents: Vec::new(),
            problems: Vec::new(),
            children: Vec::with_capacity(64),
            open: Vec::with_capacity(16),
            anchors: Anchors::default(),
            last_end: 0,
            unresolved: Vec::new(),
            values: 0,
            aliased_values: 0,
        }
    }

    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        Span { file: self.id, start: start as u32, end: end.max(start) as u32 }
    }

    pub(super) fn end_document(&mut self) {
        self.documents.extend(self.children.pop());
    }

    #[inline(always)]
    pub(super) fn scalar(&mut self, text: &str, style: Style, tag: Option<Name>, mut span: Span) {
        let is_plain = style == Style::Plain;
        let shape = if style == Style::Omitted || (is_plain && text.is_empty()) {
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
        self.note(span);
        self.children.push(Node { tag, ..Node::new(shape, span) });
    }

    /// Tags the scalar that was just added, or else the collection that was just begun.
    pub(super) fn tag_for_patching(&mut self, tag: PatchTag, on_scalar: bool) {
        if on_scalar && let Some(node) = self.children.last_mut() {
            node.mark = Some(Mark::Patch(tag));
        } else if let Some(open) = self.open.last_mut() {
            open.patch_tag = Some(tag);
        }
    }

    pub(super) fn begin(&mut self, tag: Option<Name>, span: Span) -> Result<(), Problem> {
        self.check_nesting(1, span)?;
        self.note(span);
        self.open.push(Open {
            tag,
            patch_tag: None,
            start: span.start,
            first_item: None,
            first_child: self.children.len(),
            anchor: None,
            values_before: self.values,
            unresolved_before: self.unresolved.len(),
            height: 1,
        });
        self.values += 1;
        Ok(())
    }

    /// Ends a collection: one in flow style at its bracket, and a block at its last value.
    pub(super) fn end(&mut self, is_map: bool, bracket: Option<u32>) {
        self.last_end = bracket.unwrap_or(self.last_end);
        let Some(open) = self.open.pop() else { return };
        let shape = if is_map {
            Shape::Map(self.take_entries(open.first_child))
        } else {
            Shape::List(self.children.drain(open.first_child..).collect())
        };
        // Parsers disagree on where a block list starts, so it starts at its first item.
        let start = open
            .first_item
            .filter(|_| bracket.is_none() && open.tag.is_none())
            .unwrap_or(open.start);
        let span = Span { file: self.id, start, end: self.last_end.max(start) };
        let node =
            Node { tag: open.tag, mark: open.patch_tag.map(Mark::Patch), ..Node::new(shape, span) };
        if let Some(name) = open.anchor
            && self.unresolved.len() == open.unresolved_before
        {
            let values = self.values - open.values_before;
            let anchored = Anchored { node: node.clone(), values, height: open.height };
            self.anchors.insert((self.documents.len(), name), anchored);
        }
        self.add_child(node, open.height);
    }

    /// Notes where a value of the innermost collection is.
    fn note(&mut self, span: Span) {
        self.last_end = span.end;
        if let Some(open) = self.open.last_mut() {
            open.first_item.get_or_insert(span.start);
        }
    }

    fn add_child(&mut self, node: Node, height: usize) {
        if let Some(parent) = self.open.last_mut() {
            parent.height = parent.height.max(height + 1);
        }
        self.children.push(node);
    }

    fn take_entries(&mut self, first: usize) -> Arc<[Entry]> {
        if let Some(extra) = self.children.get(first + 2 * limits::KEYS) {
            self.problems.push(
                self.error(
                    format!("a mapping has over {} keys, the limit", limits::KEYS),
                    extra.span,
                ),
            );
            self.children.truncate(first);
        }
        if !has_distinct_keys(&self.children[first..]) {
            self.drop_bad_keys(first);
        }
        let take = |node: &mut Node| std::mem::replace(node, Node::new(Shape::Null, node.span));
        let entries = self.children[first..].chunks_exact_mut(2).map(|pair| Entry {
            key: pair[0].text().unwrap_or_default(),
            key_span: pair[0].span,
            key_tag: pair[0].patch_tag(),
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

    pub(super) fn anchor(&mut self, name: Name, on_scalar: bool, span: Span) {
        let key = (self.documents.len(), name);
        if self.anchors.contains_key(&key) {
            self.problems.push(self.error(format!("the anchor `&{name}` is defined twice"), span));
        }
        if on_scalar && let Some(node) = self.children.last() {
            self.anchors.insert(key, Anchored { node: node.clone(), values: 1, height: 0 });
        } else if let Some(open) = self.open.last_mut() {
            open.anchor = Some(name);
        }
    }

    pub(super) fn alias(&mut self, name: Name, span: Span) -> Result<(), Problem> {
        let key = (self.documents.len(), name);
        self.note(span);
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

    pub(super) fn error(&self, message: impl Into<String>, span: Span) -> Problem {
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
