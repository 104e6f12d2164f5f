//! The fields of the types that are known, and what their values refer to. The checker and the editor both go by this.

use std::sync::LazyLock;

use hullwright_content::{Entry, Node, RENAMES};
use hullwright_core::{Name, NameMap, name};

/// What the value of a field is, or each item of it if it is a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The type has no such field, as far as is known.
    Unknown,
    /// Nothing that refers to anything.
    Plain,
    /// The id of a prototype.
    Id {
        /// Its kind.
        kind: Name,
        /// Whether an abstract one will do.
        may_be_abstract: bool,
    },
    /// A mapping whose keys are ids of this kind.
    Keys(Name),
    /// A mapping whose values are ids of this kind.
    Lists(Name),
    /// A mapping of the type with this name.
    Nested(Name),
    /// A mapping whose values are of the type with this name.
    Each(Name),
    /// A `!type:` of this family.
    Tagged(Name),
    /// The name of a node of the graph at hand.
    Node,
    /// A Fluent id, or text.
    Text,
    /// A picture: a path, or `sprite` and `state`.
    Image,
    /// The path of an RSI.
    Rsi,
    /// A state of the RSI at hand.
    State,
    /// The path of an image.
    Texture,
}

/// What the fields of a type have a bearing on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    /// What can be built and made, and how.
    Building,
    /// What happens when something is damaged.
    Damage,
    /// Only how things look.
    Looks,
}

/// A kind of prototype, a component, a behaviour, or a mapping within one.
#[derive(Debug)]
pub struct Type {
    /// Its name.
    pub name: Name,
    /// The family of a behaviour.
    pub family: Option<Name>,
    /// What it has a bearing on.
    pub aspect: Aspect,
    /// Its fields.
    pub fields: Vec<(Name, Role)>,
}

impl Type {
    /// What a field is.
    pub fn role(&self, key: Name) -> Role {
        self.fields
            .iter()
            .find(|&&(known, _)| known == key || known == name!("*"))
            .map_or(Role::Unknown, |&(_, role)| role)
    }
}

#[derive(Default)]
struct Schema {
    kinds: NameMap<Type>,
    components: NameMap<Type>,
    behaviours: NameMap<Type>,
    nested: NameMap<Type>,
}

fn role(written: &str) -> Role {
    let (mark, rest) = written.split_at(written.find(char::is_alphabetic).unwrap_or(0));
    match (mark, rest) {
        (_, "") => Role::Plain,
        ("<", _) => Role::Keys(rest.into()),
        (">", _) => Role::Lists(rest.into()),
        (".", _) => Role::Nested(rest.into()),
        ("*.", _) => Role::Each(rest.into()),
        ("!", _) => Role::Tagged(rest.into()),
        ("$", "node") => Role::Node,
        ("$", "text") => Role::Text,
        ("$", "image") => Role::Image,
        ("$", "rsi") => Role::Rsi,
        ("$", "state") => Role::State,
        ("$", _) => Role::Texture,
        _ => Role::Id { kind: rest.into(), may_be_abstract: mark == "~" },
    }
}

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let mut schema = Schema::default();
    let mut aspect = Aspect::Building;
    for line in include_str!("schema.txt").lines().filter(|line| !line.starts_with('#')) {
        aspect = match line {
            "[damage]" => Aspect::Damage,
            "[looks]" => Aspect::Looks,
            _ => aspect,
        };
        let Some((head, fields)) = line.split_once(':') else { continue };
        let (family, name) = head
            .rsplit_once(' ')
            .map_or((None, head), |(family, name)| (Some(family[1..].into()), name));
        let (table, common) = match head.as_bytes()[0] {
            b'@' => (&mut schema.components, "type netsync".into()),
            b'!' => (&mut schema.behaviours, String::new()),
            b'.' => (&mut schema.nested, String::new()),
            _ => (&mut schema.kinds, format!("type id abstract parent=~{name}")),
        };
        let fields = fields
            .split_whitespace()
            .chain(common.split_whitespace())
            .map(|field| field.split_once('=').unwrap_or((field, "")));
        let name = Name::new(name.trim_start_matches(['@', '.']));
        table.insert(
            name,
            Type {
                name,
                family,
                aspect,
                fields: fields.map(|(key, written)| (key.into(), role(written))).collect(),
            },
        );
    }
    schema.add_other_names();
    schema
});

impl Schema {
    /// A field that the game has renamed means the same by either name.
    fn add_other_names(&mut self) {
        for rename in RENAMES {
            let component = Name::new(rename.ours.component);
            let within =
                rename.within.first().map(|&key| self.components[&component].role(key.into()));
            let (table, ours, other) = match within {
                Some(Role::Each(inner)) => (&mut self.nested, inner, inner),
                _ => (&mut self.components, component, rename.other.component.into()),
            };
            let role = table[&ours].role(rename.ours.key.into());
            table
                .entry(other)
                .and_modify(|known| known.fields.push((rename.other.key.into(), role)));
        }
    }
}

