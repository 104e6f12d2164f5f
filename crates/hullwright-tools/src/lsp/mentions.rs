//! What each word of a prototype refers to.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use gen_lsp_types::TextDocumentPositionParams;
use hullwright::Name;
use hullwright::content::schema::{Class, Site, Type, Visitor};
use hullwright::content::{Content, Location, Node, Prototype, SourceFile, Span, parse_documents};
use hullwright::sprite::Textures;

use super::position;
use super::workspace::Workspace;

/// What sort of thing a word names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The field that it is the key of, or is in.
    pub(super) site: Option<Site<'n, 'n>>,
    /// What the schema has there.
    pub(super) expected: &'n Type,
    /// The class that its `!type:` names.
    pub(super) class: Option<&'n Class>,
}

/// The parents of a prototype that may not have been loaded yet.
pub(super) fn parents<'c>(content: &'c Content, prototype: &Node) -> Vec<Prototype<'c>> {
    let ids = prototype.get("parent").map_or(&[][..], Node::values);
    ids.iter().filter_map(|id| content.get(prototype.type_name()?, id.text()?)).collect()
}

struct Reader<'n, 'c> {
    content: &'c Content,
    prototype: &'n Node,
    types: Types<'n>,
    found: Vec<Mention<'n>>,
}

/// What the schema says of each place.
#[derive(Default)]
struct Types<'n> {
    sites: HashMap<Span, Site<'n, 'n>>,
    values: HashMap<Span, &'n Type>,
    classes: HashMap<Span, &'n Class>,
}

impl<'n> Visitor<'n, 'n> for Types<'n> {
    fn mapping(&mut self, _: Option<&Site<'n, 'n>>, node: &'n Node, class: &'n Class) {
        self.classes.insert(node.span(), class);
    }

    fn field(&mut self, site: &Site<'n, 'n>) {
        self.sites.insert(site.entry.key_span, *site);
    }

    fn value(&mut self, _: &Site<'n, 'n>, node: &Node, expected: &'n Type) {
        self.values.insert(node.span(), expected);
    }
}

/// All in one prototype, as it is written.
pub(super) fn within<'n>(workspace: &'n Workspace, prototype: &'n Node) -> Vec<Mention<'n>> {
    let (kind, mut types) = (prototype.type_name().unwrap_or_default(), Types::default());
    workspace.schema().walk(kind, prototype, &mut types);
    let mut reader = Reader { content: workspace.content(), prototype, types, found: Vec::new() };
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
        site: None,
        expected: &Type::Any,
        class: None,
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

    /// What a scalar names.
    fn sort(&self, at: Mention<'_>) -> Option<Sort> {
        let rsi = |path: Name| {
            Sort::State(Name::new(&Textures::resource_path(path.trim_end_matches('/'))))
        };
        let own_rsi = at.site.and_then(|site| site.mapping.get("sprite")?.text());
        Some(match (at.expected, at.key.as_str()) {
            (_, "id" | "parent") if at.depth == 1 && at.component.is_none() => {
                Sort::Prototype(self.prototype.type_name()?)
            }
            (expected, _) if let Some(kind) = expected.kind() => Sort::Prototype(kind),
            (Type::Node, _) => Sort::Node(self.graph()?),
            (_, "node") if self.declares_node(at) => Sort::Node(self.graph()?),
            (Type::Message | Type::Wording, _) => Sort::Text,
            (_, "state") if let Some(path) = own_rsi => rsi(path),
            (Type::State, _) => rsi(at
                .component
                .and_then(|own| self.inherited(&own, "sprite"))
                .or_else(|| self.inherited("Sprite", "sprite"))?),
            (Type::Texture | Type::Image, _) => Sort::Texture,
            (Type::Rsi, _) | (_, "sprite") => Sort::Rsi,
            _ => return None,
        })
    }

    fn declares_node(&self, at: Mention<'_>) -> bool {
        at.key == "node" && at.depth == 2 && at.owner == "constructionGraph"
    }

    fn value(&mut self, node: &'n Node, mut at: Mention<'n>) {
        let (span, types) = (node.span(), &self.types);
        at.expected = types.values.get(&span).copied().unwrap_or(&Type::Any);
        let is_id = at.key == "id" && at.depth == 1 && at.component.is_none();
        self.found.extend(match (node.tag(), node.text()) {
            (Some(name), _) => Some(Mention {
                sort: Sort::Tag,
                name,
                span,
                class: types.classes.get(&span).copied(),
                ..at
            }),
            (_, Some(name)) => {
                let (sort, is_definition) =
                    (self.sort(at).unwrap_or(Sort::Word), is_id || self.declares_node(at));
                Some(Mention { sort, name, span, is_definition, ..at })
            }
            _ => None,
        });
        node.items().iter().for_each(|item| self.value(item, at));
        let is_listed = at
            .site
            .and_then(|site| site.field)
            .is_some_and(|it| *it.value.item() == Type::Components);
        if (is_listed || at.key == "components" && at.depth == 1) && node.type_name().is_some() {
            (at.component, at.depth) = (node.type_name(), 0);
        }
        let owner = node.tag().or(at.component.filter(|_| at.depth == 0)).unwrap_or(at.owner);
        for entry in node.entries() {
            let site = self.types.sites.get(&entry.key_span).copied().or(at.site);
            let inner = Mention { key: entry.key, owner, depth: at.depth + 1, site, ..at };
            let expected = self.types.values.get(&entry.key_span).copied().unwrap_or(&Type::Any);
            let sort = expected.kind().map_or(Sort::Key, Sort::Prototype);
            let (name, span) = (entry.key, entry.key_span);
            self.found.push(Mention { sort, name, span, key: at.key, expected, ..inner });
            self.value(&entry.value, inner);
        }
    }
}

impl<'n> Mention<'n> {
    /// Its field, if it is the key of one in a known class.
    pub(super) fn as_key(&self) -> Option<Site<'n, 'n>> {
        self.site.filter(|site| site.entry.key_span == self.span && !site.class.fields.is_empty())
    }

    /// Whether it is the name of a component.
    pub(super) fn is_component(&self) -> bool {
        self.sort == Sort::Word && self.key == "type" && self.depth == 1 && self.component.is_some()
            || *self.expected == Type::ComponentName
    }

    /// Whether it is the kind of its prototype.
    pub(super) fn is_kind(&self) -> bool {
        self.sort == Sort::Word && self.key == "type" && self.depth == 1 && self.component.is_none()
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
    pub(super) fn mention<'n>(&'n self, workspace: &'n Workspace) -> Option<Mention<'n>> {
        let is_there = |mention: &Mention<'_>| {
            (self.bytes(mention).start..=self.bytes(mention).end).contains(&self.offset)
        };
        within(workspace, &self.prototype).into_iter().rfind(is_there)
    }
}
