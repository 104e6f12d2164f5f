//! Content, compiled: the definitions of entities, and the small kinds that they refer to.

mod body;
mod catalog;
mod craft;
mod entity;
mod lookup;
mod port;
pub(crate) mod unknown;

use std::any::Any;
use std::fmt;
use std::ops::Index;
use std::sync::Arc;

pub use body::{Bounds, Fixture, Layers};
pub use catalog::{AttachmentDef, Catalog, FloorDef, QualityDef, StackDef};
pub use craft::{CraftRecipe, Ingredient};
pub use entity::{Access, ContainerDef, EntityDef, Fill, Spill, StackSize, ToolDef, Unless};
use hullwright_content::{Content, Locale, Problem, Prototype};
use hullwright_core::{Footprint, Name, NameMap};
use hullwright_protocol::Refusal;
pub use port::Port;

use crate::limits::Capacity;
use crate::type_map::TypeMap;

/// Content compiled against a [`Registry`](crate::Registry). Any number of worlds can share it.
///
/// Index it with a [`KindId`] of its own. That is good only for the rules that it came from, which is why
/// snapshots use names.
pub struct Rules {
    content: Arc<Content>,
    catalog: Catalog,
    kinds: NameMap<KindId>,
    pub(crate) entities: Vec<EntityDef>,
    pub(crate) ghosts: NameMap<GhostDef>,
    pub(crate) parts: TypeMap<Box<dyn Any + Send + Sync>>,
    pub(crate) locales: Vec<&'static str>,
    pub(crate) capacity: Capacity,
    pub(crate) problems: Vec<Problem>,
    pub(crate) largest_footprint: Footprint,
    lookup: lookup::Lookup,
}

/// The index of an [`EntityDef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(u32);

impl KindId {
    pub(crate) const MISSING: Self = Self(0);
    pub(crate) const ACTOR: Self = Self(1);
    pub(crate) const GHOST: Self = Self(2);

    /// Its number, from 0, for keeping more about it in a list.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Index<KindId> for Rules {
    type Output = EntityDef;

    #[inline]
    fn index(&self, id: KindId) -> &EntityDef {
        &self.entities[id.index()]
    }
}

/// What the ghosts of one recipe have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct GhostDef {
    /// The entity that they are drawn as.
    pub display: Option<KindId>,
    /// Whether they can be reached through what is anchored on their tile.
    pub ignores_anchored: bool,
    /// The tiles that they cover.
    pub footprint: Footprint,
}

impl Rules {
    /// The id of a blank entity that all rules have, for an actor with no prototype.
    pub const ACTOR: &str = hullwright_core::view::BLANK_ACTOR;
    /// The id of the blank entity that ghosts are made of.
    pub const GHOST: &str = "HullwrightGhost";
    /// The id of the blank entity that [stands for](crate::ItemRef::stands_for) a missing prototype.
    pub const MISSING: &str = "HullwrightMissing";
    /// The id of a plain, uncovered floor that all rules have.
    pub const FLOOR: &str = "HullwrightFloor";

    /// Rules in which every entity has its index, and only the blank ones a definition.
    pub(crate) fn outline(content: Arc<Content>, problems: &mut Vec<Problem>) -> Self {
        let blank = [
            (Self::MISSING, KindId::MISSING),
            (Self::ACTOR, KindId::ACTOR),
            (Self::GHOST, KindId::GHOST),
        ];
        let entities = Vec::from(blank.map(|(id, kind)| EntityDef::blank(id.into(), kind)));
        let written = content.of_kind("entity").filter(|p| p.is_usable()).map(Prototype::id);
        let ids = entities.iter().map(|def| def.id).chain(written);
        Self {
            kinds: ids.zip((0..).map(KindId)).collect(),
            catalog: Catalog::read(&content, problems),
            entities,
            ghosts: NameMap::default(),
            parts: TypeMap::default(),
            locales: Vec::new(),
            capacity: Capacity::default(),
            problems: content.problems().to_vec(),
            largest_footprint: Footprint::ONE,
            lookup: lookup::Lookup::default(),
            content,
        }
    }

    /// The index that the next definition gets, after this many more.
    pub(crate) fn next_kind(&self, ahead: usize) -> KindId {
        KindId((self.entities.len() + ahead) as u32)
    }

    /// The content that these rules were compiled from.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The problems of the content, then those found while compiling it.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The stacks, tool qualities and floors.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Every entity that can be spawned.
    pub fn entities(&self) -> &[EntityDef] {
        &self.entities
    }

    /// The entity with this id, if it can be spawned.
    #[inline]
    pub fn entity(&self, id: impl Into<Name>) -> Option<&EntityDef> {
        self.entities.get(self.kind(id.into())?.index())
    }

    /// As [`Rules::entity`].
    ///
    /// # Errors
    /// That it is abstract, or unknown with a guess at what was meant.
    pub fn find_entity(&self, id: Name) -> Result<&EntityDef, Refusal> {
        self.entity(id).ok_or_else(|| match self.content.get("entity", id) {
            Some(_) => Refusal::Abstract(id),
            None => Refusal::unknown_id("entity", id, self.entities.iter().map(|def| def.id)),
        })
    }

    /// The entity with this id, or else the one that the stack with this id spawns.
    ///
    /// # Errors
    /// As [`Rules::find_entity`].
    pub fn good(&self, id: Name) -> Result<&EntityDef, Refusal> {
        let of_stack = || self.entity(self.catalog.stack(id)?.spawn?);
        self.entity(id).or_else(of_stack).map_or_else(|| self.find_entity(id), Ok)
    }

    /// The content's text in a culture such as `en-US`, with ours for what it lacks.
    pub fn locale(&self, culture: &str) -> Locale {
        Locale::load(&self.content, culture, &self.locales)
    }

    /// Whether any entity covers more than one tile.
    #[inline]
    pub fn has_footprints(&self) -> bool {
        self.largest_footprint.is_large()
    }

    /// A footprint within which that of every entity lies.
    pub fn largest_footprint(&self) -> Footprint {
        self.largest_footprint
    }

    /// How large a world may grow.
    #[inline]
    pub fn capacity(&self) -> Capacity {
        self.capacity
    }

    /// The index of the entity with this id. Unlike [`Rules::entity`], it works while the rules are being
    /// compiled.
    pub fn kind(&self, id: Name) -> Option<KindId> {
        self.kinds.get(&id).copied()
    }

    /// What a system has compiled or registered, by its type.
    #[inline(always)]
    pub fn part<T: Any>(&self) -> Option<&T> {
        self.parts.find::<T, _>(|part| part.downcast_ref())
    }

    /// Whether the entity prototype `heir` descends from `ancestor`.
    pub fn inherits(&self, heir: Name, ancestor: Name) -> bool {
        let ancestors = self.content.get("entity", heir).map(Prototype::ancestors);
        ancestors.into_iter().flatten().any(|found| found.id() == ancestor)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({} entities)", self.entities.len())
    }
}
