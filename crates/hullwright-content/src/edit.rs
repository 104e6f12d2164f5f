//! Edits of values, which leave the old ones as they are. A value that is written in points at the node that called for it.

use std::borrow::Cow;
use std::sync::Arc;

use hullwright_core::name;

use crate::{Entry, Node, Shape};

impl Node {
    /// A scalar that points at this node.
    pub(crate) fn scalar(&self, text: &str) -> Node {
        Node::new(Shape::Text(text.into()), self.span)
    }

    /// An empty mapping that points at this node.
    pub(crate) fn mapping(&self) -> Node {
        Node::new(Shape::Map(Arc::default()), self.span)
    }

    /// A list that points at this node.
    pub(crate) fn list(&self, items: impl IntoIterator<Item = Node>) -> Node {
        Node::new(Shape::List(items.into_iter().collect()), self.span)
    }

    /// The value of `key`, or else an empty mapping.
    pub(crate) fn at(&self, key: &str) -> Node {
        self.get(key).cloned().unwrap_or_else(|| self.mapping())
    }

    /// This mapping with `key` set, unless there is no value.
    pub(crate) fn with(&self, key: &str, value: impl Into<Option<Node>>) -> Node {
        let Some(value) = value.into() else { return self.clone() };
        let mut entries = self.entries().to_vec();
        match entries.iter_mut().find(|entry| entry.key == key) {
            Some(entry) => entry.value = value,
            None => {
                entries.push(Entry { key: key.into(), key_span: value.span, key_tag: None, value })
            }
        }
        self.reshaped(Shape::Map(entries.into()))
    }

    /// This mapping with no `key`.
    pub(crate) fn without(&self, key: &str) -> Node {
        let others = self.entries().iter().filter(|entry| entry.key != key).cloned();
        self.reshaped(Shape::Map(others.collect()))
    }

    /// This node with a `!type:` tag.
    pub(crate) fn tagged(&self, tag: &str) -> Node {
        Node { tag: Some(tag.into()), ..self.clone() }
    }

    /// This mapping with `key` set to `text` if it is absent.
    pub(crate) fn or(&self, key: &str, text: &str) -> Node {
        self.with(key, self.get(key).is_none().then(|| self.scalar(text)))
    }

    /// This mapping with the value of `old` also under `new`, if that is absent.
    pub(crate) fn renamed(&self, old: &str, new: &str) -> Node {
        self.with(new, self.get(old).filter(|_| self.get(new).is_none()).cloned())
    }

    /// This list or mapping with `edit` applied to each value.
    pub(crate) fn each(&self, edit: impl Fn(&Node) -> Node) -> Node {
        let entry = |old: &Entry| Entry { value: edit(&old.value), ..*old };
        match self.shape() {
            Shape::List(items) => self.reshaped(Shape::List(items.iter().map(&edit).collect())),
            Shape::Map(entries) => self.reshaped(Shape::Map(entries.iter().map(entry).collect())),
            _ => self.clone(),
        }
    }
}

/// The components of an entity, open to change. They are copied only once one is changed.
pub(crate) struct Components<'e> {
    entity: &'e Node,
    list: Cow<'e, [Node]>,
}

impl<'e> Components<'e> {
    pub(crate) fn of(entity: &'e Node) -> Self {
        let list = entity.get_named(name!("components")).map_or(&[][..], Node::items);
        Self { entity, list: list.into() }
    }

    fn position(&self, component: &str) -> Option<usize> {
        self.list.iter().position(|own| own.type_name().is_some_and(|name| name == component))
    }

    pub(crate) fn get(&self, component: &str) -> Option<Node> {
        Some(self.list[self.position(component)?].clone())
    }

    /// Edits a component if the entity has it.
    pub(crate) fn edit(&mut self, component: &str, edit: impl FnOnce(&Node) -> Node) {
        if let Some(n) = self.position(component) {
            self.list.to_mut()[n] = edit(&self.list[n]);
        }
    }

    /// Edits a component, adding it first if the entity lacks it.
    pub(crate) fn ensure(&mut self, component: &str, edit: impl FnOnce(&Node) -> Node) {
        if self.position(component).is_none() {
            self.list.to_mut().push(self.entity.mapping().or("type", component));
        }
        self.edit(component, edit);
    }

    pub(crate) fn add_tag(&mut self, tag: &str) {
        self.ensure("Tag", |old| {
            let tags = old.field::<Vec<Node>>("tags").unwrap_or_default();
            old.with("tags", old.list(tags.into_iter().chain([old.scalar(tag)])))
        });
    }

    pub(crate) fn finish(self) -> Node {
        match self.list {
            Cow::Borrowed(_) => self.entity.clone(),
            Cow::Owned(list) => self.entity.with("components", self.entity.list(list)),
        }
    }
}
