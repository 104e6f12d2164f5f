//! What each word of a prototype refers to.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use gen_lsp_types::TextDocumentPositionParams;
use hullwright::Name;
use hullwright::check::schema::{self, Field, Role};
use hullwright::content::{Content, Location, Node, Prototype, SourceFile, Span, parse_documents};
use hullwright::sprite::Textures;

use super::position;
use super::workspace::Workspace;

/// What sort of thing a word names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    /// A prototype of this kind.
    Prototype(Name),
    /// A node of this graph.
    Node(Name),
    /// A state of the RSI at this path below `Resources`.
    State(Name),
    Rsi,
    Texture,
    Text,
    /// The key of a field.
    Key,
    /// The `X` of `!type:X`.
    Tag,
    /// A value of a field that is not known. It may well be an id.
    Word,
}

#[derive(Clone, Copy)]
pub(super) struct Mention<'n> {
    pub(super) sort: Sort,
    pub(super) name: Name,
    pub(super) span: Span,
    pub(super) is_definition: bool,
    /// The key of its field, and the `type` or the tag of the nearest mapping with one.
    pub(super) key: Name,
    pub(super) owner: Name,
    /// The keys that lead to it from its prototype or its component, and that component.
    pub(super) depth: usize,
    pub(super) component: Option<Name>,
    /// Its field, if that is of a known type.
    pub(super) field: Option<Field<'n>>,
}

/// The parents of a prototype that may not have been loaded yet.
pub(super) fn parents<'c>(content: &'c Content, prototype: &Node) -> Vec<Prototype<'c>> {
    let ids = prototype.get("parent").map_or(&[][..], schema::values);
    ids.iter().filter_map(|id| content.get(prototype.type_name()?, id.text()?)).collect()
}

struct Reader<'n, 'c> {
    content: &'c Content,
    prototype: &'n Node,
    fields: HashMap<Span, Field<'n>>,
    found: Vec<Mention<'n>>,
}

/// All in one prototype, as it is written.
pub(super) fn within<'n>(content: &Content, prototype: &'n Node) -> Vec<Mention<'n>> {
    let (kind, mut fields) = (prototype.type_name().unwrap_or_default(), HashMap::new());
    schema::walk(kind, prototype, &mut |field| _ = fields.insert(field.entry.key_span, field));
    let mut reader = Reader { content, prototype, fields, found: Vec::new() };
    let (name, span) = (kind, prototype.span());
    let top = Mention {
        sort: Sort::Word,
        name,
        span,
        is_definition: false,
        key: Name::default(),
        owner: kind,
        depth: 0,
        component: None,
        field: None,
    };
    reader.value(prototype, top);
    reader.found
}

impl<'n> Reader<'n, '_> {
    /// A field of one of its components, or of its parents'.
    fn inherited(&self, component: &str, key: &str) -> Option<Name> {
        let own = self
            .prototype
            .get("components")
            .map_or(&[][..], Node::items)
            .iter()
            .filter(|own| own.type_name().is_some_and(|name| name == component));
        let others = self.sources().filter_map(|other| other.component(component));
        own.chain(others).find_map(|fields| fields.get(key)?.text())
    }

    /// Its parents, and then what was loaded under its id, which a patch takes its fields from.
    fn sources(&self) -> impl Iterator<Item = Prototype<'_>> {
        let loaded =
            || self.content.get(self.prototype.type_name()?, self.prototype.get("id")?.text()?);
        parents(self.content, self.prototype).into_iter().chain(loaded())
    }

    fn graph(&self) -> Option<Name> {
        match self.prototype.type_name()?.as_str() {
            "constructionGraph" => self.prototype.get("id")?.text(),
            "construction" => {
                let others = self.sources().map(Prototype::inherited);
                [self.prototype].into_iter().chain(others).find_map(|own| own.get("graph")?.text())
            }
            _ => self.inherited("Construction", "graph"),
        }
    }

    /// What the values of a field of some mapping name.
    fn sort(&self, mapping: &Node, at: Mention<'_>) -> Option<Sort> {
        let role = at.field.map_or(Role::Unknown, |field| field.role);
        let rsi = |path: Name| {
            Sort::State(Name::new(&Textures::resource_path(path.trim_end_matches('/'))))
        };
        Some(match (role, at.key.as_str()) {
            (_, "id" | "parent") if at.depth == 1 && at.component.is_none() => {
                Sort::Prototype(self.prototype.type_name()?)
            }
            (Role::Id { kind, .. }, _) => Sort::Prototype(kind),
            (Role::Node, _) => Sort::Node(self.graph()?),
            (Role::Plain, "node") => Sort::Node(self.graph()?),
            (Role::Text, _) => Sort::Text,
            (_, "state") if let Some(path) = mapping.get("sprite").and_then(Node::text) => {
                rsi(path)
            }
            (Role::State, _) => rsi(at
                .component
                .and_then(|own| self.inherited(&own, "sprite"))
                .or_else(|| self.inherited("Sprite", "sprite"))?),
            (Role::Rsi, _) | (_, "sprite") => Sort::Rsi,
            (Role::Texture | Role::Image, _) => Sort::Texture,
            _ => return None,
        })
    }

    fn value(&mut self, node: &'n Node, mut at: Mention<'n>) {
        let word = |sort, name| Mention { sort, name, span: node.span(), ..at };
        self.found.extend(
            node.tag()
                .map(|tag| word(Sort::Tag, tag))
                .or(node.text().map(|text| word(at.sort, text))),
        );
        node.items().iter().for_each(|item| self.value(item, at));
        if at.key == "components" && at.depth == 1 && node.type_name().is_some() {
            (at.component, at.depth) = (node.type_name(), 0);
        }
        let (owner, role) = (
            node.tag().or(at.component.filter(|_| at.depth == 0)).unwrap_or(at.owner),
            at.field.map(|field| field.role),
        );
        for entry in node.entries() {
            let field = self.fields.get(&entry.key_span).copied();
            let inner = Mention {
                key: entry.key,
                owner,
                depth: at.depth + 1,
                field,
                is_definition: false,
                ..at
            };
            let (key, values) = match role {
                Some(Role::Keys(kind)) => (Sort::Prototype(kind), None),
                Some(Role::Lists(kind)) => (Sort::Key, Some(Sort::Prototype(kind))),
                _ => (Sort::Key, self.sort(node, inner)),
            };
            self.found.push(Mention {
                sort: key,
                name: entry.key,
                span: entry.key_span,
                key: at.key,
                ..inner
            });
            let is_definition = match values {
                Some(Sort::Prototype(_)) => {
                    entry.key == "id" && inner.depth == 1 && inner.component.is_none()
                }
                Some(Sort::Node(_)) => field.is_some_and(|field| field.role == Role::Plain),
                _ => false,
            };
            self.value(
                &entry.value,
                Mention { sort: values.unwrap_or(Sort::Word), is_definition, ..inner },
            );
        }
    }
}

