//! Recipes: the entries of the construction menu, each a way through a graph.

mod read;

use hullwright_content::{Argument, Image, Message};
use hullwright_core::{Name, NameMap, Position};
use hullwright_kernel::Rules;
use hullwright_kernel::behaviour::{Named, Unknown};
use hullwright_kernel::rules::KindId;
use hullwright_protocol::{Refusal, Whitelist};

use crate::graph::{EdgeId, Graphs, NodeId};
use crate::placement::Placement;

pub use hullwright_protocol::RecipeFault;
pub(crate) use read::read_recipes;

/// An entry of the construction menu: a `construction` prototype.
#[derive(Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// Its id.
    pub id: Name,
    /// The id of its graph.
    pub graph: Name,
    /// The name of the node that it starts from.
    pub start: Name,
    /// The node that it leads to.
    pub target: Option<NodeId>,
    /// The edges from start to target; empty if there is no way.
    pub path: Vec<EdgeId>,
    /// What its first edge makes, or why it cannot be started.
    pub first: Result<KindId, RecipeFault>,
    /// The entity that stands for it in the menu and as a ghost.
    pub display: Option<KindId>,
    /// The tiles that it takes, at whichever stage.
    pub footprint: hullwright_core::Footprint,
    /// Whether it is built from a ghost or crafted.
    pub object_type: ObjectType,
    /// Its own name, as a Fluent id or as text.
    pub name: Option<Name>,
    /// Its own description, likewise.
    pub description: Option<Name>,
    /// Its own picture.
    pub icon: Option<Image>,
    /// Its category, as a Fluent id or as text.
    pub category: Option<Name>,
    /// What its site must pass.
    pub conditions: Vec<Named<dyn Placement>>,
    /// The name of the way in which a cursor snaps while placing it.
    pub placement_mode: Name,
    /// Whether the result faces as its ghost does, rather than south.
    pub can_rotate: bool,
    /// Whether what is anchored on its tile is no obstacle to building it.
    pub can_build_in_impassable: bool,
    /// Whether the menu leaves it out.
    pub is_hidden: bool,
    /// The recipe that a flip key switches to.
    pub mirror: Option<Name>,
    /// The recipes for the other pipe layers.
    pub alternatives: Vec<Name>,
    /// Who may see and build it.
    pub whitelist: Option<Whitelist>,
    /// The behaviours that it depends on and that cannot be run.
    pub unknown: Vec<Unknown>,
    /// The first of them that its site or its first edge depends on, to which there is no way round.
    pub unknown_at_start: Option<Unknown>,
}

/// How a recipe is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectType {
    /// From a ghost.
    Structure,
    /// By crafting.
    Item,
}

impl Recipe {
    /// Where a ghost goes when the cursor is `at`.
    pub fn snap(&self, at: Position) -> Position {
        if self.placement_mode == "PlaceFree" { at } else { at.tile().centre() }
    }

    /// The first edge and what it makes.
    ///
    /// # Errors
    /// If the recipe cannot be started.
    pub fn opening(&self) -> Result<(EdgeId, KindId), Refusal> {
        match &self.first {
            Ok(kind) => Ok((self.path[0], *kind)),
            Err(fault) => Err(Refusal::BrokenRecipe { recipe: self.id, fault: fault.clone() }),
        }
    }

    /// Its name: its own, or that of the entity that it shows as.
    pub fn title(&self, rules: &Rules) -> Argument {
        match (self.name, self.display) {
            (Some(name), _) => Message::new(name).into(),
            (None, Some(kind)) => Argument::EntityName(rules[kind].id),
            (None, None) => self.id.into(),
        }
    }
}

/// All the recipes of some rules.
#[derive(Debug)]
struct Recipes {
    sorted: Vec<Recipe>,
    by_id: NameMap<usize>,
}

/// Looks up recipes.
#[easy_ext::ext(RecipeRules)]
pub impl Rules {
    /// Every recipe, sorted by id.
    fn recipes(&self) -> &[Recipe] {
        self.part::<Recipes>().map_or(&[], |recipes| &recipes.sorted)
    }

    /// The recipe with this id.
    ///
    /// # Errors
    /// That it is unknown, with a guess at what was meant.
    fn recipe(&self, id: impl Into<Name>) -> Result<&Recipe, Refusal> {
        let id = id.into();
        find(self, id).ok_or_else(|| {
            Refusal::unknown_id("recipe", id, self.recipes().iter().map(|recipe| recipe.id))
        })
    }

    /// Whether there is a recipe with this id.
    fn has_recipe(&self, id: Name) -> bool {
        find(self, id).is_some()
    }

    /// Every behaviour that the content names and that cannot be run, once each, sorted by name.
    fn unknown(&self) -> Vec<Unknown> {
        let of_entities = self.entities().iter().map(|def| &def.unknown);
        let graphs = Graphs::of(self);
        let of_graphs = graphs
            .nodes
            .iter()
            .map(|node| &node.unknown)
            .chain(graphs.edges.iter().map(|e| &e.unknown));
        let of_recipes = self.recipes().iter().map(|recipe| &recipe.unknown);
        let mut all: Vec<_> =
            of_entities.chain(of_graphs).chain(of_recipes).flatten().copied().collect();
        all.sort_by_key(|unknown| unknown.name);
        all.dedup_by_key(|unknown| unknown.name);
        all
    }
}

pub(crate) fn find(rules: &Rules, id: Name) -> Option<&Recipe> {
    let recipes = rules.part::<Recipes>()?;
    Some(&recipes.sorted[*recipes.by_id.get(&id)?])
}
