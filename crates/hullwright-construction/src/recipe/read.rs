//! Reads `construction` prototypes.

use hullwright_content::{Node, Problem, Prototype, ValueError};
use hullwright_core::{Footprint, Name};
use hullwright_kernel::behaviour::Unknown;
use hullwright_kernel::rules::{GhostDef, KindId};
use hullwright_kernel::system::Compiler;
use hullwright_kernel::{Reader, Rules};
use hullwright_protocol::{Need, RecipeFault};

use super::{ObjectType, Recipe, Recipes};
use crate::graph::{GraphRules, NodeEntity, NodeId, node_field};
use crate::registry::ConstructionReader;

/// Reads every recipe, and tells the kernel how its ghost looks.
pub(crate) fn read_recipes(compiler: &mut Compiler<'_>) {
    let content = compiler.content();
    let prototypes = content.of_kind("construction").filter(|p| p.is_usable());
    let mut sorted: Vec<_> =
        prototypes.map(|prototype| compiler.read(prototype, Recipe::read)).collect();
    sorted.sort_by_key(|recipe| recipe.id);
    for recipe in &sorted {
        let ghost = GhostDef {
            display: recipe.display,
            ignores_anchored: recipe.can_build_in_impassable,
            footprint: recipe.footprint,
        };
        compiler.add_ghost(recipe.id, ghost);
    }
    let by_id = sorted.iter().map(|recipe| recipe.id).zip(0..).collect();
    compiler.insert_part(Recipes { sorted, by_id });
}

impl Recipe {
    fn read(reader: &mut Reader<'_>) -> Self {
        let rules = reader.rules();
        let fields = reader.prototype().fields();
        let conditions = reader.list(fields, "conditions", Reader::placement);
        let unknown = reader.take_unknown();
        let mut recipe = Self {
            id: reader.prototype().id(),
            graph: Name::default(),
            start: Name::default(),
            target: None,
            path: Vec::new(),
            first: Err(RecipeFault::NoNode),
            display: None,
            footprint: Footprint::ONE,
            object_type: ObjectType::Structure,
            name: None,
            description: None,
            icon: None,
            category: None,
            conditions,
            placement_mode: "PlaceFree".into(),
            can_rotate: true,
            can_build_in_impassable: false,
            is_hidden: false,
            mirror: None,
            alternatives: Vec::new(),
            whitelist: None,
            unknown_at_start: unknown.first().copied(),
            unknown,
        };
        recipe.first = match recipe.read_fields(fields) {
            Ok(()) => recipe.find_path(reader, rules).and_then(|()| recipe.first_entity(rules)),
            Err(error) => {
                reader.report_value(&error);
                Err(RecipeFault::Unreadable(error.to_string()))
            }
        };
        for (index, &edge) in recipe.path.iter().enumerate() {
            if let NodeEntity::Fixed(kind) = rules[rules[edge].to].entity {
                recipe.footprint = recipe.footprint.around(rules[kind].footprint());
            }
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
