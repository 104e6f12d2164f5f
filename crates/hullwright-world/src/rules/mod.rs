//! Content, compiled: entities, graphs and recipes, with names turned into indices.

mod body;
mod catalog;
mod compile;
mod craft;
mod entity;
mod graph;
mod lookup;
mod path;
mod recipe;

use std::fmt;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

pub use body::{Bounds, Fixture, Layers};
pub use catalog::{AttachmentDef, Catalog, FloorDef, QualityDef, StackDef};
pub use craft::{CraftRecipe, Ingredient};
pub use entity::{
    Access, Buildable, ContainerDef, EntityDef, Fill, Spill, StackSize, ToolDef, Unless,
};
pub use graph::{Edge, Graph, GraphNode, NodeEntity, Step};
use hullwright_content::{Content, Locale, Problem};
use hullwright_core::{Name, NameMap, closest};
pub use recipe::{ObjectType, Recipe, RecipeFault};

use crate::Refusal;
use crate::behaviour::Unknown;
use crate::planning::RecipeBook;

/// Content compiled against a [`Registry`](crate::Registry). Any number of worlds can share it.
///
/// Index it with a [`KindId`], [`GraphId`], [`NodeId`] or [`EdgeId`] of its own. Those are good only
/// for the rules that they came from, which is why snapshots use names.
pub struct Rules {
    content: Arc<Content>,
    catalog: Catalog,
    entities: Vec<EntityDef>,
    kinds: NameMap<KindId>,
    graphs: Vec<Graph>,
    graph_ids: NameMap<GraphId>,
    nodes: Vec<GraphNode>,
    edges: Vec<Edge>,
    recipes: Vec<Recipe>,
    recipe_ids: NameMap<usize>,
    crafts: Vec<Arc<CraftRecipe>>,
    craft_ids: NameMap<usize>,
    pub(crate) book: OnceLock<RecipeBook>,
    lookup: lookup::Lookup,
    problems: Vec<Problem>,
}

macro_rules! indices {
    ($($(#[$doc:meta])* $id:ident => $field:ident: $target:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(u32);

        impl Index<$id> for Rules {
            type Output = $target;

            fn index(&self, id: $id) -> &$target {
                &self.$field[id.0 as usize]
            }
        }
    )*};
}

indices! {
    /// The index of an [`EntityDef`].
    KindId => entities: EntityDef;
    /// The index of a [`Graph`].
    GraphId => graphs: Graph;
    /// The index of a [`GraphNode`], among those of all graphs.
    NodeId => nodes: GraphNode;
    /// The index of an [`Edge`], among those of all graphs.
    EdgeId => edges: Edge;
}

impl KindId {
    /// Its number, from 0, for keeping more about it in a list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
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

    /// The content that these rules were compiled from.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The problems of the content, then those found while compiling it.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The content's text in a culture such as `en-US`, with ours for what it lacks.
    pub fn locale(&self, culture: &str) -> Locale {
        Locale::load(&self.content, culture, &[include_str!("../defaults.ftl")])
    }

    /// The stacks, tool qualities and floors.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub(crate) fn missing(&self) -> &EntityDef {
        &self.entities[0]
    }

    /// Every entity that can be spawned.
    pub fn entities(&self) -> &[EntityDef] {
        &self.entities
    }

    /// The entity with this id, if it can be spawned.
    pub fn entity(&self, id: impl Into<Name>) -> Option<&EntityDef> {
        Some(&self[*self.kinds.get(&id.into())?])
    }

    /// As [`Rules::entity`].
    ///
    /// # Errors
    /// That it is abstract, or unknown with a guess at what was meant.
    pub fn find_entity(&self, id: Name) -> Result<&EntityDef, Refusal> {
        self.entity(id).ok_or_else(|| match self.content.get("entity", id) {
            Some(_) => Refusal::Abstract(id),
            None => unknown_id("entity", id, self.entities.iter().map(|def| def.id)),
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

    /// Every `craftRecipe`, in the order written.
    pub fn crafts(&self) -> &[Arc<CraftRecipe>] {
        &self.crafts
    }

    /// The `craftRecipe` with this id.
    pub fn craft(&self, id: Name) -> Option<&Arc<CraftRecipe>> {
        Some(&self.crafts[*self.craft_ids.get(&id)?])
    }

    /// Every graph.
    pub fn graphs(&self) -> &[Graph] {
        &self.graphs
    }

    /// The graph with this id.
    pub fn graph(&self, id: impl Into<Name>) -> Option<&Graph> {
        Some(&self[*self.graph_ids.get(&id.into())?])
    }

    /// The node of this name in the graph of `sibling`.
    pub fn sibling(&self, sibling: NodeId, name: Name) -> Option<NodeId> {
        self[self[sibling].graph].node(name)
    }

    /// The first thing that cannot be run on an edge, or on arriving by it.
    pub(crate) fn unknown_on(&self, edge: EdgeId) -> Option<Unknown> {
        self[edge].unknown.iter().chain(&self[self[edge].to].unknown).copied().next()
    }

    /// Every behaviour that the content names and that cannot be run, once each, sorted by name.
    pub fn unknown(&self) -> Vec<Unknown> {
        let of_entities = self.entities.iter().map(|def| &def.unknown);
        let of_graphs = self
            .nodes
            .iter()
            .map(|node| &node.unknown)
            .chain(self.edges.iter().map(|e| &e.unknown));
        let of_recipes = self.recipes.iter().map(|recipe| &recipe.unknown);
        let mut all: Vec<_> =
            of_entities.chain(of_graphs).chain(of_recipes).flatten().copied().collect();
        all.sort_by_key(|unknown| unknown.name);
        all.dedup_by_key(|unknown| unknown.name);
        all
    }

    /// Every recipe, sorted by id.
    pub fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }

    /// The recipe with this id.
    ///
    /// # Errors
    /// That it is unknown, with a guess at what was meant.
    pub fn recipe(&self, id: impl Into<Name>) -> Result<&Recipe, Refusal> {
        let id = id.into();
        let found = self.recipe_ids.get(&id).map(|&index| &self.recipes[index]);
        found.ok_or_else(|| unknown_id("recipe", id, self.recipes.iter().map(|recipe| recipe.id)))
    }

    pub(crate) fn has_recipe(&self, id: Name) -> bool {
        self.recipe_ids.contains_key(&id)
    }
}

pub(crate) fn unknown_id(kind: &str, id: Name, known: impl Iterator<Item = Name>) -> Refusal {
    Refusal::UnknownId { kind: kind.into(), id, meant: closest(&id, known) }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (entities, graphs) = (self.entities.len(), self.graphs.len());
        write!(f, "Rules({entities} entities, {graphs} graphs, {} recipes)", self.recipes.len())
    }
}
