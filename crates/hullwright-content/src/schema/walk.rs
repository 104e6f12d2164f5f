//! Goes through a prototype beside its schema.

use std::sync::LazyLock;

use hullwright_core::{Name, name};

use super::{Class, Field, Schema, Type};
use crate::{Entry, Node, Shape};

/// Stands for every kind, component and mapping that the schema lacks.
static UNKNOWN: LazyLock<Class> =
    LazyLock::new(|| Class { others: Some([Type::Any, Type::Any]), ..Class::default() });

/// One field, where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Site<'s, 'n> {
    /// The class that it is in. One that is not known has no name.
    pub class: &'s Class,
    /// The class that this one is written within.
    pub within: Option<&'s Class>,
    /// The component that it is in, at any depth.
    pub component: Option<Name>,
    /// The mapping that has it.
    pub mapping: &'n Node,
    /// Its key and its value.
    pub entry: &'n Entry,
    /// What the class says of it.
    pub field: Option<&'s Field>,
}

impl Site<'_, '_> {
    /// Whether its class lacks it.
    pub fn is_unknown(&self) -> bool {
        self.field.is_none() && self.class.others.is_none()
    }
}

/// Is told of all that [`Schema::walk`] passes, outer things first.
pub trait Visitor<'s, 'n> {
    /// A mapping and its class. All but the prototype itself are in some field.
    fn mapping(&mut self, _site: Option<&Site<'s, 'n>>, _node: &'n Node, _class: &'s Class) {}

    /// A field.
    fn field(&mut self, _site: &Site<'s, 'n>) {}

    /// The value of a field, or an item, a key or a value within that, and what it should be.
    fn value(&mut self, _site: &Site<'s, 'n>, _node: &Node, _expected: &'s Type) {}
}

impl Schema {
    /// Goes through all of a prototype.
    pub fn walk<'s, 'n>(&'s self, kind: Name, node: &'n Node, visitor: &mut impl Visitor<'s, 'n>) {
        Walk { schema: self, visitor }.mapping(
            None,
            None,
            node,
            self.kind(kind).unwrap_or(&UNKNOWN),
        );
    }

    /// Goes through one component that is written apart from any prototype, as in a map.
    pub fn walk_component<'s, 'n>(&'s self, node: &'n Node, visitor: &mut impl Visitor<'s, 'n>) {
        let known = node.type_name().and_then(|name| self.component(name));
        Walk { schema: self, visitor }.mapping(
            None,
            node.type_name(),
            node,
            known.unwrap_or(&UNKNOWN),
        );
    }

    /// The class of a value where another is expected: that of its `!type:`, or the one that its keys pick.
    pub fn class_of<'s>(&'s self, node: &Node, expected: &'s Class) -> Option<&'s Class> {
        let shared = |class: &Class| {
            node.entries().iter().filter(|entry| class.get(entry.key).is_some()).count()
        };
        if let Some(tag) = node.tag() {
            // When no class has the very name, the game takes one whose name ends in it.
            let is_loose =
                expected.is_from_code() && !tag.is_empty() && self.named(tag).next().is_none();
            let loose = if is_loose { self.heirs(expected) } else { Vec::new() };
            let loose = loose.into_iter().filter(|heir| heir.name.ends_with(tag.as_str()));
            let heirs = self.named(tag).filter(|heir| heir.is_a(expected) && !heir.is_abstract);
            return heirs.chain(loose).max_by_key(|heir| shared(heir));
        }
        // A misspelt key still shows which was meant.
        let nearness = |class: &Class| {
            let strays = node.entries().iter().filter(|entry| class.get(entry.key).is_none());
            let keys = || class.fields.iter().map(|field| field.key);
            strays.filter(|entry| hullwright_core::closest(&entry.key, keys()).is_some()).count()
        };
        let lacking = |class: &Class| {
            let required = class.fields.iter().filter(|field| field.is_required);
            std::cmp::Reverse(required.filter(|field| node.get_named(field.key).is_none()).count())
        };
        let choices = || expected.choices.iter().rev().filter_map(|&key| self.class(key));
        let whole = choices().filter(|class| shared(class) == node.entries().len());
        let chosen = whole.max_by_key(|class| lacking(class));
        let chosen = chosen.or_else(|| choices().max_by_key(|it| (shared(it), nearness(it))));
        chosen.or(Some(expected).filter(|class| !class.is_abstract))
    }
}

struct Walk<'s, 'v, V> {
    schema: &'s Schema,
    visitor: &'v mut V,
}

impl<'s, 'n, V: Visitor<'s, 'n>> Walk<'s, '_, V> {
    fn mapping(
        &mut self,
        outer: Option<&Site<'s, 'n>>,
        component: Option<Name>,
        mapping: &'n Node,
        class: &'s Class,
    ) {
        self.visitor.mapping(outer, mapping, class);
        let within = outer.map(|outer| outer.class);
        for entry in mapping.entries() {
            let site =
                Site { class, within, component, mapping, entry, field: class.get(entry.key) };
            self.visitor.field(&site);
            match (site.field, &class.others) {
                (Some(field), _) => self.value(&site, &entry.value, &field.value),
                (None, Some([key, value])) => {
                    self.key(&site, entry, key);
                    self.value(&site, &entry.value, value);
                }
                (None, None) => self.value(&site, &entry.value, &Type::Any),
            }
        }
    }

