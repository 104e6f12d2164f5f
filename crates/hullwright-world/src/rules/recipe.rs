use hullwright_content::{Image, Node, Problem, Prototype, ValueError};
use hullwright_core::{Name, Position};

use super::graph::node_field;
use super::{EdgeId, KindId, NodeEntity, NodeId, Rules};
use crate::behaviour::{Named, Need, Placement, Unknown, Whitelist};
use crate::{Reader, Refusal};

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

/// Why a recipe cannot be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum RecipeFault {
    #[error("{0}")]
    Unreadable(String),
    #[error("there is no graph `{0}`")]
    NoGraph(Name),
    #[error("its graph lacks its start node or its target node")]
    NoNode,
    #[error("no edges lead from `{0}` to `{1}`")]
    NoPath(Name, Name),
    #[error("its first edge has no steps")]
    NoSteps,
    #[error("its first edge can only take items, but asks for {0}")]
    NotAnIngredient(String),
    #[error("its first node `{0}` names no entity that can be spawned")]
    NoEntity(Name),
    #[error("its first entity `{0}` has no `Construction` component")]
    NotBuildable(Name),
}

impl Recipe {
    /// Where a ghost goes when the cursor is `at`.
    pub fn snap(&self, at: Position) -> Position {
        if self.placement_mode == "PlaceFree" { at } else { at.tile().centre() }
    }

    /// The first edge and what it makes.
    pub(crate) fn opening(&self) -> Result<(EdgeId, KindId), Refusal> {
        match &self.first {
            Ok(kind) => Ok((self.path[0], *kind)),
            Err(fault) => Err(Refusal::BrokenRecipe { recipe: self.id, fault: fault.to_string() }),
        }
    }

    pub(super) fn read(reader: &mut Reader<'_>, rules: &Rules) -> Self {
        let fields = reader.prototype().fields();
        let mut recipe = Self {
            id: reader.prototype().id(),
            graph: Name::default(),
            start: Name::default(),
            target: None,
            path: Vec::new(),
            first: Err(RecipeFault::NoNode),
            display: None,
            object_type: ObjectType::Structure,
            name: None,
            description: None,
            icon: None,
            category: None,
            conditions: reader.list(fields, "conditions", Reader::placement),
            placement_mode: "PlaceFree".into(),
            can_rotate: true,
            can_build_in_impassable: false,
            is_hidden: false,
            mirror: None,
            alternatives: Vec::new(),
            whitelist: None,
            unknown_at_start: reader.unknown.first().copied(),
            unknown: std::mem::take(&mut reader.unknown),
        };
        recipe.first = match recipe.read_fields(fields) {
            Ok(()) => recipe.find_path(reader, rules).and_then(|()| recipe.first_entity(rules)),
            Err(error) => {
                reader.report_value(&error);
                Err(RecipeFault::Unreadable(error.to_string()))
            }
        };
        for (index, &edge) in recipe.path.iter().enumerate() {
            let on_edge = rules[edge].unknown.iter().chain(&rules[rules[edge].to].unknown);
            // The conditions of a first edge are never tested.
            let is_idle = |unknown: &Unknown| {
                index == 0
                    && rules[edge]
                        .conditions
                        .iter()
                        .any(|c| c.written.span().contains(unknown.span))
            };
            recipe.unknown.extend(on_edge.filter(|unknown| !is_idle(unknown)));
            if index == 0 {
                recipe.unknown_at_start = recipe.unknown.first().copied();
            }
        }
        recipe
    }

    fn read_fields(&mut self, fields: &Node) -> Result<(), ValueError> {
        let text = |key| Ok(fields.optional::<Name>(key)?.filter(|text| !text.is_empty()));
        self.graph = fields.required("graph")?;
        self.start = fields.field_or("startNode", "start".into())?;
        if let Some(written) = fields.optional::<Node>("objectType")? {
            let types = [("Structure", ObjectType::Structure), ("Item", ObjectType::Item)];
            self.object_type = written.choice(&types)?;
        }
        self.name = text("name")?;
        self.description = text("description")?;
        self.category = text("category")?;
        self.mirror = text("mirror")?;
        self.icon = fields.optional("icon")?;
        self.placement_mode = fields.field_or("placementMode", self.placement_mode)?;
        self.can_rotate = fields.field_or("canRotate", true)?;
        self.can_build_in_impassable = fields.field("canBuildInImpassable")?;
        self.is_hidden = fields.field("hide")?;
        self.alternatives = fields.field("alternativePrototypes")?;
        self.whitelist = fields.optional("entityWhitelist")?;
        Ok(())
    }

    fn find_path(&mut self, reader: &mut Reader<'_>, rules: &Rules) -> Result<(), RecipeFault> {
        let fields = reader.prototype().fields();
        let Some(graph) = rules.graph(self.graph) else {
            let known = reader.content().of_kind("constructionGraph").map(Prototype::id);
            let problem = Problem::error(format!("there is no graph `{}`", self.graph));
            let span = fields.get("graph").unwrap_or(fields).span();
            reader.report(problem.suggesting(&self.graph, known), span);
            return Err(RecipeFault::NoGraph(self.graph));
        };
        let start = match graph.node(self.start) {
            None if fields.get("startNode").is_none() => {
                let text = format!("construction `{}` has no `startNode`", self.id);
                let help = format!("that means `start`, and graph `{}` has no such node", graph.id);
                reader.report(Problem::error(text).with_help(help), fields.span());
                None
            }
            found => found.or_else(|| node_field(reader, graph, fields, "startNode")),
        };
        self.target = node_field(reader, graph, fields, "targetNode");
        let (start, target) = start.zip(self.target).ok_or(RecipeFault::NoNode)?;
        self.display = display_entity(rules, target);
        let path = rules.path(start, target).filter(|path| !path.is_empty());
        self.path = path.ok_or(RecipeFault::NoPath(self.start, rules[target].name))?;
        Ok(())
    }

    fn first_entity(&self, rules: &Rules) -> Result<KindId, RecipeFault> {
        let edge = &rules[self.path[0]];
        if edge.steps.is_empty() {
            return Err(RecipeFault::NoSteps);
        }
        let mut kinds = edge.steps.iter().map(|step| &step.kind);
        if let Some(other) = kinds.find(|kind| !matches!(kind.need(), Some(Need::Item { .. }))) {
            return Err(RecipeFault::NotAnIngredient(other.to_string()));
        }
        match rules[edge.to].entity {
            NodeEntity::Fixed(kind) if rules[kind].has_component("Construction") => Ok(kind),
            NodeEntity::Fixed(kind) => Err(RecipeFault::NotBuildable(rules[kind].id)),
            _ => Err(RecipeFault::NoEntity(rules[edge.to].name)),
        }
    }
}

/// The target's entity, or else that of a node after it.
fn display_entity(rules: &Rules, target: NodeId) -> Option<KindId> {
    let fixed = |node: NodeId| match rules[node].entity {
        NodeEntity::Fixed(kind) => Some(kind),
        _ => None,
    };
    let next = |&node: &NodeId| rules[node].edges.first().map(|&edge| rules[edge].to);
    let size = rules[rules[target].graph].nodes.len();
    let mut trail = std::iter::successors(Some(target), next).take(size);
    fixed(target).or_else(|| {
        trail
            .find_map(|node| rules[node].edges.iter().rev().find_map(|&edge| fixed(rules[edge].to)))
    })
}