/// The nested type with this name.
pub fn nested(name: Name) -> Option<&'static Type> {
    SCHEMA.nested.get(&name)
}

fn names(types: &NameMap<Type>) -> Vec<Name> {
    let mut all: Vec<_> = types.keys().copied().collect();
    all.sort_unstable();
    all
}

/// The kinds of prototype, sorted.
pub(crate) fn kinds() -> Vec<Name> {
    names(&SCHEMA.kinds)
}

/// The names of the components, sorted.
pub fn components() -> Vec<Name> {
    names(&SCHEMA.components)
}

pub(crate) fn kind(name: Name) -> Option<&'static Type> {
    SCHEMA.kinds.get(&name)
}

pub(crate) fn component(name: Name) -> Option<&'static Type> {
    SCHEMA.components.get(&name)
}

/// The behaviours of a family, sorted by name.
pub fn behaviours(family: Name) -> Vec<&'static Type> {
    let mut all: Vec<_> =
        SCHEMA.behaviours.values().filter(|behaviour| behaviour.family == Some(family)).collect();
    all.sort_by_key(|behaviour| behaviour.name);
    all
}

/// One field of a known type, where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Field<'n> {
    /// The type.
    pub of: &'static Type,
    /// The type that this one is written within.
    pub within: Option<&'static Type>,
    /// The mapping that has the field.
    pub mapping: &'n Node,
    /// Its key and its value.
    pub entry: &'n Entry,
    /// What that is.
    pub role: Role,
}

/// A value, or its items if it is a list.
pub fn values(node: &Node) -> &[Node] {
    node.values()
}

impl Field<'_> {
    /// What it has a bearing on. For a component that is written in the wrong place, that is the component's own.
    pub fn aspect(&self) -> Aspect {
        match self.mapping.type_name().and_then(component) {
            Some(component) => component.aspect,
            None => self.within.map_or(self.of.aspect, |outer| outer.aspect.max(self.of.aspect)),
        }
    }

    /// The ids that it names, each with its kind.
    pub fn ids(&self) -> Vec<(Name, Node)> {
        let (kind, ids): (_, Vec<_>) = match self.role {
            Role::Id { kind, .. } => (kind, values(&self.entry.value).into()),
            Role::Keys(kind) => {
                (kind, self.entry.value.entries().iter().map(Entry::key_node).collect())
            }
            Role::Lists(kind) => (
                kind,
                self.entry
                    .value
                    .entries()
                    .iter()
                    .flat_map(|entry| values(&entry.value))
                    .cloned()
                    .collect(),
            ),
            _ => return Vec::new(),
        };
        ids.into_iter()
            .filter(|id| id.tag().is_none() && id.text().is_some_and(|text| !text.is_empty()))
            .map(|id| (kind, id))
            .collect()
    }
}

/// Visits every field of a known type within a prototype, outer ones first.
pub fn walk<'n>(kind: Name, prototype: &'n Node, visit: &mut impl FnMut(Field<'n>)) {
    let Some(of) = SCHEMA.kinds.get(&kind) else { return };
    walk_type(of, None, prototype, visit);
    for component in
        prototype.get("components").filter(|_| kind == name!("entity")).map_or(&[][..], Node::items)
    {
        if let Some(known) = component.type_name().and_then(|name| SCHEMA.components.get(&name)) {
            walk_type(known, Some(of), component, visit);
        }
    }
}

fn walk_type<'n>(
    of: &'static Type,
    within: Option<&'static Type>,
    mapping: &'n Node,
    visit: &mut impl FnMut(Field<'n>),
) {
    for entry in mapping.entries() {
        let role = of.role(entry.key);
        visit(Field { of, within, mapping, entry, role });
        let mut enter = |inner: Option<&'static Type>, node| {
            inner.into_iter().for_each(|inner| walk_type(inner, Some(of), node, visit))
        };
        match role {
            Role::Nested(name) => {
                values(&entry.value).iter().for_each(|node| enter(nested(name), node))
            }
            Role::Each(name) => {
                entry.value.entries().iter().for_each(|inner| enter(nested(name), &inner.value))
            }
            Role::Tagged(_) | Role::Id { .. } => {
                values(&entry.value).iter().for_each(|node| {
                    enter(node.tag().and_then(|tag| SCHEMA.behaviours.get(&tag)), node)
                });
            }
            _ => {}
        }
    }
}