/// The prototype in some text that has an offset in it.
pub(super) struct Focus {
    file: Arc<SourceFile>,
    pub(super) prototype: Node,
    offset: usize,
}

impl Focus {
    pub(super) fn at(workspace: &Workspace, cursor: &TextDocumentPositionParams) -> Option<Self> {
        let text = workspace.text(&cursor.text_document.uri)?;
        Self::new(text, position::offset(text, cursor.position))
    }

    /// If the whole text cannot be parsed, that one prototype may be.
    pub(super) fn new(text: &str, offset: usize) -> Option<Self> {
        let blanked = || {
            let starts = text.match_indices(['\n', '\r']).map(|(at, _)| at + 1);
            let starts = starts.filter(|&at| text[at..].starts_with('-'));
            let start = starts.clone().take_while(|&at| at <= offset).last().unwrap_or(0);
            let end = starts.clone().find(|&at| at > offset).unwrap_or(text.len());
            let before: String = text[..start]
                .bytes()
                .map(|byte| if matches!(byte, b'\n' | b'\r') { '\n' } else { ' ' })
                .collect();
            before + &text[start..end]
        };
        let parse = |text: String| {
            let file = SourceFile::decode("", text.into_bytes()).ok()?;
            let documents = parse_documents(&file, &mut Vec::new());
            let is_before = |node: &&Node| {
                Location::new(&file, node.span()).bytes().is_some_and(|bytes| bytes.start <= offset)
            };
            let declaration = documents.iter().flat_map(Node::items).rfind(is_before)?;
            // The variant in whose value the offset is, or else the first.
            let is_there = |value: &Node| {
                let bytes = Location::new(&file, value.span()).bytes();
                bytes.is_some_and(|bytes| (bytes.start..=bytes.end).contains(&offset))
            };
            let mut lists = declaration.descendants().filter_map(Node::variants);
            let variant = lists.find_map(|values| values.iter().position(is_there));
            let prototype = declaration.variant(variant.unwrap_or(0));
            Some(Self { file, prototype, offset })
        };
        parse(text.into()).or_else(|| parse(blanked()))
    }

    pub(super) fn text(&self) -> &str {
        self.file.text()
    }

    pub(super) fn bytes(&self, mention: &Mention<'_>) -> Range<usize> {
        let bytes = Location::new(&self.file, mention.span).bytes().unwrap_or_default();
        if mention.sort == Sort::Tag {
            bytes.start..bytes.start + "!type:".len() + mention.name.len()
        } else {
            bytes
        }
    }

    /// The word at the offset.
    pub(super) fn mention(&self, content: &Content) -> Option<Mention<'_>> {
        let is_there = |mention: &Mention<'_>| {
            (self.bytes(mention).start..=self.bytes(mention).end).contains(&self.offset)
        };
        within(content, &self.prototype).into_iter().rfind(is_there)
    }
}
