use std::fmt;

use hullwright_core::{Name, name};

use crate::content::Record;
use crate::load::{Declaration, Origin};
use crate::{Content, Dialect, Location, Node, Span, dialect, inherit};

/// One prototype of a [`Content`].
#[derive(Clone, Copy)]
pub struct Prototype<'a> {
    pub(crate) content: &'a Content,
    pub(crate) index: usize,
}

impl<'a> Prototype<'a> {
    fn record(self) -> &'a Record {
        &self.content.records[self.index]
    }

    pub(crate) fn declaration(self) -> &'a Declaration {
        &self.content.files[self.record().file].declarations[self.record().declaration]
    }

    pub(crate) fn origin(self) -> Origin {
        self.content.files[self.record().file].origin
    }

    /// The content that it is part of.
    pub fn content(self) -> &'a Content {
        self.content
    }

    /// The kind, such as `entity`.
    pub fn kind(self) -> Name {
        self.declaration().kind
    }

    /// The id, which is unique within the kind.
    pub fn id(self) -> Name {
        self.declaration().id
    }

    /// The dialect of its pack.
    pub fn dialect(self) -> Dialect {
        self.origin().dialect
    }

    /// Whether it says `abstract: true`, or its file is listed in `IgnoredPrototypes`.
    pub fn is_abstract(self) -> bool {
        self.declaration().is_abstract || self.origin().ignored
    }

    /// Whether a game can use it other than as a parent. In 2021 it could use abstract ones too.
    pub fn is_usable(self) -> bool {
        !self.is_abstract() || self.dialect() == Dialect::Of2021
    }

    /// Where it is written.
    pub fn location(self) -> Location {
        self.content.locate(self.written().span())
    }

    /// Its own parents, in the order written.
    pub fn parents(self) -> impl Iterator<Item = Prototype<'a>> {
        self.record().parents.iter().map(move |&index| self.content.at(index))
    }

    /// Its parents, theirs and so on, each once, nearest first.
    pub fn ancestors(self) -> Vec<Prototype<'a>> {
        let mut found = vec![self];
        let mut next = 0;
        while let Some(&child) = found.get(next) {
            for parent in child.parents() {
                if found.iter().all(|known| known.index != parent.index) {
                    found.push(parent);
                }
            }
            next += 1;
        }
        found.split_off(1)
    }

    /// The one of itself and its ancestors in which a value is written.
    pub fn writer_of(self, value: Span) -> Option<Prototype<'a>> {
        let has_it = |candidate: &Self| candidate.written().span().contains(value);
        Some(self).filter(has_it).or_else(|| self.ancestors().into_iter().find(has_it))
    }

    /// Its own mapping, exactly as written.
    pub fn written(self) -> &'a Node {
        &self.declaration().node
    }

    /// Its mapping after inheritance, still in its own dialect.
    pub fn inherited(self) -> &'a Node {
        if self.record().parents.is_empty() {
            return self.written();
        }
        self.record().inherited.get_or_init(|| inherit::fold_parents(self))
    }

    /// Its mapping after inheritance, brought into the current dialect. This is what a game reads.
    pub fn fields(self) -> &'a Node {
        if self.dialect() == Dialect::Current {
            return self.inherited();
        }
        self.record().upgraded.get_or_init(|| dialect::upgrade(self))
    }

    /// The components among [`Prototype::fields`], with their types.
    pub fn components(self) -> impl Iterator<Item = (Name, &'a Node)> {
        components_of(self.fields())
    }

    /// The component of this type among [`Prototype::fields`].
    pub fn component(self, type_name: &str) -> Option<&'a Node> {
        self.components().find(|(name, _)| *name == type_name).map(|(_, fields)| fields)
    }

    /// An entity's categories: its own, then those of its ancestors that can be inherited.
    pub fn categories(self) -> Vec<Name> {
        let own =
            |entity: Self| entity.written().field::<Vec<Name>>("categories").unwrap_or_default();
        let is_inherited = |&category: &Name| match self.content.get("entityCategory", category) {
            Some(defined) => defined.fields().field_or("inheritable", true).unwrap_or(true),
            // The engine defines this one, and not every pack comes with the engine.
            None => category != name!("HideSpawnMenu"),
        };
        let mut categories = own(self);
        for category in self.ancestors().into_iter().flat_map(own).filter(is_inherited) {
            if !categories.contains(&category) {
                categories.push(category);
            }
        }
        categories
    }
}

pub(crate) fn components_of(entity: &Node) -> impl Iterator<Item = (Name, &Node)> {
    let list = entity.get_named(name!("components")).map_or(&[][..], Node::items);
    list.iter().filter_map(|component| Some((component.type_name()?, component)))
}

impl fmt::Debug for Prototype<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.id())
    }
}
