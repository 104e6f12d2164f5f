use std::sync::{Arc, OnceLock};

use foldhash::HashSet;
use hullwright_content::{Content, Node, Problem, Prototype, ValueError};
use hullwright_core::{Name, NameMap};
use rayon::prelude::*;

use super::graph::GraphTables;
use super::{Buildable, Catalog, CraftRecipe, EntityDef, KindId, Recipe, Rules};
use crate::{Reader, Registry};

impl Rules {
    /// Compiles content. This never fails: what is wrong is listed in [`Rules::problems`].
    pub fn compile(content: impl Into<Arc<Content>>, registry: &Registry) -> Self {
        let content = content.into();
        let mut problems = Vec::new();
        let catalog = Catalog::read(&content, &mut problems);
        let reader = |prototype| Reader::new(registry, &content, &catalog, prototype);

        let prototypes: Vec<_> = content.of_kind("entity").filter(|p| p.is_usable()).collect();
        let blank = [Self::MISSING, Self::ACTOR, Self::GHOST].map(Name::new);
        let ids = blank.into_iter().chain(prototypes.iter().map(|prototype| prototype.id()));
        let kinds: NameMap<KindId> = ids.zip((0..).map(KindId)).collect();

        let mut tables = GraphTables::default();
        for prototype in content.of_kind("constructionGraph").filter(|p| p.is_usable()) {
            let mut reader = reader(prototype);
            tables.read_graph(&mut reader, &kinds);
            problems.append(&mut reader.problems);
        }

        let compiled = prototypes.par_iter().map(|&prototype| {
            let mut reader = reader(prototype);
            let mut def = read_entity(&mut reader, kinds[&prototype.id()], &tables);
            def.unknown = reader.unknown;
            (def, reader.problems)
        });
        let mut entities: Vec<_> =
            blank.into_iter().zip(0..).map(|(id, n)| EntityDef::blank(id, KindId(n))).collect();
        for (def, found) in compiled.collect::<Vec<_>>() {
            entities.push(def);
            problems.extend(found);
        }

        for index in 0..entities.len() {
            let def = &entities[index];
            let spawn = def.stack.and_then(|stack| kinds.get(&catalog.stack(stack.id)?.spawn?));
            let usual =
                spawn.map(|kind| &entities[kind.0 as usize]).filter(|u| u.good() == def.good());
            entities[index].usual = usual.unwrap_or(def).id;
        }

        let GraphTables { graphs, graph_ids, nodes, edges } = tables;
        let mut rules = Self {
            content: Arc::clone(&content),
            catalog: catalog.clone(),
            entities,
            kinds,
            graphs,
            graph_ids,
            nodes,
            edges,
            recipes: Vec::new(),
            recipe_ids: NameMap::default(),
            crafts: Vec::new(),
            craft_ids: NameMap::default(),
            book: OnceLock::new(),
            lookup: Default::default(),
            problems: content.problems().to_vec(),
        };
        for prototype in content.of_kind("construction").filter(|p| p.is_usable()) {
            let mut reader = reader(prototype);
            let recipe = Recipe::read(&mut reader, &rules);
            rules.recipes.push(recipe);
            problems.append(&mut reader.problems);
        }
        rules.recipes.sort_by_key(|recipe| recipe.id);
        rules.recipe_ids = rules.recipes.iter().map(|recipe| recipe.id).zip(0..).collect();

        for prototype in content.of_kind("craftRecipe").filter(|p| p.is_usable()) {
            let mut reader = reader(prototype);
            let recipe = CraftRecipe::read(&mut reader, &rules);
            rules.crafts.extend(recipe.map(Arc::new));
            problems.append(&mut reader.problems);
        }
        rules.craft_ids = rules.crafts.iter().map(|recipe| recipe.id).zip(0..).collect();

        // A parent's faulty value is met once for each heir.
        let mut seen = HashSet::default();
        problems.retain(|problem| {
            let place =
                problem.location.as_ref().map(|at| (at.file().path().to_owned(), at.bytes()));
            seen.insert((problem.message.clone(), place))
        });
        rules.problems.append(&mut problems);
        rules
    }
}

fn read_entity(reader: &mut Reader<'_>, kind: KindId, tables: &GraphTables) -> EntityDef {
    let prototype = reader.prototype();
    let mut def = EntityDef::blank(prototype.id(), kind);
    def.is_abstract = prototype.is_abstract();
    def.components = prototype.components().map(|(name, _)| name).collect();
    if let Some(fields) = prototype.component("Construction") {
        match read_buildable(fields, reader, tables, &mut def) {
            Ok(buildable) => def.buildable = buildable,
            // Old content has parents that leave their graph or node to their heirs.
            Err(_) if def.is_abstract => {}
            Err(error) => {
                reader.report(
                    Problem::error(format!("component `Construction`: {error}")),
                    error.span,
                );
            }
        }
    }
    reader.components(&mut def);
    def
}

fn read_buildable(
    fields: &Node,
    reader: &mut Reader<'_>,
    tables: &GraphTables,
    def: &mut EntityDef,
) -> Result<Option<Buildable>, ValueError> {
    for container in fields.field::<Vec<Name>>("containers")? {
        def.own_container(container);
    }
    def.drops_contents = fields.field_or("dropContents", true)?;
    let (graph, node): (Node, Node) = (fields.required("graph")?, fields.required("node")?);
    let graph = reader.reference("constructionGraph", &graph)?;
    let Some(graph) = tables.graph(graph) else { return Ok(None) };
    let mut find = |written: &Node| {
        let name = written.text()?;
        if graph.node(name).is_none() {
            let problem = Problem::warning(format!("graph `{}` has no node `{name}`", graph.id));
            reader.report(problem.suggesting(&name, graph.node_names()), written.span());
        }
        graph.node(name)
    };
    let Some(start) = find(&node) else { return Ok(None) };
    let edges = &tables.nodes[start.0 as usize].edges;
    let edge = fields.optional::<u32>("edge")?.and_then(|n| edges.get(n as usize).copied());
    let step: u32 = fields.field("step")?;
    Ok(Some(Buildable {
        node: start,
        default_target: fields.get("defaultTarget").and_then(&mut find),
        deconstruction_target: fields.get("deconstructionTarget").map_or(graph.node("start"), find),
        progress: edge
            .filter(|edge| (step as usize) < tables.edges[edge.0 as usize].steps.len())
            .map(|edge| (edge, step)),
    }))
}

impl Rules {
    /// Whether the prototype `heir` descends from `ancestor`.
    pub(crate) fn inherits(&self, heir: Name, ancestor: Name) -> bool {
        let ancestors = self.content.get("entity", heir).map(Prototype::ancestors);
        ancestors.into_iter().flatten().any(|found| found.id() == ancestor)
    }
}