    fn key(&mut self, site: &Site<'s, 'n>, entry: &Entry, expected: &'s Type) {
        let expected = match expected {
            Type::Nullable(inner) => inner,
            Type::Either(both) => &both[0],
            _ => expected,
        };
        self.visitor.value(site, &entry.key_node(), expected);
    }

    fn value(&mut self, site: &Site<'s, 'n>, node: &'n Node, expected: &'s Type) {
        match (expected, node.shape()) {
            (Type::Nullable(_), Shape::Null) => return,
            (Type::Nullable(inner), _) => return self.value(site, node, inner),
            (Type::Either(both), Shape::Text(_)) => return self.value(site, node, &both[0]),
            (Type::Either(both), _) => return self.value(site, node, &both[1]),
            // Our own readers take one value for a list of one.
            (Type::List(items), Shape::Text(_)) if !site.class.is_from_code() => {
                return self.value(site, node, items);
            }
            _ => self.visitor.value(site, node, expected),
        }
        match (expected, node.shape()) {
            (_, Shape::Null | Shape::Text(_)) => {}
            (Type::List(inner), Shape::List(items)) => {
                items.iter().for_each(|item| self.value(site, item, inner));
            }
            (Type::Pair(both), Shape::List(items)) => {
                items.iter().zip(&**both).for_each(|(item, own)| self.value(site, item, own));
            }
            (Type::Map(both) | Type::Pair(both), Shape::Map(entries)) => {
                for entry in &**entries {
                    self.key(site, entry, &both[0]);
                    self.value(site, &entry.value, &both[1]);
                }
            }
            (Type::Components, Shape::List(items)) => {
                for item in &**items {
                    let known = item.type_name().and_then(|name| self.schema.component(name));
                    self.mapping(Some(site), item.type_name(), item, known.unwrap_or(&UNKNOWN));
                }
            }
            (Type::Enum(_) | Type::Flags(_) | Type::Parent(_), Shape::List(items)) => {
                items.iter().for_each(|item| self.value(site, item, expected));
            }
            // Forks differ in whether a field has one or a list, so a declared class allows both.
            (_, Shape::List(items)) => {
                let inner = if site.class.is_from_code() { &Type::Any } else { expected };
                items.iter().for_each(|item| self.value(site, item, inner));
            }
            (_, Shape::Map(_)) => {
                let class = self.class(site, node, expected).unwrap_or(&UNKNOWN);
                self.mapping(Some(site), site.component, node, class);
            }
        }
    }

    fn class(&self, site: &Site<'s, 'n>, node: &Node, expected: &Type) -> Option<&'s Class> {
        let schema = self.schema;
        match *expected.item() {
            Type::Class(key) => schema.class_of(node, schema.class(key)?),
            Type::Image => schema.class(name!("image")),
            // In C#, a name that only one class has means that one anywhere.
            _ => {
                let mut all = schema.named(node.tag()?).filter(|class| class.is_from_code());
                all.next().filter(|_| all.next().is_none() && site.class.name != name!("image"))
            }
        }
    }
}
