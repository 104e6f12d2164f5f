//! Edits for upgrades. A value that is written in points at the node that called for it.

use std::sync::Arc;

use hullwright_core::Name;

use crate::prototype::components_of;
use crate::{Entry, Node, Shape};

impl Node {
    /// A scalar that points at this node.
    pub(super) fn scalar(&self, text: &str) -> Node {
        Node::new(Shape::Text(text.into()), self.span)
    }

    /// An empty mapping that points at this node.
    pub(super) fn mapping(&self) -> Node {
        Node::new(Shape::Map(Arc::default()), self.span)
    }

    /// A list that points at this node.
    pub(super) fn list(&self, items: impl IntoIterator<Item = Node>) -> Node {
        Node::new(Shape::List(items.into_iter().collect()), self.span)
    }

    /// The value of `key`, or else an empty mapping.
    pub(super) fn at(&self, key: &str) -> Node {
        self.get(key).cloned().unwrap_or_else(|| self.mapping())
    }

    /// This mapping with `key` set, unless there is no value.
    pub(super) fn with(&self, key: &str, value: impl Into<Option<Node>>) -> Node {
        let Some(value) = value.into() else { return self.clone() };
        let others = self.entries().iter().filter(|entry| entry.key != key).cloned();
        let entry = Entry { key: key.into(), key_span: value.span, value };
        self.reshaped(Shape::Map(others.chain([entry]).collect()))
    }

    /// This mapping with `key` set to `text` if it is absent.
    pub(super) fn or(&self, key: &str, text: &str) -> Node {
        self.with(key, self.get(key).is_none().then(|| self.scalar(text)))
    }

    /// This mapping with the value of `old` also under `new`, if that is absent.
    pub(super) fn renamed(&self, old: &str, new: &str) -> Node {
        self.with(new, self.get(old).filter(|_| self.get(new).is_none()).cloned())
    }

    /// This list or mapping with `edit` applied to each value.
    pub(super) fn each(&self, edit: impl Fn(&Node) -> Node) -> Node {
        let entry = |old: &Entry| Entry { value: edit(&old.value), ..*old };
        match self.shape() {
            Shape::List(items) => self.reshaped(Shape::List(items.iter().map(&edit).collect())),
            Shape::Map(entries) => self.reshaped(Shape::Map(entries.iter().map(entry).collect())),
            _ => self.clone(),
        }
    }
}

/// The components of an entity, open to change.
pub(super) struct Components {
    entity: Node,
    list: Vec<(Name, Node)>,
}

impl Components {
    pub(super) fn of(entity: &Node) -> Self {
        let list = components_of(entity).map(|(name, fields)| (name, fields.clone())).collect();
        Self { entity: entity.clone(), list }
    }

    pub(super) fn get(&self, component: &str) -> Option<Node> {
        self.list.iter().find(|(name, _)| *name == component).map(|(_, fields)| fields.clone())
    }

    /// Edits a component if the entity has it.
    pub(super) fn edit(&mut self, component: &str, edit: impl FnOnce(&Node) -> Node) {
        if let Some((_, fields)) = self.list.iter_mut().find(|(name, _)| *name == component) {
            *fields = edit(fields);
        }
    }

    /// Edits a component, adding it first if the entity lacks it.
    pub(super) fn ensure(&mut self, component: &str, edit: impl FnOnce(&Node) -> Node) {
        if self.get(component).is_none() {
            self.list.push((component.into(), self.entity.mapping().or("type", component)));
        }
        self.edit(component, edit);
    }

    pub(super) fn finish(self) -> Node {
        let list = self.entity.list(self.list.into_iter().map(|(_, fields)| fields));
        self.entity.with("components", list)
    }
}
