use std::collections::BTreeSet;
use std::fmt;

use hullwright_core::{Name, name};

use crate::declaration::Declaration;
use crate::index::{DeclarationId, Record};
use crate::load::Origin;
use crate::{Code, Content, Eras, Location, Node, Rule, Span, inherit, rewrite};

/// One prototype of a [`Content`].
#[derive(Clone, Copy)]
pub struct Prototype<'a> {
    pub(crate) content: &'a Content,
    pub(crate) index: usize,
}

impl<'a> Prototype<'a> {
    pub(crate) fn record(self) -> &'a Record {
        &self.content.index.records[self.index]
    }

    fn declared(self, id: DeclarationId) -> &'a Declaration {
        &self.content.files[id.file].declarations[id.item]
    }

    pub(crate) fn origin(self) -> Origin {
        self.content.files[self.record().original.file].origin
    }

    /// The content that it is part of.
    pub fn content(self) -> &'a Content {
        self.content
    }

    /// The kind, such as `entity`.
    pub fn kind(self) -> Name {
        self.declared(self.record().original).kind
    }

    /// The id, which is unique within the kind.
    pub fn id(self) -> Name {
        self.declared(self.record().original).id
    }

    /// The eras of its pack.
    pub fn eras(self) -> &'a Eras {
        &self.content.eras[self.origin().layer]
    }

    /// The C# that it is written for: that of its own pack, or of one beneath.
    pub fn code(self) -> Option<&'a Code> {
        self.content.code.as_deref().filter(|code| code.pack() <= self.origin().layer)
    }

    /// Whether it says `abstract: true`, or its file is listed in `IgnoredPrototypes`.
    pub fn is_abstract(self) -> bool {
        self.record().is_abstract
    }

    /// Whether a game can use it other than as a parent. In 2021 it could use abstract ones too.
    pub fn is_usable(self) -> bool {
        !self.is_abstract() || self.eras().follows(Rule::Of2021)
    }

    /// Where it is defined. For a variant, that is at its own id.
    pub fn location(self) -> Location {
        let id = self.written().get_named(name!("id")).filter(|id| id.is_variant());
        self.content.locate(id.unwrap_or(self.written()).span())
    }

    /// Its own parents, in the order written.
    pub fn parents(self) -> impl Iterator<Item = Prototype<'a>> {
        self.record().parents.iter().map(move |&index| self.content.at(index))
    }

    /// Its parents, theirs and so on, each once, nearest first.
    pub fn ancestors(self) -> Vec<Prototype<'a>> {
        let (mut found, mut seen) = (vec![self], BTreeSet::new());
        let mut next = 0;
        while let Some(&child) = found.get(next) {
            found.extend(child.parents().filter(|parent| seen.insert(parent.index)));
            next += 1;
        }
        found.split_off(1)
    }

    /// The one of itself and its ancestors in which a value is written.
    pub fn writer_of(self, value: Span) -> Option<Prototype<'a>> {
        let has_it = |candidate: &Self| candidate.writes(value);
        Some(self).filter(has_it).or_else(|| self.ancestors().into_iter().find(has_it))
    }

    /// Whether a value is written in its own definition, or in one of its patches.
    pub fn writes(self, value: Span) -> bool {
        self.declarations().any(|written| written.span().contains(value))
    }

    /// Its definition and then each of its patches, as they are written.
    pub fn declarations(self) -> impl Iterator<Item = &'a Node> {
        let Record { original, patches, .. } = self.record();
        [original].into_iter().chain(patches).map(move |&id| self.declared(id).node())
    }

    /// Its own mapping: as it is written, with its patches applied and its variant chosen.
    pub fn written(self) -> &'a Node {
        self.record().written(&self.content.files)
    }

    /// Its mapping after inheritance, still in the words of its own era.
    pub fn inherited(self) -> &'a Node {
        if self.record().parents.is_empty() {
            return self.written();
        }
        self.record().inherited.get_or_init(|| inherit::fold_parents(self))
    }

    /// Its mapping after inheritance, rewritten in Hullwright's own format. This is what a game reads.
    pub fn fields(self) -> &'a Node {
        self.record().rewritten.get_or_init(|| rewrite::to_own_format(self))
    }

    /// The components among [`Prototype::fields`], with their types.
    pub fn components(self) -> impl Iterator<Item = (Name, &'a Node)> {
        let list = self.fields().get_named(name!("components")).map_or(&[][..], Node::items);
        let types = || list.iter().map(Node::type_name).collect();
        let types = self.record().component_types.get_or_init(types);
        types.iter().zip(list).filter_map(|(&name, fields)| Some((name?, fields)))
    }

    /// The component of this type among [`Prototype::fields`].
    pub fn component(self, type_name: &str) -> Option<&'a Node> {
        let wanted = Name::known(type_name)?;
        self.components().find(|(name, _)| *name == wanted).map(|(_, fields)| fields)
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
